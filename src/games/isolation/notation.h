// Isolation's positions and moves as text.
#pragma once

#include <ctype.h>

#include "games/isolation/rules.h"

// Whether the piece that is not to move can have just come from `origin`.
static inline bool can_have_come_from(const Rules *rules, const State *state, int origin) {
    if (state->opponent == UNPLACED || bb_has(state->open, origin) ||
        !bb_has(piece_attacks(rules, state->opponent, state->open), origin))
        return false;
    // Only a contact move, whose origin is then remembered, leaves the other piece there or off the board.
    State remembered = with_origin(rules, *state, origin);
    return (state->own != origin && state->own != UNPLACED) ||
           (TWIST_CONTACT && last_origin(&remembered) == origin);
}

static inline bool state_from_diagram(const Rules *rules, const Diagram *diagram, State *state,
                                      Error *error) {
    int pieces[2] = {UNPLACED, UNPLACED};
    Bitboard open = 0;
    for (int index = 0; index < diagram->width * diagram->height; index++) {
        int file = index % diagram->width, rank = index / diagram->width;
        int square = board_square(&rules->board, file, rank);
        char cell = diagram->cells[index];
        if (cell == CELL_EMPTY) open |= square_bb(square);
        if (!isalpha((unsigned char)cell)) continue;
        int side = islower((unsigned char)cell) != 0;
        if (pieces[side] != UNPLACED)
            return fail(error, "the %s player has two pieces; one is '%c' on %c%d", side ? "second" : "first",
                        cell, 'a' + file, rank + 1);
        pieces[side] = square;
    }
    int side = diagram->side;
    // The next position would remember a move that was made before both pieces were placed.
    if (TWIST_REMEMBERS_ORIGIN && pieces[side] != UNPLACED && pieces[!side] == UNPLACED)
        return fail(error, "the %s player cannot be to move, since the other has no piece on the board",
                    side ? "second" : "first");
    *state = (State){.open = open, .own = pieces[side], .opponent = pieces[!side], .side = side};
    int file = diagram->origin % diagram->width, rank = diagram->origin / diagram->width;
    int origin = diagram->origin == NO_CELL || !TWIST_REMEMBERS_ORIGIN
                     ? UNPLACED
                     : board_square(&rules->board, file, rank);
    if (origin != UNPLACED && !can_have_come_from(rules, state, origin))
        return fail(error, "the last move cannot have come from %c%d", 'a' + file, rank + 1);
    *state = with_origin(rules, *state, origin);
    state->key = key_under_symmetry(rules, state, 0);
    return true;
}

static inline void state_to_diagram(const Rules *rules, const State *state, Diagram *diagram) {
    const char letters[2] = {rules->letter, (char)tolower(rules->letter)};
    for (int index = 0; index < diagram->width * diagram->height; index++) {
        int square = board_square(&rules->board, index % diagram->width, index / diagram->width);
        if (square == last_origin(state)) diagram->origin = index;
        if (square == state->own)
            diagram->cells[index] = letters[state->side];
        else if (square == state->opponent)
            diagram->cells[index] = letters[!state->side];
        else if (!bb_has(state->open, square))
            diagram->cells[index] = CELL_BLOCKED;
    }
}

#if TWIST_CLOSED_SQUARES
static inline void state_closed_cells(const Rules *rules, const State *state, bool closed[MAX_SQUARES]) {
    const Board *board = &rules->board;
    Bitboard squares = twist_closed_squares(rules, state) & state->open;
    for (int index = 0; index < board->width * board->height; index++)
        closed[index] = bb_has(squares, board_square(board, index % board->width, index / board->width));
}
#endif

static inline char *write_board_square(char *text, const Board *board, int square) {
    return square_write(text, board_file(board, square), board_rank(board, square));
}

static inline void state_move_text(const Rules *rules, const State *state, Move move, Notation notation,
                                   char *text) {
    const Board *board = &rules->board;
    bool placing = state->own == UNPLACED;
    if (placing && notation == NOTATION_FAIRY) *text++ = rules->letter, *text++ = '@';
    if (!placing && notation != NOTATION_SHORT) text = write_board_square(text, board, state->own);
    text = write_board_square(text, board, move);
    if (placing || notation != NOTATION_FAIRY || TWIST_EXTRA_BLOCKS > 0 || TWIST_CHANGES_MOVES) return;
    *text++ = ','; // Fairy-Stockfish then names the wall, and has no spelling for a twist.
    write_board_square(write_board_square(text, board, move), board, state->own);
}
