#include "board/server/http.h"

#include <ctype.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/clock.h"

static HttpStatus refuse(HttpStatus status, Error *error, const char *reason) {
    fail(error, "%s", reason);
    return status;
}

static HttpStatus receive(int socket, Text *bytes, int64_t deadline_us, Error *error) {
    int left_ms = (int)((deadline_us - clock_us()) / 1000);
    if (left_ms <= 0 || poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, left_ms) <= 0)
        return refuse(HTTP_TIMEOUT, error, "the request took too long");
    char buffer[HTTP_MAX_HEAD];
    ssize_t count = read(socket, buffer, sizeof buffer);
    if (count <= 0) return refuse(HTTP_BAD_REQUEST, error, "the request is cut short");
    text_add_word(bytes, (Word){buffer, (size_t)count});
    return HTTP_OK;
}

// Counts the headers of that name, and gives the value of the last, without the white space around it.
// `head` ends with an empty line.
static int find_header(const char *head, const char *name, Word *value) {
    int count = 0;
    for (const char *line = strchr(head, '\n') + 1, *end; (end = strchr(line, '\n')) > line + (*line == '\r');
         line = end + 1) {
        const char *colon = memchr(line, ':', (size_t)(end - line));
        if (!colon || !word_is((Word){line, (size_t)(colon - line)}, name)) continue;
        const char *start = colon + 1 + strspn(colon + 1, " \t");
        *value = (Word){start, (size_t)(end - start)};
        while (value->length && isspace((unsigned char)start[value->length - 1])) value->length--;
        count++;
    }
    return count;
}

static bool is_own_address(Word value, const char *scheme, int port) {
    enum { IMPLIED_PORT = 80 };
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (int i = 0; i < 2; i++) {
        char bare[32], full[48];
        snprintf(bare, sizeof bare, "%s%s", scheme, hosts[i]);
        snprintf(full, sizeof full, "%s:%d", bare, port);
        if (word_is(value, full) || (port == IMPLIED_PORT && word_is(value, bare))) return true;
    }
    return false;
}

// Host stops a foreign name that resolves to loopback, and Origin stops a foreign page's form or script.
static HttpStatus check_head(const char *head, int port, size_t *body_size, Error *error) {
    Word value = {0};
    if (find_header(head, "Host", &value) != 1 || !is_own_address(value, "", port))
        return refuse(HTTP_FORBIDDEN, error, "the Host is not this program's address");
    int origins = find_header(head, "Origin", &value);
    if (origins > 1 || (origins && !is_own_address(value, "http://", port)))
        return refuse(HTTP_FORBIDDEN, error, "the Origin is not this program's page");
    int64_t size = 0;
    int sizes = find_header(head, "Content-Length", &value);
    if (sizes > 1 || (sizes && (!word_to_int(value, &size) || size < 0)) ||
        find_header(head, "Transfer-Encoding", &value))
        return refuse(HTTP_BAD_REQUEST, error, "a body needs one Content-Length");
    if (size > HTTP_MAX_BODY) return refuse(HTTP_BODY_TOO_LARGE, error, "the request is larger than 8 MB");
    *body_size = (size_t)size;
    return HTTP_OK;
}

// Just past the first empty line, or NULL. A line may end in a bare LF, as one typed into netcat does.
static const char *end_of_head(const char *head) {
    for (const char *end = strchr(head, '\n'); end; end = strchr(end + 1, '\n')) {
        const char *next = end + 1 + (end[1] == '\r');
        if (*next == '\n') return next + 1;
    }
    return NULL;
}

static HttpStatus read_head(int socket, Text *bytes, int64_t deadline_us, size_t *size, Error *error) {
    for (;;) {
        const char *end = end_of_head(text_string(bytes));
        *size = end ? (size_t)(end - text_string(bytes)) : bytes->length;
        if (*size > HTTP_MAX_HEAD) return refuse(HTTP_HEAD_TOO_LARGE, error, "the headers are too long");
        if (end) return HTTP_OK;
        HttpStatus status = receive(socket, bytes, deadline_us, error);
        if (status != HTTP_OK) return status;
    }
}

