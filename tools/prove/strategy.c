// The position is solved once. Its strategy is then read back from the solver's table, which keeps the
// largest proofs and what each of them cost; only what the table has dropped is searched again.
#include "prove/strategy.h"

#include <math.h>
#include <string.h>

#include "engine/book.h"
#include "prove/draft.h"

typedef struct {
    const Subject *subject;
    double leaf_nodes;
    const Signals *signals;
    Draft draft;
    Error *error;
} Writer;

// `move` is MOVE_NONE where the game is over.
static Outcome solve(Writer *writer, const Position *position, Move *move) {
    Limits limits = limits_none();
    limits.solve = true;
    const Line *line = subject_search(writer->subject, position, &limits, writer->signals);
    *move = line->length ? line->moves[0] : MOVE_NONE;
    if (score_is_decisive(line->score)) return line->score > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
    fail(writer->error, "the job was stopped");
    return OUTCOME_UNKNOWN;
}

// Whether a won position has a move to a listed one, or is small enough for a leaf. The table may have it as
// cheap only because its winning move was already proven by way of another position, so that counts too.
static bool is_covered(const Writer *writer, const Position *position) {
    const Subject *subject = writer->subject;
    MoveList moves;
    position_moves(subject->variant, position, &moves);
    double cheapest_win = INFINITY;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(subject->variant, position, moves.moves[i]);
        if (draft_has(&writer->draft, &next)) return true;
        Recollection reply = engine_recall(subject->engine, &next);
        if (reply.wins == VERDICT_NO) cheapest_win = fmin(cheapest_win, reply.nodes);
    }
    return moves.count == 0 || (engine_recall(subject->engine, position).nodes <= writer->leaf_nodes &&
                                (isinf(cheapest_win) || cheapest_win <= writer->leaf_nodes));
}

static bool write_lost(Writer *writer, const Position *position);

static bool write_move(Writer *writer, const Position *position, Move move) {
    if (move == MOVE_NONE) return true;
    Position next = position_after(writer->subject->variant, position, move);
    return write_lost(writer, &next);
}

static bool write_won(Writer *writer, const Position *position) {
    if (is_covered(writer, position)) return true;
    Move move;
    Outcome outcome = solve(writer, position, &move);
    if (outcome != OUTCOME_LOSS) return outcome == OUTCOME_WIN && write_move(writer, position, move);
    char fen[FEN_SIZE];
    subject_fen(writer->subject, position, fen);
    return fail(writer->error, "the solver contradicts itself at %s", fen);
}

static bool write_lost(Writer *writer, const Position *position) {
    if (!draft_add(&writer->draft, position)) return true;
    MoveList moves;
    subject_distinct_moves(writer->subject, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(writer->subject->variant, position, moves.moves[i]);
        if (!write_won(writer, &next)) return false;
    }
    return true;
}

Outcome strategy_prove(const Subject *subject, const Position *position, double leaf_nodes,
                       const Signals *signals, const char *path, Error *error) {
    Writer writer = {subject, leaf_nodes, signals, draft_open(subject, position), error};
    Move move;
    Outcome outcome = solve(&writer, position, &move);
    writer.draft.proof.root_wins = outcome == OUTCOME_WIN;
    bool is_done =
        outcome != OUTCOME_UNKNOWN &&
        (outcome == OUTCOME_WIN ? write_move(&writer, position, move) : write_lost(&writer, position)) &&
        proof_file_write(&writer.draft.proof, path, error);
    draft_close(&writer.draft);
    return is_done ? outcome : OUTCOME_UNKNOWN;
}

Outcome strategy_result(const Subject *subject, const Position *position, const char *path, Error *error) {
    const Variant *variant = subject->variant;
    char name[VARIANT_NAME_SIZE];
    book_name(variant, name);
    ProofFile proof;
    Position root;
    bool fits =
        proof_file_read(&proof, path, error) &&
        ((strcmp(proof.variant, name) == 0 && position_parse(variant, proof.root, &root, NULL, error) &&
          book_key(variant, &root) == book_key(variant, position)) ||
         fail(error, "%s is a proof of another position", path));
    proof_file_free(&proof);
    return !fits ? OUTCOME_UNKNOWN : proof.root_wins ? OUTCOME_WIN : OUTCOME_LOSS;
}
