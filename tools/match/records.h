// The tags of a game: those that a match writes, and what any record says of its round, players and end.
#pragma once

#include "match/standings.h"

// Replaces the record's tags by those of a game that is about to be played.
void record_set_tags(PgnRecord *record, const MatchConfig *config, const GameId *id);

// From the MatchId and Round tags. record_resolve fills in the players.
GameId record_game_id(const PgnRecord *record);

// For a game that has a result: finds its termination, and finds or adds its players in the standings.
// Fails where the moves contradict the Termination tag.
bool record_resolve(const PgnRecord *record, Standings *standings, GameId *id, Termination *termination,
                    Error *error);
