// The transposition table: depth-preferred, aged, and shared between threads without locks.
//
// A slot holds its data and the key XOR that data, so a slot torn by two writers matches no key. All 64
// bits of the key are checked: with N slots filled, a probe meets a false hit with odds of N in 2^64.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "core/score.h"

typedef enum { BOUND_UPPER = 1, BOUND_LOWER = 2, BOUND_EXACT = BOUND_UPPER | BOUND_LOWER } Bound;

typedef struct {
    Move move;
    int score, depth;
    Bound bound;
} TableEntry;

enum { TABLE_WAYS = 4 };

// Data, from the lowest bit: move 16, score 16, depth 8, bound 2, generation 22.
enum { SLOT_SCORE = 16, SLOT_DEPTH = 32, SLOT_BOUND = 40, SLOT_GENERATION = 42, MAX_GENERATION = 1 << 22 };

typedef struct {
    _Atomic uint64_t check, data;
} TableSlot;

typedef struct {
    TableSlot slots[TABLE_WAYS];
} TableBucket;

typedef struct {
    TableBucket *buckets;
    uint64_t bucket_count;
    uint32_t generation;       // Counts searches.
    uint32_t first_generation; // Older slots count as empty, which makes clearing free.
} Table;

// `memory` is zeroed, aligned to a cache line, and stays the caller's.
Table table_over(void *memory, size_t size);
void table_clear(Table *table);
void table_begin_search(Table *table);

// The share of slots that the current search wrote, in thousandths.
int table_fullness(const Table *table);

// Spreads a uniform 64-bit key over 0 to `count` - 1.
ALWAYS_INLINE uint64_t key_to_index(uint64_t key, uint64_t count) {
    return (uint64_t)(__extension__(unsigned __int128) key * count >> 64);
}

ALWAYS_INLINE TableBucket *table_bucket(const Table *table, uint64_t key) {
    return &table->buckets[key_to_index(key, table->bucket_count)];
}

ALWAYS_INLINE void table_prefetch(const Table *table, uint64_t key) {
    __builtin_prefetch(table_bucket(table, key));
}

// A distance is from the root in the search, and from the position itself in the table.
ALWAYS_INLINE int score_moved_by(int score, int plies) {
    return !score_is_mate(score) ? score : score > 0 ? score + plies : score - plies;
}

ALWAYS_INLINE bool table_probe(const Table *table, uint64_t key, int ply, TableEntry *entry) {
    TableSlot *slots = table_bucket(table, key)->slots;
    for (int way = 0; way < TABLE_WAYS; way++) {
        uint64_t data = atomic_load_explicit(&slots[way].data, memory_order_relaxed);
        if ((atomic_load_explicit(&slots[way].check, memory_order_relaxed) ^ data) != key ||
            data >> SLOT_GENERATION < table->first_generation)
            continue;
        *entry = (TableEntry){.move = (Move)data,
                              .score = score_moved_by((int16_t)(data >> SLOT_SCORE), -ply),
                              .depth = (uint8_t)(data >> SLOT_DEPTH),
                              .bound = (Bound)(data >> SLOT_BOUND & BOUND_EXACT)};
        return true;
    }
    return false;
}

ALWAYS_INLINE void table_store(const Table *table, uint64_t key, int ply, TableEntry entry) {
    enum { DEPTH_PER_GENERATION = 4 };
    TableSlot *slots = table_bucket(table, key)->slots, *victim = slots;
    int least_worth = INT32_MAX;
    for (int way = 0; way < TABLE_WAYS; way++) {
        uint64_t data = atomic_load_explicit(&slots[way].data, memory_order_relaxed);
        uint32_t generation = (uint32_t)(data >> SLOT_GENERATION);
        int worth =
            (uint8_t)(data >> SLOT_DEPTH) - DEPTH_PER_GENERATION * (int)(table->generation - generation);
        if (generation < table->first_generation) {
            worth = INT32_MIN;
        } else if ((atomic_load_explicit(&slots[way].check, memory_order_relaxed) ^ data) == key) {
            if (worth > entry.depth + 2 && entry.bound != BOUND_EXACT) return;
            victim = &slots[way];
            break;
        }
        if (worth < least_worth) least_worth = worth, victim = &slots[way];
    }
    uint64_t data = entry.move | (uint64_t)(uint16_t)score_moved_by(entry.score, ply) << SLOT_SCORE |
                    (uint64_t)entry.depth << SLOT_DEPTH | (uint64_t)entry.bound << SLOT_BOUND |
                    (uint64_t)table->generation << SLOT_GENERATION;
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key ^ data, memory_order_relaxed);
}
