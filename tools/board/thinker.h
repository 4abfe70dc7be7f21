// An engine process for one job. Nothing carries over to the next job, so a fault costs that job alone.
#pragma once

#include "common/uci.h"

enum { THINKER_MAX_MS = 60 * 1000, THINKER_MAX_SKILL = 20, THINKER_VALUE_SIZE = 32 };

// It points into itself, so it must stay where it is.
typedef struct {
    UciSetup setup;
    char values[UCI_MAX_OPTIONS][THINKER_VALUE_SIZE];
    UciClient client;
    Process warden;
    bool has_warden;
} Thinker;

// `cancel` may be NULL. Then set the options, start, and in every case stop.
void thinker_init(Thinker *thinker, const char *command, const atomic_bool *cancel);
__attribute__((format(printf, 3, 4))) void thinker_set(Thinker *thinker, const char *option,
                                                       const char *format, ...);
bool thinker_start(Thinker *thinker, const Variant *variant, Error *error);
void thinker_stop(Thinker *thinker);

typedef struct {
    int milliseconds;
    int depth;                                        // 0 for any.
    void (*on_info)(void *context, const char *line); // May be NULL.
    void *context;
} Thought;

bool thinker_search(Thinker *thinker, const Game *game, Thought thought, Move *move, MoveNote *note,
                    Error *error);

// Adds the JSON of the engine's `tree` command as one line. Where the engine turns the command down, it is
// still running afterwards.
bool thinker_tree(Thinker *thinker, const Game *game, int depth, int most_nodes, Text *json, Error *error);
