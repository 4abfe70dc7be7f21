// Isolation's lower level of the solver: partition search, a depth-first AND/OR search in which
// every result comes with the squares that it depends on, and is found again wherever those are the same.
//
// endgame/static_solution.h gives the zones of static solutions. Unreachable squares stay
// open here. Were they closed, a zone could lean on one that is open in the parent, and the proof would be
// false.
//
// Partition search is Ginsberg's; see Beling, "Partition Search Revisited" (doi:10.1109/TCIAIG.2015.2505240).
// For relevance zones, see Shih, Wu, Wei and Wu, "A Novel Approach to Solving Goal-Achieving Problems for
// Board Games" (arXiv:2112.02563). Chess Programming Wiki: "Enhanced Transposition Cutoff".
#pragma once

#include "games/isolation/solver/zone_table.h"
#include "games/solver_ordering.h"

ALWAYS_INLINE StaticSolution solve_at_once(Solver *solver, const State *state, bool is_thorough) {
    return state_solve_statically(solver->rules, state, is_thorough, solver->counter, &solver->scratch);
}

NEVER_INLINE StaticSolution solve_thoroughly(Solver *solver, const State *state) {
    return solve_at_once(solver, state, true);
}

// Enhanced transposition cutoff: the first of `moves` that leads to a known loss, or MOVE_NONE. `*zone` gets
// the zone of that loss.
ALWAYS_INLINE Move move_to_known_loss(const Solver *solver, const State *state, Bitboard moves,
                                      Bitboard *zone) {
    while (moves) {
        int to = pop_lsb(&moves);
        if (zone_table_probe(solver, state->opponent, to,
                             open_after(solver->rules, state->open, state->own, to), zone))
            return (Move)to;
    }
    return MOVE_NONE;
}

ALWAYS_INLINE int list_squares(Bitboard squares, Move *moves) {
    int count = 0;
    while (squares) moves[count++] = (Move)pop_lsb(&squares);
    return count;
}

// What a verdict depends on.
typedef struct {
    Bitboard zone;
    Threat threat; // The winner's moves along one branch, as far as a static solution.
} Evidence;

// A win needs its move's squares, and whatever the loss after it needs.
ALWAYS_INLINE Solution win_by(const Solver *solver, const State *state, Move move, Evidence *evidence) {
    evidence->zone |= move_ray(solver->rules, state->own, move);
    evidence->threat = threat_after(move, evidence->threat);
    return (Solution){VERDICT_PROVEN, move};
}

// The line that won against one of the loser's moves often wins against the next, and in the next position
// too.
ALWAYS_INLINE Threat *killer_threat(Solver *solver, const State *state) {
    return &solver->killer_threats[state->opponent % COUNTERMOVES];
}

ALWAYS_INLINE bool fails_to_threat(Solver *solver, const State *state, Move move, Evidence *loss) {
    PathSearch search = {solver->rules, solver->counter, (PathTables *)&solver->scratch};
    return loss->threat && threat_refutes(&search, state, loss->threat, move, &loss->zone);
}

static Solution search_node(Solver *solver, const State *state, int log_odds, Evidence *evidence);

// Searches the moves that `known` has left open.
ALWAYS_INLINE Solution search_moves(Solver *solver, const State *state, const StaticSolution *known,
                                    int log_odds, Evidence *evidence) {
    const Rules *rules = solver->rules;
    bool has_threats = HAS_THREATS && state->own != UNPLACED && state->opponent != UNPLACED;
    Evidence loss = {known->zone, has_threats && log_odds < 0 ? *killer_threat(solver, state) : 0};
    Move moves[STATE_MAX_MOVES];
    MoveOrder order;
    State simplified = {known->reachable, .own = state->own, .opponent = state->opponent};
    order_moves(solver, &simplified, moves, list_squares(known->moves, moves), (Move)state->opponent,
                log_odds, &order);
    for (int place = 0; place < order.count; place++) {
        Move move = next_move(&order, place, &log_odds);
        if (has_threats && fails_to_threat(solver, state, move, &loss)) continue;
        State next = {open_after(rules, state->open, state->own, move), .own = state->opponent,
                      .opponent = move};
        Verdict reply = search_node(solver, &next, log_odds, evidence).verdict;
        if (reply == VERDICT_UNKNOWN) return (Solution){VERDICT_UNKNOWN, MOVE_NONE};
        if (reply == VERDICT_DISPROVEN) {
            reward_move(solver, &order, place);
            return win_by(solver, state, move, evidence);
        }
        // The squares that this move blocks stay out of the zone: it blocks them in every position that
        // allows it, so the refutation holds whether or not they were open before.
        loss = (Evidence){loss.zone | open_after(rules, evidence->zone, state->own, move), evidence->threat};
    }
    if (has_threats && loss.threat > UINT8_MAX) *killer_threat(solver, state) = loss.threat;
    *evidence = loss;
    return (Solution){VERDICT_DISPROVEN, MOVE_NONE};
}

