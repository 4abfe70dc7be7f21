// Move generation and flood fill, on the bitboards that BITBOARD_BITS selects.
#pragma once

#include "bitboard.h"
#include "rules.h"

// A piece's destinations, and the first blocker in each direction.
static inline Bitboard attacks(const Rules *rules, int from, Bitboard open) {
    if (!rules->slides || from == UNPLACED) return (Bitboard)rules->steps[from];
    Bitboard found = 0;
    for (int up = 0; up < DIRECTIONS / 2; up++) {
        Bitboard ray = (Bitboard)rules->rays[from][up], blockers = ray & ~open;
        found |= ray & (blockers ^ (blockers - 1));
        ray = (Bitboard)rules->rays[from][up + DIRECTIONS / 2];
        found |= ray & -square_bb(msb((ray & ~open) | 1));
    }
    return found;
}

static inline Bitboard destinations(const Rules *rules, int from, Bitboard open) {
    return attacks(rules, from, open) & open;
}

static inline Bitboard passes(const Rules *rules, int from, int to) {
    return (Bitboard)rules->moves[from][to].passes;
}

static inline Bitboard closes(const Rules *rules, int from, int to) {
    return (Bitboard)rules->moves[from][to].closes;
}

// The single steps that show a piece is not stuck. The side to move loses where it has none, and otherwise
// wins where the other side has none.
static inline Bitboard exits(const Rules *rules, int from, Bitboard open) {
    return (Bitboard)rules->steps[from] & (Bitboard)rules->exit_squares & open;
}

static inline Bitboard step_up(const Rules *rules, Bitboard squares, int direction) {
    return shift_up(squares & (Bitboard)rules->can_step[direction], rules->shift[direction]);
}

static inline Bitboard step_down(const Rules *rules, Bitboard squares, int direction) {
    return shift_down(squares, rules->shift[direction]) & (Bitboard)rules->can_step[direction];
}

// Adds every square that is one step away. A king's step is one sideways and one up or down.
static inline Bitboard dilate(const Rules *rules, Bitboard squares) {
    Bitboard found = squares | step_up(rules, squares, 0) | step_down(rules, squares, 0);
    if (!rules->jumps) return found | step_up(rules, found, 2) | step_down(rules, found, 2);
    for (int i = 1; i < DIRECTIONS / 2; i++)
        found |= step_up(rules, squares, i) | step_down(rules, squares, i);
    return found;
}

// Flood fill: the squares that a piece could ever land on or pass.
static inline Bitboard region_of(const Rules *rules, int from, Bitboard open) {
    Bitboard found = (Bitboard)rules->steps[from] & open;
    for (Bitboard fresh = found; fresh; found |= fresh) fresh = dilate(rules, fresh) & open & ~found;
    return found;
}
