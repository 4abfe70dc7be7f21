#include "board/server/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "base/thread.h"
#include "board/server/http.h"

enum { STOP_CHECK_MS = 100, LINGER_US = 200 * 1000 };

typedef enum { SLOT_FREE, SLOT_READING, SLOT_ANSWERING, SLOT_DONE } ConnectionState;

// Only the accepting thread opens and closes sockets, so it may shut one down at any time.
typedef struct {
    Server *server;
    pthread_t thread;
    int socket;
    int64_t opened_us;
    _Atomic ConnectionState state;
} Connection;

bool server_listen(Server *server, int port, Error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = inet_addr("127.0.0.1")};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        fail(error, "cannot listen on port %d: %s", port, strerror(errno));
        if (listener >= 0) close(listener);
        return false;
    }
    fcntl(listener, F_SETFL, O_NONBLOCK);
    fcntl(listener, F_SETFD, FD_CLOEXEC); // Or a browser that this program opens would hold the port.
    server->listener = listener;
    server->port = ntohs(address.sin_port);
    return true;
}

static HttpResponse refusal(HttpStatus status, const char *reason) {
    return (HttpResponse){.status = status, .content_type = "text/plain", .body = word_of(reason)};
}

static HttpResponse wrong_method(const char *reason, const char *allow) {
    HttpResponse response = refusal(HTTP_WRONG_METHOD, reason);
    response.allow = allow;
    return response;
}

static const char *content_type(const char *name) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html"}, {".css", "text/css"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && i < COUNT_OF(types); i++)
        if (!strcmp(ending, types[i].ending)) return types[i].type;
    return "text/plain";
}

static const Asset *find_file(const Server *server, Word path) {
    char name[64];
    if (!word_copy(path, name, sizeof name)) return NULL;
    return asset_find(server->page, name[1] ? name + 1 : "index.html");
}

static HttpResponse file_response(const Server *server, const HttpRequest *request) {
    const Asset *file = find_file(server, request->path);
    if (!file) return refusal(HTTP_NOT_FOUND, "there is no such page");
    if (!word_is(request->method, "GET") && !word_is(request->method, "HEAD"))
        return wrong_method("use GET", "GET, HEAD");
    return (HttpResponse){.status = HTTP_OK,
                          .content_type = content_type(file->name),
                          .body = {(const char *)file->bytes, file->size}};
}

static void answer(Server *server, int socket, const HttpRequest *request) {
    CallHandler handler = call_route(request->path);
    if (!handler)
        http_respond(socket, request, file_response(server, request));
    else if (!word_is(request->method, "POST"))
        http_respond(socket, request, wrong_method("use POST", "POST"));
    else
        socket_host_answer(handler, &server->engines, socket, request->body);
}

// Closing a socket that holds unread bytes resets it, and the client might then miss the answer.
static void linger(int socket) {
    shutdown(socket, SHUT_WR);
    char unread[4096];
    for (int64_t deadline_us = clock_us() + LINGER_US; clock_us() < deadline_us;)
        if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, LINGER_US / 1000) <= 0 ||
            read(socket, unread, sizeof unread) <= 0)
            break;
}

static void *serve(void *context) {
    Connection *connection = context;
    HttpRequest request;
    Error error;
    HttpStatus status = http_read(connection->socket, connection->server->port, &request, &error);
    if (status == HTTP_OK) {
        connection->state = SLOT_ANSWERING;
        answer(connection->server, connection->socket, &request);
    } else if (request.bytes.length) { // A browser opens spare connections, and would keep their answers.
        http_respond(connection->socket, &request, refusal(status, error.message));
    }
    text_free(&request.bytes);
    linger(connection->socket);
    connection->state = SLOT_DONE;
    return NULL;
}

static void release(Connection *connection) {
    shutdown(connection->socket, SHUT_RDWR);
    pthread_join(connection->thread, NULL);
    close(connection->socket);
    connection->state = SLOT_FREE;
}

// With no slot free, drops the oldest connection that is still sending its request. NULL if there is none.
static Connection *find_free_slot(Connection *connections) {
    Connection *slowest = NULL;
    for (Connection *next = connections; next < connections + SERVER_MAX_CONNECTIONS; next++) {
        ConnectionState state = next->state;
        if (state == SLOT_FREE) return next;
        if (state == SLOT_READING && (!slowest || next->opened_us < slowest->opened_us)) slowest = next;
    }
    if (slowest) release(slowest);
    return slowest;
}

static void accept_connection(Server *server, Connection *connections) {
    int socket = accept(server->listener, NULL, NULL);
    if (socket < 0) return;
    fcntl(socket, F_SETFL, 0); // Some systems pass the listener's O_NONBLOCK on.
    struct timeval timeout = {.tv_sec = HTTP_TIMEOUT_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    Connection *connection = find_free_slot(connections);
    if (connection) {
        *connection =
            (Connection){.server = server, .socket = socket, .opened_us = clock_us(), .state = SLOT_READING};
        Error ignored;
        if (thread_start(&connection->thread, serve, connection, &ignored)) return;
        connection->state = SLOT_FREE;
    }
    close(socket);
}

void server_run(Server *server, const atomic_bool *stop) {
    Connection connections[SERVER_MAX_CONNECTIONS] = {0};
    while (!*stop) {
        int ready = poll(&(struct pollfd){.fd = server->listener, .events = POLLIN}, 1, STOP_CHECK_MS);
        for (int i = 0; i < SERVER_MAX_CONNECTIONS; i++)
            if (connections[i].state == SLOT_DONE) release(&connections[i]);
        if (ready > 0) accept_connection(server, connections);
    }
    close(server->listener);
    for (int i = 0; i < SERVER_MAX_CONNECTIONS; i++)
        if (connections[i].state != SLOT_FREE) release(&connections[i]);
}
