// The verifier's transposition table and caches. An entry holds its whole position or zone, so a hash
// collision cannot give a wrong answer. An entry of zeros fits no position that has an open square.
#pragma once

#include <assert.h>
#include <stdalign.h>

#include "moves.h"
#include "verifier.h"

// A relevance zone. With the same two pieces and side to move, a result holds
// wherever all of `least` is open and nothing outside `most` is.
typedef struct {
    Bitboard least, most;
} Zone;

enum { WORDS = BITBOARD_BITS / 64, RING_SIZE = 64 / WORDS, PATH_BOUNDS = 1 << 14 };

// A ring buffer of the latest zones in which the side to move loses. Laid out by words, so that a scan is
// vectorised.
typedef struct {
    uint64_t least[WORDS][RING_SIZE], most[WORDS][RING_SIZE];
} Ring;

// A piece alone in the region cannot make `too_long` moves.
typedef struct {
    Bitboard region;
    uint8_t from, too_long;
} PathBound;

typedef struct {
    Ring rings[BITBOARD_BITS][BITBOARD_BITS]; // By the loser's square and the winner's.
    uint8_t next[BITBOARD_BITS][BITBOARD_BITS];
    PathBound path_bounds[PATH_BOUNDS];
} Caches;

// An entry of the transposition table: a zone in which `winner` is to move. `work` is its replacement
// priority.
typedef struct {
    alignas(32) Zone zone; // So that a bucket of 64-bit bitboards is one cache line.
    uint8_t winner, loser;
    uint32_t work;
} Entry;

_Static_assert(sizeof(Entry) == 32 * (size_t)WORDS,
               "a certificate needs as many buckets from every compiler");

static inline bool ring_find(const Caches *caches, int loser, int winner, Bitboard open, Zone *zone) {
    assert(loser != UNPLACED && winner != UNPLACED);
    const Ring *ring = &caches->rings[loser][winner];
    uint64_t low = (uint64_t)open, high = bb_high_word(open), fits = 0;
    for (uint64_t i = 0; i < RING_SIZE; i++) {
        uint64_t misfit = (ring->least[0][i] & ~low) | (low & ~ring->most[0][i]);
        if (WORDS > 1) misfit |= (ring->least[WORDS - 1][i] & ~high) | (high & ~ring->most[WORDS - 1][i]);
        fits |= (uint64_t)(misfit == 0) << i;
    }
    if (!fits) return false;
    int i = __builtin_ctzll(fits);
    *zone = (Zone){bb_from_words(ring->least[0][i], ring->least[WORDS - 1][i]),
                   bb_from_words(ring->most[0][i], ring->most[WORDS - 1][i])};
    return true;
}

static inline void ring_add(Caches *caches, int loser, int winner, Zone zone) {
    assert(loser != UNPLACED && winner != UNPLACED);
    Ring *ring = &caches->rings[loser][winner];
    int i = caches->next[loser][winner]++ % RING_SIZE;
    for (int word = 0; word < WORDS; word++) {
        ring->least[word][i] = word ? bb_high_word(zone.least) : (uint64_t)zone.least;
        ring->most[word][i] = word ? bb_high_word(zone.most) : (uint64_t)zone.most;
    }
}

// From 0 to `slots` - 1.
static inline size_t slot_for(Bitboard open, int pieces, size_t slots) {
    uint64_t hash = ((uint64_t)open ^ bb_high_word(open) * 0xD6E8FEB86659FD93U) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 29 ^ (uint64_t)pieces) * 0xD6E8FEB86659FD93U;
    return (size_t)((WideBitboard)hash * slots >> 64);
}

// Two-tier replacement: the first entry keeps the most work, and the second is always replaced.
static inline Entry *bucket_for(const Verifier *verifier, int winner, int loser, Bitboard open) {
    return (Entry *)verifier->table +
           2 * slot_for(open, loser << 8 | winner, verifier->table_size / sizeof(Entry[2]));
}

static inline bool bucket_find(const Entry *bucket, int winner, int loser, Bitboard open, Zone *zone) {
    for (const Entry *entry = bucket; entry < bucket + 2; entry++) {
        bool fits = !((entry->zone.least & ~open) | (open & ~entry->zone.most));
        if (fits && entry->loser == loser && entry->winner == winner) return *zone = entry->zone, true;
    }
    return false;
}

static inline void bucket_add(Entry *bucket, const Entry *entry) {
    bool has_most_work = entry->work >= bucket[0].work;
    bucket[1] = has_most_work ? bucket[0] : *entry;
    if (has_most_work) bucket[0] = *entry;
}
