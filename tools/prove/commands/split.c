#include "prove/commands/commands.h"
#include "prove/task/task.h"

Status command_split(const Flags *flags, Error *error) {
    return task_create(flags->paths[0], flags, error) ? STATUS_DONE : STATUS_FAILED;
}
