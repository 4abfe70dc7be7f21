// Reads the movetext of a game: moves, marks, comments, variations and the result.
#pragma once

#include "pgn/pgn.h"

// Plays the moves in the record's game, up to a result, the next game or the end of the input.
bool pgn_read_movetext(PgnReader *reader, PgnRecord *record, Error *error);
