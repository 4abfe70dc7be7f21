#include <stdio.h>
#include <string.h>

#include "common/cli/program.h"
#include "engine/registry.h"
#include "prove/commands/commands.h"

const char program_name[] = "isolde-prove";

static const char usage[] =
    "Usage: isolde-prove COMMAND [FLAG...]\n"
    "\n"
    "  split FOLDER             start a task: a position to solve in jobs\n"
    "  run FOLDER               solve and check its jobs; after any interruption, run it again\n"
    "  status FOLDER            show what is proven, and what that cost\n"
    "  merge FOLDER --out FILE  join the results into one proof\n"
    "  check FILE               verify a proof, without trusting the engine\n"
    "  certify FILE --out FILE  verify it, and write it with all the winner's moves, for isolde-check\n"
    "  deepen FOLDER            extend a finished task below the leaves that need more than --leaf\n"
    "  book PATH... --out FILE  make the engine's book from tasks, books, and proofs that it checks\n"
    "  estimate                 sample what a solve would cost\n"
    "\n"
    "The position (split, estimate):\n"
    "  --variant NAME      Isolation with one queen, skid, knight or king a side (" DEFAULT_VARIANT ")\n"
    "  --fen FEN           by default the start\n"
    "  --expect win|loss   what you expect for the side to move\n"
    "  --guess MOVE        the first move to try for a win\n"
    "The jobs and the proof:\n"
    "  --plies N           split: the jobs lie at least this far below the position (1)\n"
    "  --all               split: solve every position there, needed or not\n"
    "  --all --plies N     run, status: the same in any task, and the cheapest first\n"
    "  --job-nodes NODES   split, run: run splits a position after four times this (500000000)\n"
    "  --leaf NODES        split, deepen: end where the engine needs about this many (100000)\n"
    "  --moves MOVE,...    run, status, merge, deepen: only the position after these moves\n"
    "  --hash MB           for each job of run and deepen; or for check, certify, book, estimate (256)\n"
    "run:\n"
    "  --concurrency N     jobs at a time (1)\n"
    "  --threads N         for each job (1)\n"
    "  --seconds N         stop after this long; SIGINT and SIGTERM stop it as cleanly\n"
    "  --shard K/N         take the Kth of N shares of the positions at --plies\n"
    "  --ledger NAME       append to FOLDER/NAME.ledger (main)\n"
    "deepen; it takes --ledger too, and --shard for a share of the leaves:\n"
    "  --new               skip the leaves that the built-in book has too\n"
    "check, certify; book takes --limit too:\n"
    "  --shard K/N         check the Kth of N shares\n"
    "  --limit NODES       give up on a leaf that needs more (10000000000)\n"
    "estimate:\n"
    "  --seconds N         of processor time (60), or until --samples N\n"
    "  --budget NODES      a descent ends at a position that is solved within this (2000000)\n"
    "  --think NODES       for each short solve that guesses the winner's move (1000000)\n"
    "  --seed N            (1)\n"
    "\n"
    "Exit status: 0 done, 1 a proof was rejected, 2 could not run,\n"
    "3 run ended at --seconds or with its --shard before the task was done.\n";

typedef struct {
    const char *name;
    Status (*run)(const Flags *flags, Error *error);
    const char *flags;
    const char *operand; // What must follow, or NULL.
    bool takes_several;
} Command;

static const Command commands[] = {
    {"split", command_split, TASK_FLAGS, "a folder", false},
    {"run", command_run, "hash threads concurrency seconds job-nodes moves all plies shard ledger",
     "a folder", false},
    {"status", command_status, "moves all plies", "a folder", false},
    {"merge", command_merge, "out moves", "a folder", false},
    {"check", command_check, "shard limit hash", "a proof", false},
    {"certify", command_certify, "shard limit hash out", "a proof", false},
    {"deepen", command_deepen, "leaf hash moves shard ledger new", "a folder", false},
    {"book", command_book, "out hash limit", "a proof", true},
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
