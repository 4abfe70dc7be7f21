#include "base/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"
#include "base/text.h"

LineReader lines_open(int descriptor, size_t limit) {
    // One byte past the limit shows that a line is too long, and one more takes a terminator.
    return (LineReader){
        .descriptor = descriptor, .limit = limit, .buffer = memory_or_exit(malloc(limit + 2))};
}

void lines_close(LineReader *reader) {
    free(reader->buffer);
    reader->buffer = NULL;
}

// 0 at the end of the input, and after a failure.
static size_t read_some(LineReader *reader, char *bytes, size_t size) {
    do {
        ssize_t count = read(reader->descriptor, bytes, size);
        if (count >= 0) return (size_t)count;
    } while (system_may_retry(reader->descriptor, false));
    reader->read_errno = errno;
    return 0;
}

void lines_fill(LineReader *reader) {
    memmove(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
    reader->scanned -= reader->start;
    reader->end -= reader->start;
    reader->start = 0;
    size_t count = read_some(reader, reader->buffer + reader->end, reader->limit + 1 - reader->end);
    reader->end += count;
    reader->ended = count == 0;
}

// Cuts off the bytes up to the next line end, or a full buffer of them. NULL where neither has come.
static char *cut_piece(LineReader *reader, size_t *length) {
    char *buffer = reader->buffer;
    if (reader->after_cr && reader->start < reader->end) {
        reader->after_cr = false;
        if (buffer[reader->start] == '\n') reader->scanned = ++reader->start;
    }
    size_t stop = reader->scanned;
    while (stop < reader->end && buffer[stop] != '\n' && buffer[stop] != '\r') stop++;
    reader->scanned = stop;
    *length = stop - reader->start;
    bool has_end = stop < reader->end;
    if (!has_end && *length <= reader->limit && !(reader->ended && *length)) return NULL;

    char *piece = buffer + reader->start;
    reader->after_cr = has_end && buffer[stop] == '\r';
    reader->start = reader->scanned = stop + has_end;
    buffer[stop] = '\0';
    return piece;
}

static bool check_line(const LineReader *reader, const char *line, size_t length, Error *error) {
    if (reader->after_nul)
        return fail(error, "a line holds a NUL byte: %s; if the input is UTF-16, save it as UTF-8",
                    word_quote((Word){line, length}).text);
    return !reader->in_long_line ||
           fail(error, "a line is longer than %zu bytes: %s", reader->limit, word_quote(word_of(line)).text);
}

static LineStatus end_input(LineReader *reader, char **line, Error *error) {
    if (!reader->read_errno) return LINE_END;
    fail(error, "cannot read the input: %s", strerror(reader->read_errno));
    reader->read_errno = 0;
    reader->buffer[0] = '\0';
    *line = reader->buffer;
    return LINE_REFUSED;
}

LineStatus lines_take(LineReader *reader, char **line, Error *error) {
    size_t length;
    while ((*line = cut_piece(reader, &length))) {
        bool is_remainder = reader->in_long_line;
        reader->in_long_line = length > reader->limit;
        if (is_remainder) continue;
        reader->number++;
        size_t readable = strlen(*line);
        if (reader->after_nul && readable < length && readable <= 1) continue;
        reader->after_nul = readable < length;
        if (!strncmp(*line, "\xEF\xBB\xBF", 3)) {
            *line += 3;
            length -= 3;
        }
        return check_line(reader, *line, length, error) ? LINE_READY : LINE_REFUSED;
    }
    return reader->ended ? end_input(reader, line, error) : LINE_PENDING;
}

LineStatus lines_read(LineReader *reader, char **line, Error *error) {
    LineStatus status;
    while ((status = lines_take(reader, line, error)) == LINE_PENDING) lines_fill(reader);
    return status;
}
