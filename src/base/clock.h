#pragma once

#include <stdint.h>

// Microseconds on a clock that never runs backwards. Only differences have a meaning.
int64_t clock_us(void);
