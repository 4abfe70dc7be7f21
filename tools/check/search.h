// Verifies a leaf by a depth-first walk of its AND/OR proof tree, with relevance zones as in Ginsberg,
// "Partition Search" (AAAI 1996). True means verified, and fills `zone`; false proves nothing.
#pragma once

#include "endgame.h"

static bool wins(Verifier *verifier, int winner, int loser, Bitboard open, uint64_t budget, Zone *zone);

// An AND node: the loser is to move, and every move is tried. The first blockers join the zone, so that no
// position in it has a move that this one lacks.
static bool loses(Verifier *verifier, int loser, int winner, Bitboard open, Zone *zone) {
    const Rules *rules = &verifier->rules;
    if (!exits(rules, loser, open)) return *zone = (Zone){0, ~exits(rules, loser, ~open)}, true;
    if (loses_to_mirroring(rules, loser, winner, open)) return *zone = (Zone){open, open}, true;
    if (wins_race(verifier, winner, loser, open, 0, zone))
        return ring_add(verifier->caches, loser, winner, *zone), true;

    Bitboard attacked = attacks(rules, loser, open);
    *zone = (Zone){0, open | ~attacked};
    for (Bitboard moves = attacked & open; moves;) {
        int to = pop_lsb(&moves);
        Bitboard closed = closes(rules, loser, to);
        Zone child;
        if (!wins(verifier, winner, to, open & ~closed, 0, &child)) return false;
        *zone = (Zone){zone->least | child.least, zone->most & (child.most | closed)};
    }
    if (loser != UNPLACED) ring_add(verifier->caches, loser, winner, *zone);
    return true;
}

// The zone before the winner's move, from the zone after it.
static inline Zone before_move(const Rules *rules, int winner, int to, Bitboard open, Zone zone) {
    // Udacity's move to a1 is legal only while there is another.
    if (!bb_has((Bitboard)rules->exit_squares, to)) zone.least |= square_bb(lsb(exits(rules, winner, open)));
    return (Zone){zone.least | passes(rules, winner, to), zone.most | closes(rules, winner, to)};
}

// By a cut that wins the race, or a move into a verified zone. The loser must be on the board.
static inline bool wins_in_one(Verifier *verifier, int winner, int loser, Bitboard open, Bitboard moves,
                               Zone *zone) {
    const Rules *rules = &verifier->rules;
    for (Bitboard cuts = moves & likely_cuts(rules, loser, open); cuts;) {
        int to = pop_lsb(&cuts);
        Bitboard left = open & ~closes(rules, winner, to);
        if (wins_race_by_bound(verifier, to, loser, left, region_of(rules, loser, left), 0, zone))
            return *zone = before_move(rules, winner, to, open, *zone), true;
    }
    while (moves) {
        int to = pop_lsb(&moves);
        if (ring_find(verifier->caches, loser, to, open & ~closes(rules, winner, to), zone))
            return *zone = before_move(rules, winner, to, open, *zone), true;
    }
    return false;
}

static inline bool wins_as_advised(Verifier *verifier, int winner, int loser, Bitboard open, Bitboard moves,
                                   uint64_t budget, Zone *zone) {
    const Rules *rules = &verifier->rules;
    if (!verifier->advisor.advise || verifier->gave_up) return false;
    AdviceQuery query = {{(uint64_t)open, bb_high_word(open)},
                         winner == UNPLACED ? -1 : winner,
                         loser == UNPLACED ? -1 : loser,
                         budget};
    verifier->advice_calls++;
    int to = verifier->advisor.advise(verifier->advisor.context, &query);
    verifier->gave_up = to == ADVICE_OVER_BUDGET;
    bool is_legal = to >= 0 && to < BITBOARD_BITS && bb_has(moves, to);
    if (!is_legal || !loses(verifier, loser, to, open & ~closes(rules, winner, to), zone)) return false;
    return *zone = before_move(rules, winner, to, open, *zone), true;
}

// An OR node: the winner is to move, and one move is enough. `budget` is for the advisor.
static bool wins(Verifier *verifier, int winner, int loser, Bitboard open, uint64_t budget, Zone *zone) {
    const Rules *rules = &verifier->rules;
    Bitboard exit_squares = exits(rules, winner, open), moves = destinations(rules, winner, open);
    if (!count_node(verifier) || !exit_squares) return false;
    if (!exits(rules, loser, open))
        return *zone = (Zone){exit_squares & -exit_squares, ~exits(rules, loser, ~open)}, true;

    Entry *bucket = bucket_for(verifier, winner, loser, open);
    __builtin_prefetch(bucket);
    if (wins_race(verifier, winner, loser, open, 1, zone)) return true;
    if (loser != UNPLACED && wins_in_one(verifier, winner, loser, open, moves, zone)) return true;
    if (bucket_find(bucket, winner, loser, open, zone)) return true;
    uint64_t start = verifier->nodes;
    if (!wins_as_advised(verifier, winner, loser, open, moves, budget, zone)) return false;
    bucket_add(bucket, &(Entry){*zone, (uint8_t)winner, (uint8_t)loser, (uint32_t)(verifier->nodes - start)});
    return true;
}

static inline bool verify_leaf(Verifier *verifier, Node node) {
    assert((Bitboard)verifier->rules.board == verifier->rules.board);
    Zone zone;
    return wins(verifier, node.own, node.opponent, (Bitboard)node.open, verifier->budget, &zone);
}
