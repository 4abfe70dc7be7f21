// What Isolation's networks see. Changing any of it makes a new format version of the network file.
//
// The guide sees only counts and how the pieces stand to each other, so one serves every board. The value
// network sees the first of the same counts, and the squares as well.
#pragma once

#include <string.h>

#include "core/network_sum.h"
#include "games/isolation/batch.h"
#include "games/isolation/rules.h"

enum {
    COUNT_ROWS = 64, // For each count; a larger one takes the last row.
    GUIDE_COUNTS = MOVER == KNIGHT ? 19 : 26,
    VALUE_COUNTS = MOVER == KNIGHT ? 14 : GUIDE_COUNTS, // The rest did not help a knight's value network.
    VIEW_ROWS =
        MOVER == KNIGHT ? 0 : 2 * (RING_VIEWS - COUNT_ROWS), // What the last two inputs take beyond that.
    SQUARE_BYTES = SET_BITS / 8,
    PHASES = 16,
};

// A value network's rows: the closed squares by bytes, the counts, and the square of each piece.
enum {
    OWN_ROWS = 256 * SQUARE_BYTES + VALUE_COUNTS * COUNT_ROWS + VIEW_ROWS,
    OPPONENT_ROWS = OWN_ROWS + PLACES
};

#define HAS_NETWORKS
ALWAYS_INLINE NetworkShape game_network_shape(NetworkKind kind) {
    if (kind == NETWORK_GUIDE)
        return (NetworkShape){0, GUIDE_COUNTS, GUIDE_COUNTS * COUNT_ROWS + VIEW_ROWS, .hidden = 32,
                              .heads = GUIDE_HEADS};
    return (NetworkShape){SQUARE_BYTES, SQUARE_BYTES + VALUE_COUNTS + 2, OPPONENT_ROWS + PLACES, .hidden = 64,
                          .heads = PHASES};
}

ALWAYS_INLINE int phase_of(Set open) {
    return min_int(set_count(open) * PHASES / SET_BITS, PHASES - 1);
}

// A batch of positions, each from its side to move.
typedef struct {
    Sets open;
    Sets own_steps, opponent_steps; // To a neighbouring square.
    Sets own_moves, opponent_moves;
    Words bearing;
    Words own_ring, opponent_ring, own_view, opponent_view; // Not for knights.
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

// The inputs of a batch, times HIDDEN_STEP: scaling them here, in vectors, spares a shift for each row.
typedef struct {
    alignas(sizeof(Words)) uint64_t values[GUIDE_COUNTS][BATCH];
} Counts;

typedef struct {
    uint64_t (*next)[BATCH];
} InputWriter;

ALWAYS_INLINE void write_inputs(InputWriter *writer, Words values) {
    values *= HIDDEN_STEP;
    memcpy(writer->next++, &values, sizeof values);
}

ALWAYS_INLINE void write_count(InputWriter *writer, Sets sets) {
    write_inputs(writer, words_min(sets_count(sets), words_of(COUNT_ROWS - 1)));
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

ALWAYS_INLINE void write_first_counts(InputWriter *writer, const Board *board, const Outlook *outlook) {
    Sets open = outlook->open, own = outlook->own_moves, opponent = outlook->opponent_moves;
    write_inputs(writer, outlook->bearing);
    write_inputs(writer, words_min(sets_count(open) >> (SET_BITS > 64), words_of(COUNT_ROWS - 1)));
    write_count(writer, own);
    write_count(writer, opponent);
    write_count(writer, sets_and(own, opponent));
    Sets own_second = sets_spread(board, own, open), opponent_second = sets_spread(board, opponent, open);
    if (MOVER == KNIGHT) {
        write_count(writer, sets_and(own_second, opponent_second));
        write_count(writer, sets_and(own_second, opponent));
    } else {
        Sets steps = outlook->own_steps;
        write_inputs(writer, outlook->own_ring);
        write_inputs(writer, outlook->opponent_ring);
        write_count(writer, sets_or(own, own_second));
        write_count(writer, sets_or(opponent, opponent_second));
        write_count(writer, sets_or(sets_and(steps, opponent), sets_spread(board, steps, opponent)));
    }
    Claims land = claims_begin(own, opponent);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) write_claims(writer, land = claims_widen(board, land, open));
    write_front(writer, board, land);
}

ALWAYS_INLINE void write_further_counts(InputWriter *writer, const Board *board, const Outlook *outlook) {
    Sets open = outlook->open;
    if (MOVER == KNIGHT) {
        write_count(writer, sets_spread(board, outlook->own_moves, open));
        write_count(writer, sets_spread(board, outlook->opponent_moves, open));
    }
    // What each side would have, were it the other's turn.
    Claims reversed = claims_begin(outlook->opponent_moves, outlook->own_moves);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) reversed = claims_widen(board, reversed, open);
    write_claims(writer, reversed);
    write_front(writer, board, reversed);
    if (MOVER == KNIGHT) return;
    Claims on_foot = claims_begin(outlook->own_steps, outlook->opponent_steps);
#pragma GCC unroll 2
    for (int round = 0; round < 2; round++)
        write_claims(writer, on_foot = claims_widen(board, claims_widen(board, on_foot, open), open));
    write_inputs(writer, outlook->own_view);
    write_inputs(writer, outlook->opponent_view + (RING_VIEWS - COUNT_ROWS));
}

