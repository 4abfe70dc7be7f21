// Runs a task's jobs on this machine.
#pragma once

#include "prove/task.h"

// Runs --concurrency jobs at a time until the task is done, and shows its progress. Each thread keeps its
// table from one job to the next. A job that another's result has made needless is stopped.
bool runner_run(Task *task, Error *error);
