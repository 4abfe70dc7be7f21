// One game between two running engines.
#pragma once

#include "match/standings.h"

typedef struct {
    UciClient *client;
    const Entrant *entrant;
    uint64_t seed; // For its options that take one.
} Seat;

// Plays on from `record->game`, and fills in the moves, the result and the tags that tell of the end. An
// engine that is at fault loses, and is no longer running afterwards. False where the game was cancelled.
bool referee_play(const Seat seats[2], PgnRecord *record, Ending *ending);
