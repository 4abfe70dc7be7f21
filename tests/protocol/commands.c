// Options, notations, the two dialects and the command line.
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "base/version.h"
#include "harness/client.h"
#include "harness/mirror.h"

static const char *last_line(Run run) {
    return find_line(run.output, "", -1);
}

// Sends the default, the least value, and each word of a combo's list.
static void try_listed_values(Client *client, const char *line) {
    const char *cursor = line + strlen("option name");
    char name[64];
    word_copy(word_until(&cursor, "type", NULL), name, sizeof name);
    if (word_is(word_next(&cursor), "button")) client_send(client, "setoption name %s", name);
    for (Word key; (key = word_next(&cursor)).length;) {
        Word value = word_next(&cursor);
        if (!word_is(key, "max"))
            client_send(client, "setoption name %s value %.*s", name, (int)value.length, value.start);
    }
}

TEST(every_listed_option_takes_its_listed_values) {
    const char *list = run_script("uci").output;
    CHECK(count_lines(list, "option name") >= 8);
    for (int i = 0; i < count_lines(list, "option name"); i++) {
        Client client = client_start(); // What one option takes may depend on another.
        try_listed_values(&client, find_line(list, "option name", i));
        Run run = client_finish(&client);
        CHECK_INT(count_lines(run.output, "info string WARNING"), 0);
        CHECK_TEXT(find_line(run.output, ERROR_PREFIX, 0), "");
        CHECK_INT(run.status, 0);
    }
}

TEST(a_bad_option_value_is_named) {
    static const char *const cases[][2] = {
        {"setoption", "name"},
        {"setoption Hash 16", "'Hash'"},
        {"setoption name", "name"},
        {"setoption name Hash", "value"},
        {"setoption name Hash 16", "'value'"},
        {"setoption name Hash value 0", "'0'"},
        {"setoption name Hash value 16MB", "'16MB'"},
        {"setoption name Hash value 4294967312", "'4294967312'"},
        {"setoption name Threads value 257", "from 1 to 256"},
        {"setoption name MultiPV value 2 3", "'2 3'"},
        {"setoption name Move Overhead value -1", "'-1'"},
        {"setoption name Ponder value yes", "'yes'"},
        {"setoption name Notation value san", "auto plain fairy"},
        {"setoption name UCI_Variant value chess", "chess"},
        {"setoption name UCI_Variant value queen12x12", "128"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) check_rejected(cases[i][0], cases[i][1]);
    CHECK_CONTAINS(
        check_rejected("move d4\nsetoption name UCI_Variant value queen1x1\nquery fen", "UCI_Variant"),
        "response 7/7/7/3Q3/7/7/7 b");
}

TEST(the_habits_of_real_clients_pass) {
    Run run =
        run_script("uci\nuci\nstop\nsetoption name VariantPath value /some where/variants.ini\n"
                   "setoption name clear hash value true\nucinewgame\nposition startpos moves\nisready");
    CHECK_INT(count_lines(run.output, "uciok"), 2);
    CHECK_CONTAINS(run.output, "uciok\ninfo string WARNING: unknown option 'VariantPath'\nreadyok\n");
    CHECK_INT(run.status, 0);
}

TEST(a_new_game_and_clear_hash_forget_earlier_searches) {
    static const char *const commands[] = {"ucinewgame", "uginewgame", "setoption name Clear Hash",
                                           "isready"};
    Client client = client_start();
    client_send(&client, "setoption name Hash value 2\nmove d4 c2\ngo depth 6");
    int64_t fresh = number_after(find_line(client_until(&client, "bestmove"), "info depth", -1), "nodes");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        client_send(&client, "%s\ngo depth 6", commands[i]);
        int64_t nodes = number_after(find_line(client_until(&client, "bestmove"), "info depth", -1), "nodes");
        CHECK_THAT((nodes == fresh) == (i < 3), "after %s: %d nodes", commands[i], (int)nodes);
    }
    client_finish(&client);
}

