// Depth-first proof-number search (df-pn), with the 1+ε trick, in negamax form.
//
// A node's proof number is the expected cost of showing that its side to move reaches the goal, and its
// disproof number that of showing that it does not. They start from the networks' priors, not from 1. A
// node's proof number is then the disproof number of its most promising child, and its disproof number the
// sum of its children's proof numbers. MID works below one node until either number reaches its threshold.
// Threads share the table, and keep apart by a virtual loss on the nodes that others are below.
//
// df-pn is Nagai's. See Kishimoto, Winands, Müller and Saito, "Game-Tree Search Using Proof Numbers: The
// First Twenty Years"; Pawlewicz and Lew, "Improving Depth-First PN-Search: 1 + ε Trick" (Computers and Games
// 2006); and for threads, Kaneko, "Parallel Depth First Proof Number Search" (AAAI 2010).
#include "solver/dfpn.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "solver/proof_table.h"

// A difference in log-odds that doubles the odds.
enum { ODDS_DOUBLING = 89 };

// How df-pn weighs a game's priors.
typedef struct {
    int estimate_percent;       // A node's log-odds are this share of its evaluation,
    int prior_percent;          // plus this share of its prior,
    int bias;                   // plus this, so that the search stays with a move only on good evidence.
    int cost_percent;           // Predicted log proof costs are noisy, and count for this share.
    int penalty_percent;        // The share of the prior in a child's penalty.
    int leaf_cost, leaf_budget; // Below this log proof cost, the lower level gets a node, for so many nodes.
} Weights;

// Each set is tuned for the cheapest proofs; README.md has the method. Networks with FEATURES_SQUARES give
// more extreme log-odds than the others, so theirs are scaled down and the others' up. A pass of the cost
// network ranks a dozen moves of a queen and only four of a knight, so for knights it pays only at larger
// nodes.
static const Weights *weights_of(const Solver *solver) {
    static const Weights usual = {.estimate_percent = 200,
                                  .prior_percent = 120,
                                  .bias = 40,
                                  .cost_percent = 60,
                                  .penalty_percent = 45,
                                  .leaf_cost = 224,
                                  .leaf_budget = 512};
    static const Weights for_squares = {.estimate_percent = 70,
                                        .prior_percent = 80,
                                        .bias = 150,
                                        .cost_percent = 75,
                                        .penalty_percent = 45,
                                        .leaf_cost = 208,
                                        .leaf_budget = 140};
    static const Weights for_costs = {
        .prior_percent = 40, .cost_percent = 62, .penalty_percent = 8, .leaf_cost = 270, .leaf_budget = 400};
    static const Weights for_knights_costs = {
        .prior_percent = 50, .cost_percent = 62, .penalty_percent = 8, .leaf_cost = 360, .leaf_budget = 3500};
    if (solver->has_cost_network) return solver->has_square_networks ? &for_costs : &for_knights_costs;
    return solver->has_square_networks ? &for_squares : &usual;
}

// The 1+ε trick: a child is searched until it is this much costlier than the next, which spares many short
// visits.
enum { EPSILON_PERCENT = 18 };

// The book is asked about a node that is expected to take this many nodes, or has. An answer costs some
// fifty.
enum { BOOK_NODES = 1 << 13 };

// How often a thread checks whether another has solved a node above it.
enum { NODES_PER_PEER_POLL = 1024 };

typedef struct {
    const Node *node;
    DfpnEntry entry;
    double penalty; // A factor on its disproof number, above 1 for a move that the policy network dislikes.
    int transposed_to; // An earlier child that is the same node, or -1.
} Child;

// An expanded node on the path from the root.
typedef struct {
    int ply;
    Outcome goal;
    Child *children;
    int count;
    ProofKey *path; // By ply: the child that is being searched.
} Frame;

// MID returns once it reaches any of these.
typedef struct {
    double nodes, proof, disproof;
} Thresholds;

