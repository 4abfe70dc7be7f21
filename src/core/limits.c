#include "core/limits.h"

#include "base/clock.h"

Limits limits_none(void) {
    return (Limits){.depth = NO_LIMIT,
                    .nodes = NO_LIMIT,
                    .mate = NO_LIMIT,
                    .movetime_ms = NO_LIMIT,
                    .clock_ms = {NO_LIMIT, NO_LIMIT},
                    .increment_ms = {NO_LIMIT, NO_LIMIT},
                    .moves_to_go = NO_LIMIT,
                    .start_us = clock_us()};
}
