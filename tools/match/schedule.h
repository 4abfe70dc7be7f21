// The schedule: in each round, every pairing plays a game pair. Pairings run 0-1, 0-2, ... 1-2, ...; a
// gauntlet has only those of engine 0. Shards take turns at whole game pairs.
#pragma once

#include "match/standings.h"

// The number of games in this shard, the game at an index below that number, and whether a game is among
// them.
int64_t schedule_size(const MatchConfig *config);
GameId schedule_game(const MatchConfig *config, uint64_t match_id, int64_t index);
bool schedule_holds(const MatchConfig *config, const GameId *id);

// Whether every game has been played, or -sprt has its verdict.
bool schedule_is_over(const MatchConfig *config, const Standings *standings);
