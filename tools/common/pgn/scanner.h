// The lowest level of reading PGN: lines, bytes and comments. All that is taken goes into the reader's
// `source`.
#pragma once

#include "common/pgn/pgn.h"

// Makes `text` the whole input of a reader that starts as {0}.
void scanner_set_text(PgnReader *reader, const char *text);

// What is left of the line, after pgn_fold. Every line ends with '\n', so only the input's end is empty.
const char *scanner_rest(PgnReader *reader);

// The next byte after pgn_fold, or NUL at the end of the input.
char scanner_peek(PgnReader *reader);

// Gives back all that was taken since the source had this length. The line may then hold several.
void scanner_rewind_to(PgnReader *reader, size_t length);

// Of the next byte.
int64_t scanner_line_number(PgnReader *reader);

// The next byte as it was written. Past the limit nothing more is kept, and reading goes on only to find
// where the game ends.
char scanner_take(PgnReader *reader);

void scanner_take_into_token(PgnReader *reader);

// `end` points into what scanner_rest gave.
void scanner_take_until(PgnReader *reader, const char *end);
void scanner_skip_line(PgnReader *reader);

// Adds to `tokens`, where the caller of pgn_read asked for them.
void scanner_keep_token(PgnReader *reader, PgnToken kind, Word text);

// What has been taken since the source had this length.
Word scanner_source_since(const PgnReader *reader, size_t length);

// Whether a line begins here with the Event tag. That starts a game, whatever was left open before it.
bool scanner_at_event_tag(PgnReader *reader);

// Passes over white space and the comments that run to the end of a line.
char scanner_peek_token(PgnReader *reader);

// For a comment in braces, which starts at the next byte. `token` gets its inside.
bool scanner_read_comment(PgnReader *reader, Error *error);

bool scanner_skip_comments(PgnReader *reader, Error *error);

// A word of the moves, which is empty only where `text` begins with a space.
Word scanner_word_at(const char *text);
