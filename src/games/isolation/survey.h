// What the textbook heuristics count in Isolation.
#pragma once

#include "games/isolation/rules.h"

ALWAYS_INLINE bool is_inland(const Board *board, int square) {
    int stride = board_stride(board);
    return square >= 2 * stride && square < (board->height - 2) * stride &&
           set_has(board->can_go_left[1] & board->can_go_right[1], square);
}

#define HAS_SURVEY
static inline Survey state_survey(const Rules *rules, const State *state, int side) {
    const Board *board = &rules->board;
    int own = side == state->side ? state->own : state->opponent;
    int opponent = side == state->side ? state->opponent : state->own;
    return (Survey){.own_moves = set_count(piece_targets(rules, own, state->open)),
                    .opponent_moves = set_count(piece_targets(rules, opponent, state->open)),
                    .is_early = 2 * set_count(state->open) >= board->width * board->height,
                    .is_inland = is_inland(board, own)};
}
