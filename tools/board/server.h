// Serves the page and its calls on loopback, with a thread for each connection.
#pragma once

#include <stdatomic.h>

#include "base/assets.h"
#include "base/error.h"

enum { SERVER_MAX_CONNECTIONS = 64 };

typedef struct {
    const Asset *page;
    const char *engine; // The command that runs it.
    int listener, port;
    atomic_int engine_count; // Of those that run now.
} Server;

// Port 0 means any free one. Sets `listener` and `port`.
bool server_listen(Server *server, int port, Error *error);

// Returns once `stop` is set and every connection and engine has ended.
void server_run(Server *server, const atomic_bool *stop);
