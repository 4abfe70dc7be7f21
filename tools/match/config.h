// The command line, parsed. Its syntax follows cutechess-cli and fastchess. Strings point into argv.
#pragma once

#include <stdio.h>

#include "common/cli/shard.h"
#include "match/engine_config.h"
#include "match/statistics.h"

enum { MAX_PLAYERS = 64, MAX_ROUNDS = 100 * 1000 * 1000, MAX_CONCURRENCY = 1024 };

typedef struct {
    const char *path; // NULL for random openings.
    bool has_format;  // Without one, the file's extension decides.
    bool is_pgn, is_shuffled;
    int64_t plies; // Negative where not given.
    int64_t start; // From 1.
} OpeningsConfig;

typedef enum { REPORT_JSON, REPORT_CSV, REPORT_HTML, REPORT_KINDS } ReportKind;

typedef struct {
    int engine_count;
    EngineConfig engines[MAX_PLAYERS];
    const char *variant; // NULL where not given.
    const char *event, *site;
    bool is_gauntlet, uses_affinity;
    int64_t rounds, concurrency, seed;
    Shard shard;
    OpeningsConfig openings;

    bool has_sprt, has_min_score;
    Sprt sprt;
    double min_score; // In percent.

    const char *pgn_path;
    const char *report_paths[REPORT_KINDS]; // NULL for none, and "-" for standard output.
    int64_t progress_games;                 // -ratinginterval; 0 to show progress at intervals of time.
    bool is_quiet, is_debug;

    int input_count;       // Files after -pgnin. With any, nothing is played.
    char *const *inputs;   // Each may have "file=" before it.
    int64_t replayed_game; // From 1; 0 for none.
    bool lists_games;
} MatchConfig;

// Call config_free afterwards, even where this fails.
bool config_parse(MatchConfig *config, int argc, char *const argv[], Error *error);
void config_free(MatchConfig *config);

// Where progress and the result go: standard output, unless a report goes there.
FILE *config_console(const MatchConfig *config);
