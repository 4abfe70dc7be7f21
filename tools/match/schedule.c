#include "match/schedule.h"

#include <assert.h>

static int pairing_count(const MatchConfig *config) {
    int count = config->engine_count;
    return config->is_gauntlet ? count - 1 : count * (count - 1) / 2;
}

int64_t schedule_size(const MatchConfig *config) {
    int64_t pairs = config->rounds * pairing_count(config);
    return 2 * ((pairs + config->shard.count - config->shard.number) / config->shard.count);
}

GameId schedule_game(const MatchConfig *config, uint64_t match_id, int64_t index) {
    assert(index >= 0 && index < schedule_size(config));
    int64_t pair = index / 2 * config->shard.count + config->shard.number - 1;
    int first = 0, rest = (int)(pair % pairing_count(config));
    while (rest >= config->engine_count - 1 - first) rest -= config->engine_count - 1 - first++;
    GameId id = {.match_id = match_id, .round = pair / pairing_count(config), .game = (int)(index % 2)};
    id.players[id.game] = first;
    id.players[!id.game] = first + 1 + rest;
    return id;
}

bool schedule_holds(const MatchConfig *config, const GameId *id) {
    int first = id->players[id->game], second = id->players[!id->game];
    if (id->round < 0 || id->round >= config->rounds || first >= second || second >= config->engine_count)
        return false;
    int pairing = first * (2 * config->engine_count - first - 1) / 2 + second - first - 1;
    return pairing < pairing_count(config) &&
           shard_holds(config->shard, id->round * pairing_count(config) + pairing);
}

bool schedule_is_over(const MatchConfig *config, const Standings *standings) {
    return stats_games(&standings->white) == schedule_size(config) ||
           (config->has_sprt &&
            sprt_state(&config->sprt, &standings->stats[0][1].pairs).verdict != SPRT_UNDECIDED);
}
