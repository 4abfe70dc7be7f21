#include "prove/runner.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/thread.h"
#include "common/files.h"
#include "common/program.h"
#include "prove/notice.h"
#include "prove/strategy.h"

typedef struct {
    struct Runner *runner;
    pthread_t thread;
    Subject subject;
    Signals signals;
    bool is_busy;
    TaskNode job; // A copy, since a review may move the tree's nodes.
} Hand;

// The mutex guards the task, and all else that changes.
typedef struct Runner {
    Task *task;
    Hand *hands;
    int hand_count;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool has_failed;
    Error *error;
    int jobs_done;
    double weight_done;
    int64_t start_us;
} Runner;

static bool is_over(const Runner *runner) {
    return runner->has_failed || runner->task->job_count == 0;
}

static const TaskNode *next_job(const Runner *runner) {
    for (int i = 0; i < runner->task->job_count; i++) {
        const TaskNode *job = runner->task->jobs[i];
        bool is_taken = false;
        for (const Hand *hand = runner->hands; hand < runner->hands + runner->hand_count; hand++)
            is_taken |= hand->is_busy && hand->job.key == job->key;
        if (!is_taken) return job;
    }
    return NULL;
}

static void stop_needless_jobs(Runner *runner) {
    for (Hand *hand = runner->hands; hand < runner->hands + runner->hand_count; hand++) {
        bool is_wanted = false;
        for (int i = 0; i < runner->task->job_count; i++)
            is_wanted |= runner->task->jobs[i]->key == hand->job.key;
        if (!is_wanted || runner->has_failed) atomic_store(&hand->signals.stop, true);
    }
    pthread_cond_broadcast(&runner->changed);
}

static void give_up(Runner *runner, const Error *reason) {
    if (!runner->has_failed) *runner->error = *reason;
    runner->has_failed = true;
    stop_needless_jobs(runner);
}

// Called with the mutex, which it lets go of while it searches.
static void do_job(Runner *runner, Hand *hand, const TaskNode *job) {
    Task *task = runner->task;
    hand->job = *job;
    hand->is_busy = true;
    atomic_store(&hand->signals.stop, false);
    Text path = {0};
    task_job_path(task, job, &path);
    pthread_mutex_unlock(&runner->mutex);
    Error error;
    // Another process may have done it meanwhile.
    Outcome result = strategy_result(&hand->subject, &hand->job.position, path.data, &error);
    if (result == OUTCOME_UNKNOWN && files_prepare(path.data, &error))
        result = strategy_prove(&hand->subject, &hand->job.position, (double)task->flags.leaf, &hand->signals,
                                path.data, &error);
    text_free(&path);
    pthread_mutex_lock(&runner->mutex);
    hand->is_busy = false;
    if (result != OUTCOME_UNKNOWN) {
        runner->jobs_done++;
        runner->weight_done += hand->job.weight;
        task_record(task, hand->job.key, result);
        task_review(task);
    } else if (!atomic_load(&hand->signals.stop)) {
        give_up(runner, &error);
    }
    stop_needless_jobs(runner);
}

static void *work(void *context) {
    Hand *hand = context;
    Runner *runner = hand->runner;
    pthread_mutex_lock(&runner->mutex);
    while (!is_over(runner)) {
        const TaskNode *job = next_job(runner);
        if (job)
            do_job(runner, hand, job);
        else
            pthread_cond_wait(&runner->changed, &runner->mutex);
    }
    pthread_mutex_unlock(&runner->mutex);
    return NULL;
}

// The time left supposes that no more guesses are refuted.
static void show_progress(const Runner *runner) {
    double seconds = (double)(clock_us() - runner->start_us) / 1e6, weight_left = 0;
    for (int i = 0; i < runner->task->job_count; i++) weight_left += runner->task->jobs[i]->weight;
    bool is_known = runner->weight_done > 0;
    program_warn("%d jobs done in %s, %d to do; time left: %s", runner->jobs_done,
                 notice_duration(seconds).text, runner->task->job_count,
                 is_known ? notice_duration(seconds * weight_left / runner->weight_done).text
                          : "not known yet");
}

static void watch(Runner *runner) {
    for (int64_t shown_us = clock_us(); !is_over(runner);) {
        if (notice_is_due(&shown_us)) show_progress(runner);
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec++;
        pthread_cond_timedwait(&runner->changed, &runner->mutex, &until);
    }
}

static bool start_hand(Runner *runner, Hand *hand, Error *error) {
    hand->runner = runner;
    if (!subject_open(&hand->subject, &runner->task->flags, error)) return false;
    if (thread_start(&hand->thread, work, hand, error)) return true;
    subject_close(&hand->subject);
    return false;
}

bool runner_run(Task *task, Error *error) {
    Runner runner = {task, memory_or_exit(calloc((size_t)task->flags.concurrency, sizeof(Hand))),
                     .error = error, .start_us = clock_us()};
    pthread_mutex_init(&runner.mutex, NULL);
    pthread_cond_init(&runner.changed, NULL);
    pthread_mutex_lock(&runner.mutex);
    task_review(task);
    while (runner.hand_count < task->flags.concurrency && !is_over(&runner)) {
        Error reason;
        if (start_hand(&runner, &runner.hands[runner.hand_count], &reason))
            runner.hand_count++;
        else
            give_up(&runner, &reason);
    }
    watch(&runner);
    pthread_mutex_unlock(&runner.mutex);
    for (int i = 0; i < runner.hand_count; i++) {
        pthread_join(runner.hands[i].thread, NULL);
        subject_close(&runner.hands[i].subject);
    }
    if (!runner.has_failed) show_progress(&runner);
    pthread_cond_destroy(&runner.changed);
    pthread_mutex_destroy(&runner.mutex);
    free(runner.hands);
    return !runner.has_failed;
}
