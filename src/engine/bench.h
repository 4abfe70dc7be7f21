// Fixed work on one thread, whose node count changes only where the search does.
#pragma once

#include "base/error.h"
#include "core/limits.h"

typedef struct {
    const char *variant, *fen;
    int depth;
    uint64_t nodes;
    int64_t elapsed_us;
} BenchResult;

int bench_case_count(void);

// Runs one case on an engine of its own, so that no option or earlier search can change the count.
bool bench_run_case(int index, const Signals *signals, BenchResult *result, Error *error);
