// Which of Isola's hundreds of moves to search, and what the solver may take as equal.
#pragma once

#include "core/proof.h"
#include "core/score.h"
#include "games/isola/evaluation.h"

// The open squares that either piece can reach. The others serve only as something to block.
ALWAYS_INLINE Bitboard live_squares(const Rules *rules, const State *state) {
    Bitboard reached = (rules->around[state->own] | rules->around[state->opponent]) & state->open;
    for (Bitboard before = 0; reached != before;) {
        before = reached;
        reached = spread(rules, reached) & state->open;
    }
    return reached;
}

// One dead square stands for all.
static inline int state_undominated_moves(const Rules *rules, const State *state, Move *moves) {
    Bitboard blocks = blocks_of(rules, state), dead = blocks & state->open & ~live_squares(rules, state);
    return write_moves(steps_of(rules, state), blocks & ~without_lsb(dead), moves);
}

// The squares of the `wanted` highest ranks. A rank holds its square in its lowest bits.
ALWAYS_INLINE Bitboard best_squares(int *ranks, int count, int wanted) {
    Bitboard squares = 0;
    for (wanted = min_int(wanted, count); wanted > 0; wanted--) {
        int best = INT32_MIN;
        for (int i = 0; i < count; i++)
            best = max_int(best, bb_has(squares, ranks[i] & (BITBOARD_BITS - 1)) ? INT32_MIN : ranks[i]);
        squares |= square_bb(best & (BITBOARD_BITS - 1));
    }
    return squares;
}

ALWAYS_INLINE Bitboard roomiest_steps(const Rules *rules, const State *state, Bitboard steps, int wanted) {
    if (popcount(steps) <= wanted) return steps;
    int ranks[8], count = 0;
    while (steps) {
        int step = pop_lsb(&steps);
        Bitboard open = state->open ^ square_bb(state->own) ^ square_bb(step);
        ranks[count++] = BITBOARD_BITS * room_of(rules, open, step) + step;
    }
    return best_squares(ranks, count, wanted);
}

ALWAYS_INLINE Bitboard tightest_blocks(const Rules *rules, const State *state, Bitboard blocks, int wanted) {
    if (popcount(blocks) <= wanted) return blocks;
    int ranks[24], count = 0;
    while (blocks) {
        int block = pop_lsb(&blocks);
        Bitboard open = (state->open | square_bb(state->own)) & ~square_bb(block);
        ranks[count++] = -BITBOARD_BITS * room_of(rules, open, state->opponent) + block;
    }
    return best_squares(ranks, count, wanted);
}

enum { MOST_STEPS = 4, MOST_BLOCKS = 6 };

// Steps and blocks hardly affect each other's worth, so each kind is ranked alone and the best are paired.
// A block is within two steps of the opponent.
static inline int state_forward_pruned_moves(const Rules *rules, const State *state, int depth, Move *moves) {
    Bitboard open = state->open | square_bb(state->own), near = rules->around[state->opponent] & open;
    if (depth > 1) near = spread(rules, near) & open;
    Bitboard steps = roomiest_steps(rules, state, steps_of(rules, state), min_int(2 + depth / 2, MOST_STEPS));
    Bitboard blocks = tightest_blocks(rules, state, near & rules->blockable, min_int(1 + depth, MOST_BLOCKS));
    int count = write_moves(steps, blocks, moves);
    return count ? count : state_undominated_moves(rules, state, moves);
}

// The mover wins at once by stepping onto one of the opponent's exits, blocking one, or both.
static inline Outcome state_static_outcome(const Rules *rules, State *state, UNUSED NodeCounter *counter,
                                           UNUSED Scratch *scratch) {
    Bitboard steps = steps_of(rules, state);
    if (!steps) return OUTCOME_LOSS;
    Bitboard exits = rules->around[state->opponent] & (state->open | square_bb(state->own));
    if (popcount(exits) > 2) return OUTCOME_UNKNOWN;
    while (steps) {
        Bitboard left = exits & ~square_bb(pop_lsb(&steps));
        if (!without_lsb(left) && !(left & ~rules->blockable)) return OUTCOME_WIN;
    }
    return OUTCOME_UNKNOWN;
}

static inline ProofKey state_proof_key(const Rules *rules, const State *state) {
    Bitboard live = live_squares(rules, state);
    int dead = popcount(state->open & rules->blockable & ~live);
    uint64_t rest = BITBOARD_BITS * (uint64_t)(BITBOARD_BITS * dead + state->own) + (uint64_t)state->opponent;
    return (ProofKey){
        mix64(mix64(fold(live)) + rest),
        (uint32_t)mix64(mix64(~rest + bb_high_word(live) * 0x9E3779B97F4A7C15U) + (uint64_t)live)};
}

enum { WORTH_OF_TURN = 20 };

// A proof grows with the room of the side that is to be shut in.
static inline Prior state_prior(const Rules *rules, const State *state) {
    if (!steps_of(rules, state)) return (Prior){-SCORE_ESTIMATE_MAX, 0};
    int own = room_of(rules, state->open, state->own),
        opponent = room_of(rules, state->open, state->opponent);
    return (Prior){state_evaluate(rules, state) + WORTH_OF_TURN,
                   min_int(own, opponent) + 4 * state_plies_left(rules, state)};
}
