// What the solver keeps in its Table: verdicts, and how far it has come with questions that are still open.
//
// 94 bits of a key are checked: with N slots filled, a probe meets a false hit with odds of N in 2^94.
#pragma once

#include "core/proof.h"
#include "core/table.h"

// The table keeps each number to within a few per cent.
typedef struct {
    Verdict verdict;
    double work;          // The nodes spent on it.
    double to_yes, to_no; // Its proof and disproof numbers: what each answer is still expected to cost.
} Progress;

// Leaves `progress` alone where the table has none.
bool progress_find(const Table *table, ProofKey key, Progress *progress);

// Returns whether the key is new to the table.
bool progress_put(const Table *table, ProofKey key, Progress progress);
