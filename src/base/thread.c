#include "base/thread.h"

#include <string.h>

enum { STACK_SIZE = 8 << 20 };

bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context, Error *error) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int failure = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return !failure || fail(error, "cannot start a thread: %s", strerror(failure));
}
