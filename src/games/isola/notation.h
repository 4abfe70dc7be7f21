// Isola's positions and moves as text.
#pragma once

#include <ctype.h>

#include "games/isola/rules.h"

static inline bool state_from_diagram(const Rules *rules, const Diagram *diagram, State *state,
                                      Error *error) {
    static const char *const players[2] = {"first", "second"};
    int pieces[2] = {-1, -1};
    Bitboard open = 0;
    for (int cell = 0; cell < diagram->width * diagram->height; cell++) {
        unsigned char letter = (unsigned char)diagram->cells[cell];
        if (letter == CELL_EMPTY) open |= square_bb(square_of_cell(rules, cell));
        if (!isalpha(letter)) continue;
        int side = islower(letter) != 0;
        if (pieces[side] >= 0) return fail(error, "the %s player has two pieces", players[side]);
        pieces[side] = square_of_cell(rules, cell);
    }
    for (int side = 0; side < 2; side++)
        if (pieces[side] < 0) return fail(error, "the %s player has no piece", players[side]);
    int side = diagram->side;
    *state = (State){.open = open, .own = pieces[side], .opponent = pieces[!side], .side = side};
    return true;
}

static inline void state_to_diagram(const Rules *rules, const State *state, Diagram *diagram) {
    for (int cell = 0; cell < diagram->width * diagram->height; cell++) {
        int square = square_of_cell(rules, cell);
        if (!bb_has(state->open, square)) diagram->cells[cell] = CELL_BLOCKED;
        if (square == state->own) diagram->cells[cell] = "Pp"[state->side];
        if (square == state->opponent) diagram->cells[cell] = "Pp"[!state->side];
    }
}

static inline char *write_square(char *text, const Rules *rules, int square) {
    return square_write(text, square % rules->stride, square / rules->stride);
}

static inline void state_move_text(const Rules *rules, const State *state, Move move, Notation notation,
                                   char *text) {
    text = write_square(write_square(text, rules, state->own), rules, move_step(move));
    *text++ = ',';
    if (notation == NOTATION_FAIRY) text = write_square(text, rules, move_step(move));
    write_square(text, rules, move_block(move));
}

// In every notation, the second square is the step and the last is the block.
static inline Move rules_guess_move(const Rules *rules, const char *text) {
    int squares[4], count = 0;
    while (count < COUNT_OF(squares) && isalpha((unsigned char)*text)) {
        int file = tolower((unsigned char)*text++) - 'a', rank = 0;
        for (int digits = 0; digits < 2 && isdigit((unsigned char)*text); digits++)
            rank = 10 * rank + *text++ - '0';
        squares[count++] = (rank - 1) * rules->stride + file;
        text += *text == ',';
    }
    return count < 3 ? MOVE_NONE : move_of(squares[1], squares[count - 1]);
}
