// FEATURES_COUNTS for knights: mobility, and Voronoi territory in the core that is left without dead ends.
#pragma once

#include <stdalign.h>
#include <string.h>

#include "games/isolation/rules.h"
#include "nnue/network.h"

enum {
    COUNT_ROWS = 64, // For each count; a larger one takes the last row.
    COUNTS = 20,
    EXTRA_COUNT_ROWS = 0,
    PLANE_BYTES = BITBOARD_BITS / 16,
    SQUARE_BYTES = 4 * PLANE_BYTES,
    VALUE_HIDDEN = 32,
    FLOOD_JUMPS = 7,
};

// One input of each position, times HIDDEN_STEP: scaling it here, in vectors, spares a shift for each row.
typedef uint64_t CountLanes[BATCH];

typedef struct {
    CountLanes *next;
} InputWriter;

ALWAYS_INLINE void write_inputs(InputWriter *writer, Vec64 values) {
    values *= HIDDEN_STEP;
    memcpy(writer->next++, &values, sizeof values);
}

ALWAYS_INLINE void write_capped(InputWriter *writer, Vec64 values) {
    write_inputs(writer, vec64_min(values, vec64_broadcast(COUNT_ROWS - 1)));
}

enum { OWN, OPPONENT };

// Colours as the side to move sees them: the one that it stands on, and the one that it jumps to.
enum { HOME, AWAY };

typedef struct {
    alignas(sizeof(Vec64)) CountLanes values[COUNTS];
    uint64_t territory[2][2][BATCH]; // By side, and by the board's colour.
} Counts;

// A batch of positions that agree in the colours of both pieces. Arrays are by HOME and AWAY.
typedef struct {
    const Jumps *jumps[2];
    Vec64 open[2];
    Vec64 own, opponent;
    int opponent_colour; // A constant, so that the arrays stay in registers.
} Batch;

ALWAYS_INLINE Degrees degrees_from(const Batch *batch, const Vec64 squares[2], int colour) {
    Vec64 pieces = (colour == HOME ? batch->own : vec64_broadcast(0)) |
                   (colour == batch->opponent_colour ? batch->opponent : vec64_broadcast(0));
    return degrees_in(batch->jumps[colour], squares[colour] | pieces);
}

// A square with one neighbour can only end a path, and without it the next may be such a square too.
ALWAYS_INLINE void drop_dead_ends(const Batch *batch, Vec64 core[2]) {
    core[AWAY] = batch->open[AWAY] & degrees_from(batch, batch->open, HOME).two;
    core[HOME] = batch->open[HOME] & degrees_from(batch, core, AWAY).two;
    core[AWAY] &= degrees_from(batch, core, HOME).two;
}

typedef struct {
    Vec64 free[2];
    Vec64 territory[2][2]; // By side and colour.
    Vec64 edge[2];         // By side: what it gained last.
} Flood;

ALWAYS_INLINE void flood_take(Flood *flood, int side, int colour, Vec64 reached) {
    flood->edge[side] = reached & flood->free[colour];
    flood->free[colour] &= ~reached;
    flood->territory[side][colour] |= flood->edge[side];
}

ALWAYS_INLINE void write_both(InputWriter *writer, const Vec64 squares[2]) {
    write_capped(writer, vec64_popcount(squares[HOME]) + vec64_popcount(squares[AWAY]));
}

// The squares within two jumps of each side, and where those meet.
ALWAYS_INLINE void write_mobility(InputWriter *writer, const Batch *batch, const Vec64 core[2],
                                  Flood *flood) {
    // One feature holds both a side's moves and how many of them are in the core. The meetings of pieces on
    // unlike colours have rows of their own.
    enum { CORE_VALUES = 7, UNLIKE_COLOUR_ROWS = 40 };
    int colour = batch->opponent_colour;
    Vec64 own = jump(batch->jumps[HOME], batch->own) & batch->open[AWAY];
    Vec64 opponent = jump(batch->jumps[colour], batch->opponent) & batch->open[!colour];
    Vec64 own_second = jump(batch->jumps[AWAY], own) & core[HOME];
    Vec64 opponent_second = jump(batch->jumps[!colour], opponent) & core[colour];
    write_inputs(writer, vec64_popcount(own) * CORE_VALUES +
                             vec64_min(vec64_popcount(own & core[AWAY]), vec64_broadcast(CORE_VALUES - 1)));
    write_inputs(writer,
                 vec64_popcount(opponent) * CORE_VALUES +
                     vec64_min(vec64_popcount(opponent & core[!colour]), vec64_broadcast(CORE_VALUES - 1)));
    write_inputs(writer, vec64_popcount(own_second));
    write_inputs(writer, vec64_popcount(opponent_second));
    if (colour == HOME) {
        write_inputs(writer, vec64_popcount(own & opponent));
        write_inputs(writer, vec64_popcount(own_second & opponent_second));
    } else {
        write_inputs(writer, vec64_popcount(own_second & opponent) + UNLIKE_COLOUR_ROWS);
        write_inputs(writer, vec64_popcount(own & opponent_second) + UNLIKE_COLOUR_ROWS);
    }
    flood_take(flood, OWN, AWAY, own);
    flood_take(flood, OPPONENT, !colour, opponent);
}

