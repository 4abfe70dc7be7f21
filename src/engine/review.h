// Game review: the exact result of each position of a game, which shows the moves that threw a result away.
#pragma once

#include "engine/engine.h"

typedef struct {
    // For the side to move before each ply, and after the last. OUTCOME_UNKNOWN where it was not proven.
    Outcome outcomes[MAX_GAME_PLIES + 1];
} Review;

// A review that knows nothing yet.
Review review_empty(void);

// Adds to what `review` knows. Solves the engine's game from its end backwards, since each proof makes the
// one before it cheaper. It takes about `movetime_ms` at most, and ends sooner at `signals`. The game and the
// settings are left as they were.
void review_game(Engine *engine, int64_t movetime_ms, const Signals *signals, Review *review);
