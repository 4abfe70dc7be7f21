// Depth-first proof-number search. A wrong first guess at a winning position costs a whole refutation, and
// near the root that is most of a plain solver's work. So here each open question carries the expected cost
// of either answer, and the work goes to the move that looks cheapest to prove. Small questions go to the
// kernel's depth-first solver.
#include "search/prover.h"

#include <math.h>
#include <string.h>

#include "search/kernel.h"
#include "search/proof_table.h"

// A difference in score that doubles the odds.
enum { SCORE_DOUBLING = 89 };

// A question is taken for this much likelier than its scores say, so the search stays with a move only on
// good evidence.
enum { LEAN_BIAS = 40 };

// A question of less than this size goes to the depth-first solver, which may take this many nodes over it.
enum { LEAF_SIZE = 224, LEAF_BUDGET = 4 << LEAF_SIZE / SIZE_DOUBLING };

// A branch keeps the floor until it is this many times as dear as its rival, which spares many short visits.
static const double PATIENCE = 1.18;

// How often a thread looks whether another has made its work idle.
enum { NODES_PER_GLANCE = 1024 };

// A move, and the question that it puts to the opponent.
typedef struct {
    const Appraisal *question;
    Progress progress;
    double reluctance; // Above 1 for a move that the game thinks poor.
    int twin;          // An earlier branch with the same question, or -1.
} Branch;

// A position on the path from the root.
typedef struct {
    int ply;
    Outcome goal;
    Branch *branches;
    int count;
    ProofKey *path; // By ply: the question that is being worked on.
} Frame;

// The work on a question pauses once it reaches any of these.
typedef struct {
    double nodes, to_yes, to_no;
} Allowance;

// 2 to the power of `numerator` / `denominator`, linear between whole powers, and the same on every platform.
ALWAYS_INLINE double power_of_two(int numerator, int denominator) {
    int64_t bits = (INT64_C(1023) << 52) + clamp_int(numerator, -40 * denominator, 40 * denominator) *
                                               ((INT64_C(1) << 52) / denominator);
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}
static double greater(double a, double b) {
    return a > b ? a : b;
}

// Either answer costs the size of a proof, divided by its chance. Guessed sizes are noisy, and count for
// less.
static Branch new_branch(const Appraisal *question) {
    int lean = 2 * question->estimate + 6 * question->guess.hope / 5 + LEAN_BIAS;
    double cost = power_of_two(3 * question->guess.size / 5, SIZE_DOUBLING);
    return (Branch){question,
                    {question->verdict, .to_yes = cost * (1 + power_of_two(-lean, SCORE_DOUBLING)),
                     .to_no = cost * (1 + power_of_two(lean, SCORE_DOUBLING))},
                    .reluctance = power_of_two(9 * question->guess.hope / 20, SCORE_DOUBLING),
                    .twin = -1};
}

static bool is_open(const Branch *branch) {
    return branch->progress.verdict == VERDICT_OPEN && branch->twin < 0;
}

// Takes what the table has, unless that is older than what is known here.
static void refresh(const Worker *worker, Frame *frame) {
    for (Branch *branch = frame->branches; branch < frame->branches + frame->count; branch++) {
        Progress stored;
        if (is_open(branch) && progress_find(worker->search->proofs, branch->question->key, &stored) &&
            (stored.verdict != VERDICT_OPEN || stored.work >= branch->progress.work))
            branch->progress = stored;
    }
}

static void record(Worker *worker, Branch *branch) {
    Progress other;
    const Table *proofs = worker->search->proofs;
    if (progress_find(proofs, branch->question->key, &other) && other.verdict != VERDICT_OPEN)
        branch->progress = other;
    else
        worker->proof_additions += progress_put(proofs, branch->question->key, branch->progress);
}

static void branch_out(Worker *worker, Frame *frame, const Position *position, const MoveList *moves,
                       Appraisal *questions) {
    frame->count =
        worker->search->variant->kernel->appraise_moves(worker, position, frame->goal, moves, questions);
    for (int i = 0; i < frame->count; i++) {
        Branch *branch = &frame->branches[i];
        *branch = new_branch(&questions[i]);
        for (int other = 0; other < i && is_open(branch); other++)
            if (questions[other].key.primary == questions[i].key.primary &&
                questions[other].key.secondary == questions[i].key.secondary &&
                is_open(&frame->branches[other]))
                branch->twin = other;
    }
    refresh(worker, frame);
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
    Progress sum;     // What the branches say of their position; without the work.
    Branch *branch;   // Where that is open: the one to work on,
    double advantage; // and how many times as dear the next best is.
} Choice;

// Other threads make a branch dearer, so that they keep apart.
static Choice choose(const Worker *worker, const Frame *frame) {
    Choice choice = {.sum.verdict = VERDICT_NO};
    double cheapest = INFINITY, least = INFINITY, second = INFINITY;
    for (Branch *branch = frame->branches; branch < frame->branches + frame->count; branch++) {
        if (branch->progress.verdict == VERDICT_NO) return (Choice){.sum.verdict = VERDICT_YES};
        if (!is_open(branch)) continue;
        choice.sum.verdict = VERDICT_OPEN;
        choice.sum.to_no += branch->progress.to_yes;
        double price = branch->progress.to_no * branch->reluctance;
        if (price < cheapest) cheapest = price, choice.sum.to_yes = branch->progress.to_no;
        if (worker->search->worker_count > 1)
            price *= 1 + others_at(worker, frame->ply, branch->question->key);
        second = lesser(second, greater(price, least));
        if (price < least) least = price, choice.branch = branch;
    }
    choice.advantage = second / least;
    return choice;
}

