// What one thread owns during a search.
#pragma once

#include <stdalign.h>

#include "core/proof.h"
#include "core/report.h"
#include "core/transposition_table.h"
#include "solver/solver.h"

enum { HISTORY_SIZE = 4096, HISTORY_MAX = 16384 };

// A move at the root.
typedef struct {
    Line line;
    Outcome proven;    // For the side that makes the move.
    bool cannot_win;   // Proven to draw at best.
    bool is_mirror;    // Leads to a mirror image of an earlier move's position.
    bool is_side_line; // A win of the book's that ranks below its main line, unless a search finds a mate.
} RootMove;

typedef struct Worker {
    NodeCounter counter;
    uint64_t ordering_nodes; // As in a Report.
    const void *rules;       // These three are copies of the search's, which saves a load at each node.
    HashTable *table;
    int age;
    struct Search *search;
    int index;                // Worker 0 keeps the time and reports.
    uint64_t table_additions; // New keys that the table has yet to grow for.

    const Book *book; // The search's while alpha-beta is to probe it, and else NULL.
    bool full_width;  // Whether alpha-beta must try every move to the full depth.
    Move killers[MAX_PLY];
    int16_t history[2][HISTORY_SIZE]; // The history heuristic's table, by side and move.
    Pv pv_table[MAX_PLY];             // The triangular PV table: the best line found from each ply.

    int root_count;
    RootMove root[MAX_MOVES]; // Best first.
    bool cannot_win;          // No root move that is still unproven wins.
    bool is_solved_by_book;

    Solver solver;

    alignas(CACHE_LINE) _Atomic uint64_t published_nodes; // For other threads to read.
} Worker;

// Forgets all that earlier searches taught it.
void worker_clear(Worker *worker);

// Publishes the count of nodes, checks every reason to stop, and returns whether the node counter has
// stopped.
bool worker_poll(Worker *worker);
