#include "prove/job.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/book.h"
#include "prove/proof_builder.h"
#include "prove/strategy.h"

#define SUFFIX ".proof"
enum { KEY_DIGITS = 16 };

bool job_worker_open(JobWorker *worker, const Flags *flags, Error *error) {
    *worker = (JobWorker){.flags = flags};
    if (!oracle_open(&worker->oracle, flags, error)) return false;
    char name[VARIANT_NAME_SIZE];
    book_name(worker->oracle.variant, name);
    worker->checker =
        checker_create(name, (int)(flags->hash + 1) / 2, oracle_advisor(&worker->oracle), error->message);
    if (!worker->checker) oracle_close(&worker->oracle);
    return worker->checker;
}

void job_worker_close(JobWorker *worker) {
    checker_destroy(worker->checker);
    oracle_close(&worker->oracle);
    text_free(&worker->strategy);
}

JobStatus job_check(JobWorker *worker, Fact *fact, Error *error) {
    assert(fact->kind == FACT_WIN || fact->kind == FACT_LOSS);
    double start = thread_cpu_seconds();
    Outcome outcome = fact->kind == FACT_WIN ? OUTCOME_WIN : OUTCOME_LOSS;
    ProofBuilder builder = proof_builder_open(worker->oracle.variant, &fact->path.end, outcome);
    CheckRequest request = {1, 1, .leaf_nodes = (uint64_t)worker->flags->limit};
    CheckTotals totals = {0};
    bool holds = strategy_decode(&builder, &fact->path.end, outcome, fact->strategy, error) &&
                 checker_verify(worker->checker, &builder.proof, &request, &totals, error->message);
    if (!holds) fail(error, "the job at %s: %s", builder.proof.root, error->message);
    proof_builder_close(&builder);
    fact->check_seconds = thread_cpu_seconds() - start;
    if (holds) return JOB_DONE;
    if (oracle_is_stopped(&worker->oracle)) return JOB_STOPPED;
    if (!totals.gave_up) return JOB_REJECTED;
    fact->kind = FACT_SPLIT;
    return JOB_DONE;
}

static bool write_strategy(JobWorker *worker, const Position *position, OracleAnswer *answer, Error *error) {
    ProofBuilder builder = proof_builder_open(worker->oracle.variant, position, answer->outcome);
    bool is_whole =
        proof_builder_extract(&worker->oracle, position, answer, worker->flags->leaf, &builder, error);
    text_clear(&worker->strategy);
    if (is_whole) strategy_encode(&builder, position, &worker->strategy);
    proof_builder_close(&builder);
    return is_whole;
}

JobStatus job_solve(JobWorker *worker, const Step *step, Fact *fact, Error *error) {
    assert(step->kind == STEP_SOLVE);
    double start = thread_cpu_seconds();
    const Position *position = &step->path.end;
    OracleAnswer answer = oracle_solve(&worker->oracle, position, step->nodes);
    bool is_solved = answer.outcome != OUTCOME_UNKNOWN;
    bool is_consistent = !is_solved || write_strategy(worker, position, &answer, error);
    if (oracle_is_stopped(&worker->oracle)) return JOB_STOPPED;
    if (!is_consistent) return JOB_REJECTED;
    // The engine's helper threads run for as long as the calling one.
    *fact = (Fact){FACT_SPLIT, step->path, answer.nodes ? answer.nodes : 1,
                   .seconds = (thread_cpu_seconds() - start) * (double)worker->flags->threads};
    if (!is_solved && !step->may_split) {
        fact->kind = FACT_OPEN;
        fact->work = step->work + step->nodes;
        fact->numbers = oracle_numbers(&worker->oracle, position, NULL);
    }
    if (!is_solved || worker->strategy.length > MAX_STRATEGY_BYTES) return JOB_DONE;
    fact->kind = answer.outcome == OUTCOME_WIN ? FACT_WIN : FACT_LOSS;
    fact->strategy = worker->strategy.data;
    return job_check(worker, fact, error);
}

bool job_child_numbers(const JobWorker *worker, const Path *path, Move move, Fact *fact) {
    *fact = (Fact){FACT_OPEN, .path = *path};
    path_push(&fact->path, worker->oracle.variant, move);
    fact->numbers = oracle_numbers(&worker->oracle, &fact->path.end, &fact->work);
    return fact->work > 1;
}

Fact job_guess(Oracle *oracle, const Step *step) {
    assert(step->kind == STEP_GUESS);
    double start = thread_cpu_seconds();
    OracleAnswer best = oracle_choose(oracle, &step->path.end, &step->candidates, step->nodes);
    return (Fact){FACT_GUESS,           step->path,
                  best.nodes,           thread_cpu_seconds() - start,
                  .move = best.move,    .serial = step->serial,
                  .chance = best.chance};
}

void job_file_name(uint64_t key, Text *name) {
    text_format(name, "%016" PRIx64 SUFFIX, key);
}

bool job_file_key(const char *name, uint64_t *key) {
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS || strcmp(name + KEY_DIGITS, SUFFIX) != 0)
        return false;
    *key = strtoull(name, NULL, 16);
    return true;
}

// Free the proof either way.
static bool read_proof(const Variant *variant, uint64_t key, const char *path, ProofFile *proof,
                       Position *root, Error *error) {
    char name[VARIANT_NAME_SIZE];
    book_name(variant, name);
    return proof_file_read(proof, path, error) &&
           ((strcmp(proof->variant, name) == 0 && position_parse(variant, proof->root, root, NULL, error) &&
             book_key(variant, root) == key) ||
            fail(error, "%s is a proof of another position", path));
}

Outcome job_file_claim(const Variant *variant, uint64_t key, const char *path, Error *error) {
    ProofFile proof;
    Position root;
    bool fits = read_proof(variant, key, path, &proof, &root, error);
    proof_file_free(&proof);
    return !fits ? OUTCOME_UNKNOWN : proof.root_wins ? OUTCOME_WIN : OUTCOME_LOSS;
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

bool job_file_read(const Dag *dag, int plies, uint64_t key, const char *path, Fact *fact, Text *strategy,
                   Error *error) {
    assert(strategy->length == 0);
    const Variant *variant = dag->oracle->variant;
    ProofFile proof;
    Position root;
    bool is_read = read_proof(variant, key, path, &proof, &root, error);
    if (is_read) {
        *fact = (Fact){.kind = proof.root_wins ? FACT_WIN : FACT_LOSS};
        ProofBuilder builder =
            proof_builder_open(variant, &root, proof.root_wins ? OUTCOME_WIN : OUTCOME_LOSS);
        is_read =
            (locate(dag, plies, key, &root, &fact->path) || fail(error, "%s is no job of this task", path)) &&
            proof_builder_add_proof(&builder, &proof, path, error);
        if (is_read) strategy_encode(&builder, &fact->path.end, strategy);
        fact->strategy = strategy->data;
        proof_builder_close(&builder);
    }
    proof_file_free(&proof);
    return is_read;
}
