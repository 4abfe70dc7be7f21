#include "match/match.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/compiler.h"
#include "base/random.h"
#include "base/thread.h"
#include "common/escape.h"
#include "common/program.h"
#include "engine/registry.h"
#include "match/affinity.h"
#include "match/console.h"
#include "match/openings.h"
#include "match/records.h"
#include "match/referee.h"
#include "match/schedule.h"

enum { MAX_FORFEITS_SHOWN = 20 };

typedef struct {
    Plan *plan;
    Variant *variant;
    Openings openings;
    uint64_t id;
    atomic_bool *stop;

    pthread_mutex_t lock; // Guards all below.
    Standings *standings;
    Archive archive;
    Progress progress;
    int64_t next_index, forfeits, foreign_games;
    bool is_decided, has_failed;
    Error failure;
} Match;

// A thread with an engine of its own for each entrant.
typedef struct {
    Match *match;
    int index;
    pthread_t thread;
    UciClient clients[MAX_PLAYERS];
    PgnRecord record;
    Text pgn;
} Board;

static void name_entrant(Plan *plan, int index, const UciClient *client) {
    Entrant *entrant = &plan->entrants[index];
    char base[PLAYER_NAME_SIZE - sizeof " (2147483647)"];
    const char *given = entrant->name[0] ? entrant->name : client->name[0] ? client->name : entrant->program;
    escape_plain(base, sizeof base, word_of(given));
    snprintf(entrant->name, sizeof entrant->name, "%s", base);
    for (int other = 0, copies = 1; other < index; other++) {
        if (strcmp(plan->entrants[other].name, entrant->name) != 0) continue;
        snprintf(entrant->name, sizeof entrant->name, "%s (%d)", base, ++copies);
        other = -1;
    }
}

// Every engine starts once before any game, so that a wrong command is an error and not a run of losses.
static bool meet_entrants(Match *match, Board *board, Error *error) {
    Plan *plan = match->plan;
    for (int i = 0; i < plan->entrant_count; i++) {
        Entrant *entrant = &plan->entrants[i];
        UciClient *client = &board->clients[i];
        entrant->setup.cancel = match->stop;
        entrant->setup.trace_label = plan->is_traced ? entrant->name : NULL;
        if (!uci_start(client, &entrant->setup, match->variant, error))
            return fail(error, "engine %d: %s%s", i + 1, error->message,
                        plan->is_traced ? "" : " (-debug shows more)");
        name_entrant(plan, i, client);
        standings_player(match->standings, entrant->name, i);
        if (client->warning.message[0])
            program_warn("warning: %s: %s", entrant->name, client->warning.message);
    }
    return true;
}

// Covers all that decides how a given round is played, and so not the number of rounds, workers or shards.
static uint64_t identify(const Match *match) {
    Text text = {0};
    for (int i = 0; i < match->plan->entrant_count; i++) {
        const Entrant *entrant = &match->plan->entrants[i];
        const TimeControl *control = &entrant->control;
        text_format(&text,
                    "%s\n%s\n%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n",
                    entrant->name, entrant->setup.command, control->depth, control->nodes, control->move_us,
                    control->clock_us, control->increment_us, control->moves_per_clock);
        text_format(&text, "%" PRId64 " %" PRId64 " %d %d\n", control->margin_us, control->timeout_us,
                    entrant->setup.speaks_ugi, (int)entrant->setup.notation);
        for (int n = 0; n < entrant->setup.option_count; n++) {
            text_add_word(&text, entrant->setup.options[n].name);
            text_format(&text, "=%s\n",
                        entrant->setup.options[n].value ? entrant->setup.options[n].value : "");
        }
        for (int n = 0; n < entrant->seed_count; n++) text_add_word(&text, entrant->seed_options[n]);
    }
    uint64_t id = fingerprint_add(openings_fingerprint(&match->openings), word_of(text_string(&text)));
    text_free(&text);
    return id | 1;
}

static bool resume_game(void *context, const PgnRecord *record, UNUSED const Text *source, Error *error) {
    Match *match = context;
    Fixture fixture = record_fixture(record);
    match->foreign_games += fixture.match_id != match->id;
    if (fixture.match_id != match->id || record->result == PGN_UNFINISHED) return true;
    Ending ending;
    if (!record_ending(record, &ending, error) ||
        !record_find_players(record, match->standings, &fixture, error))
        return false;
    if (match->standings->slot_count > match->plan->entrant_count)
        return fail(error, "a player's name is not of this match");
    if (schedule_holds(match->plan, &fixture) && !standings_has(match->standings, &fixture))
        standings_add(match->standings, &fixture, record, ending);
    return true;
}

