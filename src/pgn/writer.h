// Writes a game as PGN, with a blank line after it. The tags Result, Variant, SetUp and FEN come from the
// record's game and result, whatever its own tags say.
#pragma once

#include "pgn/pgn.h"

// Writes the record's moves, with its notes as comments.
void pgn_write(Text *text, const PgnRecord *record);

// Writes `tokens`, in the form that PgnReader keeps, in place of the record's moves and notes. Fails unless
// they are well nested, all their moves are legal, and their main line is the record's game. A comment's '}'
// becomes ')', since PGN cannot hold one.
bool pgn_write_tokens(Text *text, const PgnRecord *record, Word tokens, Error *error);
