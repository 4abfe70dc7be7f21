// What the networks count for the pieces that go from a square to the next: the queen, the skid and the king.
#pragma once

#include "games/isolation/counts.h"
#include "games/isolation/rules.h"
#include "games/isolation/sets.h"

enum {
    COUNTS = 26,
    EXTRA_COUNT_ROWS = 2 * (RING_VIEWS - COUNT_ROWS), // What the last two take beyond COUNT_ROWS.
    SQUARE_BYTES = SET_BITS / 8,
    VALUE_HIDDEN = 64,
};

typedef struct {
    alignas(sizeof(Words)) CountLanes values[COUNTS];
} Counts;

// A batch of positions, each from its side to move.
typedef struct {
    Sets open;
    Sets own_steps, opponent_steps; // To a neighbouring square.
    Sets own_moves, opponent_moves;
    Words bearing;
    Words own_ring, opponent_ring, own_view, opponent_view;
} Outlook;

// The side to move stands on `own` in every lane.
ALWAYS_INLINE Outlook outlook_of(const Rules *rules, const Set open[BATCH], int own,
                                 const int opponent[BATCH]) {
    const Board *board = &rules->board;
    Set around[BATCH], own_moves[BATCH], opponent_moves[BATCH];
    uint64_t bearings[BATCH], own_rings[BATCH], opponent_rings[BATCH], own_views[BATCH],
        opponent_views[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        around[lane] = board->neighbours[opponent[lane]];
        own_moves[lane] = piece_targets(rules, own, open[lane]);
        opponent_moves[lane] = piece_targets(rules, opponent[lane], open[lane]);
        size_t own_block = block_around(board, own, board->neighbours[own] & open[lane]);
        size_t opponent_block = block_around(board, opponent[lane], around[lane] & open[lane]);
        own_rings[lane] = rules->rings.shape[own_block];
        opponent_rings[lane] = rules->rings.shape[opponent_block];
        own_views[lane] = ring_view(&rules->rings, own_block, own, opponent[lane]);
        opponent_views[lane] = ring_view(&rules->rings, opponent_block, opponent[lane], own);
        bearings[lane] = board->bearing[own][opponent[lane]];
    }
    Outlook outlook = {.open = sets_from(open),
                       .bearing = words_from(bearings),
                       .own_ring = words_from(own_rings),
                       .opponent_ring = words_from(opponent_rings),
                       .own_view = words_from(own_views),
                       .opponent_view = words_from(opponent_views)};
    outlook.own_steps = sets_and(sets_of(board->neighbours[own]), outlook.open);
    outlook.opponent_steps = sets_and(sets_from(around), outlook.open);
    outlook.own_moves = MOVER_SLIDES ? sets_from(own_moves) : outlook.own_steps;
    outlook.opponent_moves = MOVER_SLIDES ? sets_from(opponent_moves) : outlook.opponent_steps;
    return outlook;
}

ALWAYS_INLINE void write_count(InputWriter *writer, Sets sets) {
    write_capped(writer, sets_count(sets));
}

// The squares that each side reaches first; ties go to `first`.
typedef struct {
    Sets first, second;
} Claims;

ALWAYS_INLINE Claims claims_begin(Sets first, Sets second) {
    return (Claims){first, sets_without(second, first)};
}

ALWAYS_INLINE Claims claims_widen(const Board *board, Claims claims, Sets open) {
    Sets first = sets_or(claims.first, sets_spread(board, claims.first, sets_without(open, claims.second)));
    return (Claims){first,
                    sets_or(claims.second, sets_spread(board, claims.second, sets_without(open, first)))};
}

ALWAYS_INLINE void write_claims(InputWriter *writer, Claims claims) {
    write_count(writer, claims.first);
    write_count(writer, claims.second);
}

// The length of the border between the two sides.
ALWAYS_INLINE void write_front(InputWriter *writer, const Board *board, Claims claims) {
    write_count(writer, sets_spread(board, claims.first, claims.second));
}

