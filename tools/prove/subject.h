// The position that a command is about, and an engine to work on it.
#pragma once

#include "engine/engine.h"
#include "prove/flags.h"

typedef struct {
    Engine *engine;
    const Variant *variant;
    Position root;
} Subject;

// From --variant, --fen, --hash and --threads. Nothing needs closing where this fails.
bool subject_open(Subject *subject, const Flags *flags, Error *error);
void subject_close(Subject *subject);

// The best line from any position; it lasts until the engine is next used. `signals` may be NULL.
const Line *subject_search(const Subject *subject, const Position *position, const Limits *limits,
                           const Signals *signals);

// What a search of --think nodes makes of a position. `among` may be empty for all moves.
const Line *subject_advice(const Subject *subject, const Flags *flags, const Position *position,
                           const MoveList *among);

// Whether the side to move at the root should win, by --guess, --expect or advice, and the move of --guess or
// MOVE_NONE.
bool subject_expectation(const Subject *subject, const Flags *flags, bool *wins, Move *guess, Error *error);

// The legal moves, without those that mirror an earlier one.
void subject_distinct_moves(const Subject *subject, const Position *position, MoveList *moves);

// The board and the side, as a proof has them.
void subject_fen(const Subject *subject, const Position *position, char fen[FEN_SIZE]);
