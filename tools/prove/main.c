#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "check/verdict.h"
#include "common/cli/program.h"
#include "common/escape.h"
#include "core/book.h"
#include "engine/registry.h"
#include "prove/book_maker.h"
#include "prove/certify.h"
#include "prove/deepen.h"
#include "prove/estimate.h"
#include "prove/frontier.h"
#include "prove/job.h"
#include "prove/oracle.h"
#include "prove/proof_builder.h"
#include "prove/runner.h"
#include "prove/status.h"
#include "prove/task.h"
#include "prove/verify.h"

const char program_name[] = "isolde-prove";

static const char usage[] =
    "Usage: isolde-prove COMMAND [FLAG...]\n"
    "\n"
    "  split FOLDER             start a task: a position to solve in jobs\n"
    "  run FOLDER               solve and check its jobs; after any interruption, run it again\n"
    "  jobs FOLDER              or print them as command lines; repeat until there are none\n"
    "  status FOLDER            show what is proven, what that cost, and the time left\n"
    "  merge FOLDER --out FILE  join the results into one proof\n"
    "  job --out FILE           solve one position and write its proof, unless FILE has it\n"
    "  check FILE               verify a proof, without trusting the engine\n"
    "  certify FILE --out FILE  verify it, and write it with all the winner's moves, for isolde-check\n"
    "  deepen FOLDER            extend a finished task below the leaves that need more than --leaf\n"
    "  book PATH... --out FILE  make the engine's book from tasks, books, and proofs that it checks\n"
    "  estimate                 sample what a solve would cost\n"
    "\n"
    "The position (split, job, estimate):\n"
    "  --variant NAME      Isolation with one queen, skid, knight or king a side (" DEFAULT_VARIANT ")\n"
    "  --fen FEN           by default the start\n"
    "Guesses (split, estimate):\n"
    "  --expect win|loss   for the side to move; by default what a short search says\n"
    "  --guess MOVE        the first move to try for a win\n"
    "  --think NODES       for each search that guesses a move (1000000)\n"
    "The jobs and the proof:\n"
    "  --plies N           split: the jobs lie at least this far below the position (1)\n"
    "  --all               split: solve every position there, needed or not\n"
    "  --job-nodes NODES   split, run: run splits a position after four times this (500000000)\n"
    "  --leaf NODES        split, job, deepen: end where the engine needs about this many (100000)\n"
    "  --moves MOVE,...    run, status, merge, deepen: only the position after these moves\n"
    "Resources (run, jobs, job):\n"
    "  --hash MB           for each job, also of deepen; or for check, certify, book, estimate (256)\n"
    "  --threads N         for each job (1)\n"
    "run:\n"
    "  --concurrency N     jobs at a time (1)\n"
    "  --seconds N         stop after this long; SIGINT and SIGTERM stop it as cleanly\n"
    "  --shard K/N         take the Kth of N shares of the positions at --plies\n"
    "  --ledger NAME       append to FOLDER/NAME.ledger (main)\n"
    "deepen takes --ledger too, and --shard for a share of the leaves.\n"
    "check, certify; book takes --limit too:\n"
    "  --shard K/N         check the Kth of N shares\n"
    "  --limit NODES       give up on a leaf that needs more (10000000000)\n"
    "estimate:\n"
    "  --seconds N         of processor time (60), or until --samples N\n"
    "  --budget NODES      a descent ends at a position that is solved within this (2000000)\n"
    "  --seed N            (1)\n"
    "\n"
    "Exit status: 0 done, 1 a proof was rejected, 2 could not run,\n"
    "3 run ended at --seconds or with its --shard before the task was done.\n";

static Status status_of(bool is_done) {
    return is_done ? STATUS_DONE : STATUS_FAILED;
}

typedef bool (*TaskAction)(Task *task, const DagList *steps, Error *error);

// Opens the task in the command's folder, and acts on it and on its open steps.
static Status with_task(const Flags *flags, FrontierMode mode, TaskAction act, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    DagList steps = {0};
    bool is_done = frontier_list(&task, mode, &steps, error) && act(&task, &steps, error);
    dag_list_free(&steps);
    task_close(&task);
    return status_of(is_done);
}

