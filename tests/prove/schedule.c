// Which step comes next, given invented facts. No position is searched.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/test.h"
#include "prove/schedule/schedule.h"

enum { JOB_NODES = 1000000000, PRIOR_NUMBER = 100000 };

// Each test is a process of its own, and so has this to itself.
static struct {
    Oracle oracle;
    Dag dag;
    Goal goal;
    Step step;
    Text text;
} scenario;

// So that no test depends on the solver's networks.
static void set_equal_priors(Dag *dag, DagNode *node, int plies) {
    if (plies > 0) CHECK(dag_expand(dag, node));
    if (plies == 0) node->numbers = (ProofNumbers){PRIOR_NUMBER, PRIOR_NUMBER}, node->has_numbers = true;
    for (int i = 0; i < node->edge_count; i++) set_equal_priors(dag, node->edges[i].child, plies - 1);
}

// The first player is expected to win king4x4, whose distinct first moves are a1, b1 and b2.
static void open_scenario(int plies) {
    Flags flags = flags_default();
    flags.hash = 1;
    snprintf(flags.variant, sizeof flags.variant, "king4x4");
    Error error;
    if (!oracle_open(&scenario.oracle, &flags, &error)) abort();
    scenario.dag = dag_open(&scenario.oracle);
    scenario.goal = (Goal){&scenario.dag, {0}, EXPECT_WIN, plies, JOB_NODES, SHARD_WHOLE};
    dag_list_add(&scenario.goal.targets, scenario.dag.root);
    set_equal_priors(&scenario.dag, scenario.dag.root, plies);
}

static Path path_of(const char *moves) {
    Path path;
    Error error;
    if (!path_parse(&path, scenario.oracle.variant, &scenario.oracle.root, word_of(moves), &error)) abort();
    return path;
}

static void add(FactKind kind, const char *moves, int64_t nodes) {
    Error error;
    CHECK(dag_apply(&scenario.dag, &(Fact){kind, path_of(moves), nodes, .strategy = "-"}, &error));
}

static void numbers(const char *moves, int64_t work, double proof, double disproof) {
    Fact fact = {FACT_OPEN, path_of(moves), 1, .work = work, .numbers = {proof, disproof}};
    CHECK(dag_apply(&scenario.dag, &fact, &(Error){0}));
}

// Adds a text such as "solve b2,a1".
static void describe(const Step *step) {
    text_add(&scenario.text, "solve ");
    path_format(&step->path, scenario.oracle.variant, &scenario.oracle.root, &scenario.text);
}

// The step stays claimed.
static const char *claim(NodePath *selected) {
    if (!schedule_claim(&scenario.goal, selected, &scenario.step)) return "none";
    text_clear(&scenario.text);
    describe(&scenario.step);
    return scenario.text.data;
}

static const char *next(void) {
    static NodePath selected;
    const char *text = claim(&selected);
    if (strcmp(text, "none") != 0) schedule_release(&selected);
    return text;
}

TEST(the_cheapest_move_is_followed_by_its_most_dangerous_reply_until_refuted) {
    open_scenario(2);
    add(FACT_WIN, "b1", 10);
    numbers("a1,d4", 1, 100 * PRIOR_NUMBER, PRIOR_NUMBER);
    numbers("b2,d4", 1, 500, 9000);
    numbers("b2,c3", 1, 5000, 300);
    CHECK_TEXT(next(), "solve b2,c3");
    numbers("b2,c3", 2, 5000, 20000);
    CHECK_TEXT(next(), "solve b2,d4");
    add(FACT_LOSS, "b2,d4", 10);
    CHECK_CONTAINS(next(), "solve a1,");
}

TEST(a_move_whose_proof_number_grows_is_left_and_may_return) {
    open_scenario(1);
    numbers("b2", 1, 1000, 10);
    CHECK_TEXT(next(), "solve b2");
    numbers("b1", 1, 1000, 20);
    numbers("b2", 2, 1000, 30);
    CHECK_TEXT(next(), "solve b1");
    numbers("b1", 2, 1000, 40);
    CHECK_TEXT(next(), "solve b2");
}

TEST(the_numbers_with_the_most_work_hold_in_any_order) {
    open_scenario(1);
    numbers("b1", 1, 1000, 20);
    numbers("b2", 8, 1000, 30);
    numbers("b2", 4, 1000, 10);
    CHECK_TEXT(next(), "solve b1");
    CHECK(dag_numbers(&scenario.dag, scenario.dag.root).proof == 20);
}

