#pragma once

#include <stdint.h>

#define NO_DEADLINE INT64_MAX

// Microseconds on a clock that never runs backwards. Only differences have a meaning.
int64_t clock_us(void);
