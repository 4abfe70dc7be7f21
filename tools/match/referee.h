// Plays one game between two running engines: keeps the clocks, checks the moves and adjudicates forfeits.
#pragma once

#include "match/standings.h"

typedef struct {
    UciClient *client;
    const EngineConfig *engine;
    uint64_t seed; // For its {seed} options.
} Player;

// Plays on from `record->game`, and fills in the moves, the result and the termination tags. An engine
// that is at fault loses, and is killed. False where the game is void: the match was stopped, or a stall of
// the machine made an engine give up.
bool referee_play(const Player players[2], PgnRecord *record, Termination *termination);
