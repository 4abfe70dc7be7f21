// The tree above a task's jobs.
#include "prove/task.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/program.h"
#include "engine/book.h"
#include "prove/notice.h"
#include "prove/strategy.h"

// After this many refuted guesses a position is taken for lost, and its other moves are tried side by side.
enum { MOST_GUESSES = 3 };

static void free_children(TaskNode *node) {
    for (int i = 0; i < node->child_count; i++) free_children(&node->children[i]);
    free(node->children);
}

void task_close(Task *task) {
    free_children(&task->root);
    free(task->jobs);
    subject_close(&task->subject);
}

static void look_up_job(Task *task, TaskNode *job) {
    Text path = {0};
    task_job_path(task, job, &path);
    Error error;
    if (access(path.data, F_OK) == 0) {
        job->result = strategy_result(&task->subject, &job->position, path.data, &error);
        if (job->result == OUTCOME_UNKNOWN) program_warn("%s; its job must run again", error.message);
    }
    job->weight = engine_recall(task->subject.engine, &job->position).nodes;
    text_free(&path);
}

static void expand(Task *task, TaskNode *node, int ply) {
    if (node->is_expanded) return;
    node->is_expanded = true;
    if (ply == task->flags.plies) {
        look_up_job(task, node);
        return;
    }
    const Variant *variant = task->subject.variant;
    node->result = position_outcome(variant, &node->position);
    MoveList moves;
    subject_distinct_moves(&task->subject, &node->position, &moves);
    node->child_count = moves.count;
    node->children = memory_or_exit(calloc((size_t)moves.count + 1, sizeof *node->children));
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, &node->position, moves.moves[i]);
        node->children[i] =
            (TaskNode){next, book_key(variant, &next), moves.moves[i], .result = OUTCOME_UNKNOWN};
        if (ply + 1 == task->flags.plies) expand(task, &node->children[i], ply + 1);
    }
}

// Brings the likeliest of the children that are not yet in order to their front.
static void order_one_more(Task *task, TaskNode *node) {
    MoveList rest = {0};
    for (int i = node->ordered_count; i < node->child_count; i++)
        rest.moves[rest.count++] = node->children[i].move;
    Move move = task->guess;
    if (node != &task->root || node->ordered_count > 0 || move == MOVE_NONE) {
        engine_clear(task->subject.engine); // So that the guess does not depend on those before it.
        move = subject_advice(&task->subject, &task->flags, &node->position, &rest)->moves[0];
    }
    Position next = position_after(task->subject.variant, &node->position, move);
    uint64_t key = book_key(task->subject.variant, &next);
    TaskNode *first = &node->children[node->ordered_count++], *best = first;
    while (best->key != key) best++;
    TaskNode displaced = *first;
    *first = *best;
    *best = displaced;
}

static void want_job(Task *task, TaskNode *job) {
    for (int i = 0; i < task->job_count; i++)
        if (task->jobs[i]->key == job->key) return;
    if (task->job_count == task->job_capacity) {
        task->job_capacity = 2 * task->job_capacity + 16;
        task->jobs = memory_or_exit(realloc(task->jobs, (size_t)task->job_capacity * sizeof(TaskNode *)));
    }
    task->jobs[task->job_count++] = job;
}

static void review(Task *task, TaskNode *node, int ply, bool expects_win);

static bool has_winning_move(const TaskNode *node) {
    for (int i = 0; i < node->child_count; i++)
        if (node->children[i].result == OUTCOME_LOSS) return true;
    return false;
}

// Returns whether no move that it reviewed is still open.
static bool review_moves(Task *task, TaskNode *node, int ply, bool expects_win) {
    bool is_settled = true;
    for (int i = 0; i < node->child_count && (task->flags.all || !has_winning_move(node)); i++) {
        bool is_guess = expects_win && i < MOST_GUESSES && !task->flags.all;
        if (is_guess && i == node->ordered_count) order_one_more(task, node);
        review(task, &node->children[i], ply + 1, !is_guess);
        is_settled &= node->children[i].result != OUTCOME_UNKNOWN;
        if (is_guess && !is_settled) break;
    }
    return is_settled;
}

static void review(Task *task, TaskNode *node, int ply, bool expects_win) {
    expand(task, node, ply);
    if (node->result == OUTCOME_UNKNOWN && ply == task->flags.plies) want_job(task, node);
    if (node->child_count == 0 || (node->result != OUTCOME_UNKNOWN && !task->flags.all)) return;
    int earlier_jobs = task->job_count;
    bool is_settled = review_moves(task, node, ply, expects_win);
    node->result = has_winning_move(node) ? OUTCOME_WIN : is_settled ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
    if (node->result == OUTCOME_WIN && !task->flags.all) task->job_count = earlier_jobs;
}

void task_review(Task *task) {
    task->job_count = 0;
    review(task, &task->root, 0, task->expects_win);
}

// The same position may be a job in several places.
static void record(TaskNode *node, int64_t plies, uint64_t key, Outcome result) {
    if (plies == 0 && node->key == key) node->result = result;
    for (int i = 0; i < node->child_count; i++) record(&node->children[i], plies - 1, key, result);
}

void task_record(Task *task, uint64_t key, Outcome result) {
    record(&task->root, task->flags.plies, key, result);
}
