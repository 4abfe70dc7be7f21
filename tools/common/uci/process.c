#include "common/uci/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { READ_END, WRITE_END };

// macOS has no pipe2, so a lock keeps children from starting before FD_CLOEXEC is set.
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;

// The lock must be held. An end that leaked into another child would keep the pipe open after its owner died.
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_end(int *end) {
    if (*end >= 0) close(*end);
    *end = -1;
}

// The child starts with no signal blocked and with SIGPIPE and SIGXFSZ as usual, whatever we do with ours.
static void init_attributes(posix_spawnattr_t *attributes, bool own_group) {
    sigset_t signals;
    posix_spawnattr_init(attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    int flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (own_group ? POSIX_SPAWN_SETPGROUP : 0);
    posix_spawnattr_setflags(attributes, (short)flags);
}

// 0, or an error number.
static int spawn(pid_t *pid, const char *const arguments[], ProcessOptions options, int input, int output,
                 int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (errors >= 0) posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (options.discard_errors)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    init_attributes(&attributes, options.own_group);
    int failure = posix_spawnp(pid, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool process_start(Process *process, const char *const arguments[], ProcessOptions options, Error *error) {
    signal(SIGPIPE, SIG_IGN);
    int input[2] = {-1, -1}, output[2] = {-1, -1}, errors[2] = {-1, -1};
    pid_t pid = 0;
    pthread_mutex_lock(&start_lock);
    int failure = open_pipe(input) && open_pipe(output) && (!options.capture_errors || open_pipe(errors))
                      ? spawn(&pid, arguments, options, input[READ_END], output[WRITE_END], errors[WRITE_END])
                      : errno;
    pthread_mutex_unlock(&start_lock);
    close_end(&input[READ_END]);
    close_end(&output[WRITE_END]);
    close_end(&errors[WRITE_END]);
    if (failure) {
        close_end(&errors[READ_END]);
        close_end(&input[WRITE_END]);
        close_end(&output[READ_END]);
        return fail(error, "cannot start %s: %s", arguments[0], strerror(failure));
    }
    fcntl(input[WRITE_END], F_SETFL, O_NONBLOCK);
    if (options.capture_errors) fcntl(errors[READ_END], F_SETFL, O_NONBLOCK);
    *process = (Process){.pid = pid,
                         .status = PROCESS_RUNNING,
                         .own_group = options.own_group,
                         .input = input[WRITE_END],
                         .errors = errors[READ_END],
                         .output = lines_open(output[READ_END], PROCESS_LINE_LIMIT)};
    return true;
}

// For poll: rounded up, so that no wait ends early.
static int milliseconds_until(int64_t deadline_us) {
    if (deadline_us == NO_DEADLINE) return -1;
    int64_t left_us = deadline_us - clock_us();
    if (left_us <= 0) return 0;
    return left_us / 1000 >= INT_MAX ? INT_MAX : (int)((left_us + 999) / 1000);
}

// One read, of as much as a pipe holds.
static void read_errors(Process *process) {
    char block[PROCESS_TAIL_SIZE + (1 << 16)];
    size_t size = process->tail_length;
    ssize_t added = read(process->errors, block + size, sizeof block - size);
    if (added == 0) close_end(&process->errors);
    if (added <= 0) return;
    memcpy(block, process->tail, size);
    size += (size_t)added;
    process->tail_length = size < PROCESS_TAIL_SIZE ? size : PROCESS_TAIL_SIZE;
    memcpy(process->tail, block + size - process->tail_length, process->tail_length);
}

// Reads captured errors meanwhile, since the child would block once their pipe was full.
static bool becomes_ready(Process *process, int descriptor, short event, int64_t deadline_us) {
    for (;;) {
        struct pollfd requests[] = {{.fd = descriptor, .events = event},
                                    {.fd = process->errors, .events = POLLIN}};
        int ready = poll(requests, 2, milliseconds_until(deadline_us));
        if (ready > 0 && requests[1].revents) read_errors(process);
        if (ready > 0 && requests[0].revents) return true;
        if (ready < 0 ? errno != EINTR : clock_us() >= deadline_us) return false;
    }
}

bool process_write(Process *process, const void *bytes, size_t size, int64_t deadline_us) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(process->input, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EAGAIN || !becomes_ready(process, process->input, POLLOUT, deadline_us))
            return false;
    }
    return true;
}

LineStatus process_read_line(Process *process, char **line, int64_t deadline_us, Error *error) {
    LineStatus status = lines_take(&process->output, line, error);
    while (status == LINE_PENDING) {
        if (!becomes_ready(process, process->output.descriptor, POLLIN, deadline_us)) break;
        lines_fill(&process->output);
        status = lines_take(&process->output, line, error);
        if (status == LINE_PENDING && clock_us() >= deadline_us) break; // A line may never end.
    }
    return status;
}

void process_close_input(Process *process) {
    close_end(&process->input);
}

// POSIX has no wait with a deadline, so this looks at growing intervals.
int process_wait(Process *process, int64_t deadline_us) {
    enum { FIRST_PAUSE_NS = 50 * 1000, LONGEST_PAUSE_NS = 5 * 1000 * 1000 };
    struct timespec pause = {.tv_nsec = FIRST_PAUSE_NS};
    while (process->status == PROCESS_RUNNING) {
        int status = 0;
        pid_t ended = waitpid(process->pid, &status, deadline_us == NO_DEADLINE ? 0 : WNOHANG);
        if (ended > 0 || (ended < 0 && errno != EINTR)) {
            process->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        } else {
            if (clock_us() >= deadline_us) break;
            nanosleep(&pause, NULL);
            if (pause.tv_nsec < LONGEST_PAUSE_NS) pause.tv_nsec *= 2;
        }
    }
    return process->status;
}

void process_close(Process *process) {
    // Once the child has been waited for, its number may belong to another process.
    if (process->status == PROCESS_RUNNING) kill(process->own_group ? -process->pid : process->pid, SIGKILL);
    process_wait(process, NO_DEADLINE);
    if (process->errors >= 0) read_errors(process);
    close_end(&process->errors);
    close_end(&process->input);
    close_end(&process->output.descriptor);
    lines_close(&process->output);
}
