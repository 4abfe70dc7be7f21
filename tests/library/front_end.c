// What isolde.h gives a front end: titles, diagrams, endings, PGN, reviews and trees.
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/test.h"
#include "isolde.h"

static isolde_error error;

static isolde_position *position_at(const char *variant, const char *fen, const char *moves) {
    isolde_position *position;
    CHECK_THAT(!isolde_position_create(variant, fen, &position, &error), "%s", error.message);
    if (moves) CHECK_THAT(!isolde_position_push(position, moves, &error), "%s", error.message);
    return position;
}

static isolde_engine *engine_with(const char *option, const char *value) {
    isolde_engine *engine;
    CHECK_INT(isolde_engine_create(&engine, NULL), ISOLDE_OK);
    CHECK_INT(isolde_engine_set_option(engine, "Hash", "2", NULL), ISOLDE_OK);
    CHECK_INT(isolde_engine_set_option(engine, option, value, NULL), ISOLDE_OK);
    return engine;
}

TEST(every_game_has_a_title_and_every_variant_a_game) {
    for (int i = 0; isolde_game_at(i); i++) {
        const isolde_game *game = isolde_game_at(i);
        char name[32];
        snprintf(name, sizeof name, "%s%s", game->name, game->usual_side ? "6x5" : "");
        isolde_position *position = position_at(name, NULL, NULL);
        CHECK(isolde_position_describe(position)->game == game);
        isolde_position_destroy(position);
    }
    for (int i = 0; isolde_variant_name(i); i++) {
        isolde_position *position = position_at(isolde_variant_name(i), NULL, NULL);
        const isolde_variant *variant = isolde_position_describe(position);
        CHECK(!strncmp(variant->name, variant->game->name, strlen(variant->game->name)));
        isolde_position_destroy(position);
    }
    isolde_position *position = position_at("TwoRooks6x5", NULL, NULL);
    const isolde_variant *variant = isolde_position_describe(position);
    CHECK_TEXT(variant->title, "Two rooks 6×5");
    CHECK(variant->width == 6 && variant->height == 5 && variant->pieces == 2 && variant->letter == 'R');
    CHECK_TEXT(variant->heuristics[0], "best");
    isolde_position_destroy(position);
}

TEST(a_diagram_gives_its_position_back_in_every_variant) {
    for (int i = 0; isolde_variant_name(i); i++) {
        isolde_position *position = position_at(isolde_variant_name(i), NULL, NULL), *copy;
        isolde_position_copy(position, &copy, NULL);
        static char moves[1 << 14];
        while (isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, moves, sizeof moves)) {
            CHECK_INT(isolde_position_ending(position), ISOLDE_NOT_ENDED);
            moves[strcspn(moves, " ")] = '\0';
            REQUIRE(!isolde_position_push(position, moves, NULL));
            isolde_diagram diagram;
            CHECK_INT(isolde_position_diagram(position, &diagram, NULL), ISOLDE_OK);
            CHECK_INT(isolde_position_set_diagram(copy, &diagram, NULL), ISOLDE_OK);
            char fens[2][256];
            isolde_position_fen(position, fens[0], sizeof fens[0]);
            isolde_position_fen(copy, fens[1], sizeof fens[1]);
            CHECK_TEXT(fens[1], fens[0]);
        }
        CHECK(isolde_position_ending(position) != ISOLDE_NOT_ENDED);
        isolde_position_destroy(position);
        isolde_position_destroy(copy);
    }
}

TEST(a_bad_diagram_is_refused) {
    const isolde_diagram bad[] = {{.cells = "Q.q", .origin = -1},  {.cells = "Q/q.", .origin = -1},
                                  {.cells = "QQq.", .origin = -1}, {.cells = "Q.q.", .origin = 4},
                                  {"Q.q.", "1", .origin = -1},     {"Q.q.", .side = 2, .origin = -1}};
    isolde_position *position = position_at("queen2x2", NULL, NULL);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK_INT(isolde_position_set_diagram(position, &bad[i], NULL), ISOLDE_INVALID_FEN);
    CHECK_INT(isolde_position_set_diagram(position, &(isolde_diagram){"Q*q.", .origin = -1}, NULL),
              ISOLDE_OK);
    char map[ISOLDE_MAX_SQUARES + 1];
    isolde_position_map(position, ISOLDE_MAP_TERRITORY, map, sizeof map);
    CHECK_TEXT(map, "...=");
    CHECK_INT(isolde_position_map(position, ISOLDE_MAP_WINNING_LINE, map, sizeof map), 0);
    isolde_position_destroy(position);
}

