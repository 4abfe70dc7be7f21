// The client's side of UCI and UGI: start an engine, and ask it for moves. Each thread may drive its own.
#pragma once

#include "base/text.h"
#include "common/uci/process.h"
#include "core/game.h"
#include "core/limits.h"
#include "pgn/pgn.h"

enum { UCI_MAX_OPTIONS = 64, UCI_NAME_SIZE = 128 };

typedef struct {
    Word name;
    const char *value; // NULL for a button.
    bool is_seed;      // The referee sends it anew for each game.
} UciOption;

// How to run an engine. It must outlast the client, as must all that it points to.
typedef struct {
    const char *command; // A program, or else a line for sh.
    bool speaks_ugi;
    Notation notation; // Of the moves sent. Moves that come back may have any.
    int option_count;
    UciOption options[UCI_MAX_OPTIONS];
    bool checks_options;       // An option that the engine does not know keeps it from starting.
    int64_t startup_us;        // For starting, and for getting ready for each game.
    const atomic_bool *cancel; // Once set, every wait ends soon. May be NULL.
    const char *trace_label;   // Where not NULL, the dialogue and the engine's own errors go to stderr.
} UciSetup;

typedef enum {
    UCI_OK,
    UCI_LATE,
    UCI_GONE,    // The engine exited, or closed a pipe.
    UCI_ILLEGAL, // Its `bestmove` is not a legal move.
    UCI_CANCELLED,
} UciStatus;

// Times an engine's answer. Time in which this program was itself not running, as after Ctrl-Z or on a
// machine that stalls, is not the engine's fault and is kept apart.
typedef struct {
    int64_t allowed_us, used_us, stalled_us;
    int64_t last_us; // When it was last brought up to date.
} Stopwatch;

// Starts as {0}. After any status but UCI_OK the engine has been killed, so nothing that it might still say
// can be taken for a later answer; uci_start starts it anew.
typedef struct {
    const UciSetup *setup;
    bool is_running;
    Process process;
    char name[UCI_NAME_SIZE]; // From `id name`; may be empty.
    Error warning;            // The last `info string WARNING`, or an empty message.
    Error last_error;         // The last `info string ERROR` since the last request, or an empty message.
    Stopwatch stopwatch;      // Of the last request.
    Text request;
} UciClient;

// Starts the engine, and sets the variant and the options. Where the engine rejects any, the error names them
// all. Any other error holds the end of the engine's standard error.
bool uci_start(UciClient *client, const UciSetup *setup, const Variant *variant, Error *error);

// Asks the engine to quit, and then makes sure. Harmless where none is running.
void uci_stop(UciClient *client);

// Takes effect with the next uci_new_game or uci_search.
void uci_set_option(UciClient *client, UciOption option);

// Waits until the engine is ready.
UciStatus uci_new_game(UciClient *client, Error *error);

typedef struct {
    const Game *game;
    const Limits *limits; // The clocks, `movetime_ms`, `depth` and `nodes` are sent.
    int64_t allowed_us;
} UciSearch;

UciStatus uci_search(UciClient *client, const UciSearch *search, Move *move, MoveNote *note, Error *error);

// Takes the score and depth from the words after `info`, unless its multipv is above 1 or the score is a
// bound.
void uci_read_info(const char *words, MoveNote *note);