TEST(notation_follows_the_handshake_unless_it_is_set) {
    static const struct {
        const char *setup;
        bool is_fairy;
    } cases[] = {
        {"", false},
        {"uci", true},
        {"ugi", false},
        {"uci\nugi", false},
        {"uci\nsetoption name Notation value plain", false},
        {"setoption name Notation value FAIRY\nugi", true},
        {"setoption name Notation value plain\nuci\nsetoption name Notation value auto", true},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_script(NO_BOOK "%s\ngo depth 1 searchmoves d4\nmove Q@d4 c2\ngo perft 1 searchmoves d5",
                             cases[i].setup);
        CHECK_CONTAINS(run.output, cases[i].is_fairy ? " pv Q@d4\nbestmove Q@d4\nd4d5,d5d4: 1\n"
                                                     : " pv d4\nbestmove d4\nd4d5: 1\n");
    }
}

TEST(input_takes_every_spelling) {
    static const char *const spellings[] = {"d4 c2 d4d5", "Q@d4 q@c2 d4d5,d5d4", "D4 C2 D5",
                                            "Q@d4,d4l4 c2 D4D5"};
    for (int i = 0; i < COUNT_OF(spellings); i++)
        CHECK_CONTAINS(run_script("position startpos moves %s\nquery fen", spellings[i]).output,
                       "response 7/7/3Q3/3*3/7/2q4/7 b");
}

TEST(bestmove_names_a_reply_only_with_ponder_on_under_uci) {
    CHECK(!strstr(last_line(run_script("uci\ngo depth 3")), "ponder"));
    CHECK(!strstr(last_line(run_script("ugi\nsetoption name Ponder value true\ngo depth 3")), "ponder"));
    Run run = run_script("uci\nsetoption name Ponder value true\nmove d4 c2\ngo depth 3");
    const char *line = find_line(run.output, "info depth", -1);
    CHECK_TEXT(word_after(last_line(run), "ponder"), word_after(line, word_after(line, "pv")));
    CHECK(*word_after(last_line(run), "ponder"));
}

// `position` reuses the current game where it only adds moves, and that must never show.
TEST(position_does_not_depend_on_what_came_before) {
    static const char *const histories[] = {
        "position startpos moves a1",
        "position startpos moves a10",
        "position startpos moves a10 b2 a9",
        "position startpos moves a10\nmove c3",
        "position startpos moves a10\nundo",
        "position startpos moves a10\nsetoption name UCI_Variant value queen3x10",
        "position startpos moves a10\nposition startpos moves a10 c3 z9",
        "position startpos",
    };
    for (int i = 0; i < COUNT_OF(histories); i++)
        CHECK_CONTAINS(
            run_script(
                "setoption name UCI_Variant value queen3x10\n%s\nposition startpos moves a10 b2\nquery fen",
                histories[i])
                .output,
            "response Q2/3/3/3/3/3/3/3/1q1/3 w");
}

