// FEATURES_GRAPH: a position as nnue/graph_network.h reads it, for every piece type.
//
// Each node has a row for how many single steps either piece needs to get there, and one for how many moves
// they need together with the shape of its neighbours. A move's destination has two more, for what the policy
// network says of the move and for the moves that the piece has from there.
#pragma once

#include <string.h>

#include "games/isolation/rules.h"
#include "nnue/graph_network.h"

enum { FAR_STEPS = 7, FAR_MOVES = 3, NEIGHBOUR_SHAPES = 51, ODDS_LEVELS = 64, MOBILITY_LEVELS = 32 };

enum {
    ROW_NONE,
    ROWS_OF_STEPS,
    ROWS_OF_MOVES = ROWS_OF_STEPS + 2 * (FAR_STEPS + 1) * (FAR_STEPS + 1),
    ROWS_OF_ODDS = ROWS_OF_MOVES + FAR_MOVES * FAR_MOVES * NEIGHBOUR_SHAPES,
    ROWS_OF_MOBILITY = ROWS_OF_ODDS + ODDS_LEVELS,
    ROWS_OF_OPEN_COUNT = ROWS_OF_MOBILITY + MOBILITY_LEVELS,
    ROWS_OF_DISPLACEMENT = ROWS_OF_OPEN_COUNT + 64,
    ROWS_OF_PIECE_MOBILITY = ROWS_OF_DISPLACEMENT + 64,
};
_Static_assert(ROWS_OF_PIECE_MOBILITY + 2 * MOBILITY_LEVELS <= (int)GRAPH_INPUT_ROWS,
               "each input needs a row");

// Sets the distance of each square that a piece reaches in fewer than FAR_STEPS steps. The others keep
// theirs.
ALWAYS_INLINE void measure_steps(const Board *board, int from, Bitboard open, uint8_t *distances) {
    distances[from] = 0;
    Bitboard frontier = board->neighbours[from] & open;
    for (uint8_t distance = 1; distance < FAR_STEPS && frontier; distance++) {
        open &= ~frontier;
        for (Bitboard rest = frontier; rest;) distances[pop_lsb(&rest)] = distance;
        frontier = board_neighbours(board, frontier) & open;
    }
}

// The squares that a piece with these destinations reaches within two moves.
ALWAYS_INLINE Bitboard within_two_moves(const Rules *rules, Bitboard targets, Bitboard open) {
    if (!PIECE_SLIDES) return targets | (board_neighbours(&rules->board, targets) & open);
    Bitboard reached = targets;
    while (targets) reached |= piece_targets(rules, pop_lsb(&targets), open);
    return reached;
}

ALWAYS_INLINE int neighbour_shape(const Rules *rules, int square, Bitboard open) {
    Bitboard steps = rules->board.neighbours[square] & open;
#if PIECE_JUMPS
    return popcount(steps);
#else
    return rules->patterns.shape[block_around(&rules->board, square, steps)];
#endif
}

// Finer near even odds, where a difference matters most.
ALWAYS_INLINE int odds_level(int log_odds) {
    enum { HALF = ODDS_LEVELS / 2, KNEE = 512 };
    return HALF + HALF * log_odds / (abs(log_odds) + KNEE);
}

ALWAYS_INLINE int mobility_level(Bitboard targets) {
    return min_int(popcount(targets), MOBILITY_LEVELS - 1);
}

// `priors` has the policy network's for each legal move, in the order of state_moves.
static inline void describe_graph(const Rules *rules, const State *state, const Prior *priors, Graph *graph) {
    const Board *board = &rules->board;
    const Bitboard open = state->open, legal = legal_targets(rules, state);
    const int pieces[2] = {state->own, state->opponent};
    const Bitboard one[2] = {legal & open, piece_targets(rules, state->opponent, open)};
    const Bitboard two[2] = {within_two_moves(rules, one[0], open), within_two_moves(rules, one[1], open)};
    uint8_t squares[NODE_NONE] = {(uint8_t)pieces[0], (uint8_t)pieces[1]}, steps[2][PLACES];
    int count = FIRST_SQUARE_NODE;
    for (Bitboard rest = one[0]; rest;) squares[count++] = (uint8_t)pop_lsb(&rest);
    graph->output_count = count;
    for (Bitboard rest = open & ~one[0]; rest;) squares[count++] = (uint8_t)pop_lsb(&rest);
    graph->count = count;
    memset(graph->node_of, NODE_NONE, PLACES);
    for (int node = 0; node < count; node++) graph->node_of[squares[node]] = (uint8_t)node;
    graph->node_of[UNPLACED] = NODE_NONE;
    memset(steps, FAR_STEPS, sizeof steps);
    for (int side = 0; side < 2; side++) measure_steps(board, pieces[side], open, steps[side]);

    // A knight's colour tells who can still take whose squares.
    Bitboard other_colour = !PIECE_JUMPS                            ? 0
                            : piece_square(pieces[0]) & board->dark ? ~board->dark
                                                                    : board->dark;
    for (int node = 0; node < count; node++) {
        int square = squares[node];
        uint16_t *rows = graph->rows[node];
#pragma GCC unroll 8
        for (int edge = 0; edge < NODE_EDGES; edge++)
            graph->neighbours[node][edge] = graph->node_of[board->steps[square][edge]];
        rows[0] = rows[1] = rows[2] = rows[3] = ROW_NONE;
        if (square == UNPLACED) continue;
        int moves = FAR_MOVES * (bb_has(one[0], square) + bb_has(two[0], square)) + bb_has(one[1], square) +
                    bb_has(two[1], square);
        rows[0] = (uint16_t)(ROWS_OF_STEPS + 2 * ((FAR_STEPS + 1) * steps[0][square] + steps[1][square]) +
                             bb_has(other_colour, square));
        rows[1] = (uint16_t)(ROWS_OF_MOVES + NEIGHBOUR_SHAPES * moves + neighbour_shape(rules, square, open));
    }
    for (Bitboard rest = legal; rest; priors++) {
        int to = pop_lsb(&rest);
        uint16_t *rows = graph->rows[graph->node_of[to]];
        rows[2] = (uint16_t)(ROWS_OF_ODDS + odds_level(priors->log_odds));
        rows[3] =
            (uint16_t)(ROWS_OF_MOBILITY +
                       mobility_level(piece_targets(rules, to, open_after(rules, open, pieces[0], to))));
    }
    graph->rows[NODE_OWN][2] = (uint16_t)(ROWS_OF_OPEN_COUNT + min_int(popcount(open), 63));
    if (!(legal & ~open))
        graph->rows[NODE_OPPONENT][2] =
            (uint16_t)(ROWS_OF_DISPLACEMENT + board->displacement[pieces[0]][pieces[1]]);
    for (int side = 0; side < 2; side++)
        graph->rows[side][3] =
            (uint16_t)(ROWS_OF_PIECE_MOBILITY + MOBILITY_LEVELS * side + mobility_level(one[side]));
}
