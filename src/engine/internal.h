// What engine.c and bare_solver.c share. Beside them, only tests include this.
#pragma once

#include "base/memory.h"
#include "base/thread_pool.h"
#include "core/game.h"
#include "engine/eval_files.h"
#include "engine/proven_wins.h"
#include "search/search.h"

struct Engine {
    Variant *variant;
    EvalFiles eval_files;
    Game game;
    Settings settings;
    Block table_memory;
    HashTable table;
    ProofTable proofs;
    int age;
    ThreadPool *pool;
    Block worker_memory;
    int worker_count;
    Line lines[MAX_MOVES];
    ProvenWins proven_wins;
    bool has_used_book; // Whether the tables may hold what a book proved.

    // For calls of the bare solver, which are too many and too short to set up a search each.
    Search bare_search;
    Limits no_limits;
    Signals no_signals;
};

static inline Worker *workers_of(const struct Engine *engine) {
    return engine->worker_memory.data;
}

static inline Search engine_new_search(struct Engine *engine, const Position *root, const Limits *limits,
                                       const Signals *signals) {
    return (Search){.variant = engine->variant,
                    .root = *root,
                    .limits = limits,
                    .settings = &engine->settings,
                    .signals = signals,
                    .table = &engine->table,
                    .proofs = &engine->proofs,
                    .age = engine->age,
                    .workers = workers_of(engine),
                    .worker_count = engine->worker_count,
                    .lines = engine->lines};
}
