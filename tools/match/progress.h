// The line that shows how a match stands.
#pragma once

#include "match/standings.h"

typedef struct {
    const MatchConfig *config;
    const Standings *standings;
    int64_t resumed_games;
    int64_t start_us, shown_us;
    bool redraws, is_drawn; // On a terminal, the line is overwritten in place.
} Progress;

Progress progress_start(const MatchConfig *config, const Standings *standings);

// Call after each game. It prints only where a line is due.
void progress_show(Progress *progress);

// Call before anything else is printed.
void progress_clear(Progress *progress);
