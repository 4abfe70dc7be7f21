// -pgnin: scoring and merging stored games (merge.c), and showing them (listing.c).
#pragma once

#include "match/pgn_file.h"
#include "match/standings.h"

// Reads every -pgnin file. It goes on after a bad one, so that one run names all the damage.
bool pgnin_read(const MatchConfig *config, RecordVisitor visit, void *context, Error *error);

// Scores the -pgnin files, and appends the games that are new to -pgnout.
bool pgnin_score(const MatchConfig *config, Standings *standings, Error *error);

// Adds a line of JSON for each game of the -pgnin files.
bool pgnin_list(const MatchConfig *config, Text *text, Error *error);

// Draws every position of the -replay game, counting games through all the files.
bool pgnin_replay(const MatchConfig *config, Text *text, Error *error);
