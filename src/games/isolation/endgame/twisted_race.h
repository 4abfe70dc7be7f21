// The static solution of a game with closed squares or contact moves: the longest-path race of separated
// pieces. Neither twist reaches across a wall, so a separated piece moves by the plain rules.
#pragma once

#include "games/isolation/endgame/longest_path.h"

static inline Outcome state_static_outcome(const Rules *rules, State *state, NodeCounter *counter,
                                           Scratch *scratch) {
    Outcome outcome = state_outcome(rules, state);
    if (outcome != OUTCOME_UNKNOWN || state->own == UNPLACED || state->opponent == UNPLACED) return outcome;
    const Bitboard *neighbours = rules->board.neighbours;
    LonePiece own = {state->own, flood_fill(rules, neighbours[state->own] & state->open, state->open)};
    Bitboard exits = neighbours[state->opponent] & state->open;
    LonePiece opponent = {state->opponent, exits & own.region ? own.region : 0};
    if (exits & ~own.region) opponent.region |= flood_fill(rules, exits & ~own.region, state->open);
    state->open = own.region | opponent.region;
    if ((exits & own.region) || (TWIST_CONTACT && bb_has(neighbours[state->own], state->opponent)))
        return OUTCOME_UNKNOWN;
    if (!opponent.region) return OUTCOME_WIN;
    Path path;
    Verdict verdict = path_race(&(PathSearch){rules, counter, (PathTables *)scratch}, own, opponent, &path);
    return verdict == VERDICT_UNKNOWN  ? OUTCOME_UNKNOWN
           : verdict == VERDICT_PROVEN ? OUTCOME_WIN
                                       : OUTCOME_LOSS;
}
