// The words of a verdict, which are the same from every program that checks a proof.
#pragma once

#include "checker.h"

// Prints on standard output that a shard of the proof holds, or the whole where there is one shard.
void verdict_print(const ProofFile *proof, int64_t shard, int64_t shard_count, const CheckTotals *totals);

// Adds the proof's SHA-256, where it has one, to the reason for a refusal.
void verdict_explain(const ProofFile *proof, char *reason);
