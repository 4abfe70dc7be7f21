// Bad input, odd input and a system that refuses: an error names the cause, and the engine carries on.
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/compiler.h"
#include "harness/client.h"
#include "harness/mirror.h"

typedef struct {
    const char *input, *cause;
} Refusal;

TEST(a_bad_go_gives_an_error_and_one_legal_move) {
    static const Refusal cases[] = {
        {"go movetime abc", "'abc'"},
        {"go depht 5", "'depht'"},
        {"go depth", "'depth'"},
        {"go depth 5 6", "'6'"},
        {"go nodes 1e6", "'1e6'"},
        {"go wtime 1.5 btime 1", "'1.5'"},
        {"go infinite nodes -", "'-'"},
        {"go ponder x", "'x'"},
        {"go searchmoves", "'searchmoves'"},
        {"go searchmoves d4 z9", "z9"},
        {"go btime 1000", "wtime"},
        {"go winc 10 movestogo 5", "wtime"},
        {"go perft -1", "'-1'"},
        {"go perft 2 infinite", "'infinite'"},
    };
    Game game = mirror_open("queen7x7", NULL, "");
    Client client = client_start();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        client_send(&client, "%s\nisready", cases[i].input);
        const char *output = client_until(&client, "readyok");
        CHECK_CONTAINS(find_line(output, ERROR_PREFIX, 0), cases[i].cause);
        check_answer(&game, output);
    }
    CHECK_INT(client_finish(&client).status, 1);
    mirror_close(&game);
}

TEST(a_bad_position_leaves_none_until_a_good_one_comes) {
    static const Refusal cases[] = {
        {"", "startpos or fen"},
        {"start", "'start'"},
        {"startpos d4", "'d4'"},
        {"fen", "FEN"},
        {"fen 7/7/7/7/7/7 w", "rank"},
        {"fen 7/7/7/7/7/7/8 w", "rank"},
        {"fen QQ5/7/7/7/7/7/6q w", "piece"},
        {"fen Q?5/7/7/7/7/7/6q w", "?"},
        {"fen Q6/7/7/7/7/7/6q", "side"},
        {"fen Q6/7/7/7/7/7/6q x", "x"},
        {"startpos moves d4 c2 e6", "e6"},
        {"startpos moves d4 d4", "d4"},
        {"startpos moves d4 c2 d5 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
         "'aaaa"},
    };
    Client client = client_start();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        client_send(&client, "position startpos moves d4 c2\nposition %s", cases[i].input);
        CHECK_CONTAINS(find_line(client_sync(&client), ERROR_PREFIX, 0), cases[i].cause);
        client_send(&client, "go infinite\nmove d5\nundo\nquery fen\nd\neval\nucinewgame\ngo depth 1");
        const char *output = client_sync(&client);
        CHECK_INT(count_lines(output, ERROR_PREFIX), 7);
        CHECK_INT(count_lines(output, "bestmove (none)"), 2);
        CHECK_INT(count_lines(output, "response unknown"), 1);
        CHECK_INT(count_lines(output, ""), 10);
        client_send(&client, "position startpos moves d4 c2 d5\nquery p1turn");
        CHECK_TEXT(client_sync(&client), "response false\n");
    }
    CHECK_INT(client_finish(&client).status, 1);
}

TEST(any_other_bad_command_changes_nothing) {
    static const Refusal cases[] = {
        {"positon startpos", "'positon'"},
        {"\x1B[A\xFF", "'\\x1B[A\\xFF'"},
        {"move", "move"},
        {"move d5 z9", "z9"},
        {"undo 3", "3"},
        {"undo -1", "'-1'"},
        {"undo one", "'one'"},
        {"undo 1 1", "'1'"},
        {"query", "question"},
        {"query winner", "'winner'"},
        {"debug maybe", "'maybe'"},
        {"bench 16", "'16'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char script[100];
        snprintf(script, sizeof script, "move d4 c2\n%s\nquery fen", cases[i].input);
        CHECK_CONTAINS(check_rejected(script, cases[i].cause), "response 7/7/7/3Q3/7/2q4/7 w");
    }
}

TEST(the_way_a_script_was_saved_does_not_matter) {
    static const char *const scripts[] = {
        "setoption name UCI_Variant value king3x3\r\nposition startpos moves a1 c3\r\ngo perft 2\r\n",
        "setoption name UCI_Variant value king3x3\rposition startpos moves a1 c3\rgo perft 2\r",
        "\357\273\277setoption name UCI_Variant value king3x3\nposition startpos moves a1 c3\ngo perft 2",
        ("\n \t\nsetoption\tname  UCI_Variant\tvalue king3x3 \n\n\tposition startpos  moves a1\tc3\t\n"
         " go perft 2 \n\n"),
        "SETOPTION NAME UCI_VARIANT VALUE KING3X3\nPOSITION STARTPOS MOVES A1 C3\nGO PERFT 2\n",
        "setoption name uci_variant value king3x3\nposition fen  2k/3/K2\tw  - -\t0 2 moves\ngo perft 2\n",
    };
    Run clean =
        run_script("setoption name UCI_Variant value king3x3\nposition startpos moves a1 c3\ngo perft 2");
    CHECK_CONTAINS(clean.output, "Nodes searched: 8\n");
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        Run run = run_bytes(scripts[i], strlen(scripts[i]));
        CHECK_TEXT(run.output, clean.output);
        CHECK_INT(run.status, 0);
    }
}

