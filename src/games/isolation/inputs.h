// What Isolation's networks see. Changing any of it makes a new format version of the network file.
//
// The guide sees only counts and how the pieces stand to each other, so one serves every board. The value
// network sees the same counts, and the squares as well.
#pragma once

#include "games/isolation/regions.h"

enum {
    COUNT_ROWS = 64, // For each count; a larger one takes the last row.
    COUNT_INPUTS = MOVER == KNIGHT ? 14 : 16,
    PLANE_BYTES = SET_BITS == 64 ? 8 : 13, // Enough for 11x9. Larger boards have no value network.
    PLANES = 3,
    PHASES = 16,
};

#define HAS_NETWORKS
ALWAYS_INLINE NetworkShape game_network_shape(NetworkKind kind) {
    if (kind == NETWORK_GUIDE)
        return (NetworkShape){0, COUNT_INPUTS, COUNT_INPUTS * COUNT_ROWS, .hidden = 32, .heads = GUIDE_HEADS};
    int bytes = PLANES * PLANE_BYTES;
    return (NetworkShape){bytes, bytes + COUNT_INPUTS + 2,
                          256 * bytes + COUNT_INPUTS * COUNT_ROWS + 2 * PLACES, .hidden = 64,
                          .heads = PHASES};
}

// Appends inputs, each with the rows that follow the last one's.
typedef struct {
    int *next, first_row;
} InputWriter;

ALWAYS_INLINE void write_input(InputWriter *writer, int value, int rows) {
    *writer->next++ = writer->first_row + value;
    writer->first_row += rows;
}

ALWAYS_INLINE void write_count(InputWriter *writer, Set set) {
    write_input(writer, min_int(set_count(set), COUNT_ROWS - 1), COUNT_ROWS);
}

ALWAYS_INLINE void write_plane(InputWriter *writer, Set set) {
#pragma GCC unroll 16
    for (int byte = 0; byte < PLANE_BYTES; byte++) write_input(writer, (uint8_t)(set >> 8 * byte), 256);
}

// The squares that each side reaches first; ties go to the side to move.
typedef struct {
    Set own, opponent;
} Territory;

ALWAYS_INLINE Territory territory_widen(const Board *board, Territory land, Set open) {
    Set own = land.own | (board_spread(board, land.own) & open & ~land.opponent);
    return (Territory){own, land.opponent | (board_spread(board, land.opponent) & open & ~own)};
}

ALWAYS_INLINE Territory write_counts(InputWriter *writer, const Rules *rules, const State *state) {
    const Board *board = &rules->board;
    Set open = state->open;
    Set own = piece_targets(rules, state->own, open), opponent = piece_targets(rules, state->opponent, open);
    write_input(writer, board->bearing[state->own][state->opponent], COUNT_ROWS);
    write_input(writer, min_int(set_count(open) * 64 / SET_BITS, COUNT_ROWS - 1), COUNT_ROWS);
    write_count(writer, own);
    write_count(writer, opponent);
    write_count(writer, own & opponent);
    Set own_second = board_spread(board, own) & open, opponent_second = board_spread(board, opponent) & open;
    if (MOVER == KNIGHT) {
        write_count(writer, own_second & opponent_second);
        write_count(writer, own_second & opponent);
    } else {
        Set own_steps = board->neighbours[state->own] & open;
        write_input(writer,
                    min_int(set_count(own_steps), 7) +
                        8 * min_int(set_count(board->neighbours[state->opponent] & open), 7),
                    COUNT_ROWS);
        write_count(writer, own | own_second);
        write_count(writer, opponent | opponent_second);
        write_count(writer, (own_steps | board_spread(board, own_steps)) & opponent);
    }
    Territory land = {own, opponent & ~own};
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) {
        land = territory_widen(board, land, open);
        write_count(writer, land.own);
        write_count(writer, land.opponent);
    }
    write_count(writer, board_spread(board, land.own) & land.opponent);
    return land;
}

ALWAYS_INLINE int state_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                       int *inputs) {
    int bytes = game_network_shape(kind).byte_inputs;
    InputWriter others = {inputs + bytes, 256 * bytes}, planes = {inputs, 0};
    Territory land = write_counts(&others, rules, state);
    if (kind == NETWORK_GUIDE) return 0;
    write_input(&others, state->own, PLACES);
    write_input(&others, state->opponent, PLACES);
    write_plane(&planes, rules->board.all & ~state->open);
    write_plane(&planes, land.own);
    write_plane(&planes, land.opponent);
    return min_int(set_count(state->open) * PHASES / SET_BITS, PHASES - 1);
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
