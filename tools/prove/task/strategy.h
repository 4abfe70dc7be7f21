// A proof as one word: the winner's moves in preorder, with the loser's taken in the order of their squares.
//
// Each position where the winner is to move has a symbol. A letter, a to z and then A to Z, is the index of
// the winning move in the order of squares, and each '+' before it adds 52. A number stands for that many
// positions with nothing below them: leaves, and those with a move to a lost position that came earlier. A
// number at the end is left out, and an empty word is "-".
#pragma once

#include "prove/proof/proof_builder.h"

// Adds the word for what the builder's proof says about `position`, which must be its root up to symmetry.
void strategy_encode(const ProofBuilder *builder, const Position *position, Text *word);

// Lists the lost positions of a word, for a position with that outcome.
bool strategy_decode(ProofBuilder *builder, const Position *position, Outcome outcome, const char *word,
                     Error *error);
