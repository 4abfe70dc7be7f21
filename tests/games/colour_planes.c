// A knight's board as two colours, against the plain table of neighbours.
#define BITBOARD_BITS 128
#include "base/random.h"
#include "games/isolation/pieces/knight.h"
#include "harness/test.h"

static uint64_t first_lane(Vec64 words) {
    uint64_t lanes[BATCH];
    memcpy(lanes, &words, sizeof lanes);
    return lanes[0];
}

static Bitboard squares_with_neighbours(const Board *board, Bitboard set, int least) {
    Bitboard found = 0;
    for (int square = 0; square < board->width * board->height; square++)
        if (popcount(board->neighbours[square] & set) >= least) found |= square_bb(square);
    return found;
}

static bool halves_agree(const Board *board, const ColourPlanes *planes, Bitboard set, int colour) {
    Vec64 from = vec64_broadcast(plane_of(planes, set, colour));
    Degrees degrees = degrees_in(&planes->jumps[colour], from);
    const Vec64 got[] = {jump(&planes->jumps[colour], from), degrees.one, degrees.two, degrees.three};
    for (int i = 0; i < COUNT_OF(got); i++)
        if ((first_lane(got[i]) & plane_of(planes, board->all, !colour)) !=
            plane_of(planes, squares_with_neighbours(board, set, max_int(i, 1)), !colour))
            return false;
    return true;
}

TEST(jumps_and_degrees_by_colour_hold_on_every_board) {
    Random random = {1};
    for (int width = 2; width <= 16; width++)
        for (int height = 2; height <= 16 && width * height <= BITBOARD_BITS; height++) {
            Board board = {0};
            ColourPlanes planes = {0};
            board_init(&board, width, height);
            planes_init(&planes, &board);
            for (int trial = 0; trial < 20; trial++) {
                Bitboard set = (Bitboard)random_next(&random) << 64;
                set = (set | random_next(&random)) & board.all;
                CHECK_THAT(halves_agree(&board, &planes, set, trial % 2), "%dx%d, trial %d", width, height,
                           trial);
            }
        }
}
