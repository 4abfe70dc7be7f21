// How a batch's counts are written down as the inputs of a network.
#pragma once

#include <stdalign.h>
#include <string.h>

#include "core/network_sum.h"
#include "games/isolation/batch.h"

enum { COUNT_ROWS = 64 }; // For each count; a larger one takes the last row.

// One input of each position, times HIDDEN_STEP: scaling it here, in vectors, spares a shift for each row.
typedef uint64_t CountLanes[BATCH];

typedef struct {
    CountLanes *next;
} InputWriter;

ALWAYS_INLINE void write_inputs(InputWriter *writer, Words values) {
    values *= HIDDEN_STEP;
    memcpy(writer->next++, &values, sizeof values);
}

ALWAYS_INLINE void write_capped(InputWriter *writer, Words values) {
    write_inputs(writer, words_min(values, words_of(COUNT_ROWS - 1)));
}

ALWAYS_INLINE size_t byte_row(int byte, uint8_t squares) {
    return (size_t)256 * (size_t)byte + squares;
}
