// What the textbook heuristics count in Isolation.
#pragma once

#include "games/isolation/rules.h"

ALWAYS_INLINE bool is_central(const Board *board, int square) {
    int stride = board_stride(board);
    return square >= 2 * stride && square < (board->height - 2) * stride &&
           bb_has(board->can_go_left[1] & board->can_go_right[1], square);
}

static inline Mobility state_mobility(const Rules *rules, const State *state, int side) {
    const Board *board = &rules->board;
    int own = side == state->side ? state->own : state->opponent;
    State passed =
        with_origin(rules, (State){state->open, .own = state->opponent, .opponent = state->own}, UNPLACED);
    int moves[2] = {popcount(twisted_targets(rules, state)), popcount(twisted_targets(rules, &passed))};
    return (Mobility){.own_moves = moves[side != state->side],
                      .opponent_moves = moves[side == state->side],
                      .is_early = 2 * popcount(state->open) >= board->width * board->height,
                      .is_central = is_central(board, own)};
}
