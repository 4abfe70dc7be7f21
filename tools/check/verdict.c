#include "verdict.h"

#include <inttypes.h>
#include <stdio.h>

// The SHA-256 is on the verdict's own line, since shards that run side by side mix their lines.
void verdict_print(const ProofFile *proof, int64_t shard, int64_t shard_count, const CheckTotals *totals) {
    if (shard_count > 1)
        printf("shard %" PRId64 "/%" PRId64 " holds, of the proof that ", shard, shard_count);
    else
        printf("verified: ");
    printf("%s %s is a %s for the side to move; the proof's SHA-256 is %s\n", proof->variant, proof->root,
           proof->root_wins ? "win" : "loss", proof->sha256);
    printf("%" PRId64 " positions, %" PRId64 " leaves, %" PRIu64 " nodes\n", totals->positions,
           totals->leaves, totals->nodes);
}

// The reason is cut to a length that leaves room for the SHA-256.
void verdict_explain(const ProofFile *proof, char *reason) {
    if (*proof->sha256) checker_fail(reason, "%.400s; the proof's SHA-256 is %s", reason, proof->sha256);
}
