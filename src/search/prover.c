// A wrong first guess at a winning position costs a whole refutation, and near the root that is most of a
// plain solver's work. So here the moves share a growing budget, by their chances against the work that they
// have had, and alpha-beta reconsiders those chances as the work grows. Small questions go to the kernel's
// depth-first solver.
#include "search/prover.h"

#include <math.h>

#include "search/kernel.h"
#include "search/proof_table.h"
#include "search/tune.h"

// A move, and the question that it puts to the opponent. Verdict and score are the opponent's.
typedef struct {
    Position position;
    ProofKey key;
    Guess guess;
    Progress progress;
    double expected_work;
    double odds; // How many tries it would take for one success.
    int twin;    // An earlier branch with the same question, or -1.
} Branch;

// A position on the path from the root.
typedef struct {
    int ply;
    Outcome goal;
    Branch *branches;
    int count;
} Frame;

// 2 to the power of `numerator` / `denominator`, roughly, and the same on every platform.
static double power_of_two(int numerator, int denominator) {
    int raised = clamp_int(numerator, -60 * denominator, 60 * denominator) + 60 * denominator;
    return ldexp((double)(denominator + raised % denominator) / denominator, raised / denominator - 60);
}

static void weigh(Branch *branch) {
    int against = (T[4] * branch->progress.score) / 100;
    branch->odds = (1 + power_of_two(against, 89)) * power_of_two(T[5] * branch->guess.hope / 100, 89);
}

static void refresh(const Worker *worker, Branch *branch) {
    if (branch->progress.verdict != VERDICT_OPEN || branch->twin >= 0) return;
    double work = branch->progress.work;
    if (!progress_find(worker->search->proofs, branch->key, &branch->progress)) return;
    branch->progress.work = fmax(branch->progress.work, work);
    weigh(branch);
}

static void record(Worker *worker, Branch *branch) {
    Progress other;
    const Table *proofs = worker->search->proofs;
    if (progress_find(proofs, branch->key, &other) && other.verdict != VERDICT_OPEN)
        branch->progress = other;
    else
        worker->proof_additions += progress_put(proofs, branch->key, branch->progress);
}

// Stops short at a move that succeeds at once.
static void branch_out(Worker *worker, Frame *frame, const Position *position, const MoveList *moves) {
    const Variant *variant = worker->search->variant;
    for (frame->count = 0; frame->count < moves->count;) {
        Branch *branch = &frame->branches[frame->count];
        branch->position = position_after(variant, position, moves->moves[frame->count]);
        Appraisal appraisal =
            variant->kernel->appraise(worker, &branch->position, goal_of_opponent(frame->goal));
        branch->key = appraisal.key;
        branch->guess = appraisal.guess;
        branch->progress = (Progress){.verdict = appraisal.verdict, .score = appraisal.estimate};
        branch->expected_work = power_of_two(appraisal.guess.size, SIZE_DOUBLING);
        branch->twin = -1;
        frame->count++;
        if (appraisal.verdict == VERDICT_NO) return;
        if (appraisal.verdict == VERDICT_YES) continue;
        table_prefetch(worker->search->proofs, branch->key.primary);
        weigh(branch);
        for (int i = frame->count - 2; i >= 0; i--)
            if (frame->branches[i].key.primary == branch->key.primary &&
                frame->branches[i].key.secondary == branch->key.secondary)
                branch->twin = i;
    }
    for (int i = 0; i < frame->count; i++) refresh(worker, &frame->branches[i]);
}

static int others_at(const Worker *worker, int ply, ProofKey key) {
    const Search *search = worker->search;
    int count = 0;
    for (int index = 0; index < search->worker_count; index++)
        count += index != worker->index && atomic_load_explicit(&search->workers[index].proof_path[ply],
                                                                memory_order_relaxed) == key.primary;
    return count;
}

typedef struct {
    Verdict verdict;
    Branch *branch; // Where the verdict is open: the one to work on,
    double slice;   // and for how many nodes.
    int score;
} Choice;

// Picks the branch with the least work per chance of success, for as long as it stays near the least.
static Choice choose(const Worker *worker, const Frame *frame) {
    Choice choice = {.verdict = VERDICT_NO, .score = -SCORE_ESTIMATE_MAX};
    double least = INFINITY, second = INFINITY;
    for (int i = 0; i < frame->count; i++) {
        Branch *branch = &frame->branches[i];
        if (branch->progress.verdict == VERDICT_NO) return (Choice){.verdict = VERDICT_YES};
        if (branch->progress.verdict == VERDICT_YES || branch->twin >= 0) continue;
        double price = (branch->progress.work + branch->expected_work) * branch->odds;
        if (worker->search->worker_count > 1) {
            // A move that looks lost must be refuted by someone, so threads keep well apart there.
            price *= 1 + others_at(worker, frame->ply, branch->key) *
                             (branch->progress.score > 0 ? 1e6 : T[11] / 100.0);
        }
        choice.score = max_int(choice.score, -branch->progress.score);
        second = fmin(second, fmax(price, least));
        if (price >= least) continue;
        least = price;
        choice.verdict = VERDICT_OPEN;
        choice.branch = branch;
    }
    if (choice.branch)
        choice.slice = (choice.branch->progress.work + choice.branch->expected_work) *
                           (fmin(T[8] / 50.0 * second / least, T[3]) - 1) +
                       choice.branch->expected_work;
    return choice;
}

static bool needs_advice(const Branch *branch, double slice) {
    const Progress *progress = &branch->progress;
    double share = progress->score > T[12] ? T[7] : T[6];
    return (progress->advice_work + 16) * share <
               progress->work + fmin(slice, progress->work + branch->expected_work * T[9] / 100) &&
           progress->depth < 63 && abs(progress->score) < 2000;
}

