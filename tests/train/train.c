// isolde-train, and the networks that it gives the engine.
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "engine/registry.h"
#include "harness/scratch.h"
#include "nnue/network_file.h"
#include "train/data.h"

#define PLAY "$TRAIN play --variant knight5x5 --nodes 60 "
#define USE_BOARD "$ENGINE 'setoption name UCI_Variant value knight5x5; move a1 c3; "

TEST(play_resumes_after_a_cut_and_its_shards_add_up) {
    Run run = scratch_run(
        PLAY "--games 30 --out whole && head -c 2000 whole >cut && " PLAY "--games 30 --out cut && "
             "cmp whole cut && { head -c 2000 whole; echo; } >cut && " PLAY "--games 30 --out cut && "
             "cmp whole cut && for k in 1 2 3; do " PLAY "--games 30 --shard $k/3 --out s$k; done && "
             "sed 1d whole >games && grep -hv isolde-data s1 s2 s3 | sort -n | cmp - games && " PLAY
             "--games 30 --seed 2 --out other && ! cmp -s whole other && wc -l <games | tr -d ' '");
    CHECK_TEXT(run.output, "30\n");
}

TEST(play_repeats_no_game_after_a_blank_line) {
    Run run = scratch_run(PLAY "--games 5 --out data && echo >>data && " PLAY "--games 7 --out data && " PLAY
                               "--games 7 --out data && grep -c '^[0-9]' data");
    CHECK_TEXT(run.output, "data: nothing to play, since it already has game 7\n7\n");
}

TEST(play_resumes_only_with_the_same_settings) {
    static const char *const changes[] = {"--shard 1/2", "--shard 2/2 --seed 2", "--shard 2/2 --nodes 61"};
    scratch_run(PLAY "--games 4 --shard=2/2 --out new/data && cp new/data copy");
    for (int i = 0; i < COUNT_OF(changes); i++) {
        Run run = scratch_run(PLAY "--games 8 --out new/data %s", changes[i]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, "choose another file");
    }
    CHECK_INT(scratch_run("cmp new/data copy").status, 0);
}

TEST(joined_data_files_must_be_of_one_variant) {
    Run run =
        scratch_run(PLAY "--games 10 --out a && " PLAY "--games 10 --seed 2 --out b && cat a b >both && "
                         "fit() { $TRAIN fit --variant knight5x5 --epochs 1 --out \"$@\"; }; "
                         "fit apart.net a b && fit joined.net both && cmp apart.net joined.net");
    CHECK_INT(run.status, 0);
    run = scratch_run("$TRAIN play --variant queen5x5 --games 2 --out c && cat a c | "
                      "$TRAIN tune --variant knight5x5 /dev/stdin");
    CHECK_CONTAINS(run.output, "line 12: the games from here on are of another kind or variant");
    run = scratch_run("sed 's/;/,/' a >commas && $TRAIN tune --variant knight5x5 b commas");
    CHECK_CONTAINS(run.output, "commas, line 2: '1,");
}

TEST(a_bad_place_for_the_network_is_refused_before_any_work) {
    static const char *const cases[][2] = {
        {"data", "isolde-train: data is a file of another kind, and is left alone\n"},
        {"data/net", "isolde-train: cannot write data/net: Not a directory\n"},
        {".", "isolde-train: cannot write .: it is not a regular file\n"},
    };
    scratch_run(PLAY "--games 20 --out data && cp data copy");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        CHECK_TEXT(scratch_run("$TRAIN fit --variant knight5x5 --out %s copy", cases[i][0]).output,
                   cases[i][1]);
        CHECK_TEXT(scratch_run("$TRAIN run --variant knight5x5 --games 20 --out %s", cases[i][0]).output,
                   cases[i][1]);
    }
    CHECK_INT(scratch_run("cmp data copy").status, 0);
}

static double held_out_loss(const char *output, int epoch) {
    return strtod(word_after(find_line(output, "epoch", epoch), "out"), NULL);
}

TEST(fitting_lowers_the_held_out_loss_and_the_engine_uses_the_result) {
    Run run = scratch_run(
        PLAY "--games 700 --out data && $TRAIN fit --variant knight5x5 --epochs 12 --out net data");
    CHECK_INT(run.status, 0);
    CHECK(held_out_loss(run.output, -1) < held_out_loss(run.output, 0) - 0.03);
    CHECK(!strstr(scratch_run(USE_BOARD "eval'").output, "network"));
    CHECK_CONTAINS(scratch_run(USE_BOARD "setoption name EvalFile value net; eval'").output, "network");
    CHECK(
        !strstr(scratch_run(USE_BOARD
                            "setoption name EvalFile value net; setoption name EvalFile value <empty>; eval'")
                    .output,
                "network"));
    CHECK_CONTAINS(scratch_run("$TRAIN tune --variant knight5x5 data").output, "mobility ");
    CHECK_INT(scratch_run("$TRAIN tune --variant knight5x5 data >&-").status, 2);
}

