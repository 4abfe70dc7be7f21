// One conversation with a client: all that a command may read or change. The thread that reads input uses
// only `queue` and output_now.
#pragma once

#include "engine/engine.h"
#include "protocol/output.h"
#include "protocol/queue.h"

typedef enum { DIALECT_NONE, DIALECT_UCI, DIALECT_UGI } Dialect;

typedef struct {
    Engine *engine;
    Queue queue;
    Output output;
    Job *job; // The one that is running.

    Dialect dialect; // Of the last handshake.

    bool position_lost;    // The last `position` was rejected, so the client's game is not ours.
    Text position_words;   // The `position … moves …` that led to the current game, or empty.
    int64_t search_end_us; // When the last search ended.
    bool claims_win;       // The running search gives a game that is already won as `mate 1`.
    bool any_rejected;

    bool has_set_variant;
    bool eval_file_is_unchecked; // It came before the first UCI_Variant, which may yet be for its board.
} Session;

bool session_open(Session *session, Error *error);
void session_close(Session *session);

// The game, or NULL where the position is lost.
Game *session_game(Session *session, Error *error);

// The spelling of moves that the client gets.
Notation session_notation(const Session *session);

// Adds a space and a move, in the client's notation, to the pending output.
void session_add_move(Session *session, const Position *position, Move move);

// Call this once a search has been accepted: from here on `isready` is answered while it runs.
void session_begin_search(Session *session);
void session_answer_ready(Session *session, int64_t count);

// Whether the running job has been told to stop.
bool session_is_stopped(const Session *session);

// Fails where a word is left at `cursor`.
bool expect_no_more(const char *cursor, Error *error);
