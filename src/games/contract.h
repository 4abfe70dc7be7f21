// The game contract: what a header in games/list.h must provide. games/tictactoe/tictactoe.h is the smallest
// example. A game of Isolation gets all of it from its traits. A game's header defines:
//
//   game_info          a GameInfo: its name and its summary
//   Rules              read-only tables for one variant
//   State              a position, small enough to copy on every move
//   STATE_MAX_MOVES    a proven bound on the legal moves of any position
//   STATE_MAX_PLIES    a proven bound on state_plies_left
//
// and the functions declared below. Every move passes the turn; a turn of two steps is one move.
#pragma once

#include <assert.h>
#include <string.h>

#include "base/compiler.h"
#include "base/random.h"
#include "core/proof.h"
#include "core/score.h"
#include "core/variant.h"

// The default lets editors and linters see real code.
#ifndef GAME_HEADER
#define GAME_HEADER "games/isolation/pieces/queen.h"
#define GAME_INSTANCE queen64_instance
#endif

#include GAME_HEADER

// `rules` arrives zeroed.
static inline void rules_init(Rules *rules, const Variant *variant);

// The diagram has the variant's size. Refuse what the search could not handle.
static inline bool state_from_diagram(const Rules *rules, const Diagram *diagram, State *state, Error *error);

// The diagram arrives empty, with its size and side set.
static inline void state_to_diagram(const Rules *rules, const State *state, Diagram *diagram);

// No two legal moves may share a spelling, whatever the notation and the letter case.
static inline void state_move_text(const Rules *rules, const State *state, Move move, Notation notation,
                                   char *text);

// Writes the legal moves, ordered by destination from a1, and returns their number: 0 exactly where the game
// is over.
static inline int state_moves(const Rules *rules, const State *state, Move *moves);
static inline State state_after(const Rules *rules, const State *state, Move move);

// OUTCOME_UNKNOWN while the game goes on.
static inline Outcome state_outcome(const Rules *rules, const State *state);
static inline int state_side(const State *state);

// No game from here lasts longer. It falls by at least one with every move.
static inline int state_plies_left(const Rules *rules, const State *state);

// Uniform over 64 bits, and equal only where all play from here is the same.
static inline uint64_t state_key(const State *state);

// An estimate for the side to move in an unfinished game. The search keeps it in range and off 0.
static inline int state_evaluate(const Rules *rules, const State *state);

// Adds the terms whose scores sum to state_evaluate.
static inline void state_trace(const Rules *rules, const State *state, EvalTrace *trace);

// The rest is optional. A game declares its capabilities in one block of macros, each 1 or 0; one that it
// leaves out is 0. PROVIDES_ says that it has the function below, and the others say what its rules are like.

// What state_moves returns, without the list.
#if !PROVIDES_MOVE_COUNT
static inline int state_move_count(const Rules *rules, const State *state) {
    Move moves[STATE_MAX_MOVES];
    return state_moves(rules, state, moves);
}
#endif

// For a game with hundreds of moves: the one that `text` seems to spell. Only the speed of reading depends on
// it, since the guess is checked.
#if PROVIDES_GUESS_MOVE
static inline Move rules_guess_move(const Rules *rules, const char *text);
#endif

// For a game whose rules are the same in every reflection and rotation of the board.
#if IS_SYMMETRIC
enum { GAME_IS_SYMMETRIC = 1 };
#else
enum { GAME_IS_SYMMETRIC = 0 };
#endif

// The canonical key: like state_key, but symmetric positions may share it, where that pays.
#if !PROVIDES_CANONICAL_KEY
static inline uint64_t state_canonical_key(UNUSED const Rules *rules, const State *state) {
    return state_key(state);
}
#endif

