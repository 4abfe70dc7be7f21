// Ledgers: what they survive, what they refuse, and the strategies in them.
#include "prove/task/ledger.h"
#include "harness/mirror.h"
#include "harness/scratch.h"
#include "prove/task/strategy.h"

#define SOLVE                                                                                                \
    "$PROVE split task --variant queen4x4 --job-nodes 300 --leaf 30 && $PROVE run task --hash "              \
    "1 && "                                                                                                  \
    "mv task/main.ledger whole"
#define MERGE_AND_CHECK "$PROVE merge task --out all && $PROVE check all"

TEST(order_repeats_and_files_do_not_matter) {
    static const char *const arrangements[] = {
        "sort whole >task/a.ledger",
        "sort -r whole whole >task/a.ledger",
        "awk '{ print >(\"task/\" NR % 3 \".ledger\") }' whole",
        "awk '{ printf \"%s \\r\\n\\r\\n\", $0 }' whole >task/a.ledger",
    };
    scratch_run(SOLVE);
    const char *wanted = scratch_run("cp whole task/a.ledger; $PROVE status task").output;
    CHECK_CONTAINS(wanted, "loss for the side to move");
    for (int i = 0; i < COUNT_OF(arrangements); i++) {
        CHECK_TEXT(scratch_run("rm task/*.ledger; %s; $PROVE status task", arrangements[i]).output, wanted);
        CHECK_INT(scratch_run(MERGE_AND_CHECK).status, 0);
    }
}

TEST(damage_loses_only_its_own_line) {
    static const char *const tails[] = {"printf 'win a1,'", "printf '\\0\\0\\0\\0'", "printf 'w\\0'",
                                        "tail -n 1 whole | tr 0-8 1-9"};
    scratch_run(SOLVE);
    for (int i = 0; i < COUNT_OF(tails); i++) {
        Run run = scratch_run(
            "(sed '$d' whole; %s) >torn; cp torn task/main.ledger; $PROVE run task --hash 1", tails[i]);
        CHECK_CONTAINS(run.output, "damaged lines left out: 1\n");
        CHECK_CONTAINS(run.output, ": 1 jobs done");
        CHECK_INT(scratch_run(MERGE_AND_CHECK).status, 0);
        run = scratch_run("(cat torn; sed -n '1p;$p' whole) >task/main.ledger; " MERGE_AND_CHECK);
        CHECK_THAT(run.status == 0, "%s", run.output);
    }
}

TEST(a_ledger_of_another_task_is_refused) {
    scratch_run(SOLVE "; $PROVE split other --variant skid4x4");
    Run run = scratch_run("cp whole other/a.ledger; $PROVE status other");
    CHECK_CONTAINS(run.output, "other/a.ledger:1: the ledger is of another task: 'queen4x4 4/4/4/4 w'");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(scratch_run("sed 1d whole >other/a.ledger; $PROVE status other").output,
                   "jobs: 0 checked");
}

TEST(a_bad_task_file_is_named) {
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"variant king4x3\n", "expected 'isolde-task 2'"},
        {"isolde-task 3\n", "task/task:1: the task is of version '3'"},
        {"isolde-task 2\nhash 1\n", "task/task:2: a task has no flag 'hash'"},
        {"isolde-task 2\njob-nodes many\n", "'many'"},
        {"isolde-task 2\nvariant chess\n", "task/task: "},
    };
    scratch_run("mkdir task");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("task/task", cases[i][0]);
        Run run = scratch_run("$PROVE status task");
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(run.status, 2);
    }
}

TEST(results_that_contradict_each_other_are_refused) {
    scratch_run("$PROVE split task --variant king4x3 --plies 0 && $PROVE run task --hash 1");
    Game game = mirror_open("king4x3", NULL, "");
    Ledger ledger = ledger_open(game.variant, &game.start, scratch_path("task/wrong.ledger"));
    Error error;
    CHECK(ledger_append(&ledger, &(Fact){FACT_WIN, {.end = game.start}, .strategy = "-"}, &error));
    ledger_close(&ledger);
    mirror_close(&game);
    CHECK_CONTAINS(scratch_run("$PROVE status task").output, "wrong.ledger:2: 4/4/4 w is recorded as both");
}

