#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_CONTACT 1
// A piece that was shoved off is not on the board, like one that is yet to be placed. The remembered origin
// tells them apart, and then every square is closed to it.
#define TWIST_REMEMBERS_ORIGIN 1
#define TWIST_CLOSED_SQUARES 1
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION)

#include "games/isolation/isolation.h"

// The next square on the line from `from` through `to`, or UNPLACED where that is off the board.
static inline int square_beyond(const Board *board, int from, int to) {
    int file = board_file(board, to), rank = board_rank(board, to);
    file += clamp_int(file - board_file(board, from), -1, 1);
    rank += clamp_int(rank - board_rank(board, from), -1, 1);
    return board_has(board, file, rank) ? board_square(board, file, rank) : UNPLACED;
}

static inline bool twist_allows_contact(const Rules *rules, const State *state) {
    return !(piece_square(square_beyond(&rules->board, state->own, state->opponent)) & ~state->open);
}

static inline State twist_after_contact(const Rules *rules, const State *state) {
    int shoved = square_beyond(&rules->board, state->own, state->opponent);
    return (State){.open = state->open & ~piece_square(shoved), .own = shoved, .opponent = state->opponent};
}

static inline bool twist_origin_matters(const Rules *rules, const State *state) {
    return state->own == UNPLACED && square_beyond(&rules->board, state->origin, state->opponent) == UNPLACED;
}

static inline Bitboard twist_closed_squares(const Rules *rules, const State *state) {
    return state->origin == UNPLACED ? 0 : rules->board.all;
}

static const GameInfo game_info = {
    .name = "sumo",
    .summary = "Each side's one piece moves like a chess queen. Where the opponent is the first thing on one "
               "of its lines, it may land there and shove the opponent one square on, if that is empty. A "
               "shove off the board wins. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "queen",
};
