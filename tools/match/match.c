#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): CPU sets are outside POSIX.

#include "match/match.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/random.h"
#include "base/thread.h"
#include "common/cli/program.h"
#include "common/escape.h"
#include "engine/registry.h"
#include "match/progress.h"
#include "match/records.h"
#include "match/referee.h"
#include "match/resume.h"
#include "match/schedule.h"
#include "pgn/writer.h"

enum { MAX_FORFEITS_SHOWN = 20 };

typedef struct {
    MatchConfig *config;
    Variant *variant;
    Openings openings;
    EngineFiles files[MAX_PLAYERS];
    MatchIdentity identity;
    atomic_bool *stop;
    Error failure; // Written by the thread that sets `stop`, and read once all have been joined.

    pthread_mutex_t lock; // Guards all below.
    Standings *standings;
    PgnOut pgnout;
    Progress progress;
    int64_t next_index, forfeits;
    bool has_warned[MAX_PLAYERS];
} Match;

// A thread that plays one game at a time, with its own process of each engine.
typedef struct {
    Match *match;
    int index;
    pthread_t thread;
    UciClient clients[MAX_PLAYERS];
    PgnRecord record;
    Text pgn;
} Worker;

// Only an engine's first. The lock must be held, once there are several threads.
static void show_warning(Match *match, int slot, const UciClient *client) {
    if (!client->warning.message[0] || match->has_warned[slot]) return;
    match->has_warned[slot] = true;
    progress_clear(&match->progress);
    program_warn("warning: %s: %s", match->config->engines[slot].name, client->warning.message);
}

// Repeated names get "(2)", "(3)" and so on.
static void name_engine(MatchConfig *config, int index, const UciClient *client) {
    EngineConfig *engine = &config->engines[index];
    char base[UCI_NAME_SIZE - sizeof " (2147483647)"];
    const char *given = engine->name[0] ? engine->name : client->name[0] ? client->name : engine->program;
    escape_plain(base, sizeof base, word_of(given));
    snprintf(engine->name, sizeof engine->name, "%s", base);
    for (int other = 0, copies = 1; other < index; other++) {
        if (strcmp(config->engines[other].name, engine->name) != 0) continue;
        snprintf(engine->name, sizeof engine->name, "%s (%d)", base, ++copies);
        other = -1;
    }
}

// Every engine starts once before any game, so that a wrong command is an error and not a run of losses. One
// run names the faults of all engines.
static bool start_engines(Match *match, Worker *worker, Error *error) {
    MatchConfig *config = match->config;
    bool is_good = true;
    for (int i = 0; i < config->engine_count && (is_good || !atomic_load(match->stop)); i++) {
        EngineConfig *engine = &config->engines[i];
        UciClient *client = &worker->clients[i];
        engine->setup.cancel = match->stop;
        engine->setup.trace_label = config->is_debug ? engine->name : NULL;
        engine_files_find(&match->files[i], &engine->setup);
        Error fault;
        if (uci_start(client, &engine->setup, match->variant, &fault)) {
            name_engine(config, i, client);
            standings_player(match->standings, engine->name, i);
            continue;
        }
        if (!is_good) program_warn("%s", error->message);
        is_good = engine->name[0] ? fail(error, "engine %d (%s): %s", i + 1, engine->name, fault.message)
                                  : fail(error, "engine %d: %s", i + 1, fault.message);
    }
    for (int i = 0; is_good && i < config->engine_count; i++) show_warning(match, i, &worker->clients[i]);
    return is_good;
}

// A program that was rebuilt since the match began would play under the name of the old one.
static bool restart_engine(const Match *match, int slot, UciClient *client, Error *error) {
    const EngineConfig *engine = &match->config->engines[slot];
    return (uci_start(client, &engine->setup, match->variant, error) &&
            engine_files_check(&match->files[slot], error)) ||
           fail(error, "%s: %s", engine->name, error->message);
}

// Stops the match. Only the first caller writes the error: any later one is caused by the stop.
static void abort_match(Match *match, const Error *error) {
    if (!atomic_exchange(match->stop, true)) match->failure = *error;
}

static bool claim_game(Match *match, GameId *id) {
    bool is_claimed = false;
    pthread_mutex_lock(&match->lock);
    while (!is_claimed && !atomic_load(match->stop) && match->next_index < schedule_size(match->config)) {
        *id = schedule_game(match->config, match->identity.match_id, match->next_index++);
        is_claimed = !standings_has(match->standings, id);
    }
    pthread_mutex_unlock(&match->lock);
    return is_claimed;
}

// The lock must be held.
static void show_forfeit(Match *match, const PgnRecord *record) {
    if (match->forfeits++ > MAX_FORFEITS_SHOWN) return;
    progress_clear(&match->progress);
    if (match->forfeits > MAX_FORFEITS_SHOWN)
        program_warn("further forfeits are counted, but not shown");
    else
        program_warn("round %s: %s", pgn_tag(record, "Round"), pgn_tag(record, "TerminationDetails"));
}

// The lock must be held. A game that ends after a stop is dropped, so that the SPRT's verdict stands.
static bool score_game(Match *match, const Worker *worker, const GameId *id, Termination termination,
                       Error *error) {
    if (atomic_load(match->stop)) return true;
    if (!pgnout_add(&match->pgnout, &worker->pgn, error)) return false;
    standings_add(match->standings, id, &worker->record, termination);
    if (termination != TERM_NORMAL) show_forfeit(match, &worker->record);
    progress_show(&match->progress);
    if (schedule_is_over(match->config, match->standings)) atomic_store(match->stop, true);
    return true;
}

