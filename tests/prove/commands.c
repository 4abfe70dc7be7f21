// isolde-prove from the command line.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/version.h"
#include "harness/scratch.h"
#include "prove/proof/proof_file.h"

#define QUICK " --leaf 100"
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

TEST(a_named_variant_is_proven_as_its_piece_type_and_board) {
    Run run = scratch_run(
        "$PROVE split task --variant snailtrail --fen '*******/*******/*******/*******/***2p*/***3*/***P2* w'"
        " && " RUN_AND_CHECK);
    check_verified(run, "king7x7");
}

// Each line ends with few enough squares in reach to solve at once.
TEST(castle_and_cross_are_proven_as_queen_games_with_their_blocks) {
    static const char *const cases[][3] = {
        {"castle",
         "h7,h6,i8,h5,g8,e5,d8,f5,c9,e4,b9,f4,a9,d2,a6,g2,a8,g1,b7,f2,b5,f1,b2,d1,b4,b1,d6,a1,f8,a3",
         "queen9x9 ***6/*2*1Q*1*/1***1***1/*1**2**1/1*2**1*1/1**1***2/q1**1**2/1*1*1**2/**1*1**2 w is a win"},
        {"cross", "b3,b7,c4,b4,a6,b6,a4,b5,a1,c6,f1,c7,e1,d7,f2,g7,g3,e7,f4,f6,e4,g5",
         "queen7x7 1****1*/***2*1/1**1*1q/****Q*1/1**1*1*/5*1/*3**1 w is a win"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("rm -rf task; $PROVE split task --variant %s --plies 0" QUICK "; moves=%s\n"
                              "$PROVE run task --hash 1 --moves $moves && "
                              "$PROVE merge task --moves $moves --out line && $PROVE check line",
                              cases[i][0], cases[i][1]);
        check_verified(run, cases[i][2]);
    }
}

// The task is that of queen3x3, renamed.
TEST(every_command_refuses_a_game_that_the_checker_has_no_rules_for) {
    static const char *const games[] = {"sumo",   "swap",     "trail",     "forcefield", "shortskid",
                                        "impact", "tworooks", "twoqueens", "isola"};
    static const char *const commands[] = {"split new --variant $game",
                                           "estimate --variant $game",
                                           "run other",
                                           "status other",
                                           "merge other --out new",
                                           "book other --out $game.book",
                                           "book proof --out $game.book",
                                           "check proof"};
    check_verified(scratch_run("$PROVE split task --variant queen3x3" QUICK " && " RUN_AND_CHECK),
                   "queen3x3");
    for (int game = 0; game < COUNT_OF(games); game++) {
        ProofFile proof = {.root = "3/3/3 w"};
        Error error;
        snprintf(proof.variant, sizeof proof.variant, "%s3x3", games[game]);
        CHECK(proof_file_write(&proof, scratch_path("proof"), &error));
        scratch_run("mkdir -p other; sed s/queen3x3/%s/ task/task >other/task", proof.variant);
        for (int i = 0; i < COUNT_OF(commands); i++) {
            Run run = scratch_run("game=%s3x3; $PROVE %s", games[game], commands[i]);
            const char *cause = strstr(run.output, "the checker has no rules for");
            CHECK_THAT(cause && strstr(cause, games[game]), "%s: %s", commands[i], run.output);
            CHECK_INT(run.status, strstr(commands[i], "check") ? 1 : 2);
        }
    }
    CHECK_TEXT(scratch_run("ls -d new *.book 2>/dev/null").output, "");
}

TEST(jobs_split_by_cost_end_in_a_proof_whatever_is_expected) {
    static const char *const splits[] = {"--plies 0", "--expect win", "--expect loss", "--guess a1", "--all"};
    for (int i = 0; i < COUNT_OF(splits); i++) {
        const char *script = "rm -rf task; $PROVE split task --variant %s %s --job-nodes 100 "
                             "--leaf 10 && " RUN_AND_CHECK " && $PROVE status task";
        check_verified(scratch_run(script, "skid3x3", splits[i]), "is a win");
        Run run = scratch_run(script, "queen4x4", splits[i]);
        check_verified(run, "is a loss");
        CHECK(number_after(find_line(run.output, "jobs:", 0), "checked,") > 0);
    }
}

// The task takes far longer than the test waits. The signal comes once a job is done.
static Run interrupt(const char *signal) {
    return scratch_run("rm -rf task; $PROVE split task --variant knight7x7 --plies 3 --all\n"
                       "$PROVE run task --hash 1 & pid=$!\n"
                       "until grep -Eq '^(win|loss)' task/main.ledger 2>/dev/null; do :; done\n"
                       "kill -%s $pid; wait $pid; echo status $?; $PROVE status task",
                       signal);
}

TEST(an_interrupted_run_keeps_its_finished_jobs) {
    Run run = interrupt("KILL");
    CHECK(number_after(find_line(run.output, "jobs:", 0), "jobs:") > 0);
    run = interrupt("TERM");
    CHECK_CONTAINS(run.output, "goes on from here");
    CHECK_CONTAINS(run.output, "status 143");
    const char *last_progress =
        find_line(run.output, "isolde-prove:", count_lines(run.output, "isolde-prove:") - 2);
    CHECK_INT(number_after(find_line(run.output, "jobs:", 0), "jobs:"),
              number_after(last_progress, "isolde-prove:"));
}

// Jobs that give no proof numbers still end in a proof, but at many times the cost.
TEST(small_jobs_cost_about_as_much_as_one_search) {
    const char *script = "rm -rf task; $PROVE split task --variant queen5x5 --plies 0 --job-nodes %d && "
                         "$PROVE run task --hash 16 && $PROVE status task";
    const char *whole = scratch_run(script, 1000000000).output, *parts = scratch_run(script, 3000).output;
    CHECK(number_after(find_line(parts, "jobs:", 0), "checked,") >= 5);
    CHECK_THAT(number_after(find_line(parts, "solving:", 0), "s,") <
                   2 * number_after(find_line(whole, "solving:", 0), "s,"),
               "%s%s", whole, parts);
}

TEST(a_run_stops_at_its_time_limit) {
    Run run = scratch_run("$PROVE split task --variant queen7x7 && $PROVE run task --hash 1 --seconds 1");
    CHECK_CONTAINS(run.output, "not done");
    CHECK_INT(run.status, 3);
}

TEST(shards_share_the_jobs_and_their_ledgers_join) {
    Run run = scratch_run("$PROVE split one --variant knight4x4 --plies 2 --all; cp -R one two\n"
                          "$PROVE run one --hash 1 --shard 1/2; echo status $?\n"
                          "$PROVE run two --hash 1 --shard 2/2 --ledger other; cp two/other.ledger one\n"
                          "echo results $(cat one/*.ledger | grep -Ec '^(win|loss)')\n"
                          "$PROVE status one; $PROVE merge one --out all && $PROVE check all");
    CHECK_CONTAINS(run.output, "status 3");
    CHECK_CONTAINS(run.output, "proven: 33 of 33");
    CHECK_INT(number_after(find_line(run.output, "results", 0), "results"),
              number_after(find_line(run.output, "jobs:", 0), "jobs:"));
    check_verified(run, "is a loss");
}

TEST(one_line_is_a_result_of_its_own) {
    Run run =
        scratch_run("$PROVE split task --variant king4x3 --expect loss" QUICK " && $PROVE run task --hash 1 "
                    "--moves d3 && $PROVE status task && $PROVE merge task --moves d3 --out line && "
                    "$PROVE book task --out king4x3.book && $PROVE check line");
    CHECK_CONTAINS(run.output, "4/4/4 w: open\n  a1 loses to ");
    CHECK_CONTAINS(run.output, "  b1 is open");
    CHECK(number_after(find_line(run.output, "the book", 0), "has") > 0);
    check_verified(run, "3K/4/4 b is a win");
}

// The sample has the proof of a1, and its name is that position's key.
TEST(a_damaged_proof_file_is_named_and_its_job_done_again) {
    static const char *const cases[][2] = {
        {"sed '$d' $1 >cut; mv cut $1", "cut short; its job must run again"},
        {"mv $1 task/0123456789abcdef.proof", "another position; its job must"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("rm -rf task; cp -R \"$OLDPWD/tests/formats/king4x3.task\" task; "
                              "set -- task/*.proof; %s; $PROVE status task",
                              cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_CONTAINS(run.output, "a1 is open");
        check_verified(scratch_run(RUN_AND_CHECK), "is a loss");
    }
}

TEST(a_finished_task_goes_on_to_every_position_of_a_ply) {
    Run run =
        scratch_run("$PROVE split task --variant king3x3" QUICK " && " RUN_AND_CHECK " && cp all first && "
                    "$PROVE status task --all --plies 2");
    CHECK(number_after(find_line(run.output, "proven:", 0), "proven:") < 12);
    run = scratch_run("$PROVE run task --all --plies 2 --hash 1 && $PROVE status task --all --plies 2 && "
                      "$PROVE merge task --out all && cmp all first && $PROVE status task");
    CHECK_CONTAINS(run.output, "proven: 12 of 12 positions at ply 2");
    CHECK_THAT(run.status == 0 && !strstr(run.output, "is open"), "%s", run.output);
}

// The game is so small that a probe ends at the first position where the expected winner is to move.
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
        {"split a --variant tictactoe", "no rules for tictactoe"},
        {"split a --fen 7/7", "rank"},
        {"split a --expect draw", "'draw'"},
        {"split a --guess z9", "z9"},
        {"split task --variant king3x4", "another task"},
        {"split notes/a --variant king3x4", "cannot write"},
        {"run a", "`split` makes"},
        {"run task --job-nodes 0", "--job-nodes"},
        {"run task --ledger ../a", "plain name"},
        {"status task --moves a1,a1", "--moves: illegal move 'a1'"},
        {"merge task", "--out"},
        {"merge task --out notes", "left alone"},
        {"merge task --out task/task", "left alone"},
        {"merge task --out task", "not a regular file"},
        {"run task --plies 2", "--plies needs --all"},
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
