// Static solutions with two pieces a side. A piece's square never opens again, so a side can count on the
// moves that it has in the squares that the other cannot reach, and on no more than the squares that it can.
#pragma once

#include "games/twopieces/keys.h"

// The most moves that a pair is known to have in a region, and an upper bound. The key is exact.
typedef struct __attribute__((may_alias)) {
    Bitboard region;
    Pair pair;
    uint8_t length, most;
} PathBounds;

typedef struct {
    const Rules *rules;
    NodeCounter *counter;
    PathBounds *table; // A thread's Scratch.
} PathSearch;

// The open squares that either piece can reach, by flood fill.
ALWAYS_INLINE Bitboard region_of(const Rules *rules, Pair pair, Bitboard open) {
    Bitboard region = spread(rules, pair_squares(pair)) & open;
    for (Bitboard before = 0; region != before;) {
        before = region;
        region = spread(rules, region) & open;
    }
    return region;
}

ALWAYS_INLINE int exits_of(const Rules *rules, int square, Bitboard open) {
    return popcount(spread(rules, square_bb(square)) & open & ~square_bb(square));
}

// Always steps to the square with the fewest exits but one at least (Warnsdorff's rule).
static inline int warnsdorff_length(const Rules *rules, Pair pair, Bitboard open) {
    int length = 0;
    for (Bitboard steps; (steps = spread(rules, pair_squares(pair)) & open); length++) {
        int best = INT32_MAX;
        while (steps) {
            int to = pop_lsb(&steps);
            best = min_int(best, ((exits_of(rules, to, open) - 1) & 15) * 256 + to);
        }
        int to = best % 256;
        pair = pair_of(bb_has(spread(rules, square_bb(to)), pair.low) ? pair.high : pair.low, to);
        open ^= square_bb(to);
    }
    return length;
}

// A number of moves that the pair can make alone: `wanted` or more where it has that many, by memoised
// exhaustive search. It may fall short once the node counter has stopped.
NEVER_INLINE int length_reaching(const PathSearch *search, Pair pair, Bitboard open, int wanted) {
    const Rules *rules = search->rules;
    Bitboard region = region_of(rules, pair, open);
    if (popcount(region) < wanted || counter_should_stop(search->counter)) return 0;
    PathBounds *slot =
        &search->table[hash_of(region, pair_number(pair)) % (sizeof(Scratch) / sizeof(PathBounds))];
    PathBounds bounds = *slot;
    if (bounds.region != region || pair_number(bounds.pair) != pair_number(pair))
        bounds = (PathBounds){region, pair, (uint8_t)warnsdorff_length(rules, pair, region), UINT8_MAX};
    if (bounds.length < wanted && wanted <= bounds.most) {
        Move moves[STATE_MAX_MOVES];
        int order[STATE_MAX_MOVES], count = write_moves(rules, pair, region, moves);
        for (int i = 0; i < count; i++)
            insert_sorted(order, i, exits_of(rules, move_to(moves[i]), region) * 65536 + moves[i]);
        for (int i = 0; i < count && bounds.length < wanted; i++) {
            Move move = (Move)order[i];
            search->counter->nodes++;
            int rest = length_reaching(search, pair_after(pair, move), region ^ square_bb(move_to(move)),
                                       wanted - 1);
            bounds.length = (uint8_t)max_int(bounds.length, rest + 1);
        }
        if (search->counter->stopped) return 0;
        if (bounds.length < wanted) bounds.most = (uint8_t)(wanted - 1);
    }
    *slot = bounds;
    return bounds.length;
}

// With the sides separated, the one to move needs strictly more moves. Each in turn tries to beat the other's
// best, so only the loser's last search is exhaustive.
static inline Outcome race(const PathSearch *search, const State *state) {
    for (int opponent = 0;;) {
        int own = length_reaching(search, state->own, state->open, opponent + 1);
        if (own <= opponent) return search->counter->stopped ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
        opponent = length_reaching(search, state->opponent, state->open, own);
        if (opponent < own) return search->counter->stopped ? OUTCOME_UNKNOWN : OUTCOME_WIN;
    }
}

NEVER_INLINE Outcome state_static_outcome(const Rules *rules, State *state, NodeCounter *counter,
                                          Scratch *scratch) {
    Outcome outcome = state_outcome(rules, state);
    if (outcome != OUTCOME_UNKNOWN || is_placing(state->own) || is_placing(state->opponent)) return outcome;
    Bitboard own = region_of(rules, state->own, state->open),
             opponent = region_of(rules, state->opponent, state->open), shared = own & opponent;
    state->open = own | opponent;
    const PathSearch search = {rules, counter, (PathBounds *)scratch};
    if (!shared) return race(&search, state);
    int to_win = popcount(opponent) + 1, to_lose = popcount(own);
    if (popcount(own ^ shared) >= to_win &&
        length_reaching(&search, state->own, own ^ shared, to_win) >= to_win)
        return OUTCOME_WIN;
    if (popcount(opponent ^ shared) >= to_lose &&
        length_reaching(&search, state->opponent, opponent ^ shared, to_lose) >= to_lose)
        return OUTCOME_LOSS;
    return OUTCOME_UNKNOWN;
}