// `log_odds` is the prior of the side to move. Unless the verdict is open, it comes with `*evidence`. The
// table has already been asked about this position, by way of its parent.
static Solution search_node(Solver *solver, const State *state, int log_odds, Evidence *evidence) {
    solver->counter->nodes++;
    StaticSolution known = solve_at_once(solver, state, false);
    Solution solution = {known.verdict, known.move};
    *evidence = (Evidence){known.zone, known.verdict == VERDICT_PROVEN ? threat_after(known.move, 0) : 0};
    if (known.verdict == VERDICT_UNKNOWN) {
        Move move = move_to_known_loss(solver, state, known.moves, &evidence->zone);
        if (move != MOVE_NONE) return win_by(solver, state, move, evidence);
        if (must_give_up(solver)) return solution;
        solution = search_moves(solver, state, &known, log_odds, evidence);
    }
    if (solution.verdict == VERDICT_DISPROVEN)
        zone_table_store(solver, state->own, state->opponent, state->open, evidence->zone);
    return solution;
}

ALWAYS_INLINE bool is_known_loss(const Solver *solver, const State *state) {
    Bitboard zone;
    return zone_table_probe(solver, state->own, state->opponent, state->open, &zone);
}

// Even with no budget left, this must find every verdict that known_verdict finds. search_node asks only for
// the quick static solution, which for a knight is the weaker one, so the thorough one is tried here.
ALWAYS_INLINE Solution search_depth_first(Solver *solver, const State *state, UNUSED Outcome goal) {
    Solution known = {is_known_loss(solver, state) ? VERDICT_DISPROVEN : VERDICT_UNKNOWN, MOVE_NONE};
    if (known.verdict == VERDICT_UNKNOWN && PIECE_JUMPS && must_give_up(solver)) {
        StaticSolution solution = solve_thoroughly(solver, state);
        known = (Solution){solution.verdict, solution.move};
    }
    if (known.verdict == VERDICT_UNKNOWN) return search_node(solver, state, 0, &(Evidence){0});
    solver->counter->nodes++;
    return known;
}

// What is known without a search. Where that is nothing, `state` loses its unreachable squares.
ALWAYS_INLINE Verdict known_verdict(Solver *solver, State *state, UNUSED Outcome goal) {
    if (is_known_loss(solver, state)) return VERDICT_DISPROVEN;
    StaticSolution known = solve_thoroughly(solver, state);
    if (known.verdict == VERDICT_UNKNOWN) state->open = known.reachable;
    return known.verdict;
}

// Simplifies `state` just as known_verdict does. While the pieces share one region, that seldom finds a
// verdict, so this does not look for one.
ALWAYS_INLINE Verdict quick_verdict(Solver *solver, State *state, Outcome goal) {
    Bitboard region = shared_region(solver->rules, state);
    if (!region) return known_verdict(solver, state, goal);
    state->open = region;
    return VERDICT_UNKNOWN;
}

// The moves that df-pn must search. It may expand a position that has a static win, if quick_verdict or a
// stopped search left that open, and then gets just the winning move.
ALWAYS_INLINE int list_candidates(Solver *solver, const State *state, Move *moves) {
    StaticSolution known = solve_thoroughly(solver, state);
    return list_squares(known.verdict == VERDICT_PROVEN ? square_bb(known.move) : known.moves, moves);
}

ALWAYS_INLINE Move known_winning_move(const Solver *solver, const State *state) {
    Bitboard zone;
    return move_to_known_loss(solver, state, legal_targets(solver->rules, state), &zone);
}
