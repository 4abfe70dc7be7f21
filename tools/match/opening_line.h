// One line of a file of openings: a FEN, EPD or `startpos`, with moves after the word `moves`; or moves
// alone.
#pragma once

#include "pgn/pgn.h"

// Removes comments and what a spreadsheet adds, in place. The other two functions take the result.
char *opening_line_clean(char *line);

// Whether it is prose, such as may stand above the first opening.
bool opening_line_is_title(const char *line);

// Starts the record's game, and plays the line's moves.
bool opening_line_read(const Variant *variant, char *line, PgnRecord *record, Error *error);
