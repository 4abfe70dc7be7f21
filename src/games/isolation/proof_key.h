// The key of a position in the solver's shared table: canonical near the start, where symmetric ones meet.
#pragma once

#include "core/proof.h"
#include "games/isolation/rules.h"

ALWAYS_INLINE ProofKey proof_key_of(const Rules *rules, Bitboard open, int own, int opponent, int origin) {
    uint64_t pieces = rules->keys.own[own] ^ rules->keys.opponent[opponent];
    if (TWIST_REMEMBERS_ORIGIN) pieces ^= rules->keys.origin[origin];
    uint64_t low = (uint64_t)open, high = bb_high_word(open);
    uint64_t primary = mix64(low ^ pieces);
    if (BITBOARD_BITS > 64) primary = mix64(primary + high);
    return (ProofKey){primary,
                      (uint32_t)((low * 0x9E3779B97F4A7C15U + high * 0xC2B2AE3D27D4EB4FU + pieces) >> 32)};
}

NEVER_INLINE ProofKey least_proof_key(const Rules *rules, const State *state) {
    ProofKey least = proof_key_of(rules, state->open, state->own, state->opponent, last_origin(state));
    for (int symmetry = 1; symmetry < rules->board.symmetry_count; symmetry++) {
        const uint8_t *image = rules->board.image[symmetry];
        Bitboard open =
            rules->board.all & ~board_transform(&rules->board, symmetry, rules->board.all & ~state->open);
        ProofKey key =
            proof_key_of(rules, open, image[state->own], image[state->opponent], image[last_origin(state)]);
        if (key.primary < least.primary) least = key;
    }
    return least;
}

ALWAYS_INLINE ProofKey state_proof_key(const Rules *rules, const State *state) {
    if (UNLIKELY(popcount(rules->board.all & ~state->open) <= MOST_FILLED_TO_CANONICALISE))
        return least_proof_key(rules, state);
    return proof_key_of(rules, state->open, state->own, state->opponent, last_origin(state));
}
