#include "board/server/socket_host.h"

#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"
#include "board/server/http.h"

enum { MAX_ENGINES = 8 };

struct Host {
    atomic_int *engines;
    int socket;
};

void socket_host_answer(CallHandler handler, atomic_int *engines, int socket, Word body) {
    if (http_send_head(socket, HTTP_OK, "application/x-ndjson"))
        call_answer(handler, &(Host){engines, socket}, body);
}

// Shutting the socket down stops any search.
void host_send(Host *host, Word bytes) {
    if (!write_all(host->socket, bytes.start, bytes.length)) shutdown(host->socket, SHUT_RDWR);
}

// Stops the engine when the client disconnects: its request is complete, so only that ends the read.
static void *watch_client(void *context) {
    Call *call = context;
    char byte;
    while (read(call->host->socket, &byte, 1) > 0) continue;
    isolde_engine_stop(call->engine);
    return NULL;
}

bool host_run_engine(Call *call, CallHandler work) {
    pthread_t watcher;
    bool has_room = ++*call->host->engines <= MAX_ENGINES ||
                    fail(&call->error, "%d engines are running already; close a tab", MAX_ENGINES);
    bool is_watched = has_room && thread_start(&watcher, watch_client, call, &call->error);
    call->may_succeed_later = !is_watched;
    bool is_done = is_watched && work(call);
    if (is_watched) {
        shutdown(call->host->socket, SHUT_RD);
        pthread_join(watcher, NULL);
    }
    --*call->host->engines;
    return is_done;
}
