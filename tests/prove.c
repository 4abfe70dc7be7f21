// isolde-prove from the command line.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/version.h"
#include "harness/scratch.h"

#define QUICK " --think 2000 --leaf 100"
#define RUN_AND_CHECK                                                                                        \
    "$PROVE run task --hash 1 --concurrency 3 && $PROVE merge task --out all && $PROVE check all"

static void check_verified(Run run, const char *claim) {
    CHECK_CONTAINS(find_line(run.output, "verified", 0), claim);
    CHECK_THAT(run.status == 0, "%s", run.output);
}

TEST(any_split_and_any_guess_end_in_the_same_proof) {
    static const char *const splits[] = {
        "--plies 0",       "--plies 1 --expect win", "--plies 1 --expect loss", "--plies 2 --guess b1",
        "--plies 2 --all", "--plies 3 --expect loss"};
    for (int i = 0; i < COUNT_OF(splits); i++) {
        const char *script = "rm -rf task; $PROVE split task --variant %s %s" QUICK " && " RUN_AND_CHECK;
        check_verified(scratch_run(script, "king4x3", splits[i]), "is a loss");
        check_verified(scratch_run(script, "skid3x3", splits[i]), "is a win");
    }
}

TEST(games_that_end_above_the_jobs_are_proven_too) {
    check_verified(scratch_run("$PROVE split task --variant king2x2 --plies 9" QUICK " && " RUN_AND_CHECK),
                   "loss");
    check_verified(scratch_run("rm -r task; $PROVE split task --variant king2x2 --fen 'K*/*k w'" QUICK
                               " && " RUN_AND_CHECK),
                   "loss");
}

TEST(a_named_variant_is_proven_as_its_mover_and_board) {
    Run run = scratch_run(
        "$PROVE job --variant snailtrail --fen '*******/*******/*******/*******/***2p*/***3*/***P2* w'"
        " --out one && $PROVE check one");
    check_verified(run, "king7x7");
}

TEST(the_printed_jobs_finish_a_task) {
    Run run = scratch_run("$PROVE split \"it's here\" --variant knight4x4 --plies 2 --expect win" QUICK
                          "; rounds=0; "
                          "while $PROVE jobs \"it's here\" --hash 1 >list && test -s list; do "
                          "rounds=$((rounds + 1)); sh list >/dev/null || exit; done; echo rounds $rounds; "
                          "$PROVE merge \"it's here\" --out all && $PROVE check all");
    check_verified(run, "is a loss");
    CHECK(number_after(find_line(run.output, "rounds", 0), "rounds") > 1); // Since the expectation is wrong.
}

TEST(a_killed_run_keeps_its_finished_jobs) {
    Run run =
        scratch_run("$PROVE split task --variant knight5x5 --plies 2 --all" QUICK "\n"
                    "$PROVE run task --hash 1 & pid=$!\n"
                    "until ls task/*.proof >/dev/null 2>&1; do :; done\n"
                    "kill -9 $pid; wait $pid; ls -i task/*.proof | sort >before\n" RUN_AND_CHECK "\n"
                    "ls -i task/*.proof | awk '{ print $1, $2 }' >after\n"
                    "echo redone $(awk '{ print $1, $2 }' before | grep -cvxFf after) of $(wc -l <after)");
    check_verified(run, "is a loss");
    CHECK_CONTAINS(run.output, "redone 0 of 85");
}

TEST(a_damaged_result_is_named_and_done_again) {
    scratch_run("$PROVE split task --variant king4x3 --expect loss" QUICK " && $PROVE run task --hash 1; "
                "set -- task/*.proof; sed '$d' $1 >cut; mv cut $1; cp $2 $3");
    Run run = scratch_run("$PROVE merge task --out all");
    CHECK_CONTAINS(run.output, "cut short; its job must run again");
    CHECK_CONTAINS(run.output, "another position; its job must run again");
    CHECK_CONTAINS(run.output, "2 jobs are still to do");
    CHECK_INT(run.status, 2);
    check_verified(scratch_run(RUN_AND_CHECK), "is a loss");
}

// The game is so small that a descent ends at the first position where the expected winner is to move.
TEST(the_estimate_counts_a_known_tree) {
    Run run =
        scratch_run("$PROVE estimate --variant knight4x4 --expect loss --samples 200 --think 100 --hash 1");
    // The three first moves that differ are the leaves.
    CHECK(fabs(strtod(word_after(find_line(run.output, "leaves:", 0), "leaves:"), NULL) - 3) < 0.5);
    CHECK_CONTAINS(run.output, "the expected winner lost 0%");
    run = scratch_run("$PROVE estimate --variant knight4x4 --expect win --samples 5 --think 100 --hash 1");
    CHECK_CONTAINS(run.output, "leaves: 1,");
    CHECK_CONTAINS(run.output, "the expected winner lost 100%");
}

TEST(a_bad_command_line_is_named_and_harms_nothing) {
    static const char *const cases[][2] = {
        {"", "Usage:"},
        {"solve", "expected a command"},
        {"solve", "'solve'"},
        {"split", "needs a folder"},
        {"split a b", "'b'"},
        {"split a --plies", "--plies: a value must follow"},
        {"split a --plies two", "'two'"},
        {"split a --hash 1", "'--hash'"},
        {"split a --variant chess", "chess"},
        {"split a --variant tictactoe", "not a game of Isolation"},
        {"split a --fen 7/7", "rank"},
        {"split a --expect draw", "'draw'"},
        {"split a --guess z9", "z9"},
        {"split task --variant king3x4", "another task"},
        {"split notes/a --variant king3x4", "cannot write"},
        {"run a", "`split` makes"},
        {"merge task", "--out"},
        {"merge task --out notes", "left alone"},
        {"merge task --out task/task", "left alone"},
        {"job --variant king3x3 --out notes", "left alone"},
        {"job --variant king3x3 --out task", "not a regular file"},
        {"book all --out all", "left alone"},
        {"book all --out other.book", "king4x3.book"},
        {"check all --shard 3/2", "'3/2'"},
    };
    check_verified(
        scratch_run("echo mine >notes; $PROVE split task --variant king4x3" QUICK " && " RUN_AND_CHECK),
        "loss");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("$PROVE %s", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(run.status, 2);
    }
    CHECK_TEXT(scratch_run("cat notes; test -e a && echo a is there").output, "mine\n");
    CHECK_INT(scratch_run("$PROVE split task --variant king4x3" QUICK).status, 0);
    CHECK_TEXT(scratch_run("$PROVE --version").output, "isolde-prove " ISOLDE_VERSION "\n");
    CHECK_CONTAINS(scratch_run("$PROVE run --help").output, "Usage:");
}
