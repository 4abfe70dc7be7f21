// The ways in which people and programs spell a move and a result.
#pragma once

#include "pgn/pgn.h"

// Replaces typographic spaces, dashes, ellipses and the like by ASCII of the same length, so that offsets
// into the original hold. The functions below expect text that has been through this.
void pgn_fold(char *text);

// Where the result that begins `text` ends, or NULL where there is none.
const char *pgn_scan_result(const char *text, PgnResult *result);

// The same for the end of a game's moves, which may also be "(0-1)", "Black wins", "Draw", "White resigns" or
// "resigns 0-1". `side` is to move, and is the one who resigns where nothing says otherwise.
const char *pgn_scan_ending(const char *text, int side, PgnResult *result);

// The move in a word, without its number and marks such as "!?". Empty where the word has no more than those.
Word pgn_bare_move(Word word);

// Whether it is a run of '!' and '?', or a glyph such as "$14".
bool pgn_is_mark(Word word);

// Takes any spelling that fits exactly one legal move.
bool pgn_parse_move(const Game *game, Word word, Move *move, Error *error);

// Whether a word names a square as a move does, in whatever position.
bool pgn_looks_like_move(Word word);

// Whether the first line of `text` is prose, such as a title, with no move, result or tag in it.
bool pgn_is_remark(const char *text);
