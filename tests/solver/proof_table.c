// The table that df-pn's threads share.
#include "solver/proof_table.h"

#include "base/random.h"
#include "base/thread_pool.h"
#include "harness/test.h"

enum { ROUNDS = 200000 };

typedef struct {
    ProofTable table;
    atomic_int round;
    int overwritten;
} Race;

static ProofKey key_of(int round) {
    return (ProofKey){mix64((uint64_t)round + 1), (uint32_t)round << 2};
}

// Thread 1 keeps storing open entries for the key that thread 0 is about to prove.
static void store_side_by_side(void *context, int index) {
    Race *race = context;
    for (int round; (round = atomic_load(&race->round)) < ROUNDS;) {
        DfpnEntry entry = {index ? VERDICT_UNKNOWN : VERDICT_PROVEN, .work = round + 1};
        proof_table_store(&race->table, key_of(round), &entry);
        if (index) continue;
        for (int look = 0; look < 8; look++)
            race->overwritten += proof_table_probe(&race->table, key_of(round), &entry) && !entry.verdict;
        atomic_store(&race->round, round + 1);
    }
}

TEST(a_thread_cannot_overwrite_a_verdict_with_an_open_entry) {
    static alignas(CACHE_LINE) char memory[1 << 16];
    static Race race;
    table_init(&race.table.slots, memory, sizeof memory);
    ThreadPool *pool = thread_pool_create(2, &(Error){0});
    REQUIRE(pool);
    thread_pool_run(pool, store_side_by_side, &race);
    thread_pool_destroy(pool);
    CHECK_INT(race.overwritten, 0);

    DfpnEntry open = {VERDICT_UNKNOWN, .work = 1e9};
    proof_table_store(&race.table, key_of(ROUNDS - 1), &open);
    CHECK_INT(open.verdict, VERDICT_PROVEN);
}
