#include "check/verdict.h"
#include "prove/commands/commands.h"
#include "prove/proof/verify.h"

Status command_check(const Flags *flags, Error *error) {
    Verification verification = {.table_mb = (int)flags->hash};
    Status status = verify_file(&verification, flags->paths[0], flags, error);
    if (status == STATUS_DONE)
        verdict_print(&verification.proof, flags->shard.number, flags->shard.count, &verification.totals);
    proof_file_free(&verification.proof);
    return status;
}
