#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compiler.h"
#include "common/help.h"
#include "engine/registry.h"
#include "match/arguments.h"
#include "match/console.h"
#include "match/match.h"
#include "match/report.h"
#include "match/review.h"

enum { EXIT_PLAYED, EXIT_TEST_FAILED, EXIT_COULD_NOT_RUN };

static const char usage[] =
    "Usage: isolde-match -engine SETTING... -engine SETTING... [FLAG...]    play\n"
    "       isolde-match -pgnin FILE... [FLAG...]    check, score, merge or replay records\n"
    "\n"
    "Settings, after -engine for one engine or after -each for all:\n"
    "  cmd=COMMAND          a program or a shell command; also arg=, args= and dir=\n"
    "  name=NAME            by default the engine's own\n"
    "  proto=uci|ugi        and notation=fairy|plain, by default fairy for UCI only\n"
    "  option.NAME=VALUE    the value {seed} is a new number for each game\n"
    "  tc=[MOVES/]SECONDS[+INCREMENT]  st=SECONDS  depth=N  nodes=N    at least one\n"
    "  timemargin=MS        by which a move may be late (1000)\n"
    "  timeout=SECONDS      for a move that has no time limit (30)\n"
    "  startup=SECONDS      for starting and getting ready, off the clock (30)\n"
    "\n"
    "Playing:\n"
    "  -variant NAME        (" DEFAULT_VARIANT ")\n"
    "  -rounds N            openings, each played from both seats (100; with -sprt, no end)\n"
    "  -concurrency N       games at a time (1)\n"
    "  -use-affinity        keep each game and its engines on one CPU (Linux)\n"
    "  -openings [file=FILE] [format=epd|pgn] [order=sequential|random] [plies=N] [start=N]\n"
    "                       without a file, random plies (2)\n"
    "  -srand N             the seed of the openings (1)\n"
    "  -tournament roundrobin|gauntlet\n"
    "  -shard K/N           play the Kth of N fixed shares\n"
    "  -games 2, -repeat, -recover    accepted, and always so\n"
    "\n"
    "Tests of the first engine:\n"
    "  -sprt [elo0=0] [elo1=10] [alpha=0.05] [beta=0.05] [model=logistic|normalized]\n"
    "  -minscore PERCENT\n"
    "\n"
    "Output:\n"
    "  -pgnout file=FILE    add each game as it ends, and resume from the games there\n"
    "  -json FILE, -csv FILE, -html FILE    reports; - is standard output\n"
    "  -event TEXT, -site TEXT    tags for the records\n"
    "  -ratinginterval N    a line of progress every N games; -quiet for none\n"
    "  -debug               show all that the engines are sent and say\n"
    "  -replay N            with -pgnin: draw the Nth game, move by move\n"
    "\n"
    "Exit status: 0 played, 1 a test was not passed, 2 could not run or was interrupted.\n";

static atomic_bool stop;

static void on_signal(UNUSED int number) {
    atomic_store(&stop, true);
}

// A signal that is ignored, as under nohup, stays so.
static void catch_signals(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction old, action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        sigaction(numbers[i], NULL, &old);
        if (old.sa_handler != SIG_IGN || numbers[i] != SIGHUP) sigaction(numbers[i], &action, NULL);
    }
}

static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    if (!other) return false;
    if (stat(path, &first) != 0 || stat(other, &second) != 0) return !strcmp(path, other);
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_input(const Plan *plan, const char *path) {
    for (int i = 0; i < plan->input_count; i++) {
        const char *input = argument_value(plan->inputs[i], "file");
        if (is_same_file(path, input ? input : plan->inputs[i])) return true;
    }
    return is_same_file(path, plan->openings.path);
}

static bool can_write(const char *path) {
    struct stat facts;
    if (stat(path, &facts) == 0)
        return S_ISDIR(facts.st_mode) ? (errno = EISDIR, false) : access(path, W_OK) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return descriptor >= 0 && close(descriptor) == 0 && unlink(path) == 0;
}

// Before any game is played: a long match must not end in a report that cannot be written.
static bool check_outputs(const Plan *plan, Error *error) {
    if (plan->pgn_path && is_input(plan, plan->pgn_path))
        return fail(error, "%s is both an input and an output", plan->pgn_path);
    for (int kind = 0; kind < REPORT_KINDS; kind++) {
        const char *path = plan->report_paths[kind];
        if (!path || !strcmp(path, "-")) continue;
        bool is_taken = is_input(plan, path) || is_same_file(path, plan->pgn_path);
        for (int other = 0; other < kind; other++) is_taken |= is_same_file(path, plan->report_paths[other]);
        if (is_taken) return fail(error, "a report would overwrite %s, which has another use", path);
        if (!can_write(path)) return fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

// Frees the text. A failure is reported here, so that the other outputs are still tried.
static bool deliver(Text *text, FILE *stream, const char *name) {
    bool is_written = stream && fputs(text_string(text), stream) >= 0 && fflush(stream) == 0;
    if (stream && stream != stdout && stream != stderr) is_written &= fclose(stream) == 0;
    if (!is_written) console_warn("cannot write %s: %s", name, strerror(errno));
    text_free(text);
    return is_written;
}

static bool write_reports(const Summary *summary) {
    void (*const writers[REPORT_KINDS])(Text *, const Summary *) = {report_json, report_csv, report_html};
    Text text = {0};
    report_text(&text, summary);
    bool is_written = deliver(&text, console_stream(summary->plan), "the result");
    for (int kind = 0; kind < REPORT_KINDS; kind++) {
        const char *path = summary->plan->report_paths[kind];
        if (!path) continue;
        writers[kind](&text, summary);
        is_written &= deliver(&text, strcmp(path, "-") ? fopen(path, "w") : stdout, path);
    }
    return is_written;
}

static int refuse(const Error *error) {
    console_warn("%s", error->message);
    return EXIT_COULD_NOT_RUN;
}

static int replay(const Plan *plan) {
    Text text = {0};
    Error error;
    if (review_replay(plan, &text, &error))
        return deliver(&text, stdout, "the game") ? EXIT_PLAYED : EXIT_COULD_NOT_RUN;
    text_free(&text);
    return refuse(&error);
}

static int run(Plan *plan, Standings *standings) {
    Error error;
    if (plan->replayed_game) return replay(plan);
    if (!check_outputs(plan, &error)) return refuse(&error);
    if (!plan->input_count) catch_signals();
    bool is_complete = plan->input_count ? review_score(plan, standings, &error)
                                         : match_play(plan, standings, &stop, &error);
    Summary summary = summary_of(plan, standings, is_complete);
    if (is_complete && plan->has_sprt && summary.player_count > 2) {
        fail(&error, "-sprt compares exactly two engines, and the records hold %d", summary.player_count);
        return refuse(&error);
    }
    bool has_score = is_complete || (summary.games && atomic_load(&stop));
    if (has_score && !write_reports(&summary) && is_complete) return EXIT_COULD_NOT_RUN;
    if (!is_complete) return refuse(&error);
    return summary.has_passed ? EXIT_PLAYED : EXIT_TEST_FAILED;
}

int main(int argc, char **argv) {
    int status;
    if (help_answer(argc, argv, "isolde-match", usage, &status)) return status;
    Plan *plan = memory_or_exit(calloc(1, sizeof *plan));
    Standings *standings = memory_or_exit(calloc(1, sizeof *standings));
    Error error;
    status = plan_parse(plan, argc, argv, &error) ? run(plan, standings) : refuse(&error);
    standings_free(standings);
    free(standings);
    plan_free(plan);
    free(plan);
    return status;
}
