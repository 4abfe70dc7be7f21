#include "prove/proof/proof_builder.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/book.h"
#include "prove/task/path.h"

ProofBuilder proof_builder_open(const Variant *variant, const Position *root, Outcome outcome) {
    ProofBuilder builder = {variant, .proof.root_wins = outcome == OUTCOME_WIN};
    book_name(variant, builder.proof.variant);
    short_fen(variant, root, builder.proof.root);
    return builder;
}

void proof_builder_close(ProofBuilder *builder) {
    proof_file_free(&builder->proof);
    key_map_free(&builder->listed);
}

bool proof_builder_has(const ProofBuilder *builder, const Position *position) {
    return key_map_find(&builder->listed, book_key(builder->variant, position));
}

bool proof_builder_add(ProofBuilder *builder, const Position *position) {
    if (!key_map_add(&builder->listed, book_key(builder->variant, position))) return false;
    char fen[FEN_SIZE];
    short_fen(builder->variant, position, fen);
    proof_file_add(&builder->proof, fen);
    return true;
}

bool proof_builder_fits(const ProofBuilder *builder, const ProofFile *proof, const char *path, Error *error) {
    return strcmp(proof->variant, builder->proof.variant) == 0 ||
           fail(error, "%s is a proof for %s, not for %s", path, word_quote(word_of(proof->variant)).text,
                builder->proof.variant);
}

bool proof_builder_add_proof(ProofBuilder *builder, const ProofFile *proof, const char *path, Error *error) {
    if (!proof_builder_fits(builder, proof, path, error)) return false;
    char fen[PROOF_LINE_SIZE];
    for (const char *cursor = proof->lost; proof_file_next(&cursor, fen);) {
        Position position;
        if (!position_parse(builder->variant, fen, &position, NULL, error))
            return fail(error, "%s: %s", path, error->message);
        proof_builder_add(builder, &position);
    }
    return true;
}

typedef struct {
    Oracle *oracle;
    double leaf_nodes;
    ProofBuilder *builder;
    int64_t nodes;
    Error *error;
} Extractor;

// Whether a won position has a move to a listed one, or is small enough for a leaf. The table may have it as
// cheap only because its winning move was already proven by a transposition, so that counts too.
static bool is_covered(const Extractor *extractor, const Position *position) {
    const Oracle *oracle = extractor->oracle;
    MoveList moves;
    position_moves(oracle->variant, position, &moves);
    double cheapest_win = INFINITY;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(oracle->variant, position, moves.moves[i]);
        if (proof_builder_has(extractor->builder, &next)) return true;
        Outcome known;
        double nodes = oracle_expected_nodes(oracle, &next, &known);
        if (known == OUTCOME_LOSS) cheapest_win = fmin(cheapest_win, nodes);
    }
    return moves.count == 0 || (oracle_expected_nodes(oracle, position, NULL) <= extractor->leaf_nodes &&
                                (isinf(cheapest_win) || cheapest_win <= extractor->leaf_nodes));
}

static bool extract_lost(Extractor *extractor, const Position *position);

static bool extract_move(Extractor *extractor, const Position *position, Move move) {
    if (move == MOVE_NONE) return true;
    Position next = position_after(extractor->oracle->variant, position, move);
    return extract_lost(extractor, &next);
}

static bool extract_won(Extractor *extractor, const Position *position) {
    if (oracle_is_stopped(extractor->oracle)) return fail(extractor->error, "the job was stopped");
    if (is_covered(extractor, position)) return true;
    OracleAnswer answer = oracle_solve(extractor->oracle, position, NO_LIMIT);
    extractor->nodes += answer.nodes;
    if (answer.outcome == OUTCOME_WIN) return extract_move(extractor, position, answer.move);
    if (answer.outcome == OUTCOME_UNKNOWN) return fail(extractor->error, "the job was stopped");
    char fen[FEN_SIZE];
    short_fen(extractor->oracle->variant, position, fen);
    return fail(extractor->error, "the solver contradicts itself at %s", fen);
}

static bool extract_lost(Extractor *extractor, const Position *position) {
    if (!proof_builder_add(extractor->builder, position)) return true;
    const Variant *variant = extractor->oracle->variant;
    MoveList moves;
    moves_distinct(variant, position, &moves, NULL);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, position, moves.moves[i]);
        if (!extract_won(extractor, &next)) return false;
    }
    return true;
}

bool proof_builder_extract(Oracle *oracle, const Position *position, OracleAnswer *answer, int64_t leaf_nodes,
                           ProofBuilder *builder, Error *error) {
    assert(answer->outcome != OUTCOME_UNKNOWN);
    Extractor extractor = {oracle, (double)leaf_nodes, builder, .error = error};
    bool is_done = answer->outcome == OUTCOME_WIN ? extract_move(&extractor, position, answer->move)
                                                  : extract_lost(&extractor, position);
    answer->nodes += extractor.nodes;
    return is_done;
}
