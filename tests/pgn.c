#include "common/pgn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

TEST(pgn_takes_latin1_and_a_star_with_no_space) {
    check_read("[White \"Zo\xEB \xA3\"]\n" WON, "[White \"Zo\xC3\xAB \xC2\xA3\"]");
    check_read(TAGS "1 . a1 a2*", "\n1. a1 a2 *\n");
}

TEST(pgn_refuses_what_is_too_long_and_reads_on) {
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
        CHECK_CONTAINS(output.data, "3. c1 1-0");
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
        {TAGS "1. a1 a2\n\n", "game 2, move 2. (line 11): the moves stop with no result"},
        {"[Result \"0-1\"]\n" WON, "the Result tag says '0-1', but the moves end in 1-0"},
        {"[Event \"e\"]\n\n1. a1 *\n\n", "game 2 (line 8): the Variant tag is missing"},
        {"[Variant \"chess\"]\n\n1. e4 *\n\n", "unknown variant 'chess'"},
        {"[Variant \"tictactoe\"]\n[FEN \"3/3 w\"]\n\n*\n\n", "FEN"},
        {"[Variant tictactoe]\n\n*\n\n", "the tag 'Variant' needs a value"},
        {"stray words\n\n", "expected a tag"},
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
    const char whole[] = TAGS "1. a1 {+0.10/3 0.1s} a2 2. b1 b2 3. c1";
    Text output = {0};
    for (size_t size = 1; size < strlen(whole); size++) {
        read_all(whole, size, &output);
        CHECK_THAT(!strncmp(text_string(&output), "cut: game 1", strlen("cut: game 1")), "%zu: %s", size,
                   output.data);
    }
    read_all("\xFF\xFE[\0E\0v\0\n\0", 10, &output);
    CHECK_CONTAINS(output.data, "damaged: game 1 (line 1): the input is UTF-16");
    text_free(&output);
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
