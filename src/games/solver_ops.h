// One game's SolverOps: node initialisation for df-pn, and the way into the lower level.
#pragma once

#include "games/contract.h"

// Both define known_verdict, quick_verdict, list_candidates, known_winning_move and search_depth_first.
#if PROVIDES_PARTITION_SEARCH
#include LOWER_LEVEL_HEADER
#else
#include "games/depth_first.h"
#endif

static Prior prior(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_prior(rules, &state);
}

static ProofCosts costs_of_prior(Prior prior) {
    return (ProofCosts){prior.log_odds, prior.log_cost, prior.log_cost};
}

static ProofCosts proof_costs(const Solver *solver, const Position *position) {
    State state = state_of(position);
    return solver->has_cost_network ? state_costs(solver->rules, &state, NULL, 0, NULL)
                                    : costs_of_prior(state_prior(solver->rules, &state));
}

// All of a node but its costs and its estimate.
static Node examine(Solver *solver, State *state, Outcome goal, bool is_thorough) {
    solver->is_used = true;
    solver->counter->nodes++;
    Node node = {.verdict =
                     is_thorough ? known_verdict(solver, state, goal) : quick_verdict(solver, state, goal)};
    if (node.verdict != VERDICT_UNKNOWN) return node;
    node.key = node_key(solver, state, goal);
    node.simplified = position_of(state);
    return node;
}

static Node init_node(Solver *solver, const Position *position, Outcome goal) {
    State state = state_of(position);
    return examine(solver, &state, goal, true);
}

static void candidates(Solver *solver, const Position *position, MoveList *list) {
    State state = state_of(position);
    solver->is_used = true;
    list->count = list_candidates(solver, &state, list->moves);
}

// Gives each of `nodes` the costs and the estimate after its move.
static void score_children(const Solver *solver, const State *state, const Move *moves, int count,
                           Node *const *nodes) {
    if (solver->has_cost_network) {
        ProofCosts costs[STATE_MAX_MOVES];
        state_costs(solver->rules, state, moves, count, costs);
        for (int i = 0; i < count; i++) nodes[i]->costs = costs[i];
        return;
    }
    Prior priors[STATE_MAX_MOVES];
    int estimates[STATE_MAX_MOVES];
    state_move_priors(solver->rules, state, moves, count, priors, estimates);
    for (int i = 0; i < count; i++) {
        nodes[i]->costs = costs_of_prior(priors[i]);
        nodes[i]->estimate = score_of_estimate(estimates[i]);
    }
}

ALWAYS_INLINE CachedScores *cache_slot(Solver *solver, const Node *node) {
    return &solver->cached_scores[node->key.secondary % CACHED_SCORES];
}

ALWAYS_INLINE bool probe_scores(Solver *solver, Node *node) {
    const CachedScores *slot = cache_slot(solver, node);
    if (slot->check != (uint32_t)node->key.primary) return false;
    node->costs = (ProofCosts){slot->log_odds, slot->log_proof, slot->log_disproof};
    node->estimate = slot->estimate;
    return true;
}

ALWAYS_INLINE int16_t narrow(int score) {
    return (int16_t)clamp_int(score, INT16_MIN, INT16_MAX);
}

ALWAYS_INLINE void store_scores(Solver *solver, const Node *node) {
    *cache_slot(solver, node) = (CachedScores){(uint32_t)node->key.primary, narrow(node->costs.log_odds),
                                               narrow(node->costs.log_proof),
                                               narrow(node->costs.log_disproof), narrow(node->estimate)};
}

static int init_children(Solver *solver, const Position *position, Outcome goal, const MoveList *list,
                         bool is_thorough, Node *children) {
    State state = state_of(position);
    for (int i = 0; i < list->count; i++) {
        State next = state_after(solver->rules, &state, list->moves[i]);
        children[i] = examine(solver, &next, goal_of_opponent(goal), is_thorough);
        if (children[i].verdict == VERDICT_DISPROVEN) return i + 1;
        __builtin_prefetch(cache_slot(solver, &children[i]));
    }
    // In a large table each prefetch waits for the page tables. Side by side, those waits overlap.
    for (int i = 0; i < list->count; i++)
        if (children[i].verdict == VERDICT_UNKNOWN)
            table_prefetch(&solver->table->slots, children[i].key.primary);

    Move new_moves[STATE_MAX_MOVES];
    Node *new_nodes[STATE_MAX_MOVES];
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        if (children[i].verdict != VERDICT_UNKNOWN || (!is_thorough && probe_scores(solver, &children[i])))
            continue;
        new_moves[count] = list->moves[i];
        new_nodes[count++] = &children[i];
    }
    if (count > 0) score_children(solver, &state, new_moves, count, new_nodes);
    for (int i = 0; i < count; i++) store_scores(solver, new_nodes[i]);
    return list->count;
}

static Solution depth_first(Solver *solver, const Position *position, Outcome goal, uint64_t budget) {
    State state = state_of(position);
    solver->is_used = true;
    solver->give_up_at = solver->counter->nodes + budget;
    return search_depth_first(solver, &state, goal);
}

static Move probe_move(Solver *solver, const Position *position) {
    State state = state_of(position);
    return known_winning_move(solver, &state);
}

static const SolverOps solver_ops = {prior,         proof_costs, init_node, candidates,
                                     init_children, depth_first, probe_move};
