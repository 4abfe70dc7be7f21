// When and how a long command shows its progress.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether it is time for another line of progress. `shown_us` starts as clock_us().
bool progress_is_due(int64_t *shown_us);

typedef struct {
    char text[32];
} Duration;

// In the unit that suits it, from seconds to years.
Duration format_duration(double seconds);
