// The rules of Isolation with two pieces a side, which are placed one a ply. A turn then slides either one.
//
// The tables decide at run time whether they are rooks or queens, so one compilation serves both games.
#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define SHORTCUTS SHORTCUT_SYMMETRY

#include "base/random.h"
#include "core/variant.h"
#include "games/isolation/sliding_attacks.h"

// A placement may choose any square. Two queens have fewer moves: at most 2 * 27 on 8x8, and 2 * 40 on 11x11,
// where a queen has the most of any board. Every move fills a square.
enum { STATE_MAX_MOVES = BITBOARD_BITS, STATE_MAX_PLIES = BITBOARD_BITS };

// What one unit of each of the evaluation's terms is worth, by logistic regression on the results of shallow
// self-play on 7x7. Territory counts the squares that mobility does, so that can weigh less than nothing.
typedef struct {
    int mobility, weaker_mobility, move_territory, step_territory, tempo;
} Weights;

// What tells the games apart.
typedef struct {
    int steps; // As PIECE_STEPS in games/isolation/traits.h.
    Weights weights;
} PieceType;

typedef struct {
    Board board;
    Bitboard diagonals; // Every square where the pieces move diagonally, and else none.
    Weights weights;
    char letter;
    SlidingAttacks slides;
} Rules;

// One side's squares, in rising order, so an UNPLACED piece comes last.
typedef struct {
    uint8_t low, high;
} Pair;

typedef struct {
    Bitboard open;      // Neither blocked nor taken.
    Pair own, opponent; // The side to move's pieces, and the other's.
    int side;
} State;

ALWAYS_INLINE Pair pair_of(int a, int b) {
    return (Pair){(uint8_t)min_int(a, b), (uint8_t)max_int(a, b)};
}
ALWAYS_INLINE bool is_placing(Pair pair) {
    return pair.high == UNPLACED;
}
ALWAYS_INLINE Bitboard pair_squares(Pair pair) {
    return piece_square(pair.low) | piece_square(pair.high);
}

// A placement has its square for both origin and destination.
ALWAYS_INLINE Move move_of(int from, int to) {
    return (Move)(BITBOARD_BITS * from + to);
}
ALWAYS_INLINE int move_from(Move move) {
    return move / BITBOARD_BITS;
}
ALWAYS_INLINE int move_to(Move move) {
    return move % BITBOARD_BITS;
}

ALWAYS_INLINE Pair pair_after(Pair pair, Move move) {
    return pair_of(move_from(move) == pair.low ? pair.high : pair.low, move_to(move));
}

// `set` and the squares one step from it, some of them off the board.
ALWAYS_INLINE Bitboard spread(const Rules *rules, Bitboard set) {
    Bitboard beside = board_sideways(&rules->board, set, 1);
    return set | beside | board_vertically(&rules->board, set | (beside & rules->diagonals), 1);
}

// Every open square for a piece that is UNPLACED.
ALWAYS_INLINE Bitboard piece_targets(const Rules *rules, int from, Bitboard open) {
    return slides_attacks(&rules->slides, from, open) & open;
}

ALWAYS_INLINE int write_moves(const Rules *rules, Pair pair, Bitboard open, Move *moves) {
    int count = 0;
    if (UNLIKELY(is_placing(pair))) {
        for (; open; open = without_lsb(open)) moves[count++] = move_of(lsb(open), lsb(open));
        return count;
    }
    Bitboard low = piece_targets(rules, pair.low, open), high = piece_targets(rules, pair.high, open);
    for (Bitboard targets = low | high; targets;) {
        int to = pop_lsb(&targets);
        moves[count] = move_of(pair.low, to);
        count += bb_has(low, to);
        moves[count] = move_of(pair.high, to);
        count += bb_has(high, to);
    }
    return count;
}

ALWAYS_INLINE int count_moves(const Rules *rules, Pair pair, Bitboard open) {
    if (UNLIKELY(is_placing(pair))) return popcount(open);
    return popcount(piece_targets(rules, pair.low, open)) + popcount(piece_targets(rules, pair.high, open));
}

static inline int state_moves(const Rules *rules, const State *state, Move *moves) {
    return write_moves(rules, state->own, state->open, moves);
}

static inline int state_move_count(const Rules *rules, const State *state) {
    return count_moves(rules, state->own, state->open);
}

ALWAYS_INLINE State state_after(UNUSED const Rules *rules, const State *state, Move move) {
    assert(bb_has(state->open, move_to(move)));
    return (State){state->open ^ square_bb(move_to(move)), .own = state->opponent,
                   .opponent = pair_after(state->own, move), .side = !state->side};
}

ALWAYS_INLINE Outcome state_outcome(const Rules *rules, const State *state) {
    Bitboard steps = is_placing(state->own) ? rules->board.all : spread(rules, pair_squares(state->own));
    return steps & state->open ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
}

ALWAYS_INLINE int state_side(const State *state) {
    return state->side;
}

ALWAYS_INLINE int state_plies_left(UNUSED const Rules *rules, const State *state) {
    return popcount(state->open);
}

static inline bool has_central_piece(const Board *board, Pair pair) {
    Bitboard inner_files = board->can_go_left[1] & board->can_go_right[1];
    int two_ranks = 2 * board_stride(board);
    return (pair_squares(pair) & shift_up(inner_files, two_ranks) & shift_down(inner_files, two_ranks)) != 0;
}

static inline Mobility state_mobility(const Rules *rules, const State *state, int side) {
    Pair own = side == state->side ? state->own : state->opponent;
    Pair opponent = side == state->side ? state->opponent : state->own;
    return (Mobility){.own_moves = count_moves(rules, own, state->open),
                      .opponent_moves = count_moves(rules, opponent, state->open),
                      .is_early = 2 * popcount(state->open) >= popcount(rules->board.all),
                      .is_central = has_central_piece(&rules->board, own)};
}

static inline void rules_init_for(Rules *rules, const Variant *variant, const PieceType *type) {
    board_init(&rules->board, variant->width, variant->height);
    slides_init(&rules->slides, &rules->board, type->steps);
    rules->diagonals = type->steps & STEP_DIAGONAL ? rules->board.all : 0;
    rules->weights = type->weights;
    rules->letter = variant->letter;
}
