#include <inttypes.h>
#include <stdio.h>

#include "prove/commands/commands.h"
#include "prove/commands/status.h"

static bool write_proof(Task *task, Error *error) {
    ProofBuilder builder =
        proof_builder_open(task->oracle.variant, &task->focus_path.end, task->focus->result);
    bool is_written = flags_may_write_out(&task->flags, PROOF_FORMAT, error) &&
                      task_merge(task, &builder, error) &&
                      proof_file_write(&builder.proof, task->flags.out, error);
    if (is_written) {
        status_print_solution(task);
        printf("the proof lists %" PRId64 " positions\n", builder.proof.lost_count);
    }
    proof_builder_close(&builder);
    return is_written;
}

Status command_merge(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    bool is_written = task_require_done(&task, error) && write_proof(&task, error);
    task_close(&task);
    return is_written ? STATUS_DONE : STATUS_FAILED;
}
