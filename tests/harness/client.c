#include "harness/client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum { PATIENCE_US = 100 * 1000 * 1000 };

// Every text handed out stays on this list, so that tests need not free them and no leak is reported.
static struct Kept {
    struct Kept *next;
    char text[];
} * kept;

static const char *keep(Word word) {
    struct Kept *entry = memory_or_exit(calloc(1, sizeof *entry + word.length + 1));
    entry->next = kept;
    kept = entry;
    return memcpy(entry->text, word.start, word.length);
}

static const char *keep_and_free(Text *text) {
    const char *copy = keep(word_of(text_string(text)));
    text_free(text);
    return copy;
}

static bool starts_with(const char *line, const char *prefix) {
    return !strncmp(line, prefix, strlen(prefix));
}
static int64_t patience(void) {
    return clock_us() + PATIENCE_US;
}

static _Noreturn void give_up(Client *client, const char *awaited, const Text *reply) {
    size_t skipped = reply->length > 1000 ? reply->length - 1000 : 0;
    printf("waited in vain for \"%s\" after:\n%s\n", awaited, text_string(reply) + skipped);
    process_close(client);
    _Exit(EXIT_FAILURE);
}

static Client start(const char *shell_command) {
    char engine[1024];
    snprintf(engine, sizeof engine, "%s/isolde", test_build_folder());
    const char *direct[] = {engine, NULL}, *through_shell[] = {"sh", "-c", shell_command, engine, NULL};
    Client client;
    Error error;
    if (process_start(&client, shell_command ? through_shell : direct, (ProcessOptions){.own_group = true},
                      &error))
        return client;
    puts(error.message);
    _Exit(EXIT_FAILURE);
}

Client client_start(void) {
    return start(NULL);
}
Client client_start_shell(const char *command) {
    return start(command);
}

static void send_bytes(Client *client, const void *bytes, size_t size) {
    if (!process_write(client, bytes, size, patience())) give_up(client, "room for input", &(Text){0});
}

static void send_line(Client *client, const char *format, va_list arguments) {
    Text text = {0};
    text_vformat(&text, format, arguments);
    text_add(&text, "\n");
    send_bytes(client, text.data, text.length);
    text_free(&text);
}

void client_send(Client *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_line(client, format, arguments);
    va_end(arguments);
}

// Adds lines to `reply` until one starts with `prefix`, where that is not NULL.
static LineStatus collect(Client *client, const char *prefix, int64_t deadline_us, Text *reply) {
    char *line;
    Error error;
    LineStatus status;
    while ((status = process_read_line(client, &line, deadline_us, &error)) == LINE_READY) {
        text_format(reply, "%s\n", line);
        if (prefix && starts_with(line, prefix)) break;
    }
    return status;
}

const char *client_until(Client *client, const char *prefix) {
    Text reply = {0};
    if (collect(client, prefix, patience(), &reply) != LINE_READY) give_up(client, prefix, &reply);
    return keep_and_free(&reply);
}

const char *client_sync(Client *client) {
    client_send(client, "isready");
    const char *reply = client_until(client, "readyok");
    return keep((Word){reply, strlen(reply) - strlen("readyok\n")});
}

const char *client_listen(Client *client, int milliseconds) {
    Text reply = {0};
    if (collect(client, NULL, clock_us() + (int64_t)milliseconds * 1000, &reply) != LINE_PENDING)
        give_up(client, "the engine to stay", &reply);
    return keep_and_free(&reply);
}

Run client_await_exit(Client *client) {
    Text reply = {0};
    if (collect(client, NULL, patience(), &reply) != LINE_END) give_up(client, "the exit", &reply);
    int status = process_wait(client, patience());
    process_close(client);
    return (Run){keep_and_free(&reply), status};
}

Run client_finish(Client *client) {
    process_close_input(client);
    return client_await_exit(client);
}

Run run_script(const char *format, ...) {
    Client client = client_start();
    va_list arguments;
    va_start(arguments, format);
    send_line(&client, format, arguments);
    va_end(arguments);
    return client_finish(&client);
}

Run run_bytes(const void *bytes, size_t size) {
    Client client = client_start();
    send_bytes(&client, bytes, size);
    return client_finish(&client);
}

Run run_shell(const char *command) {
    Client client = client_start_shell(command);
    return client_finish(&client);
}

static Word line_at(const char *start) {
    return (Word){start, strcspn(start, "\n")};
}

static const char *next_line(const char *line) {
    const char *end = line + line_at(line).length;
    return *end ? end + 1 : end;
}

int count_lines(const char *output, const char *prefix) {
    int count = 0;
    for (const char *line = output; *line; line = next_line(line)) count += starts_with(line, prefix);
    return count;
}

const char *find_line(const char *output, const char *prefix, int index) {
    if (index < 0) index += count_lines(output, prefix);
    for (const char *line = output; *line; line = next_line(line))
        if (starts_with(line, prefix) && index-- == 0) return keep(line_at(line));
    return "";
}

const char *word_after(const char *line, const char *key) {
    word_until(&line, key, NULL);
    return keep(word_next(&line));
}

int64_t number_after(const char *line, const char *key) {
    int64_t number = 0;
    if (!word_to_int(word_of(word_after(line, key)), &number))
        CHECK_THAT(false, "no number follows \"%s\" in \"%s\"", key, line);
    return number;
}

const char *without_search_lines(const char *output) {
    Text rest = {0};
    for (const char *line = output; *line; line = next_line(line))
        if (!starts_with(line, "info depth"))
            text_add_word(&rest, (Word){line, (size_t)(next_line(line) - line)});
    return keep_and_free(&rest);
}

const char *check_rejected(const char *script, const char *cause) {
    Run run = run_script("%s", script);
    CHECK_THAT(run.status == 1 && count_lines(run.output, ERROR_PREFIX) == 1 &&
                   strstr(find_line(run.output, ERROR_PREFIX, 0), cause),
               "\"%.200s\" should fail once over \"%s\", but gave status %d and:\n%.1000s", script, cause,
               run.status, run.output);
    return run.output;
}
