// The engines, options and searches of isolde.h.
#include "library/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/options.h"
#include "engine/review.h"
#include "library/option_list.h"
#include "library/report.h"
#include "textbook/heuristic.h"
#include "textbook/tree_text.h"

struct isolde_engine {
    Engine *core;
    atomic_bool busy; // Set by the one call that may use `core`, `buffer` and `tree`.
    Signals signals;
    OptionList options;
    ReportBuffer buffer;
    Text tree;
};

// One call of isolde_engine_search or isolde_engine_solve.
typedef struct {
    isolde_engine *engine;
    bool solve;
    isolde_callback callback;
    void *context;
} Request;

// The size of isolde_limits in version 1.0, and a bound that tells an unset `size` from a later version's.
enum { FIRST_LIMITS_SIZE = offsetof(isolde_limits, moves_to_go) + sizeof(int64_t), MAX_LIMITS_SIZE = 1024 };

static isolde_status refuse_busy(isolde_error *error) {
    return refuse(error, ISOLDE_BUSY, "the engine is busy with another call");
}

isolde_status isolde_engine_create(isolde_engine **engine, isolde_error *error) {
    if (!engine) return REFUSE_NULL(error, engine);
    Error cause = {"no memory for an engine"};
    *engine = calloc(1, sizeof **engine);
    if (*engine && option_list_init(&(*engine)->options)) (*engine)->core = engine_create(&cause);
    if (*engine && (*engine)->core) return ISOLDE_OK;
    isolde_engine_destroy(*engine, NULL);
    *engine = NULL;
    return refuse(error, ISOLDE_NO_MEMORY, cause.message);
}

isolde_status isolde_engine_destroy(isolde_engine *engine, isolde_error *error) {
    if (!engine) return ISOLDE_OK;
    if (atomic_exchange(&engine->busy, true)) return refuse_busy(error);
    engine_destroy(engine->core);
    option_list_free(&engine->options);
    text_free(&engine->tree);
    free(engine);
    return ISOLDE_OK;
}

const isolde_option *isolde_engine_option(const isolde_engine *engine, int index) {
    if (!engine || index < 0 || index >= engine->options.count) return NULL;
    return &engine->options.options[index].option;
}

isolde_status isolde_engine_set_option(isolde_engine *engine, const char *name, const char *value,
                                       isolde_error *error) {
    if (!engine) return REFUSE_NULL(error, engine);
    if (!name) return REFUSE_NULL(error, name);
    Error cause;
    const Option *option = option_find(word_of(name));
    if (!option) {
        fail(&cause, "unknown option %s", word_quote(word_of(name)).text);
        return refuse(error, ISOLDE_UNKNOWN_OPTION, cause.message);
    }
    if (atomic_exchange(&engine->busy, true)) return refuse_busy(error);
    bool is_set = option_set(engine->core, option, value ? value : "", &cause);
    atomic_store(&engine->busy, false);
    return is_set ? ISOLDE_OK : refuse(error, ISOLDE_INVALID_OPTION, cause.message);
}

// Takes the struct of any version: a field that the caller lacks is 0, and one that we lack must be.
static bool copy_limits(const isolde_limits *given, isolde_limits *copy, Error *error) {
    *copy = (isolde_limits){0};
    if (!given) return true;
    if (given->size < FIRST_LIMITS_SIZE || given->size > MAX_LIMITS_SIZE)
        return fail(error, "the limits' size must be sizeof(isolde_limits), not %zu", given->size);
    for (size_t i = sizeof *copy; i < given->size; i++)
        if (((const char *)given)[i])
            return fail(error, "a limit is set that libisolde " ISOLDE_VERSION " does not know");
    memcpy(copy, given, given->size < sizeof *copy ? given->size : sizeof *copy);
    return true;
}

static bool read_limit(const char *name, int64_t given, int64_t *limit, Error *error) {
    if (given > 0) *limit = given;
    return given >= 0 || fail(error, "the limit %s may not be negative: %" PRId64, name, given);
}