ALWAYS_INLINE void write_mobility(InputWriter *writer, const Board *board, const Outlook *outlook) {
    Sets open = outlook->open, steps = outlook->own_steps;
    Sets own = outlook->own_moves, opponent = outlook->opponent_moves;
    write_inputs(writer, outlook->bearing);
    write_capped(writer, sets_count(open) >> (SET_BITS > 64));
    write_count(writer, own);
    write_count(writer, opponent);
    write_count(writer, sets_and(own, opponent));
    write_inputs(writer, outlook->own_ring);
    write_inputs(writer, outlook->opponent_ring);
    write_count(writer, sets_or(own, sets_spread(board, own, open)));
    write_count(writer, sets_or(opponent, sets_spread(board, opponent, open)));
    write_count(writer, sets_or(sets_and(steps, opponent), sets_spread(board, steps, opponent)));
}

ALWAYS_INLINE void write_territory(InputWriter *writer, const Board *board, const Outlook *outlook) {
    Sets open = outlook->open;
    Claims land = claims_begin(outlook->own_moves, outlook->opponent_moves);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) write_claims(writer, land = claims_widen(board, land, open));
    write_front(writer, board, land);
    // What each side would have, were it the other's turn.
    Claims reversed = claims_begin(outlook->opponent_moves, outlook->own_moves);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) reversed = claims_widen(board, reversed, open);
    write_claims(writer, reversed);
    write_front(writer, board, reversed);
    Claims on_foot = claims_begin(outlook->own_steps, outlook->opponent_steps);
#pragma GCC unroll 2
    for (int round = 0; round < 2; round++)
        write_claims(writer, on_foot = claims_widen(board, claims_widen(board, on_foot, open), open));
}

NEVER_INLINE void count_batch(const Rules *rules, const Set open[BATCH], int own, const int opponent[BATCH],
                              Counts *counts) {
    Outlook outlook = outlook_of(rules, open, own, opponent);
    InputWriter writer = {counts->values};
    write_mobility(&writer, &rules->board, &outlook);
    write_territory(&writer, &rules->board, &outlook);
    write_inputs(&writer, outlook.own_view);
    write_inputs(&writer, outlook.opponent_view + (RING_VIEWS - COUNT_ROWS));
}

// Every lane gets the same position.
ALWAYS_INLINE void count_position(const Rules *rules, const State *state, Counts *counts) {
    Set open[BATCH];
    int opponent[BATCH];
    for (int lane = 0; lane < BATCH; lane++) open[lane] = state->open, opponent[lane] = state->opponent;
    count_batch(rules, open, state->own, opponent, counts);
}

// The first `lanes` lanes get the positions after as many `moves`.
ALWAYS_INLINE void count_moves(const Rules *rules, const State *state, const Move *moves, int lanes,
                               Counts *counts) {
    Set open[BATCH];
    int targets[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        targets[lane] = moves[min_int(lane, lanes - 1)];
        open[lane] = open_after(rules, state->open, state->own, targets[lane]);
    }
    count_batch(rules, open, state->opponent, targets, counts);
}

// The value network's squares are the closed ones, which all moves of a position nearly share.
ALWAYS_INLINE uint8_t square_byte(const Rules *rules, const State *state, UNUSED const Counts *counts,
                                  int byte) {
    return (uint8_t)((rules->board.all & ~state->open) >> 8 * byte);
}

ALWAYS_INLINE void add_shared_squares(const Rules *rules, const State *state, NetworkShape shape,
                                      Hidden *hidden) {
#pragma GCC unroll 16
    for (int byte = 0; byte < SQUARE_BYTES; byte++)
        network_add_row(&rules->networks[NETWORK_VALUE], shape,
                        byte_row(byte, square_byte(rules, state, NULL, byte)), hidden);
}

ALWAYS_INLINE size_t square_row(int square) {
    return byte_row((int)((unsigned)square / 8), (uint8_t)(1U << (unsigned)square % 8));
}

ALWAYS_INLINE void add_move_squares(const Rules *rules, const State *state, Move move,
                                    UNUSED const Counts *counts, UNUSED int lane, NetworkShape shape,
                                    Hidden *hidden) {
    const Network *network = &rules->networks[NETWORK_VALUE];
    network_add_row(network, shape, square_row(move), hidden);
    for (Set marks = skid_marks(rules, state->own, move); marks;)
        network_add_row(network, shape, square_row(set_pop(&marks)), hidden);
}
