#include "prove/progress.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"

typedef struct {
    const Dag *dag;
    double skew;    // Turns a median cost into a mean.
    uint64_t stamp; // Marks what is counted, so that a transposition counts once.
} Traversal;

typedef struct {
    double left;                       // Nodes still needed below the started siblings.
    double real, expected;             // Their whole cost, and what the model predicts for it.
    double untouched, untouched_count; // The predicted cost of the others, and their number.
} Siblings;

static double mean_cost(const Traversal *walk, DagNode *node) {
    return walk->skew * dag_expected_nodes(walk->dag, node);
}

static double left_below(const Traversal *walk, DagNode *node, Expectation inherited);

static void add_sibling(const Traversal *walk, Siblings *siblings, DagNode *node, Expectation expectation) {
    if (node->stamp == walk->stamp) return;
    node->stamp = walk->stamp;
    if (dag_is_open(node) && node->spent == 0) {
        siblings->untouched += node->edges ? fmax(left_below(walk, node, expectation), mean_cost(walk, node))
                                           : mean_cost(walk, node);
        siblings->untouched_count++;
        return;
    }
    double left = dag_is_open(node) ? left_below(walk, node, expectation) : 0;
    siblings->left += left;
    if (node->spent == 0) return;
    siblings->real += node->spent + left;
    siblings->expected += mean_cost(walk, node);
}

// Additive smoothing: the ratio counts one more sibling, which cost exactly what was expected.
static double left_in(const Siblings *siblings) {
    if (siblings->untouched_count == 0) return siblings->left;
    double unit = siblings->untouched / siblings->untouched_count;
    return siblings->left + siblings->untouched * (siblings->real + unit) / (siblings->expected + unit);
}

static double left_below(const Traversal *walk, DagNode *node, Expectation inherited) {
    if (!node->edges) return fmax(mean_cost(walk, node), (double)node->work);
    Siblings children = {0};
    if (guess_is_loss(walk->dag, node, inherited)) {
        for (int i = 0; i < node->edge_count; i++)
            add_sibling(walk, &children, node->edges[i].child, EXPECT_WIN);
    } else {
        add_sibling(walk, &children, guess_current(walk->dag, node)->child, EXPECT_LOSS);
    }
    // If no child has a cost yet, the node's own job ran over its budget: expect at least as much again.
    return children.real > 0 ? left_in(&children) : fmax(left_in(&children), node->spent);
}

double remaining_nodes(const Goal *goal) {
    Traversal walk = {goal->dag, cost_model_skew(&goal->dag->costs), dag_new_stamp(goal->dag)};
    Siblings targets = {0};
    for (size_t i = 0; i < goal->targets.count; i++)
        add_sibling(&walk, &targets, goal->targets.nodes[i], goal->expectation);
    return left_in(&targets);
}

double remaining_seconds(const Goal *goal, double nodes) {
    const DagTotals *totals = &goal->dag->totals;
    if (totals->solve_nodes == 0) return -1;
    return nodes * (totals->solve_seconds + totals->think_seconds + totals->check_seconds) /
           totals->solve_nodes;
}

enum { PROGRESS_INTERVAL_US = 5 * 1000 * 1000 };

bool progress_is_due(int64_t *shown_us) {
    int64_t now = clock_us();
    if (now - *shown_us < PROGRESS_INTERVAL_US) return false;
    *shown_us = now;
    return true;
}

Duration format_duration(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= 2 * units[unit + 1].seconds) unit++;
    Duration duration;
    snprintf(duration.text, sizeof duration.text, "%.1f %s", seconds / units[unit].seconds, units[unit].name);
    return duration;
}