TEST(a_script_in_utf16_is_named_once) {
    const char *script = "uci\r\nposition startpos\r\nd\r\n";
    for (int form = 0; form < 4; form++) {
        int big_endian = form % 2, start = form < 2 ? 0 : 2;
        unsigned char bytes[100] = {big_endian ? 0xFE : 0xFF, big_endian ? 0xFF : 0xFE};
        for (int i = 0; script[i]; i++) bytes[2 + 2 * i + big_endian] = (unsigned char)script[i];
        Run run = run_bytes(bytes + start, 2 * strlen(script) + 2 - (size_t)start);
        CHECK_CONTAINS(find_line(run.output, ERROR_PREFIX, 0), "UTF-16");
        CHECK_INT(count_lines(run.output, ""), 1);
        CHECK_INT(run.status, 1);
    }
}

TEST(a_nul_byte_does_not_cut_a_command_short) {
    static const char script[] = "position startpos moves d4\0 c2\ngo depth 1\n";
    Run run = run_bytes(script, sizeof script - 1);
    CHECK_CONTAINS(find_line(run.output, ERROR_PREFIX, 0), "NUL");
    CHECK_TEXT(find_line(run.output, "", -1), "bestmove (none)");
}

// Bounds the peak resident memory of every child of this test so far.
static void check_peak_memory(long megabytes) {
#if defined(__linux__) && !defined(SANITIZED)
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    CHECK_THAT(usage.ru_maxrss < megabytes * 1024, "%ld KB were resident", usage.ru_maxrss);
#else
    (void)megabytes;
#endif
}

TEST(a_huge_line_costs_one_short_error) {
    static const char *const beginnings[] = {"", "go depth 1 ", "position startpos moves "};
    static char filler[1 << 16];
    memset(filler, 'x', sizeof filler);
    Client client = client_start();
    client_send(&client, "setoption name Hash value 1");
    for (int i = 0; i < COUNT_OF(beginnings); i++) {
        CHECK(process_write(&client, beginnings[i], strlen(beginnings[i]), NO_DEADLINE));
        for (int k = 0; k < (i ? 1 : 256); k++)
            CHECK(process_write(&client, filler, sizeof filler, NO_DEADLINE));
        client_send(&client, "\nquery p1turn");
        const char *output = client_sync(&client), *error = find_line(output, ERROR_PREFIX, 0);
        CHECK_CONTAINS(error, "longer than 65536 bytes");
        CHECK(strlen(error) < 200);
        CHECK_INT(count_lines(output, "bestmove"), i == 1);
        CHECK_INT(count_lines(output, "response true"), i != 2);
        CHECK_INT(count_lines(output, ERROR_PREFIX), i == 2 ? 2 : 1);
    }
    CHECK_INT(client_finish(&client).status, 1);
    check_peak_memory(12);
}

TEST(a_flood_of_commands_waits_in_bounded_memory) {
    Client client = client_start();
    client_send(&client, NO_BOOK "setoption name Hash value 1\ngo movetime 200");
    for (int i = 0; i < 500; i++) client_send(&client, "query p1turn %60000s", "");
    Run run = client_finish(&client);
    CHECK_INT(count_lines(run.output, "response true"), 500);
    CHECK_INT(run.status, 0);
    check_peak_memory(20);
}

TEST(memory_stays_near_hash) {
    Run run =
        run_script("setoption name Hash value 32\ngo nodes 300000\nsetoption name Hash value 24\nucinewgame\n"
                   "setoption name Threads value 4\ngo nodes 300000\n"
                   "setoption name UCI_Variant value knight11x9\ngo nodes 300000");
    CHECK_INT(count_lines(run.output, "bestmove"), 3);
    check_peak_memory(32 + 16);
}

#if defined(__linux__) && !defined(SANITIZED)
TEST(what_the_system_refuses_leaves_the_old_setting) {
    static const char *const requests[] = {"Hash value 4096", "Hash value 1048576", "Threads value 256"};
    Client client = client_start_shell("ulimit -v 150000 && exec \"$0\"");
    client_send(&client, "setoption name Hash value 1\ngo nodes 50000");
    const char *before = find_line(client_until(&client, "bestmove"), "info depth", -1);
    for (int i = 0; i < COUNT_OF(requests); i++) {
        client_send(&client, "setoption name %s\nucinewgame\ngo nodes 50000", requests[i]);
        const char *output = client_until(&client, "bestmove"), *after = find_line(output, "info depth", -1);
        CHECK_CONTAINS(find_line(output, ERROR_PREFIX, 0), i < 2 ? "Hash" : "Threads");
        CHECK_INT(number_after(after, "hashfull"), number_after(before, "hashfull"));
        CHECK_INT(number_after(after, "nodes"), number_after(before, "nodes"));
        CHECK_TEXT(strstr(after, " pv "), strstr(before, " pv "));
    }
    CHECK_INT(client_finish(&client).status, 1);
}
#endif

TEST(output_that_cannot_be_written_ends_the_engine) {
    static const char *const commands[] = {"uci", "go infinite", "go perft 1", "isready"};
    const char *full =
        access("/dev/full", W_OK) == 0 ? "exec \"$0\" 2>&1 >/dev/full" : "exec \"$0\" 2>&1 1</dev/null";
    for (int i = 0; i < 2 * COUNT_OF(commands); i++) {
        Client client = client_start_shell(i % 2 ? full : "exec \"$0\" 2>&1 >&-");
        client_send(&client, "%s", commands[i / 2]);
        Run run = client_await_exit(&client);
        CHECK_CONTAINS(run.output, "cannot write");
        CHECK_INT(run.status, 1);
    }
    CHECK_INT(run_shell("\"$0\" --version >&- 2>/dev/null").status, 1);
}

TEST(a_reader_that_leaves_ends_the_engine) {
    Client client = client_start_shell("exec \"$0\" 2>/dev/null");
    close(client.output.descriptor);
    client.output.descriptor = -1;
    client_send(&client, "go infinite");
    CHECK_INT(process_wait(&client, NO_DEADLINE), 1);
    process_close(&client);
}