// A client that sends `Expect: 100-continue` holds its body back until it is asked for it. HTTP/1.0 has no
// such header.
static HttpStatus meet_expectation(int socket, const char *head, Error *error) {
    static const char go_on[] = "HTTP/1.1 100 Continue\r\n\r\n";
    const char *cursor = head;
    word_next(&cursor);
    word_next(&cursor);
    Word value = {0};
    if (!word_is(word_next(&cursor), "HTTP/1.1") || !find_header(head, "Expect", &value)) return HTTP_OK;
    if (!word_is(value, "100-continue"))
        return refuse(HTTP_EXPECTATION_FAILED, error, "only 100-continue may be expected");
    write_all(socket, go_on, strlen(go_on));
    return HTTP_OK;
}

// The target is a path, or the whole address of one.
static HttpStatus read_path(const char *cursor, int port, Word *path, Error *error) {
    *path = word_next(&cursor);
    if (strncasecmp(path->start, "http://", strlen("http://")) == 0) {
        Word origin = {path->start, strlen("http://") + strcspn(path->start + strlen("http://"), "/? ")};
        if (!is_own_address(origin, "http://", port))
            return refuse(HTTP_FORBIDDEN, error, "the address is not this program's");
        path->start = origin.start[origin.length] == '/' ? origin.start + origin.length : "/";
    }
    if (path->start[0] != '/' || strncmp(cursor, " HTTP/1.", strlen(" HTTP/1.")) != 0)
        return refuse(HTTP_BAD_REQUEST, error, "this is not an HTTP request");
    path->length = strcspn(path->start, "? ");
    return HTTP_OK;
}

HttpStatus http_read(int socket, int port, HttpRequest *request, Error *error) {
    *request = (HttpRequest){0};
    Text *bytes = &request->bytes;
    int64_t deadline_us = clock_us() + HTTP_TIMEOUT_SECONDS * INT64_C(1000000);
    size_t head_size, body_size = 0;
    HttpStatus status = read_head(socket, bytes, deadline_us, &head_size, error);
    if (status == HTTP_OK) status = check_head(text_string(bytes), port, &body_size, error);
    if (status == HTTP_OK) status = meet_expectation(socket, text_string(bytes), error);
    while (status == HTTP_OK && bytes->length < head_size + body_size)
        status = receive(socket, bytes, deadline_us, error);

    const char *cursor = text_string(bytes);
    request->method = word_next(&cursor);
    if (status != HTTP_OK) return status;
    request->body = (Word){text_string(bytes) + head_size, body_size};
    return read_path(cursor, port, &request->path, error);
}

// Each of `more_headers` ends with CRLF.
static bool send_head(int socket, HttpStatus status, const char *content_type, const char *more_headers) {
    char head[512];
    int size = snprintf(head, sizeof head,
                        "HTTP/1.1 %d %s\r\n"
                        "Content-Type: %s; charset=utf-8\r\n"
                        "Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; "
                        "frame-ancestors 'none'\r\n"
                        "Cross-Origin-Resource-Policy: same-origin\r\n"
                        "X-Content-Type-Options: nosniff\r\n"
                        "Cache-Control: no-store\r\n"
                        "Connection: close\r\n%s\r\n",
                        (int)status, status == HTTP_OK ? "OK" : "Refused", content_type, more_headers);
    return write_all(socket, head, (size_t)size);
}

bool http_send_head(int socket, HttpStatus status, const char *content_type) {
    return send_head(socket, status, content_type, "");
}

void http_respond(int socket, const HttpRequest *request, HttpResponse response) {
    Text headers = {0};
    text_format(&headers, "Content-Length: %zu\r\n", response.body.length);
    if (response.allow) text_format(&headers, "Allow: %s\r\n", response.allow);
    if (send_head(socket, response.status, response.content_type, headers.data) &&
        !word_is(request->method, "HEAD"))
        write_all(socket, response.body.start, response.body.length);
    text_free(&headers);
}
