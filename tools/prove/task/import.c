#include "prove/task/import.h"

#include <stdlib.h>
#include <string.h>

#include "core/book.h"
#include "prove/task/strategy.h"

enum { KEY_DIGITS = 16 };

bool import_key(const char *name, uint64_t *key) {
    *key = strtoull(name, NULL, 16);
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && strcmp(name + KEY_DIGITS, ".proof") == 0;
}

typedef struct {
    const Variant *variant;
    Diagram diagram;
    uint64_t key;
} Destination;

// Depth-first search. A closed square never opens again, which leaves few moves to try.
static bool find_path(const Destination *destination, Path *path, int plies) {
    const Variant *variant = destination->variant;
    Diagram diagram = position_diagram(variant, &path->end);
    for (int i = 0; i < diagram.width * diagram.height; i++)
        if (diagram.cells[i] != CELL_EMPTY && destination->diagram.cells[i] == CELL_EMPTY) return false;
    if (book_key(variant, &path->end) == destination->key) return true;
    if (path->length == plies) return false;
    MoveList moves;
    position_moves(variant, &path->end, &moves);
    Position start = path->end;
    for (int i = 0; i < moves.count; i++) {
        path_push(path, variant, moves.moves[i]);
        if (find_path(destination, path, plies)) return true;
        path->length--;
        path->end = start;
    }
    return false;
}

static bool locate(const Dag *dag, int plies, uint64_t key, const Position *position, Path *path) {
    const Variant *variant = dag->oracle->variant;
    const DagNode *node = key_map_find(&dag->nodes, key);
    *path = dag_path_to(dag, node ? node : dag->root);
    return node || find_path(&(Destination){variant, position_diagram(variant, position), key}, path, plies);
}

static bool to_fact(JobWorker *worker, const Dag *dag, uint64_t key, const ProofFile *proof, const char *path,
                    Fact *fact, Error *error) {
    const Variant *variant = dag->oracle->variant;
    Position root;
    *fact = (Fact){.kind = proof->root_wins ? FACT_WIN : FACT_LOSS};
    if (!position_parse(variant, proof->root, &root, NULL, error) || book_key(variant, &root) != key)
        return fail(error, "%s is a proof of another position", path);
    if (!locate(dag, (int)worker->flags->plies, key, &root, &fact->path))
        return fail(error, "%s is no job of this task", path);
    ProofBuilder builder = proof_builder_open(variant, &root, proof->root_wins ? OUTCOME_WIN : OUTCOME_LOSS);
    bool is_read = proof_builder_add_proof(&builder, proof, path, error);
    text_clear(&worker->strategy);
    if (is_read) strategy_encode(&builder, &fact->path.end, &worker->strategy);
    fact->strategy = worker->strategy.data;
    proof_builder_close(&builder);
    return is_read;
}

bool import_proof(JobWorker *worker, const Dag *dag, uint64_t key, const char *path, Fact *fact,
                  Error *error) {
    ProofFile proof;
    bool is_read =
        proof_file_read(&proof, path, error) && to_fact(worker, dag, key, &proof, path, fact, error);
    proof_file_free(&proof);
    if (!is_read) return false;
    if (job_check(worker, fact, error) != JOB_DONE)
        return fail(error, "%s is false: %s", path, error->message);
    return (fact->kind != FACT_SPLIT && worker->strategy.length <= MAX_STRATEGY_BYTES) ||
           fail(error, "%s is too large for one job", path);
}
