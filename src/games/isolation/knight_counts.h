// What the networks count for knights. Most of it is about territory: the squares that a side reaches first,
// once the dead ends are gone.
#pragma once

#include "games/isolation/counts.h"
#include "games/isolation/rules.h"

enum {
    COUNTS = 20,
    EXTRA_COUNT_ROWS = 0,
    HALF_BYTES = SET_BITS / 16,
    SQUARE_BYTES = 4 * HALF_BYTES,
    VALUE_HIDDEN = 32,
    FLOOD_JUMPS = 7,
};

enum { OWN, OPPONENT };

// Colours as the side to move sees them: the one that it stands on, and the one that it jumps to.
enum { HOME, AWAY };

typedef struct {
    alignas(sizeof(Words)) CountLanes values[COUNTS];
    uint64_t land[2][2][BATCH]; // By side, and by the board's colour.
} Counts;

// A batch of positions that agree in the colours of both pieces. Arrays are by HOME and AWAY.
typedef struct {
    const Jumps *jumps[2];
    Words open[2];
    Words own, opponent;
    int opponent_colour; // A constant, so that the arrays stay in registers.
} Outlook;

ALWAYS_INLINE Degrees degrees_from(const Outlook *outlook, const Words squares[2], int colour) {
    Words pieces = (colour == HOME ? outlook->own : words_of(0)) |
                   (colour == outlook->opponent_colour ? outlook->opponent : words_of(0));
    return degrees_in(outlook->jumps[colour], squares[colour] | pieces);
}

// A square with one neighbour can only end a path, and without it the next may be such a square too.
ALWAYS_INLINE void drop_dead_ends(const Outlook *outlook, Words core[2]) {
    core[AWAY] = outlook->open[AWAY] & degrees_from(outlook, outlook->open, HOME).two;
    core[HOME] = outlook->open[HOME] & degrees_from(outlook, core, AWAY).two;
    core[AWAY] &= degrees_from(outlook, core, HOME).two;
}

typedef struct {
    Words free[2];
    Words land[2][2]; // By side and colour.
    Words edge[2];    // By side: what it gained last.
} Flood;

ALWAYS_INLINE void flood_claim(Flood *flood, int side, int colour, Words reached) {
    flood->edge[side] = reached & flood->free[colour];
    flood->free[colour] &= ~reached;
    flood->land[side][colour] |= flood->edge[side];
}

ALWAYS_INLINE void write_both(InputWriter *writer, const Words squares[2]) {
    write_capped(writer, words_count(squares[HOME]) + words_count(squares[AWAY]));
}

// Two jumps of each side, and where they meet. Those meetings depend on the colours, and so do their rows.
ALWAYS_INLINE void write_mobility(InputWriter *writer, const Outlook *outlook, const Words core[2],
                                  Flood *flood) {
    int colour = outlook->opponent_colour;
    Words own = jump(outlook->jumps[HOME], outlook->own) & outlook->open[AWAY];
    Words opponent = jump(outlook->jumps[colour], outlook->opponent) & outlook->open[!colour];
    Words own_second = jump(outlook->jumps[AWAY], own) & core[HOME];
    Words opponent_second = jump(outlook->jumps[!colour], opponent) & core[colour];
    write_inputs(writer, words_count(own) * 7 + words_min(words_count(own & core[AWAY]), words_of(6)));
    write_inputs(writer,
                 words_count(opponent) * 7 + words_min(words_count(opponent & core[!colour]), words_of(6)));
    write_inputs(writer, words_count(own_second));
    write_inputs(writer, words_count(opponent_second));
    if (colour == HOME) {
        write_inputs(writer, words_count(own & opponent));
        write_inputs(writer, words_count(own_second & opponent_second));
    } else {
        write_inputs(writer, words_count(own_second & opponent) + 40);
        write_inputs(writer, words_count(own & opponent_second) + 40);
    }
    flood_claim(flood, OWN, AWAY, own);
    flood_claim(flood, OPPONENT, !colour, opponent);
}

