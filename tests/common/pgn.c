#include "pgn/pgn.h"
#include "pgn/writer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "common/escape.h"
#include "engine/registry.h"
#include "harness/mirror.h"
#include "harness/test.h"

#define TAGS "[Event \"e\"]\n[Variant \"tictactoe\"]\n\n"
#define WON TAGS "1. a1 a2 2. b1 b2 3. c1 1-0\n\n"

// A line for each game: its error, or the game as it would be written.
static void read_all(const char *input, size_t size, Text *output) {
    FILE *file = memory_or_exit(tmpfile());
    fwrite(input, 1, size, file);
    rewind(file);
    PgnReader reader = pgn_open(fileno(file), NULL);
    PgnRecord record;
    Error error;
    text_clear(output);
    for (PgnStatus status; (status = pgn_read(&reader, &record, &error)) != PGN_END;) {
        if (status == PGN_READ)
            pgn_write(output, &record);
        else
            text_format(output, "%s: %s\n", status == PGN_DAMAGED ? "damaged" : "cut", error.message);
    }
    pgn_close(&reader);
    fclose(file);
}

static void check_read(const char *input, const char *part) {
    Text output = {0};
    read_all(input, strlen(input), &output);
    CHECK_CONTAINS(text_string(&output), part);
    text_free(&output);
}

TEST(pgn_reads_back_what_it_writes_in_every_variant) {
    Random random = {1};
    Text written = {0}, again = {0};
    for (int i = 0; variant_common_name(i); i++) {
        PgnRecord record = {.game = mirror_open(variant_common_name(i), NULL, ""), .result = PGN_UNFINISHED};
        mirror_play_random(&record.game, MAX_GAME_PLIES, &random);
        for (int ply = 0; ply < record.game.ply_count; ply++)
            record.notes[ply] = (MoveNote){(NoteScore)(ply % 3), random_below(&random, 2001) - 1000, ply,
                                           ply % 2, random_below(&random, 5000000)};
        pgn_set_tag(&record, "White", "a \"b\" \\ [c] {d} \xC3\xA9");
        pgn_write(&written, &record);
        mirror_close(&record.game);
    }
    read_all(written.data, written.length, &again);
    CHECK_TEXT(text_string(&again), written.data);
    CHECK_CONTAINS(written.data, "[White \"a \\\"b\\\" \\\\ [c] {d} \xC3\xA9\"]\n");
    text_free(&written);
    text_free(&again);
}

TEST(pgn_is_written_in_export_format) {
    check_read(
        "[Zone \"z\"][annotator \"a\"][Black \"b\"][ECO \"e\"][Variant \"tictactoe\"] a1 {1s} a2 b1 b2 *",
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"b\"]\n"
        "[Result \"*\"]\n[ECO \"e\"]\n[FEN \"3/3/3 w - - 0 1\"]\n[SetUp \"1\"]\n[Variant \"tictactoe\"]\n"
        "[Zone \"z\"]\n[annotator \"a\"]\n\n1. a1 {1.000000s} 1... a2 2. b1 b2 *\n\n");
}

TEST(pgn_takes_what_people_do_to_it) {
    const char *const edits[] = {
        "\xEF\xBB\xBF[Variant \"tictactoe\"]\r\n\r\n1. a1 {+0.35/7 0.5s} a2 2. b1 b2 3. c1 1-0\r\n",
        "; mine\n% old\n{a title}\n[variant\n\"TicTacToe\" ] [Result \"1-0\"]\r1.A1 {+0.35/7\n0.5s, good} "
        "1...a2?!",
        "[Variant \"tictactoe\"]\n1. P@a1 $1 {+0.35/7 0.5s} {took 9s} (1. b2 {)} (1. c3)) a2 ; why\n2. b1! "
        "b2\t3. c1#",
        "[Variant\xC2\xA0\"tictactoe\"]\n\n\n a1{+0.35/7 0.5s}a2 b1 b2 c1 1-0 {the end}\n\x1A",
    };
    for (int i = 0; i < COUNT_OF(edits); i++) {
        Text input = {0};
        text_format(&input, "%s%s", edits[i], i == 1 ? "\n2.\nb1 b2 3. c1 1-0" : "");
        check_read(input.data, "\n\n1. a1 {+0.35/7 0.500000s} 1... a2 2. b1 b2 3. c1 1-0\n\n");
        text_free(&input);
    }
}

