// A child process behind two pipes. Threads may each start and drive their own. A deadline is a time on
// clock_us(), or NO_DEADLINE.
#pragma once

#include <sys/types.h>

#include "base/clock.h"
#include "base/lines.h"

enum { PROCESS_LINE_LIMIT = 1 << 16, PROCESS_TAIL_SIZE = 200, PROCESS_RUNNING = -1 };

typedef struct {
    bool discard_errors; // With neither this nor the next, the child shares our standard error.
    bool capture_errors; // They are read only during process_write and process_read_line.
    bool own_group;      // Ctrl-C then passes the child by, and process_close ends its descendants too.
} ProcessOptions;

typedef struct {
    pid_t pid;
    int status; // PROCESS_RUNNING until process_wait has seen the end.
    bool own_group;
    int input; // The child's standard input; -1 once closed.
    LineReader output;
    int errors;                   // The child's standard error, where it is captured; otherwise -1.
    char tail[PROCESS_TAIL_SIZE]; // Its last bytes, which outlast process_close.
    size_t tail_length;
} Process;

// `arguments` ends with NULL, and its first is looked up in PATH. From here on the caller ignores SIGPIPE,
// so that writing to a dead child is an ordinary failure. Nothing needs closing where this fails.
// POSIX lets a system start a missing program too, which then exits with 127.
bool process_start(Process *process, const char *const arguments[], ProcessOptions options, Error *error);

// False where the child has closed its input, or has not taken it all by the deadline.
bool process_write(Process *process, const void *bytes, size_t size, int64_t deadline_us);

// As lines_read, but LINE_PENDING where the deadline passes first. Output that is already waiting is read
// even after the deadline, so a loop over a child that floods must watch the clock itself.
LineStatus process_read_line(Process *process, char **line, int64_t deadline_us, Error *error);

void process_close_input(Process *process);

// The exit status, 128 plus the signal that ended the child, or PROCESS_RUNNING at the deadline.
int process_wait(Process *process, int64_t deadline_us);

// Kills the child where it still runs, waits for it and frees everything.
void process_close(Process *process);