TEST(each_ending_is_told_from_the_others) {
    const struct {
        const char *variant, *fen, *moves;
        isolde_ending ending;
    } cases[] = {
        {"queen2x2", "**/Qq w", NULL, ISOLDE_ENDED_NO_MOVE},
        {"queen2x2", "**/Q* b", NULL, ISOLDE_ENDED_NO_START},
        {"sumo3x3", "3/3/1Qq w", "b1c1", ISOLDE_ENDED_SHOVED_OFF},
        {"bonzee", "9/9/9/9/PPP6 b", NULL, ISOLDE_ENDED_NO_PIECE},
        {"bonzee", "p8/9/9/9/P8 w - - 10 9", NULL, ISOLDE_ENDED_NO_CAPTURE},
        {"tictactoe", NULL, "a1 a2 b1 b2 c1", ISOLDE_ENDED_LINE},
        {"quarto", "4/4/4/ABCD w", NULL, ISOLDE_ENDED_LINE},
        {"tictactoe", NULL, "a1 b2 c3 b1 b3 a3 c1 c2 a2", ISOLDE_ENDED_BOARD_FULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        isolde_position *position = position_at(cases[i].variant, cases[i].fen, cases[i].moves);
        CHECK_INT(isolde_position_ending(position), cases[i].ending);
        isolde_position_destroy(position);
    }
}

TEST(a_file_of_games_is_read_and_written_without_loss) {
    const char *moves = "{first} 1. a1! $14 {good} ({or} 1. b2 a1 (1... c3?)) 1... a2 {é} 0-1\n\n";
    char file[512], written[512];
    snprintf(file, sizeof file,
             "[White \"A \\\"B\\\"\"]\n\n%s[Event \"2\"]\n\n1. a1 a1 *\n\n[Event \"3\"]\n\nb2 *", moves);
    isolde_pgn_reader *reader;
    const isolde_record *record;
    size_t length;
    REQUIRE(!isolde_pgn_open(file, strlen(file), "tictactoe", &reader, NULL));
    REQUIRE(!isolde_pgn_read(reader, &record, NULL) && record);
    CHECK_INT(isolde_position_plies(record->position), 2);
    CHECK_INT(record->result, ISOLDE_SECOND_WINS);
    CHECK_TEXT(record->tags[0].value, "A \"B\"");
    CHECK_INT(isolde_pgn_write(record, written, sizeof written, &length, NULL), ISOLDE_OK);
    CHECK_INT(length, strlen(written));
    CHECK_CONTAINS(written, moves);
    CHECK_CONTAINS(written, "[White \"A \\\"B\\\"\"]\n");

    isolde_record changed = *record;
    changed.token_count = 2;
    CHECK_INT(isolde_pgn_write(&changed, NULL, 0, &length, &error), ISOLDE_INVALID_PGN);
    CHECK_CONTAINS(error.message, "do not spell the game's moves");
    changed.token_count = 0;
    CHECK_INT(isolde_pgn_write(&changed, written, sizeof written, &length, NULL), ISOLDE_OK);
    CHECK_CONTAINS(written, "\n\n1. a1 a2 0-1\n\n");
    changed.tags = &(isolde_tag){"Two words", ""};
    CHECK_INT(isolde_pgn_write(&changed, NULL, 0, &length, NULL), ISOLDE_INVALID_PGN);

    CHECK_INT(isolde_pgn_read(reader, &record, &error), ISOLDE_INVALID_PGN);
    CHECK_CONTAINS(error.message, "game 2, move 1... (line 7): illegal move 'a1'");
    CHECK_CONTAINS(isolde_pgn_source(reader), "[Event \"2\"]\n\n1. a1 a1 *");
    CHECK(!isolde_pgn_read(reader, &record, NULL) && record && record->token_count == 1);
    CHECK(!isolde_pgn_read(reader, &record, NULL) && !record);
    isolde_pgn_close(reader);
}

TEST(a_variation_may_come_before_any_move_and_one_without_moves_becomes_comments) {
    static const char *const cases[][2] = {
        {"(1. b2 a1) 0-1", "\n(1. b2 a1) 0-1\n"},
        {"(a remark) 1. b2 *", "\n{a remark} 1. b2 *\n"},
        {"1. b2 ({a comment}) *", "\n1. b2 {a comment} *\n"},
        {"1. b2 ( {one} {two} ) *", "\n1. b2 {one} {two} *\n"},
        {"1. b2 (1. z9 {why}) *", "\n1. b2 {1. z9 (why)} *\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char file[128], written[512];
        snprintf(file, sizeof file, "[Event \"1\"]\n\n%s", cases[i][0]);
        isolde_pgn_reader *reader;
        const isolde_record *record;
        REQUIRE(!isolde_pgn_open(file, strlen(file), "tictactoe", &reader, NULL));
        REQUIRE(!isolde_pgn_read(reader, &record, NULL) && record);
        CHECK_INT(isolde_pgn_write(record, written, sizeof written, &(size_t){0}, NULL), ISOLDE_OK);
        CHECK_CONTAINS(written, cases[i][1]);
        isolde_pgn_close(reader);
    }
}

TEST(a_review_proves_results_and_spreads_those_that_are_known) {
    isolde_engine *engine = engine_with("OwnBook", "false");
    isolde_position *position = position_at("tictactoe", NULL, "b2 b1 a1");
    isolde_result results[4] = {[2] = ISOLDE_FIRST_WINS, [3] = ISOLDE_UNDECIDED};
    CHECK_INT(isolde_engine_review(engine, position, 0, NULL, results, 3, NULL), ISOLDE_INVALID_ARGUMENT);
    isolde_result known[4] = {[3] = ISOLDE_FIRST_WINS};
    CHECK_INT(isolde_engine_review(engine, position, 0, known, results, 4, NULL), ISOLDE_OK);
    CHECK(!memcmp(results, (isolde_result[]){0, 0, ISOLDE_FIRST_WINS, ISOLDE_FIRST_WINS}, sizeof results));
    CHECK_INT(isolde_engine_review(engine, position, 60000, NULL, results, 4, NULL), ISOLDE_OK);
    CHECK(!memcmp(results, (isolde_result[]){ISOLDE_DRAW, ISOLDE_DRAW, ISOLDE_FIRST_WINS, ISOLDE_FIRST_WINS},
                  sizeof results));
    isolde_position_destroy(position);
    isolde_engine_destroy(engine, NULL);
}

TEST(a_tree_comes_as_json_or_dot_within_its_limit) {
    isolde_engine *engine = engine_with("Algorithm", "minimax");
    isolde_position *position = position_at("tictactoe", NULL, "b2");
    const char *text;
    REQUIRE(!isolde_engine_tree(engine, position, 2, 100, ISOLDE_TREE_JSON, &text, NULL));
    CHECK_CONTAINS(text, "\"algorithm\":\"minimax\",\"depth\":2,\"nodes\":65");
    REQUIRE(!isolde_engine_tree(engine, position, 1, 100, ISOLDE_TREE_DOT, &text, NULL));
    CHECK_CONTAINS(text, "digraph tree {");
    CHECK_INT(isolde_engine_tree(engine, position, 2, 64, ISOLDE_TREE_JSON, &text, NULL),
              ISOLDE_INVALID_ARGUMENT);
    isolde_position_destroy(position);
    isolde_engine_destroy(engine, NULL);
}

// ThreadSanitizer and emulators do not support new threads in the child of a process that has some.
#ifndef SANITIZED
static bool solves(isolde_engine *engine, const char *moves, isolde_result result) {
    isolde_position *position = position_at("tictactoe", NULL, moves);
    const isolde_report *report;
    bool is_right = !isolde_engine_solve(engine, position, NULL, NULL, NULL, &report, NULL) &&
                    report->lines[0]->result == result;
    isolde_position_destroy(position);
    return is_right;
}

TEST(a_forked_child_gets_right_answers_from_its_copy_of_an_engine) {
    static const char *const thread_counts[] = {"1", "2", "3"};
    for (int i = 0; i < 6; i++) {
        isolde_engine *engine = engine_with("Threads", thread_counts[i / 2]);
        CHECK(solves(engine, "b2 a1", ISOLDE_DRAW));
        pid_t child = fork();
        if (!child) {
            alarm(60); // A hang becomes a failure.
            bool is_right = i % 2 || solves(engine, "b2 b1", ISOLDE_FIRST_WINS);
            _exit(!is_right || isolde_engine_destroy(engine, NULL));
        }
        int status = -1;
        waitpid(child, &status, 0);
        CHECK_INT(status, 0);
        CHECK(solves(engine, "a1 b2", ISOLDE_DRAW));
        isolde_engine_destroy(engine, NULL);
    }
}
#endif
