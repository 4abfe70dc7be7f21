// The traits that define a game of Isolation. A header in pieces/ sets them, includes isolation.h, and then
// defines its `game_info` and any twist's function. src/README.md adds a rook as an example.
#pragma once

// 1. The piece type.
//
// PIECE_STEPS names its single steps: STEP_ORTHOGONAL, STEP_DIAGONAL or both, or else STEP_KNIGHT. The
// squares one step away are a square's neighbours. With PIECE_SLIDES 1, it may repeat a step along a line,
// over open squares.
#define STEP_ORTHOGONAL 1
#define STEP_DIAGONAL 2
#define STEP_KNIGHT 4

#ifndef PIECE_STEPS
#error "a header in games/isolation/pieces/ must define PIECE_STEPS before it includes isolation.h"
#endif
#ifndef PIECE_SLIDES
#define PIECE_SLIDES 0
#endif
#define HAS_STEP(step) ((PIECE_STEPS & (step)) != 0)
#define PIECE_JUMPS HAS_STEP(STEP_KNIGHT)

// 2. Twists on the rules. Each is off unless defined, and state.h declares the functions that it then needs.
//
// TWIST_EXTRA_BLOCKS is the most squares that a slide blocks besides its origin: twist_extra_blocks.
#ifndef TWIST_EXTRA_BLOCKS
#define TWIST_EXTRA_BLOCKS 0
#endif

// With TWIST_CLOSED_SQUARES 1, some open squares are closed to the side to move: twist_closed_squares.
#ifndef TWIST_CLOSED_SQUARES
#define TWIST_CLOSED_SQUARES 0
#endif

// With TWIST_CONTACT 1, a piece may move onto the opponent's: twist_allows_contact and twist_after_contact.
// Where such a move fills no square, its origin must be remembered, and rule out another like it.
#ifndef TWIST_CONTACT
#define TWIST_CONTACT 0
#endif

// With TWIST_REMEMBERS_ORIGIN 1, a position holds the square that the last move left, and its FEN names that
// in the fourth field: twist_origin_matters.
#ifndef TWIST_REMEMBERS_ORIGIN
#define TWIST_REMEMBERS_ORIGIN 0
#endif

// Whether a piece's moves depend on more than its own square and the open ones.
#if TWIST_CLOSED_SQUARES || TWIST_CONTACT || TWIST_REMEMBERS_ORIGIN
#define TWIST_CHANGES_MOVES 1
#else
#define TWIST_CHANGES_MOVES 0
#endif

// With TWIST_UDACITY_ENDING 1, the game ends once either piece is stuck, and a move to a1 does not free one.
#ifndef TWIST_UDACITY_ENDING
#define TWIST_UDACITY_ENDING 0
#endif

// 3. Shortcuts. SHORTCUTS is the OR of those that are sound for the game. With none, the engine is slow and
// right. A false claim gives false proofs, so check each condition, and then run `make test`, which compares
// the solver with exhaustive search.

// Positions that are reflections or rotations of each other share a canonical key.
// Sound where the rules treat no square or direction specially.
#define SHORTCUT_SYMMETRY 1

// Once the pieces cannot meet, the longer path wins; and squares that neither can reach are dropped. Sound
// where a move depends on, blocks and closes only open squares that connect to a piece by its steps. With
// TWIST_CONTACT, pieces that touch are not separated.
#define SHORTCUT_SEPARATION 2

// The rest need SHORTCUT_SEPARATION, and no twist but extra blocks or Udacity's ending.

// A proof is reused wherever the squares that it touched are the same. Sound where a move is legal exactly
// if the squares that it passes and lands on are open.
#define SHORTCUT_RELEVANCE_ZONES 4

// Moves that walk into a threat to cut the piece off are not searched.
// Sound where a move blocks no square off its own line. Not for knights.
#define SHORTCUT_MUST_PLAY 8

// A path holds at most one square that has a single neighbour. Sound where a move always blocks the square
// from which it enters its destination. A queen can slide over that one and come back, so it does not claim
// this.
#define SHORTCUT_DEAD_END_BOUND 16

// A path is bounded by the squares of its scarcer colour. Sound where every move changes the square's colour.
#define SHORTCUT_COLOUR_BOUND 32

// In a position that a half turn maps onto itself with the pieces swapped, the side to move loses. Sound
// where no move can obstruct its own image, which rules out slides. It also needs SHORTCUT_SYMMETRY.
#define SHORTCUT_MIRRORING 64

// A line that beat one move is tried against the others without search. Sound where the piece does not slide,
// and relevance zones are.
#define SHORTCUT_THREAT_SEQUENCES 128

#ifndef SHORTCUTS
#define SHORTCUTS 0
#endif
#define CLAIMS(shortcut) (((SHORTCUTS) & (shortcut)) != 0)

_Static_assert(!PIECE_JUMPS || (PIECE_STEPS == STEP_KNIGHT && !PIECE_SLIDES),
               "STEP_KNIGHT goes with no other step, and does not slide");
_Static_assert(PIECE_SLIDES || !(TWIST_EXTRA_BLOCKS || TWIST_CHANGES_MOVES), "these twists need a slide");
_Static_assert(!TWIST_CHANGES_MOVES || !CLAIMS(~(SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION)),
               "this twist can claim only SHORTCUT_SYMMETRY and SHORTCUT_SEPARATION");
_Static_assert(CLAIMS(SHORTCUT_SEPARATION) || !CLAIMS(~SHORTCUT_SYMMETRY),
               "every shortcut but SHORTCUT_SYMMETRY needs SHORTCUT_SEPARATION");
_Static_assert(!CLAIMS(SHORTCUT_MIRRORING) || CLAIMS(SHORTCUT_SYMMETRY), "mirroring needs SHORTCUT_SYMMETRY");
_Static_assert(!PIECE_SLIDES ||
                   !CLAIMS(SHORTCUT_COLOUR_BOUND | SHORTCUT_MIRRORING | SHORTCUT_THREAT_SEQUENCES),
               "the colour bound, mirroring and threat sequences are unsound for a piece that slides");
_Static_assert(!PIECE_JUMPS || !CLAIMS(SHORTCUT_MUST_PLAY), "must-play pruning cannot find a knight's cuts");

// 4. The evaluation that serves where there is no network. These affect strength, and never a proof.
// `isolde-train tune` fits the three weights.
#ifndef MOBILITY_WEIGHT
#define MOBILITY_WEIGHT 8
#endif
#ifndef TERRITORY_WEIGHT
#define TERRITORY_WEIGHT 6
#endif
#ifndef TEMPO_WEIGHT
#define TEMPO_WEIGHT (-3)
#endif

// How many steps beyond the first move a side's territory may extend.
#ifndef TERRITORY_STEPS
#define TERRITORY_STEPS 3
#endif
