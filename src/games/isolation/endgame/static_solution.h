// Isolation's static solutions and must-play moves, each with its relevance zone.
//
// A result's zone holds the open squares that the winner lands on or passes, and the closed squares that stop
// the loser. Closing any other square only takes moves from the loser, and opening one only gives moves to
// the winner, so the result holds in every position with the same pieces that agrees on the zone.
//
// Must-play pruning comes from Hex, where a move must meet every threat; see "Mustplay region" on HexWiki.
#pragma once

#include "games/isolation/endgame/threat_sequences.h"

// The zone of a result that may depend on every square.
#define WHOLE_BOARD (~(Bitboard)0)

// What is known of a position before any search.
typedef struct {
    Verdict verdict;
    Move move;      // Where the side to move wins: how. It means nothing once the game is over.
    Bitboard zone;  // Of the verdict; or where that is open, of the refutations of all moves outside `moves`.
    Bitboard moves; // Where it is open: the destinations that a proof must consider.
    Bitboard reachable; // Where it is open: the open squares that either piece can still get to.
} StaticSolution;

ALWAYS_INLINE StaticSolution static_win(Move move, Bitboard zone) {
    return (StaticSolution){VERDICT_PROVEN, move, .zone = zone};
}
ALWAYS_INLINE StaticSolution static_loss(Bitboard zone) {
    return (StaticSolution){VERDICT_DISPROVEN, MOVE_NONE, .zone = zone};
}

// A win in one: a move among `targets` that takes all of the opponent's `exits`, or MOVE_NONE.
ALWAYS_INLINE Move trapping_move(const Rules *rules, const State *state, Bitboard targets, Bitboard exits) {
    if (TWIST_EXTRA_BLOCKS ? popcount(exits) > 1 + TWIST_EXTRA_BLOCKS : without_lsb(exits) != 0)
        return MOVE_NONE;
    if (exits & ~targets) return MOVE_NONE;
    if (!TWIST_EXTRA_BLOCKS) return (Move)lsb(exits);
    while (targets) {
        int to = pop_lsb(&targets);
        if (!open_after(rules, exits, state->own, to)) return (Move)to;
    }
    return MOVE_NONE;
}

// The mirroring strategy, as in Cram. Where a half turn of the board swaps the pieces and keeps the open
// squares, the opponent answers every move with its image, and so moves last. The centre is its own image,
// and must be closed.
ALWAYS_INLINE bool loses_to_mirroring(const Board *board, const State *state) {
    const uint8_t *image = board->image[HALF_TURN];
    if (!CLAIMS(SHORTCUT_MIRRORING) || image[state->own] != state->opponent) return false;
    for (Bitboard rest = state->open; rest;) {
        int square = pop_lsb(&rest);
        if (image[square] == square || !bb_has(state->open, image[square])) return false;
    }
    return true;
}

// The walls that keep a piece to its region.
ALWAYS_INLINE Bitboard walls_of(const Board *board, LonePiece piece) {
    return border_of(board, piece.region | square_bb(piece.from));
}

// For pieces that are separated, or partly so. A path through squares that the other piece cannot reach is
// safe, and wins where it is longer than the other's upper bound.
NEVER_INLINE StaticSolution solve_by_paths(const PathSearch *search, LonePiece own, LonePiece opponent) {
    const Board *board = &search->rules->board;
    Bitboard own_alone = own.region & ~opponent.region, opponent_alone = opponent.region & ~own.region;
    int to_win = path_upper_bound(board, opponent.from, opponent.region) + 1;
    int to_lose = path_upper_bound(board, own.from, own.region);
    Path path;
    if (to_lose >= to_win && popcount(own_alone) >= to_win &&
        (path = find_path(search, own.from, own_alone, to_win)).length >= to_win)
        return static_win(path.first, path.squares | walls_of(board, opponent));
    if (to_lose < to_win && popcount(opponent_alone) >= to_lose &&
        (path = find_path(search, opponent.from, opponent_alone, to_lose)).length >= to_lose)
        return static_loss(path.squares | walls_of(board, own));
    Verdict verdict =
        own.region & opponent.region ? VERDICT_UNKNOWN : path_race(search, own, opponent, &path);
    if (verdict == VERDICT_UNKNOWN) return (StaticSolution){.verdict = VERDICT_UNKNOWN};
    return verdict == VERDICT_PROVEN ? static_win(path.first, path.squares | walls_of(board, opponent))
                                     : static_loss(path.squares | walls_of(board, own));
}

// Prunes moves to a square with no exit, which lose unless they win at once. The opponent then needs any one
// move, so two of its exits join the zone: the pruned move can take only one.
ALWAYS_INLINE void drop_dead_ends_from(const Board *board, const State *state, StaticSolution *solution) {
    Bitboard dead = solution->moves & ~board_neighbours(board, exits_in(state->open));
    if (!dead) return;
    Bitboard exits = board->neighbours[state->opponent] & state->open, later = without_lsb(exits);
    solution->moves ^= dead;
    solution->zone |= board_neighbours(board, dead) | (exits ^ without_lsb(later));
}