TEST(pgn_names_the_encoding_that_it_needs) {
    const char *refusal = "damaged: game 1 (line 1): the text is not UTF-8; save it as UTF-8\n";
    const Word inputs[] = {
        word_of("[White \"Zo\xEB \xA3\"]\n" WON), {"\xFF\xFE[\0E\0\n\0", 8}, {"[\0E\0\n\0", 6}};
    Text output = {0};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        read_all(inputs[i].start, inputs[i].length, &output);
        CHECK_TEXT(output.data, refusal);
    }
    text_free(&output);
}

TEST(pgn_refuses_an_endless_input) {
    int zeros = open("/dev/zero", O_RDONLY);
    REQUIRE(zeros >= 0);
    PgnReader reader = pgn_open(zeros, NULL);
    PgnRecord record;
    Error error;
    CHECK_INT(pgn_read(&reader, &record, &error), PGN_DAMAGED);
    CHECK_CONTAINS(error.message, "a line is longer than 1048576 bytes");
    CHECK_INT(pgn_read(&reader, &record, &error), PGN_END);
    pgn_close(&reader);
    close(zeros);
}

TEST(pgn_holds_one_game_at_a_time) {
    const char *const games[] = {WON, TAGS};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Text input = {0};
        for (int game = 0; game < 1000; game++) text_add(&input, games[i]);
        PgnReader reader = pgn_open_text(word_of(input.data), NULL);
        PgnRecord record;
        while (pgn_read(&reader, &record, &(Error){""}) == PGN_READ) continue;
        CHECK_INT(reader.game_number, 1000);
        CHECK(reader.text.capacity < 1000);
        pgn_close(&reader);
        text_free(&input);
    }
}

TEST(pgn_takes_a_star_with_no_space) {
    check_read(TAGS "1 . a1 a2*", "\n1. a1 a2 *\n");
}

