// The engine as a child process. Each request starts its own, so a crash costs only that request.
#pragma once

#include "common/uci/uci.h"

enum { ENGINE_DEFAULT_MS = 1000, ENGINE_MAX_MS = 60 * 1000, ENGINE_MAX_SKILL = 20, ENGINE_VALUE_SIZE = 32 };

// How long the engine may take to start, and how late an answer may be.
enum { ENGINE_TIMEOUT_US = 20 * 1000 * 1000 };

// Holds pointers into itself: do not copy or move it.
typedef struct {
    UciSetup setup;
    char values[UCI_MAX_OPTIONS][ENGINE_VALUE_SIZE];
    UciClient client;
    Process watchdog;
    bool has_watchdog;
} EngineProcess;

// Call these in order, and stop even where start failed. `cancel` may be NULL.
void engine_process_init(EngineProcess *engine, const char *command, const atomic_bool *cancel);
__attribute__((format(printf, 3, 4))) void engine_process_set(EngineProcess *engine, const char *option,
                                                              const char *format, ...);
bool engine_process_start(EngineProcess *engine, const Variant *variant, Error *error);
void engine_process_stop(EngineProcess *engine);

bool engine_process_search(EngineProcess *engine, const Game *game, int milliseconds, Move *move,
                           Error *error);
