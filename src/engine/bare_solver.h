// An engine's solver with no search around it, for isolde-prove and isolde-train. It uses no book.
#pragma once

#include "engine/engine.h"
#include "solver/dfpn.h"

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

// As dfpn_expand, for a win, and blind to all earlier proofs.
void engine_expand(Engine *engine, const Position *position, Expansion *expansion);

typedef struct {
    Verdict wins; // For the side to move, as far as the table knows.
    Move move;    // As in a ProofAttempt.
    double nodes; // What a fresh solve may take: the larger of what was spent and what the game expects.
} KnownResult;

// What the solver knows of a position without searching it.
KnownResult engine_recall(Engine *engine, const Position *position);

// As dfpn_numbers, for a win.
DfpnEntry engine_proof_numbers(Engine *engine, const Position *position);
