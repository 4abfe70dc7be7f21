// A task's progress as an append-only log, one record (a "fact") a line; README.md has the format.
//
// Each line has its own checksum and means the same wherever it stands, so ledgers merge by union, and damage
// loses only the lines that it touches.
#pragma once

#include "common/key_map.h"
#include "prove/oracle.h"
#include "prove/task/path.h"

#define LEDGER_SUFFIX ".ledger"

enum { MAX_STRATEGY_BYTES = 4 << 20, MAX_LEDGER_BYTES = 1 << 30 };

typedef enum {
    FACT_WIN, // A job's result for the side to move, which the checker has accepted.
    FACT_LOSS,
    FACT_SPLIT, // The position is proven by way of its moves, since a job there ran over its budget.
    FACT_OPEN,  // The solver's proof numbers, after a job there or at its parent that did not finish.
} FactKind;

typedef struct {
    FactKind kind;
    Path path;
    int64_t nodes; // 0 for a result that came from a proof file, whose cost nobody knows.
    double seconds;

    // Of a result.
    double check_seconds;
    const char *strategy; // As strategy.h has it.

    // Of an open position.
    int64_t work; // All the nodes that jobs have spent on it so far: at least 1.
    ProofNumbers numbers;
} Fact;

typedef struct {
    const Variant *variant;
    Position root;
    Text header; // Seeds every checksum, so that a line fits no other task.
    KeyMap seen; // The hashes of the lines read.

    Text path; // Of the file to append to, which is opened by the first new fact.
    int descriptor;
    bool is_dirty;
} Ledger;

Ledger ledger_open(const Variant *variant, const Position *root, const char *path);
void ledger_close(Ledger *ledger);

// Reads a line without its checksum. The fact's strategy points into the line.
bool ledger_parse_fact(const Ledger *ledger, const char *line, Fact *fact, Error *error);

// The fact lasts only during the call.
typedef bool (*FactHandler)(void *context, const Fact *fact, Error *error);

// Hands on the facts of one file that this ledger has not read before, and warns of damaged lines. Fails
// where the handler does, or the file is unreadable, too large, or of another task or version.
bool ledger_read(Ledger *ledger, const char *path, FactHandler handle, void *context, Error *error);

// Appends in one write. The fact survives a killed process at once, and a power cut after ledger_sync.
bool ledger_append(Ledger *ledger, const Fact *fact, Error *error);
bool ledger_sync(Ledger *ledger, Error *error);
