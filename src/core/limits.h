// What a search is asked to do, and how it is told to stop.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/move.h"

// In any field of Limits: not given. Every other value is taken, and clamped to what makes sense.
#define NO_LIMIT INT64_MIN

typedef struct {
    int64_t depth, nodes;
    int64_t mate; // In moves.
    int64_t movetime_ms;
    int64_t clock_ms[2], increment_ms[2]; // For the first player and the second.
    int64_t moves_to_go;
    bool solve;            // Prove the result, and spend next to nothing on an estimate.
    bool solves_at_once;   // With `solve`: alpha-beta gets one ply, and no time to look for a short win.
    int64_t start_us;      // clock_us() when the time began to run.
    MoveList search_moves; // Legal moves to choose among; empty for all.
} Limits;

// No limit at all, with the time running from now.
Limits limits_none(void);

static inline bool limits_bound_depth(const Limits *limits) {
    return limits->depth != NO_LIMIT || limits->mate != NO_LIMIT;
}

// The last depth that the limits allow, from 1 to `most`.
int limits_last_depth(const Limits *limits, int most);

// Any thread may write these while a search runs. The search only reads them.
typedef struct {
    atomic_bool stop;
    atomic_bool pondering; // While set, no time is charged; the clock starts when it clears.
} Signals;
