// As much HTTP as a page needs: one request for each connection, in bounded memory and time.
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { HTTP_MAX_HEAD = 16 << 10, HTTP_MAX_BODY = 8 << 20, HTTP_TIMEOUT_SECONDS = 5 };

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TIMEOUT = 408,
    HTTP_BODY_TOO_LARGE = 413,
    HTTP_EXPECTATION_FAILED = 417,
    HTTP_HEAD_TOO_LARGE = 431,
} HttpStatus;

typedef struct {
    Text bytes;
    Word method, path, body; // Parts of `bytes`.
} HttpRequest;

// Takes only requests that are addressed to `port` on loopback, and come from no other site's page.
// Whatever the status, `request->method` is set, and `request->bytes` is the caller's to free.
HttpStatus http_read(int socket, int port, HttpRequest *request, Error *error);

// The body follows, and ends with the connection.
bool http_send_head(int socket, HttpStatus status, const char *content_type);

typedef struct {
    HttpStatus status;
    const char *content_type;
    Word body;
    const char *allow; // With HTTP_WRONG_METHOD, the right ones. Otherwise NULL.
} HttpResponse;

// Sends a whole response, or only its head where the method is HEAD.
void http_respond(int socket, const HttpRequest *request, HttpResponse response);
