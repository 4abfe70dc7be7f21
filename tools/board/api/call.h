// One call of the page: a URL-encoded form in, and lines of JSON out, of which the last may be {"error":...}.
// The board's README lists the calls.
#pragma once

#include "base/text.h"
#include "isolde.h"

#define BOARD_DEFAULT_VARIANT "queen7x7"
enum { BOARD_DEFAULT_MS = 1000, BOARD_MAX_MS = 60 * 1000 };

// Room for the legal moves of any position, and for a FEN or a move.
enum { BOARD_MOVES_SIZE = 32 << 10, BOARD_WORD_SIZE = 256 };

typedef struct Host Host;

typedef struct {
    Host *host;
    Word body;
    Text reply;                // What has not been sent yet.
    Text field;                // For call_text.
    isolde_position *position; // From call_read_game.
    isolde_engine *engine;
    isolde_error cause; // For call_check.
    Error error;
    bool may_succeed_later; // Whether the error is the machine's, and not the request's.
} Call;

// Returns false after setting the call's `error`.
typedef bool (*CallHandler)(Call *call);

bool api_game(Call *call);
bool api_cells(Call *call);
bool api_search(Call *call);
bool api_review(Call *call);
bool api_explore(Call *call);
bool api_tree(Call *call);
bool api_open(Call *call);
bool api_save(Call *call);

// For a path such as "/api/game". NULL for any other.
CallHandler call_route(Word path);
void call_answer(CallHandler handler, Host *host, Word body);

// Takes the status of a function of isolde.h that was given the call's `cause`.
bool call_check(Call *call, isolde_status status);

// A field of the form, which lasts until the next one is read; "" where it is absent.
const char *call_text(Call *call, const char *name);

// Leaves `number` alone where the field is absent.
bool call_number(Call *call, const char *name, int least, int most, int *number);

// Sets `position` from the fields `variant`, `fen` and `moves`.
bool call_read_game(Call *call);

// Sends the reply so far.
void call_flush(Call *call);

// A result as PGN writes it, such as "1-0", and the way back. Any other word is ISOLDE_UNDECIDED.
const char *result_text(isolde_result result);
isolde_result result_named(Word word);

// The program that answers calls defines these: server/socket_host.c, or the site's host.c.

// Sends a part of the answer to the page.
void host_send(Host *host, Word bytes);

// Runs `work`, which uses the call's engine. Once the page has gone, the host may stop that engine.
bool host_run_engine(Call *call, CallHandler work);
