// Verifies a proof by its own rules, and trusts nothing of the engine. README.md says why that is sound.
#pragma once

#include "advisor.h"
#include "proof.h"

typedef struct {
    int64_t shard, shard_count; // Shard K of N is the claim, and every Nth position from the Kth.
    uint64_t leaf_nodes;        // The most that the checker, or its advisor, may spend on one leaf.
    void (*on_progress)(void *context, int64_t done, int64_t total); // May be NULL.
    void *context;
} CheckRequest;

typedef struct {
    int64_t positions, leaves;
    uint64_t nodes, advice_calls;
    bool gave_up; // A leaf was beyond the request's limit, so the proof may still be true.
} CheckTotals;

// For one variant, and one thread at a time. It keeps what it has verified from one proof to the next.
typedef struct Checker Checker;

// `variant` is a piece type and a board, as a proof names it. `megabytes`, at least 1, is for the
// transposition table. NULL where there are no rules for it.
Checker *checker_create(const char *variant, int megabytes, Advisor advisor, char *reason);
void checker_destroy(Checker *checker); // Takes NULL too.

// Whether the proof holds. Where it does not, `reason` names the line, the move and the cause.
bool checker_verify(Checker *checker, const ProofFile *proof, const CheckRequest *request,
                    CheckTotals *totals, char *reason);
