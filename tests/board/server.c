// isolde-board's server, over sockets. tests/board/ drives its page.
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "board/http.h"
#include "board/server.h"
#include "harness/scratch.h"

enum { TIMEOUT_US = 30 * 1000 * 1000 };

typedef struct {
    Client process;
    int port;
    Text answer; // The latest.
} Board;

static Board await_address(Client process) {
    const char *address = strstr(client_until(&process, "The board is at"), "http://127.0.0.1:");
    if (!address) abort();
    return (Board){.process = process, .port = (int)strtol(strrchr(address, ':') + 1, NULL, 10)};
}

static Board start(void) {
    return await_address(client_start_shell("exec \"$0-board\" --port 0 --no-browser"));
}

static int stop_with(Board *board, int signal_number) {
    kill(board->process.pid, signal_number);
    text_free(&board->answer);
    return client_await_exit(&board->process).status;
}

static void stop(Board *board) {
    CHECK_INT(stop_with(board, SIGTERM), 0);
}

static int send_text(const Board *board, const char *text) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)board->port),
                                  .sin_addr.s_addr = inet_addr("127.0.0.1")};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) abort();
    write_all(connection, text, strlen(text));
    return connection;
}

// Up to `awaited`, or to the end where that is NULL.
static const char *receive(Board *board, int connection, const char *awaited) {
    text_clear(&board->answer);
    char buffer[4096];
    for (ssize_t count; (count = read(connection, buffer, sizeof buffer)) > 0;) {
        text_add_word(&board->answer, (Word){buffer, (size_t)count});
        if (awaited && strstr(board->answer.data, awaited)) break;
    }
    if (!awaited) close(connection);
    return text_string(&board->answer);
}

// Each $ in the request stands for the port.
static const char *exchange(Board *board, const char *request) {
    Text text = {0};
    for (; *request; request++) {
        if (*request == '$')
            text_format(&text, "%d", board->port);
        else
            text_add_word(&text, (Word){request, 1});
    }
    int connection = send_text(board, text_string(&text));
    text_free(&text);
    return receive(board, connection, NULL);
}

static int send_call(const Board *board, const char *name, const char *body) {
    char request[1024];
    snprintf(request, sizeof request,
             "POST /api/%s HTTP/1.1\r\nHost: localhost:%d\r\nContent-Length: %zu\r\n\r\n%s", name,
             board->port, strlen(body), body);
    return send_text(board, request);
}

static const char *call(Board *board, const char *name, const char *body) {
    return receive(board, send_call(board, name, body), NULL);
}

