// What one thread owns during a search.
#pragma once

#include <stdalign.h>

#include "core/report.h"
#include "core/table.h"

enum { HISTORY_SIZE = 4096, HISTORY_MAX = 16384 };

typedef struct {
    int length;
    Move moves[MAX_PLY];
} Variation;

typedef struct Worker {
    uint64_t nodes;
    uint64_t next_poll; // The count of nodes at which to look at the clock and the signals again.
    bool stopped;
    const void *rules;
    Table table; // A copy of the engine's handle, to save a load.
    struct Search *search;
    int index; // Worker 0 keeps the time and reports.

    Move killers[MAX_PLY];
    int16_t history[2][HISTORY_SIZE]; // By side and move: how often it has cut off, against failing to.
    Variation variations[MAX_PLY];    // The best line found from each ply.

    int line_count;
    Line lines[MAX_MOVES]; // One for each root move, best first.

    alignas(CACHE_LINE) _Atomic uint64_t published_nodes; // For other threads to read.
} Worker;

// Forgets what earlier searches taught the move order.
void worker_clear(Worker *worker);

// Publishes the count of nodes, checks every reason to stop, and returns `worker->stopped`.
bool worker_poll(Worker *worker);

ALWAYS_INLINE bool worker_should_stop(Worker *worker) {
    return UNLIKELY(worker->nodes >= worker->next_poll) && worker_poll(worker);
}
