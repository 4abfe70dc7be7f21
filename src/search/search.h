// What the threads of one search share, and the limits that they keep together.
#pragma once

#include "core/book.h"
#include "core/limits.h"
#include "core/settings.h"
#include "core/time_management.h"
#include "core/variant.h"
#include "search/worker.h"

typedef struct Search {
    const Variant *variant;
    Position root;
    const Book *book; // NULL for none. This and the next may be set after search_begin.
    bool is_won;      // Whether the book or an earlier search proved the root won. The move may be unknown.
    const Limits *limits;
    const Settings *settings;
    const Signals *signals;
    Reporter reporter;
    HashTable *table;
    ProofTable *proofs;
    int age; // The table's, as core/transposition_table.h has it.
    Worker *workers;
    int worker_count;
    Line *lines; // Room for MAX_MOVES: the lines as the caller may see them.

    // Set by search_begin, and afterwards written by worker 0 alone.
    int line_count;
    TimeBudget budget;
    int64_t clock_start_us; // When the time began to be charged.
    bool pondering;
    atomic_bool finished;

    atomic_int root_answers; // How often any worker has solved a node at the root.
} Search;

// Readies the search and its workers, once the first group of fields is filled.
void search_begin(Search *search);

static inline bool search_is_timed(const Search *search) {
    return search->budget.hard_us != NO_DEADLINE;
}

// Tells every other worker to stop.
void search_finish(Search *search);

// The time charged so far: none while pondering. For worker 0.
int64_t search_charged_us(Search *search);

// The lines and the totals so far, returned or passed to the reporter. For worker 0.
Report search_report(const Search *search);
void search_send_report(const Search *search);