// Of each game's four moves, the third was not solved, and the fourth was too easy to learn from.
TEST(a_value_network_learns_the_solved_positions_of_policy_data) {
    scratch_run("{ echo isolde-data 1 guide king4x3; for game in $(seq 30); do "
                "echo \"$game;4/1K2/3k w| b2a1 +120 b2b3 -12 b2c2 ?500 b2c3 -11\"; done; } >guide");
    char path[256];
    snprintf(path, sizeof path, "%s/guide", getenv("SCRATCH"));
    Error error;
    Variant *variant = variant_open("king4x3", &error);
    Dataset dataset = {0};
    REQUIRE(dataset_load(&dataset, (const char *[]){path}, 1, variant, NETWORK_VALUE, &error));
    CHECK_INT(dataset.group_count, 60);
    dataset_free(&dataset);
    variant_close(variant);

    Run run =
        scratch_run("$TRAIN play --variant king4x3 --games 1 --out value && cat value guide >both && "
                    "$TRAIN fit --variant king4x3 --epochs 40 --out net both && "
                    "for move in a1 b3; do $ENGINE \"setoption name UCI_Variant value king4x3; setoption "
                    "name EvalFile value net; position fen 4/1K2/3k w moves $move; eval\"; done");
    CHECK_INT(run.status, 0);
    CHECK(number_after(find_line(run.output, "Total", 0), "cp") > OUTPUT_ONE);
    CHECK(number_after(find_line(run.output, "Total", 1), "cp") < -OUTPUT_ONE);
    CHECK_CONTAINS(scratch_run("$TRAIN fit --variant king4x3 --kind guide --out new value").output,
                   "first line");
}

TEST(a_run_gives_the_same_network_when_resumed) {
    for (int kind = 0; kind < 2; kind++) {
        Run run = scratch_run(
            "run() { $TRAIN run --variant knight5x5 --kind %s --games 40 --nodes 100 "
            "--generations 2 --epochs 1 \"$@\"; }; "
            "rm -f a b; run --out a && rm training/*1of2.net && run --out b && cmp a b && " USE_BOARD
            "setoption name EvalFile value a; go solve'",
            kind ? "guide" : "value");
        CHECK_INT(run.status, 0);
        CHECK_CONTAINS(run.output, "bestmove");
    }
}

TEST(a_run_keeps_but_does_not_use_games_that_this_build_would_not_play) {
#define RUN "$TRAIN run --variant knight5x5 --games 40 --nodes 60 --generations 2 --epochs 1 --out net"
    Run run = scratch_run(RUN " >/dev/null && cp net first && " RUN);
    CHECK_CONTAINS(run.output, "generation 1 of 2: kept from an earlier run");
    CHECK(!strstr(run.output, "another build"));
    run = scratch_run("for file in training/*.data; do sed '3s/|[0-9]*;end/|1;end/' $file >old && "
                      "cp old $file; done; " RUN " && cmp net first && cmp old training/*2of2.data.old1");
    CHECK_CONTAINS(run.output, "1of2.net is from another build");
    CHECK_CONTAINS(run.output, "1of2.data is from another build");
    CHECK_INT(run.status, 0);
}

TEST(the_last_generation_of_a_run_also_learns_from_given_data) {
    Run run = scratch_run(PLAY "--games 30 --out more && " RUN " && mv net alone && " RUN " more");
    CHECK_INT(run.status, 0);
    CHECK_INT(scratch_run("cmp -s net alone").status, 1);
    CHECK_INT(scratch_run("grep -aq -e '--seed 1 more' net").status, 0);
    CHECK_TEXT(scratch_run(RUN " lost").output,
               "isolde-train: cannot read lost: No such file or directory\n");
}

TEST(no_command_replaces_a_network_of_another_game_or_kind) {
    static const char *const commands[] = {"run --variant knight6x6", "run --variant knight5x5 --kind guide",
                                           "run --variant knight5x5corners", "fit --variant king5x5 data",
                                           "costs --variant knight5x5"};
    scratch_run(RUN " && cp net copy");
    for (int i = 0; i < COUNT_OF(commands); i++)
        CHECK_TEXT(scratch_run("$TRAIN %s --out net", commands[i]).output,
                   "isolde-train: net is a value network for knight5x5, and is left alone\n");
    CHECK_INT(scratch_run("cmp net copy").status, 0);
}

