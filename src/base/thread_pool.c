#include "base/thread_pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/thread.h"

typedef struct {
    ThreadPool *pool;
    int index;
    pthread_t thread;
} Helper;

struct ThreadPool {
    long process; // The one in which the helpers run.
    pthread_mutex_t mutex;
    pthread_cond_t job_posted, job_done;
    ThreadPoolJob *job; // NULL tells the helpers to end.
    void *context;
    uint64_t jobs_posted;
    int busy_count, helper_count;
    Helper helpers[];
};

static void *serve(void *argument) {
    Helper *helper = argument;
    ThreadPool *pool = helper->pool;
    pthread_mutex_lock(&pool->mutex);
    for (uint64_t served = 0;; served++) {
        while (pool->jobs_posted == served) pthread_cond_wait(&pool->job_posted, &pool->mutex);
        if (!pool->job) break;
        pthread_mutex_unlock(&pool->mutex);
        pool->job(pool->context, helper->index);
        pthread_mutex_lock(&pool->mutex);
        if (--pool->busy_count == 0) pthread_cond_signal(&pool->job_done);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

static void post(ThreadPool *pool, ThreadPoolJob *job, void *context) {
    pthread_mutex_lock(&pool->mutex);
    pool->job = job;
    pool->context = context;
    pool->busy_count = pool->helper_count;
    pool->jobs_posted++;
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(&pool->job_posted);
}

static bool add_helper(ThreadPool *pool, Error *error) {
    Helper *helper = &pool->helpers[pool->helper_count];
    *helper = (Helper){.pool = pool, .index = pool->helper_count + 1};
    if (!thread_start(&helper->thread, serve, helper, error)) return false;
    pool->helper_count++;
    return true;
}

static long this_process(void) {
#ifdef __wasi__
    return 0;
#else
    return (long)getpid();
#endif
}

// Leaves the pool with no helpers. The child of a fork has none of them, and its copy of the mutex may be
// held.
static void reset(ThreadPool *pool) {
    *pool = (ThreadPool){.process = this_process()};
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->job_done, NULL);
}

// Where the system refuses the child some of its threads, the job runs on those that it has.
static void restart_after_fork(ThreadPool *pool) {
    int wanted = pool->helper_count;
    reset(pool);
    Error ignored;
    while (pool->helper_count < wanted && add_helper(pool, &ignored)) continue;
}

ThreadPool *thread_pool_create(int size, Error *error) {
    ThreadPool *pool = calloc(1, sizeof(ThreadPool) + (size_t)size * sizeof(Helper));
    if (!pool) {
        fail(error, "no memory for %d threads", size);
        return NULL;
    }
    reset(pool);
    while (pool->helper_count < size - 1) {
        if (add_helper(pool, error)) continue;
        fail(error, "the system refused %d threads: %s", size, error->message);
        thread_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void thread_pool_destroy(ThreadPool *pool) {
    if (!pool) return;
    if (pool->process != this_process()) reset(pool);
    post(pool, NULL, NULL);
    for (int i = 0; i < pool->helper_count; i++) pthread_join(pool->helpers[i].thread, NULL);
    pthread_cond_destroy(&pool->job_done);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

void thread_pool_run(ThreadPool *pool, ThreadPoolJob *job, void *context) {
    if (pool->process != this_process()) restart_after_fork(pool);
    post(pool, job, context);
    job(context, 0);
    pthread_mutex_lock(&pool->mutex);
    while (pool->busy_count > 0) pthread_cond_wait(&pool->job_done, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}
