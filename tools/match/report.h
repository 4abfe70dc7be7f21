// The result of a match, for people and for scripts.
#pragma once

#include "match/standings.h"

// The standings, and what the plan's tests make of them. The tests concern the first player.
typedef struct {
    const Plan *plan;
    const Standings *standings;
    int player_count;
    int listed[MAX_PLAYERS], ranked[MAX_PLAYERS]; // Slots, as on the command line and by score.
    int64_t games;
    Tally first; // The first player against all.
    SprtState sprt;
    bool is_complete; // False where the match was interrupted, or could not go on.
    bool reaches_least_score, has_passed;
} Summary;

Summary summary_of(const Plan *plan, const Standings *standings, bool is_complete);

const char *summary_name(const Summary *summary, int slot);

void report_text(Text *text, const Summary *summary);
void report_json(Text *text, const Summary *summary);
void report_csv(Text *text, const Summary *summary);
void report_html(Text *text, const Summary *summary);

// Parts of report_text, each without its last line end.
void report_rating(Text *text, const Pairs *pairs);
void report_sprt(Text *text, const Summary *summary);
void report_least_score(Text *text, const Summary *summary);
