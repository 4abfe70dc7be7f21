#include "prove/schedule/schedule.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "solver/dfpn.h"

enum {
    FIRST_DIVISOR = 32, // A position's first job gets --job-nodes over this. Each later one doubles its work,
    OVERRUN = 4,        // until that is this many times --job-nodes. Then it is split.
};

typedef struct {
    const Goal *goal;
    uint64_t stamp;
    const NodePath *last;
    NodePath selected;
    Step *step;
} Selector;

static bool is_in_shard(const Goal *goal, const DagNode *node) {
    return shard_holds(goal->shard, (int64_t)(node->key >> 1));
}

// Returns whether a job was found, as do the functions below. Short jobs let the proof numbers turn elsewhere
// in time. A target has no rival, and needs none.
static bool offer_job(Selector *selector, DagNode *node, int ply) {
    if (node->is_busy) return false;
    const Goal *goal = selector->goal;
    int64_t first = goal->job_nodes / FIRST_DIVISOR + 1, left = OVERRUN * goal->job_nodes - node->work;
    int64_t nodes = ply > 0 && node->work < left ? node->work : left;
    if (nodes < first) nodes = first;
    Path path = dag_path_to(goal->dag, selector->selected.nodes[0]);
    for (int i = 1; i <= ply; i++)
        path_push(&path, goal->dag->oracle->variant,
                  dag_move_to(goal->dag, &path.end, selector->selected.nodes[i]));
    selector->selected.length = ply + 1;
    *selector->step = (Step){path, nodes, node->work, .may_split = nodes >= left};
    return true;
}

static bool select_below(Selector *selector, DagNode *node, int ply, Expectation inherited);

// Shards see only their own new proof numbers, so above the positions that they share out, each keeps to the
// first move that it takes. Otherwise it would soon turn to one where it has no share, and stop.
static bool select_at_or_node(Selector *selector, DagNode *node, int ply) {
    const Goal *goal = selector->goal;
    DagEdge *guess = most_promising(goal->dag, node);
    guess->is_pinned |= goal->shard.count > 1 && ply < goal->plies;
    return select_below(selector, guess->child, ply + 1, EXPECT_LOSS);
}

// The reply that is cheapest to refute the move above comes first. Before it come those that the solver has
// proven, while its table still has them. A worker's table also makes it the best to go on where it has been.
static double price_of(const Selector *selector, const DagEdge *edge) {
    DagNode *child = edge->child;
    ProofNumbers numbers = dag_numbers(selector->goal->dag, child);
    int others = max_int(child->workers, child->last_worker && child->last_worker != selector->last);
    if (!others && (numbers.proof == 0 || edge->is_pinned)) return 0;
    return numbers.disproof * (1 + VIRTUAL_LOSS * others);
}

static bool select_at_and_node(Selector *selector, DagNode *node, int ply) {
    struct {
        DagNode *child;
        double price;
    } replies[MAX_SQUARES];
    int count = 0;
    for (const DagEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (!dag_is_open(edge->child)) continue;
        replies[count].child = edge->child;
        replies[count++].price = price_of(selector, edge);
    }
    while (count > 0 && dag_is_open(node)) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (replies[i].price < replies[best].price) best = i;
        if (select_below(selector, replies[best].child, ply + 1, EXPECT_WIN)) return true;
        replies[best] = replies[--count];
    }
    return false;
}

static bool select_below(Selector *selector, DagNode *node, int ply, Expectation inherited) {
    const Goal *goal = selector->goal;
    if (!dag_is_open(node) || node->stamp == selector->stamp) return false;
    if (ply == goal->plies && !is_in_shard(goal, node)) return false;
    node->stamp = selector->stamp;
    selector->selected.nodes[ply] = node;
    if (!node->edges) {
        if (ply >= goal->plies && !dag_has_transposed_win(goal->dag, node))
            return offer_job(selector, node, ply);
        if (!dag_expand(goal->dag, node) || !dag_is_open(node)) return false;
    }
    return expects_loss(goal->dag, node, inherited) ? select_at_and_node(selector, node, ply)
                                                    : select_at_or_node(selector, node, ply);
}

// A worker keeps to its target, then takes the next that nobody has, and only then joins another worker.
static bool select_from_targets(Selector *selector) {
    const Goal *goal = selector->goal;
    selector->stamp = dag_new_stamp(goal->dag);
    for (int may_join = 0; may_join <= 1; may_join++) {
        for (size_t i = 0; i < goal->targets.count; i++) {
            selector->selected.target = (selector->last->target + i) % goal->targets.count;
            DagNode *target = goal->targets.nodes[selector->selected.target];
            if ((may_join || (i == 0 && selector->last->length > 0) || !target->workers) &&
                select_below(selector, target, 0, goal->expectation))
                return true;
        }
    }
    return false;
}

static void mark_path(const NodePath *selected, bool is_claimed) {
    assert(selected->length > 0 && selected->nodes[selected->length - 1]->is_busy != is_claimed);
    for (int i = 0; i < selected->length; i++) {
        selected->nodes[i]->workers += is_claimed ? 1 : -1;
        selected->nodes[i]->last_worker = selected;
    }
    selected->nodes[selected->length - 1]->is_busy = is_claimed;
}

// An expansion may prove nodes that the descent has already passed, and it then starts again.
bool schedule_claim(const Goal *goal, NodePath *selected, Step *step) {
    assert(goal->job_nodes > 0);
    Selector selector = {goal, .last = selected, .step = step};
    uint64_t proven_count;
    bool is_found;
    do {
        proven_count = goal->dag->proven_count;
        is_found = select_from_targets(&selector);
    } while (proven_count != goal->dag->proven_count &&
             (!is_found || schedule_is_obsolete(&selector.selected)));
    if (!is_found) return false;
    *selected = selector.selected;
    mark_path(selected, true);
    return true;
}

void schedule_release(const NodePath *selected) {
    mark_path(selected, false);
}

bool schedule_is_obsolete(const NodePath *selected) {
    for (int i = 0; i < selected->length; i++)
        if (!dag_is_open(selected->nodes[i])) return true;
    return false;
}

static double cheaper_number(const DagNode *node) {
    return dag_is_open(node) ? fmin(node->numbers.proof, node->numbers.disproof) : 0;
}

static int compare_targets(const void *a, const void *b) {
    double first = cheaper_number(*(DagNode *const *)a), second = cheaper_number(*(DagNode *const *)b);
    return (first > second) - (first < second);
}

void schedule_sort_targets(Goal *goal) {
    DagList *targets = &goal->targets;
    for (size_t i = 0; i < targets->count; i++)
        if (dag_is_open(targets->nodes[i])) dag_numbers(goal->dag, targets->nodes[i]);
    if (targets->count) qsort(targets->nodes, targets->count, sizeof(DagNode *), compare_targets);
}

size_t schedule_open_targets(const Goal *goal) {
    size_t count = 0;
    for (size_t i = 0; i < goal->targets.count; i++) count += dag_is_open(goal->targets.nodes[i]);
    return count;
}
