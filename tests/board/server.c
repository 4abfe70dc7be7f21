// isolde-board's server, over sockets. page/ drives its page.
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "board/server/http.h"
#include "board/server/server.h"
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
        {"GET /play/play.js HTTP/1.1\r\n" HOST "\r\n", "Content-Type: text/javascript"},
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
        {"game", "variant=trail4x2&moves=a1+a2+a1d1", "\"origin\":0,"},
        {"game", "variant=forcefield4x2&moves=a1", "\"closed\":\".x..xx..\""},
        {"game", "variant=sumo4x2&moves=a1+d1+a1d1", "\"closed\":\"\""},
        {"game", "moves=d4+d4", "{\"error\":\"illegal move 'd4'"},
        {"game", "moves=d4&ply=2", "ply: expected a whole number from 0 to 1"},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2", "{\"move\":\"c1\""},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2+c1", "the game is over"},
        {"search", "heuristic=open%0Aquit", "Heuristic"},
        {"search", "variant=queen7x7%0Aquit", "unknown variant"},
        {"search", "time=60001", "time: expected a whole number from 1 to 60000"},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2", "\"note\":\"+M1/"},
        {"search", "variant=knight5x5&algorithm=minimax&heuristic=open&depth=2&moves=a1+e5", "\"nodes\":10,"},
        {"search", "variant=knight16x8&depth=3&time=60000", "{\"move\":"},
        {"review", "variant=tictactoe&moves=b2+b1&time=9000",
         "{\"results\":[\"1/2-1/2\",\"1/2-1/2\",\"1-0\"]}"},
        {"review", "variant=king6x5&moves=a1+f5+b2&known=*+*+*+1-0",
         "{\"results\":[\"*\",\"*\",\"1-0\",\"1-0\"]}"},
        {"search", "variant=tictactoe&moves=a1+a2+b1+b2&among=c3", "{\"move\":\"c3\""},
        {"explore", "variant=tictactoe&moves=b2&time=60000", "{\"move\":\"b1\",\"result\":\"1-0\"}"},
        {"explore", "variant=tictactoe&moves=b2&time=60000", "{\"move\":\"a1\",\"result\":\"1/2-1/2\"}"},
        {"explore", "time=1", "{\"move\":\"d4\",\"result\":\"1-0\"}"},
        {"explore", "variant=king5x5&known=1-0&time=1", "{\"move\":\"c3\",\"result\":\"1-0\"}"},
        {"open", "[Event \"x\"]\n\n1. d4 d4 *", "\"lines\":[\"[Event \\\"x\\\"]\",\"\",\"1. d4 d4 *\"]}"},
        {"game", "variant=queen2x2&cells=Q*q.&side=1", "\"fen\":\"q1/Q* b - - 0 1\""},
        {"game", "variant=sumo4x2&moves=a1+d1+a1d1", "\"ending\":\"shovedOff\""},
        {"cells", "variant=queen2x2&fen=q1/Q*+b&fen=2/2+w", "{\"cells\":[\"Q*q.\",\"....\"]}"},
        {"tree", "variant=queen3x2&fen=3/2*+w&moves=a2+b1&depth=2&heuristic=open",
         "\"nodes\":9,\"minimax_nodes\":10,"},
        {"tree", "depth=4", "more than 2000 nodes"},
        {"open", "[White \"a\\\"b\"]\r\n\r\n1. d4 {+0.35/7} 0-1",
         "\"tags\":{\"White\":\"a\\\"b\"},\"tokens\":[\"md4\",\"c+0.35/7\"]"},
        {"open", "1. d4 d4 *", "{\"fault\":\"game 1, move 1..."},
        {"save", "moves=d4&token=md4&token=c%2B0.35/7&result=0-1", "\"1. d4 {+0.35/7} 0-1\""},
        {"save", "tag=a]+b", "bad tag"},
    };
    Board board = start();
    for (int i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(call(&board, cases[i][0], cases[i][1]), cases[i][2]);
    stop(&board);
}

// Each search would last a minute, which is longer than the test waits.
TEST(board_stops_a_search_when_its_client_leaves_and_runs_at_most_eight) {
    int searches[8];
    Board board = start();
    for (int i = 0; i < COUNT_OF(searches); i++) {
        searches[i] = send_call(&board, "search", "variant=king11x11&time=60000");
        CHECK_CONTAINS(receive(&board, searches[i], "}\n"), "\"depth\":1,\"wdl\":[");
    }
    CHECK_CONTAINS(call(&board, "search", ""),
                   "8 engines are running already; close a tab\",\"engine\":true}");
    int64_t deadline_us = clock_us() + TIMEOUT_US;
    shutdown(searches[0], SHUT_WR);
    CHECK_CONTAINS(receive(&board, searches[0], NULL), "{\"move\":");
    CHECK_CONTAINS(call(&board, "search", "variant=tictactoe&depth=1"), "{\"move\":");
    stop(&board);
    CHECK(clock_us() < deadline_us);
    for (int i = 1; i < COUNT_OF(searches); i++) close(searches[i]);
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
