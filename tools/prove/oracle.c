#include "prove/oracle.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "engine/bare_solver.h"

// The piece types that the checker has rules for.
static bool is_checkable(const Variant *variant) {
    static const char *const families[] = {"queen", "skid", "knight", "king", "udacity"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strcmp(variant->family, families[i]) == 0) return true;
    return false;
}

static bool set_up(Oracle *oracle, const Flags *flags, Error *error) {
    if (!engine_set_variant(oracle->engine, flags->variant, error)) return false;
    engine_settings(oracle->engine)->own_book = false; // A proof must stand without it.
    Game *game = engine_game(oracle->engine);
    oracle->variant = game->variant;
    if (!is_checkable(oracle->variant))
        return fail(
            error,
            "the checker has no rules for %s, only for plain Isolation with one queen, skid, knight or "
            "king a side; the engine's `go solve` takes every game",
            game->variant->name);
    if (!game_start(game, oracle->variant, *flags->fen ? flags->fen : NULL, error)) return false;
    oracle->root = game->current;
    return engine_set_hash(oracle->engine, (int)flags->hash, error) &&
           engine_set_threads(oracle->engine, (int)flags->threads, error);
}

bool oracle_open(Oracle *oracle, const Flags *flags, Error *error) {
    *oracle = (Oracle){.engine = engine_create(error)};
    if (oracle->engine && set_up(oracle, flags, error)) return true;
    oracle_close(oracle);
    return false;
}

void oracle_close(Oracle *oracle) {
    engine_destroy(oracle->engine);
    oracle->engine = NULL;
}

bool oracle_is_stopped(const Oracle *oracle) {
    return atomic_load(&oracle->signals.stop);
}

OracleAnswer oracle_solve(Oracle *oracle, const Position *position, int64_t budget) {
    Limits limits = limits_none();
    limits.solve = limits.solves_at_once = true;
    limits.nodes = budget;
    Game *game = engine_game(oracle->engine);
    game->start = game->current = *position;
    Report report = engine_search(oracle->engine, &limits, &oracle->signals, (Reporter){0});
    const Line *line = report.lines;
    Outcome outcome = line->score > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
    return (OracleAnswer){score_is_decisive(line->score) ? outcome : OUTCOME_UNKNOWN,
                          line->length ? line->moves[0] : MOVE_NONE, (int64_t)report.nodes};
}

static Outcome outcome_of(Verdict wins) {
    return wins == VERDICT_UNKNOWN ? OUTCOME_UNKNOWN : wins == VERDICT_PROVEN ? OUTCOME_WIN : OUTCOME_LOSS;
}

OracleAnswer oracle_solve_from_scratch(Oracle *oracle, const Position *position, int64_t budget,
                                       uint64_t salt) {
    ProofAttempt attempt = engine_try_proof(oracle->engine, position, (uint64_t)budget, salt);
    return (OracleAnswer){outcome_of(attempt.wins), MOVE_NONE, .nodes = (int64_t)attempt.nodes};
}

double oracle_expected_nodes(const Oracle *oracle, const Position *position, Outcome *known) {
    KnownResult entry = engine_recall(oracle->engine, position);
    if (known) *known = outcome_of(entry.wins);
    return entry.nodes;
}

ProofNumbers oracle_numbers(const Oracle *oracle, const Position *position, int64_t *work) {
    DfpnEntry entry = engine_proof_numbers(oracle->engine, position);
    if (work) *work = (int64_t)entry.work;
    if (entry.verdict == VERDICT_PROVEN) return (ProofNumbers){0, MAX_PROOF_NUMBER};
    if (entry.verdict == VERDICT_DISPROVEN) return (ProofNumbers){MAX_PROOF_NUMBER, 0};
    return (ProofNumbers){fmin(entry.proof, MAX_PROOF_NUMBER), fmin(entry.disproof, MAX_PROOF_NUMBER)};
}

// A move of Isolation is its destination.
static int advise(void *context, const AdviceQuery *query) {
    Engine *engine = context;
    IsolationPosition bitboards = {{query->open[0], query->open[1]}, query->own, query->opponent};
    Position position = engine_variant(engine)->ops->from_isolation(&bitboards);
    ProofAttempt attempt = engine_advise(engine, &position, query->budget ? query->budget : INT64_MAX);
    return attempt.move != MOVE_NONE         ? attempt.move
           : attempt.wins == VERDICT_UNKNOWN ? ADVICE_OVER_BUDGET
                                             : ADVICE_NONE;
}

Advisor advice_from_engine(Engine *engine) {
    return (Advisor){advise, engine};
}

static int advise_unless_stopped(void *context, const AdviceQuery *query) {
    Oracle *oracle = context;
    return oracle_is_stopped(oracle) ? ADVICE_OVER_BUDGET : advise(oracle->engine, query);
}

Advisor oracle_advisor(Oracle *oracle) {
    return (Advisor){advise_unless_stopped, oracle};
}

double thread_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
