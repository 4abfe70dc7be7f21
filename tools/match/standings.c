#include "match/standings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

const EndingNames *ending_names(Ending ending) {
    static const EndingNames names[END_KINDS] = {
        [END_RULES] = {"normal", "normal", "rules", "by the rules"},
        [END_TIME] = {"time forfeit", "time forfeit", "time", "on time"},
        [END_ILLEGAL] = {"rules infraction", "illegal move", "illegal", "by an illegal move"},
        [END_EXIT] = {"abandoned", "abandoned", "exit", "by exiting"},
        [END_SILENCE] = {"abandoned", "stalled connection", "silence", "by silence"},
        [END_OTHER] = {"adjudication", "adjudication", "other", "otherwise"},
    };
    return &names[ending];
}

int64_t tally_games(const Tally *tally) {
    return tally->wins + tally->draws + tally->losses;
}

double tally_score(const Tally *tally) {
    return 50 * (double)(2 * tally->wins + tally->draws) / (double)tally_games(tally);
}

void standings_free(Standings *standings) {
    for (int i = 0; i < standings->series_count; i++) free(standings->series[i].rounds);
    free(standings->series);
}

int standings_player(Standings *standings, const char *name, int preferred) {
    for (int slot = 0; slot < standings->slot_count; slot++)
        if (!strcmp(standings->players[slot].name, name)) return slot;
    for (int step = 0; step < MAX_PLAYERS; step++) {
        int slot = (preferred + step) % MAX_PLAYERS;
        if (standings->players[slot].name[0]) continue;
        snprintf(standings->players[slot].name, PLAYER_NAME_SIZE, "%s", name);
        standings->slot_count = max_int(standings->slot_count, slot + 1);
        return slot;
    }
    return -1;
}

static Series *find_series(const Standings *standings, const Fixture *fixture) {
    for (int i = 0; i < standings->series_count; i++) {
        Series *series = &standings->series[i];
        if (series->match_id == fixture->match_id && series->first == fixture->players[fixture->leg] &&
            series->second == fixture->players[!fixture->leg])
            return series;
    }
    return NULL;
}

// The first player's half points, or -1 where the leg has not been played.
static int leg_points(const Series *series, int64_t round, int leg) {
    return round < series->capacity ? (series->rounds[round] >> 4 * leg & 15) - 1 : -1;
}

// The same for the pair, or -1 unless both legs have been played.
static int pair_points(const Series *series, int64_t round) {
    int first = leg_points(series, round, 0), second = leg_points(series, round, 1);
    return first < 0 || second < 0 ? -1 : first + second;
}

bool standings_has(const Standings *standings, const Fixture *fixture) {
    const Series *series = fixture->round < 0 ? NULL : find_series(standings, fixture);
    return series && leg_points(series, fixture->round, fixture->leg) >= 0;
}

static Series *make_room(Standings *standings, const Fixture *fixture) {
    Series *series = find_series(standings, fixture);
    if (!series) {
        size_t count = (size_t)++standings->series_count;
        standings->series = memory_or_exit(realloc(standings->series, count * sizeof *series));
        series = &standings->series[count - 1];
        *series = (Series){.match_id = fixture->match_id,
                           .first = fixture->players[fixture->leg],
                           .second = fixture->players[!fixture->leg]};
    }
    if (fixture->round >= series->capacity) {
        int64_t capacity = fixture->round + fixture->round / 8 + 1024;
        series->rounds = memory_or_exit(realloc(series->rounds, (size_t)capacity));
        memset(series->rounds + series->capacity, 0, (size_t)(capacity - series->capacity));
        series->capacity = capacity;
    }
    return series;
}

static void add_to_pair(Standings *standings, const Fixture *fixture, int first_seat_points) {
    Series *series = make_room(standings, fixture);
    int points = fixture->leg ? 2 - first_seat_points : first_seat_points;
    series->rounds[fixture->round] |= (uint8_t)((points + 1) << 4 * fixture->leg);
    int kind = pair_points(series, fixture->round);
    if (kind < 0) return;
    standings->tallies[series->first][series->second].pairs.counts[kind]++;
    standings->tallies[series->second][series->first].pairs.counts[PAIR_KINDS - 1 - kind]++;
}

static void add_points(Tally *tally, int half_points) {
    ++*(half_points == 2 ? &tally->wins : half_points == 1 ? &tally->draws : &tally->losses);
}

static void add_note(Player *player, const MoveNote *note) {
    player->scored_moves += note->kind != NOTE_UNSCORED;
    player->depth_sum += note->depth;
    player->timed_moves += note->is_timed;
    player->time_sum_us += note->time_us;
    if (note->time_us > player->longest_us) player->longest_us = note->time_us;
}

void standings_add(Standings *standings, const Fixture *fixture, const PgnRecord *record, Ending ending) {
    const Game *game = &record->game;
    const int *players = fixture->players;
    int points = (int)record->result;
    add_points(&standings->tallies[players[0]][players[1]], points);
    add_points(&standings->tallies[players[1]][players[0]], 2 - points);
    add_points(&standings->first_seat, points);
    if (fixture->round >= 0) add_to_pair(standings, fixture, points);
    if (record->result != PGN_DRAW)
        standings->players[players[record->result == PGN_FIRST_WINS]].losses[ending]++;

    standings->lengths[game->ply_count]++;
    int side = position_side(game->variant, &game->start);
    for (int ply = 0; ply < game->ply_count; ply++)
        add_note(&standings->players[players[(side + ply) % 2]], &record->notes[ply]);
    bool is_another = standings->variant[0] && strcmp(standings->variant, game->variant->name) != 0;
    snprintf(standings->variant, VARIANT_NAME_SIZE, "%s",
             is_another ? "several variants" : game->variant->name);
}

Tally standings_total(const Standings *standings, int player) {
    Tally total = {0};
    for (int opponent = 0; opponent < standings->slot_count; opponent++) {
        const Tally *tally = &standings->tallies[player][opponent];
        total.wins += tally->wins;
        total.draws += tally->draws;
        total.losses += tally->losses;
        for (int kind = 0; kind < PAIR_KINDS; kind++) total.pairs.counts[kind] += tally->pairs.counts[kind];
    }
    return total;
}

int standings_players(const Standings *standings, bool ranked, int order[MAX_PLAYERS]) {
    double scores[MAX_PLAYERS];
    int count = 0;
    for (int slot = 0; slot < standings->slot_count; slot++) {
        if (!standings->players[slot].name[0]) continue;
        Tally total = standings_total(standings, slot);
        scores[slot] = tally_games(&total) ? tally_score(&total) : -1;
        int place = count++;
        for (; ranked && place && scores[order[place - 1]] < scores[slot]; place--)
            order[place] = order[place - 1];
        order[place] = slot;
    }
    return count;
}

void standings_trace(const Standings *standings, int player, void (*visit)(void *context, const Pairs *pairs),
                     void *context) {
    Pairs pairs = {0};
    Tally total = standings_total(standings, player);
    int64_t left = pairs_total(&total.pairs);
    for (int64_t round = 0; left; round++) {
        for (int i = 0; i < standings->series_count; i++) {
            const Series *series = &standings->series[i];
            int kind = pair_points(series, round);
            if (kind < 0 || (series->first != player && series->second != player)) continue;
            pairs.counts[series->first == player ? kind : PAIR_KINDS - 1 - kind]++;
            left--;
            visit(context, &pairs);
        }
    }
}
