// What Isolation can tell the solver without searching.
#pragma once

#include "games/isolation/paths.h"

#define NEVER_DRAWN

// Whether one move can take every exit that the opponent has.
ALWAYS_INLINE bool can_shut_in(const Rules *rules, const State *state, Set exits) {
    if (UDACITY_RULES) exits &= ~(Set)1;
    if (MOVER == SKID ? set_count(exits) > 3 : set_without_first(exits) != 0) return false;
    Set targets = piece_targets(rules, state->own, state->open);
    if (MOVER != SKID) return (targets & exits) != 0;
    if (exits & ~targets) return false;
    while (targets)
        if (!open_after(rules, exits, state->own, set_pop(&targets))) return true;
    return false;
}

// Where a half turn of the board swaps the pieces and keeps the open squares, a knight or a king answers
// every move with its image, and so moves last. The centre is its own image, and must be closed.
ALWAYS_INLINE bool loses_to_mirroring(const Board *board, const State *state) {
    const uint8_t *image = board->image[HALF_TURN];
    if (MOVER_SLIDES || UDACITY_RULES || image[state->own] != state->opponent) return false;
    for (Set rest = state->open; rest;) {
        int square = set_pop(&rest);
        if (image[square] == square || !set_has(state->open, image[square])) return false;
    }
    return true;
}

// A piece that stands between two regions has one to itself. A path there is sure, whatever the other does.
ALWAYS_INLINE Outcome settle_by_retreat(const Board *board, const State *state, Set own, Set opponent) {
    if (own & ~opponent) {
        int needed = most_moves(board, state->opponent, opponent) + 1;
        if (set_count(own & ~opponent) >= needed &&
            careful_walk(board, state->own, own & ~opponent) >= needed)
            return OUTCOME_WIN;
    }
    if (opponent & ~own) {
        int needed = most_moves(board, state->own, own);
        if (set_count(opponent & ~own) >= needed &&
            careful_walk(board, state->opponent, opponent & ~own) >= needed)
            return OUTCOME_LOSS;
    }
    return OUTCOME_UNKNOWN;
}

#define HAS_SETTLE
ALWAYS_INLINE Outcome state_settle(const Rules *rules, State *state, Meter *meter, Scratch *scratch) {
    const Board *board = &rules->board;
    Set own_steps = board->neighbours[state->own] & state->open;
    Set opponent_steps = board->neighbours[state->opponent] & state->open;
    if (is_stuck(own_steps)) return OUTCOME_LOSS;
    if (is_stuck(opponent_steps) || can_shut_in(rules, state, opponent_steps)) return OUTCOME_WIN;
    if (loses_to_mirroring(board, state)) return OUTCOME_LOSS;
    if (UNLIKELY(state->own == UNPLACED || state->opponent == UNPLACED)) return OUTCOME_UNKNOWN;

    // Seeding from one step keeps each flood to one region, and nearly always that is the only one.
    Set first = region_of(board, opponent_steps & -opponent_steps, state->open);
    if (!((own_steps | opponent_steps) & ~first)) {
        state->open = first;
        return OUTCOME_UNKNOWN;
    }
    Set opponent =
        opponent_steps & ~first ? first | region_of(board, opponent_steps & ~first, state->open) : first;
    Set own = region_of(board, own_steps, state->open);
    state->open = own | opponent;
    if (own & opponent) return settle_by_retreat(board, state, own, opponent);
    return path_race(&(PathSearch){rules, meter, scratch}, state->own, own, state->opponent, opponent);
}

// A move to a square with no exit loses, since state_settle has found that it does not win at once.
#define HAS_CANDIDATES
ALWAYS_INLINE int state_candidates(const Rules *rules, const State *state, Move *moves) {
    Set exits = UDACITY_RULES ? state->open & ~(Set)1 : state->open;
    int count = 0;
    for (Set targets = piece_targets(rules, state->own, state->open) & board_spread(&rules->board, exits);
         targets;)
        moves[count++] = (Move)set_pop(&targets);
    return count;
}

ALWAYS_INLINE ProofKey proof_key_of(const Rules *rules, Set open, int own, int opponent) {
    uint64_t pieces = rules->keys.own[own] ^ rules->keys.opponent[opponent];
    uint64_t low = (uint64_t)open, high = set_high_word(open);
    uint64_t primary = mix64(low ^ pieces);
    if (SET_BITS > 64) primary = mix64(primary + high);
    return (ProofKey){primary,
                      (uint32_t)((low * 0x9E3779B97F4A7C15U + high * 0xC2B2AE3D27D4EB4FU + pieces) >> 32)};
}

NEVER_INLINE ProofKey least_proof_key(const Rules *rules, const State *state) {
    ProofKey least = proof_key_of(rules, state->open, state->own, state->opponent);
    for (int symmetry = 1; symmetry < rules->board.symmetry_count; symmetry++) {
        const uint8_t *image = rules->board.image[symmetry];
        Set open =
            rules->board.all & ~board_image_of(&rules->board, symmetry, rules->board.all & ~state->open);
        ProofKey key = proof_key_of(rules, open, image[state->own], image[state->opponent]);
        if (key.primary < least.primary) least = key;
    }
    return least;
}

#define HAS_PROOF_KEY
ALWAYS_INLINE ProofKey state_proof_key(const Rules *rules, const State *state) {
    if (UNLIKELY(set_count(rules->board.all & ~state->open) <= MOST_FILLED_TO_FOLD))
        return least_proof_key(rules, state);
    return proof_key_of(rules, state->open, state->own, state->opponent);
}
