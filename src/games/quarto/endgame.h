// Quarto's exact endings, and what the solver should expect of the positions before them.
#pragma once

#include <string.h>

#include "core/proof.h"
#include "core/score.h"
#include "games/quarto/pruning.h"

// In empty squares: where the ending takes over from the solver, and down to where it keeps its answers.
enum { ENDING_SQUARES = 10, REMEMBERED_SQUARES = 6 };

// A question with nothing hashed away, so a hit is never false. The answer is one of its bits.
typedef struct {
    uint64_t words[2];
} EndingKey;

enum { ENDING_SLOTS = sizeof(Scratch) / sizeof(EndingKey) };

typedef struct {
    const Rules *rules;
    NodeCounter *counter;
    Scratch *scratch;
} Ending;

// The lines take ten bits of each lane. The rest of the question goes in the other six.
ALWAYS_INLINE EndingKey ending_key(const State *state, bool must_win) {
    unsigned empty = state->empty, spare = state->spare;
    ByValue rest = {must_win << 1, state->held, empty,      empty >> 6,
                    empty >> 12,   spare,       spare >> 6, spare >> 12};
    Quadwords words = (Quadwords)(state->live | rest << LINES);
    return (EndingKey){{words[0], words[1]}};
}

ALWAYS_INLINE uint64_t answer_bit(void) {
    return ((Quadwords)(ByValue){1 << LINES})[0];
}

static inline bool ending_reaches(const Ending *ending, const State *state, bool must_win);

ALWAYS_INLINE bool move_succeeds(const Ending *ending, const State *state, Move move, bool must_win) {
    State next = state_after(ending->rules, state, move);
    return !ending_reaches(ending, &next, !must_win);
}

ALWAYS_INLINE bool any_move_succeeds(const Ending *ending, const State *state, bool must_win) {
    Bitboard pieces = distinct_pieces(state);
    for (Bitboard squares = distinct_squares(ending->rules, state); squares;) {
        int square = pop_lsb(&squares);
        for (Bitboard safe = pieces & safe_pieces(ending->rules, state, square); safe;)
            if (move_succeeds(ending, state, move_of(square, pop_lsb(&safe)), must_win)) return true;
    }
    return false;
}

// The move that leaves the fewest safe replies has the smallest proof, so it goes first.
static inline bool tightest_move_succeeds(const Ending *ending, const State *state, bool must_win) {
    Move moves[STATE_MAX_MOVES];
    int ranks[STATE_MAX_MOVES], count = write_safe_moves(ending->rules, state, moves);
    for (int i = 0; i < count; i++) {
        State next = state_after(ending->rules, state, moves[i]);
        int replies = count_safe_moves(ending->rules, &next);
        if (replies == 0 || (!must_win && !lanes_any(next.live))) return true;
        ranks[i] = 65536 * replies + moves[i];
    }
    for (; count > 0; count--) {
        int best = 0;
        for (int i = 1; i < count; i++) best = ranks[i] < ranks[best] ? i : best;
        if (move_succeeds(ending, state, (Move)ranks[best], must_win)) return true;
        ranks[best] = ranks[count - 1];
    }
    return false;
}

// Whether the side to move, who cannot win at once, wins or else at least draws. Void once the node counter
// stops.
static inline bool ending_reaches(const Ending *ending, const State *state, bool must_win) {
    ending->counter->nodes++;
    int squares = popcount(state->empty);
    // A win takes a move, a reply and a move; a loss takes a move and a reply.
    if (!lanes_any(state->live) || squares < 2 + must_win) return !must_win;
    if (squares < REMEMBERED_SQUARES) return any_move_succeeds(ending, state, must_win);
    if (ending->counter->stopped || counter_should_stop(ending->counter)) return false;

    EndingKey key = ending_key(state, must_win), known;
    unsigned char *slot =
        ending->scratch->bytes +
        sizeof key * (mix64(key.words[0] * 0x9E3779B97F4A7C15U + key.words[1]) % ENDING_SLOTS);
    memcpy(&known, slot, sizeof known);
    if ((known.words[0] & ~answer_bit()) == key.words[0] && known.words[1] == key.words[1])
        return known.words[0] & answer_bit();
    bool succeeds = tightest_move_succeeds(ending, state, must_win);
    if (succeeds) key.words[0] |= answer_bit();
    if (!ending->counter->stopped) memcpy(slot, &key, sizeof key);
    return succeeds;
}

// The ending takes the drawing side's turn one square sooner than the other's. So the solver, which tries
// decided moves in no order, meets them only where it has to refute them all.
static inline Verdict state_static_verdict(const Rules *rules, State *state, Outcome goal,
                                           NodeCounter *counter, Scratch *scratch) {
    Outcome outcome = state_outcome(rules, state);
    if (outcome != OUTCOME_UNKNOWN) return verdict_of(outcome, goal);
    if (can_win_now(state)) return VERDICT_PROVEN;
    if (!lanes_any(state->live)) return verdict_of(OUTCOME_DRAW, goal);
    bool must_win = goal == OUTCOME_WIN;
    if (!playable_pieces(state) || popcount(state->empty) > ENDING_SQUARES - must_win) return VERDICT_UNKNOWN;
    bool succeeds = ending_reaches(&(Ending){rules, counter, scratch}, state, must_win);
    return counter->stopped ? VERDICT_UNKNOWN : succeeds ? VERDICT_PROVEN : VERDICT_DISPROVEN;
}

// A proof is smallest where the opponent is left the fewest safe moves.
static inline Prior state_prior(const Rules *rules, const State *state) {
    if (state->has_line) return (Prior){-SCORE_ESTIMATE_MAX, 0};
    if (can_win_now(state)) return (Prior){SCORE_ESTIMATE_MAX, 0};
    int moves = playable_pieces(state) ? count_safe_moves(rules, state) : STATE_MAX_MOVES;
    return (Prior){4 * moves, max_int(120 * popcount(state->empty) + 3 * moves / 2 - 900, 0)};
}
