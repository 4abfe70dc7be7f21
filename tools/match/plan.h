// What the command line asks for. Its strings point into the arguments.
#pragma once

#include "common/shard.h"
#include "common/uci.h"
#include "match/statistics.h"

enum {
    MAX_PLAYERS = 64,
    MAX_ROUNDS = 100 * 1000 * 1000,
    MAX_WORKERS = 1024,
    PLAYER_NAME_SIZE = UCI_NAME_SIZE
};

// 0 means no such limit.
typedef struct {
    int64_t depth, nodes;
    int64_t move_us;
    int64_t clock_us, increment_us, moves_per_clock;
    int64_t margin_us;  // By which a move may overrun its time.
    int64_t timeout_us; // For a move that has no time limit.
} TimeControl;

typedef struct {
    char name[PLAYER_NAME_SIZE]; // Empty until the engine has given one, where the user has not.
    const char *program, *folder;
    Text arguments, command;
    bool has_notation;
    UciSetup setup;
    int seed_count;
    Word seed_options[UCI_MAX_OPTIONS]; // Those that get a new value for each game.
    TimeControl control;
} Entrant;

typedef struct {
    const char *path; // NULL for random openings.
    bool has_format;  // Without one, the file's extension decides.
    bool is_pgn, is_shuffled;
    int64_t plies; // Negative where not given.
    int64_t start; // From 1.
} OpeningsPlan;

typedef enum { REPORT_JSON, REPORT_CSV, REPORT_HTML, REPORT_KINDS } ReportKind;

typedef struct {
    int entrant_count;
    Entrant entrants[MAX_PLAYERS];
    const char *variant; // NULL where not given.
    const char *event, *site;
    bool is_gauntlet, uses_affinity;
    int64_t rounds, concurrency, seed;
    Shard shard;
    OpeningsPlan openings;

    bool has_sprt, has_least_score;
    Sprt sprt;
    double least_score; // In percent.

    const char *pgn_path;
    const char *report_paths[REPORT_KINDS]; // NULL for none, and "-" for standard output.
    int64_t progress_games;                 // 0 to go by the clock.
    bool is_quiet, is_traced;

    int input_count; // Above 0, records are read and nothing is played.
    char *const *inputs;
    int64_t replayed_game; // From 1; 0 for none.
} Plan;

// `plan` starts zeroed, and needs plan_free whatever this returns.
bool plan_parse(Plan *plan, int argc, char *const argv[], Error *error);
void plan_free(Plan *plan);
