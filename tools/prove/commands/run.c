#include <signal.h>
#include <stdio.h>

#include "common/cli/program.h"
#include "prove/commands/commands.h"
#include "prove/commands/status.h"
#include "prove/task/runner.h"

// After a signal the program ends by it, so that a shell's loop ends too.
Status command_run(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    int caught;
    Status status = runner_run(&task, &caught, error);
    bool is_done = task_is_done(&task);
    if (status == STATUS_DONE && is_done) status_print_solution(&task);
    task_close(&task);
    if (status != STATUS_DONE) return status;
    if (!is_done) program_warn("the task is not done; `run` goes on from here");
    if (caught && fflush(stdout) == 0) raise(caught);
    return is_done ? STATUS_DONE : STATUS_UNFINISHED;
}
