// The settings of one engine, from -engine and -each. Strings point into argv.
#pragma once

#include "common/uci/uci.h"

// 0 means no such limit.
typedef struct {
    int64_t depth, nodes;
    int64_t move_us;
    int64_t clock_us, increment_us, moves_per_clock;
    int64_t margin_us;  // By which each move may overrun its time.
    int64_t reserve_us; // By which the moves of a game may overrun that margin, in all. 0 after timemargin=.
    int64_t timeout_us; // For a move that has no time limit.
} TimeControl;

typedef struct {
    char name[UCI_NAME_SIZE]; // From name=, or else empty until the engine sends `id name`.
    const char *program, *folder;
    Text arguments, command;
    Text given_command; // dir=, cmd= and the arguments as given, for MatchId: it must not depend on the disk.
    bool has_notation, is_fairy; // From notation=.
    UciSetup setup;
    TimeControl control;
} EngineConfig;

// Starts from the defaults. Call engine_config_free afterwards.
void engine_config_init(EngineConfig *engine);
void engine_config_free(EngineConfig *engine);

// Takes one argument, such as "depth=4".
bool engine_config_set(EngineConfig *engine, const char *argument, Error *error);

// Checks that the settings are complete, and builds the shell command.
bool engine_config_finish(EngineConfig *engine, Error *error);
