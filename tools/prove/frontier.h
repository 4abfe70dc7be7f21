// A task's frontier: the jobs that could run now. For the commands that run no job themselves.
#pragma once

#include "prove/task.h"

typedef enum {
    FRONTIER_READ_ONLY, // Makes the missing guesses, and records nothing.
    FRONTIER_RECORD,    // Records them.
} FrontierMode;

// Adds their nodes to the empty `steps`, which the caller frees. Unchecked proof files count as true.
bool frontier_list(Task *task, FrontierMode mode, DagList *steps, Error *error);
