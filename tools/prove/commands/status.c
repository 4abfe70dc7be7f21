#include "prove/commands/status.h"

#include <inttypes.h>
#include <stdio.h>

#include "prove/commands/commands.h"
#include "prove/progress.h"

static void print_result(const Variant *variant, const Position *position, Outcome result) {
    char fen[FEN_SIZE];
    short_fen(variant, position, fen);
    printf("%s %s: %s\n", variant->name, fen,
           result == OUTCOME_UNKNOWN ? "open"
           : result == OUTCOME_WIN   ? "win for the side to move"
                                     : "loss for the side to move");
}

// Prints the move to `child` from `position`, which is its parent up to symmetry, and returns where it leads.
static Position print_move(const Dag *dag, const Position *position, const DagNode *child) {
    Move move = dag_move_to(dag, position, child);
    char text[MOVE_TEXT_SIZE];
    move_format(dag->oracle->variant, position, move, NOTATION_PLAIN, text);
    fputs(text, stdout);
    return position_after(dag->oracle->variant, position, move);
}

void status_print_solution(const Task *task) {
    const DagNode *node = task->focus;
    print_result(task->oracle.variant, &task->focus_path.end, node->result);
    for (int i = 0; i < node->edge_count; i++) {
        if (node->edges[i].child->result != OUTCOME_LOSS) continue;
        print_move(&task->dag, &task->focus_path.end, node->edges[i].child);
        puts(" wins");
    }
}

static void print_replies(const Dag *dag, const Position *position, const DagNode *node, Outcome result,
                          const char *label) {
    for (int i = 0; i < node->edge_count; i++) {
        if (node->edges[i].child->result != result) continue;
        printf("%s ", label);
        print_move(dag, position, node->edges[i].child);
        label = "";
    }
}

static void print_open_replies(const Dag *dag, const Position *position, const DagNode *node) {
    print_replies(dag, position, node, OUTCOME_WIN, "; it beats");
    int open_count = 0;
    for (int i = 0; i < node->edge_count; i++) open_count += dag_is_open(node->edges[i].child);
    printf("; open replies: %d, led by ", open_count);
    print_move(dag, position, most_promising(dag, node)->child);
}

static void print_edge(const Dag *dag, const Position *position, const DagEdge *edge) {
    DagNode *child = edge->child;
    fputs("  ", stdout);
    Position next = print_move(dag, position, child);
    fputs(dag_is_open(child) ? " is open" : child->result == OUTCOME_LOSS ? " wins" : " loses", stdout);
    if (child->result == OUTCOME_WIN) print_replies(dag, &next, child, OUTCOME_LOSS, " to");
    if (dag_is_open(child) && child->spent > 0) {
        ProofNumbers numbers = dag_numbers(dag, child);
        printf(", with proof number %.2g and disproof number %.2g", numbers.disproof, numbers.proof);
    }
    if (child->spent > 0) printf(", after %.2g nodes", child->spent);
    if (dag_is_open(child) && child->edges) print_open_replies(dag, &next, child);
    putchar('\n');
}

static void print_costs(const Task *task) {
    const DagTotals *totals = &task->dag.totals;
    printf("jobs: %" PRId64 " checked, %" PRId64 " split\n", totals->jobs, totals->overruns);
    printf("solving: %s, %.0f nodes\n", format_duration(totals->solve_seconds).text, totals->solve_nodes);
    printf("checking: %s\n", format_duration(totals->check_seconds).text);
}

static void print_status(Task *task) {
    DagNode *node = task->focus;
    if (task->goal.plies > 0) dag_expand(&task->dag, node);
    print_result(task->oracle.variant, &task->focus_path.end, node->result);
    for (int i = 0; i < node->edge_count; i++) print_edge(&task->dag, &task->focus_path.end, &node->edges[i]);
    size_t targets = task->goal.targets.count;
    if (task->interior.count)
        printf("proven: %zu of %zu positions at ply %" PRId64 "\n",
               targets - schedule_open_targets(&task->goal), targets, task->flags.plies);
    print_costs(task);
}

Status command_status(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    print_status(&task);
    task_close(&task);
    return STATUS_DONE;
}