// Must-play pruning. Where the opponent threatens to land on `cut` and then outlast a region behind it, that
// one threat refutes every move into the region, except those that get in its way.
ALWAYS_INLINE void drop_moves_behind(const PathSearch *search, const State *state, int cut,
                                     StaticSolution *solution) {
    const Rules *rules = search->rules;
    const Board *board = &rules->board;
    Bitboard ray = move_ray(rules, state->opponent, cut), open = state->open & ~square_bb(cut);
    // A slide with extra blocks may obstruct the threat from any square that it passes.
    Bitboard exposed =
        solution->moves & (TWIST_EXTRA_BLOCKS ? piece_targets(rules, state->own, open & ~ray) : ~ray);
    while (exposed) {
        Bitboard region = flood_fill(rules, exposed & -exposed, open), refuted = exposed & region;
        exposed &= ~region;
        int needed = popcount(region) - 1;
        if (CLAIMS(SHORTCUT_DEAD_END_BOUND))
            needed = min_int(needed, popcount(region & twice_adjacent(board, region)) + 1);
        Bitboard beyond = open_after(rules, solution->reachable & ~region, state->opponent, cut);
        if (popcount(beyond) < needed) continue;
        Path path = find_path(search, cut, beyond, needed);
        if (path.length < needed) continue;
        solution->moves ^= refuted;
        solution->zone |= ray | path.squares | border_of(board, region);
    }
}

// A knight's regions take long to flood, and where the pieces can meet they seldom decide anything.
ALWAYS_INLINE bool may_skip_regions(UNUSED const Rules *rules, UNUSED const State *state) {
#if PIECE_JUMPS
    return knights_meet(&rules->planes, state->open, state->own, state->opponent);
#else
    return false;
#endif
}

ALWAYS_INLINE StaticSolution solve_statically(const PathSearch *search, const State *state,
                                              bool is_thorough) {
    const Rules *rules = search->rules;
    const Board *board = &rules->board;
    Bitboard open = state->open;
    Bitboard own_steps = board->neighbours[state->own] & open,
             opponent_steps = board->neighbours[state->opponent] & open;
    if (is_stuck(own_steps)) return static_loss(board->neighbours[state->own]);
    if (is_stuck(opponent_steps))
        return static_win((Move)lsb(own_steps),
                          (own_steps & -own_steps) | board->neighbours[state->opponent]);
    Bitboard attacks = piece_attacks(rules, state->own, open);
    Move trapping = trapping_move(rules, state, attacks & open, exits_in(opponent_steps));
    if (trapping != MOVE_NONE)
        return static_win(trapping,
                          move_ray(rules, state->own, trapping) | board->neighbours[state->opponent]);
    if (loses_to_mirroring(board, state)) return static_loss(WHOLE_BOARD);
    if (UNLIKELY(state->own == UNPLACED || state->opponent == UNPLACED))
        return (StaticSolution){VERDICT_UNKNOWN, MOVE_NONE, WHOLE_BOARD, attacks & open, open};

    // Seeding from one step keeps each flood to one region, and nearly always that is the only one.
    Bitboard reachable = !is_thorough && may_skip_regions(rules, state)
                             ? open
                             : flood_fill(rules, opponent_steps & -opponent_steps, open);
    if ((own_steps | opponent_steps) & ~reachable) {
        LonePiece own = {state->own, own_steps & reachable ? reachable : 0},
                  opponent = {state->opponent, reachable};
        if (opponent_steps & ~reachable)
            opponent.region |= flood_fill(rules, opponent_steps & ~reachable, open);
        if (own_steps & ~reachable) own.region |= flood_fill(rules, own_steps & ~reachable, open);
        StaticSolution solution = solve_by_paths(search, own, opponent);
        if (solution.verdict != VERDICT_UNKNOWN) return solution;
        reachable = own.region | opponent.region;
    }
    StaticSolution solution = {VERDICT_UNKNOWN, MOVE_NONE, attacks & ~open, attacks & open, reachable};
    drop_dead_ends_from(board, state, &solution);
    Bitboard cuts = CLAIMS(SHORTCUT_MUST_PLAY)
                        ? local_cuts(board, open) & piece_attacks(rules, state->opponent, open)
                        : 0;
    while (cuts && solution.moves) drop_moves_behind(search, state, pop_lsb(&cuts), &solution);
    if (!solution.moves) solution.verdict = VERDICT_DISPROVEN;
    return solution;
}

// The one region that every step of both pieces leads into. None where there is no such region, and where the
// mirroring strategy applies, since no network sees that coming.
ALWAYS_INLINE Bitboard shared_region(const Rules *rules, const State *state) {
    if (UNLIKELY(state->own == UNPLACED || state->opponent == UNPLACED)) return 0;
    Bitboard own_steps = rules->board.neighbours[state->own] & state->open,
             opponent_steps = rules->board.neighbours[state->opponent] & state->open;
    if (is_stuck(own_steps) || is_stuck(opponent_steps) || loses_to_mirroring(&rules->board, state)) return 0;
    Bitboard region = flood_fill(rules, opponent_steps & -opponent_steps, state->open);
    return (own_steps | opponent_steps) & ~region ? 0 : region;
}

// Path searches count on `counter`; once that stops, less is known. Unless `is_thorough`, it may also miss a
// solution that is expensive to look for, and take unreachable squares for reachable.
ALWAYS_INLINE StaticSolution state_solve_statically(const Rules *rules, const State *state, bool is_thorough,
                                                    NodeCounter *counter, Scratch *scratch) {
    StaticSolution solution =
        solve_statically(&(PathSearch){rules, counter, (PathTables *)scratch}, state, is_thorough);
    if (!CLAIMS(SHORTCUT_RELEVANCE_ZONES)) solution.zone = WHOLE_BOARD;
    return solution;
}
