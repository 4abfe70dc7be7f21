#include "match/standings.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

const TerminationNames termination_names[TERM_KINDS] = {
    [TERM_NORMAL] = {"normal", "normal", "lost_rules", "by the rules"},
    [TERM_TIMEOUT] = {"time forfeit", "time forfeit", "lost_time", "on time"},
    [TERM_ILLEGAL] = {"rules infraction", "illegal move", "lost_illegal", "by an illegal move"},
    [TERM_DISCONNECT] = {"abandoned", "abandoned", "lost_exit", "by exiting"},
    [TERM_STALL] = {"abandoned", "stalled connection", "lost_silence", "by silence"},
    [TERM_OTHER] = {"adjudication", "adjudication", "lost_other", "otherwise"},
    [TERM_RESIGNATION] = {"normal", "resignation", "lost_resignation", "by resignation"},
};

int64_t stats_games(const Stats *stats) {
    return stats->wins + stats->draws + stats->losses;
}

double stats_score(const Stats *stats) {
    assert(stats_games(stats) > 0);
    return 50 * (double)(2 * stats->wins + stats->draws) / (double)stats_games(stats);
}

void standings_free(Standings *standings) {
    for (int i = 0; i < standings->pairing_count; i++) free(standings->pairings[i].rounds);
    free(standings->pairings);
}

int standings_player(Standings *standings, const char *name, int preferred) {
    for (int slot = 0; slot < standings->slot_count; slot++)
        if (!strcmp(standings->players[slot].name, name)) return slot;
    for (int step = 0; step < MAX_PLAYERS; step++) {
        int slot = (preferred + step) % MAX_PLAYERS;
        if (standings->players[slot].name[0]) continue;
        snprintf(standings->players[slot].name, UCI_NAME_SIZE, "%s", name);
        standings->slot_count = max_int(standings->slot_count, slot + 1);
        return slot;
    }
    return -1;
}

static Pairing *find_pairing(const Standings *standings, const GameId *id) {
    for (int i = 0; i < standings->pairing_count; i++) {
        Pairing *pairing = &standings->pairings[i];
        if (pairing->match_id == id->match_id && pairing->first == id->players[id->game] &&
            pairing->second == id->players[!id->game])
            return pairing;
    }
    return NULL;
}

// The first player's half points, or -1 where the game has not been played.
static int game_points(const Pairing *pairing, int64_t round, int game) {
    return round < pairing->capacity ? (pairing->rounds[round] >> 4 * game & 15) - 1 : -1;
}

// The same for the pair, or -1 unless both games have been played.
static int pair_points(const Pairing *pairing, int64_t round) {
    int first = game_points(pairing, round, 0), second = game_points(pairing, round, 1);
    return first < 0 || second < 0 ? -1 : first + second;
}

bool standings_check_room(const Standings *standings, Error *error) {
    enum { MOST_PAIRINGS = 50 * 1000, MOST_ROUNDS = 2 * MAX_ROUNDS };
    if (standings->pairing_count > MOST_PAIRINGS)
        return fail(error, "the matches have more than %d pairings", MOST_PAIRINGS);
    return standings->round_count <= MOST_ROUNDS ||
           fail(error, "the Round tags of all pairings span more than %d rounds", MOST_ROUNDS);
}

bool standings_has(const Standings *standings, const GameId *id) {
    const Pairing *pairing = id->round < 0 ? NULL : find_pairing(standings, id);
    return pairing && game_points(pairing, id->round, id->game) >= 0;
}

