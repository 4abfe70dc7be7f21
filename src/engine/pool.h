// Threads that sleep between jobs.
#pragma once

#include "base/error.h"

typedef struct Pool Pool;
typedef void PoolJob(void *context, int index);

// `size` counts the caller's own thread. NULL on failure.
Pool *pool_create(int size, Error *error);
void pool_destroy(Pool *pool);

// Runs the job once for each index, the first on the caller's thread, and returns when all have ended.
void pool_run(Pool *pool, PoolJob *job, void *context);
