// Tic-tac-toe, the smallest game behind the contract. A move is a square, from 0 for a1 to 8 for c3.
#pragma once

#include "base/bitboard.h"
#include "base/random.h"
#include "core/variant.h"
#include "games/shared_wdl.h"

static const GameInfo game_info = {
    .name = "tictactoe",
    .summary = "The sides mark empty squares in turn. Three in a line win, and a full board draws.",
    .letter = 'P',
    .wdl = QUARTO_WDL,
};

enum { SIDE = 3, SQUARES = 9, FULL_BOARD = 0777, STATE_MAX_MOVES = SQUARES, STATE_MAX_PLIES = SQUARES };

typedef struct {
    bool has_line[FULL_BOARD + 1];       // By a player's marks.
    uint8_t lines_clear[FULL_BOARD + 1]; // How many lines those marks leave to the other player.
} Rules;

typedef struct {
    Bitboard own, opponent; // The marks of the side to move, and the others.
    int side;
} State;

static inline void rules_init(Rules *rules, UNUSED const Variant *variant) {
    static const unsigned lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124}; // A digit is a rank.
    for (unsigned marks = 0; marks <= FULL_BOARD; marks++) {
        for (int i = 0; i < COUNT_OF(lines); i++) {
            rules->has_line[marks] |= (marks & lines[i]) == lines[i];
            rules->lines_clear[marks] += (marks & lines[i]) == 0;
        }
    }
}

static inline Bitboard empty_squares(const State *state) {
    return FULL_BOARD & ~(state->own | state->opponent);
}

static inline Outcome state_outcome(const Rules *rules, const State *state) {
    if (rules->has_line[state->opponent]) return OUTCOME_LOSS;
    return empty_squares(state) ? OUTCOME_UNKNOWN : OUTCOME_DRAW;
}

static inline int state_moves(const Rules *rules, const State *state, Move *moves) {
    if (state_outcome(rules, state) != OUTCOME_UNKNOWN) return 0;
    int count = 0;
    for (Bitboard empty = empty_squares(state); empty;) moves[count++] = (Move)pop_lsb(&empty);
    return count;
}

static inline State state_after(UNUSED const Rules *rules, const State *state, Move move) {
    return (State){.own = state->opponent, .opponent = state->own | square_bb(move), .side = !state->side};
}

static inline int state_side(const State *state) {
    return state->side;
}

static inline int state_plies_left(UNUSED const Rules *rules, const State *state) {
    return popcount(empty_squares(state));
}

static inline uint64_t state_key(const State *state) {
    return mix64((state->own << SQUARES | state->opponent) + 1);
}

enum { LINE_WEIGHT = 10 };

static inline int state_evaluate(const Rules *rules, const State *state) {
    return LINE_WEIGHT * (rules->lines_clear[state->opponent] - rules->lines_clear[state->own]);
}

static inline void state_trace(const Rules *rules, const State *state, EvalTrace *trace) {
    trace_add(trace, "open lines", rules->lines_clear[state->opponent], rules->lines_clear[state->own],
              LINE_WEIGHT);
}

static inline bool state_from_diagram(const Rules *rules, const Diagram *diagram, State *state,
                                      Error *error) {
    Bitboard marks[2] = {0, 0};
    for (int square = 0; square < SQUARES; square++) {
        char cell = diagram->cells[square];
        if (cell == CELL_EMPTY) continue;
        if (cell != 'P' && cell != 'p') return fail(error, "stray '%c': the marks are P and p", cell);
        marks[cell == 'p'] |= square_bb(square);
    }
    *state = (State){.own = marks[diagram->side], .opponent = marks[!diagram->side], .side = diagram->side};
    return !rules->has_line[state->own] || fail(error, "the side to move already has three in a line");
}

static inline void state_to_diagram(UNUSED const Rules *rules, const State *state, Diagram *diagram) {
    for (int square = 0; square < SQUARES; square++) {
        if (bb_has(state->own, square)) diagram->cells[square] = "Pp"[state->side];
        if (bb_has(state->opponent, square)) diagram->cells[square] = "Pp"[!state->side];
    }
}

static inline void state_move_text(UNUSED const Rules *rules, UNUSED const State *state, Move move,
                                   Notation notation, char *text) {
    if (notation == NOTATION_FAIRY) *text++ = 'P', *text++ = '@';
    square_write(text, move % SIDE, move / SIDE);
}
