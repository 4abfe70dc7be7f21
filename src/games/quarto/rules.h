// The rules of Quarto. With HANDS_OVER the opponent picks the piece to place, and without it the mover does.
#pragma once

// The capabilities of both Quartos, as games/contract.h explains them.
#define PROVIDES_CANONICAL_KEY 1
#define PROVIDES_DOMINANCE_PRUNING 1
#define PROVIDES_STATIC_VERDICT 1
#define PROVIDES_PROOF_KEY 1
#define PROVIDES_PRIOR 1

#include "base/bitboard.h"
#include "base/random.h"
#include "core/variant.h"

enum { SIDE = 4, SQUARES = 16, PIECES = 16, LINES = 10, ALL = 0xFFFF, NO_PIECE = 16, NO_SQUARE = 16 };
enum { STATE_MAX_MOVES = SQUARES * PIECES, STATE_MAX_PLIES = SQUARES + 1 };

enum { TRAITS = 4, VALUES = 2 * TRAITS, ALL_LINES = (1 << LINES) - 1, SYMMETRIES = 32 };

// A number for each value that a trait can have: lane t for trait t set, and lane TRAITS + t for it clear.
typedef uint16_t ByValue __attribute__((vector_size(2 * VALUES)));
typedef uint64_t Quadwords __attribute__((vector_size(2 * VALUES)));

static const uint16_t line_squares[LINES] = {0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111,
                                             0x2222, 0x4444, 0x8888, 0x8421, 0x1248};

typedef struct {
    ByValue values_of[PIECES]; // Full in the piece's four lanes.
    ByValue supply[2][256];    // By either half of a set of pieces: how many have each value.
    uint16_t lines_through[SQUARES];
    uint16_t squares_on[ALL_LINES + 1];         // By a set of lines.
    uint16_t square_images[2][256][SYMMETRIES]; // By either half of a set of squares.
    uint16_t line_images[SYMMETRIES][2][32];    // By either half of a set of lines.
} Rules;

typedef struct {
    ByValue live;          // The lines that can still be completed with each value.
    uint64_t filled;       // Four sets of lines, 16 bits apart: those with at least 1, 2, 3 and 4 pieces.
    uint64_t board;        // Four bits a square, for its piece; 0 where it is empty.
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

ALWAYS_INLINE int piece_at(const State *state, int square) {
    return (int)(state->board >> 4 * square & 15);
}

ALWAYS_INLINE uint16_t lines_with(const State *state, int least_pieces) {
    return (uint16_t)(state->filled >> 16 * (least_pieces - 1));
}

ALWAYS_INLINE bool lanes_any(ByValue lanes) {
    return ((Quadwords)lanes)[0] | ((Quadwords)lanes)[1];
}

ALWAYS_INLINE uint16_t lanes_union(ByValue lanes) {
    uint64_t word = ((Quadwords)lanes)[0] | ((Quadwords)lanes)[1];
    word |= word >> 32;
    return (uint16_t)(word | word >> 16);
}

// The pieces that have a value whose lane is not 0.
ALWAYS_INLINE Bitboard pieces_with(ByValue lanes) {
    const ByValue pieces = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00, 0x5555, 0x3333, 0x0F0F, 0x00FF};
    return lanes_union((ByValue)(lanes != 0) & pieces);
}

// The pieces that would complete a line.
ALWAYS_INLINE Bitboard winning_pieces(const State *state) {
    return pieces_with(state->live & lines_with(state, 3));
}

// `piece` is the held one, or a spare one while none is held. A line dies for each value that the piece
// lacks, and for each that too few of the pieces left have.
ALWAYS_INLINE void place(const Rules *rules, State *state, int square, int piece) {
    uint16_t lines = rules->lines_through[square];
    state->board |= (uint64_t)piece << 4 * square;
    state->empty &= ~square_bb(square);
    state->spare &= ~square_bb(piece);
    state->filled |= (state->filled << 16 | lines) & lines * UINT64_C(0x0001000100010001);
    ByValue live = state->live & (rules->values_of[piece] | (uint16_t)~lines);
    state->has_line |= lanes_any(live & lines_with(state, 4));
    ByValue supply = rules->supply[0][state->spare & 255] + rules->supply[1][state->spare >> 8];
    ByValue in_reach = ((ByValue)(supply > 0) & lines_with(state, 3)) |
                       ((ByValue)(supply > 1) & lines_with(state, 2)) |
                       ((ByValue)(supply > 2) & lines_with(state, 1)) | (ByValue)(supply > 3);
    state->live = live & in_reach & (uint16_t)~lines_with(state, 4);
}

// Where `piece` would complete a line.
ALWAYS_INLINE Bitboard winning_squares(const Rules *rules, const State *state, int piece) {
    return rules->squares_on[lanes_union(state->live & rules->values_of[piece]) & lines_with(state, 3)] &
           state->empty;
}

// What the side to move may place.
ALWAYS_INLINE Bitboard playable_pieces(const State *state) {
    return HANDS_OVER ? square_bb(state->held) & ALL : state->spare;
}

ALWAYS_INLINE bool can_win_now(const State *state) {
    return winning_pieces(state) & playable_pieces(state);
}

static inline Outcome state_outcome(UNUSED const Rules *rules, const State *state) {
    return state->has_line ? OUTCOME_LOSS : state->empty ? OUTCOME_UNKNOWN : OUTCOME_DRAW;
}

ALWAYS_INLINE int write_moves(int square, Bitboard pieces, Move *moves) {
    int count = 0;
    while (pieces) moves[count++] = move_of(square, pop_lsb(&pieces));
    return count;
}

static inline int state_moves(const Rules *rules, const State *state, Move *moves) {
    if (state->has_line) return 0;
    if (HANDS_OVER && state->held == NO_PIECE) return write_moves(NO_SQUARE, state->spare, moves);
    Bitboard ending = !HANDS_OVER ? 0 : state->spare ? winning_squares(rules, state, state->held) : ALL;
    int count = 0;
    for (Bitboard empty = state->empty; empty;) {
        int square = pop_lsb(&empty);
        count +=
            write_moves(square, bb_has(ending, square) ? square_bb(NO_PIECE) : state->spare, moves + count);
    }
    return count;
}

static inline State state_after(const Rules *rules, const State *state, Move move) {
    State next = *state;
    next.side = !state->side;
    if (move_square(move) != NO_SQUARE)
        place(rules, &next, move_square(move), HANDS_OVER ? state->held : move_piece(move));
    if (HANDS_OVER) {
        next.held = (uint8_t)move_piece(move);
        next.spare &= ~square_bb(next.held);
    }
    return next;
}

static inline int state_side(const State *state) {
    return state->side;
}

static inline int state_plies_left(UNUSED const Rules *rules, const State *state) {
    if (state->has_line || !state->empty) return 0;
    return popcount(state->empty) + (HANDS_OVER && state->held == NO_PIECE);
}

static inline uint64_t state_key(const State *state) {
    return mix64(mix64(state->board) + (uint64_t)(state->held << SQUARES | state->empty));
}
