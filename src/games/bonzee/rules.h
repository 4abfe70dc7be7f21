// The rules of Bonzee, on 9x5.
//
// Each rank is followed by a square that is never used, so no line wraps around the board's edge.
#pragma once

#include "base/bitboard.h"
#include "base/random.h"
#include "core/proof.h"
#include "core/variant.h"

enum { FILES = 9, RANKS = 5, STRIDE = FILES + 1, QUIET_PLIES_TO_DRAW = 10 };

// A move runs along one of the board's 108 links. Ten plies at most pass for each piece that is captured.
enum { STATE_MAX_MOVES = 108, STATE_MAX_PLIES = QUIET_PLIES_TO_DRAW * FILES * RANKS };

#define RANK_OF(files, rank) ((Bitboard)(files) << STRIDE * (rank))
#define BOARD (RANK_OF(0777, 0) | RANK_OF(0777, 1) | RANK_OF(0777, 2) | RANK_OF(0777, 3) | RANK_OF(0777, 4))

// The squares of a1's colour, which the diagonals join.
#define CROSSINGS                                                                                            \
    (RANK_OF(0525, 0) | RANK_OF(0252, 1) | RANK_OF(0525, 2) | RANK_OF(0252, 3) | RANK_OF(0525, 4))

typedef struct {
    Bitboard neighbours[RANKS * STRIDE];
} Rules;

typedef struct {
    Bitboard own, opponent; // The pieces of the side to move, and the others.
    int quiet_plies;
    int side;
} State;

ALWAYS_INLINE Move move_of(int from, int to) {
    return (Move)(64 * to + from);
}
ALWAYS_INLINE int move_from(Move move) {
    return move % 64;
}
ALWAYS_INLINE int move_to(Move move) {
    return move / 64;
}

// Moves every square on by `step`, which may be negative. What passes one end of the word comes back at the
// other, which is off the board.
ALWAYS_INLINE Bitboard shifted(Bitboard set, int step) {
    return set << (step & 63) | set >> (-step & 63);
}

// The squares one move from any of `set`.
ALWAYS_INLINE Bitboard neighbours_of(Bitboard set) {
    Bitboard crossings = set & CROSSINGS, columns = set | crossings << 1 | crossings >> 1;
    return (set << 1 | set >> 1 | columns << STRIDE | columns >> STRIDE) & BOARD;
}

static inline void rules_init(Rules *rules, UNUSED const Variant *variant) {
    for (int square = 0; square < RANKS * STRIDE; square++)
        rules->neighbours[square] = neighbours_of(square_bb(square));
}

ALWAYS_INLINE Bitboard empty_squares(const State *state) {
    return BOARD & ~(state->own | state->opponent);
}

static inline Outcome state_outcome(UNUSED const Rules *rules, const State *state) {
    if (state->quiet_plies >= QUIET_PLIES_TO_DRAW) return OUTCOME_DRAW;
    return neighbours_of(state->own) & empty_squares(state) ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
}

static inline int state_moves(const Rules *rules, const State *state, Move *moves) {
    if (state->quiet_plies >= QUIET_PLIES_TO_DRAW) return 0;
    int count = 0;
    for (Bitboard targets = neighbours_of(state->own) & empty_squares(state); targets;) {
        int to = pop_lsb(&targets);
        for (Bitboard pieces = rules->neighbours[to] & state->own; pieces;)
            moves[count++] = move_of(pop_lsb(&pieces), to);
    }
    return count;
}

// The unbroken line of `pieces` that begins one `step` from `square`.
ALWAYS_INLINE Bitboard line_beyond(Bitboard pieces, int square, int step) {
    Bitboard line = 0;
    for (Bitboard next = shifted(square_bb(square), step); next & pieces; next = shifted(next, step))
        line |= next;
    return line;
}

ALWAYS_INLINE Bitboard captured_by(const State *state, Move move) {
    int step = move_to(move) - move_from(move);
    Bitboard ahead = line_beyond(state->opponent, move_to(move), step);
    return ahead ? ahead : line_beyond(state->opponent, move_from(move), -step);
}

static inline State state_after(UNUSED const Rules *rules, const State *state, Move move) {
    Bitboard captured = captured_by(state, move);
    return (State){.own = state->opponent ^ captured,
                   .opponent = state->own ^ square_bb(move_from(move)) ^ square_bb(move_to(move)),
                   .quiet_plies = captured ? 0 : state->quiet_plies + 1,
                   .side = !state->side};
}

static inline int state_side(const State *state) {
    return state->side;
}

static inline int state_plies_left(UNUSED const Rules *rules, const State *state) {
    return max_int(QUIET_PLIES_TO_DRAW * popcount(state->own | state->opponent) - state->quiet_plies, 0);
}

static inline uint64_t state_key(const State *state) {
    return mix64(mix64(state->own | (uint64_t)state->quiet_plies << RANKS * STRIDE) + state->opponent);
}

static inline ProofKey state_proof_key(UNUSED const Rules *rules, const State *state) {
    return (ProofKey){state_key(state),
                      (uint32_t)mix64(mix64(state->opponent) ^ (state->own + (uint64_t)state->quiet_plies))};
}
