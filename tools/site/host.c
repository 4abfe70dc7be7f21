// The board's calls inside a browser's worker, with the engine in the same thread. page/module.js is the
// other side. A call cannot be cancelled from here: the page ends the whole worker.
#include <stdlib.h>

#include "board/api/call.h"

#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

IMPORT("send") void page_send(const char *bytes, size_t size);

void host_send(UNUSED Host *host, Word bytes) {
    page_send(bytes.start, bytes.length);
}

bool host_run_engine(Call *call, CallHandler work) {
    return work(call);
}

// For the texts of `answer`, which frees them, and for assets.
EXPORT("allocate") void *site_allocate(size_t size) {
    return memory_or_exit(malloc(size));
}

EXPORT("answer") void site_answer(char *path, char *body, size_t size) {
    call_answer(call_route(word_of(path)), NULL, (Word){body, size});
    free(path);
    free(body);
}
