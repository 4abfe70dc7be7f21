// The lowest level of reading PGN: lines, bytes and comments. The reader's `text` holds the game that is
// being read, and `folded` holds the same bytes after pgn_fold. `at` is the offset of the next byte in both.
#pragma once

#include "pgn/pgn.h"

// Forgets the lines of earlier games.
void scanner_begin_game(PgnReader *reader);

// What is left of the loaded lines, after pgn_fold. Every line ends with '\n', so only the input's end is
// empty.
const char *scanner_rest(PgnReader *reader);

// The next byte after pgn_fold, or NUL at the end of the input.
char scanner_peek(PgnReader *reader);

// Moves past the next byte, and returns it as it was written.
char scanner_take(PgnReader *reader);

// `end` points into what scanner_rest gave.
void scanner_take_until(PgnReader *reader, const char *end);
void scanner_skip_line(PgnReader *reader);

// A place to come back to, within one game.
typedef struct {
    size_t at, tokens_length;
} ScannerMark;

ScannerMark scanner_mark(const PgnReader *reader);
void scanner_rewind(PgnReader *reader, ScannerMark mark);

// What has been taken since the offset `start`, as it was written. It lasts until the next line is loaded.
Word scanner_text_since(const PgnReader *reader, size_t start);

// Of the next byte.
int64_t scanner_line_number(PgnReader *reader);

// Whether only spaces stand before the next byte on its line.
bool scanner_at_first_word(const PgnReader *reader);

// Whether a line begins here with the Event tag. That starts a game, whatever was left open before it.
bool scanner_at_event_tag(PgnReader *reader);

// Adds to `tokens`, where the caller of pgn_read asked for them.
void scanner_keep_token(PgnReader *reader, PgnToken kind, Word text);

// Passes over white space and the comments that run to the end of a line.
char scanner_peek_token(PgnReader *reader);

// For a comment in braces, which starts at the next byte.
bool scanner_read_comment(PgnReader *reader, Error *error);

bool scanner_skip_comments(PgnReader *reader, Error *error);

// A word of the moves, which is empty only where `text` begins with a space.
Word scanner_word_at(const char *text);
