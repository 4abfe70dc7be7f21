// The commands that change the position. Each applies all of its moves or none.
#pragma once

#include "protocol/session.h"

bool run_position(Session *session, const char *arguments, Error *error);
bool run_move(Session *session, const char *arguments, Error *error);
bool run_undo(Session *session, const char *arguments, Error *error);

// After a rejected `position`: the old one must not be taken for it.
void lose_position(Session *session);

// Reads a word as a legal move.
bool read_move(const Game *game, Word word, Move *move, Error *error);