// 2 to the power of `numerator` / `denominator`, linear between whole powers, and the same on every platform.
ALWAYS_INLINE double power_of_two(int numerator, int denominator) {
    int64_t bits = (INT64_C(1023) << 52) + clamp_int(numerator, -50 * denominator, 50 * denominator) *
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

// Node initialisation: each number is the expected size of a proof, divided by the chance of its verdict.
static Child new_child(const Weights *weights, const Node *node) {
    ProofCosts costs = node->costs;
    int log_odds =
        (weights->estimate_percent * node->estimate + weights->prior_percent * costs.log_odds) / 100 +
        weights->bias;
    double proof = power_of_two(weights->cost_percent * costs.log_proof / 100, COST_DOUBLING),
           disproof = power_of_two(weights->cost_percent * costs.log_disproof / 100, COST_DOUBLING);
    return (Child){node,
                   {node->verdict, .proof = proof * (1 + power_of_two(-log_odds, ODDS_DOUBLING)),
                    .disproof = disproof * (1 + power_of_two(log_odds, ODDS_DOUBLING))},
                   .penalty = power_of_two(weights->penalty_percent * costs.log_odds / 100, ODDS_DOUBLING),
                   .transposed_to = -1};
}

static bool is_open(const Child *child) {
    return child->entry.verdict == VERDICT_UNKNOWN && child->transposed_to < 0;
}

static bool has_peers(const Solver *solver) {
    return solver->next_thread != solver;
}

// Takes what the table has, unless that is older than what is known here.
static void read_children(const Solver *solver, Frame *frame) {
    for (Child *child = frame->children; child < frame->children + frame->count; child++) {
        DfpnEntry stored;
        if (is_open(child) && proof_table_probe(solver->table, child->node->key, &stored) &&
            (stored.verdict != VERDICT_UNKNOWN || stored.work >= child->entry.work))
            child->entry = stored;
    }
}

static bool keys_equal(ProofKey a, ProofKey b) {
    return a.primary == b.primary && a.secondary == b.secondary;
}

// `nodes` and the frame's children have room for all of `moves`. At the root, callers rely on getting every
// static solution.
static void expand(Solver *solver, Frame *frame, const Position *position, const MoveList *moves,
                   Node *nodes) {
    frame->count = solver->ops->init_children(solver, position, frame->goal, moves, frame->ply == 0, nodes);
    for (int i = 0; i < frame->count; i++) {
        Child *child = &frame->children[i];
        *child = new_child(weights_of(solver), &nodes[i]);
        for (int other = 0; other < i && is_open(child); other++)
            if (keys_equal(nodes[other].key, nodes[i].key) && is_open(&frame->children[other]))
                child->transposed_to = other;
    }
    read_children(solver, frame);
}

static int peers_below(const Solver *solver, int ply, ProofKey key) {
    int count = 0;
    for (const Solver *peer = solver->next_thread; peer != solver; peer = peer->next_thread)
        count += atomic_load_explicit(&peer->path[ply], memory_order_relaxed) == key.primary;
    return count;
}

typedef struct {
    DfpnEntry parent; // From back_up.
    Child *child;     // Where that is open: the one to search,
    double lead;      // and how many times as costly the next best is.
} Selection;

// A node's verdict and its proof and disproof numbers, from its children's. The caller fills in `work`.
static DfpnEntry back_up(const Frame *frame) {
    DfpnEntry parent = {.verdict = VERDICT_DISPROVEN};
    double cheapest = INFINITY;
    for (const Child *child = frame->children; child < frame->children + frame->count; child++) {
        if (child->entry.verdict == VERDICT_DISPROVEN) return (DfpnEntry){.verdict = VERDICT_PROVEN};
        if (!is_open(child)) continue;
        parent.verdict = VERDICT_UNKNOWN;
        parent.disproof += child->entry.proof;
        double price = child->entry.disproof * child->penalty;
        if (price < cheapest) cheapest = price, parent.proof = child->entry.disproof;
    }
    return parent;
}

// The share by which each other thread below a child raises its price. Where the side to move is likely to
// lose, every child has to be solved, so the threads part. Otherwise work on a second child is mostly wasted.
static double virtual_loss(const DfpnEntry *parent) {
    const double to_stay = 0.1;
    return parent->proof > LIKELY_LOSS_RATIO * parent->disproof ? VIRTUAL_LOSS : to_stay;
}

static Selection select_child(const Solver *solver, const Frame *frame) {
    Selection selection = {.parent = back_up(frame)};
    if (selection.parent.verdict != VERDICT_UNKNOWN) return selection;
    double least = INFINITY, second = INFINITY;
    for (Child *child = frame->children; child < frame->children + frame->count; child++) {
        if (!is_open(child)) continue;
        double price = child->entry.disproof * child->penalty;
        if (has_peers(solver))
            price *= 1 + virtual_loss(&selection.parent) * peers_below(solver, frame->ply, child->node->key);
        second = lesser(second, greater(price, least));
        if (price < least) least = price, selection.child = child;
    }
    selection.lead = second / least;
    return selection;
}

static Thresholds child_thresholds(const Selection *selection, Thresholds parent) {
    const DfpnEntry *entry = &selection->child->entry;
    double overtaken = (1 + EPSILON_PERCENT / 100.0) * selection->lead * entry->disproof;
    return (Thresholds){parent.nodes, .proof = entry->proof + (parent.disproof - selection->parent.disproof),
                        .disproof = lesser(overtaken, parent.proof)};
}

// Whether another thread has solved a node on the path, which makes all work below it useless.
static bool poll_peers(Solver *solver, const Frame *frame) {
    if (!has_peers(solver) || solver->counter->nodes < solver->next_peer_poll) return false;
    if (atomic_load_explicit(solver->root_answers, memory_order_relaxed) != solver->root_answers_seen)
        return true;
    DfpnEntry entry;
    for (int ply = 0; ply < frame->ply; ply++)
        if (proof_table_probe(solver->table, frame->path[ply], &entry) && entry.verdict != VERDICT_UNKNOWN)
            return true;
    solver->next_peer_poll = solver->counter->nodes + NODES_PER_PEER_POLL;
    return false;
}

static DfpnEntry mid(Solver *solver, Frame *frame, Thresholds thresholds, bool must_search);

static DfpnEntry descend(Solver *solver, const Frame *parent, const Child *child, Thresholds thresholds) {
    const Position *position = &child->node->simplified;
    MoveList moves;
    solver->ops->candidates(solver, position, &moves);
    Node nodes[moves.count + 1];
    Child children[moves.count + 1];
    Frame frame = {parent->ply + 1, goal_of_opponent(parent->goal), children, .path = parent->path};
    expand(solver, &frame, position, &moves, nodes);
    return mid(solver, &frame, thresholds, child->entry.work > 0);
}

static Verdict book_verdict(const Solver *solver, const Child *child) {
    if (!solver->book) return VERDICT_UNKNOWN;
    double work = child->entry.work > 0 ? child->entry.work
                                        : power_of_two(likely_log_cost(child->node->costs), COST_DOUBLING);
    return work < BOOK_NODES ? VERDICT_UNKNOWN
                             : verdict_of(book_outcome(solver->book, &child->node->simplified), OUTCOME_WIN);
}

static void search_child(Solver *solver, const Frame *frame, Child *child, Thresholds thresholds) {
    assert(is_open(child) && frame->ply < MAX_GAME_PLIES);
    const Node *node = child->node;
    uint64_t start = solver->counter->nodes;
    double work = child->entry.work;
    frame->path[frame->ply] = node->key;
    atomic_store_explicit(&solver->path[frame->ply], node->key.primary, memory_order_relaxed);
    Verdict known = book_verdict(solver, child);
    if (known != VERDICT_UNKNOWN)
        child->entry.verdict = known;
    else if (work == 0 && likely_log_cost(node->costs) < weights_of(solver)->leaf_cost)
        child->entry.verdict = solver->ops
                                   ->depth_first(solver, &node->simplified, goal_of_opponent(frame->goal),
                                                 (uint64_t)weights_of(solver)->leaf_budget)
                                   .verdict;
    else
        child->entry = descend(solver, frame, child, thresholds);
    atomic_store_explicit(&solver->path[frame->ply], 0, memory_order_relaxed);
    child->entry.work = work + (double)(solver->counter->nodes - start);
    solver->table_additions += proof_table_store(solver->table, node->key, &child->entry);
}

// MID, df-pn's multiple iterative deepening. With `must_search`, it searches one child whatever the
// thresholds, so that no visit is in vain.
static DfpnEntry mid(Solver *solver, Frame *frame, Thresholds thresholds, bool must_search) {
    for (;; must_search = false) {
        uint64_t start = solver->counter->nodes;
        Selection selection = select_child(solver, frame);
        if (!selection.child || counter_should_stop(solver->counter)) return selection.parent;
        if (!must_search && (thresholds.nodes <= 0 || selection.parent.proof >= thresholds.proof ||
                             selection.parent.disproof >= thresholds.disproof || poll_peers(solver, frame)))
            return selection.parent;
        search_child(solver, frame, selection.child, child_thresholds(&selection, thresholds));
        thresholds.nodes -= (double)(solver->counter->nodes - start);
        if (has_peers(solver)) read_children(solver, frame);
    }
}

// A static win comes with its move. Taking that keeps to the path that was proven, and spares the exact
// solution of the other moves, which can cost far more.
static bool wins_statically(Solver *solver, const Position *position, const MoveList *moves, Outcome goal,
                            Verdict *verdicts) {
    Move move = solver->ops->depth_first(solver, position, goal, 0).move;
    for (int i = 0; i < moves->count; i++)
        verdicts[i] = moves->moves[i] == move ? VERDICT_PROVEN : VERDICT_UNKNOWN;
    return move_list_has(moves, move);
}

Verdict dfpn_solve_moves(Solver *solver, const Position *position, const MoveList *moves, Outcome goal,
                         double budget, Verdict *verdicts) {
    assert(goal == OUTCOME_WIN || goal == OUTCOME_DRAW);
    if (wins_statically(solver, position, moves, goal, verdicts)) return VERDICT_PROVEN;
    Node nodes[MAX_MOVES];
    Child children[MAX_MOVES];
    ProofKey path[MAX_GAME_PLIES + 1];
    Frame frame = {.goal = goal, .children = children, .path = path};
    solver->root_answers_seen = atomic_load_explicit(solver->root_answers, memory_order_acquire);
    solver->next_peer_poll = 0;
    expand(solver, &frame, position, moves, nodes);
    Verdict verdict = mid(solver, &frame, (Thresholds){budget, INFINITY, INFINITY}, budget > 0).verdict;
    if (verdict != VERDICT_UNKNOWN) atomic_fetch_add_explicit(solver->root_answers, 1, memory_order_release);
    for (int i = 0; i < frame.count; i++) {
        Verdict reply = children[children[i].transposed_to < 0 ? i : children[i].transposed_to].entry.verdict;
        verdicts[i] = reply == VERDICT_UNKNOWN     ? VERDICT_UNKNOWN
                      : reply == VERDICT_DISPROVEN ? VERDICT_PROVEN
                                                   : VERDICT_DISPROVEN;
    }
    return verdict;
}

static Solution solve_candidates(Solver *solver, const Position *position, Outcome goal, double budget) {
    MoveList moves;
    solver->ops->candidates(solver, position, &moves);
    Verdict verdicts[MAX_MOVES] = {VERDICT_UNKNOWN};
    Solution solution = {dfpn_solve_moves(solver, position, &moves, goal, budget, verdicts), MOVE_NONE};
    for (int i = 0; i < moves.count && solution.move == MOVE_NONE; i++)
        if (verdicts[i] == VERDICT_PROVEN) solution.move = moves.moves[i];
    return solution;
}

Solution dfpn_solve(Solver *solver, const Position *position, Outcome goal, double budget) {
    // The checker asks about millions of tiny positions, where the cost network would take most of the time.
    bool is_leaf = solver->ops->prior(solver->rules, position).log_cost < weights_of(solver)->leaf_cost;
    uint64_t start = solver->counter->nodes;
    Solution solution = solver->ops->depth_first(
        solver, position, goal, is_leaf ? (uint64_t)lesser(budget, weights_of(solver)->leaf_budget) : 0);
    if (solution.verdict != VERDICT_UNKNOWN) return solution;
    return solve_candidates(solver, position, goal, budget - (double)(solver->counter->nodes - start));
}

TableResult dfpn_probe(Solver *solver, const Position *position, Outcome goal) {
    TableResult result = {solver->ops->depth_first(solver, position, goal, 0), 1};
    if (result.solution.verdict != VERDICT_UNKNOWN) return result;
    Node node = solver->ops->init_node(solver, position, goal);
    DfpnEntry entry = {.verdict = node.verdict};
    if (node.verdict == VERDICT_UNKNOWN) proof_table_probe(solver->table, node.key, &entry);
    result = (TableResult){{entry.verdict, MOVE_NONE}, entry.work};
    if (entry.verdict == VERDICT_PROVEN)
        result.solution.move = solve_candidates(solver, position, goal, 0).move;
    return result;
}

DfpnEntry dfpn_numbers(Solver *solver, const Position *position, Outcome goal) {
    TableResult known = dfpn_probe(solver, position, goal);
    DfpnEntry entry = {.verdict = known.solution.verdict};
    if (entry.verdict == VERDICT_UNKNOWN) {
        Expansion expansion;
        dfpn_expand(solver, position, goal, &expansion);
        entry = expansion.parent;
    }
    entry.work = known.work;
    return entry;
}

Move dfpn_likeliest_win(Solver *solver, const Position *position, const MoveList *moves) {
    assert(moves->count > 0);
    Node nodes[moves->count];
    Child children[moves->count];
    Frame frame = {.goal = OUTCOME_WIN, .children = children};
    expand(solver, &frame, position, moves, nodes);
    int best = 0;
    double most = 0;
    for (int i = 0; i < frame.count; i++) {
        const DfpnEntry *entry = &children[i].entry;
        if (entry->verdict == VERDICT_DISPROVEN) return moves->moves[i];
        if (is_open(&children[i]) && entry->proof > most * entry->disproof)
            most = entry->proof / entry->disproof, best = i;
    }
    return moves->moves[best];
}

void dfpn_expand(Solver *solver, const Position *position, Outcome goal, Expansion *expansion) {
    MoveList moves;
    solver->ops->candidates(solver, position, &moves);
    Child children[moves.count + 1];
    Frame frame = {.goal = goal, .children = children};
    expand(solver, &frame, position, &moves, expansion->children);
    expansion->parent = back_up(&frame);
    expansion->count = frame.count;
    memcpy(expansion->moves, moves.moves, (size_t)frame.count * sizeof(Move));
}

double dfpn_expected_work(const Solver *solver, const Position *position) {
    return power_of_two(likely_log_cost(solver->ops->costs(solver, position)), COST_DOUBLING);
}
