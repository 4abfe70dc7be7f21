// The options that a search reads.
#pragma once

#include <stdbool.h>

enum { DEFAULT_MOVE_OVERHEAD_MS = 10 };

typedef struct {
    int multi_pv;         // From 1 to MAX_MOVES.
    int move_overhead_ms; // Kept back from the clock for the trip to the referee.
} Settings;
