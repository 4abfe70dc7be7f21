// What a person sees on standard error.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One line, under the program's name and free of control characters.
__attribute__((format(printf, 1, 2))) void notice(const char *format, ...);

// Whether it is time for another line of progress. `shown_us` starts as clock_us().
bool notice_is_due(int64_t *shown_us);

typedef struct {
    char text[32];
} Duration;

// In the unit that suits it, from seconds to years.
Duration notice_duration(double seconds);