TEST(board_serves_only_its_own_files_to_its_own_page) {
#define HOST "Host: 127.0.0.1:$\r\n"
    static const char *const cases[][2] = {
        {"GET / HTTP/1.1\r\n" HOST "\r\n", "<title>Isolde</title>"},
        {"GET /?a=b HTTP/1.1\r\nhost: LOCALHOST:$\r\n\r\n", "Content-Security-Policy: default-src 'self'"},
        {"GET /main.js HTTP/1.1\r\n" HOST "\r\n", "Content-Type: text/javascript"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Origin: http://127.0.0.1:$\r\n\r\n", "\"name\":\"queen7x7\""},
        {"GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 403"},
        {"GET / HTTP/1.1\r\nHost: board.example:$\r\n\r\n", "HTTP/1.1 403"},
        {"GET / HTTP/1.1\r\nHost: 127.0.0.1:$.example\r\n\r\n", "HTTP/1.1 403"},
        {"GET / HTTP/1.1\r\nHost: board.example\r\n" HOST "\r\n", "HTTP/1.1 403"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Origin: http://board.example\r\n\r\n", "HTTP/1.1 403"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Origin: http://127.0.0.1:1\r\n\r\n", "HTTP/1.1 403"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Origin: null\r\n\r\n", "HTTP/1.1 403"},
        {"GET /api/search HTTP/1.1\r\n" HOST "\r\n", "HTTP/1.1 405"},
        {"GET /Makefile HTTP/1.1\r\n" HOST "\r\n", "HTTP/1.1 404"},
        {"GET /../page/main.js HTTP/1.1\r\n" HOST "\r\n", "HTTP/1.1 404"},
        {"POST /api/open HTTP/1.1\r\n" HOST "Content-Length: 99999999999999999999\r\n\r\n", "HTTP/1.1 413"},
        {"POST /api/open HTTP/1.1\r\n" HOST "Content-Length: -1\r\n\r\n", "HTTP/1.1 400"},
        {"POST /api/open HTTP/1.1\r\n" HOST "Transfer-Encoding: chunked\r\n\r\n", "HTTP/1.1 400"},
        {"hello\r\n" HOST "\r\n", "HTTP/1.1 400"},
        {"GET / HTTP/1.1\r\nHost:\t127.0.0.1:$ \t\r\nOrigin: http://localhost:$ \r\n\r\n", "HTTP/1.1 200"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Content-Length: 14 \r\n\r\nvariant=quarto",
         "\"name\":\"quarto\""},
        {"\r\nGET / HTTP/1.1\nHost: localhost:$\n\n", "<title>Isolde</title>"},
        {"GET http://localhost:$/main.js HTTP/1.1\r\n" HOST "\r\n", "Content-Type: text/javascript"},
        {"GET http://localhost:$ HTTP/1.1\r\n" HOST "\r\n", "<title>Isolde</title>"},
        {"GET http://board.example/ HTTP/1.1\r\n" HOST "\r\n", "HTTP/1.1 403"},
        {"PUT / HTTP/1.1\r\n" HOST "\r\n", "Allow: GET, HEAD\r\n"},
        {"OPTIONS /api/game HTTP/1.1\r\n" HOST "\r\n", "Allow: POST\r\n"},
        {"POST /api/game HTTP/1.1\r\n" HOST "Expect: more\r\n\r\n", "HTTP/1.1 417"},
    };
    Board board = start();
    for (int i = 0; i < COUNT_OF(cases); i++) CHECK_CONTAINS(exchange(&board, cases[i][0]), cases[i][1]);
    char endless[HTTP_MAX_HEAD + 2] = {0};
    CHECK_CONTAINS(exchange(&board, memset(endless, 'x', sizeof endless - 1)), "HTTP/1.1 431");
    stop(&board);
}

TEST(board_answers_head_as_get_without_the_body) {
    static const char *const requests[] = {"/ HTTP/1.1\r\n" HOST, "/none HTTP/1.1\r\n" HOST,
                                           "/api/game HTTP/1.1\r\n" HOST, "/ HTTP/1.1\r\n"};
    Board board = start();
    for (int i = 0; i < COUNT_OF(requests); i++) {
        char request[128], head[512];
        snprintf(request, sizeof request, "HEAD %s\r\n", requests[i]);
        snprintf(head, sizeof head, "%s", exchange(&board, request));
        snprintf(request, sizeof request, "GET %s\r\n", requests[i]);
        const char *whole = exchange(&board, request), *body = strstr(whole, "\r\n\r\n") + 4;
        CHECK(strlen(head) == (size_t)(body - whole) && !strncmp(head, whole, strlen(head)));
        CHECK_INT(strtol(strstr(whole, "Content-Length:") + strlen("Content-Length:"), NULL, 10),
                  strlen(body));
    }
    stop(&board);
}

TEST(board_asks_for_a_body_that_is_held_back_unless_it_refuses_it) {
#define EXPECT "Expect: 100-Continue\r\nContent-Length: "
    Board board = start();
    char head[128];
    snprintf(head, sizeof head, "POST /api/game HTTP/1.1\r\nHost: localhost:%d\r\n" EXPECT "14\r\n\r\n",
             board.port);
    int connection = send_text(&board, head);
    CHECK_TEXT(receive(&board, connection, "\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
    write_all(connection, "variant=quarto", 14);
    CHECK_CONTAINS(receive(&board, connection, NULL), "\"name\":\"quarto\"");
    CHECK(
        !strstr(exchange(&board, "POST /api/open HTTP/1.1\r\n" HOST EXPECT "99999999\r\n\r\n"), "Continue"));
    CHECK(!strstr(exchange(&board, "POST /api/game HTTP/1.0\r\n" HOST EXPECT "1\r\n\r\n&"), "Continue"));
    stop(&board);
}

TEST(board_listens_on_loopback_only) {
    Server server = {0};
    Error error;
    CHECK(server_listen(&server, 0, &error));
    struct sockaddr_in address = {0};
    getsockname(server.listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    CHECK_INT(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
    close(server.listener);
}

TEST(board_answers_while_clients_stall) {
    Board board = start();
    int stalled[SERVER_MAX_CONNECTIONS + 8];
    for (int i = 0; i < COUNT_OF(stalled); i++) stalled[i] = send_text(&board, "GET / HT");
    CHECK_CONTAINS(call(&board, "game", ""), "queen7x7");
    stop(&board);
    for (int i = 0; i < COUNT_OF(stalled); i++) close(stalled[i]);
}

TEST(board_describes_games_and_passes_on_only_what_it_has_checked) {
    static const char *const cases[][3] = {
        {"game", "variant=isolation", "{\"text\":\"c1b1,a1\",\"steps\":[\"c1\",\"b1\",\"a1\"]}"},
        {"game", "variant=quarto&moves=C", "{\"text\":\"b2,D\",\"steps\":[\"b2\",\"D\"]}"},
        {"game", "variant=king2x12&moves=a10+a1", "\"steps\":[\"a10\",\"b11\"]"},
        {"game", "variant=tictactoe&moves=a1+a2+b1+b2+c1", "\"result\":\"1-0\""},
        {"game", "variant=tictactoe&moves=a1+a2", "\"territory\":\"\""},
        {"game", "variant=king5x2&fen=5%2FK3k+w", "\"territory\":\".w=b.ww=bb\""},
        {"game", "variant=queen4x2&fen=1*2/Q*1q+w", "\"territory\":\"..b.w.bb\""},
        {"game", "variant=knight3x3&fen=2n/3/N2+w", "\"territory\":\".b=b.w=w.\""},
        {"game", "variant=tictactoe&moves=b2+b1+a1+c3+a3+c1+a2", "\"winningLine\":\"x..x..x..\""},
        {"game", "variant=quarto&fen=A2P/1B2/2C1/O2D+w", "\"winningLine\":\"...x..x..x..x...\""},
        {"game", "variant=king3x2&moves=a1+b1+a2+b2", "\"winningLine\":\"\""},
        {"game", "variant=tworooks3x2&fen=r*r/R*R+w", "\"winningLine\":\"\""},
        {"game", "variant=tworooks4x2&fen=R*r1/1R1r+w", "\"territory\":\"w.=....b\""},
        {"game", "variant=tworooks4x2&moves=a1+d1", "\"territory\":\"\""},
        {"game", "variant=sumo5x2&fen=*****/Q1q2+w", "\"territory\":\".=.bb.....\""},
        {"game", "variant=swap4x2&fen=****/Q1q1+w&moves=a1c1", "\"territory\":\".=.w....\""},
        {"game", "variant=trail4x2&moves=a1+a2+a1d1", "\"closed\":\".xx.....\""},
        {"game", "variant=trail4x2&moves=a1+a2+a1d1", "\"origin\":\"a1\""},
        {"game", "variant=forcefield4x2&moves=a1", "\"closed\":\".x..xx..\""},
        {"game", "variant=sumo4x2&moves=a1+d1+a1d1", "\"closed\":\"\""},
        {"game", "moves=d4+d4", "{\"error\":\"illegal move 'd4'"},
        {"game", "moves=d4&ply=2", "ply: expected a whole number from 0 to 1"},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2", "{\"move\":\"c1\""},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2+c1", "the game is over"},
        {"search", "heuristic=open%0Aquit", "unknown heuristic"},
        {"search", "variant=queen7x7%0Aquit", "unknown variant"},
        {"search", "time=60001", "time: expected a whole number from 1 to 60000"},
        {"review", "variant=tictactoe&moves=a1+a2+b1+b2+c1&from=4", "\"line\":\"c1\"}\n{\"ply\":4}\n"},
        {"tree", "variant=queen3x2&fen=3/2*+w&moves=a2+b1&depth=2&heuristic=open",
         "\"nodes\":9,\"minimax_nodes\":10,"},
        {"tree", "depth=4", "{\"error\":\"tree: "},
        {"open", "[White \"a\\\"b\"]\r\n\r\n1. d4 {+0.35/7} 0-1",
         "\"note\":\"+0.35/7\"}],\"tags\":{\"White\":\"a\\\"b\"}"},
        {"open", "1. d4 d4 *", "{\"fault\":\"game 1, move 1..."},
        {"save", "moves=d4&note=%2B0.35/7&result=0-1", "\"1. d4 {+0.35/7} 0-1\""},
        {"save", "tag=a]+b", "bad tag"},
    };
    Board board = start();
    for (int i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(call(&board, cases[i][0], cases[i][1]), cases[i][2]);
    stop(&board);
}

TEST(board_reports_a_dead_engine_and_starts_another) {
    Board board = await_address(
        scratch_start("exec ./isolde-board --port 0 --no-browser --engine \"exec $MOCK crash\""));
    CHECK_CONTAINS(call(&board, "search", "depth=1"), "ended by signal 9 before bestmove\",\"engine\":true}");
    CHECK_CONTAINS(call(&board, "search", "depth=1"), "{\"move\":");
    stop(&board);
}

TEST(board_sets_up_the_player_that_was_chosen) {
    Board board = await_address(
        scratch_start("exec ./isolde-board --port 0 --no-browser --engine \"exec $MOCK none\""));
    CHECK_CONTAINS(call(&board, "search", "depth=1&skill=7&seed=5"), "{\"move\":");
    CHECK_CONTAINS(call(&board, "search", "depth=2&algorithm=minimax&heuristic=weighted&aggression=250"),
                   "{\"move\":");
    stop(&board);
    const char *heard = scratch_read("heard");
    static const char *const lines[] = {"Skill Level value 7\n",     "Seed value 5\n",
                                        "Algorithm value minimax\n", "Heuristic value weighted\n",
                                        "Aggression value 250\n",    " depth 2\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) CHECK_CONTAINS(heard, lines[i]);
}

// Writes an engine that heeds nothing once it searches. It holds a pipe for as long as it runs, which tells
// more than its process id would: an orphan may linger as a zombie.
static int open_lifeline(void) {
    scratch_write("deaf.sh", "exec 9>lifeline\n"
                             "while read -r line; do case $line in\n"
                             "ugi) echo ugiok ;; isready) echo readyok ;;\n"
                             "go*) echo info depth 4 score cp 1 wdl 400 250 350 pv d4; exec sleep 60 ;;\n"
                             "esac; done\n");
    scratch_run("mkfifo lifeline");
    char path[256];
    snprintf(path, sizeof path, "%s/lifeline", getenv("SCRATCH"));
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool engine_runs(int lifeline) {
    char byte;
    return read(lifeline, &byte, 1) < 0;
}

static bool engine_ends(int lifeline) {
    for (int64_t deadline_us = clock_us() + TIMEOUT_US; engine_runs(lifeline) && clock_us() < deadline_us;)
        poll(NULL, 0, 5);
    return !engine_runs(lifeline);
}

TEST(board_leaves_no_engine_behind) {
    static const int endings[] = {0, SIGINT, SIGKILL}; // With 0, the client leaves instead.
    int lifeline = open_lifeline();
    for (int i = 0; i < COUNT_OF(endings); i++) {
        Board board =
            await_address(scratch_start("exec ./isolde-board --port 0 --no-browser --engine 'sh deaf.sh'"));
        int connection = send_call(&board, "search", "time=60000");
        CHECK_CONTAINS(receive(&board, connection, "\"depth\":4"), "\"depth\":4");
        CHECK(engine_runs(lifeline));
        if (endings[i]) stop_with(&board, endings[i]);
        close(connection);
        CHECK(engine_ends(lifeline));
        if (!endings[i]) stop(&board);
    }
    close(lifeline);
}

TEST(board_relays_lines_as_they_come_from_at_most_eight_engines) {
    int lifeline = open_lifeline(), searches[8];
    Board board =
        await_address(scratch_start("exec ./isolde-board --port 0 --no-browser --engine 'sh deaf.sh'"));
    for (int i = 0; i < COUNT_OF(searches); i++) {
        searches[i] = send_call(&board, "search", "time=60000&lines=2");
        CHECK_CONTAINS(receive(&board, searches[i], "}\n"),
                       "{\"cp\":1,\"depth\":4,\"wdl\":[400,250,350],\"line\":\"d4\"}");
    }
    CHECK_CONTAINS(call(&board, "search", ""), "8 engines are running already");
    stop(&board);
    CHECK(engine_ends(lifeline));
    for (int i = 0; i < COUNT_OF(searches); i++) close(searches[i]);
    close(lifeline);
}

TEST(board_opens_the_browser_and_names_a_taken_port) {
    scratch_write("browser.sh", "echo \"opened $1\" >&9\n");
    Board board = await_address(scratch_start("BROWSER='sh browser.sh' exec ./isolde-board --port 0 9>&1"));
    CHECK_CONTAINS(client_until(&board.process, "opened"), "opened http://127.0.0.1:");
    Run second = scratch_run("./isolde-board --no-browser --port %d", board.port);
    CHECK_CONTAINS(second.output, "cannot listen on port");
    CHECK_INT(second.status, 2);
    stop(&board);
}

TEST(board_refuses_bad_flags) {
    static const char *const cases[][2] = {
        {"--port 65536", "from 0 to 65535, not '65536'"},
        {"--port", "--port: a value must follow"},
        {"--prot 1", "no flag '--prot'"},
        {"--skill 3", "without --terminal, this command has no flag '--skill'"},
        {"--terminal --variant chess", "unknown variant 'chess'"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("./isolde-board %s", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(run.status, 2);
    }
}
