#include "board/engine_process.h"

#include <assert.h>
#include <stdio.h>

void engine_process_init(EngineProcess *engine, const char *command, const atomic_bool *cancel) {
    *engine = (EngineProcess){.setup = {.command = command,
                                        .speaks_ugi = true,
                                        .notation = NOTATION_PLAIN,
                                        .startup_us = ENGINE_TIMEOUT_US,
                                        .cancel = cancel}};
}

void engine_process_set(EngineProcess *engine, const char *option, const char *format, ...) {
    assert(engine->setup.option_count < UCI_MAX_OPTIONS && !engine->client.is_running);
    int index = engine->setup.option_count++;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(engine->values[index], ENGINE_VALUE_SIZE, format, arguments);
    va_end(arguments);
    engine->setup.options[index] = (UciOption){.name = word_of(option), .value = engine->values[index]};
}

// An engine finishes a timed search even after its input has ended. So a shell waits on a pipe that only this
// program holds, and kills the engine if this program is itself killed.
static bool start_watchdog(EngineProcess *engine, Error *error) {
    char group[24];
    snprintf(group, sizeof group, "-%d", (int)engine->client.process.pid);
    const char *arguments[] = {"sh", "-c", "read -r line; kill -s KILL -- \"$1\"", "watchdog", group, NULL};
    ProcessOptions options = {.own_group = true, .discard_errors = true};
    engine->has_watchdog = process_start(&engine->watchdog, arguments, options, error);
    return engine->has_watchdog;
}

bool engine_process_start(EngineProcess *engine, const Variant *variant, Error *error) {
    return uci_start(&engine->client, &engine->setup, variant, error) && start_watchdog(engine, error);
}

void engine_process_stop(EngineProcess *engine) {
    uci_stop(&engine->client);
    if (engine->has_watchdog) process_close(&engine->watchdog);
    engine->has_watchdog = false;
}

bool engine_process_search(EngineProcess *engine, const Game *game, int milliseconds, Move *move,
                           Error *error) {
    Limits limits = limits_none();
    limits.movetime_ms = milliseconds;
    UciSearch search = {game, &limits, .allowed_us = milliseconds * INT64_C(1000) + ENGINE_TIMEOUT_US};
    return uci_search(&engine->client, &search, move, &(MoveNote){0}, error) == UCI_OK ||
           fail(error, "the engine %s", error->message);
}
