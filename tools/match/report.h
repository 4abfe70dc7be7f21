// The result of a match: as text (report.c), JSON and CSV (report_data.c) or HTML (report_html.c), and
// written to its files (report_files.c).
#pragma once

#include "match/standings.h"

// An earlier HTML report is known by this text, so it must stay as it is.
#define REPORT_HTML_BEGINNING                                                                                \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"                                        \
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                             \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "                            \
    "style-src 'unsafe-inline'\">\n"                                                                         \
    "<style>\n:root { color-scheme: light dark; --ink: #1d2430; --faint: #dde1e8; "

// The standings, with the verdicts of -sprt and -minscore on the first player.
typedef struct {
    const MatchConfig *config;
    const Standings *standings;
    int player_count;
    int listed[MAX_PLAYERS], ranked[MAX_PLAYERS]; // Slots, as on the command line and by score.
    int64_t games;
    Stats totals[MAX_PLAYERS], first; // Against all opponents: by slot, and of the first player.
    SprtState sprt;
    bool is_complete; // False where the match was interrupted, or could not go on.
    bool reaches_min_score, has_passed;
} Summary;

Summary summary_of(const MatchConfig *config, const Standings *standings, bool is_complete);

const char *summary_name(const Summary *summary, int slot);

void report_text(Text *text, const Summary *summary);
void report_json(Text *text, const Summary *summary);
void report_csv(Text *text, const Summary *summary);
void report_html(Text *text, const Summary *summary);
void report_plots(Text *text, const Summary *summary); // The end of the HTML.

// Lines of report_text that the HTML shares. The tests' lines each stand between `before` and `after`.
void report_rating(Text *text, const Pentanomial *pairs);
void report_tests(Text *text, const Summary *summary, const char *before, const char *after);

// Call before any game is played: a long match must not end in a report that cannot be written.
bool report_check_paths(const MatchConfig *config, Error *error);

// Prints the result and writes every report. Warns of each failure, and goes on to the next.
bool report_write_all(const Summary *summary);

// Frees the text. `name` is for the warning.
bool report_print(Text *text, FILE *stream, const char *name);