// Scores `moves` for the side that makes them, by the result as score_of_end has it at ply 0, or else by
// score_of_estimate of state_evaluate. Stops after a score of `enough` or more, and returns how many it
// wrote.
#if !PROVIDES_SCORE_MOVES
static inline int state_score_moves(const Rules *rules, const State *state, const Move *moves, int count,
                                    int enough, int *scores) {
    for (int i = 0; i < count; i++) {
        State next = state_after(rules, state, moves[i]);
        Outcome outcome = state_outcome(rules, &next);
        scores[i] = outcome == OUTCOME_UNKNOWN ? -score_of_estimate(state_evaluate(rules, &next))
                                               : -score_of_end(outcome, 0);
        if (scores[i] >= enough) return i + 1;
    }
    return count;
}
#endif

// For a game whose evaluation is fitted to results, at OUTPUT_ONE for each unit of log-odds. The
// search then orders moves by their static scores, and uses late move reductions.
#if FITTED_EVALUATION
enum { GAME_REDUCES = 1 };
#else
enum { GAME_REDUCES = 0 };
#endif

// How promising a move looks, within ±16,000. The search tries higher ordering scores first.
#if !PROVIDES_ORDERING_SCORE
static inline int state_ordering_score(const Rules *rules, const State *state, Move move) {
    State next = state_after(rules, state, move);
    Outcome outcome = state_outcome(rules, &next);
    return outcome == OUTCOME_UNKNOWN ? -score_of_estimate(state_evaluate(rules, &next)) : -16000 * outcome;
}
#endif

// The non-dominated moves, in any order: state_moves, without those that do no better than one that is left,
// in result or in distance.
#if !PROVIDES_DOMINANCE_PRUNING
static inline int state_undominated_moves(const Rules *rules, const State *state, Move *moves) {
    return state_moves(rules, state, moves);
}
#endif

// Forward pruning, for a game too wide to search in full: the few moves that look best with `depth` plies to
// go, and none only where the game is over. They may miss the best, so their failure proves nothing.
#if PROVIDES_FORWARD_PRUNING
enum { GAME_FORWARD_PRUNES = 1 };
#else
enum { GAME_FORWARD_PRUNES = 0 };
static inline int state_forward_pruned_moves(const Rules *rules, const State *state, UNUSED int depth,
                                             Move *moves) {
    return state_undominated_moves(rules, state, moves);
}
#endif

enum { GAME_IS_SELECTIVE = GAME_REDUCES || GAME_FORWARD_PRUNES };

// The moves of an unfinished game that upset its evaluation. They get a quiescence search.
#if PROVIDES_CAPTURES
enum { GAME_HAS_CAPTURES = 1 };
#else
enum { GAME_HAS_CAPTURES = 0 };
static inline int state_captures(UNUSED const Rules *rules, UNUSED const State *state,
                                 UNUSED Move *moves) { // NOLINT(readability-non-const-parameter)
    return 0;
}
#endif

// The counts for the player `side`, who need not be to move. Without it, the heuristics are refused.
#if PROVIDES_MOBILITY
static inline Mobility state_mobility(const Rules *rules, const State *state, int side);
#endif

// PROVIDES_ORIGIN is for a game that reads and writes a Diagram's `origin`.

// For showing a position: sets each of the diagram's cells to whether it is closed for this turn only.
#if PROVIDES_CLOSED_CELLS
static inline void state_closed_cells(const Rules *rules, const State *state, bool closed[MAX_SQUARES]);
#endif

// For a game that is never drawn, which then has one goal to solve and not two.
#if NEVER_DRAWN
enum { GAME_HAS_DRAWS = 0 };
#else
enum { GAME_HAS_DRAWS = 1 };
#endif

// With PROVIDES_PARTITION_SEARCH, a game has a lower level of its own for the solver, and names that file in
// LOWER_LEVEL_HEADER. It replaces games/depth_first.h, and the game needs none of the next three functions.

// A static solution: the exact result, where that is cheap to tell; never OUTCOME_UNKNOWN for a finished
// game. It may simplify `state` to one with the same result and the same moves, whose state_key is then void.
// Where it searches, it counts on `counter` and gives up when that stops.
#if !PROVIDES_STATIC_OUTCOME
static inline Outcome state_static_outcome(const Rules *rules, State *state, UNUSED NodeCounter *counter,
                                           UNUSED Scratch *scratch) {
    return state_outcome(rules, state);
}
#endif

