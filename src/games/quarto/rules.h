// The rules of Quarto. With HANDS_OVER the opponent picks the piece to place, and without it the mover does.
#pragma once

#include "base/random.h"
#include "base/set.h"
#include "core/variant.h"

enum { SIDE = 4, SQUARES = 16, PIECES = 16, LINES = 10, ALL = 0xFFFF, NO_PIECE = 16, NO_SQUARE = 16 };
enum { STATE_MAX_MOVES = SQUARES * PIECES, STATE_MAX_PLIES = SQUARES + 1 };

// A piece has one value of each of the four traits: bit t where its trait t is set, and else bit 4 + t.
typedef uint8_t Values;

static const uint16_t line_squares[LINES] = {0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111,
                                             0x2222, 0x4444, 0x8888, 0x8421, 0x1248};

typedef struct {
    uint16_t pieces_with[256]; // By values: the pieces that have any of them.
} Rules;

typedef struct {
    uint64_t board;        // Four bits a square, for its piece; 0 where it is empty.
    Values shared[LINES];  // What all the pieces on each line have in common.
    uint16_t empty, spare; // The spare pieces are neither on the board nor held.
    uint8_t held;          // The piece that the side to move was handed, or NO_PIECE.
    uint8_t side;
    bool has_line;
} State;

// The piece is the one handed over, or without HANDS_OVER the one placed. Either part may be missing.
ALWAYS_INLINE Move move_of(int square, int piece) {
    return (Move)(32 * square + piece);
}
ALWAYS_INLINE int move_square(Move move) {
    return move / 32;
}
ALWAYS_INLINE int move_piece(Move move) {
    return move % 32;
}

ALWAYS_INLINE Values values_of(int piece) {
    return (Values)(piece | (piece ^ 15) << 4);
}

ALWAYS_INLINE int piece_at(const State *state, int square) {
    return (int)(state->board >> 4 * square & 15);
}

static inline void rules_init(Rules *rules, UNUSED const Variant *variant) {
    for (int values = 0; values < 256; values++)
        for (int piece = 0; piece < PIECES; piece++)
            if (values_of(piece) & values) rules->pieces_with[values] |= 1 << piece;
}

static inline void place(State *state, int square, int piece) {
    state->board |= (uint64_t)piece << 4 * square;
    state->empty &= ~set_of(square);
    state->spare &= ~set_of(piece);
    for (int line = 0; line < LINES; line++) {
        if (!set_has(line_squares[line], square)) continue;
        state->shared[line] &= values_of(piece);
        state->has_line |= state->shared[line] && !(line_squares[line] & state->empty);
    }
}

// Where `piece` would complete a line.
static inline Set winning_squares(const State *state, int piece) {
    Set squares = 0;
    for (int line = 0; line < LINES; line++) {
        Set gaps = line_squares[line] & state->empty;
        if (!set_without_first(gaps) && state->shared[line] & values_of(piece)) squares |= gaps;
    }
    return squares;
}

static inline Outcome state_outcome(UNUSED const Rules *rules, const State *state) {
    return state->has_line ? OUTCOME_LOSS : state->empty ? OUTCOME_UNKNOWN : OUTCOME_DRAW;
}

ALWAYS_INLINE int write_moves(int square, Set pieces, Move *moves) {
    int count = 0;
    while (pieces) moves[count++] = move_of(square, set_pop(&pieces));
    return count;
}

static inline int state_moves(UNUSED const Rules *rules, const State *state, Move *moves) {
    if (state->has_line) return 0;
    if (HANDS_OVER && state->held == NO_PIECE) return write_moves(NO_SQUARE, state->spare, moves);
    Set ending = !HANDS_OVER ? 0 : state->spare ? winning_squares(state, state->held) : ALL;
    int count = 0;
    for (Set empty = state->empty; empty;) {
        int square = set_pop(&empty);
        count +=
            write_moves(square, set_has(ending, square) ? set_of(NO_PIECE) : state->spare, moves + count);
    }
    return count;
}

static inline State state_after(UNUSED const Rules *rules, const State *state, Move move) {
    State next = *state;
    next.side = !state->side;
    if (move_square(move) != NO_SQUARE)
        place(&next, move_square(move), HANDS_OVER ? state->held : move_piece(move));
    if (HANDS_OVER) {
        next.held = (uint8_t)move_piece(move);
        next.spare &= ~set_of(next.held);
    }
    return next;
}

static inline int state_side(const State *state) {
    return state->side;
}

static inline int state_plies_left(UNUSED const Rules *rules, const State *state) {
    if (state->has_line || !state->empty) return 0;
    return set_count(state->empty) + (HANDS_OVER && state->held == NO_PIECE);
}

static inline uint64_t state_key(const State *state) {
    return mix64(mix64(state->board) + (uint64_t)(state->held << SQUARES | state->empty));
}