TEST(a_game_that_was_cut_short_is_left_out_with_a_warning) {
#define FIT "$TRAIN fit --variant knight5x5 --epochs 1 --out "
#define CUT "printf '21;5/5/5/5/5 w|3"
    static const char *const files[] = {"cat a b; " CUT "'",          "cat a b; " CUT "\\0\\0\\0'",
                                        "cat a b; printf '21;5/5'",   "cat a; " CUT "'; cat b",
                                        "cat a b; " CUT "\\n'",       "cat a; " CUT "\\r\\n'; cat b",
                                        "cat a b; printf '21;5/5\\n'"};
    scratch_run(PLAY "--games 9 --out a && " PLAY "--games 9 --seed 2 --out b && " FIT "whole.net a b");
    for (int i = 0; i < COUNT_OF(files); i++) {
        Run run = scratch_run("{ %s; } >cut && " FIT "cut.net cut && cmp whole.net cut.net", files[i]);
        CHECK_CONTAINS(run.output, "may be cut short, and is left out");
        CHECK_INT(run.status, 0);
    }
}

TEST(data_reads_the_same_as_windows_saves_it) {
    Run run = scratch_run(PLAY "--games 20 --out data && { printf '\\357\\273\\277'; awk '{ printf "
                               "\"%%s\\r\\n\", $0 }' data; } >saved && "
                               "for name in data saved; do $TRAIN fit --variant knight5x5 --epochs 1 --out "
                               "$name.net $name; done && cmp data.net saved.net");
    CHECK_INT(run.status, 0);
}

TEST(the_trainer_names_the_cause_of_a_refusal) {
    static const char *const cases[][2] = {
        {"play --variant quarto --out x", "no networks"},
        {"run --variant tworooks7x7 --out x", "tworooks7x7 has no networks"},
        {"fit --variant twoqueens7x7 --out x data", "twoqueens7x7 has no networks"},
        {"tune --variant isola9x9 data", "isola9x9 has no networks"},
        {"costs --variant tictactoe --out x", "tictactoe has no networks"},
        {"costs --variant queen5x5 --out data", "data is a file of another kind"},
        {"costs --variant queen5x5 --out x --network \"$OLDPWD/src/assets/queen.net\"", "not a cost network"},
        {"play --variant knight5x5", "--out"},
        {"play --variant knight5x5 --out --seed=3", "--out: a value must follow"},
        {"play --variant knight5x5 --out x --games many", "'many'"},
        {"play --variant knight5x5 --out x --shard 3/2", "--shard"},
        {"play --variant knight6x6 --out data", "not begun as"},
        {"fit --variant knight6x6 --out x data", "first line"},
        {"fit --variant knight5x5 --out x missing", "missing"},
        {"fit --variant knight5x5 --out x data", "line 2"},
        {"learn", "'learn'"},
    };
    scratch_write("data", "isolde-data 1 value knight5x5\n1;5/5/5/5/5 w|20000\n");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("$TRAIN %s", cases[i][0]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, cases[i][1]);
    }
    CHECK_CONTAINS(scratch_read("data"), "|20000\n");
}

TEST(a_wrong_or_damaged_network_changes_nothing) {
    static const char *const cases[][2] = {
        {"head -c 3000 net >bad", "cut short"},
        {"cat net net >bad", "too long"},
        {"cp net bad; printf 'hello' | dd of=bad bs=1 seek=5000 conv=notrunc 2>/dev/null", "checksum"},
        {"cp net bad; printf '\\11' | dd of=bad bs=1 seek=8 conv=notrunc 2>/dev/null", "version 9"},
        {"echo text >bad", "not an Isolde network"},
        {"cp \"$OLDPWD/src/assets/queen.net\" bad", "for queen7x7"},
        {"rm bad", "No such file"},
    };
    scratch_run(PLAY "--games 20 --out data && $TRAIN fit --variant knight5x5 --epochs 1 --out net data");
    const char *total =
        find_line(scratch_run(USE_BOARD "setoption name EvalFile value net; eval'").output, "Total", 0);
    REQUIRE(*total);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("%s; " USE_BOARD
                              "setoption name EvalFile value net; setoption name EvalFile value bad; eval'",
                              cases[i][0]);
        CHECK_CONTAINS(find_line(run.output, ERROR_PREFIX, 0), cases[i][1]);
        CHECK_TEXT(find_line(run.output, "Total", 0), total);
    }
}