TEST(pgn_refuses_what_is_too_long) {
    const struct {
        const char *before, *after, *message;
        int lines;
    } cases[] = {
        {TAGS "1. a1 {", "} *\n\n", "a game is longer than 4194304 bytes", 5000},
        {TAGS "1. a1 (", ") *\n\n", "a game is longer than 4194304 bytes", 5000},
        {"[Site \"", "\"]\n\n*\n\n", "the tag 'Site' is longer than 511 bytes", 1},
        {"[", "\"x\"]\n\n*\n\n", "a tag's name is longer than 63 bytes", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text input = {0}, output = {0};
        text_add(&input, cases[i].before);
        for (int line = 0; line < cases[i].lines; line++) text_format(&input, "%01000d\n", 0);
        text_format(&input, "%s" WON, cases[i].after);
        read_all(input.data, input.length, &output);
        CHECK_CONTAINS(output.data, cases[i].message);
        if (cases[i].lines == 1) CHECK_CONTAINS(output.data, "3. c1 1-0");
        text_free(&input);
        text_free(&output);
    }
}

TEST(pgn_names_damage_by_game_and_move_and_reads_on) {
    const char *const cases[][2] = {
        {TAGS "1. a1 a2 2. b1 a1 3. c1 1-0\n\n", "damaged: game 2, move 2... (line 9): illegal move 'a1'"},
        {TAGS "1. a1 a2 2. b1 b2 3. c1 0-1\n\n", "the result is 0-1, but the rules give 1-0"},
        {TAGS "1. a1 a2 2. b1 b2 3. c1 c3 1-0\n\n",
         "move 3... (line 9): illegal move 'c3': the game is over"},
        {TAGS "1. a1 {open a2 1-0\n\n", "game 2, move 1... (line 11): a comment has no closing"},
        {TAGS "1. a1 (b1 a2 1-0\n\n", "a variation has no closing"},
        {"[Result \"1-0\"][PlyCount \"5\"]" TAGS "1. a1 a2\n\n",
         "move 2. (line 11): the moves stop with no result"},
        {TAGS "1. a1 a2 1-1\n\n", "'1-1' is no move, and begins no consistent result"},
        {TAGS "1. a1 a2 White resigns 1-0\n\n", "'White' is no move, and begins no consistent result"},
        {"[Result \"won\"]" TAGS "1. a1 a2\n\n", "the Result tag says 'won', not 1-0"},
        {"[Result \"*\"]" TAGS "1. a1 a2 1-0\n\n", "the Result tag says '*', but the moves end in 1-0"},
        {"[Result \"0-1\"]\n" WON, "the Result tag says '0-1', but the moves end in 1-0"},
        {"[Event \"e\"]\n\n1. a1 *\n\n", "game 2 (line 8): the Variant tag is missing"},
        {"[Variant \"chess\"]\n\n1. e4 *\n\n", "unknown variant 'chess'"},
        {"[Variant \"tictactoe\"]\n[FEN \"3/3 w\"]\n\n*\n\n", "FEN"},
        {"[Variant tictactoe]\n\n*\n\n", "the tag 'Variant' needs a value"},
        {"a1 a2 *\n\n", "expected a tag"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text input = {0}, output = {0};
        text_format(&input, WON "%s" WON, cases[i][0]);
        read_all(input.data, input.length, &output);
        CHECK_CONTAINS(output.data, cases[i][1]);
        const char *damage = strstr(output.data, "damaged: ");
        CHECK_THAT(damage && strstr(damage, "3. c1 1-0") && !strstr(damage + 1, "damaged: "), "%s",
                   output.data);
        text_free(&input);
        text_free(&output);
    }
}

TEST(pgn_knows_a_game_that_is_cut_anywhere) {
    const char whole[] =
        "[Result \"1-0\"][MatchId \"1\"][White \"\u2658\"]" TAGS "1. a1 {+0.10/3 0.1s} a2 2. b1 b2 3. c1";
    Text output = {0};
    for (size_t size = 1; size < strlen(whole); size++) {
        read_all(whole, size, &output);
        CHECK_THAT(!strncmp(text_string(&output), "cut: game 1", strlen("cut: game 1")), "%zu: %s", size,
                   output.data);
    }
    text_free(&output);
}

// Each of `spellings`, which a '|' ends, must be written back as `plain`.
static void check_spellings(const char *tags, const char *spellings, const char *plain) {
    for (const char *end; (end = strchr(spellings, '|')); spellings = end + 1) {
        Text input = {0}, output = {0};
        text_format(&input, "%s\n\n%.*s\n", tags, (int)(end - spellings), spellings);
        read_all(input.data, input.length, &output);
        const char *moves = strstr(text_string(&output), "\n\n");
        CHECK_THAT(moves && !strncmp(moves + 2, plain, strlen(plain)) &&
                       !strcmp(moves + 2 + strlen(plain), "\n\n"),
                   "%s gave %s", input.data, output.data);
        text_free(&input);
        text_free(&output);
    }
}

TEST(pgn_takes_every_spelling_of_a_move) {
    check_spellings("[Variant \"joust\"]",
                    "1. Nc2,d4 Nd3,e5 *|1. d4c2,c2d4 e5d3,d3e5|1.Nc2 1...Nxd3+|1. c2 d3|1) Nd4-c2 Ne5xd3!?|"
                    "1. Ndc2 N5d3|1. D4C2, E5D3|1. d4 - c2 e5\u2192d3|1. \u2658c2 1\u2026 \u265Ed3 +-|",
                    "1. d4c2 e5d3 *");
    check_spellings("[Variant \"queen7x7\"]", "1. Q@d4 @c2|1. Qd4 qc2|1. d4, c2,|", "1. d4 c2 *");
    check_spellings("[Variant \"tictactoe\"]", "1. Xa1 Ob2|1. P@a1 P@b2|", "1. a1 b2 *");
    check_spellings("[Variant \"tictactoe\"][FEN \"3/3/P2 b\"]", "1. -- b2|1. ... b2|", "1... b2 *");
    check_read("[Variant \"tictactoe\"] 1. a1 -- 2. b2 *", "illegal move '--'");
    check_spellings("[Variant \"isolation\"]", "1. c1c2,c2a4|1. c2,a4|1. c1-c2/a4|1. c1c2, a4|",
                    "1. c1c2,a4 *");
}

TEST(pgn_names_the_cause_where_a_move_is_ambiguous) {
    check_read("[Variant \"isolation\"] 1. c2 *", "ambiguous move 'c2': it fits both c1c2");
    check_read("[Variant \"joust\"] 1. Nc2,d5 *", "its suffix is not what the move blocks");
    check_read("[Variant \"joust\"] 1. c2d4 *", "illegal move 'c2d4'");
    check_read("[Variant \"joust\"] 1. Qc2 *", "illegal move 'Qc2'");
}

TEST(pgn_takes_every_spelling_of_a_result) {
    const char *tags = "[Variant \"tictactoe\"]";
    check_spellings(tags,
                    "a1 a2 0-1|a1 a2 0\u20131|a1 a2 0 - 1|a1 a2 0:1|a1 a2 (0-1)|a1 a2 0-1.|a1 a2 2. resigns|"
                    "a1 a2 White resigns.|a1 a2 white resigned, 0-1|",
                    "1. a1 a2 0-1");
    check_spellings(tags, "a1 a2 Black resigns|a1 a2 resigns 1-0|a1 a2 White wins.|a1 a2 black lost (1-0)|",
                    "1. a1 a2 1-0");
    check_spellings(tags, "a1 a2 Black won|a1 a2 White loses 0-1|", "1. a1 a2 0-1");
    check_spellings(tags, "a1 Draw|a1 drawn.|a1 draw agreed 1/2-1/2|", "1. a1 1/2-1/2");
    check_read("[Variant \"tictactoe\"] a1 White wins 0-1", "begins no consistent result");
    check_read("[Variant \"tictactoe\"] a1 Draw 1-0", "begins no consistent result");
    check_read("[Variant \"tictactoe\"] a1 White wins on time", "begins no consistent result");
    check_spellings(tags, "a1 1/2|a1 \u00BD-\u00BD|a1 0.5-0.5|a1 1/2 - 1/2|a1 0,5:0,5|", "1. a1 1/2-1/2");
    check_spellings("[Variant \"tictactoe\"][Result \"*\"]", "1. a1 a2|1. a1 a2 *|", "1. a1 a2 *");
    check_spellings("[Variant \"tictactoe\"][Result \" 0\u20131\"]", "1. a1 a2|1. a1 a2 0-1|",
                    "1. a1 a2 0-1");
}

TEST(pgn_takes_every_spelling_of_a_score) {
    const char *tags = "[Variant \"tictactoe\"]";
    check_spellings(tags,
                    "a1 {-0.35/7 0.5s}|a1 { \u22120,35/7 500ms }|a1 {(b2) -0.35/7 0.5}|a1 {cp -35/7 0.5 s}|"
                    "a1 {[%eval -0.35,7] [%clk 0:01:00] [%emt 0:00:00.5]}|",
                    "1. a1 {-0.35/7 0.500000s} *");
    check_spellings(tags, "a1 {+M3}|a1 {M3}|a1 {#3}|a1 {mate in 3}|a1 {[%eval #2]}|", "1. a1 {+M3} *");
    check_spellings(tags, "a1 a2 {+0.50}|a1 a2 {[%eval -0.5]}|", "1. a1 a2 {+0.50} *");
    check_spellings(tags, "a1 {book}|a1 {2.5 times as good}|a1 {+35/7}|a1 {5 stones}|", "1. a1 *");
    CHECK(!pgn_read_note("+35/7", 0, &(MoveNote){0}));
    CHECK(pgn_read_note("1/2 of my time", 0, &(MoveNote){0}));
}

TEST(pgn_takes_startpos_for_a_fen) {
    check_read("[Variant \"joust\"][FEN \"startpos\"] 1. Nc2 *", "[FEN \"8/8/8/4n3/3N4/8/8/8 w - - 0 1\"]");
}

TEST(pgn_keeps_the_game_after_one_of_tags_alone_or_a_remark) {
    const char *const firsts[] = {TAGS, "[Event \"e\"]\n[Variant \"tictactoe\"]\n",
                                  "[Site \"s\"][Variant \"tictactoe\"]\n\n",
                                  "My games\n========\n\n" TAGS "*\nNext:\n"};
    for (int i = 0; i < COUNT_OF(firsts); i++) {
        Text input = {0}, output = {0};
        text_format(&input, "%s" WON, firsts[i]);
        read_all(input.data, input.length, &output);
        CHECK_CONTAINS(output.data, "\n\n*\n\n[Event \"e\"]\n[Site \"?\"]");
        CHECK_CONTAINS(output.data, "3. c1 1-0");
        text_free(&input);
        text_free(&output);
    }
    check_read("my notes\n", "expected a tag");
}

TEST(escapes_keep_text_as_text) {
    const char *hostile = "=<a href='x'>\"\\&\n\x1B\xFF\xC3\xA9\xED\xA0\x80";
    Text text = {0};
    escape_json(&text, hostile);
    CHECK_TEXT(text.data, "\"=<a href='x'>\\\"\\\\&  ?\xC3\xA9\?\?\?\"");
    text_clear(&text);
    escape_csv(&text, hostile);
    CHECK_TEXT(text.data, "\"'=<a href='x'>\"\"\\&  ?\xC3\xA9\?\?\?\"");
    text_clear(&text);
    escape_html(&text, hostile);
    CHECK_TEXT(text.data, "=&lt;a href=&#39;x&#39;&gt;&quot;\\&amp;  ?\xC3\xA9\?\?\?");
    text_free(&text);
    char cut[3];
    escape_plain(cut, sizeof cut, word_of("a\xC3\xA9"));
    CHECK_TEXT(cut, "a");
}