static Pairing *make_room(Standings *standings, const GameId *id) {
    Pairing *pairing = find_pairing(standings, id);
    if (!pairing) {
        size_t count = (size_t)++standings->pairing_count;
        standings->pairings = memory_or_exit(realloc(standings->pairings, count * sizeof *pairing));
        pairing = &standings->pairings[count - 1];
        *pairing = (Pairing){
            .match_id = id->match_id, .first = id->players[id->game], .second = id->players[!id->game]};
    }
    if (id->round >= pairing->capacity) {
        int64_t capacity = id->round + id->round / 8 + 1024;
        pairing->rounds = memory_or_exit(realloc(pairing->rounds, (size_t)capacity));
        memset(pairing->rounds + pairing->capacity, 0, (size_t)(capacity - pairing->capacity));
        standings->round_count += capacity - pairing->capacity;
        pairing->capacity = capacity;
    }
    return pairing;
}

static void add_to_pair(Standings *standings, const GameId *id, int white_points) {
    Pairing *pairing = make_room(standings, id);
    int points = id->game ? 2 - white_points : white_points;
    pairing->rounds[id->round] |= (uint8_t)((points + 1) << 4 * id->game);
    int kind = pair_points(pairing, id->round);
    if (kind < 0) return;
    standings->stats[pairing->first][pairing->second].pairs.counts[kind]++;
    standings->stats[pairing->second][pairing->first].pairs.counts[PAIR_KINDS - 1 - kind]++;
}

static void add_points(Stats *stats, int half_points) {
    ++*(half_points == 2 ? &stats->wins : half_points == 1 ? &stats->draws : &stats->losses);
}

static void add_note(PlayerStats *player, const MoveNote *note) {
    if (note->kind != NOTE_UNSCORED && note->depth != NO_DEPTH) {
        player->scored_moves++;
        player->depth_sum += note->depth;
    }
    player->timed_moves += note->is_timed;
    player->time_sum_us += note->time_us;
    if (note->time_us > player->longest_us) player->longest_us = note->time_us;
}

void standings_add(Standings *standings, const GameId *id, const PgnRecord *record, Termination termination) {
    assert(record->result != PGN_UNFINISHED && !standings_has(standings, id));
    const Game *game = &record->game;
    const int *players = id->players;
    int points = (int)record->result;
    add_points(&standings->stats[players[0]][players[1]], points);
    add_points(&standings->stats[players[1]][players[0]], 2 - points);
    add_points(&standings->white, points);
    if (id->round >= 0) add_to_pair(standings, id, points);
    if (record->result != PGN_DRAW)
        standings->players[players[record->result == PGN_FIRST_WINS]].losses[termination]++;

    standings->lengths[game->ply_count]++;
    int side = position_side(game->variant, &game->start);
    for (int ply = 0; ply < game->ply_count; ply++)
        add_note(&standings->players[players[(side + ply) % 2]], &record->notes[ply]);
    bool is_another = standings->variant[0] && strcmp(standings->variant, game->variant->name) != 0;
    snprintf(standings->variant, VARIANT_NAME_SIZE, "%s",
             is_another ? "several variants" : game->variant->name);
}

Stats standings_total(const Standings *standings, int player) {
    Stats total = {0};
    for (int opponent = 0; opponent < standings->slot_count; opponent++) {
        const Stats *stats = &standings->stats[player][opponent];
        total.wins += stats->wins;
        total.draws += stats->draws;
        total.losses += stats->losses;
        for (int kind = 0; kind < PAIR_KINDS; kind++) total.pairs.counts[kind] += stats->pairs.counts[kind];
    }
    return total;
}

int standings_history(const Standings *standings, int player, Pentanomial *points, int limit) {
    Pentanomial pairs = {0}, all = standings_total(standings, player).pairs;
    int count = 0;
    for (int64_t round = 0, seen = 0, total = pairs_total(&all); seen < total; round++) {
        for (int i = 0; i < standings->pairing_count; i++) {
            const Pairing *pairing = &standings->pairings[i];
            int kind = pair_points(pairing, round);
            if (kind < 0 || (pairing->first != player && pairing->second != player)) continue;
            pairs.counts[pairing->first == player ? kind : PAIR_KINDS - 1 - kind]++;
            if (++seen * limit >= (count + 1) * total) points[count++] = pairs;
        }
    }
    return count;
}