TEST(the_built_in_networks_load_and_stay_small) {
    size_t total = 0;
    for (const Asset *asset = engine_assets; asset->name; asset++)
        total += strstr(asset->name, ".net") ? asset->size : 0;
    CHECK(total <= 7000000);
    static const char *const names[] = {"queen7x7", "queen7x7corners", "queen8x8corners",
                                        "skid7x7",  "knight11x9",      "udacity11x9"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Variant *variant = variant_open(names[i], &error);
        CHECK_THAT(variant && variant->networks[NETWORK_VALUE].rows && variant->networks[NETWORK_POLICY].rows,
                   "%s", names[i]);
        variant_close(variant);
    }
}

TEST(every_built_in_network_names_its_command_and_seed) {
    for (const Asset *asset = engine_assets; asset->name; asset++) {
        if (!strstr(asset->name, ".net")) continue;
        NetworkFile file;
        REQUIRE(network_file_decode(&file, asset->bytes, asset->size, &(Error){0}));
        CHECK_THAT(strstr(file.recipe, "isolde-train ") && strstr(file.recipe, " --seed "), "%s",
                   asset->name);
        free(file.weights);
    }
}

TEST(every_piece_type_has_a_policy_network_on_narrow_and_on_wide_boards) {
    static const char *const names[] = {"queen5x5",  "queen9x9",  "skid5x5", "skid9x9",
                                        "knight7x7", "knight9x9", "king5x5", "king9x9"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Variant *variant = variant_open(names[i], &error);
        CHECK_THAT(variant && variant->networks[NETWORK_POLICY].rows, "%s", names[i]);
        variant_close(variant);
    }
}

TEST(a_cost_network_serves_every_board_of_its_piece_type_and_no_twist) {
    static const struct {
        const char *name;
        bool has_one;
    } cases[] = {{"queen7x7", true},  {"cross", true},      {"queen6x5", true}, {"queen8x8", true},
                 {"knight7x7", true}, {"knight11x9", true}, {"sumo7x7", false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Variant *variant = variant_open(cases[i].name, &(Error){0});
        CHECK_THAT(variant && !variant->networks[NETWORK_COST].rows != cases[i].has_one, "%s", cases[i].name);
        variant_close(variant);
    }
}

static const char *solve_king5x5_with(const char *network) {
    return scratch_run("$ENGINE 'setoption name UCI_Variant value king5x5; setoption name EvalFile value %s; "
                       "go solve'",
                       network)
        .output;
}

TEST(a_cost_network_learns_and_changes_the_solvers_work_but_not_its_result) {
    Run run = scratch_run("$TRAIN costs --variant king5x5 --games 2000 --out net");
    CHECK_INT(run.status, 0);
    double first = strtod(word_after(find_line(run.output, "10%", 0), "costs"), NULL),
           last = strtod(word_after(find_line(run.output, "100%", 0), "costs"), NULL);
    CHECK_THAT(last > 0 && last < 0.7 * first, "%s", run.output);
    const char *without = solve_king5x5_with("<empty>"), *with = solve_king5x5_with("net");
    CHECK_CONTAINS(with, "info string result");
    CHECK_TEXT(find_line(with, "info string result", 0), find_line(without, "info string result", 0));
    CHECK(number_after(find_line(with, "info depth", -1), "nodes") !=
          number_after(find_line(without, "info depth", -1), "nodes"));
}

TEST(a_cost_network_is_fixed_by_its_seed_and_names_its_command) {
    CHECK_INT(
        scratch_run("costs() { $TRAIN costs --variant queen4x4 --games 40 \"$@\"; }; costs --out a && "
                    "grep -aq 'isolde-train costs --variant queen4x4 --games 40 --nodes 64 --seed 1' a && "
                    "costs --out b && costs --seed 2 --out c && cmp a b && ! cmp -s a c")
            .status,
        0);
}

TEST(a_twist_is_trained_from_another_games_network) {
    const char *run = "$TRAIN run --variant sumo5x5 --generations 1 --games 30 --nodes 50 --epochs 1 --out";
    CHECK_INT(scratch_run("%s fresh.net && %s tuned.net --network \"$OLDPWD/src/assets/queen.net\" && "
                          "! cmp -s fresh.net tuned.net && ! cmp -s training/*.data",
                          run, run)
                  .status,
              0);
    Run used = scratch_run("$ENGINE 'setoption name UCI_Variant value sumo5x5; setoption name EvalFile value "
                           "tuned.net; move a1 c2; go depth 2'");
    CHECK_INT(used.status, 0);
    CHECK_CONTAINS(used.output, "bestmove");
    CHECK_CONTAINS(scratch_run("%s x.net --network \"$OLDPWD/src/assets/knight11x9.net\"", run).output,
                   "not a value network for a game like sumo5x5");
}