TEST(a_pinned_move_is_followed_whatever_its_numbers) {
    open_scenario(1);
    dag_pin_first_move(&scenario.dag, path_of("b2").moves[0]);
    numbers("b2", 1, 1000, 10 * PRIOR_NUMBER);
    CHECK_TEXT(next(), "solve b2");
    add(FACT_WIN, "b2", 10);
    CHECK_TEXT(next(), "solve a1");
}

TEST(sorted_targets_are_taken_by_the_cheaper_of_their_numbers) {
    open_scenario(1);
    numbers("b1", 1, 10 * PRIOR_NUMBER, 20);
    numbers("b2", 1, 30, 40);
    DagNode *root = scenario.dag.root;
    scenario.goal.targets.count = scenario.goal.plies = 0;
    for (int i = 0; i < root->edge_count; i++) dag_list_add(&scenario.goal.targets, root->edges[i].child);
    schedule_sort_targets(&scenario.goal);
    CHECK_TEXT(next(), "solve b1");
    add(FACT_WIN, "b1", 10);
    CHECK_TEXT(next(), "solve b2");
}

TEST(a_new_worker_takes_the_first_target_that_nobody_has) {
    open_scenario(2);
    DagNode *root = scenario.dag.root;
    scenario.goal.targets.count = scenario.goal.plies = 0;
    scenario.goal.expectation = EXPECT_LOSS;
    for (int i = 0; i < root->edge_count; i++) dag_list_add(&scenario.goal.targets, root->edges[i].child);
    NodePath first = {0}, second = {0};
    CHECK_CONTAINS(claim(&first), "solve a1,");
    CHECK_CONTAINS(claim(&second), "solve b1,");
}

TEST(a_shard_keeps_to_the_move_that_it_started_with) {
    open_scenario(2);
    scenario.goal.shard = (Shard){1, 2};
    CHECK_CONTAINS(next(), "solve a1,");
    numbers("a1,d4", 2, 100 * PRIOR_NUMBER, 100 * PRIOR_NUMBER);
    CHECK_CONTAINS(next(), "solve a1,");
}

TEST(a_positions_jobs_double_until_it_is_split) {
    open_scenario(1);
    int64_t work = 0;
    int jobs = 0;
    do {
        numbers("b2", work ? work : 1, 1000, 10);
        CHECK_TEXT(next(), "solve b2");
        CHECK(work ? scenario.step.nodes <= work : scenario.step.nodes < JOB_NODES / 10);
        work += scenario.step.nodes;
    } while (!scenario.step.may_split && ++jobs < 20);
    CHECK(jobs < 10 && work == 4 * (int64_t)JOB_NODES);
}

TEST(what_the_solver_has_proven_is_checked_first) {
    open_scenario(1);
    scenario.goal.expectation = EXPECT_LOSS;
    numbers("b2", 1, 1000, 10);
    numbers("b1", 1, 0, MAX_PROOF_NUMBER);
    CHECK_TEXT(next(), "solve b1");
}

// Both orders close b2 and b1, and leave the first player on c2 and the second on c4.
TEST(a_move_to_a_proven_position_needs_no_job) {
    open_scenario(0);
    add(FACT_LOSS, "b2,d4,b1,c4,c2", 10);
    Path path = path_of("b1,d4,b2,c4");
    DagNode *node = scenario.goal.targets.nodes[0] = dag_follow(&scenario.dag, &path);
    CHECK_TEXT(next(), "none");
    CHECK_INT(node->result, OUTCOME_WIN);
    CHECK(scenario.dag.unrecorded.count == 1 && scenario.dag.unrecorded.nodes[0] == node);
}

TEST(workers_keep_apart_and_stay_where_they_are) {
    open_scenario(1);
    scenario.goal.expectation = EXPECT_LOSS;
    numbers("b2", 1, 1000, 10);
    numbers("b1", 1, 1000, 20);
    NodePath first = {0}, second = {0};
    CHECK_TEXT(claim(&first), "solve b2");
    CHECK_TEXT(claim(&second), "solve b1");
    schedule_release(&first);
    schedule_release(&second);
    CHECK_TEXT(claim(&second), "solve b1");
    CHECK(!schedule_is_obsolete(&second));
    add(FACT_LOSS, "b1,b2", 10);
    CHECK(schedule_is_obsolete(&second));
}