static bool count_jobs(Task *task, const DagList *steps, UNUSED Error *error) {
    if (task_is_done(task))
        status_print_solution(task);
    else
        printf("%zu jobs to do\n", steps->count);
    return true;
}

static Status command_split(const Flags *flags, Error *error) {
    if (!task_create(flags->paths[0], flags, error)) return STATUS_FAILED;
    return with_task(flags, FRONTIER_RECORD, count_jobs, error);
}

static bool list_jobs(Task *task, const DagList *steps, UNUSED Error *error) {
    const Flags *flags = &task->flags;
    Text path = {0}, line = {0};
    for (size_t i = 0; i < steps->count; i++) {
        char fen[FEN_SIZE];
        short_fen(task->oracle.variant, &steps->nodes[i]->position, fen);
        text_clear(&path);
        text_format(&path, "%s/", task->folder);
        job_file_name(steps->nodes[i]->key, &path);
        text_clear(&line);
        escape_shell_on_one_line(&line, flags->program);
        text_format(&line,
                    " job --variant %s --fen '%s' --leaf %" PRId64 " --hash %" PRId64 " --threads %" PRId64
                    " --out ",
                    task->oracle.variant->name, fen, flags->leaf, flags->hash, flags->threads);
        escape_shell_on_one_line(&line, path.data);
        puts(line.data);
    }
    text_free(&path);
    text_free(&line);
    return true;
}

static Status command_jobs(const Flags *flags, Error *error) {
    return with_task(flags, FRONTIER_RECORD, list_jobs, error);
}

// After a signal the program ends by it, so that a shell's loop ends too.
static Status command_run(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    int caught;
    Status status = runner_run(&task, &caught, error);
    bool is_done = task_is_done(&task);
    if (status == STATUS_DONE && is_done) status_print_solution(&task);
    task_close(&task);
    if (status != STATUS_DONE) return status;
    if (!is_done) program_warn("the task is not done; `run` goes on from here");
    if (caught && fflush(stdout) == 0) raise(caught);
    return is_done ? STATUS_DONE : STATUS_UNFINISHED;
}

static bool show_status(Task *task, UNUSED const DagList *steps, UNUSED Error *error) {
    status_print(task);
    return true;
}

static Status command_status(const Flags *flags, Error *error) {
    return with_task(flags, FRONTIER_READ_ONLY, show_status, error);
}

static bool require_done(const Task *task, const DagList *steps, Error *error) {
    if (task_is_done(task)) return true;
    if (task->focus_path.length)
        return fail(error, "%zu jobs are still to do after these --moves; `run` with them comes first",
                    steps->count);
    return fail(error, "%zu jobs are still to do; `run` or `jobs` comes first", steps->count);
}

static bool write_proof(Task *task, const DagList *steps, Error *error) {
    if (!require_done(task, steps, error)) return false;
    ProofBuilder builder =
        proof_builder_open(task->oracle.variant, &task->focus_path.end, task->focus->result);
    bool is_written = flags_may_write_out(&task->flags, PROOF_FORMAT, error) &&
                      task_merge(task, &builder, error) &&
                      proof_file_write(&builder.proof, task->flags.out, error);
    if (is_written) {
        status_print_solution(task);
        printf("the proof lists %" PRId64 " positions\n", builder.proof.lost_count);
    }
    proof_builder_close(&builder);
    return is_written;
}

static Status command_merge(const Flags *flags, Error *error) {
    return with_task(flags, FRONTIER_READ_ONLY, write_proof, error);
}

static Outcome prove_root(Oracle *oracle, const Flags *flags, Error *error) {
    OracleAnswer answer = oracle_solve(oracle, &oracle->root, NO_LIMIT);
    ProofBuilder builder = proof_builder_open(oracle->variant, &oracle->root, answer.outcome);
    bool is_written = proof_builder_extract(oracle, &oracle->root, &answer, flags->leaf, &builder, error) &&
                      proof_file_write(&builder.proof, flags->out, error);
    proof_builder_close(&builder);
    return is_written ? answer.outcome : OUTCOME_UNKNOWN;
}

