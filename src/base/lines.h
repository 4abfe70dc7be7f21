// Lines from a descriptor, in bounded memory. A line ends at LF, CRLF, a lone CR or the end of the input,
// and loses a UTF-8 byte order mark at its start.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/word.h"

typedef enum {
    LINE_READY,
    LINE_REFUSED, // Too long, not text, or unreadable. The line holds its beginning, and reading may go on.
    LINE_PENDING, // No whole line has come yet.
    LINE_END,
} LineStatus;

typedef struct {
    int descriptor;
    int64_t number; // Of the line last returned, from 1.
    size_t limit;
    char *buffer;
    size_t start, scanned, end; // The unread bytes, and how far they are known to hold no line end.
    int read_errno;
    bool ended; // After lines_read, this tells that the line had no line end.
    bool after_cr, in_long_line, after_nul;
} LineReader;

// A line may hold up to `limit` bytes. The descriptor stays the caller's to close.
LineReader lines_open(int descriptor, size_t limit);
void lines_close(LineReader *reader);

// The next line, without its end, waiting where needed; never LINE_PENDING. The caller may change the line,
// which lasts until the reader is next used. After a line with a NUL byte, the lines that have one in their
// first two bytes are skipped, so that a file of another kind is refused once.
LineStatus lines_read(LineReader *reader, char **line, Error *error);

// The two halves of lines_read, for a caller with something to do before it waits. lines_take makes no
// system call. After LINE_PENDING, lines_fill waits for more input and reads once.
LineStatus lines_take(LineReader *reader, char **line, Error *error);
void lines_fill(LineReader *reader);
