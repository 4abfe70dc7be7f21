// The positions above a task's jobs, as an AND/OR graph in which transpositions and symmetries are one node.
//
// Facts may come in any order. Each is backed up to its ancestors only: results at once, by the AND/OR rules,
// and proof numbers when they are next needed.
#pragma once

#include "prove/oracle.h"
#include "prove/task/ledger.h"

enum { MAX_DAG_NODES = 8000000 };

typedef struct DagNode DagNode;

typedef struct DagEdge {
    DagNode *parent, *child;
    struct DagEdge *next_in; // Another edge to the same child.
    bool is_pinned; // Followed until refuted: the user's guess, a shard's, or one above an imported job.
} DagEdge;

// A finished job.
typedef struct {
    Position position; // In the orientation that the strategy is for.
    uint64_t serial;   // Dag.proven_count just before it came.
    char strategy[];
} DagSolution;

struct DagNode {
    Position position; // In any orientation.
    uint64_t key;
    Outcome result;        // For the side to move.
    uint64_t serial;       // Dag.proven_count once it was proven. 0 where the game is over.
    DagSolution *solution; // NULL unless a job gave the result.
    DagEdge *edges;        // One for each distinct move. NULL until the node is expanded, or "split".
    int edge_count;
    DagEdge *in;          // The edges that lead here.
    DagNode *origin;      // The parent that found it. NULL for the root.
    ProofNumbers numbers; // Read them through dag_numbers.
    bool has_numbers;     // Whether they are up to date.
    int64_t work;         // Fact.work of the numbers that a job last gave it, or 0.
    double spent;         // The solver's nodes, here and below.
    bool is_recorded;     // Reading the ledger would expand it again.

    // For whoever walks the graph.
    uint64_t stamp;          // Marks it as visited; from dag_new_stamp.
    int workers;             // At this node or below it.
    const void *last_worker; // The last that was.
    bool is_busy;            // A worker has claimed this very node.
};

// Starts as {0}.
typedef struct {
    DagNode **nodes;
    size_t count, capacity;
} DagList;

void dag_list_add(DagList *list, DagNode *node);
void dag_list_free(DagList *list);

typedef struct {
    int64_t jobs, overruns;
    double solve_nodes, solve_seconds, check_seconds;
} DagTotals;

typedef struct {
    const Oracle *oracle; // For the rules and the priors. It must never search, which would change those.
    DagNode *root;
    KeyMap nodes;
    DagTotals totals;
    DagList unrecorded; // Proven with no job of their own. The ledger needs a FACT_SPLIT of each.
    uint64_t proven_count, last_stamp;
    bool is_full; // An expansion was refused.
} Dag;

Dag dag_open(const Oracle *oracle);
void dag_close(Dag *dag);

// Fails where the fact contradicts what is proven, or the graph is full.
bool dag_apply(Dag *dag, const Fact *fact, Error *error);

// Gives a node its edges, unless it has them or the game is over. This may prove it. False where full.
bool dag_expand(Dag *dag, DagNode *node);
bool dag_check_room(const Dag *dag, Error *error);

// The node at the path's end, expanding those before it. NULL where the graph is full.
DagNode *dag_follow(Dag *dag, const Path *path);

// Pins a legal move of the root. The graph must have room for its children.
void dag_pin_first_move(Dag *dag, Move move);

// Some path to the node.
Path dag_path_to(const Dag *dag, const DagNode *node);

// The move to `child` from `position`, which must be one of its parents up to symmetry.
Move dag_move_to(const Dag *dag, const Position *position, const DagNode *child);

// Whether expanding the node would find a move to a position that is already proven lost.
bool dag_has_transposed_win(const Dag *dag, const DagNode *node);

// Of an open node: from its children's, or else from its last job, or else from the networks.
ProofNumbers dag_numbers(const Dag *dag, DagNode *node);

// A mark that no node has yet.
uint64_t dag_new_stamp(Dag *dag);

static inline bool dag_is_open(const DagNode *node) {
    return node->result == OUTCOME_UNKNOWN;
}
