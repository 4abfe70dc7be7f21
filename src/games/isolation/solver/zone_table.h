// The thread-local table of partition search: lost positions, each standing for all that agree on its zone.
//
// Zones cannot be hashed, so each pair of piece squares has a ring of its latest losses, and a probe compares
// with them all. Wins are not kept: a position is won where a move leads to a loss, which also gives the
// move.
//
// This is the transposition table of Ginsberg's partition search, whose entries are sets of positions; see
// Beling, "Partition Search Revisited" (doi:10.1109/TCIAIG.2015.2505240).
#pragma once

#include "games/contract.h"
#include "solver/solver.h"

enum { BITBOARD_WORDS = BITBOARD_BITS / 64, RING_SIZE = BITBOARD_WORDS == 1 ? 32 : 16 };

// A position matches an entry where its open squares inside `zone` are just `open`.
typedef struct __attribute__((may_alias)) {
    alignas(CACHE_LINE) uint64_t zone[BITBOARD_WORDS][RING_SIZE], open[BITBOARD_WORDS][RING_SIZE];
} ZoneRing;

// Several pairs of squares share a ring, and its tag says whose it is now. From the lowest bit, a tag holds
// the place of the ring's next entry, the pair, and `solver->salt`, so that a new salt empties the table.
enum { ZONE_RINGS = LOCAL_TABLE_SIZE / sizeof(ZoneRing), PLACE_BITS = 5 };

_Static_assert((int)ZONE_RINGS <= (int)LOCAL_TAGS && RING_SIZE <= 1 << PLACE_BITS, "each ring needs a tag");

typedef struct {
    size_t index;
    uint32_t tag; // Never 0, which marks an empty ring.
} RingKey;

// With 64 bits the index is `own` * 53 + `opponent`. A 7x7 board ends at square 54, so few of its pairs share
// a ring.
ALWAYS_INLINE RingKey ring_key(const Solver *solver, int own, int opponent) {
    uint32_t pair = (uint32_t)(own * PLACES + opponent + 1);
    return (RingKey){(unsigned)(own * (BITBOARD_BITS - 11) + opponent) % ZONE_RINGS,
                     ((uint32_t)solver->salt << 15 | pair) << PLACE_BITS};
}

// Whether the table has the position as lost for `own`. Then `*zone` gets the zone of that result.
ALWAYS_INLINE bool zone_table_probe(const Solver *solver, int own, int opponent, Bitboard open,
                                    Bitboard *zone) {
    RingKey key = ring_key(solver, own, opponent);
    const ZoneRing *ring = (const ZoneRing *)solver->local_table + key.index;
    const uint64_t words[2] = {(uint64_t)open, bb_high_word(open)};
    uint32_t hits = 0;
#pragma GCC unroll 32
    for (int first = 0; first < RING_SIZE; first += BATCH) {
        Vec64 differences = vec64_broadcast(0), zones, opens;
#pragma GCC unroll 2
        for (int word = 0; word < BITBOARD_WORDS; word++) {
            memcpy(&zones, &ring->zone[word][first], sizeof zones);
            memcpy(&opens, &ring->open[word][first], sizeof opens);
            differences |= (vec64_broadcast(words[word]) & zones) ^ opens;
        }
        hits |= vec64_zero_mask(differences) << first;
    }
    if (!hits || (solver->local_tags[key.index] ^ key.tag) >> PLACE_BITS) return false;
    int place = __builtin_ctz(hits);
    *zone = bb_from_words(ring->zone[0][place], ring->zone[BITBOARD_WORDS - 1][place]);
    return true;
}

ALWAYS_INLINE void ring_write(ZoneRing *ring, unsigned place, Bitboard open, Bitboard zone) {
    for (int word = 0; word < BITBOARD_WORDS; word++) {
        ring->zone[word][place] = word ? bb_high_word(zone) : (uint64_t)zone;
        ring->open[word][place] = word ? bb_high_word(open & zone) : (uint64_t)(open & zone);
    }
}

// A ring that changes hands is filled with its first entry, so that a probe need not know how many there are.
ALWAYS_INLINE void zone_table_store(Solver *solver, int own, int opponent, Bitboard open, Bitboard zone) {
    RingKey key = ring_key(solver, own, opponent);
    ZoneRing *ring = (ZoneRing *)solver->local_table + key.index;
    uint32_t place = solver->local_tags[key.index] ^ key.tag;
    if (UNLIKELY(place >> PLACE_BITS)) {
        for (place = 1; place < RING_SIZE; place++) ring_write(ring, place, open, zone);
        place = 0;
    }
    ring_write(ring, place, open, zone);
    solver->local_tags[key.index] = key.tag | (place + 1) % RING_SIZE;
}
