// Reads the tag pairs at the head of a game.
#pragma once

#include "pgn/pgn.h"

bool pgn_read_tags(PgnReader *reader, PgnRecord *record, Error *error);
