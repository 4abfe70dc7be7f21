// Serves the page and its calls on loopback, with a thread for each connection.
#pragma once

#include "base/assets.h"
#include "board/server/socket_host.h"

enum { SERVER_MAX_CONNECTIONS = 64 };

typedef struct {
    const Asset *page;
    atomic_int engines; // How many are running.
    int listener, port;
} Server;

// Port 0 means any free one. Sets `listener` and `port`.
bool server_listen(Server *server, int port, Error *error);

// Call after server_listen. Returns once `stop` is set and every connection and engine has ended.
void server_run(Server *server, const atomic_bool *stop);