static Status command_job(const Flags *flags, Error *error) {
    Oracle oracle;
    if (!oracle_open(&oracle, flags, error)) return STATUS_FAILED;
    Outcome result =
        job_file_claim(oracle.variant, book_key(oracle.variant, &oracle.root), flags->out, error);
    if (result == OUTCOME_UNKNOWN && flags_may_write_out(flags, PROOF_FORMAT, error))
        result = prove_root(&oracle, flags, error);
    if (result != OUTCOME_UNKNOWN) status_print_result(oracle.variant, &oracle.root, result);
    oracle_close(&oracle);
    return status_of(result != OUTCOME_UNKNOWN);
}

static Status command_check(const Flags *flags, Error *error) {
    Verification verification = {.table_mb = (int)flags->hash};
    Status status = verify_file(&verification, flags->paths[0], flags, error);
    if (status == STATUS_DONE)
        verdict_print(&verification.proof, flags->shard.number, flags->shard.count, &verification.totals);
    proof_file_free(&verification.proof);
    return status;
}

static Status command_deepen(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    DagList steps = {0};
    bool is_ready =
        frontier_list(&task, FRONTIER_READ_ONLY, &steps, error) && require_done(&task, &steps, error);
    Status status = is_ready ? deepen_task(&task, flags->leaf, error) : STATUS_FAILED;
    dag_list_free(&steps);
    task_close(&task);
    return status;
}

static Status command_estimate(const Flags *flags, Error *error) {
    return status_of(estimate_print(flags, error));
}

typedef struct {
    const char *name;
    Status (*run)(const Flags *flags, Error *error); // Sets `error` where it is rejected or fails.
    const char *flags;
    const char *operand; // What must follow, or NULL.
    bool takes_several;
} Command;

static const Command commands[] = {
    {"split", command_split, TASK_FLAGS, "a folder", false},
    {"run", command_run, "hash threads concurrency seconds job-nodes moves shard ledger", "a folder", false},
    {"jobs", command_jobs, "hash threads", "a folder", false},
    {"status", command_status, "moves", "a folder", false},
    {"merge", command_merge, "out moves", "a folder", false},
    {"job", command_job, "variant fen leaf hash threads out", NULL, false},
    {"check", command_check, "shard limit hash", "a proof", false},
    {"certify", certify_file, "shard limit hash out", "a proof", false},
    {"deepen", command_deepen, "leaf hash moves shard ledger", "a folder", false},
    {"book", book_make, "out hash limit", "a proof", true},
    {"estimate", command_estimate, "variant fen expect guess think hash seconds samples budget seed", NULL,
     false},
};

static bool check_operands(const Command *command, const Flags *flags, Error *error) {
    int wanted = command->operand != NULL;
    if (flags->path_count < wanted || (wanted && !*flags->paths[0]))
        return fail(error, "%s needs %s", command->name, command->operand);
    return flags->path_count == wanted || command->takes_several ||
           fail(error, "%s does not take %s", command->name, word_quote(word_of(flags->paths[wanted])).text);
}

static Status dispatch(char **argv, Error *error) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strcmp(argv[1], command->name) != 0) continue;
        Flags flags = flags_default();
        flags.program = argv[0];
        bool is_good =
            flags_parse(&flags, command->flags, argv + 2, error) && check_operands(command, &flags, error);
        return is_good ? command->run(&flags, error) : STATUS_FAILED;
    }
    fail(error, "expected a command, not %s; try --help", word_quote(word_of(argv[1])).text);
    return STATUS_FAILED;
}

int main(int argc, char **argv) {
    program_start();
    if (program_answer_help(argc, argv, usage)) return program_finish();
    if (argc < 2) return fputs(usage, stderr), EXIT_COULD_NOT_RUN;
    Error error;
    Status status = dispatch(argv, &error);
    if (status == STATUS_DONE) return program_finish();
    if (status != STATUS_UNFINISHED)
        program_warn("%s%s", status == STATUS_REJECTED ? "rejected: " : "", error.message);
    return (int)status;
}
