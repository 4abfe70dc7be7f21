// Files as users have stored them. The samples in formats/ never change: a new version of a format adds its
// own.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/book_file.h"
#include "harness/mirror.h"
#include "harness/scratch.h"
#include "nnue/network_file.h"

static void copy_samples(void) {
    scratch_run("true"); // Makes the folder.
    run_shell("cp -R tests/formats/. \"$SCRATCH\"");
}

TEST(stored_records_are_read_and_resumed) {
    copy_samples();
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin king4x3.pgn").output, "2 - 0 - 0");
    Run run = scratch_run(
        "PATH=$PWD:$PATH $MATCH -variant king4x3 -rounds 2 -each cmd=isolde -pgnout file=king4x3.pgn "
        "-engine name=deep depth=4 -engine name=shallow depth=1");
    CHECK_INT(run.status, 0);
    CHECK_INT(count_lines(scratch_read("king4x3.pgn"), "[Event"), 4);
}

// The script hides the real engine, whose bytes differ from build to build.
TEST(stored_records_that_name_their_programs_are_resumed) {
    copy_samples();
    scratch_write("run", "#!/bin/sh\nexec \"$REAL\"\n");
    Run run = scratch_run("chmod +x run; REAL=$ENGINE $MATCH -variant king4x3 -rounds 2 -each cmd=./run "
                          "-pgnout file=king4x3-2.pgn -engine name=deep depth=4 "
                          "-engine name=shallow depth=1 option.Seed={seed} option.Hash=1");
    CHECK_CONTAINS(run.output, "holds 2 games of this match");
    CHECK_INT(count_lines(scratch_read("king4x3-2.pgn"), "[Event"), 4);
}

TEST(a_stored_network_gives_the_same_scores) {
    Run run = run_script("setoption name UCI_Variant value king4x3\n"
                         "setoption name EvalFile value tests/formats/king4x3.net\n"
                         "move a1 c2 a2\neval\nposition startpos moves b2 d3 c1 c3\neval");
    CHECK_INT(number_after(find_line(run.output, "Total", 0), "cp"), 1101);
    CHECK_INT(number_after(find_line(run.output, "Total", 1), "cp"), 233);
    run = run_script("setoption name UCI_Variant value knight9x4\n"
                     "setoption name EvalFile value tests/formats/knight9x4.net\n"
                     "move a1 e2 b3\neval\nposition startpos moves d2 i4 f3 g3\neval");
    CHECK_INT(number_after(find_line(run.output, "Total", 0), "cp"), 215);
    CHECK_INT(number_after(find_line(run.output, "Total", 1), "cp"), -52);
}

TEST(a_stored_network_of_squares_gives_the_same_scores) {
    Run run = run_script("setoption name UCI_Variant value queen5x4\n"
                         "setoption name EvalFile value tests/formats/queen5x4-2.net\n"
                         "move a1 c2 a3\neval\nposition startpos moves b2 d3 c1 c3 e1 b4\neval");
    CHECK_INT(number_after(find_line(run.output, "Total", 0), "cp"), -409);
    CHECK_INT(number_after(find_line(run.output, "Total", 1), "cp"), -159);
}

// With no policy network, so that a new built-in one does not change the inputs.
TEST(a_stored_graph_network_gives_the_same_outputs) {
    NetworkFile file;
    REQUIRE(network_file_read(&file, "tests/formats/queen5x4-3.net", &(Error){0}));
    CHECK_TEXT(file.recipe, "isolde-train costs --variant queen5x4 --games 1500 --nodes 64 --seed 1");
    Game game = mirror_open("queen5x4", NULL, "a1 c2 a3");
    network_free((Network *)&game.variant->networks[NETWORK_POLICY]);
    Network network = {0};
    Graph graph;
    int outputs[NODE_NONE][COST_HEADS], sum = 0;
    game.variant->ops->graph(game.variant->rules, &game.current, &graph);
    if (CHECK(network_build(&network, file.shape, file.weights, &(Error){0}))) {
        graph_network_run(&network, &graph, outputs);
        for (int i = 0; i < graph.output_count * COST_HEADS; i++)
            sum += (i + 1) * outputs[i / COST_HEADS][i % COST_HEADS];
    }
    CHECK_INT(sum, 297845);
    network_free(&network);
    free(file.weights);
    mirror_close(&game);
}

static void write_word(FILE *file, uint16_t word, uint64_t *checksum) {
    fputc(word & 0xFF, file);
    fputc(word >> 8, file);
    *checksum = (*checksum ^ word) * 0x100000001B3U;
}

static void write_padded(FILE *file, const char *text, int size, uint64_t *checksum) {
    char padded[VARIANT_NAME_SIZE] = {0};
    snprintf(padded, sizeof padded, "%s", text);
    for (int i = 0; i < size; i += 2) write_word(file, (uint16_t)(padded[i] | padded[i + 1] << 8), checksum);
}

// Random weights do not compress, so these networks are written anew in place of being stored.
static void write_version_1(const char *name, NetworkKind kind, NetworkShape shape) {
    FILE *file = fopen(scratch_path(name), "wb");
    REQUIRE(file);
    uint64_t checksum = 0xCBF29CE484222325U;
    const int fields[] = {
        1, (int)kind, shape.byte_inputs, shape.input_count, shape.row_count, shape.hidden, shape.heads};
    write_padded(file, "ISOLDENN", 8, &checksum);
    for (int i = 0; i < COUNT_OF(fields); i++) write_word(file, (uint16_t)fields[i], &checksum);
    write_padded(file, "queen5x4", 32, &checksum);
    Random random = {1};
    for (int i = 0; i < network_weight_count(shape); i++)
        write_word(file, (uint16_t)(random_below(&random, 81) - 40), &checksum);
    for (int byte = 0; byte < 8; byte++) fputc((int)(checksum >> 8 * byte & 0xFF), file);
    CHECK_INT(fclose(file), 0);
}