static bool read_limits(const isolde_limits *given, int side, Limits *limits, Error *error) {
    if (!given->clock_ms && (given->increment_ms || given->moves_to_go))
        return fail(error, "increment_ms and moves_to_go need clock_ms");
    return read_limit("depth", given->depth, &limits->depth, error) &&
           read_limit("nodes", given->nodes, &limits->nodes, error) &&
           read_limit("mate", given->mate, &limits->mate, error) &&
           read_limit("movetime_ms", given->movetime_ms, &limits->movetime_ms, error) &&
           read_limit("clock_ms", given->clock_ms, &limits->clock_ms[side], error) &&
           read_limit("increment_ms", given->increment_ms, &limits->increment_ms[side], error) &&
           read_limit("moves_to_go", given->moves_to_go, &limits->moves_to_go, error);
}

static bool read_search_moves(const Game *game, const char *text, MoveList *list, Error *error) {
    for (Word word; text && (word = word_next(&text)).length;) {
        Move move = MOVE_NONE;
        if (!library_read_move(game, word, &move, error))
            return fail(error, "searchmoves: %s", error->message);
        if (!move_list_has(list, move)) list->moves[list->count++] = move;
    }
    return true;
}

static isolde_status set_game(Engine *core, const Game *game, isolde_error *error) {
    Error cause;
    if (!heuristic_check(engine_settings(core)->heuristic, game->variant, &cause) ||
        !eval_files_check(engine_eval_files(core), game->variant, &cause))
        return refuse(error, ISOLDE_INVALID_OPTION, cause.message);
    if (strcmp(engine_variant(core)->name, game->variant->name) != 0 &&
        !engine_set_variant(core, game->variant->name, &cause))
        return refuse(error, ISOLDE_NO_MEMORY, cause.message);
    *engine_game(core) = *game;
    engine_game(core)->variant = engine_variant(core); // The same rules, with the networks.
    return ISOLDE_OK;
}

// Checks everything before it changes the engine.
static isolde_status prepare(Engine *core, const isolde_position *position, const isolde_limits *given,
                             Limits *limits, isolde_error *error) {
    const Game *game = library_game(position);
    isolde_limits copy;
    Error cause;
    if (!copy_limits(given, &copy, &cause) ||
        !read_limits(&copy, isolde_position_side(position), limits, &cause))
        return refuse(error, ISOLDE_INVALID_ARGUMENT, cause.message);
    if (!read_search_moves(game, copy.searchmoves, &limits->search_moves, &cause))
        return refuse(error, ISOLDE_ILLEGAL_MOVE, cause.message);
    return set_game(core, game, error);
}

static const isolde_report *convert(const Request *request, const Report *report) {
    return report_convert(&request->engine->buffer, request->engine->core, report, request->solve);
}

static void on_report(void *context, const Report *report) {
    const Request *request = context;
    if (request->callback) request->callback(request->context, convert(request, report));
}

static isolde_status run(Request request, const isolde_position *position, const isolde_limits *given,
                         const isolde_report **report, isolde_error *error) {
    isolde_engine *engine = request.engine;
    if (report) *report = NULL;
    if (!engine) return REFUSE_NULL(error, engine);
    if (!position) return REFUSE_NULL(error, position);
    if (atomic_exchange(&engine->busy, true)) return refuse_busy(error);
    Limits limits = limits_none();
    limits.solve = request.solve;
    isolde_status status = prepare(engine->core, position, given, &limits, error);
    if (status == ISOLDE_OK) {
        Report last = engine_search(engine->core, &limits, &engine->signals, (Reporter){on_report, &request});
        if (report) *report = convert(&request, &last);
        isolde_engine_clear_stop(engine);
    }
    atomic_store(&engine->busy, false);
    return status;
}

isolde_status isolde_engine_search(isolde_engine *engine, const isolde_position *position,
                                   const isolde_limits *limits, isolde_callback callback, void *context,
                                   const isolde_report **report, isolde_error *error) {
    return run((Request){engine, false, callback, context}, position, limits, report, error);
}

isolde_status isolde_engine_solve(isolde_engine *engine, const isolde_position *position,
                                  const isolde_limits *limits, isolde_callback callback, void *context,
                                  const isolde_report **report, isolde_error *error) {
    return run((Request){engine, true, callback, context}, position, limits, report, error);
}