// False where the game is void, or the match could not go on.
static bool play_game(Worker *worker, const GameId *id) {
    Error error;
    Match *match = worker->match;
    Player players[2];
    for (int colour = 0; colour < 2; colour++) {
        int slot = id->players[colour];
        const EngineConfig *engine = &match->config->engines[slot];
        UciClient *client = &worker->clients[slot];
        if (!client->is_running && !restart_engine(match, slot, client, &error)) {
            abort_match(match, &error);
            return false;
        }
        uint64_t place = ((uint64_t)id->round * MAX_PLAYERS + slot) * MAX_PLAYERS + id->players[!colour];
        players[colour] =
            (Player){client, engine, mix64(mix64((uint64_t)match->config->seed) + 2 * place + colour)};
    }
    openings_start(&match->openings, id->round, &worker->record.game);
    record_set_tags(&worker->record, match->config, id);
    pgn_set_tag(&worker->record, PROGRAMS_TAG, "%016" PRIx64, match->identity.programs);
    Termination termination;
    if (!referee_play(players, &worker->record, &termination)) return false;
    text_clear(&worker->pgn);
    if (match->config->pgn_path) pgn_write(&worker->pgn, &worker->record);
    pthread_mutex_lock(&match->lock);
    for (int colour = 0; colour < 2; colour++)
        show_warning(match, id->players[colour], players[colour].client);
    if (!score_game(match, worker, id, termination, &error)) abort_match(match, &error);
    pthread_mutex_unlock(&match->lock);
    return true;
}

static void stop_engines(Worker *worker) {
    for (int i = 0; i < MAX_PLAYERS; i++) uci_stop(&worker->clients[i]);
    text_free(&worker->pgn);
}

// Keeps this thread, and the processes that it starts, on one CPU. Only one side of a game runs at a time,
// so this saves waking another CPU for every line. Consecutive indices get different CPUs.
static bool pin_to_cpu(UNUSED int index, Error *error) {
#ifdef __linux__
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return fail(error, "-use-affinity: %s", strerror(errno));
    int wanted = index % CPU_COUNT(&cpus);
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus) && seen++ != wanted) CPU_CLR(cpu, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus) == 0 || fail(error, "-use-affinity: %s", strerror(errno));
#else
    return fail(error, "-use-affinity works only on Linux");
#endif
}

static void *run_worker(void *context) {
    Worker *worker = context;
    GameId id;
    Error error;
    if (worker->match->config->uses_affinity) {
        stop_engines(worker); // An engine that is started from now on inherits the CPU.
        if (!pin_to_cpu(worker->index, &error)) abort_match(worker->match, &error);
    }
    while (claim_game(worker->match, &id))
        while (!play_game(worker, &id) && !atomic_load(worker->match->stop))
            program_warn("round %" PRId64 ".%d: the machine stalled, so the game is played again",
                         id.round + 1, id.game + 1);
    stop_engines(worker);
    return NULL;
}

static bool run_workers(Match *match, Worker *workers, Error *error) {
    const MatchConfig *config = match->config;
    if (schedule_is_over(config, match->standings)) return true;
    match->progress = progress_start(config, match->standings);
    int started = 0;
    for (; started < config->concurrency; started++) {
        workers[started].match = match;
        workers[started].index = started;
        if (thread_start(&workers[started].thread, run_worker, &workers[started], error)) continue;
        abort_match(match, error);
        break;
    }
    for (int i = 0; i < started; i++) pthread_join(workers[i].thread, NULL);
    progress_clear(&match->progress);
    *error = match->failure;
    if (error->message[0]) return false;
    return schedule_is_over(config, match->standings) ||
           fail(error, "interrupted%s", config->pgn_path ? "; the same command resumes the match" : "");
}

static void warn_of_repeats(const Match *match) {
    const MatchConfig *config = match->config;
    const Stats *stats = &match->standings->stats[0][1];
    int64_t rounds = config->has_sprt ? pairs_total(&stats->pairs) : config->rounds;
    if (rounds <= match->openings.count || match->openings.random_plies) return;
    for (int i = 0; i < config->engine_count; i++)
        for (int n = 0; n < config->engines[i].setup.option_count; n++)
            if (config->engines[i].setup.options[n].is_seed) return;
    program_warn("warning: %" PRId64 " rounds shared %d openings. Where the engines repeat their games, the "
                 "errors are too small; -openings plies=4 gives more",
                 rounds, match->openings.count);
}

bool match_play(MatchConfig *config, Standings *standings, atomic_bool *stop, Error *error) {
    assert(config->engine_count >= 2 && !standings->slot_count);
    Match match = {.config = config, .stop = stop, .standings = standings, .pgnout.descriptor = -1};
    match.variant = variant_open(config->variant ? config->variant : DEFAULT_VARIANT, error);
    if (!match.variant) return false;
    snprintf(standings->variant, sizeof standings->variant, "%s", match.variant->name);
    pthread_mutex_init(&match.lock, NULL);
    Worker *workers = memory_or_exit(calloc((size_t)config->concurrency, sizeof *workers));
    bool is_good =
        openings_open(&match.openings, &config->openings, match.variant, (uint64_t)config->seed, error) &&
        start_engines(&match, &workers[0], error);
    if (is_good && config->pgn_path) {
        match.identity = identity_of(config, &match.openings, match.files);
        is_good = resume_match(config, &match.identity, standings, &match.pgnout, error);
    }
    is_good = is_good && run_workers(&match, workers, error);
    if (is_good) warn_of_repeats(&match);
    stop_engines(&workers[0]);
    free(workers);
    for (int i = 0; i < config->engine_count; i++) engine_files_free(&match.files[i]);
    pgnout_close(&match.pgnout);
    openings_close(&match.openings);
    pthread_mutex_destroy(&match.lock);
    variant_close(match.variant);
    return is_good;
}