TEST(a_finished_game_has_a_result_and_no_move) {
    static const char *const cases[][4] = {
        {"tictactoe", "startpos moves a1 a2 b1 b2 c1", "p1win", "mate 0"},
        {"tictactoe", "startpos moves a1 a2 b1 b2 c3 c2", "p2win", "mate 0"},
        {"tictactoe", "startpos moves b2 a1 a2 c2 b1 b3 c1 a3 c3", "draw", "cp 0"},
        {"udacity11x9", "fen n10/2*8/1*9/11/5N5/11/11/11/11 w", "p1win", "cp 20000"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run =
            run_script("setoption name UCI_Variant value %s\nposition %s\nquery gameover\nquery result\n"
                       "query moves\ngo depth 5\ngo perft 1",
                       cases[i][0], cases[i][1]);
        char expected[200];
        snprintf(expected, sizeof expected,
                 "\nresponse true\nresponse %s\nresponse\ninfo depth 0 score %s\nbestmove (none)\n\nNodes "
                 "searched: 0\n",
                 cases[i][2], cases[i][3]);
        CHECK_TEXT(strchr(run.output, '\n'), expected);
    }
}

TEST(a_ugi_referee_can_play_a_whole_game) {
    Game game = mirror_open("knight5x5", NULL, "");
    Text position = {0};
    text_add(&position, "position startpos moves");
    Client client = client_start();
    client_send(&client, "ugi\nsetoption name UCI_Variant value knight5x5\nuginewgame");
    CHECK_CONTAINS(client_sync(&client), "ugiok\ninfo string knight5x5: ");
    for (Error error; position_outcome(game.variant, &game.current) == OUTCOME_UNKNOWN;) {
        client_send(&client, "%s\nquery gameover\nquery result\n%s\nquery p1turn", position.data,
                    position.data);
        CHECK_TEXT(client_sync(&client), game.ply_count % 2
                                             ? "response false\nresponse none\nresponse false\n"
                                             : "response false\nresponse none\nresponse true\n");
        client_send(&client, "go p1time 50 p2time 50 p1inc 1 p2inc 1");
        const char *move = word_after(client_until(&client, "bestmove"), "bestmove");
        REQUIRE(game_push_text(&game, move, &error));
        text_format(&position, " %s", move);
    }
    client_send(&client, "%s\nquery result", position.data);
    CHECK_TEXT(client_finish(&client).output, game.ply_count % 2 ? "response p1win\n" : "response p2win\n");
    text_free(&position);
    mirror_close(&game);
}

TEST(arguments_are_commands) {
    Run run = run_shell("echo uci | \"$0\" move d4 \\; query 'p1turn;go' perft 0");
    CHECK_TEXT(run.output, "response false\n\nNodes searched: 1\n");
    CHECK_INT(run.status, 0);
    CHECK_TEXT(run_shell("\"$0\" --version").output, "isolde " ISOLDE_VERSION "\n");
    CHECK_CONTAINS(run_shell("\"$0\" --help").output, run_script("help").output);
    run = run_shell("\"$0\" --verbose");
    CHECK_CONTAINS(run.output, "'--verbose'");
    CHECK_INT(run.status, 1);
}

TEST(bench_ends_with_its_totals) {
    Run run = run_script("bench\nquit");
    int64_t sum = 0;
    for (int i = 0; i < count_lines(run.output, "") - 1; i++) {
        const char *cursor = find_line(run.output, "", i);
        word_next(&cursor);
        if (word_is(word_next(&cursor), "depth")) word_next(&cursor);
        int64_t nodes = 0;
        CHECK(word_to_int(word_next(&cursor), &nodes));
        sum += nodes;
    }
    char expected[100];
    snprintf(expected, sizeof expected, "%lld nodes %lld nps", (long long)sum,
             (long long)number_after(last_line(run), "nodes"));
    CHECK_TEXT(last_line(run), expected);
    CHECK(sum > 0);
}

TEST(the_drawn_board_shows_the_piece_in_hand) {
    CHECK_CONTAINS(run_script("setoption name UCI_Variant value quarto\nmove C\nd").output,
                   " a b c d   in hand: C\n");
}

#define KING_FILE "setoption name EvalFile value tests/formats/king4x3.net\n"
#define VARIANT(name) "setoption name UCI_Variant value " name "\n"
#define KING_EVAL "position fen 4/K1k1/*3 b\neval"

TEST(an_eval_file_is_used_in_any_order_or_the_client_is_told) {
    static const struct {
        const char *script;
        bool is_used;
        int errors, warnings;
    } cases[] = {
        {VARIANT("king4x3") KING_FILE "ucinewgame\n" VARIANT("KING4x3"), true, 0, 0},
        {VARIANT("king4x3") KING_FILE VARIANT("king4x3corners"), true, 0, 0},
        {"ugi\n" KING_FILE "isready\n" VARIANT("king4x3") VARIANT("king4x3"), true, 0, 0},
        {VARIANT("king4x3") KING_FILE VARIANT("chess"), true, 1, 0},
        {VARIANT("quarto") KING_FILE "go depth 1\n" VARIANT("king4x3"), true, 1, 0},
        {KING_FILE VARIANT("king4x4") VARIANT("king4x3"), true, 1, 0},
        {KING_FILE "go depth 1\ngo depth 1\n" VARIANT("king4x3"), true, 1, 0},
        {KING_FILE "eval\n" VARIANT("king4x3"), true, 1, 0},
        {KING_FILE "setoption name EvalFile value <empty>\n" VARIANT("king4x3"), false, 0, 0},
        {VARIANT("king4x3") KING_FILE VARIANT("king4x4") VARIANT("king4x3"), false, 0, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_script("%s" KING_EVAL, cases[i].script);
        CHECK_THAT((number_after(find_line(run.output, "Total", -1), "cp") == 1101) == cases[i].is_used &&
                       count_lines(run.output, ERROR_PREFIX) == cases[i].errors &&
                       count_lines(run.output, "info string WARNING") == cases[i].warnings &&
                       run.status == cases[i].errors,
                   "%s gave:\n%s", cases[i].script, run.output);
    }
}

TEST(every_query_gets_one_response) {
    static const char *const cases[][2] = {
        {"query winner", "response unknown"},
        {"query", "response unknown"},
        {"query gameover now", "response unknown"},
        {"position startpos moves d4 d4\nquery p1turn", "response false"},
        {"position startpos moves d4 d4\nquery GameOver", "response true"},
        {"position fen 7/7 w\nquery result", "response none"},
        {"position\nquery moves", "response"},
        {"position\nquery fen", "response unknown"},
        {"position\nquery winner", "response unknown"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_script("ugi\n%s", cases[i][0]);
        CHECK_INT(count_lines(run.output, "response"), 1);
        CHECK_TEXT(find_line(run.output, "", -1), cases[i][1]);
        CHECK_INT(run.status, 1);
    }
}

TEST(a_textbook_agent_claims_no_draw_from_a_uci_referee) {
    static const char *const cases[][3] = {
        {"uci", "startpos\ngo depth 1 searchmoves b2", "score cp 0 "},
        {"uci", "startpos moves a1 a2 b1 b2\ngo depth 1 searchmoves c1", "score cp 20000 "},
        {"ugi", "startpos moves a1 a2 b1 b2\ngo depth 1 searchmoves c1", "score cp 0 "},
        {"uci", "startpos moves b2 a1 a2 c2 b1 b3 c1 a3\ngo depth 1", "score cp 0 "},
    };
    static const char *const pvs[] = {" pv P@b2 P@a1", " pv P@c1", " pv c1", " pv P@c3"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_script("%s\n" VARIANT("tictactoe") "setoption name Algorithm value random\nposition %s",
                             cases[i][0], cases[i][1]);
        const char *line = find_line(run.output, "info depth", -1);
        CHECK_CONTAINS(line, cases[i][2]);
        CHECK_TEXT(strstr(line, " pv"), pvs[i]);
    }
}

// White's only move leaves it stuck, so Black has won with the turn.
TEST(a_game_lost_by_its_last_move_is_scored_for_a_uci_referee) {
#define LAST_MOVE "uci\n" VARIANT("udacity11x9") "position fen 10n/11/11/11/*1*8/3*7/11/2**7/N1*8 w"
    Run run = run_script(LAST_MOVE "\nsetoption name Algorithm value random\ngo depth 1 searchmoves b3");
    CHECK_CONTAINS(run.output, "score cp -20000 ");
    run = run_script(LAST_MOVE " moves b3\ngo depth 1");
    CHECK_CONTAINS(run.output, "info depth 0 score cp 20000\nbestmove (none)\n");
    run = run_script(LAST_MOVE " moves b3\ngo wtime 900 btime 900 winc 10 binc 10\ngo movetime 900\n"
                               "ugi\ngo p1time 900 p2time 900");
    CHECK_TEXT(find_line(run.output, "info depth", 0), "info depth 0 score mate 1 pv 0000");
    CHECK_INT(count_lines(run.output, "info depth 0 score cp 20000"), 2);
    run = run_script(LAST_MOVE " moves b3\nsetoption name ClaimWin value true\ngo depth 1");
    CHECK_CONTAINS(run.output, "info depth 0 score mate 1 pv 0000\nbestmove (none)\n");
    run = run_script(
        VARIANT("tictactoe") "setoption name ClaimWin value true\nmove a1 a2 b1 b2 c1\ngo depth 1");
    CHECK_CONTAINS(run.output, "info depth 0 score mate 0\n");
}
