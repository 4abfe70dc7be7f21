// Chooses the next job, by job-level proof-number search: a best-first search whose leaves are whole solver
// runs. See Wu et al., "Job-Level Proof Number Search" (2013). A job that does not finish gives df-pn's own
// proof numbers, so a task goes much as one long search would.
//
// At an OR node, where the side to move is expected to win, only the cheapest move is followed. At an AND
// node all are, the most dangerous first. Selection is one descent, whatever the size of the graph.
#pragma once

#include "prove/schedule/expectation.h"

// What a task wants proven, and in what portions.
typedef struct {
    Dag *dag;
    DagList targets;         // The nodes to prove. Siblings are adjacent, so that a worker reuses its table.
    Expectation expectation; // Of each target.
    int plies;               // Jobs lie at least this far below a target.
    int64_t job_nodes;
    Shard shard;
} Goal;

// A job to run.
typedef struct {
    Path path;      // To its node, up to symmetry.
    int64_t nodes;  // The budget.
    int64_t work;   // Of the earlier jobs here.
    bool may_split; // If it does not finish, the position's moves become jobs.
} Step;

// The nodes that a worker's last selection passed. Its address stands for the worker. Starts as {0}, with
// `target` anywhere.
typedef struct {
    size_t target;
    int length;
    DagNode *nodes[MAX_SQUARES + 1]; // From the target down.
} NodePath;

// Finds a job that no other worker has, and holds it until schedule_release. False where there is none now.
bool schedule_claim(const Goal *goal, NodePath *selected, Step *step);
void schedule_release(const NodePath *selected);

// Whether other results have made a claimed step needless.
bool schedule_is_obsolete(const NodePath *selected);

// Puts the targets whose proof or disproof seems cheapest first.
void schedule_sort_targets(Goal *goal);

size_t schedule_open_targets(const Goal *goal);
