// Longest paths, which decide the game once the pieces are apart.
#pragma once

#include "core/proof.h"
#include "games/isolation/regions.h"

// Bounds on a lone piece's longest path. The key is exact.
typedef struct __attribute__((may_alias)) {
    Set region;
    uint8_t from, least, most;
} PathBounds;

typedef struct {
    const Rules *rules;
    Meter *meter;
    Scratch *scratch;
} PathSearch;

ALWAYS_INLINE PathBounds *path_slot(const PathSearch *search, int from, Set region) {
    uint64_t hash =
        ((uint64_t)region + set_high_word(region) * 0xC2B2AE3D27D4EB4FU + search->rules->keys.own[from]) *
        0x9E3779B97F4A7C15U;
    return (PathBounds *)search->scratch->bytes +
           (hash >> 32) * (sizeof(Scratch) / sizeof(PathBounds)) / (UINT64_C(1) << 32);
}

// A skid that blocks all that it crosses does no more than the same squares one step at a time.
ALWAYS_INLINE bool is_wasteful_skid(const Rules *rules, int from, int to) {
    Set marks = skid_marks(rules, from, to);
    return marks && (!set_without_first(marks) || rules->board.neighbours[set_first(marks)] & marks);
}

// Writes the moves worth trying, those with the fewest exits first, and returns their number.
ALWAYS_INLINE int path_moves(const Rules *rules, int from, Set region, int *moves) {
    int count = 0;
    for (Set targets = piece_targets(rules, from, region); targets;) {
        int to = set_pop(&targets);
        if (is_wasteful_skid(rules, from, to)) continue;
        int cost =
            set_count(rules->board.neighbours[to] & region) + 8 * set_count(skid_marks(rules, from, to));
        insert_sorted(moves, count++, cost * 256 + to);
    }
    return count;
}

// Where a lone piece can make `wanted` moves, the length of a path that does. Otherwise, and once the meter
// has stopped, some smaller number.
NEVER_INLINE int path_reaching(const PathSearch *search, int from, Set open, int wanted) {
    const Board *board = &search->rules->board;
    Set steps = board->neighbours[from] & open;
    if (is_stuck(steps)) return 0;
    if (wanted <= 2) return 1 + !is_stuck(board_spread(board, steps) & open);
    search->meter->nodes++;
    Set region = region_of(board, steps, open);
    if (most_moves(board, from, region) < wanted || meter_should_stop(search->meter)) return 0;

    PathBounds *slot = path_slot(search, from, region), bounds = *slot;
    if (bounds.region != region || bounds.from != from)
        bounds = (PathBounds){region, (uint8_t)from, (uint8_t)careful_walk(board, from, region), UINT8_MAX};
    if (bounds.least < wanted && wanted <= bounds.most) {
        int moves[SET_BITS], count = path_moves(search->rules, from, region, moves);
        for (int i = 0; i < count && bounds.least < wanted; i++) {
            int to = moves[i] % 256;
            int length =
                1 + path_reaching(search, to, open_after(search->rules, region, from, to), wanted - 1);
            bounds.least = (uint8_t)max_int(bounds.least, length);
        }
        if (search->meter->stopped) return 0;
        if (bounds.least < wanted) bounds.most = (uint8_t)(wanted - 1);
    }
    *slot = bounds;
    return bounds.least;
}

// The result for the side to move where each piece has a region to itself, and a move in it. That side needs
// the longer path. The two take turns to outdo each other, so only the loser's search has to be exhaustive.
NEVER_INLINE Outcome path_race(const PathSearch *search, int own, Set own_region, int opponent,
                               Set opponent_region) {
    const Board *board = &search->rules->board;
    int own_most = most_moves(board, own, own_region),
        opponent_most = most_moves(board, opponent, opponent_region);
    int own_least = 1, opponent_least = 1;
    if (own_most > opponent_most) {
        if (hasty_walk(board, own, own_region, opponent_most + 1) > opponent_most) return OUTCOME_WIN;
        own_least = careful_walk(board, own, own_region);
    } else {
        if (hasty_walk(board, opponent, opponent_region, own_most) == own_most) return OUTCOME_LOSS;
        opponent_least = careful_walk(board, opponent, opponent_region);
    }
    for (;;) {
        if (own_least > opponent_least) {
            if (own_least > opponent_most) return OUTCOME_WIN;
            opponent_least = path_reaching(search, opponent, opponent_region, own_least);
            if (opponent_least < own_least) return search->meter->stopped ? OUTCOME_UNKNOWN : OUTCOME_WIN;
        }
        if (opponent_least >= own_most) return OUTCOME_LOSS;
        own_least = path_reaching(search, own, own_region, opponent_least + 1);
        if (own_least <= opponent_least) return search->meter->stopped ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
    }
}
