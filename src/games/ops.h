// Presents one game's inline functions as GameOps.
#pragma once

#include <stdlib.h>

#include "base/memory.h"
#include "games/perft.h"

static void *create_rules(const Variant *variant) {
    size_t size = (sizeof(Rules) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    Rules *rules = aligned_allocate(CACHE_LINE, size);
    if (!rules) return NULL;
    memset(rules, 0, size);
    rules_init(rules, variant);
    return rules;
}

static bool from_diagram(const void *rules, const Diagram *diagram, Position *position, Error *error) {
    State state = {0};
    if (!state_from_diagram(rules, diagram, &state, error)) return false;
    *position = position_of(&state);
    return true;
}

static void to_diagram(const void *rules, const Position *position, Diagram *diagram) {
    State state = state_of(position);
    state_to_diagram(rules, &state, diagram);
}

static void move_text(const void *rules, const Position *position, Move move, Notation notation, char *text) {
    State state = state_of(position);
    state_move_text(rules, &state, move, notation, text);
}

#if PROVIDES_GUESS_MOVE
static Move guess_move(const void *rules, const char *text) {
    return rules_guess_move(rules, text);
}
#endif

static int moves(const void *rules, const Position *position, Move *list) {
    State state = state_of(position);
    return state_moves(rules, &state, list);
}

static void play(const void *rules, Position *position, Move move) {
    State state = state_of(position), next = state_after(rules, &state, move);
    *position = position_of(&next);
}

static Outcome outcome(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_outcome(rules, &state);
}

static int side(const Position *position) {
    State state = state_of(position);
    return state_side(&state);
}

static int plies_left(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_plies_left(rules, &state);
}

static uint64_t key(const Position *position) {
    State state = state_of(position);
    return state_key(&state);
}

static uint64_t canonical_key(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_canonical_key(rules, &state);
}

static void trace_evaluation(const void *rules, const Position *position, EvalTrace *trace) {
    State state = state_of(position);
    trace->count = 0;
    state_trace(rules, &state, trace);
    trace->total = score_of_estimate(state_evaluate(rules, &state));
}

#if PROVIDES_MOBILITY
static Mobility mobility(const void *rules, const Position *position, int player) {
    State state = state_of(position);
    return state_mobility(rules, &state, player);
}
#endif

#if PROVIDES_CLOSED_CELLS
static void closed_cells(const void *rules, const Position *position, bool closed[MAX_SQUARES]) {
    State state = state_of(position);
    state_closed_cells(rules, &state, closed);
}
#endif

#if PROVIDES_PARTITION_SEARCH
static Position from_isolation(const IsolationPosition *bitboards) {
    return position_of(&(State){.open = bb_from_words(bitboards->open[0], bitboards->open[1]),
                                .own = bitboards->own < 0 ? UNPLACED : bitboards->own,
                                .opponent = bitboards->opponent < 0 ? UNPLACED : bitboards->opponent});
}
#endif

static NetworkShape network_shape(NetworkKind kind, FeatureSet features) {
    return game_network_shape(kind, features);
}

static void network_inputs(const void *rules, const Position *position, NetworkKind kind, FeatureSet features,
                           int image, NetworkInputs *inputs) {
    State state = state_of(position);
    state_network_inputs(rules, &state, kind, features, image, inputs);
}

static void graph_of(const void *rules, const Position *position, Graph *graph) {
    State state = state_of(position);
    state_graph(rules, &state, graph);
}

static const GameOps game_ops = {
    .info = &game_info,
    .has_draws = GAME_HAS_DRAWS,
    .is_symmetric = GAME_IS_SYMMETRIC,
#if PROVIDES_ORIGIN
    .has_origin = true,
#endif
#if PROVIDES_CLOSED_CELLS
    .closed_cells = closed_cells,
#endif
    .create_rules = create_rules,
    .from_diagram = from_diagram,
    .to_diagram = to_diagram,
    .move_text = move_text,
#if PROVIDES_GUESS_MOVE
    .guess_move = guess_move,
#endif
    .moves = moves,
    .play = play,
    .outcome = outcome,
    .side = side,
    .plies_left = plies_left,
    .key = key,
    .canonical_key = canonical_key,
    .perft = perft,
    .trace = trace_evaluation,
#if PROVIDES_MOBILITY
    .mobility = mobility,
#endif
#if PROVIDES_PARTITION_SEARCH
    .from_isolation = from_isolation,
#endif
    .network_shape = network_shape,
    .network_inputs = network_inputs,
    .graph = graph_of,
};
