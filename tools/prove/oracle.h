// The engine, as far as a solve uses it. Nothing that it says is trusted before the checker accepts it.
#pragma once

#include "check/advisor.h"
#include "engine/engine.h"
#include "prove/flags.h"

// For one thread at a time. Its table is never cleared, so neighbouring jobs share their work.
typedef struct {
    Engine *engine;
    const Variant *variant;
    Position root;
    Signals signals; // Any thread may set `stop`, which ends every search until it is cleared.
} Oracle;

// From --variant, --fen, --hash and --threads. Nothing needs closing where this fails.
bool oracle_open(Oracle *oracle, const Flags *flags, Error *error);
void oracle_close(Oracle *oracle);

bool oracle_is_stopped(const Oracle *oracle);

// For the side to move.
typedef struct {
    Outcome outcome; // OUTCOME_UNKNOWN unless proven.
    Move move;       // The best. MOVE_NONE where the game is over.
    int64_t nodes;
} OracleAnswer;

// Solves within about `budget` nodes, which may be NO_LIMIT.
OracleAnswer oracle_solve(Oracle *oracle, const Position *position, int64_t budget);

// Solves as if the table were empty, by mixing `salt` into its keys: use a new nonzero one for each call.
// Gives only the outcome and the nodes.
OracleAnswer oracle_solve_from_scratch(Oracle *oracle, const Position *position, int64_t budget,
                                       uint64_t salt);

// The nodes that a solve from nothing may take. `known` gets what the table has, and may be NULL.
double oracle_expected_nodes(const Oracle *oracle, const Position *position, Outcome *known);

// What proving a win and a loss for the side to move are still expected to cost, on df-pn's scale. Where the
// solver knows the result, one is 0 and the other MAX_PROOF_NUMBER.
typedef struct {
    double proof, disproof;
} ProofNumbers;

#define MAX_PROOF_NUMBER 1e18

// From the table and the networks. `work` gets the nodes that the table has as spent there, and may be NULL.
ProofNumbers oracle_numbers(const Oracle *oracle, const Position *position, int64_t *work);

// The engine's solver as the checker's advisor, which is fastest where it has just found the proof. It must
// be on the checker's variant, outlive the checker, and be idle during `checker_verify`.
Advisor advice_from_engine(Engine *engine);

// The same with the oracle's engine. Stopping the oracle makes the checker give up.
Advisor oracle_advisor(Oracle *oracle);

// The processor time that the calling thread has used.
double thread_cpu_seconds(void);
