// FEATURES_SQUARES, for every piece type but the knight.
//
// Each square is described by how many moves either piece needs to get there, and by which of its eight
// neighbours are open. A network sums a row for each square, so it sees Voronoi territory together with the
// corridors and dead ends in it. Nothing here depends on the board's size or orientation.
//
// The features are computed on bitboards, one bit of each feature to a bitboard, for a batch of positions at
// once, and then transposed into a byte for each square.
//
// Chess Programming Wiki: "Kogge-Stone Algorithm".
#pragma once

#include <stdalign.h>
#include <string.h>

#include "games/isolation/features/bitboard_batch.h"
#include "games/isolation/rules.h"

// A distance has three bits: 0 for a piece's own square, and FAR where the piece is slow to come or cannot.
enum { DISTANCE_BITS = 3, FAR = 7, DISTANCE_PAIRS = 64, DIRECTIONS = 8 };

// A byte for each square of each position; byte_offset says where.
typedef struct {
    alignas(sizeof(Vec64)) uint8_t bytes[BITBOARD_BITS * BATCH];
} SquareBytes;

// Every byte of a closed square is 0, unless a piece stands on it.
typedef struct {
    SquareBytes distances;  // In moves: the side to move's in the low three bits, and then the opponent's.
    SquareBytes neighbours; // A 3x3 pattern, as patterns.h numbers its bits.
    SquareBytes steps;      // As `distances`, but in single steps; and whether each piece attacks the square.
    uint8_t displacements[BATCH];
} SquareFeatures;

ALWAYS_INLINE size_t byte_offset(unsigned square, int lane) {
    unsigned byte = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - square / 8 % 8 : square / 8 % 8;
    return ((size_t)(square / 64 * 8 + square % 8) * BATCH + (size_t)lane) * 8 + byte;
}

// Transposes the 8x8 matrix of bits that the words have in each byte's place, by three rounds of delta swaps.
ALWAYS_INLINE void transpose_bits(Vec64 words[8]) {
    const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F};
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        int shift = 1 << round;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (i & shift) continue;
            Vec64 low = words[i], high = words[i + shift];
            words[i] = (low & masks[round]) | (high << shift & ~masks[round]);
            words[i + shift] = (low >> shift & masks[round]) | (high & ~masks[round]);
        }
    }
}

// Bit `i` of a square's byte comes from `planes[i]`.
ALWAYS_INLINE void write_planes(SquareBytes *out, const BitboardBatch planes[8]) {
#pragma GCC unroll 2
    for (size_t half = 0; half < BITBOARD_BITS / 64; half++) {
        Vec64 words[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) words[i] = half ? planes[i].high : planes[i].low;
        transpose_bits(words);
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            memcpy(out->bytes + (8 * half + i) * sizeof(Vec64), &words[i], sizeof(Vec64));
    }
}

// Directions are numbered as a pattern's bits: by rank and then by file, from the lower left.
ALWAYS_INLINE int direction_file(int direction) {
    return (direction + direction / 4) % 3 - 1;
}

ALWAYS_INLINE int direction_rank(int direction) {
    return (direction + direction / 4) / 3 - 1;
}

// Moves every square `count` steps in a direction. The caller masks away what wraps round the board's edge.
ALWAYS_INLINE BitboardBatch batch_step(const Board *board, BitboardBatch batch, int direction, int count) {
    int step = direction_rank(direction) * board_stride(board) + direction_file(direction);
    return batch_shift(batch, count * step, direction >= 4);
}

// The squares that a step in a direction can arrive at.
ALWAYS_INLINE BitboardBatch arrivals(const Board *board, int direction) {
    int file = direction_file(direction);
    return batch_broadcast(file > 0 ? board->can_go_left[0] : file < 0 ? board->can_go_right[0] : board->all);
}

// Adds to both sides' squares those that are one move away: a Kogge-Stone fill. It slides up to three
// squares, or with `is_long` up to six.
ALWAYS_INLINE void spread_by_move(const Board *board, BitboardBatch reached[2], BitboardBatch open,
                                  bool is_long) {
    const BitboardBatch from[2] = {reached[0], reached[1]};
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!HAS_STEP(direction_file(direction) && direction_rank(direction) ? STEP_DIAGONAL
                                                                             : STEP_ORTHOGONAL))
            continue;
        BitboardBatch one = batch_and(open, arrivals(board, direction));
        BitboardBatch two = batch_and(one, batch_step(board, one, direction, 1));
        BitboardBatch three = batch_and(two, batch_step(board, one, direction, 2));
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            BitboardBatch fill =
                batch_or(from[side], batch_and(one, batch_step(board, from[side], direction, 1)));
            fill = batch_or(fill, batch_and(two, batch_step(board, fill, direction, 2)));
            if (is_long) fill = batch_or(fill, batch_and(three, batch_step(board, fill, direction, 3)));
            reached[side] = batch_or(reached[side], fill);
        }
    }
}

// Writes the bits of each square's distance, from the squares `within` each distance below FAR.
ALWAYS_INLINE void encode_distance(BitboardBatch planes[DISTANCE_BITS], const BitboardBatch within[FAR],
                                   BitboardBatch described) {
    BitboardBatch far = batch_andnot(described, within[6]);
    planes[0] = batch_or(batch_or(batch_andnot(within[1], within[0]), batch_andnot(within[3], within[2])),
                         batch_or(batch_andnot(within[5], within[4]), far));
    planes[1] = batch_or(batch_andnot(within[3], within[1]), batch_andnot(described, within[5]));
    planes[2] = batch_andnot(described, within[3]);
}

