#include "prove/task/runner.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/thread.h"
#include "common/cli/program.h"
#include "prove/progress.h"
#include "prove/schedule/job.h"

// One fsync for each job would cost more than the small ones do.
enum { POLL_NS = 50 * 1000 * 1000, SYNC_INTERVAL_US = 1000 * 1000 };

static atomic_int caught_signal;

typedef struct {
    struct Runner *runner;
    pthread_t thread;
    JobWorker jobs;
    NodePath selected;
    bool has_step;
} RunnerThread;

// The mutex guards the task, and all else that changes.
typedef struct Runner {
    Task *task;
    RunnerThread *threads;
    int thread_count, busy_count;
    pthread_mutex_t mutex;
    pthread_cond_t changed, ended;
    bool is_over;
    Status status;
    Error *error;
    int64_t start_us, jobs_before;
} Runner;

static void end_run(Runner *runner) {
    runner->is_over = true;
    for (int i = 0; i < runner->thread_count; i++)
        atomic_store(&runner->threads[i].jobs.oracle.signals.stop, true);
    pthread_cond_broadcast(&runner->changed);
    pthread_cond_signal(&runner->ended);
}

static void abort_run(Runner *runner, Status status, const Error *reason) {
    if (runner->status == STATUS_DONE) {
        runner->status = status;
        *runner->error = *reason;
    }
    end_run(runner);
}

// `fact` may be NULL, as for task_record.
static void record(Runner *runner, const Fact *fact) {
    Error error;
    if (!task_record(runner->task, fact, &error)) abort_run(runner, STATUS_FAILED, &error);
    for (RunnerThread *other = runner->threads; other < runner->threads + runner->thread_count; other++)
        if (other->has_step && schedule_is_obsolete(&other->selected))
            atomic_store(&other->jobs.oracle.signals.stop, true);
}

static void record_children(RunnerThread *self, const Path *path) {
    MoveList moves;
    moves_distinct(self->jobs.oracle.variant, &path->end, &moves, NULL);
    Fact fact;
    for (int i = 0; i < moves.count; i++)
        if (job_child_numbers(&self->jobs, path, moves.moves[i], &fact)) record(self->runner, &fact);
}

// This is called with the mutex, and lets go of it while it works.
static void solve(RunnerThread *self, const Step *step) {
    Runner *runner = self->runner;
    Fact fact;
    Error error;
    pthread_mutex_unlock(&runner->mutex);
    JobStatus status = job_solve(&self->jobs, step, &fact, &error);
    pthread_mutex_lock(&runner->mutex);
    if (status == JOB_REJECTED) abort_run(runner, STATUS_REJECTED, &error);
    if (status != JOB_DONE) return;
    record(runner, &fact);
    if (fact.kind == FACT_SPLIT) record_children(self, &step->path);
}

// Returns whether there was anything to do.
static bool work_once(RunnerThread *self) {
    Runner *runner = self->runner;
    Step step;
    atomic_store(&self->jobs.oracle.signals.stop, false);
    self->has_step = schedule_claim(&runner->task->goal, &self->selected, &step);
    record(runner, NULL);
    if (!self->has_step) return false;
    solve(self, &step);
    schedule_release(&self->selected);
    self->has_step = false;
    return true;
}

static void *work(void *context) {
    RunnerThread *self = context;
    Runner *runner = self->runner;
    pthread_mutex_lock(&runner->mutex);
    while (!runner->is_over) {
        runner->busy_count++;
        bool has_worked = work_once(self);
        runner->busy_count--;
        if (has_worked)
            pthread_cond_broadcast(&runner->changed);
        else if (runner->busy_count == 0)
            end_run(runner);
        else if (!runner->is_over)
            pthread_cond_wait(&runner->changed, &runner->mutex);
    }
    pthread_mutex_unlock(&runner->mutex);
    return NULL;
}

static void show_progress(const Runner *runner) {
    const Task *task = runner->task;
    program_warn("%" PRId64 " jobs done in %s", task->dag.totals.jobs - runner->jobs_before,
                 format_duration((double)(clock_us() - runner->start_us) / 1e6).text);
}

static void sync_ledger(Runner *runner) {
    Error error;
    if (!ledger_sync(&runner->task->ledger, &error)) abort_run(runner, STATUS_FAILED, &error);
}

static void watch(Runner *runner) {
    int64_t seconds = runner->task->flags.seconds, shown_us = clock_us(), synced_us = shown_us;
    int64_t end_us = seconds ? runner->start_us + seconds * 1000 * 1000 : NO_DEADLINE;
    while (!runner->is_over) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + POLL_NS) / 1000000000;
        until.tv_nsec = (until.tv_nsec + POLL_NS) % 1000000000;
        pthread_cond_timedwait(&runner->ended, &runner->mutex, &until);
        if (atomic_load(&caught_signal) || clock_us() >= end_us) end_run(runner);
        if (progress_is_due(&shown_us)) show_progress(runner);
        if (clock_us() - synced_us < SYNC_INTERVAL_US) continue;
        sync_ledger(runner);
        synced_us = clock_us();
    }
}

static bool start_thread(Runner *runner, Error *error) {
    const Task *task = runner->task;
    RunnerThread *self = &runner->threads[runner->thread_count];
    self->runner = runner;
    if (!job_worker_open(&self->jobs, &task->flags, error)) return false;
    if (!thread_start(&self->thread, work, self, error)) {
        job_worker_close(&self->jobs);
        return false;
    }
    runner->thread_count++;
    return true;
}

static void catch_signal(int number) {
    atomic_store(&caught_signal, number);
}

// A signal that the parent chose to ignore, as a shell does for a background job, stays ignored.
static struct sigaction handle_signal(int number) {
    struct sigaction action = {.sa_flags = SA_RESTART}, old;
    action.sa_handler = catch_signal;
    sigemptyset(&action.sa_mask);
    sigaction(number, NULL, &old);
    if (old.sa_handler != SIG_IGN) sigaction(number, &action, NULL);
    return old;
}

Status runner_run(Task *task, int *caught, Error *error) {
    Runner runner = {task, memory_or_exit(calloc((size_t)task->flags.concurrency, sizeof(RunnerThread))),
                     .error = error, .start_us = clock_us(), .jobs_before = task->dag.totals.jobs};
    struct sigaction old_interrupt = handle_signal(SIGINT), old_terminate = handle_signal(SIGTERM);
    pthread_mutex_init(&runner.mutex, NULL);
    pthread_cond_init(&runner.changed, NULL);
    pthread_cond_init(&runner.ended, NULL);
    pthread_mutex_lock(&runner.mutex);
    while (runner.thread_count < task->flags.concurrency && !runner.is_over) {
        Error reason;
        if (!start_thread(&runner, &reason)) abort_run(&runner, STATUS_FAILED, &reason);
    }
    watch(&runner);
    pthread_mutex_unlock(&runner.mutex);
    for (int i = 0; i < runner.thread_count; i++) pthread_join(runner.threads[i].thread, NULL);
    sync_ledger(&runner);
    for (int i = 0; i < runner.thread_count; i++) job_worker_close(&runner.threads[i].jobs);
    if (runner.status == STATUS_DONE) show_progress(&runner);
    pthread_cond_destroy(&runner.ended);
    pthread_cond_destroy(&runner.changed);
    pthread_mutex_destroy(&runner.mutex);
    free(runner.threads);
    sigaction(SIGINT, &old_interrupt, NULL);
    sigaction(SIGTERM, &old_terminate, NULL);
    *caught = atomic_exchange(&caught_signal, 0);
    return runner.status;
}