ALWAYS_INLINE void write_territory(InputWriter *writer, const Batch *batch, const Vec64 core[2],
                                   Flood *flood) {
#pragma GCC unroll 16
    for (int jumps = 1; jumps < FLOOD_JUMPS; jumps++) {
        int own = jumps % 2, opponent = (batch->opponent_colour + jumps) % 2;
        flood_take(flood, OWN, !own, jump(batch->jumps[own], flood->edge[OWN]));
        flood_take(flood, OPPONENT, !opponent, jump(batch->jumps[opponent], flood->edge[OPPONENT]));
        if (jumps == 2)
            write_both(writer, flood->territory[OWN]), write_both(writer, flood->territory[OPPONENT]);
    }
#pragma GCC unroll 2
    for (int colour = HOME; colour <= AWAY; colour++) {
        Vec64 forks = degrees_from(batch, core, !colour).three;
#pragma GCC unroll 2
        for (int side = OWN; side <= OPPONENT; side++) {
            write_capped(writer, vec64_popcount(flood->territory[side][colour]));
            write_capped(writer, vec64_popcount(flood->territory[side][colour] & forks));
        }
    }
    write_capped(writer, vec64_popcount(jump(batch->jumps[HOME], flood->territory[OWN][HOME]) &
                                        flood->territory[OPPONENT][AWAY]));
    write_capped(writer, vec64_popcount(jump(batch->jumps[AWAY], flood->territory[OWN][AWAY]) &
                                        flood->territory[OPPONENT][HOME]));
}

// The side to move stands on `own` in every lane. Each lane's `opponent` is closed, if `open` still has it.
ALWAYS_INLINE void count_colours(const Rules *rules, Bitboard open, int own, const int opponent[BATCH],
                                 int opponent_colour, Counts *counts) {
    const ColourPlanes *planes = &rules->planes;
    uint64_t bits[BATCH], displacements[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++)
        bits[lane] = planes->bit[opponent[lane]],
        displacements[lane] = rules->board.displacement[own][opponent[lane]];
    int home = planes->colour[own];
    Batch batch = {.jumps = {&planes->jumps[home], &planes->jumps[!home]},
                   .open = {vec64_broadcast(plane_of(planes, open, home)),
                            vec64_broadcast(plane_of(planes, open, !home))},
                   .own = vec64_broadcast(planes->bit[own]),
                   .opponent = vec64_load(bits),
                   .opponent_colour = opponent_colour};
    batch.open[opponent_colour] &= ~batch.opponent;
    Vec64 core[2];
    drop_dead_ends(&batch, core);
    Flood flood = {.free = {core[HOME], core[AWAY]}};
    InputWriter writer = {counts->values};
    write_inputs(&writer, vec64_load(displacements));
    write_capped(&writer, (vec64_popcount(batch.open[HOME]) + vec64_popcount(batch.open[AWAY])) >> 1);
    write_mobility(&writer, &batch, core, &flood);
    write_territory(&writer, &batch, core, &flood);
#pragma GCC unroll 2
    for (int side = OWN; side <= OPPONENT; side++) {
        memcpy(counts->territory[side][home], &flood.territory[side][HOME], sizeof(Vec64));
        memcpy(counts->territory[side][!home], &flood.territory[side][AWAY], sizeof(Vec64));
    }
}

NEVER_INLINE void count_batch(const Rules *rules, Bitboard open, int own, const int opponent[BATCH],
                              Counts *counts) {
    if (rules->planes.colour[own] == rules->planes.colour[opponent[0]])
        count_colours(rules, open, own, opponent, HOME, counts);
    else
        count_colours(rules, open, own, opponent, AWAY, counts);
}

// Every lane gets the same position.
ALWAYS_INLINE void count_alone(const Rules *rules, const State *state, Counts *counts) {
    int opponent[BATCH];
    for (int lane = 0; lane < BATCH; lane++) opponent[lane] = state->opponent;
    count_batch(rules, state->open, state->own, opponent, counts);
}

// Placements differ in colour, so each is a batch of its own.
NEVER_INLINE void count_placements(const Rules *rules, const State *state, const Move *moves, int lanes,
                                   Counts *counts) {
    for (int lane = 0; lane < lanes; lane++) {
        State next = state_after(rules, state, moves[lane]);
        Counts single;
        count_alone(rules, &next, &single);
        for (int i = 0; i < COUNTS; i++) counts->values[i][lane] = single.values[i][0];
        for (int i = 0; i < 4; i++) counts->territory[i / 2][i % 2][lane] = single.territory[i / 2][i % 2][0];
    }
}

// The first `lanes` lanes get the positions after as many `moves`.
ALWAYS_INLINE void count_moves(const Rules *rules, const State *state, const Move *moves, int lanes,
                               Counts *counts) {
    int targets[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) targets[lane] = moves[min_int(lane, lanes - 1)];
    if (UNLIKELY(state->own == UNPLACED))
        count_placements(rules, state, moves, lanes, counts);
    else
        count_batch(rules, state->open, state->opponent, targets, counts);
}

// The value network's squares are each side's territory, which every move changes.
ALWAYS_INLINE uint8_t territory_byte(const Counts *counts, int lane, int byte) {
    int half = byte / PLANE_BYTES;
    return (uint8_t)(counts->territory[half / 2][half % 2][lane] >> 8 * (byte % PLANE_BYTES));
}

ALWAYS_INLINE void count_position(const Rules *rules, const State *state, int counts[COUNTS],
                                  uint8_t bytes[SQUARE_BYTES]) {
    Counts batch;
    count_alone(rules, state, &batch);
    for (int i = 0; i < COUNTS; i++) counts[i] = (int)batch.values[i][0] / HIDDEN_STEP;
    for (int byte = 0; byte < SQUARE_BYTES; byte++) bytes[byte] = territory_byte(&batch, 0, byte);
}
