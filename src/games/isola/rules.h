// The rules of Isola: step like a king, then block any empty square, or any but the two start squares.
//
// Each rank is followed by a square that is never open, so no shift wraps around the board's edge.
#pragma once

#include "base/bitboard.h"
#include "base/random.h"
#include "core/variant.h"

// With that extra file, 64 bits hold every board up to 8x8 but that one. 128 bits would hold more than 100
// squares, but df-pn keeps every child along its path on the stack: up to 5.3 MB at this size, of 8 MB.
enum { MOST_SQUARES = BITBOARD_BITS == 64 ? 56 : 100 };

// Eight steps, each with a block on any square but the two that the pieces then stand on.
enum { STATE_MAX_MOVES = 8 * (MOST_SQUARES - 2), STATE_MAX_PLIES = MOST_SQUARES };

typedef struct {
    int stride, height;
    Bitboard blockable;
    Bitboard around[BITBOARD_BITS];
} Rules;

typedef struct {
    Bitboard open;     // Neither blocked nor taken.
    int own, opponent; // The squares of the side to move's piece, and of the other.
    int side;
} State;

ALWAYS_INLINE Move move_of(int step, int block) {
    return (Move)(BITBOARD_BITS * step + block);
}
ALWAYS_INLINE int move_step(Move move) {
    return move / BITBOARD_BITS;
}
ALWAYS_INLINE int move_block(Move move) {
    return move % BITBOARD_BITS;
}

// `set` and its neighbours, some of them off the board.
ALWAYS_INLINE Bitboard spread(const Rules *rules, Bitboard set) {
    Bitboard rank = set | set << 1 | set >> 1;
    return rank | shift_up(rank, rules->stride) | shift_down(rank, rules->stride);
}

// Where a diagram's cell is in a Bitboard.
static inline int square_of_cell(const Rules *rules, int cell) {
    return cell + cell / (rules->stride - 1);
}

// With `is_free`, the start squares may be blocked too.
static inline void rules_init_for(Rules *rules, const Variant *variant, bool is_free) {
    assert(variant->width * variant->height <= MOST_SQUARES);
    Diagram start;
    Error error;
    diagram_parse(&start, variant->start_fen, variant->width, variant->height, &error);
    rules->stride = variant->width + 1;
    rules->height = variant->height;
    for (int cell = 0; cell < variant->width * variant->height; cell++) {
        int square = square_of_cell(rules, cell);
        rules->around[square] = spread(rules, square_bb(square)) ^ square_bb(square);
        if (is_free || start.cells[cell] == CELL_EMPTY) rules->blockable |= square_bb(square);
    }
}

// What the side to move may block, unless it steps there.
ALWAYS_INLINE Bitboard blocks_of(const Rules *rules, const State *state) {
    return (state->open | square_bb(state->own)) & rules->blockable;
}

// A step is legal only where a square is left to block.
ALWAYS_INLINE Bitboard steps_of(const Rules *rules, const State *state) {
    Bitboard steps = rules->around[state->own] & state->open, blocks = blocks_of(rules, state);
    if (UNLIKELY(!without_lsb(blocks))) return blocks ? steps & ~blocks : 0;
    return steps;
}

// Every step, each with every one of `blocks` that it allows.
ALWAYS_INLINE int write_moves(Bitboard steps, Bitboard blocks, Move *moves) {
    int count = 0;
    while (steps) {
        int step = pop_lsb(&steps);
        for (Bitboard rest = blocks & ~square_bb(step); rest;) moves[count++] = move_of(step, pop_lsb(&rest));
    }
    return count;
}

static inline int state_moves(const Rules *rules, const State *state, Move *moves) {
    return write_moves(steps_of(rules, state), blocks_of(rules, state), moves);
}

static inline int state_move_count(const Rules *rules, const State *state) {
    Bitboard steps = steps_of(rules, state), blocks = blocks_of(rules, state);
    return popcount(steps) * popcount(blocks) - popcount(steps & blocks);
}

static inline State state_after(UNUSED const Rules *rules, const State *state, Move move) {
    Bitboard open =
        (state->open | square_bb(state->own)) & ~(square_bb(move_step(move)) | square_bb(move_block(move)));
    return (State){.open = open, .own = state->opponent, .opponent = move_step(move), .side = !state->side};
}

static inline Outcome state_outcome(const Rules *rules, const State *state) {
    return steps_of(rules, state) ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
}

static inline int state_side(const State *state) {
    return state->side;
}

static inline int state_plies_left(const Rules *rules, const State *state) {
    return popcount((state->open | square_bb(state->own) | square_bb(state->opponent)) & rules->blockable);
}

// One word for a set: exact with 64 bits, and a hash with 128.
ALWAYS_INLINE uint64_t fold(Bitboard set) {
    return BITBOARD_BITS == 64 ? (uint64_t)set : mix64((uint64_t)set) + bb_high_word(set);
}

static inline uint64_t state_key(const State *state) {
    return mix64(mix64(fold(state->open)) + (uint64_t)(BITBOARD_BITS * state->own + state->opponent));
}

// A player's moves count as its steps, since every step has the same blocks.
static inline Mobility state_mobility(const Rules *rules, const State *state, int side) {
    int own = side == state->side ? state->own : state->opponent,
        opponent = state->own + state->opponent - own;
    int width = rules->stride - 1, file = own % rules->stride, rank = own / rules->stride;
    return (Mobility){.own_moves = popcount(rules->around[own] & state->open),
                      .opponent_moves = popcount(rules->around[opponent] & state->open),
                      .is_early = 2 * popcount(state->open) >= width * rules->height,
                      .is_central = min_int(file, rank) >= 2 && file < width - 2 && rank < rules->height - 2};
}
