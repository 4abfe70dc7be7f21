// What an engine said of a move, and how long it took. All zeros means that nothing is known.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { NOTE_UNSCORED, NOTE_CP, NOTE_MATE } NoteScore;

typedef struct {
    NoteScore kind;
    int score; // For the side that moved: the N of `cp N` or `mate N`.
    int depth;
    bool is_timed;
    int64_t time_us;
} MoveNote;
