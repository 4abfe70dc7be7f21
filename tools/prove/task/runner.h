// Runs a task on this machine.
#pragma once

#include "prove/task/task.h"

// Runs --concurrency jobs at a time and shows the progress. A job that another's result makes needless is
// stopped. `caught` gets SIGINT or SIGTERM where one ended the run, and else 0. A run that ends by a signal,
// --seconds or --shard is STATUS_DONE too.
Status runner_run(Task *task, int *caught, Error *error);
