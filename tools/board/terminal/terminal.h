// A game against the engine, on standard input and output.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { TERMINAL_MAX_SKILL = 20 };

typedef struct {
    const char *variant;
    const char *fen; // NULL for the variant's start.
    int human_side;  // 0 where the person is the first player.
    int64_t skill, movetime_ms;
} TerminalSetup;

// Returns at `quit` or the end of the input. False where the variant or the FEN is bad.
bool terminal_play(const TerminalSetup *setup, Error *error);
