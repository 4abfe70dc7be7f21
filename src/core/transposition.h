// What the search keeps in its Table: depth-preferred entries that age.
//
// All 64 bits of a key are checked: with N slots filled, a probe meets a false hit with odds of N in 2^64.
#pragma once

#include "core/score.h"
#include "core/table.h"

typedef enum { BOUND_UPPER = 1, BOUND_LOWER = 2, BOUND_EXACT = BOUND_UPPER | BOUND_LOWER } Bound;

typedef struct {
    Move move;
    int score, depth;
    Bound bound;
} Transposition;

// From the lowest bit: move 16, score 16, depth 8, bound 2, worth 22. The worth is the depth plus the age of
// the table, which every search raises by AGE_PER_SEARCH.
enum { SLOT_SCORE = 16, SLOT_DEPTH = 32, SLOT_BOUND = 40, SLOT_WORTH = 42 };
enum { AGE_PER_SEARCH = 4, MAX_AGE = (1 << 22) - 256 };

// A distance is from the root in the search, and from the position itself in the table.
ALWAYS_INLINE int score_moved_by(int score, int plies) {
    return !score_is_mate(score) ? score : score > 0 ? score + plies : score - plies;
}

ALWAYS_INLINE bool transposition_find(const Table *table, uint64_t key, int ply, Transposition *entry) {
    uint64_t data = table_find(table, key);
    if (!data) return false;
    *entry = (Transposition){.move = (Move)data,
                             .score = score_moved_by((int16_t)(data >> SLOT_SCORE), -ply),
                             .depth = (uint8_t)(data >> SLOT_DEPTH),
                             .bound = (Bound)(data >> SLOT_BOUND & BOUND_EXACT)};
    return true;
}

// Returns whether the key is new to the table.
ALWAYS_INLINE bool transposition_put(const Table *table, int age, uint64_t key, int ply,
                                     Transposition entry) {
    // NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it overlooks the casts.
    return table_put(table, key,
                     entry.move | (uint64_t)(uint16_t)score_moved_by(entry.score, ply) << SLOT_SCORE |
                         (uint64_t)entry.depth << SLOT_DEPTH | (uint64_t)entry.bound << SLOT_BOUND |
                         (uint64_t)(age + entry.depth) << SLOT_WORTH);
    // NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult)
}
