// A knight's board as two colours, against the plain table of neighbours.
#include "base/random.h"
#include "games/knight128.h"
#include "harness/test.h"

static uint64_t first_lane(Words words) {
    uint64_t lanes[BATCH];
    memcpy(lanes, &words, sizeof lanes);
    return lanes[0];
}

static Set squares_with_neighbours(const Board *board, Set set, int least) {
    Set found = 0;
    for (int square = 0; square < board->width * board->height; square++)
        if (set_count(board->neighbours[square] & set) >= least) found |= set_of(square);
    return found;
}

static bool halves_agree(const Board *board, const Halves *halves, Set set, int colour) {
    Words from = words_of(half_of(halves, set, colour));
    Degrees degrees = degrees_in(&halves->jumps[colour], from);
    const Words got[] = {jump(&halves->jumps[colour], from), degrees.one, degrees.two, degrees.three};
    for (int i = 0; i < COUNT_OF(got); i++)
        if ((first_lane(got[i]) & half_of(halves, board->all, !colour)) !=
            half_of(halves, squares_with_neighbours(board, set, max_int(i, 1)), !colour))
            return false;
    return true;
}

TEST(jumps_and_degrees_by_colour_hold_on_every_board) {
    Random random = {1};
    for (int width = 2; width <= 16; width++)
        for (int height = 2; height <= 16 && width * height <= SET_BITS; height++) {
            Board board = {0};
            Halves halves = {0};
            board_init(&board, width, height);
            halves_init(&halves, &board);
            for (int trial = 0; trial < 20; trial++) {
                Set set = (Set)random_next(&random) << 64;
                set = (set | random_next(&random)) & board.all;
                CHECK_THAT(halves_agree(&board, &halves, set, trial % 2), "%dx%d, trial %d", width, height,
                           trial);
            }
        }
}