static void check_test(Match *match) {
    const Pairs *pairs = &match->standings->tallies[0][1].pairs;
    if (!match->plan->has_sprt || sprt_state(&match->plan->sprt, pairs).verdict == SPRT_UNDECIDED) return;
    match->is_decided = true;
    atomic_store(match->stop, true);
}

static bool resume(Match *match, Error *error) {
    const char *path = match->plan->pgn_path;
    if (!archive_open(&match->archive, &(RecordScan){path, match->variant->name, resume_game, match}, error))
        return false;
    int64_t played = tally_games(&match->standings->first_seat);
    if (played) program_warn("resuming: %s holds %" PRId64 " games of this match", path, played);
    if (match->foreign_games)
        program_warn("%s holds %" PRId64 " games of other matches; they stay, and are not counted", path,
                     match->foreign_games);
    check_test(match);
    return true;
}

// The lock must be held. A failure that follows a stop is only its echo.
static void abandon(Match *match, const Error *error) {
    if (atomic_exchange(match->stop, true)) return;
    match->has_failed = true;
    match->failure = *error;
}

static bool claim_game(Match *match, Fixture *fixture) {
    bool is_claimed = false;
    pthread_mutex_lock(&match->lock);
    while (!is_claimed && !atomic_load(match->stop) && match->next_index < schedule_size(match->plan)) {
        *fixture = schedule_fixture(match->plan, match->id, match->next_index++);
        is_claimed = !standings_has(match->standings, fixture);
    }
    pthread_mutex_unlock(&match->lock);
    return is_claimed;
}

static void set_control_tag(PgnRecord *record, const char *name, const TimeControl *control) {
    Text text = {0};
    if (control->moves_per_clock) text_format(&text, "%" PRId64 "/", control->moves_per_clock);
    if (control->clock_us) text_format(&text, "%.10g", (double)control->clock_us / 1e6);
    if (control->increment_us) text_format(&text, "+%.10g", (double)control->increment_us / 1e6);
    if (control->move_us) text_format(&text, "%.10g/move", (double)control->move_us / 1e6);
    if (control->depth) text_format(&text, " depth %" PRId64, control->depth);
    if (control->nodes) text_format(&text, " nodes %" PRId64, control->nodes);
    pgn_set_tag(record, name, "%s", text_string(&text) + (*text_string(&text) == ' '));
    text_free(&text);
}

