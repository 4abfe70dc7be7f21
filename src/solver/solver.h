// What one thread of the solver owns, and the parts of the solver that are compiled once for each game.
//
// The solver has two levels. Depth-first proof-number search (dfpn.h) works on the large nodes, in a table
// that all threads share. It hands each small node to a depth-first search, which has a
// thread-local table and never touches the shared one, since one miss of the cache there costs as much as
// several nodes.
#pragma once

#include <stdalign.h>
#include <stdatomic.h>

#include "core/book.h"
#include "core/variant.h"
#include "solver/proof_table.h"

// A larger table saves few nodes, and misses the processor's cache.
enum { LOCAL_TABLE_SIZE = 1280 << 10, LOCAL_TAGS = 4096, COUNTERMOVES = 128 };

// An evaluation cache. df-pn comes back to a node again and again, and this spares scoring its children anew.
enum { CACHED_SCORES = 1 << 17 };

typedef struct {
    uint32_t check; // From the node's primary key. Its secondary key picks the slot.
    int16_t log_odds, log_proof, log_disproof, estimate;
} CachedScores;

typedef struct Solver {
    const struct SolverOps *ops;
    const void *rules;
    bool has_square_networks; // Whether the policy network reads FEATURES_SQUARES.
    bool has_cost_network;
    NodeCounter *counter;
    const Book *book; // NULL for none.
    ProofTable *table;
    uint64_t table_additions; // New keys that it has yet to grow for.
    uint64_t salt;            // Mixed into every key; another value hides all earlier proofs.
    uint64_t give_up_at;      // The node count at which the current depth-first search is abandoned.

    struct Solver *next_thread; // The threads of a search form a ring; a lone one points to itself.
    atomic_int *root_answers;   // How often any of them has solved a node at the root,
    int root_answers_seen;      // and that count when this one last left the root.
    uint64_t next_peer_poll;    // The node count at which to look again at what the others have proven.

    bool is_used;                                    // Whether the next six hold anything.
    int8_t countermoves[COUNTERMOVES][COUNTERMOVES]; // The countermove history, by move and reply.
    uint64_t killer_threats[COUNTERMOVES];           // By the winner's square.
    uint32_t local_tags[LOCAL_TAGS];
    alignas(
        CACHE_LINE) unsigned char local_table[LOCAL_TABLE_SIZE]; // The depth-first search lays these two out.
    Scratch scratch;
    CachedScores cached_scores[CACHED_SCORES];

    // By ply: the key of the node that this thread is below, or 0. For the others to read.
    alignas(CACHE_LINE) _Atomic uint64_t path[MAX_GAME_PLIES + 1];
} Solver;

// Forgets all that the thread has learned, but for the shared table.
void solver_clear(Solver *solver);

// A node before any search: a position, with the goal of its side to move.
typedef struct {
    Verdict verdict;     // From a static solution or the thread-local table.
    ProofKey key;        // The rest counts only where the verdict is open.
    ProofCosts costs;    // From init_children alone, as is the next.
    int estimate;        // The evaluation; 0 where a cost network takes its place.
    Position simplified; // Without what no longer matters. Its state_key is void.
} Node;

// A verdict, and where it is VERDICT_PROVEN a move that reaches the goal. That is MOVE_NONE where the verdict
// came without one, and means nothing where the game is over.
typedef struct {
    Verdict verdict;
    Move move;
} Solution;

// Once the solver's node counter has stopped, these may leave open what they would otherwise know.
typedef struct SolverOps {
    Prior (*prior)(const void *rules, const Position *position);
    ProofCosts (*costs)(const Solver *solver, const Position *position); // Without a cost network, the prior.
    Node (*init_node)(Solver *solver, const Position *position, Outcome goal);

    // The non-dominated moves of a position whose verdict is open.
    void (*candidates)(Solver *solver, const Position *position, MoveList *list);

    // Initialises the node after each move, and returns for how many: it stops at one that reaches `goal`.
    // Unless `is_thorough`, it may leave a static solution to the node's first visit, and use cached scores.
    int (*init_children)(Solver *solver, const Position *position, Outcome goal, const MoveList *list,
                         bool is_thorough, Node *children);

    // Solves depth first, or gives up after about `budget` nodes. With none, it only tells what it knows.
    Solution (*depth_first)(Solver *solver, const Position *position, Outcome goal, uint64_t budget);

    // A winning move that the thread-local table knows of, or MOVE_NONE. It costs less than a node.
    Move (*probe_move)(Solver *solver, const Position *position);
} SolverOps;
