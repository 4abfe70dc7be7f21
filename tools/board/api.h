// The calls that the page makes; README.md lists them. Each carries its whole game, so the server keeps
// nothing between them. An answer is lines of JSON, of which the last may be {"error":...}.
#pragma once

#include "base/text.h"
#include "board/server.h"
#include "core/game.h"

typedef struct {
    Server *server;
    int socket;
    Word body;
    Text reply;       // What has not been sent yet.
    Text field;       // For call_text.
    Variant *variant; // From call_game.
    bool engine_failed;
} Call;

typedef bool (*ApiHandler)(Call *call, Error *error);

// NULL where the path names no call.
ApiHandler api_find(Word path);
void api_answer(ApiHandler handler, Server *server, int socket, Word body);

// For handlers.

// A field of the form, which lasts until the next one is read; "" where it is absent.
const char *call_text(Call *call, const char *name);

// Leaves `number` alone where the field is absent.
bool call_number(Call *call, const char *name, int least, int most, int *number, Error *error);

// From the fields `variant`, `fen` and `moves`. The game's variant lasts as long as the call.
bool call_game(Call *call, Game *game, Error *error);

// Sends the reply so far. A client that does not take it is cut off.
void call_flush(Call *call);

bool api_game(Call *call, Error *error);
bool api_search(Call *call, Error *error);
bool api_review(Call *call, Error *error);
bool api_tree(Call *call, Error *error);
bool api_open(Call *call, Error *error);
bool api_save(Call *call, Error *error);