// For the side to move at `ply`.
static Outcome outcome_at(const Game *game, int ply, isolde_result result) {
    if (result == ISOLDE_DRAW) return OUTCOME_DRAW;
    if (result != ISOLDE_FIRST_WINS && result != ISOLDE_SECOND_WINS) return OUTCOME_UNKNOWN;
    bool is_first = (position_side(game->variant, &game->start) + ply) % 2 == 0;
    return is_first == (result == ISOLDE_FIRST_WINS) ? OUTCOME_WIN : OUTCOME_LOSS;
}

isolde_status isolde_engine_review(isolde_engine *engine, const isolde_position *position,
                                   int64_t movetime_ms, const isolde_result *known, isolde_result *results,
                                   int count, isolde_error *error) {
    if (!engine) return REFUSE_NULL(error, engine);
    if (!position) return REFUSE_NULL(error, position);
    if (!results) return REFUSE_NULL(error, results);
    const Game *game = library_game(position);
    if (count != game->ply_count + 1)
        return refuse(error, ISOLDE_INVALID_ARGUMENT, "'count' must be one more than the game's plies");
    if (movetime_ms < 0) return refuse(error, ISOLDE_INVALID_ARGUMENT, "'movetime_ms' may not be negative");
    if (atomic_exchange(&engine->busy, true)) return refuse_busy(error);
    isolde_status status = set_game(engine->core, game, error);
    if (status == ISOLDE_OK) {
        Review review = review_empty();
        for (int ply = 0; known && ply < count; ply++)
            review.outcomes[ply] = outcome_at(game, ply, known[ply]);
        review_game(engine->core, movetime_ms, &engine->signals, &review);
        for (int ply = 0; ply < count; ply++) {
            Outcome outcome = review.outcomes[ply];
            results[ply] =
                library_result(game, (game->ply_count - ply) % 2 ? outcome_reversed(outcome) : outcome);
        }
        isolde_engine_clear_stop(engine);
    }
    atomic_store(&engine->busy, false);
    return status;
}

static isolde_status write_tree(isolde_engine *engine, int depth, int most_nodes, int format,
                                isolde_error *error) {
    const Game *game = engine_game(engine->core);
    const Settings *settings = engine_settings(engine->core);
    Tree tree;
    Error cause;
    if (!tree_build(&tree, game->variant, settings, &game->current, depth, most_nodes, &cause))
        return refuse(error, ISOLDE_INVALID_ARGUMENT, cause.message);
    text_free(&engine->tree);
    Notation notation = settings->spelling == SPELLING_FAIRY ? NOTATION_FAIRY : NOTATION_PLAIN;
    tree_write(&engine->tree, &tree, game->variant, notation, format == ISOLDE_TREE_DOT);
    tree_free(&tree);
    return engine->tree.has_failed ? refuse(error, ISOLDE_NO_MEMORY, "no memory for the tree") : ISOLDE_OK;
}

isolde_status isolde_engine_tree(isolde_engine *engine, const isolde_position *position, int depth,
                                 int most_nodes, int format, const char **text, isolde_error *error) {
    if (!text) return REFUSE_NULL(error, text);
    *text = NULL;
    if (!engine) return REFUSE_NULL(error, engine);
    if (!position) return REFUSE_NULL(error, position);
    if (depth < 0 || depth > MAX_DEPTH || most_nodes < 1 || most_nodes > MAX_TREE_NODES)
        return refuse(error, ISOLDE_INVALID_ARGUMENT, "'depth' or 'most_nodes' is out of range");
    if (atomic_exchange(&engine->busy, true)) return refuse_busy(error);
    isolde_status status = set_game(engine->core, library_game(position), error);
    if (status == ISOLDE_OK) status = write_tree(engine, depth, most_nodes, format, error);
    if (status == ISOLDE_OK) *text = engine->tree.data;
    atomic_store(&engine->busy, false);
    return status;
}

void isolde_engine_stop(isolde_engine *engine) {
    if (engine) atomic_store(&engine->signals.stop, true);
}

void isolde_engine_clear_stop(isolde_engine *engine) {
    if (engine) atomic_store(&engine->signals.stop, false);
}
