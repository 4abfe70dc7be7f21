// Writes a game's moves a token at a time, with comments, marks and variations.
#pragma once

#include "common/pgn/pgn.h"

typedef struct {
    Text *text;
    size_t line_start;
    size_t last_space; // Before the last move, where the line breaks if that move and its notes overrun it.
    bool needs_space, needs_number;
} PgnWriter;

// Adds the tags. Result, Variant, SetUp and FEN come from the record's game, whatever its tags say.
PgnWriter pgn_begin(Text *text, const PgnRecord *record);

// `move` is legal in the game's current position.
void pgn_add_move(PgnWriter *writer, const Game *game, Move move);

// Any token but a move. A comment's '}' becomes ')', since PGN cannot hold one.
void pgn_add_token(PgnWriter *writer, PgnToken kind, const char *text);

// Adds the result and a blank line.
void pgn_end(PgnWriter *writer, PgnResult result);

// All of that for a record, with its notes as comments.
void pgn_write(Text *text, const PgnRecord *record);
