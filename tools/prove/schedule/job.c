#include "prove/schedule/job.h"

#include <assert.h>

#include "core/book.h"
#include "prove/proof/proof_builder.h"
#include "prove/task/strategy.h"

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
    cost_learner_close(&worker->learner);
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
    double start = thread_cpu_seconds();
    const Position *position = &step->path.end;
    fine_tune(&worker->learner, &worker->oracle, position, step->nodes);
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
