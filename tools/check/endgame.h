// Wins that need no advice: races, by longest-path search with a greedy lower bound (Warnsdorff's rule), and
// the mirroring strategy. In a race, the winner has a path that the loser can never reach, and that is
// longer than any of the loser's.
#pragma once

#include <limits.h>

#include "tables.h"

// No piece makes more moves than its region has squares. Only a queen can leave a dead end, which is a square
// with one neighbour; the others visit at most one.
static inline int longest_path_bound(const Rules *rules, int from, Bitboard region) {
    assert(from != UNPLACED);
    if (rules->slides && !rules->skids) return popcount(region);
    Bitboard all = region | square_bb(from), once = 0, twice = 0;
    for (int i = 0; i < DIRECTIONS / 2; i++) {
        Bitboard up = step_up(rules, all, i), down = step_down(rules, all, i);
        twice |= (once & (up | down)) | (up & down);
        once |= up | down;
    }
    return popcount(region & twice) + ((region & ~twice) != 0);
}

// Takes up to `goal` single steps by Warnsdorff's rule, with dead ends last, and returns their number.
static inline int greedy_walk(const Rules *rules, int from, Bitboard open, int goal, Bitboard *path) {
    *path = 0;
    for (int length = 0;; length++) {
        Bitboard rest = (Bitboard)rules->steps[from] & open & ~*path;
        if (length >= goal || !rest) return length;
        int best = INT_MAX;
        while (rest) {
            int to = pop_lsb(&rest), onward = popcount((Bitboard)rules->steps[to] & open & ~*path);
            int rank = (onward ? onward : DIRECTIONS) * SQUARE_LIMIT + to;
            best = rank < best ? rank : best;
        }
        from = best % SQUARE_LIMIT;
        *path |= square_bb(from);
    }
}

// Whether a piece that is left alone can make `goal` moves; `path` gets the squares that it passes. Once the
// verifier gives up this is true, so that no false bound is stored.
static bool can_walk(Verifier *verifier, int from, Bitboard open, int goal, Bitboard *path) {
    const Rules *rules = &verifier->rules;
    *path = 0;
    if (goal <= 0 || !count_node(verifier)) return true;
    Bitboard region = region_of(rules, from, open);
    if (longest_path_bound(rules, from, region) < goal) return false;
    PathBound *known = &((Caches *)verifier->caches)->path_bounds[slot_for(region, from, PATH_BOUNDS)];
    if (known->region == region && known->from == from && known->too_long <= goal) return false;
    if (greedy_walk(rules, from, region, goal, path) == goal) return true;
    for (Bitboard moves = destinations(rules, from, region); moves;) {
        int to = pop_lsb(&moves);
        if (can_walk(verifier, to, region & ~closes(rules, from, to), goal - 1, path))
            return *path |= passes(rules, from, to), true;
    }
    *known = (PathBound){region, (uint8_t)from, (uint8_t)goal};
    return false;
}

// The zone of a race: the winner's path stays open, and the border of the loser's region closed.
static inline Zone race_zone(const Rules *rules, Bitboard path, int loser, Bitboard region) {
    return (Zone){path, region | ~dilate(rules, region | square_bb(loser))};
}

// A race against the upper bound on the loser's moves. `region` is the loser's. `lead` is 1 where the winner
// is to move, else 0. Both pieces must be on the board. The caller has other ways to win, so a search that
// may be long is left out.
static inline bool wins_race_by_bound(Verifier *verifier, int winner, int loser, Bitboard open,
                                      Bitboard region, int lead, Zone *zone) {
    enum { LONG_PATH = 20 };
    const Rules *rules = &verifier->rules;
    Bitboard own = open & ~region & (Bitboard)rules->exit_squares, path;
    if (region && !((Bitboard)rules->steps[winner] & own)) return false;
    int goal = longest_path_bound(rules, loser, region) + lead;
    if (popcount(own) < goal) return false;
    bool has_path = goal >= LONG_PATH ? greedy_walk(rules, winner, own, goal, &path) == goal
                                      : can_walk(verifier, winner, own, goal, &path) && !verifier->gave_up;
    return has_path && (*zone = race_zone(rules, path, loser, region), true);
}

// Where the pieces are apart, longest-path search decides the race. The winner's longest path comes first,
// since the longer it is, the sooner the loser's search fails.
static inline bool wins_race(Verifier *verifier, int winner, int loser, Bitboard open, int lead, Zone *zone) {
    const Rules *rules = &verifier->rules;
    if (winner == UNPLACED || loser == UNPLACED) return false;
    Bitboard region = region_of(rules, loser, open);
    if (destinations(rules, winner, open) & region)
        return wins_race_by_bound(verifier, winner, loser, open, region, lead, zone);
    Bitboard own = open & ~region & (Bitboard)rules->exit_squares, path, other;
    int goal = longest_path_bound(rules, loser, region) + lead;
    int length = greedy_walk(rules, winner, own, goal, &path);
    while (length < goal && can_walk(verifier, winner, own, length + 1, &other)) length++, path = other;
    if ((length < goal && can_walk(verifier, loser, region, length + 1 - lead, &other)) || verifier->gave_up)
        return false;
    return *zone = race_zone(rules, path, loser, region), true;
}

// The squares whose closing may well shrink the loser's region: its last exits, and local cut vertices, where
// the open neighbours form two arcs or more. Soundness does not depend on this choice.
static inline Bitboard likely_cuts(const Rules *rules, int loser, Bitboard open) {
    Bitboard last_exits = exits(rules, loser, open);
    if (popcount(last_exits) > (rules->skids ? 3 : rules->jumps ? 2 : 1)) last_exits = 0;
    if (rules->jumps) return last_exits;
    Bitboard w = step_up(rules, open, 0), se = step_up(rules, open, 1), s = step_up(rules, open, 2),
             sw = step_up(rules, open, 3);
    Bitboard e = step_down(rules, open, 0), nw = step_down(rules, open, 1), n = step_down(rules, open, 2),
             ne = step_down(rules, open, 3);
    // Where an arc begins, clockwise.
    Bitboard a = ~w & (nw | n), b = ~n & (ne | e), c = ~e & (se | s), d = ~s & (sw | w);
    return last_exits | (a & b) | (c & d) | ((a | b) & (c | d));
}

// Where a half turn swaps the pieces and keeps the open squares, none of them in place, a knight or a king
// answers each of the loser's moves with the opposite one. Udacity's rule for a1 breaks the symmetry.
static inline bool loses_to_mirroring(const Rules *rules, int loser, int winner, Bitboard open) {
    const uint8_t *opposite = rules->symmetry[HALF_TURN];
    if (rules->slides || rules->is_udacity || opposite[loser] != winner) return false;
    for (Bitboard rest = open; rest;) {
        int square = pop_lsb(&rest);
        if (opposite[square] == square || !bb_has(open, opposite[square])) return false;
    }
    return true;
}
