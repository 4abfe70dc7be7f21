// The moves of Quarto that are worth a look: those that do not lose at once, and one of each kind.
#pragma once

#include "games/quarto/rules.h"

// The empty squares on live lines. The others are all alike.
ALWAYS_INLINE Bitboard live_squares(const Rules *rules, const State *state) {
    return state->empty & rules->squares_on[lanes_union(state->live)];
}

ALWAYS_INLINE Bitboard distinct_squares(const Rules *rules, const State *state) {
    return state->empty & ~without_lsb(state->empty & ~live_squares(rules, state));
}

// Pieces that differ only in traits with no live line are alike. This keeps the first of each kind.
ALWAYS_INLINE Bitboard distinct_pieces(const State *state) {
    static const uint16_t without_trait[TRAITS] = {0x5555, 0x3333, 0x0F0F, 0x00FF};
    ByValue live = (ByValue)(((Quadwords)state->live)[0] | ((Quadwords)state->live)[1] | (Quadwords){0});
    Bitboard alike = state->spare, repeats = 0; // `alike` spreads along each dead trait in turn.
    for (int trait = 0; trait < TRAITS; trait++) {
        Bitboard low = live[trait] ? 0 : without_trait[trait];
        int shift = 1 << trait;
        repeats |= (alike & low) << shift;
        alike |= (alike & low) << shift | (alike >> shift & low);
    }
    return state->spare & ~repeats;
}

// The pieces that go with `square` in a move that does not lose at once, where no move wins at once.
ALWAYS_INLINE Bitboard safe_pieces(const Rules *rules, const State *state, int square) {
    uint16_t lines = rules->lines_through[square];
    if (!HANDS_OVER) return ~pieces_with(state->live & (uint16_t)(lines & lines_with(state, 2)));
    ByValue made = rules->values_of[state->held] & (uint16_t)(lines & lines_with(state, 2));
    return ~pieces_with(state->live & (made | (uint16_t)(lines_with(state, 3) & ~lines)));
}

// For a position in which there is a piece to place, and no move ends the game.
ALWAYS_INLINE int write_safe_moves(const Rules *rules, const State *state, Move *moves) {
    Bitboard pieces = distinct_pieces(state);
    int count = 0;
    for (Bitboard squares = distinct_squares(rules, state); squares;) {
        int square = pop_lsb(&squares);
        count += write_moves(square, pieces & safe_pieces(rules, state, square), moves + count);
    }
    return count;
}

ALWAYS_INLINE int count_safe_moves(const Rules *rules, const State *state) {
    Bitboard pieces = distinct_pieces(state);
    int count = 0;
    for (Bitboard squares = distinct_squares(rules, state); squares;)
        count += popcount(pieces & safe_pieces(rules, state, pop_lsb(&squares)));
    return count;
}

static inline int state_undominated_moves(const Rules *rules, const State *state, Move *moves) {
    if (state->has_line || !state->spare || !playable_pieces(state)) return state_moves(rules, state, moves);
    Bitboard winning = winning_pieces(state) & playable_pieces(state);
    if (winning) {
        int piece = lsb(winning);
        moves[0] = move_of(lsb(winning_squares(rules, state, piece)), HANDS_OVER ? NO_PIECE : piece);
        return 1;
    }
    moves[0] = move_of(lsb(state->empty), lsb(state->spare)); // Where every move loses.
    return max_int(write_safe_moves(rules, state, moves), 1);
}
