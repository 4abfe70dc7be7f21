// The rules of Isolation: move generation, copy-make, and Zobrist keys. A move is its destination.
//
// Chess Programming Wiki: "Zobrist Hashing".
#pragma once

#include "base/random.h"
#include "games/isolation/state.h"

// A placement may choose any square. state_plies_left has the other bound.
enum {
    STATE_MAX_MOVES = BITBOARD_BITS,
    STATE_MAX_PLIES = TWIST_CONTACT ? 2 * BITBOARD_BITS + 1 : BITBOARD_BITS
};

// The squares that a piece could land on, and the closed ones that stop it.
ALWAYS_INLINE Bitboard piece_attacks(const Rules *rules, int from, UNUSED Bitboard open) {
#if PIECE_SLIDES
    return slides_attacks(&rules->slides, from, open);
#else
    return rules->board.neighbours[from];
#endif
}

// The squares that a piece could land on, were it to move.
ALWAYS_INLINE Bitboard piece_targets(const Rules *rules, int from, Bitboard open) {
    return piece_attacks(rules, from, open) & open;
}

// The squares that must be open for a move: those that it passes, and its destination.
ALWAYS_INLINE Bitboard move_ray(UNUSED const Rules *rules, UNUSED int from, int to) {
#if PIECE_SLIDES
    return slides_between(&rules->slides, from, to) | square_bb(to);
#else
    return square_bb(to);
#endif
}

// Udacity's referee tests a list of cells for truth, and a1 is its cell 0.
ALWAYS_INLINE bool is_stuck(Bitboard targets) {
    return TWIST_UDACITY_ENDING ? targets <= 1 : targets == 0;
}

// The open squares that keep a piece beside them from being stuck.
ALWAYS_INLINE Bitboard exits_in(Bitboard open) {
    return TWIST_UDACITY_ENDING ? open & ~(Bitboard)1 : open;
}

// The squares that a move blocks besides its origin, whether or not they are open.
ALWAYS_INLINE Bitboard extra_blocks(UNUSED const Rules *rules, UNUSED int from, UNUSED int to) {
#if TWIST_EXTRA_BLOCKS
    return rules->extra_blocks[from][to];
#else
    return 0;
#endif
}

ALWAYS_INLINE Bitboard open_after(const Rules *rules, Bitboard open, int from, int to) {
    return open & ~(square_bb(to) | extra_blocks(rules, from, to));
}

// Forced into every caller, a twist's rules would double the time to compile it.
#if TWIST_CHANGES_MOVES
#define RULE_INLINE static inline
#else
#define RULE_INLINE ALWAYS_INLINE
#endif

// The destinations of the side to move, twists included.
RULE_INLINE Bitboard twisted_targets(const Rules *rules, const State *state) {
    Bitboard open = state->open & ~twist_closed_squares(rules, state);
    Bitboard attacks = piece_attacks(rules, state->own, open);
    Bitboard contact = TWIST_CONTACT && state->own != UNPLACED ? attacks & piece_square(state->opponent) : 0;
    return (attacks & open) | (contact && twist_allows_contact(rules, state) ? contact : 0);
}

ALWAYS_INLINE Outcome state_outcome(const Rules *rules, const State *state) {
    if (TWIST_CHANGES_MOVES) {
        Bitboard steps =
            rules->board.neighbours[state->own] & state->open & ~twist_closed_squares(rules, state);
        return steps || twisted_targets(rules, state) ? OUTCOME_UNKNOWN : OUTCOME_LOSS;
    }
    if (is_stuck(rules->board.neighbours[state->own] & state->open)) return OUTCOME_LOSS;
    if (TWIST_UDACITY_ENDING && is_stuck(rules->board.neighbours[state->opponent] & state->open))
        return OUTCOME_WIN;
    return OUTCOME_UNKNOWN;
}

ALWAYS_INLINE Bitboard legal_targets(const Rules *rules, const State *state) {
    if (TWIST_UDACITY_ENDING && state_outcome(rules, state) != OUTCOME_UNKNOWN) return 0;
    return twisted_targets(rules, state);
}

ALWAYS_INLINE int state_moves(const Rules *rules, const State *state, Move *moves) {
    int count = 0;
    for (Bitboard targets = legal_targets(rules, state); targets;) moves[count++] = (Move)pop_lsb(&targets);
    return count;
}

ALWAYS_INLINE int state_move_count(const Rules *rules, const State *state) {
    return popcount(legal_targets(rules, state));
}

