// One engine: a variant, a game, the tables and the threads. It prints nothing. Call it from one thread at
// a time; other threads reach a running search through its Signals alone.
#pragma once

#include "core/game.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/settings.h"
#include "engine/eval_files.h"

enum { DEFAULT_HASH_MB = 64, MAX_HASH_MB = 1 << 20, MAX_THREADS = 256 };

typedef struct Engine Engine;

// On the default variant's start. NULL on failure.
Engine *engine_create(Error *error);
void engine_destroy(Engine *engine);

// Each of these changes nothing where it fails. A new variant starts its game, empties the tables, and gets
// those of the EvalFiles that are for its board.
bool engine_set_variant(Engine *engine, const char *name, Error *error);
bool engine_set_hash(Engine *engine, int megabytes, Error *error);
bool engine_set_threads(Engine *engine, int count, Error *error);

// Forgets all that earlier searches learned, so that the next one runs as on a new engine.
void engine_clear(Engine *engine);

// The caller may change both between searches, except for the game's variant. Settings must stay in their
// ranges, so a user's values go through engine/options.h.
Game *engine_game(Engine *engine);
Settings *engine_settings(Engine *engine);

// Searches the game's current position, reporting each completed depth, until a limit is reached, the
// result is certain or `signals` says stop. It never waits: holding back the answer to `go infinite` is the
// caller's job. The final report has the true totals, and lasts until the engine is next used. It always
// has a line, whose first move is the one to play; for a finished game that line is empty, at depth 0,
// with the score -SCORE_MATE, 0 or SCORE_PROVEN.
Report engine_search(Engine *engine, const Limits *limits, const Signals *signals, Reporter reporter);

// What the built-in book says of a position, at once. OUTCOME_UNKNOWN without OwnBook.
Outcome engine_book_outcome(const Engine *engine, const Position *position);

// Counts the leaves `depth` plies below `position`; false where it was stopped first.
bool engine_perft(Engine *engine, const Position *position, int depth, const Signals *signals,
                  uint64_t *leaves);

// For EvalFile and for training: the variant, whose networks the caller may change between searches. Call
// engine_clear afterwards.
Variant *engine_variant(Engine *engine);
EvalFiles *engine_eval_files(Engine *engine);
