// A proof as text; README.md has the format. Nothing here knows the rules.
#pragma once

#include <stdint.h>

#include "sha256.h"
#include "support.h"

#define PROOF_FORMAT "isolde-proof " // How the file begins. Its version follows.
#define PROOF_VERSION "1"

enum { MAX_PROOF_POSITIONS = 25000000, PROOF_LINE_SIZE = 256 };

// Starts as {0}. Positions are the first two fields of a FEN.
typedef struct {
    char variant[PROOF_LINE_SIZE], root[PROOF_LINE_SIZE];
    bool root_wins; // The claim, for the side to move.
    char *lost; // Positions in which the side to move loses, each with a newline. NULL may stand for none.
    size_t lost_size;
    int64_t lost_count;
    char sha256[SHA256_HEX_SIZE]; // Of the text that was parsed, even where that failed.
} ProofFile;

// Fails where the text is of another version, malformed, too large, cut short or changed. Free the proof
// either way. What an editor does to the ends of lines is undone first, and so does not change the SHA-256.
bool proof_parse(ProofFile *proof, const char *bytes, size_t size, char *reason);
void proof_file_free(ProofFile *proof);

// Copies the position at `cursor`, which starts at `lost`, and moves on. False at the end.
bool proof_file_next(const char **cursor, char position[PROOF_LINE_SIZE]);

// The last line, without its newline, for the text that comes before it.
void proof_end_line(const char *text, size_t size, int64_t positions, char line[PROOF_LINE_SIZE]);