NEVER_INLINE void count_batch(const Rules *rules, const Set open[BATCH], int own, const int opponent[BATCH],
                              NetworkKind kind, Counts *counts) {
    Outlook outlook = outlook_of(rules, open, own, opponent);
    InputWriter writer = {counts->values};
    write_first_counts(&writer, &rules->board, &outlook);
    if (kind == NETWORK_GUIDE || MOVER != KNIGHT) write_further_counts(&writer, &rules->board, &outlook);
}

// Every lane gets the same position.
ALWAYS_INLINE void count_position(const Rules *rules, const State *state, NetworkKind kind, Counts *counts) {
    Set open[BATCH];
    int opponent[BATCH];
    for (int lane = 0; lane < BATCH; lane++) open[lane] = state->open, opponent[lane] = state->opponent;
    count_batch(rules, open, state->own, opponent, kind, counts);
}

// The first `lanes` lanes get the positions after as many `moves`.
ALWAYS_INLINE void count_moves(const Rules *rules, const State *state, const Move *moves, int lanes,
                               NetworkKind kind, Counts *counts) {
    Set open[BATCH];
    int targets[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        targets[lane] = moves[min_int(lane, lanes - 1)];
        open[lane] = open_after(rules, state->open, state->own, targets[lane]);
    }
    count_batch(rules, open, state->opponent, targets, kind, counts);
}

ALWAYS_INLINE int first_count_row(NetworkShape shape, int index) {
    return 256 * shape.byte_inputs + index * COUNT_ROWS;
}

ALWAYS_INLINE int count_inputs(NetworkShape shape) {
    return shape.byte_inputs ? VALUE_COUNTS : GUIDE_COUNTS;
}

ALWAYS_INLINE void add_counts(const Network *network, NetworkShape shape, const Counts *counts, int lane,
                              Hidden *hidden) {
#pragma GCC unroll 32
    for (int i = 0; i < count_inputs(shape); i++)
        network_add_values(network->rows + first_count_row(shape, i) * shape.hidden +
                               counts->values[i][lane] * (size_t)(shape.hidden / HIDDEN_STEP),
                           shape, hidden);
}

ALWAYS_INLINE size_t squares_row(Set closed, int byte) {
    return (size_t)256 * (size_t)byte + (uint8_t)(closed >> 8 * byte);
}

// What closing one more square adds.
ALWAYS_INLINE size_t square_row(int square) {
    return (size_t)256 * ((size_t)square / 8) + ((size_t)1 << (size_t)square % 8);
}

ALWAYS_INLINE int state_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                       int *inputs) {
    NetworkShape shape = game_network_shape(kind);
    Counts counts;
    count_position(rules, state, kind, &counts);
    for (int byte = 0; byte < shape.byte_inputs; byte++)
        *inputs++ = (int)squares_row(rules->board.all & ~state->open, byte);
    for (int i = 0; i < count_inputs(shape); i++)
        *inputs++ = first_count_row(shape, i) + (int)counts.values[i][0] / HIDDEN_STEP;
    if (kind == NETWORK_GUIDE) return 0;
    inputs[0] = OWN_ROWS + state->own;
    inputs[1] = OPPONENT_ROWS + state->opponent;
    return phase_of(state->open);
}

static inline State state_image(const Rules *rules, const State *state, int choice) {
    int symmetry = choice % rules->board.symmetry_count;
    const uint8_t *image = rules->board.image[symmetry];
    State result = {.open = board_image_of(&rules->board, symmetry, state->open),
                    .own = image[state->own],
                    .opponent = image[state->opponent],
                    .side = state->side};
    result.key = key_of_image(rules, &result, 0);
    return result;
}