// Writes six planes: each side's distances, of which the first `slides` moves may slide and the others are
// steps. The last distance is two steps wide. `first` gets what each side reaches in one move.
ALWAYS_INLINE void measure_distances(const Board *board, const BitboardBatch pieces[2], BitboardBatch open,
                                     int slides, BitboardBatch planes[2 * DISTANCE_BITS],
                                     BitboardBatch first[2]) {
    BitboardBatch within[2][FAR], reached[2] = {pieces[0], pieces[1]};
    within[0][0] = pieces[0], within[1][0] = pieces[1];
#pragma GCC unroll 8
    for (int distance = 1; distance <= FAR; distance++) {
        if (distance <= slides) spread_by_move(board, reached, open, distance == 1);
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            if (distance > slides)
                reached[side] = batch_or(reached[side], batch_neighbours(board, reached[side], open));
            within[side][min_int(distance, FAR - 1)] = reached[side];
        }
    }
    BitboardBatch described = batch_or(open, batch_or(pieces[0], pieces[1]));
    encode_distance(planes, within[0], described);
    encode_distance(planes + DISTANCE_BITS, within[1], described);
    first[0] = within[0][1], first[1] = within[1][1];
}

// A displacement never takes these values, so they can say that the side to move has a contact move, and that
// this wins at once.
enum { DISPLACEMENT_CONTACT = 8, DISPLACEMENT_WINNING_CONTACT = 16 };

ALWAYS_INLINE int twisted_displacement(const Rules *rules, const State *state, Bitboard targets) {
    if (!TWIST_CONTACT || !(targets & piece_square(state->opponent)))
        return rules->board.displacement[state->own][state->opponent];
    State next = state_after(rules, state, (Move)state->opponent);
    return state_outcome(rules, &next) == OUTCOME_LOSS ? DISPLACEMENT_WINNING_CONTACT : DISPLACEMENT_CONTACT;
}

// The side to move stands on `own` in every lane, unless TWIST_CHANGES_MOVES. Then `states` has each lane's
// position, and the side to move attacks just its legal destinations. A policy network needs no `steps`.
NEVER_INLINE void describe_batch(const Rules *rules, const Bitboard lanes_open[BATCH], int own,
                                 const int opponent[BATCH], const State *states, bool with_steps,
                                 SquareFeatures *features) {
    enum { SLIDES = PIECE_SLIDES ? 3 : 0 };
    const Board *board = &rules->board;
    Bitboard owns[BATCH], opponents[BATCH], targets[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        opponents[lane] = piece_square(opponent[lane]);
        features->displacements[lane] = board->displacement[own][opponent[lane]];
        if (!TWIST_CHANGES_MOVES) continue;
        owns[lane] = piece_square(states[lane].own);
        targets[lane] = twisted_targets(rules, &states[lane]);
        features->displacements[lane] = (uint8_t)twisted_displacement(rules, &states[lane], targets[lane]);
    }
    const BitboardBatch open = batch_load(lanes_open),
                        pieces[2] = {TWIST_CHANGES_MOVES ? batch_load(owns)
                                                         : batch_broadcast(piece_square(own)),
                                     batch_load(opponents)};
    BitboardBatch planes[8], attacked[2], unused[2],
        described = batch_or(open, batch_or(pieces[0], pieces[1]));
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int back = DIRECTIONS - 1 - direction;
        planes[direction] =
            batch_and(batch_step(board, open, back, 1), batch_and(described, arrivals(board, back)));
    }
    write_planes(&features->neighbours, planes);

    measure_distances(board, pieces, open, SLIDES, planes, attacked);
    planes[6] = planes[7] = batch_broadcast(0);
    write_planes(&features->distances, planes);
    if (!with_steps) return;

    measure_distances(board, pieces, open, 0, planes, unused);
    planes[6] = TWIST_CHANGES_MOVES ? batch_or(batch_load(targets), pieces[0]) : attacked[0];
    planes[7] = attacked[1];
    write_planes(&features->steps, planes);
}

// The first `lanes` lanes get the positions after as many `moves`, and the others repeat the last.
ALWAYS_INLINE void describe_moves(const Rules *rules, const State *state, const Move *moves, int lanes,
                                  bool with_steps, SquareFeatures *features) {
    Bitboard open[BATCH];
    int targets[BATCH];
    State states[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        targets[lane] = moves[min_int(lane, lanes - 1)];
        if (TWIST_CHANGES_MOVES) states[lane] = state_after(rules, state, (Move)targets[lane]);
        open[lane] = TWIST_CHANGES_MOVES ? states[lane].open
                                         : open_after(rules, state->open, state->own, targets[lane]);
    }
    describe_batch(rules, open, state->opponent, targets, TWIST_CHANGES_MOVES ? states : NULL, with_steps,
                   features);
}

// Every lane gets the same position.
ALWAYS_INLINE void describe_position(const Rules *rules, const State *state, bool with_steps,
                                     SquareFeatures *features) {
    Bitboard open[BATCH];
    int opponent[BATCH];
    State states[BATCH];
    for (int lane = 0; lane < BATCH; lane++)
        open[lane] = state->open, opponent[lane] = state->opponent, states[lane] = *state;
    describe_batch(rules, open, state->own, opponent, TWIST_CHANGES_MOVES ? states : NULL, with_steps,
                   features);
}
