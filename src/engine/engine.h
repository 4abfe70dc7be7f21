// One engine: a variant, a game, the tables and the threads. It prints nothing. Call it from one thread at
// a time; other threads reach a running search through its Signals alone.
#pragma once

#include "core/game.h"
#include "core/limits.h"
#include "core/proof.h"
#include "core/report.h"
#include "core/settings.h"
#include "engine/eval_files.h"
#include "solver/proof_table.h"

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

typedef struct {
    Verdict wins; // For the side to move.
    Move move;    // A winning one; MOVE_NONE where there is none, or the verdict came without.
    uint64_t nodes;
} ProofAttempt;

// Runs the bare solver on one thread for about `budget` nodes. Proofs are shared only between calls with the
// same `salt`, so a new one measures the whole cost of a position.
ProofAttempt engine_try_proof(Engine *engine, const Position *position, uint64_t budget, uint64_t salt);

// The same with the solver's lower level alone, whose costs are what a policy network learns.
ProofAttempt engine_try_depth_first(Engine *engine, const Position *position, uint64_t budget, uint64_t salt);

// As engine_try_proof with no salt, for a position that is expected to be won. Where the solver has just
// proven that, it answers in less time than a node takes.
ProofAttempt engine_advise(Engine *engine, const Position *position, uint64_t budget);

// Takes what no longer matters out of a position, which is then good only for the solver and for a FEN, and
// lists its non-dominated moves. False, with nothing changed, where it has a static solution.
bool engine_candidates(Engine *engine, Position *position, MoveList *moves);

// As dfpn_expand, for a win, and blind to all earlier proofs. solver/dfpn.h defines the result.
struct Expansion;
void engine_expand(Engine *engine, const Position *position, struct Expansion *expansion);

typedef struct {
    Verdict wins; // For the side to move, as far as the table knows.
    Move move;    // As in a ProofAttempt.
    double nodes; // What a fresh solve may take: the larger of what was spent and what the game expects.
} KnownResult;

// What the solver knows of a position without searching it.
KnownResult engine_recall(Engine *engine, const Position *position);

// As dfpn_numbers, for a win.
DfpnEntry engine_proof_numbers(Engine *engine, const Position *position);
