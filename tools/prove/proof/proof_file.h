// Makes, reads and writes the files of proofs. The checker has the parser, and needs none of this.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "check/proof.h"

_Static_assert(sizeof(Error) == REASON_SIZE, "the checker's reasons go into an Error's message");

// Not for a proof that was read.
void proof_file_add(ProofFile *proof, const char *position);

// Fails as proof_parse does, or where the file cannot be read. Only then has the proof no SHA-256. Free it
// either way.
bool proof_file_read(ProofFile *proof, const char *path, Error *error);

// Fills an empty text with the file's content. Fails where that is beyond the format's limits.
bool proof_file_format(const ProofFile *proof, Text *text, Error *error);
bool proof_file_write(const ProofFile *proof, const char *path, Error *error);
