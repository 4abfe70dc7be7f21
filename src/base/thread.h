// Threads with room for the deepest search. Some systems give a new one as little as 128 KB of stack.
#pragma once

#include <pthread.h>

#include "base/error.h"

bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context, Error *error);
