// Shard K of N takes every Nth item of a list of work, from the Kth.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    int64_t number, count; // From 1.
} Shard;

#define SHARD_WHOLE ((Shard){1, 1})

// Reads K/N.
bool shard_parse(const char *text, Shard *shard, Error *error);

// Items count from 0.
static inline bool shard_holds(Shard shard, int64_t item) {
    return item % shard.count == shard.number - 1;
}