// Like state_static_outcome, for a game in which one goal is cheaper to decide than the exact result.
#if !PROVIDES_STATIC_VERDICT
ALWAYS_INLINE Verdict state_static_verdict(const Rules *rules, State *state, Outcome goal,
                                           NodeCounter *counter, Scratch *scratch) {
    return verdict_of(state_static_outcome(rules, state, counter, scratch), goal);
}
#endif

// The moves that a proof must consider in a position that state_static_outcome left open: each of the others
// loses, or does no better than one of these.
#if !PROVIDES_CANDIDATES
static inline int state_candidates(const Rules *rules, const State *state, Move *moves) {
    return state_undominated_moves(rules, state, moves);
}
#endif

// Equal only for positions with the same result. The default has only the 64 bits of state_canonical_key:
// enough where that is exact, or the proofs are short.
#if !PROVIDES_PROOF_KEY
static inline ProofKey state_proof_key(const Rules *rules, const State *state) {
    uint64_t key = state_canonical_key(rules, state);
    return (ProofKey){key, (uint32_t)mix64(key)};
}
#endif

// For any position, finished or not. Only the solver's speed depends on it.
#if !PROVIDES_PRIOR
static inline Prior state_prior(const Rules *rules, const State *state) {
    Outcome outcome = state_outcome(rules, state);
    if (outcome != OUTCOME_UNKNOWN) return (Prior){SCORE_ESTIMATE_MAX * outcome, 0};
    return (Prior){score_of_estimate(state_evaluate(rules, state)),
                   COST_DOUBLING * min_int(state_plies_left(rules, state), 40)};
}
#endif

// What state_prior and state_evaluate say after each of `moves`, none of which ends the game unless
// `estimates` is NULL. In that case only the log_odds are wanted.
#if !PROVIDES_MOVE_PRIORS
static inline void state_move_priors(const Rules *rules, const State *state, const Move *moves, int count,
                                     Prior *priors, int *estimates) {
    for (int i = 0; i < count; i++) {
        State next = state_after(rules, state, moves[i]);
        priors[i] = state_prior(rules, &next);
        if (estimates) estimates[i] = state_evaluate(rules, &next);
    }
}
#endif

// What the cost network says of a position; `costs` gets the same after each of `moves`. For isolde-train,
// state_graph gives that network's inputs. A game that has no cost network needs neither.
#if !PROVIDES_PROOF_COSTS
static inline ProofCosts state_costs(UNUSED const Rules *rules, UNUSED const State *state,
                                     UNUSED const Move *moves, int count, ProofCosts *costs) {
    for (int i = 0; i < count; i++) costs[i] = (ProofCosts){0};
    return (ProofCosts){0};
}

static inline void state_graph(UNUSED const Rules *rules, UNUSED const State *state, Graph *graph) {
    graph->count = graph->output_count = 0;
}
#endif

// A network's shape, which is all zero where the game has none with those features; and for isolde-train, the
// inputs of a position, under the symmetry that `image` picks; 0 is the identity.
#if !PROVIDES_NETWORKS
static inline NetworkShape game_network_shape(UNUSED NetworkKind kind, UNUSED FeatureSet features) {
    return (NetworkShape){0};
}

static inline void state_network_inputs(UNUSED const Rules *rules, UNUSED const State *state,
                                        UNUSED NetworkKind kind, UNUSED FeatureSet features, UNUSED int image,
                                        NetworkInputs *inputs) {
    inputs->count = inputs->head = 0;
}
#endif

_Static_assert(sizeof(State) <= sizeof(Position), "a State must fit in a Position");
_Static_assert((int)STATE_MAX_MOVES <= (int)MAX_MOVES, "a MoveList must hold every legal move");
_Static_assert((int)STATE_MAX_PLIES <= (int)MAX_GAME_PLIES, "a Game must hold the longest game");

static inline State state_of(const Position *position) {
    State state;
    memcpy(&state, position, sizeof state);
    return state;
}

static inline Position position_of(const State *state) {
    Position position = {{0}};
    memcpy(&position, state, sizeof *state);
    return position;
}