TEST(appending_follows_a_file_that_was_replaced) {
    Game game = mirror_open("king4x3", NULL, "");
    Ledger ledger = ledger_open(game.variant, &game.start, scratch_path("a.ledger"));
    Fact fact = {FACT_SPLIT, .path.end = game.start};
    Error error;
    CHECK(ledger_append(&ledger, &fact, &error));
    scratch_run("cp a.ledger copy; mv copy a.ledger");
    CHECK(ledger_append(&ledger, &fact, &error));
    CHECK_INT(count_lines(scratch_read("a.ledger"), "split - "), 2);
    ledger_close(&ledger);
    mirror_close(&game);
}

TEST(a_false_proof_file_never_reaches_the_ledger) {
    scratch_run("$PROVE split task --variant king4x3 --plies 0");
    Game game = mirror_open("king4x3", NULL, "");
    ProofBuilder builder = proof_builder_open(game.variant, &game.start, OUTCOME_WIN);
    Error error;
    CHECK(proof_file_write(&builder.proof, scratch_path("task/0000000000000000.proof"), &error));
    proof_builder_close(&builder);
    mirror_close(&game);
    CHECK_CONTAINS(scratch_run("$PROVE status task").output, "4/4/4 w: open");
    Run run = scratch_run("$PROVE run task --hash 1");
    CHECK_CONTAINS(run.output, "0000.proof is false");
    CHECK_CONTAINS(run.output, "loss for the side to move");
    CHECK_INT(count_lines(scratch_read("task/main.ledger"), "win"), 0);
}

// The word for a position's win by one lost position, and that it reads back.
static void check_word(const char *variant, const char *fen, const char *moves, const char *wanted) {
    Game game = mirror_open(variant, fen, moves);
    ProofBuilder source = proof_builder_open(game.variant, &game.start, OUTCOME_WIN);
    ProofBuilder copy = proof_builder_open(game.variant, &game.start, OUTCOME_WIN);
    proof_builder_add(&source, &game.current);
    Text word = {0};
    strategy_encode(&source, &game.start, &word);
    CHECK_TEXT(word.data, wanted);
    Error error;
    CHECK(strategy_decode(&copy, &game.start, OUTCOME_WIN, word.data, &error));
    CHECK_TEXT(copy.proof.lost, source.proof.lost);
    text_free(&word);
    proof_builder_close(&copy);
    proof_builder_close(&source);
    mirror_close(&game);
}

TEST(a_strategy_names_any_square) {
    check_word("king3x3", NULL, "b2", "e");
    check_word("udacity11x9", NULL, "h5", "Z");
    check_word("udacity11x9", NULL, "i5", "+a");
    check_word("knight11x11", "11/11/11/11/11/11/11/11/11/11/1*9 w", "k11", "++p");
}

TEST(a_strategy_that_does_not_fit_is_refused) {
    static const char *const words[] = {"j", "+a", "+", "e9", "e8a", "2", "e?", "e99999999999999999999"};
    Game game = mirror_open("king3x3", NULL, "");
    ProofBuilder builder = proof_builder_open(game.variant, &game.start, OUTCOME_WIN);
    Error error;
    CHECK(strategy_decode(&builder, &game.start, OUTCOME_WIN, "e7a", &error));
    for (int i = 0; i < COUNT_OF(words); i++)
        CHECK_THAT(!strategy_decode(&builder, &game.start, OUTCOME_WIN, words[i], &error), "%s fits",
                   words[i]);
    proof_builder_close(&builder);
    mirror_close(&game);
}
