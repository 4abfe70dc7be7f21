#include "match/schedule.h"

// Pairings run 0-1, 0-2, ... 1-2, ...; a gauntlet has only those of entrant 0. Shards take turns at whole
// pairs.
static int pairing_count(const Plan *plan) {
    int count = plan->entrant_count;
    return plan->is_gauntlet ? count - 1 : count * (count - 1) / 2;
}

int64_t schedule_size(const Plan *plan) {
    int64_t pairs = plan->rounds * pairing_count(plan);
    return 2 * ((pairs + plan->shard.count - plan->shard.number) / plan->shard.count);
}

Fixture schedule_fixture(const Plan *plan, uint64_t match_id, int64_t index) {
    int64_t pair = index / 2 * plan->shard.count + plan->shard.number - 1;
    int first = 0, rest = (int)(pair % pairing_count(plan));
    while (rest >= plan->entrant_count - 1 - first) rest -= plan->entrant_count - 1 - first++;
    Fixture fixture = {.match_id = match_id, .round = pair / pairing_count(plan), .leg = (int)(index % 2)};
    fixture.players[fixture.leg] = first;
    fixture.players[!fixture.leg] = first + 1 + rest;
    return fixture;
}

bool schedule_holds(const Plan *plan, const Fixture *fixture) {
    int first = fixture->players[fixture->leg], second = fixture->players[!fixture->leg];
    if (fixture->round < 0 || fixture->round >= plan->rounds || first >= second ||
        second >= plan->entrant_count)
        return false;
    int pairing = first * (2 * plan->entrant_count - first - 1) / 2 + second - first - 1;
    return pairing < pairing_count(plan) &&
           shard_holds(plan->shard, fixture->round * pairing_count(plan) + pairing);
}