// Sets the square that the last move left, or UNPLACED, in a state whose key has none.
ALWAYS_INLINE State with_origin(UNUSED const Rules *rules, State state, UNUSED int origin) {
#if TWIST_REMEMBERS_ORIGIN
    state.origin = origin;
    if (origin != UNPLACED && !twist_origin_matters(rules, &state)) state.origin = UNPLACED;
    state.key ^= rules->keys.origin[state.origin];
#endif
    return state;
}

RULE_INLINE State state_after(const Rules *rules, const State *state, Move move) {
    assert(bb_has(twisted_targets(rules, state), move));
    const ZobristKeys *keys = &rules->keys;
    bool is_contact = TWIST_CONTACT && move == state->opponent;
    State next = is_contact ? twist_after_contact(rules, state)
                            : (State){open_after(rules, state->open, state->own, move),
                                      .own = state->opponent, .opponent = move};
    next.side = !state->side;
    next.key = state->key ^ keys->own[state->own] ^ keys->opponent[state->opponent] ^ keys->own[next.own] ^
               keys->opponent[next.opponent];
    if (TWIST_REMEMBERS_ORIGIN) next.key ^= keys->origin[last_origin(state)];
    if (TWIST_EXTRA_BLOCKS || is_contact)
        for (Bitboard filled = state->open ^ next.open; filled;) next.key ^= keys->filled[pop_lsb(&filled)];
    else
        next.key ^= keys->filled[move];
    return with_origin(rules, next, state->own);
}

ALWAYS_INLINE int state_side(const State *state) {
    return state->side;
}

// Every move fills a square, but for a contact move, which then leaves its origin remembered.
ALWAYS_INLINE int state_plies_left(UNUSED const Rules *rules, const State *state) {
    return TWIST_CONTACT ? 2 * popcount(state->open) + (last_origin(state) == UNPLACED)
                         : popcount(state->open);
}

ALWAYS_INLINE uint64_t state_key(const State *state) {
    return state->key;
}

// The Zobrist key of the position under a symmetry, computed afresh.
static inline uint64_t key_under_symmetry(const Rules *rules, const State *state, int symmetry) {
    const uint8_t *image = rules->board.image[symmetry];
    uint64_t key = rules->keys.own[image[state->own]] ^ rules->keys.opponent[image[state->opponent]];
    key ^= rules->keys.origin[image[last_origin(state)]];
    for (Bitboard filled = rules->board.all & ~state->open; filled;)
        key ^= rules->keys.filled[image[pop_lsb(&filled)]];
    return key;
}

// Past the first few moves, two symmetric positions hardly ever meet in one search.
enum { MOST_FILLED_TO_CANONICALISE = 4 };

ALWAYS_INLINE uint64_t state_canonical_key(const Rules *rules, const State *state) {
    uint64_t least = state->key;
    if (popcount(rules->board.all & ~state->open) > MOST_FILLED_TO_CANONICALISE) return least;
    for (int symmetry = 1; symmetry < rules->board.symmetry_count; symmetry++) {
        uint64_t key = key_under_symmetry(rules, state, symmetry);
        // Rotated, so that the least of several keys still spreads evenly over the table.
        if ((key << 32 | key >> 32) < (least << 32 | least >> 32)) least = key;
    }
    return least;
}

#if TWIST_EXTRA_BLOCKS
static inline void extra_blocks_init(Rules *rules) {
    for (Bitboard origins = rules->board.all; origins;) {
        int from = pop_lsb(&origins);
        for (Bitboard targets = piece_targets(rules, from, rules->board.all); targets;) {
            int to = pop_lsb(&targets);
            Bitboard passed = slides_between(&rules->slides, from, to);
            if (passed) rules->extra_blocks[from][to] = twist_extra_blocks(&rules->board, to, passed);
            assert(popcount(rules->extra_blocks[from][to]) <= TWIST_EXTRA_BLOCKS);
        }
    }
}
#endif

static inline void rules_init(Rules *rules, const Variant *variant) {
    board_init(&rules->board, variant->width, variant->height);
#if PIECE_JUMPS
    planes_init(&rules->planes, &rules->board);
#else
    patterns_init(&rules->patterns, &rules->board);
#endif
    rules->letter = variant->letter;
    rules->networks = variant->networks;
    Random random = {1};
    for (int square = 0; square < PLACES; square++) {
        if (square != UNPLACED) rules->keys.filled[square] = random_next(&random);
        rules->keys.own[square] = random_next(&random);
        rules->keys.opponent[square] = random_next(&random);
    }
    for (int square = 0; square < UNPLACED; square++) rules->keys.origin[square] = random_next(&random);
#if PIECE_SLIDES
    slides_init(&rules->slides, &rules->board, PIECE_STEPS);
#endif
#if TWIST_EXTRA_BLOCKS
    extra_blocks_init(rules);
#endif
}
