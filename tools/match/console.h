// What a person sees while a match runs.
#pragma once

#include <stdio.h>

#include "match/standings.h"

// Standard output, unless a report goes there.
FILE *console_stream(const Plan *plan);

// On a terminal one line is drawn again and again. Anywhere else each update is a line of its own.
typedef struct {
    const Plan *plan;
    const Standings *standings;
    FILE *stream;
    bool is_terminal, is_drawn;
    int64_t planned_games; // 0 where only the test ends the match.
    int64_t earlier_games, start_us, shown_us;
} Progress;

Progress progress_start(const Plan *plan, const Standings *standings, int64_t planned_games);

// Call after each game.
void progress_update(Progress *progress);

// Makes way for other output.
void progress_clear(Progress *progress);
