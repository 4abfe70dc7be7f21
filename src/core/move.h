// Moves and results as every game shares them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Each game packs its own meaning into a move. A move has a meaning only in its position.
typedef uint16_t Move;

enum {
    MOVE_NONE = 0xFFFF,
    MAX_MOVES = 784,      // Each game asserts that its own proven bound fits.
    MAX_GAME_PLIES = 512, // Likewise.
    MOVE_TEXT_SIZE = 16,
};

typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

static inline bool move_list_has(const MoveList *list, Move move) {
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] == move) return true;
    return false;
}

typedef enum {
    NOTATION_PLAIN,
    NOTATION_FAIRY, // Fairy-Stockfish's spelling.
    NOTATION_SHORT, // The least that input may say, such as the destination alone.
} Notation;

// For the side to move. The first three negate to the other side's view.
typedef enum { OUTCOME_LOSS = -1, OUTCOME_DRAW = 0, OUTCOME_WIN = 1, OUTCOME_UNKNOWN = 2 } Outcome;

// The same result, for the other side.
static inline Outcome outcome_reversed(Outcome outcome) {
    return outcome == OUTCOME_UNKNOWN ? outcome : (Outcome)-outcome;
}
