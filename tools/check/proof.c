#include "proof.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void proof_file_free(ProofFile *proof) {
    free(proof->lost);
    proof->lost = NULL;
}

bool proof_file_next(const char **cursor, char position[PROOF_LINE_SIZE]) {
    if (!*cursor || !**cursor) return false;
    int length = (int)strcspn(*cursor, "\n");
    snprintf(position, PROOF_LINE_SIZE, "%.*s", length, *cursor);
    *cursor += length + 1;
    return true;
}

void proof_end_line(const char *text, size_t size, int64_t positions, char line[PROOF_LINE_SIZE]) {
    uint64_t hash = 0xCBF29CE484222325U; // FNV-1a.
    for (size_t i = 0; i < size; i++) hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    snprintf(line, PROOF_LINE_SIZE, "end %" PRId64 " %016" PRIx64, positions, hash);
}

// Ends each line in one LF, with no blank before it. Drops a byte order mark, and empty lines at the end.
// `text` needs room for one byte more. Returns its size.
static size_t normalise(const char *bytes, size_t size, char *text) {
    size_t length = 0;
    for (size_t i = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i <= size; i++) {
        bool ends_line = i == size || bytes[i] == '\n' || bytes[i] == '\r';
        while (ends_line && length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
        text[length++] = (char)(ends_line ? '\n' : bytes[i]);
        if (i + 1 < size && bytes[i] == '\r' && bytes[i + 1] == '\n') i++;
    }
    while (length && text[length - 1] == '\n' && (length == 1 || text[length - 2] == '\n')) length--;
    return length;
}

typedef struct {
    const char *cursor, *end;
    int64_t number;
    char line[PROOF_LINE_SIZE]; // Printable, so that a message may quote it.
} Lines;

static bool next_line(Lines *lines, char *reason) {
    if (lines->cursor == lines->end) return checker_fail(reason, "the proof is cut short");
    lines->number++;
    for (int i = 0; i < PROOF_LINE_SIZE; i++) {
        char letter = *lines->cursor++;
        if (letter == '\n') return lines->line[i] = '\0', true;
        if (letter < ' ' || letter > '~')
            return checker_fail(reason, "the line is not plain text in ASCII or UTF-8");
        lines->line[i] = letter;
    }
    return checker_fail(reason, "the line is longer than %d bytes", PROOF_LINE_SIZE - 1);
}

// Whether the line starts with `prefix`. If so, `rest` gets what follows.
static bool split(const Lines *lines, const char *prefix, char rest[PROOF_LINE_SIZE]) {
    size_t length = strlen(prefix);
    if (strncmp(lines->line, prefix, length) != 0) return false;
    memcpy(rest, lines->line + length, strlen(lines->line + length) + 1);
    return true;
}

static bool read_header(ProofFile *proof, Lines *lines, char *reason) {
    char version[PROOF_LINE_SIZE];
    if (!next_line(lines, reason)) return false;
    if (!split(lines, PROOF_FORMAT, version)) return checker_fail(reason, "this is not a proof");
    if (strcmp(version, PROOF_VERSION) != 0)
        return checker_fail(reason,
                            "the proof is of version '%.60s', and this program reads version " PROOF_VERSION,
                            version);

    if (!next_line(lines, reason)) return false;
    if (!split(lines, "variant ", proof->variant))
        return checker_fail(reason, "expected the variant, not '%.60s'", lines->line);

    if (!next_line(lines, reason)) return false;
    proof->root_wins = split(lines, "win ", proof->root);
    return proof->root_wins || split(lines, "loss ", proof->root) ||
           checker_fail(reason, "expected win or loss and a position, not '%.60s'", lines->line);
}

static bool read_body(ProofFile *proof, const char *text, Lines *lines, char *reason) {
    const char *start = lines->cursor;
    while (next_line(lines, reason)) {
        if (strncmp(lines->line, "end ", 4) == 0) {
            char end[PROOF_LINE_SIZE];
            proof_end_line(text, (size_t)(start - text) + proof->lost_size, proof->lost_count, end);
            if (strcmp(lines->line, end) != 0)
                return checker_fail(
                    reason, "the proof was changed or cut short: its count and checksum do not match");
            return lines->cursor == lines->end || checker_fail(reason, "there is more after the proof's end");
        }
        if (proof->lost_count == MAX_PROOF_POSITIONS)
            return checker_fail(reason, "the proof is too large: the limit is %d positions",
                                MAX_PROOF_POSITIONS);
        proof->lost_count++;
        proof->lost_size = (size_t)(lines->cursor - start);
    }
    return false;
}

bool proof_parse(ProofFile *proof, const char *bytes, size_t size, char *reason) {
    char *text = checker_allocate(size + 1);
    size = normalise(bytes, size, text);
    *proof = (ProofFile){.lost = text};
    sha256_hex(text, size, proof->sha256);
    Lines lines = {text, .end = text + size};
    bool is_read = read_header(proof, &lines, reason);
    const char *positions = lines.cursor;
    is_read = is_read && read_body(proof, text, &lines, reason);
    memmove(text, positions, proof->lost_size);
    text[proof->lost_size] = '\0';
    return is_read || checker_fail(reason, "line %" PRId64 ": %s", lines.number + !lines.number, reason);
}
