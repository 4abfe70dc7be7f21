#include "prove/proof/proof_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/files.h"

// A power of two, so that a proof is seldom moved as it grows.
static size_t room_for(size_t size) {
    size_t room = PROOF_LINE_SIZE;
    while (room <= size) room *= 2;
    return room;
}

void proof_file_add(ProofFile *proof, const char *position) {
    size_t length = strlen(position), size = proof->lost_size + length + 1;
    if (!proof->lost || room_for(size) > room_for(proof->lost_size))
        proof->lost = memory_or_exit(realloc(proof->lost, room_for(size)));
    memcpy(proof->lost + proof->lost_size, position, length + 1);
    memcpy(proof->lost + size - 1, "\n", 2);
    proof->lost_size = size;
    proof->lost_count++;
}

bool proof_file_read(ProofFile *proof, const char *path, Error *error) {
    *proof = (ProofFile){0};
    size_t size;
    char *bytes = checker_load(path, &size, error->message);
    if (!bytes) return false;
    bool is_read = proof_parse(proof, bytes, size, error->message);
    free(bytes);
    return is_read || fail(error, "%.200s: %s", path, error->message);
}

bool proof_file_format(const ProofFile *proof, Text *text, Error *error) {
    text_format(text, PROOF_FORMAT PROOF_VERSION "\nvariant %s\n%s %s\n", proof->variant,
                proof->root_wins ? "win" : "loss", proof->root);
    if (proof->lost) text_add(text, proof->lost);
    char end[PROOF_LINE_SIZE];
    proof_end_line(text->data, text->length, proof->lost_count, end);
    text_format(text, "%s\n", end);
    return (proof->lost_count <= MAX_PROOF_POSITIONS && text->length <= MAX_CHECKED_BYTES) ||
           fail(error,
                "the proof is too large: the limit is %d positions and %d bytes; a larger --leaf lists fewer",
                MAX_PROOF_POSITIONS, MAX_CHECKED_BYTES);
}

bool proof_file_write(const ProofFile *proof, const char *path, Error *error) {
    Text text = {0};
    bool is_written =
        proof_file_format(proof, &text, error) && files_replace(path, text.data, text.length, error);
    text_free(&text);
    return is_written;
}
