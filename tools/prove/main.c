#include <stdio.h>
#include <string.h>

#include "common/program.h"
#include "engine/registry.h"
#include "prove/commands.h"
#include "prove/task.h"

const char program_name[] = "isolde-prove";

static const char usage[] =
    "Usage: isolde-prove COMMAND [FLAG...]\n"
    "\n"
    "  split FOLDER             start a task: a position to solve in independent jobs\n"
    "  run FOLDER               run its jobs here; after any interruption, run it again\n"
    "  jobs FOLDER              or print them as command lines; repeat until there are none\n"
    "  merge FOLDER --out FILE  join their results into one proof\n"
    "  job --out FILE           solve one position and write its proof, unless FILE has it\n"
    "  check FILE               verify a proof, without the engine's rules or search\n"
    "  book FILE... --out FILE  make a book for the engine from proofs\n"
    "  estimate                 sample what a solve would cost\n"
    "\n"
    "The position (split, job, estimate):\n"
    "  --variant NAME      a game of Isolation (" DEFAULT_VARIANT ")\n"
    "  --fen FEN           by default the start\n"
    "Guesses (split, estimate):\n"
    "  --expect win|loss   for the side to move; by default what a short search says\n"
    "  --guess MOVE        the first move to try for a win\n"
    "  --think NODES       for each short search (1000000)\n"
    "The proof:\n"
    "  --plies N           split: how far below the position the jobs lie (1)\n"
    "  --all               split: solve every position there, needed or not\n"
    "  --leaf NODES        split, job: end where the engine needs about this many (100000)\n"
    "Resources (run, jobs, job):\n"
    "  --hash MB           for each job, or for estimate (256)\n"
    "  --threads N         for each job (1)\n"
    "  --concurrency N     run: jobs at a time (1)\n"
    "check:\n"
    "  --shard K/N         check the Kth of N shares\n"
    "  --limit NODES       give up on a leaf that needs more (10000000000)\n"
    "estimate:\n"
    "  --seconds N         of processor time (60), or until --samples N\n"
    "  --budget NODES      a descent ends at a position that is solved within this (2000000)\n"
    "  --seed N            (1)\n"
    "\n"
    "Exit status: 0 done, 1 the proof was rejected, 2 could not run.\n";

typedef struct {
    const char *name;
    Status (*run)(const Flags *flags, Error *error);
    const char *flags;
    const char *operand; // What must follow, or NULL.
    bool takes_several;
} Command;

static const Command commands[] = {
    {"split", command_split, TASK_FLAGS, "a folder", false},
    {"run", command_run, "hash threads concurrency", "a folder", false},
    {"jobs", command_jobs, "hash threads", "a folder", false},
    {"merge", command_merge, "out", "a folder", false},
    {"job", command_job, "variant fen leaf hash threads out", NULL, false},
    {"check", command_check, "shard limit", "a proof", false},
    {"book", command_book, "out", "a proof", true},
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
    if (program_answer_help(argc, argv, usage)) return program_finish();
    if (argc < 2) return fputs(usage, stderr), EXIT_COULD_NOT_RUN;
    Error error;
    Status status = dispatch(argv, &error);
    if (status == STATUS_DONE) return program_finish();
    program_warn("%s%s", status == STATUS_REJECTED ? "rejected: " : "", error.message);
    return (int)status;
}
