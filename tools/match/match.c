#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): CPU sets are outside POSIX.

#include "match/match.h"
#include "pgn/writer.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/random.h"
#include "base/thread.h"
#include "common/cli/program.h"
#include "common/escape.h"
#include "engine/registry.h"
#include "match/openings.h"
#include "match/records.h"
#include "match/referee.h"

enum { MAX_FORFEITS_SHOWN = 20, TERMINAL_INTERVAL_US = 100 * 1000, PIPE_INTERVAL_US = 5 * 1000 * 1000 };

typedef struct {
    MatchConfig *config;
    Variant *variant;
    Openings openings;
    uint64_t id;
    atomic_bool *stop;
    Error failure; // Written by the thread that sets `stop`, and read once all have been joined.

    pthread_mutex_t lock; // Guards all below.
    Standings *standings;
    PgnOut pgnout;
    int64_t next_index, forfeits;
    int64_t resumed_games, foreign_games; // Found in -pgnout: of this match, and of others.
    int64_t start_us, progress_us;        // When play began, and when progress was last shown.
    bool redraws, is_drawn;               // On a terminal, the progress line is overwritten in place.
    bool is_decided;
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

// The schedule: in each round, every pairing plays a game pair. Pairings run 0-1, 0-2, ... 1-2, ...; a
// gauntlet has only those of engine 0. Shards take turns at whole game pairs.
static int pairing_count(const MatchConfig *config) {
    int count = config->engine_count;
    return config->is_gauntlet ? count - 1 : count * (count - 1) / 2;
}

// The number of games in this shard.
static int64_t schedule_size(const MatchConfig *config) {
    int64_t pairs = config->rounds * pairing_count(config);
    return 2 * ((pairs + config->shard.count - config->shard.number) / config->shard.count);
}

static GameId schedule_game(const MatchConfig *config, uint64_t match_id, int64_t index) {
    assert(index >= 0 && index < schedule_size(config));
    int64_t pair = index / 2 * config->shard.count + config->shard.number - 1;
    int first = 0, rest = (int)(pair % pairing_count(config));
    while (rest >= config->engine_count - 1 - first) rest -= config->engine_count - 1 - first++;
    GameId id = {.match_id = match_id, .round = pair / pairing_count(config), .game = (int)(index % 2)};
    id.players[id.game] = first;
    id.players[!id.game] = first + 1 + rest;
    return id;
}

static bool schedule_holds(const MatchConfig *config, const GameId *id) {
    int first = id->players[id->game], second = id->players[!id->game];
    if (id->round < 0 || id->round >= config->rounds || first >= second || second >= config->engine_count)
        return false;
    int pairing = first * (2 * config->engine_count - first - 1) / 2 + second - first - 1;
    return pairing < pairing_count(config) &&
           shard_holds(config->shard, id->round * pairing_count(config) + pairing);
}

static void describe_progress(Text *line, const Match *match, int64_t games) {
    const MatchConfig *config = match->config;
    int64_t planned = config->rounds == MAX_ROUNDS ? 0 : schedule_size(config); // 0: no set end.
    text_format(line, "Games %" PRId64, games);
    if (planned) text_format(line, "/%" PRId64, planned);
    Stats stats = standings_total(match->standings, 0);
    text_format(line, "  +%" PRId64 " -%" PRId64 " =%" PRId64, stats.wins, stats.losses, stats.draws);
    Rating rating = rating_of(&stats.pairs);
    if (rating.is_known) text_format(line, "  Elo %.1f +/- %.2f", rating.elo, rating.elo_error);
    if (config->has_sprt) {
        SprtState state = sprt_state(&config->sprt, &stats.pairs);
        text_format(line, "  LLR %.2f (%s)", state.llr, sprt_model_name(config->sprt.model));
    } else {
        double seconds = (double)(match->progress_us - match->start_us) / 1e6;
        int64_t left =
            (int64_t)(seconds * (double)(planned - games) / (double)(games - match->resumed_games));
        text_format(line, "  %" PRId64 ":%02" PRId64 " left", left / 60, left % 60);
    }
}

static void show_progress(Match *match) {
    int64_t games = stats_games(&match->standings->white), now_us = clock_us();
    int64_t interval_us = match->redraws ? TERMINAL_INTERVAL_US : PIPE_INTERVAL_US;
    int64_t every = match->config->progress_games;
    bool is_due = every ? games % every == 0 : now_us - match->progress_us >= interval_us;
    if (!is_due || match->config->is_quiet) return;
    match->progress_us = now_us;
    Text line = {0};
    describe_progress(&line, match, games);
    // Wrapping is off while the line is drawn, or a narrow terminal would scroll at every update.
    fprintf(config_console(match->config), match->redraws ? "\r\033[?7l%s\033[K\033[?7h" : "%s\n", line.data);
    fflush(config_console(match->config));
    match->is_drawn = match->redraws;
    text_free(&line);
}

static void clear_progress(Match *match) {
    if (!match->is_drawn) return;
    fputs("\r\033[K", config_console(match->config));
    fflush(config_console(match->config));
    match->is_drawn = false;
}

// Only an engine's first. The lock must be held, once there are several threads.
static void show_warning(Match *match, int slot, const UciClient *client) {
    if (!client->warning.message[0] || match->has_warned[slot]) return;
    match->has_warned[slot] = true;
    clear_progress(match);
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

// Every engine starts once before any game, so that a wrong command is an error and not a run of losses.
static bool start_engines(Match *match, Worker *worker, Error *error) {
    MatchConfig *config = match->config;
    for (int i = 0; i < config->engine_count; i++) {
        EngineConfig *engine = &config->engines[i];
        UciClient *client = &worker->clients[i];
        engine->setup.cancel = match->stop;
        engine->setup.trace_label = config->is_debug ? engine->name : NULL;
        if (!uci_start(client, &engine->setup, match->variant, error)) {
            if (engine->name[0])
                return fail(error, "engine %d (%s): %s", i + 1, engine->name, error->message);
            return fail(error, "engine %d: %s", i + 1, error->message);
        }
        name_engine(config, i, client);
        standings_player(match->standings, engine->name, i);
        show_warning(match, i, client);
    }
    return true;
}

// The MatchId tag: a hash of all that decides how a given round is played, so not of the number of rounds,
// workers or shards. Never 0. Changing the hash would keep stored matches from resuming.
static uint64_t compute_match_id(const Match *match) {
    Text text = {0};
    for (int i = 0; i < match->config->engine_count; i++) {
        const EngineConfig *engine = &match->config->engines[i];
        const TimeControl *control = &engine->control;
        text_format(&text,
                    "%s\n%s\n%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n",
                    engine->name, engine->given_command.data, control->depth, control->nodes,
                    control->move_us, control->clock_us, control->increment_us, control->moves_per_clock);
        text_format(&text, "%" PRId64 " %" PRId64 " %d %d\n", control->margin_us, control->timeout_us,
                    engine->setup.speaks_ugi, (int)engine->setup.notation);
        for (int n = 0; n < engine->setup.option_count; n++) {
            text_add_word(&text, engine->setup.options[n].name);
            text_format(&text, "=%s\n", engine->setup.options[n].value ? engine->setup.options[n].value : "");
        }
        for (int n = 0; n < engine->seed_count; n++) text_add_word(&text, engine->seed_options[n]);
    }
    uint64_t id = hash_word(openings_hash(&match->openings), word_of(text_string(&text)));
    text_free(&text);
    return id | 1;
}

static bool resume_game(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                        Error *error) {
    Match *match = context;
    GameId id = record_game_id(record);
    match->foreign_games += id.match_id != match->id;
    if (id.match_id != match->id || record->result == PGN_UNFINISHED) return true;
    Termination termination;
    if (!record_resolve(record, match->standings, &id, &termination, error)) return false;
    if (match->standings->slot_count > match->config->engine_count)
        return fail(error, "a player's name is not of this match");
    if (schedule_holds(match->config, &id) && !standings_has(match->standings, &id))
        standings_add(match->standings, &id, record, termination);
    return true;
}

static void check_sprt(Match *match) {
    const Pentanomial *pairs = &match->standings->stats[0][1].pairs;
    if (!match->config->has_sprt || sprt_state(&match->config->sprt, pairs).verdict == SPRT_UNDECIDED) return;
    match->is_decided = true;
    atomic_store(match->stop, true);
}

static bool resume(Match *match, Error *error) {
    const char *path = match->config->pgn_path;
    if (!pgnout_open(&match->pgnout, &(RecordScan){path, match->variant->name, resume_game, match}, error))
        return false;
    int64_t played = match->resumed_games = stats_games(&match->standings->white);
    if (played) program_warn("resuming: %s holds %" PRId64 " games of this match", path, played);
    if (match->foreign_games)
        program_warn("%s holds %" PRId64 " games of other matches; they stay, and are not counted", path,
                     match->foreign_games);
    check_sprt(match);
    return true;
}

// Stops the match. Only the first caller writes the error: any later one is caused by the stop.
static void abort_match(Match *match, const Error *error) {
    if (!atomic_exchange(match->stop, true)) match->failure = *error;
}

static bool claim_game(Match *match, GameId *id) {
    bool is_claimed = false;
    pthread_mutex_lock(&match->lock);
    while (!is_claimed && !atomic_load(match->stop) && match->next_index < schedule_size(match->config)) {
        *id = schedule_game(match->config, match->id, match->next_index++);
        is_claimed = !standings_has(match->standings, id);
    }
    pthread_mutex_unlock(&match->lock);
    return is_claimed;
}

// The lock must be held.
static void show_forfeit(Match *match, const PgnRecord *record) {
    if (match->forfeits++ > MAX_FORFEITS_SHOWN) return;
    clear_progress(match);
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
    show_progress(match);
    check_sprt(match);
    return true;
}

static bool play_game(Worker *worker, const GameId *id, Error *error) {
    Match *match = worker->match;
    Player players[2];
    for (int colour = 0; colour < 2; colour++) {
        int slot = id->players[colour];
        const EngineConfig *engine = &match->config->engines[slot];
        UciClient *client = &worker->clients[slot];
        if (!client->is_running && !uci_start(client, &engine->setup, match->variant, error))
            return fail(error, "%s: %s", engine->name, error->message);
        uint64_t place = ((uint64_t)id->round * MAX_PLAYERS + slot) * MAX_PLAYERS + id->players[!colour];
        players[colour] =
            (Player){client, engine, mix64(mix64((uint64_t)match->config->seed) + 2 * place + colour)};
    }
    openings_start(&match->openings, id->round, &worker->record.game);
    record_set_tags(&worker->record, match->config, id);
    Termination termination;
    if (!referee_play(players, &worker->record, &termination)) return true;
    text_clear(&worker->pgn);
    if (match->config->pgn_path) pgn_write(&worker->pgn, &worker->record);
    pthread_mutex_lock(&match->lock);
    for (int colour = 0; colour < 2; colour++)
        show_warning(match, id->players[colour], players[colour].client);
    if (!score_game(match, worker, id, termination, error)) abort_match(match, error);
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
        if (!play_game(worker, &id, &error)) abort_match(worker->match, &error);
    stop_engines(worker);
    return NULL;
}

static bool run_workers(Match *match, Worker *workers, Error *error) {
    const MatchConfig *config = match->config;
    const char *terminal = getenv("TERM");
    match->redraws = isatty(fileno(config_console(config))) && !config->is_debug && !config->progress_games &&
                     !(terminal && !strcmp(terminal, "dumb"));
    match->start_us = match->progress_us = clock_us();
    int started = 0;
    for (; started < config->concurrency; started++) {
        workers[started].match = match;
        workers[started].index = started;
        if (thread_start(&workers[started].thread, run_worker, &workers[started], error)) continue;
        abort_match(match, error);
        break;
    }
    for (int i = 0; i < started; i++) pthread_join(workers[i].thread, NULL);
    clear_progress(match);
    *error = match->failure;
    if (error->message[0]) return false;
    return match->is_decided || stats_games(&match->standings->white) == schedule_size(config) ||
           fail(error, "interrupted%s", config->pgn_path ? "; the same command resumes the match" : "");
}

static void warn_of_repeats(const Match *match) {
    const MatchConfig *config = match->config;
    const Stats *stats = &match->standings->stats[0][1];
    int64_t rounds = config->has_sprt ? pairs_total(&stats->pairs) : config->rounds;
    if (rounds <= match->openings.count || match->openings.random_plies) return;
    for (int i = 0; i < config->engine_count; i++)
        if (config->engines[i].seed_count) return;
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
    if (is_good) {
        match.id = compute_match_id(&match);
        is_good = resume(&match, error) && run_workers(&match, workers, error);
    }
    if (is_good) warn_of_repeats(&match);
    stop_engines(&workers[0]);
    free(workers);
    pgnout_close(&match.pgnout);
    openings_close(&match.openings);
    pthread_mutex_destroy(&match.lock);
    variant_close(match.variant);
    return is_good;
}
