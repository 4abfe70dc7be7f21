// The keys of a position with two pieces a side: canonical near the start, where symmetric ones meet.
#pragma once

#include "games/twopieces/rules.h"

// The four placements and one move.
enum { MOST_FILLED_TO_CANONICALISE = 5 };

ALWAYS_INLINE uint64_t pair_number(Pair pair) {
    return (uint64_t)pair.high << 8 | pair.low;
}

ALWAYS_INLINE uint64_t hash_of(Bitboard squares, uint64_t number) {
    uint64_t hash = mix64((uint64_t)squares);
    return mix64((BITBOARD_BITS > 64 ? mix64(hash + bb_high_word(squares)) : hash) + number);
}

ALWAYS_INLINE uint64_t pieces_number(const State *state) {
    return pair_number(state->own) << 16 | pair_number(state->opponent);
}

ALWAYS_INLINE uint64_t state_key(const State *state) {
    return hash_of(state->open, pieces_number(state));
}

// Of a position's images, the one with the least pieces_number, and then the least open squares.
NEVER_INLINE State least_image(const Board *board, const State *state) {
    State least = *state;
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        const uint8_t *to = board->image[symmetry];
        State image = {board->all & ~board_transform(board, symmetry, board->all & ~state->open),
                       .own = pair_of(to[state->own.low], to[state->own.high]),
                       .opponent = pair_of(to[state->opponent.low], to[state->opponent.high])};
        uint64_t pieces = pieces_number(&image), least_pieces = pieces_number(&least);
        if (pieces < least_pieces || (pieces == least_pieces && image.open < least.open)) least = image;
    }
    return least;
}

ALWAYS_INLINE State canonical_state(const Rules *rules, const State *state) {
    bool is_near_start = popcount(rules->board.all & ~state->open) <= MOST_FILLED_TO_CANONICALISE;
    return UNLIKELY(is_near_start) ? least_image(&rules->board, state) : *state;
}

ALWAYS_INLINE uint64_t state_canonical_key(const Rules *rules, const State *state) {
    State canonical = canonical_state(rules, state);
    return state_key(&canonical);
}

ALWAYS_INLINE ProofKey state_proof_key(const Rules *rules, const State *state) {
    State canonical = canonical_state(rules, state);
    return (ProofKey){state_key(&canonical), (uint32_t)hash_of(~canonical.open, ~pieces_number(&canonical))};
}
