#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

#include "core/book_file.h"
#include "engine/internal.h"
#include "engine/registry.h"
#include "search/instance.h"
#include "search/iterative_deepening.h"
#include "search/skill.h"
#include "textbook/agent.h"

Engine *engine_create(Error *error) {
    Engine *engine = aligned_allocate(alignof(Engine), sizeof *engine);
    if (!engine) {
        fail(error, "no memory for an engine");
        return NULL;
    }
    memset(engine, 0, sizeof *engine);
    engine->settings = (Settings){.multi_pv = 1,
                                  .move_overhead_ms = DEFAULT_MOVE_OVERHEAD_MS,
                                  .own_book = true,
                                  .skill = FULL_SKILL,
                                  .aggression = DEFAULT_AGGRESSION};
    if (engine_set_variant(engine, DEFAULT_VARIANT, error) &&
        engine_set_hash(engine, DEFAULT_HASH_MB, error) && engine_set_threads(engine, 1, error))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine) return;
    thread_pool_destroy(engine->pool);
    block_free(&engine->worker_memory);
    block_free(&engine->table_memory);
    variant_close(engine->variant);
    eval_files_free(&engine->eval_files);
    aligned_free(engine);
}

bool engine_set_variant(Engine *engine, const char *name, Error *error) {
    Variant *variant = variant_open(name, error);
    Game game;
    if (!variant || !game_start(&game, variant, NULL, error) ||
        !eval_files_install(&engine->eval_files, variant, error)) {
        variant_close(variant);
        return false;
    }
    variant_close(engine->variant);
    engine->variant = variant;
    engine->game = game;
    engine_clear(engine);
    return true;
}

bool engine_set_hash(Engine *engine, int megabytes, Error *error) {
    if (megabytes < 1 || megabytes > MAX_HASH_MB)
        return fail(error, "Hash runs from 1 to %d MB, not %d", MAX_HASH_MB, megabytes);
    Block memory = block_allocate((size_t)megabytes << 20);
    if (!memory.data) return fail(error, "the system refused %d MB of memory for Hash", megabytes);
    engine_clear(engine);
    block_free(&engine->table_memory);
    engine->table_memory = memory;
    table_init(&engine->table, memory.data, memory.size / 2);
    table_init(&engine->proofs.slots, (char *)memory.data + memory.size / 2, memory.size / 2);
    return true;
}

bool engine_set_threads(Engine *engine, int count, Error *error) {
    if (count < 1 || count > MAX_THREADS)
        return fail(error, "Threads runs from 1 to %d, not %d", MAX_THREADS, count);
    Block memory = block_allocate((size_t)count * sizeof(Worker));
    if (!memory.data) return fail(error, "the system refused the memory for %d threads", count);
    ThreadPool *pool = thread_pool_create(count, error);
    if (!pool) {
        block_free(&memory);
        return false;
    }
    thread_pool_destroy(engine->pool);
    block_free(&engine->worker_memory);
    engine->pool = pool;
    engine->worker_memory = memory;
    engine->worker_count = count;
    return true;
}

void engine_clear(Engine *engine) {
    if (engine->age == 0) return; // No search has run since the last time.
    engine->age = 0;
    engine->proven_wins = (ProvenWins){0};
    engine->has_used_book = false;
    table_clear(&engine->table);
    table_clear(&engine->proofs.slots);
    for (int index = 0; index < engine->worker_count; index++) worker_clear(&workers_of(engine)[index]);
}

Game *engine_game(Engine *engine) {
    return &engine->game;
}
Settings *engine_settings(Engine *engine) {
    return &engine->settings;
}

// When the ages run out, only the search's table starts again: proofs do not age.
static void begin_search(Engine *engine, Search *search, const Position *root, const Limits *limits,
                         const Signals *signals) {
    if (engine->has_used_book && !engine->settings.own_book) engine_clear(engine);
    if (engine->age >= MAX_AGE) {
        table_clear(&engine->table);
        engine->age = 0;
    }
    engine->age += AGE_PER_SEARCH;
    *search = engine_new_search(engine, root, limits, signals);
    search_begin(search);
}

static Book book_for(const Engine *engine, const Position *root) {
    return engine->settings.own_book ? book_built_in(engine->variant, root) : (Book){0};
}

Outcome engine_book_outcome(const Engine *engine, const Position *position) {
    Book book = book_for(engine, position);
    return book_count(&book) > 0 ? book_outcome(&book, position) : OUTCOME_UNKNOWN;
}

// Only with a book does a search to a fixed depth claim a win beyond its horizon, which it then has to keep.
static bool is_known_win(const Engine *engine, const Search *search) {
    const Limits *limits = search->limits;
    if (limits->search_moves.count > 0 || limits->mate != NO_LIMIT) return false;
    if (limits->depth != NO_LIMIT && !limits->solve && (!search->book || limits->depth < 1)) return false;
    return proven_wins_cover(&engine->proven_wins, engine->variant, &search->root) ||
           (search->book && book_outcome(search->book, &search->root) == OUTCOME_WIN);
}

static void search_at_full_strength(Engine *engine, Search *search) {
    Book book = book_for(engine, &search->root);
    search->book = book_count(&book) > 0 ? &book : NULL;
    engine->has_used_book |= search->book != NULL;
    search->is_won = is_known_win(engine, search);
    lazy_smp(search, engine->pool);
    search->book = NULL;
    if (search->limits->search_moves.count == 0 || search->lines[0].score > 0)
        proven_wins_record(&engine->proven_wins, engine->variant, &search->root, &search->lines[0]);
}

Report engine_search(Engine *engine, const Limits *limits, const Signals *signals, Reporter reporter) {
    engine->settings.multi_pv =
        clamp_int(engine->settings.multi_pv, 1, MAX_MOVES); // It indexes the root moves.
    Search search;
    begin_search(engine, &search, &engine->game.current, limits, signals);
    search.reporter = reporter;
    Outcome outcome = position_outcome(engine->variant, &search.root);
    if (outcome == OUTCOME_UNKNOWN && !limits->solve &&
        algorithm_in_use(&engine->settings) != ALGORITHM_BEST) {
        textbook_agent_run(&search);
    } else if (outcome == OUTCOME_UNKNOWN && skill_applies(limits, &engine->settings)) {
        table_clear(&engine->table); // What a deeper search left in the table would lend its strength.
        skill_run(&search);
    } else if (outcome == OUTCOME_UNKNOWN) {
        search_at_full_strength(engine, &search);
    } else {
        search.lines[0] = (Line){.score = outcome == OUTCOME_WIN ? SCORE_PROVEN : score_of_end(outcome, 0)};
        search.line_count = 1;
    }
    return search_report(&search);
}

bool engine_perft(Engine *engine, const Position *position, int depth, const Signals *signals,
                  uint64_t *leaves) {
    Limits limits = limits_none();
    Search search;
    begin_search(engine, &search, position, &limits, signals);
    *leaves = engine->variant->ops->perft(engine->variant->rules, position, depth, &search.workers->counter);
    return !search.workers->counter.stopped;
}

Variant *engine_variant(Engine *engine) {
    return engine->variant;
}

EvalFiles *engine_eval_files(Engine *engine) {
    return &engine->eval_files;
}
