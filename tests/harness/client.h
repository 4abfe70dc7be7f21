// Drives the real engine through pipes. Every text returned here lasts until the test ends. An engine that
// hangs or ends too soon ends the test as a failure.
#pragma once

#include "base/text.h"
#include "common/uci/process.h"
#include "harness/test.h"

#define ERROR_PREFIX "info string ERROR: "

// Starts a script that needs a timed search. The book would answer the default game's start at once.
#define NO_BOOK "setoption name OwnBook value false\n"

typedef Process Client;

typedef struct {
    const char *output;
    int status;
} Run;

Client client_start(void);

// Runs a shell command in which "$0" is the engine.
Client client_start_shell(const char *command);

// Adds a newline, and sends it all in one write.
__attribute__((format(printf, 2, 3))) void client_send(Client *client, const char *format, ...);

// The lines up to and with the first that starts with `prefix`. With "" that is the next line.
const char *client_until(Client *client, const char *prefix);

// All that comes before the answer to an `isready`, which this sends.
const char *client_sync(Client *client);

// All the lines that come within this time.
const char *client_listen(Client *client, int milliseconds);

// Both return the remaining output and the exit status. client_finish first ends the input.
Run client_await_exit(Client *client);
Run client_finish(Client *client);

// A whole conversation: the input in one write, then its end.
__attribute__((format(printf, 1, 2))) Run run_script(const char *format, ...);
Run run_bytes(const void *bytes, size_t size);
Run run_shell(const char *command);

// Reading replies. A line matches where it starts with `prefix`.

int count_lines(const char *output, const char *prefix);

// Without its newline; "" where there is none. Index -1 is the last.
const char *find_line(const char *output, const char *prefix, int index);

// The word after the word `key`; "" where there is none.
const char *word_after(const char *line, const char *key);

// Fails the test where there is no such number.
int64_t number_after(const char *line, const char *key);

// The output without its `info depth` lines, whose figures vary.
const char *without_search_lines(const char *output);

// Checks that the script is rejected with exactly one error, which holds `cause`. Returns the output.
const char *check_rejected(const char *script, const char *cause);
