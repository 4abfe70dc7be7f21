// Builds a proof: a list of lost positions, each once up to symmetry.
#pragma once

#include "common/key_map.h"
#include "prove/oracle.h"
#include "prove/proof/proof_file.h"

typedef struct {
    const Variant *variant;
    ProofFile proof;
    KeyMap listed; // By book_key.
} ProofBuilder;

// An empty proof that claims `outcome` for the side to move at `root`.
ProofBuilder proof_builder_open(const Variant *variant, const Position *root, Outcome outcome);
void proof_builder_close(ProofBuilder *builder);

bool proof_builder_has(const ProofBuilder *builder, const Position *position);

// Returns whether the position is new.
bool proof_builder_add(ProofBuilder *builder, const Position *position);

// Whether a proof is for the same piece type and board. `path` names it in errors.
bool proof_builder_fits(const ProofBuilder *builder, const ProofFile *proof, const char *path, Error *error);

// Adds every position of a proof that fits.
bool proof_builder_add_proof(ProofBuilder *builder, const ProofFile *proof, const char *path, Error *error);

// Lists the lost positions below `position`, down to those that the engine should solve within `leaf_nodes`.
// They are read from the solver's table, and only what it has dropped is searched again. `answer` must be the
// position's proven result, and gains the nodes that this takes. Fails where the oracle is stopped or
// contradicts itself.
bool proof_builder_extract(Oracle *oracle, const Position *position, OracleAnswer *answer, int64_t leaf_nodes,
                           ProofBuilder *builder, Error *error);