static const char *answer_with(const char *first, const char *second, const char *command) {
    Run run =
        scratch_run("$ENGINE 'setoption name UCI_Variant value queen5x4; setoption name EvalFile value %s; "
                    "setoption name EvalFile value %s; move a1 c2; %s'",
                    first, second, command);
    CHECK_THAT(run.status == 0, "%s", run.output);
    return run.output;
}

// The queen's built-in networks read squares, so these also run beside one of the other feature set.
TEST(a_queens_networks_of_version_1_are_still_used) {
    write_version_1("value", NETWORK_VALUE, (NetworkShape){8, 36, 4738, 64, 16, FEATURES_COUNTS});
    write_version_1("policy", NETWORK_POLICY, (NetworkShape){0, 26, 2560, 32, 2, FEATURES_COUNTS});
    CHECK_INT(number_after(find_line(answer_with("value", "policy", "eval"), "Total", 0), "cp"), -10);

    static const char *const values[] = {"<empty>", "value"};
    for (int i = 0; i < COUNT_OF(values); i++) {
        const char *built_in = answer_with(values[i], values[i], "go solve"),
                   *with_policy = answer_with(values[i], "policy", "go solve");
        CHECK_TEXT(find_line(with_policy, "info string result", 0),
                   find_line(built_in, "info string result", 0));
        CHECK(number_after(find_line(with_policy, "info depth", -1), "nodes") !=
              number_after(find_line(built_in, "info depth", -1), "nodes"));
    }
}

TEST(stored_training_data_is_read_whole_and_resumed) {
    copy_samples();
    CHECK_CONTAINS(scratch_run("$TRAIN fit --variant king4x3 --epochs 1 --out a.net king4x3.data").output,
                   "60 positions to learn from, 1 held out");
    CHECK_CONTAINS(
        scratch_run("$TRAIN fit --variant king5x4 --kind guide --epochs 1 --out b.net king5x4-guide.data")
            .output,
        "53 positions to learn from, 1 held out");
    CHECK_TEXT(scratch_run("$TRAIN play --variant king4x3 --games 27 --nodes 50 --out king4x3.data && "
                           "grep -c '^[0-9]' king4x3.data")
                   .output,
               "27\n");
    Run run = scratch_run("$TRAIN fit --variant king4x3 --epochs 1 --out a.net king4x3.data king4x3-2.data");
    CHECK_INT(run.status, 0);
    CHECK(!strstr(run.output, "left out"));
    CHECK_CONTAINS(scratch_run("$TRAIN fit --variant king4x3 --epochs 1 --out a.net king4x3-2.data").output,
                   "53 positions to learn from");
}

TEST(a_stored_task_keeps_its_finished_job) {
    copy_samples();
    CHECK_CONTAINS(scratch_run("$PROVE status king4x3.task").output, "a1 loses");
    CHECK(!strstr(scratch_run("$PROVE status king4x3.task").output, "to add it to the ledger"));
    CHECK_INT(scratch_run("$PROVE run king4x3.task && $PROVE merge king4x3.task --out whole && "
                          "$PROVE check whole && $PROVE check king4x3.proof")
                  .status,
              0);
    CHECK_CONTAINS(scratch_read("king4x3.task/main.ledger"),
                   "\nwin a1 0 0 "); // At no cost: it was only checked.
    CHECK_INT(scratch_run("$PROVE split king4x3.task --variant king4x3").status, 0);
}

TEST(a_stored_ledger_holds_a_whole_proof) {
    copy_samples();
    CHECK_CONTAINS(scratch_run("$PROVE status skid4x4.task").output, "jobs: 18 checked");
    Run run = scratch_run("$PROVE merge skid4x4.task --out whole && $PROVE check whole");
    CHECK_CONTAINS(run.output, "the proof lists 39 positions");
    CHECK_CONTAINS(run.output, "verified: skid4x4 4/4/4/4 w is a loss");
}

TEST(a_stored_ledger_with_proof_numbers_goes_on) {
    copy_samples();
    CHECK_CONTAINS(scratch_run("$PROVE status queen5x4.task").output, "with proof number");
    Run run = scratch_run(
        "$PROVE run queen5x4.task --hash 1 && $PROVE merge queen5x4.task --out whole && $PROVE check whole");
    CHECK_CONTAINS(run.output, "verified: queen5x4 5/5/5/5 w is a");
}

static void check_book(const char *path) {
    unsigned char bytes[512];
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    Book book;
    Error error;
    Game game = mirror_open("king4x3", NULL, "a1");
    REQUIRE(book_decode(&book, game.variant, bytes, size, &error));
    Move reply = MOVE_NONE;
    CHECK(move_parse(game.variant, &game.current, "b2", &reply, &error));
    CHECK_INT(book_move(&book, &game.current), reply);
    mirror_close(&game);
}

TEST(a_stored_book_names_the_same_move) {
    check_book("tests/formats/king4x3.book");
    check_book("tests/formats/king4x3-2.book");
    check_book("tests/formats/king4x3-3.book");
    copy_samples();
    CHECK_INT(scratch_run("$PROVE book king4x3.book --out new/king4x3.book && "
                          "$PROVE book king4x3-2.book --out other/king4x3.book && cmp new/* other/*")
                  .status,
              0);
    check_book(scratch_path("new/king4x3.book"));
    CHECK_CONTAINS(
        scratch_run("mv king4x3.book king3x4.book; $PROVE book new/* king3x4.book --out king4x3.book").output,
        "king3x4.book is of version 1");
}
