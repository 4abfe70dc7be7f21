#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/compiler.h"
#include "common/cli/program.h"
#include "engine/registry.h"
#include "match/match.h"
#include "match/pgnin.h"
#include "match/report.h"

enum { EXIT_PLAYED, EXIT_TEST_FAILED };

const char program_name[] = "isolde-match";

static const char usage[] =
    "Usage: isolde-match -engine SETTING... -engine SETTING... [FLAG...]    play\n"
    "       isolde-match -pgnin FILE... [FLAG...]    check, score, merge or replay records; - is standard "
    "input\n"
    "\n"
    "Settings, after -engine for one engine or after -each for all:\n"
    "  cmd=COMMAND          a program or a shell command; also arg=, args= and dir=\n"
    "  name=NAME            by default the engine's own\n"
    "  proto=uci|ugi        and notation=fairy|plain, by default fairy for UCI only\n"
    "  option.NAME=VALUE    the value {seed} is a new number for each game\n"
    "  checkoptions=false   send options that the engine does not know, and play anyway\n"
    "  tc=[MOVES/]SECONDS[+INCREMENT]  st=SECONDS  depth=N  nodes=N    at least one\n"
    "  timemargin=MS        by which a move may be late (25 to 100, and 200 more a game)\n"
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
    "  -minscore SCORE      in percent, or as a fraction up to 1\n"
    "\n"
    "Output:\n"
    "  -pgnout file=FILE    add each game as it ends, and resume from the games there\n"
    "  -json FILE, -csv FILE, -html FILE    reports; - is standard output\n"
    "  -event TEXT, -site TEXT    tags for the records\n"
    "  -ratinginterval N    a line of progress every N games; -quiet for none\n"
    "  -debug               show all that the engines are sent and say\n"
    "  -replay N            with -pgnin: draw the Nth game, move by move\n"
    "  -list                with -pgnin: print each game as a line of JSON\n"
    "\n"
    "Exit status: 0 played, 1 a test was not passed, 2 could not run or was interrupted.\n";

static atomic_bool stop;

static void on_signal(UNUSED int number) {
    atomic_store(&stop, true);
}

// Under nohup, SIGHUP stays ignored.
static void catch_signals(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction old, action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        sigaction(numbers[i], NULL, &old);
        if (old.sa_handler != SIG_IGN || numbers[i] != SIGHUP) sigaction(numbers[i], &action, NULL);
    }
}

// Each running engine takes three descriptors, and macOS starts a program with room for 256.
static void raise_descriptor_limit(void) {
    enum { WANTED = 10240 }; // The most that every macOS grants.
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= WANTED) return;
    limit.rlim_cur = limit.rlim_max < WANTED ? limit.rlim_max : WANTED;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static int show_games(const MatchConfig *config) {
    Text text = {0};
    Error error;
    if ((config->lists_games ? pgnin_list : pgnin_replay)(config, &text, &error))
        return report_print(&text, stdout, config->lists_games ? "the games" : "the game")
                   ? EXIT_PLAYED
                   : EXIT_COULD_NOT_RUN;
    text_free(&text);
    return program_refuse(&error);
}

static int run(MatchConfig *config, Standings *standings) {
    Error error;
    if (config->replayed_game || config->lists_games) return show_games(config);
    if (!report_check_paths(config, &error)) return program_refuse(&error);
    if (!config->input_count) catch_signals();
    raise_descriptor_limit();
    bool is_complete = config->input_count ? pgnin_score(config, standings, &error)
                                           : match_play(config, standings, &stop, &error);
    Summary summary = summary_of(config, standings, is_complete);
    if (is_complete && config->has_sprt && summary.player_count > 2) {
        fail(&error, "-sprt compares exactly two engines, and the records hold %d", summary.player_count);
        return program_refuse(&error);
    }
    bool has_score = is_complete || (summary.games && atomic_load(&stop));
    if (has_score && !report_write_all(&summary) && is_complete) return EXIT_COULD_NOT_RUN;
    if (!is_complete) return program_refuse(&error);
    return summary.has_passed ? EXIT_PLAYED : EXIT_TEST_FAILED;
}

int main(int argc, char **argv) {
    program_start();
    if (program_answer_help(argc, argv, usage)) return program_finish();
    MatchConfig *config = memory_or_exit(calloc(1, sizeof *config));
    Standings *standings = memory_or_exit(calloc(1, sizeof *standings));
    Error error;
    int status = config_parse(config, argc, argv, &error) ? run(config, standings) : program_refuse(&error);
    standings_free(standings);
    free(standings);
    config_free(config);
    free(config);
    return status;
}
