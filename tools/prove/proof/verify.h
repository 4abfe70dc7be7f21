// Runs the checker on a proof file, with an engine of its own as the advisor.
#pragma once

#include "check/checker.h"
#include "prove/oracle.h"
#include "prove/proof/proof_file.h"

// Sees each piece of advice on its way to the checker. Returning false makes the checker give up.
typedef struct {
    bool (*hear)(void *context, int move);
    void *context;
} AdviceListener;

typedef struct {
    int table_mb;            // For the checker. The engine gets --hash.
    AdviceListener listener; // May be {0}.
    ProofFile proof;         // As it was read. Free it whatever the status.
    CheckTotals totals;
} Verification;

// Checks the --shard of a proof within --limit, and shows the progress. An error names the file and the
// proof's SHA-256.
Status verify_file(Verification *verification, const char *path, const Flags *flags, Error *error);

// Its two halves, for a caller with something to look at before a long check.
Status verify_read(ProofFile *proof, const char *path, Error *error);
Status verify_proof(Verification *verification, const char *path, const Flags *flags, Error *error);