static void begin_record(const Match *match, const Fixture *fixture, PgnRecord *record) {
    const Plan *plan = match->plan;
    openings_start(&match->openings, fixture->round, &record->game);
    record->tag_count = 0;
    struct tm today;
    gmtime_r(&(time_t){time(NULL)}, &today);
    pgn_set_tag(record, "Event", "%s", plan->event);
    pgn_set_tag(record, "Site", "%s", plan->site);
    pgn_set_tag(record, "Date", "%d.%02d.%02d", today.tm_year + 1900, today.tm_mon + 1, today.tm_mday);
    record_set_fixture(record, fixture, match->standings);
    set_control_tag(record, "WhiteTimeControl", &plan->entrants[fixture->players[0]].control);
    set_control_tag(record, "BlackTimeControl", &plan->entrants[fixture->players[1]].control);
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

// A game that ends after a stop is dropped, so that a test's verdict stands.
static void score_game(Board *board, const Fixture *fixture, Ending ending) {
    Match *match = board->match;
    text_clear(&board->pgn);
    if (match->plan->pgn_path) pgn_write(&board->pgn, &board->record);
    Error error;
    pthread_mutex_lock(&match->lock);
    if (!atomic_load(match->stop)) {
        if (archive_add(&match->archive, &board->pgn, &error)) {
            standings_add(match->standings, fixture, &board->record, ending);
            if (ending != END_RULES) show_forfeit(match, &board->record);
            progress_update(&match->progress);
            check_test(match);
        } else {
            abandon(match, &error);
        }
    }
    pthread_mutex_unlock(&match->lock);
}

static bool play_game(Board *board, const Fixture *fixture, Error *error) {
    Match *match = board->match;
    Seat seats[2];
    for (int seat = 0; seat < 2; seat++) {
        int player = fixture->players[seat];
        uint64_t place =
            (((uint64_t)fixture->round * MAX_PLAYERS + player) * MAX_PLAYERS + fixture->players[!seat]);
        seats[seat] = (Seat){&board->clients[player], &match->plan->entrants[player],
                             mix64(mix64((uint64_t)match->plan->seed) + 2 * place + seat)};
        if (!seats[seat].client->is_running &&
            !uci_start(seats[seat].client, &seats[seat].entrant->setup, match->variant, error))
            return fail(error, "%s: %s", seats[seat].entrant->name, error->message);
    }
    begin_record(match, fixture, &board->record);
    Ending ending;
    if (referee_play(seats, &board->record, &ending)) score_game(board, fixture, ending);
    return true;
}

static void abandon_locking(Match *match, const Error *error) {
    pthread_mutex_lock(&match->lock);
    abandon(match, error);
    pthread_mutex_unlock(&match->lock);
}

static void clear_board(Board *board) {
    for (int i = 0; i < MAX_PLAYERS; i++) uci_stop(&board->clients[i]);
    text_free(&board->pgn);
}

static void *run_board(void *context) {
    Board *board = context;
    Fixture fixture;
    Error error;
    if (board->match->plan->uses_affinity) {
        clear_board(board); // An engine that is started from now on inherits the CPU.
        if (!affinity_pin(board->index, &error)) abandon_locking(board->match, &error);
    }
    while (claim_game(board->match, &fixture))
        if (!play_game(board, &fixture, &error)) abandon_locking(board->match, &error);
    clear_board(board);
    return NULL;
}

static bool run_boards(Match *match, Board *boards, Error *error) {
    const Plan *plan = match->plan;
    match->progress =
        progress_start(plan, match->standings, plan->rounds == MAX_ROUNDS ? 0 : schedule_size(plan));
    int started = 0;
    for (; started < plan->concurrency; started++) {
        boards[started].match = match;
        boards[started].index = started;
        if (thread_start(&boards[started].thread, run_board, &boards[started], error)) continue;
        abandon_locking(match, error);
        break;
    }
    for (int i = 0; i < started; i++) pthread_join(boards[i].thread, NULL);
    progress_clear(&match->progress);
    *error = match->failure;
    if (match->has_failed) return false;
    return match->is_decided || tally_games(&match->standings->first_seat) == schedule_size(plan) ||
           fail(error, "interrupted%s", plan->pgn_path ? "; the same command resumes the match" : "");
}

static void warn_of_repeats(const Match *match) {
    const Plan *plan = match->plan;
    const Tally *tally = &match->standings->tallies[0][1];
    int64_t rounds = plan->has_sprt ? pairs_total(&tally->pairs) : plan->rounds;
    if (rounds <= match->openings.count || match->openings.random_plies) return;
    for (int i = 0; i < plan->entrant_count; i++)
        if (plan->entrants[i].seed_count) return;
    program_warn("warning: %" PRId64 " rounds shared %d openings. Where the engines repeat their games, the "
                 "errors are too small; -openings plies=4 gives more",
                 rounds, match->openings.count);
}

bool match_play(Plan *plan, Standings *standings, atomic_bool *stop, Error *error) {
    Match match = {.plan = plan, .stop = stop, .standings = standings, .archive.descriptor = -1};
    match.variant = variant_open(plan->variant ? plan->variant : DEFAULT_VARIANT, error);
    if (!match.variant) return false;
    snprintf(standings->variant, sizeof standings->variant, "%s", match.variant->name);
    pthread_mutex_init(&match.lock, NULL);
    Board *boards = memory_or_exit(calloc((size_t)plan->concurrency, sizeof *boards));
    bool is_good =
        openings_open(&match.openings, &plan->openings, match.variant, (uint64_t)plan->seed, error) &&
        meet_entrants(&match, &boards[0], error);
    if (is_good) {
        match.id = identify(&match);
        is_good = resume(&match, error) && run_boards(&match, boards, error);
    }
    if (is_good) warn_of_repeats(&match);
    clear_board(&boards[0]);
    free(boards);
    archive_close(&match.archive);
    openings_close(&match.openings);
    pthread_mutex_destroy(&match.lock);
    variant_close(match.variant);
    return is_good;
}
