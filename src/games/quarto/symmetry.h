// Quarto's tables, and a key that its symmetries leave alone: 32 of the board, times 384 of the traits.
#pragma once

#include "core/proof.h"
#include "games/quarto/pruning.h"

// Ranks and files are shuffled alike, in one of the eight ways that keep mirror pairs together. Then the
// board may be mirrored, and transposed.
static inline int square_image(int symmetry, int square) {
    static const uint8_t shuffles[8][SIDE] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2},
                                              {2, 0, 3, 1}, {2, 3, 0, 1}, {3, 1, 2, 0}, {3, 2, 1, 0}};
    int file = shuffles[symmetry % 8][square % SIDE], rank = shuffles[symmetry % 8][square / SIDE];
    if (symmetry & 8) file = SIDE - 1 - file;
    return symmetry & 16 ? SIDE * file + rank : SIDE * rank + file;
}

ALWAYS_INLINE uint16_t squares_image(const Rules *rules, int symmetry, Bitboard squares) {
    return rules->square_images[0][squares & 255][symmetry] | rules->square_images[1][squares >> 8][symmetry];
}

ALWAYS_INLINE unsigned lines_image(const Rules *rules, int symmetry, unsigned lines) {
    return rules->line_images[symmetry][0][lines & 31] | rules->line_images[symmetry][1][lines >> 5];
}

static inline void init_symmetry(Rules *rules, int symmetry) {
    for (int square = 0; square < SQUARES; square++)
        for (int half = 0; half < 256; half++)
            if (half >> square % 8 & 1)
                rules->square_images[square / 8][half][symmetry] |= 1 << square_image(symmetry, square);
    for (int line = 0; line < LINES; line++) {
        int image = 0;
        while (line_squares[image] != squares_image(rules, symmetry, line_squares[line])) image++;
        for (int half = 0; half < 32; half++)
            if (half >> line % 5 & 1) rules->line_images[symmetry][line / 5][half] |= 1 << image;
    }
}

static inline void rules_init(Rules *rules, UNUSED const Variant *variant) {
    for (int piece = 0; piece < PIECES; piece++) {
        for (int trait = 0; trait < TRAITS; trait++)
            rules->values_of[piece][piece >> trait & 1 ? trait : TRAITS + trait] = ALL;
        for (int half = 0; half < 256; half++)
            if (half >> piece % 8 & 1) rules->supply[piece / 8][half] += rules->values_of[piece] & 1;
    }
    for (int line = 0; line < LINES; line++) {
        for (Bitboard squares = line_squares[line]; squares;)
            rules->lines_through[pop_lsb(&squares)] |= 1 << line;
        for (int lines = 0; lines <= ALL_LINES; lines++)
            if (lines >> line & 1) rules->squares_on[lines] |= line_squares[line];
    }
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) init_symmetry(rules, symmetry);
}

// A trait, as it bears on the rest of the game.
typedef struct {
    uint64_t
        lines; // The live lines of its two values, the greater set first, and then the held piece's value.
    int index;
    bool is_flipped; // Whether that order put the clear value first.
} Trait;

ALWAYS_INLINE Trait trait_image(const Rules *rules, const State *state, int symmetry, int index) {
    unsigned set = lines_image(rules, symmetry, state->live[index]),
             clear = lines_image(rules, symmetry, state->live[TRAITS + index]);
    unsigned held = state->held >> index & 1, counts = HANDS_OVER && state->held != NO_PIECE && (set | clear);
    unsigned straight = (set << LINES | clear) << 1 | (held & counts),
             flipped = (clear << LINES | set) << 1 | (~held & counts);
    return (Trait){straight < flipped ? flipped : straight, index, straight < flipped};
}

// Hashes all that matters of one image of the board, with the traits in a standard order and sense. Dead
// traits are left out, so the spare pieces are counted by kind. Traits that tie keep their order, which can
// only give two keys to equal positions, and never one key to unequal ones.
static inline ProofKey image_key(const Rules *rules, const State *state, int symmetry, uint64_t rest) {
    Trait traits[TRAITS];
    for (int i = 0; i < TRAITS; i++) {
        Trait trait = trait_image(rules, state, symmetry, i);
        int slot = i;
        for (; slot > 0 && traits[slot - 1].lines < trait.lines; slot--) traits[slot] = traits[slot - 1];
        traits[slot] = trait;
    }
    uint64_t kinds = 0, kind_of = 0; // Four bits for each kind, and for each piece.
    static const uint64_t trait_of[TRAITS] = {0x1010101010101010, 0x1100110011001100, 0x1111000011110000,
                                              0x1111111100000000};
    for (int i = 0; i < TRAITS && traits[i].lines; i++)
        kind_of |= (trait_of[traits[i].index] ^ (traits[i].is_flipped ? 0x1111111111111111 : 0)) << i;
    for (Bitboard spare = state->spare; spare;)
        kinds += UINT64_C(1) << 4 * (kind_of >> 4 * pop_lsb(&spare) & 15);
    uint64_t first = traits[0].lines << 42 | traits[1].lines << 21 | traits[2].lines;
    uint64_t second = traits[3].lines << 32 | rest;
    return (ProofKey){mix64(mix64(mix64(first) + second) + kinds),
                      (uint32_t)mix64(mix64(mix64(~kinds) + second) + first)};
}

// Which piece stands where matters only through the live lines, and the dead squares only by their number.
static inline ProofKey state_proof_key(const Rules *rules, const State *state) {
    Bitboard squares = live_squares(rules, state);
    uint16_t least = ALL;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        uint16_t image = squares_image(rules, symmetry, squares);
        least = image < least ? image : least;
    }
    uint64_t rest =
        (uint64_t)(((2 * popcount(state->empty) + state->has_line) * 2 + (state->held == NO_PIECE))
                       << SQUARES |
                   least);
    ProofKey best = {UINT64_MAX, 0};
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        if (squares_image(rules, symmetry, squares) != least) continue;
        ProofKey key = image_key(rules, state, symmetry, rest);
        if (key.primary <= best.primary) best = key;
    }
    best.primary = mix64(best.primary); // The least of several hashes is not uniform.
    return best;
}

static inline uint64_t state_canonical_key(const Rules *rules, const State *state) {
    return state_proof_key(rules, state).primary;
}