static void advise(Worker *worker, Branch *branch) {
    uint64_t start = worker->meter.nodes;
    Progress *progress = &branch->progress;
    int score = worker->search->variant->kernel->alphabeta(
        worker, &branch->position, progress->depth + 1 + T[13], -SCORE_INFINITE, SCORE_INFINITE);
    if (worker->meter.stopped) return;
    progress->depth += 1 + T[13];
    progress->score = clamp_int(score, -2000, 2000);
    progress->advice_work += (double)(worker->meter.nodes - start);
    weigh(branch);
}

// Whether another thread has answered a question on the path, which makes all work below it idle.
static bool is_overtaken(const Worker *worker, const Frame *frame, const ProofKey *keys) {
    if (atomic_load_explicit(&worker->search->root_answers, memory_order_relaxed) !=
        worker->root_answers_seen)
        return true;
    Progress progress;
    for (int ply = 0; ply < frame->ply; ply++)
        if (progress_find(worker->search->proofs, keys[ply], &progress) && progress.verdict != VERDICT_OPEN)
            return true;
    return false;
}

static Choice work_on(Worker *worker, Frame *frame, ProofKey *keys, double budget);

static void descend(Worker *worker, const Frame *parent, ProofKey *keys, Branch *branch, double budget) {
    MoveList moves;
    position_moves(worker->search->variant, &branch->position, &moves);
    Branch branches[moves.count];
    Frame frame = {parent->ply + 1, goal_of_opponent(parent->goal), branches, 0};
    branch_out(worker, &frame, &branch->position, &moves);
    Choice choice = work_on(worker, &frame, keys, budget);
    branch->progress.verdict = choice.verdict;
    if (choice.verdict == VERDICT_OPEN && T[10]) {
        branch->progress.score += (choice.score - branch->progress.score) * T[10] / 100;
        weigh(branch);
    }
}

static void pursue(Worker *worker, const Frame *frame, ProofKey *keys, Branch *branch, double slice) {
    uint64_t start = worker->meter.nodes;
    keys[frame->ply] = branch->key;
    atomic_store_explicit(&worker->proof_path[frame->ply], branch->key.primary, memory_order_relaxed);
    if (branch->progress.work == 0 && branch->guess.size < T[2])
        branch->progress.verdict = worker->search->variant->kernel->prove(
            worker, &branch->position, goal_of_opponent(frame->goal), branch->guess,
            (uint64_t)(4 * power_of_two(T[2], SIZE_DOUBLING)));
    else if (needs_advice(branch, slice))
        advise(worker, branch);
    else
        descend(worker, frame, keys, branch, slice);
    atomic_store_explicit(&worker->proof_path[frame->ply], 0, memory_order_relaxed);
    branch->progress.work += (double)(worker->meter.nodes - start);
    record(worker, branch);
}

static Choice work_on(Worker *worker, Frame *frame, ProofKey *keys, double budget) {
    uint64_t start = worker->meter.nodes;
    for (bool first = true;; first = false) {
        Choice choice = choose(worker, frame);
        double left = budget - (double)(worker->meter.nodes - start);
        if (choice.verdict != VERDICT_OPEN || (left <= 0 && !first) || worker_should_stop(worker))
            return choice;
        bool has_company = worker->search->worker_count > 1;
        if (has_company && !first && is_overtaken(worker, frame, keys)) return choice;
        pursue(worker, frame, keys, choice.branch, fmin(choice.slice, left));
        for (int i = 0; has_company && i < frame->count; i++) refresh(worker, &frame->branches[i]);
    }
}

Verdict prover_run(Worker *worker, const Position *position, const MoveList *moves, Outcome goal,
                   double budget, Verdict *verdicts) {
    Branch branches[MAX_MOVES];
    ProofKey keys[MAX_GAME_PLIES + 1];
    Frame frame = {.goal = goal, .branches = branches};
    worker->root_answers_seen = atomic_load_explicit(&worker->search->root_answers, memory_order_acquire);
    branch_out(worker, &frame, position, moves);
    Verdict verdict = work_on(worker, &frame, keys, budget).verdict;
    if (verdict != VERDICT_OPEN)
        atomic_fetch_add_explicit(&worker->search->root_answers, 1, memory_order_release);
    for (int i = 0; i < moves->count; i++) {
        const Branch *branch = i >= frame.count       ? NULL
                               : branches[i].twin < 0 ? &branches[i]
                                                      : &branches[branches[i].twin];
        Verdict reply = branch ? branch->progress.verdict : VERDICT_OPEN;
        verdicts[i] = reply == VERDICT_OPEN ? VERDICT_OPEN : reply == VERDICT_NO ? VERDICT_YES : VERDICT_NO;
    }
    return verdict;
}

double prover_expected_work(Worker *worker, const Position *position) {
    return power_of_two(worker->search->variant->kernel->guess(worker->rules, position).size, SIZE_DOUBLING);
}

Verdict prover_decide(Worker *worker, const Position *position, Outcome goal, double budget,
                      Position *simplified) {
    const Kernel *kernel = worker->search->variant->kernel;
    Appraisal appraisal = kernel->appraise(worker, position, goal);
    if (appraisal.verdict != VERDICT_OPEN) return appraisal.verdict;
    *simplified = appraisal.simplified;
    if (appraisal.guess.size < T[2])
        return kernel->prove(worker, position, goal, appraisal.guess, (uint64_t)budget);
    MoveList moves;
    position_moves(worker->search->variant, position, &moves);
    Verdict verdicts[MAX_MOVES];
    return prover_run(worker, position, &moves, goal, budget, verdicts);
}