ALWAYS_INLINE void write_territory(InputWriter *writer, const Outlook *outlook, const Words core[2],
                                   Flood *flood) {
#pragma GCC unroll 16
    for (int jumps = 1; jumps < FLOOD_JUMPS; jumps++) {
        int own = jumps % 2, opponent = (outlook->opponent_colour + jumps) % 2;
        flood_claim(flood, OWN, !own, jump(outlook->jumps[own], flood->edge[OWN]));
        flood_claim(flood, OPPONENT, !opponent, jump(outlook->jumps[opponent], flood->edge[OPPONENT]));
        if (jumps == 2) write_both(writer, flood->land[OWN]), write_both(writer, flood->land[OPPONENT]);
    }
#pragma GCC unroll 2
    for (int colour = HOME; colour <= AWAY; colour++) {
        Words forks = degrees_from(outlook, core, !colour).three;
#pragma GCC unroll 2
        for (int side = OWN; side <= OPPONENT; side++) {
            write_capped(writer, words_count(flood->land[side][colour]));
            write_capped(writer, words_count(flood->land[side][colour] & forks));
        }
    }
    write_capped(writer, words_count(jump(outlook->jumps[HOME], flood->land[OWN][HOME]) &
                                     flood->land[OPPONENT][AWAY]));
    write_capped(writer, words_count(jump(outlook->jumps[AWAY], flood->land[OWN][AWAY]) &
                                     flood->land[OPPONENT][HOME]));
}

// The side to move stands on `own` in every lane. Each lane's `opponent` is closed, if `open` still has it.
ALWAYS_INLINE void count_colours(const Rules *rules, Set open, int own, const int opponent[BATCH],
                                 int opponent_colour, Counts *counts) {
    const Halves *halves = &rules->halves;
    uint64_t bits[BATCH], bearings[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++)
        bits[lane] = halves->bit[opponent[lane]], bearings[lane] = rules->board.bearing[own][opponent[lane]];
    int home = halves->colour[own];
    Outlook outlook = {
        .jumps = {&halves->jumps[home], &halves->jumps[!home]},
        .open = {words_of(half_of(halves, open, home)), words_of(half_of(halves, open, !home))},
        .own = words_of(halves->bit[own]),
        .opponent = words_from(bits),
        .opponent_colour = opponent_colour};
    outlook.open[opponent_colour] &= ~outlook.opponent;
    Words core[2];
    drop_dead_ends(&outlook, core);
    Flood flood = {.free = {core[HOME], core[AWAY]}};
    InputWriter writer = {counts->values};
    write_inputs(&writer, words_from(bearings));
    write_capped(&writer, (words_count(outlook.open[HOME]) + words_count(outlook.open[AWAY])) >> 1);
    write_mobility(&writer, &outlook, core, &flood);
    write_territory(&writer, &outlook, core, &flood);
#pragma GCC unroll 2
    for (int side = OWN; side <= OPPONENT; side++) {
        memcpy(counts->land[side][home], &flood.land[side][HOME], sizeof(Words));
        memcpy(counts->land[side][!home], &flood.land[side][AWAY], sizeof(Words));
    }
}

NEVER_INLINE void count_batch(const Rules *rules, Set open, int own, const int opponent[BATCH],
                              Counts *counts) {
    if (rules->halves.colour[own] == rules->halves.colour[opponent[0]])
        count_colours(rules, open, own, opponent, HOME, counts);
    else
        count_colours(rules, open, own, opponent, AWAY, counts);
}

// Every lane gets the same position.
ALWAYS_INLINE void count_position(const Rules *rules, const State *state, Counts *counts) {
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
        count_position(rules, &next, &single);
        for (int i = 0; i < COUNTS; i++) counts->values[i][lane] = single.values[i][0];
        for (int i = 0; i < 4; i++) counts->land[i / 2][i % 2][lane] = single.land[i / 2][i % 2][0];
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
ALWAYS_INLINE uint8_t land_byte(const Counts *counts, int lane, int byte) {
    int half = byte / HALF_BYTES;
    return (uint8_t)(counts->land[half / 2][half % 2][lane] >> 8 * (byte % HALF_BYTES));
}

ALWAYS_INLINE uint8_t square_byte(UNUSED const Rules *rules, UNUSED const State *state, const Counts *counts,
                                  int byte) {
    return land_byte(counts, 0, byte);
}

ALWAYS_INLINE void add_shared_squares(UNUSED const Rules *rules, UNUSED const State *state,
                                      UNUSED NetworkShape shape, UNUSED Hidden *hidden) {}

ALWAYS_INLINE void add_move_squares(const Rules *rules, UNUSED const State *state, UNUSED Move move,
                                    const Counts *counts, int lane, NetworkShape shape, Hidden *hidden) {
#pragma GCC unroll 32
    for (int byte = 0; byte < SQUARE_BYTES; byte++)
        network_add_row(&rules->networks[NETWORK_VALUE], shape, byte_row(byte, land_byte(counts, lane, byte)),
                        hidden);
}