static Allowance allowance_for(const Choice *choice, Allowance left) {
    const Progress *progress = &choice->branch->progress;
    return (Allowance){left.nodes, .to_yes = progress->to_yes + (left.to_no - choice->sum.to_no),
                       .to_no = lesser(PATIENCE * choice->advantage * progress->to_no, left.to_yes)};
}

// Whether another thread has answered a question on the path, which makes all work below it idle.
static bool is_overtaken(Worker *worker, const Frame *frame) {
    if (worker->meter.nodes < worker->next_glance) return false;
    if (atomic_load_explicit(&worker->search->root_answers, memory_order_relaxed) !=
        worker->root_answers_seen)
        return true;
    Progress progress;
    for (int ply = 0; ply < frame->ply; ply++)
        if (progress_find(worker->search->proofs, frame->path[ply], &progress) &&
            progress.verdict != VERDICT_OPEN)
            return true;
    worker->next_glance = worker->meter.nodes + NODES_PER_GLANCE;
    return false;
}

static Progress work_on(Worker *worker, Frame *frame, Allowance allowance, bool must_work);

static Progress descend(Worker *worker, const Frame *parent, const Branch *branch, Allowance allowance) {
    const Position *position = &branch->question->simplified;
    MoveList moves;
    worker->search->variant->kernel->candidates(worker->rules, position, &moves);
    Appraisal questions[moves.count + 1];
    Branch branches[moves.count + 1];
    Frame frame = {parent->ply + 1, goal_of_opponent(parent->goal), branches, .path = parent->path};
    branch_out(worker, &frame, position, &moves, questions);
    return work_on(worker, &frame, allowance, branch->progress.work > 0);
}

static void pursue(Worker *worker, const Frame *frame, Branch *branch, Allowance allowance) {
    const Appraisal *question = branch->question;
    uint64_t start = worker->meter.nodes;
    double work = branch->progress.work;
    frame->path[frame->ply] = question->key;
    atomic_store_explicit(&worker->proof_path[frame->ply], question->key.primary, memory_order_relaxed);
    if (work == 0 && question->guess.size < LEAF_SIZE)
        branch->progress.verdict = worker->search->variant->kernel->prove(
            worker, &question->simplified, goal_of_opponent(frame->goal), LEAF_BUDGET);
    else
        branch->progress = descend(worker, frame, branch, allowance);
    atomic_store_explicit(&worker->proof_path[frame->ply], 0, memory_order_relaxed);
    branch->progress.work = work + (double)(worker->meter.nodes - start);
    record(worker, branch);
}

// With `must_work`, it takes one step whatever the allowance, so that no visit is in vain.
static Progress work_on(Worker *worker, Frame *frame, Allowance allowance, bool must_work) {
    bool has_company = worker->search->worker_count > 1;
    for (;; must_work = false) {
        uint64_t start = worker->meter.nodes;
        Choice choice = choose(worker, frame);
        if (!choice.branch || worker_should_stop(worker)) return choice.sum;
        if (!must_work &&
            (allowance.nodes <= 0 || choice.sum.to_yes >= allowance.to_yes ||
             choice.sum.to_no >= allowance.to_no || (has_company && is_overtaken(worker, frame))))
            return choice.sum;
        pursue(worker, frame, choice.branch, allowance_for(&choice, allowance));
        allowance.nodes -= (double)(worker->meter.nodes - start);
        if (has_company) refresh(worker, frame);
    }
}

Verdict prover_run(Worker *worker, const Position *position, const MoveList *moves, Outcome goal,
                   double budget, Verdict *verdicts) {
    Appraisal questions[MAX_MOVES];
    Branch branches[MAX_MOVES];
    ProofKey path[MAX_GAME_PLIES + 1];
    Frame frame = {.goal = goal, .branches = branches, .path = path};
    worker->root_answers_seen = atomic_load_explicit(&worker->search->root_answers, memory_order_acquire);
    worker->next_glance = 0;
    branch_out(worker, &frame, position, moves, questions);
    Verdict verdict = work_on(worker, &frame, (Allowance){budget, INFINITY, INFINITY}, true).verdict;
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

Verdict prover_decide(Worker *worker, const Position *position, Outcome goal, double budget, bool depth_first,
                      Position *simplified) {
    const Kernel *kernel = worker->search->variant->kernel;
    Appraisal appraisal = kernel->appraise(worker, position, goal);
    if (appraisal.verdict != VERDICT_OPEN) return appraisal.verdict;
    *simplified = appraisal.simplified;
    if (depth_first || appraisal.guess.size < LEAF_SIZE)
        return kernel->prove(worker, position, goal, (uint64_t)budget);
    MoveList moves;
    position_moves(worker->search->variant, position, &moves);
    Verdict verdicts[MAX_MOVES];
    return prover_run(worker, position, &moves, goal, budget, verdicts);
}
