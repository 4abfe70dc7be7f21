#include "match/referee.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Shorter delays are usual on a busy machine, and must not excuse an engine again and again.
enum { LONG_STALL_US = 250 * 1000 };

typedef struct {
    const TimeControl *control;
    int64_t left_us, reserve_us, moves_made;
} Clock;

static int64_t milliseconds(int64_t microseconds) {
    return microseconds < 1000 ? 1 : microseconds / 1000; // Some engines take 0 for no limit.
}

static Limits limits_for(const Clock clocks[2], int side) {
    const TimeControl *control = clocks[side].control;
    Limits limits = limits_none();
    if (control->depth) limits.depth = control->depth;
    if (control->nodes) limits.nodes = control->nodes;
    if (control->move_us) limits.movetime_ms = milliseconds(control->move_us);
    if (!control->clock_us) return limits;
    for (int colour = 0; colour < 2; colour++) {
        // Engines expect both clocks, even where the opponent plays without one.
        const Clock *clock = &clocks[clocks[colour].control->clock_us ? colour : side];
        limits.clock_ms[colour] = milliseconds(clock->left_us);
        limits.increment_ms[colour] = clock->control->increment_us / 1000;
    }
    if (control->moves_per_clock)
        limits.moves_to_go = control->moves_per_clock - clocks[side].moves_made % control->moves_per_clock;
    return limits;
}

static bool is_timed(const TimeControl *control) {
    return control->move_us || control->clock_us;
}

static int64_t allowed_us(const Clock *clock) {
    const TimeControl *control = clock->control;
    if (!is_timed(control)) return control->timeout_us;
    return (control->move_us ? control->move_us : clock->left_us) + control->margin_us + clock->reserve_us;
}

// An overrun within the margin is forgiven, and the rest comes out of the reserve.
static void update_clock(Clock *clock, int64_t used_us) {
    const TimeControl *control = clock->control;
    int64_t spare_us = allowed_us(clock) - used_us;
    if (spare_us < clock->reserve_us) clock->reserve_us = spare_us;
    clock->left_us = (used_us < clock->left_us ? clock->left_us - used_us : 0) + control->increment_us;
    clock->moves_made++;
    if (control->moves_per_clock && clock->moves_made % control->moves_per_clock == 0)
        clock->left_us += control->clock_us;
}

static UciStatus get_ready(const Player *player, Error *error) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, player->seed % INT32_MAX + 1);
    const UciSetup *setup = &player->engine->setup;
    for (int i = 0; i < setup->option_count; i++)
        if (setup->options[i].is_seed)
            uci_set_option(player->client, (UciOption){.name = setup->options[i].name, .value = seed});
    return uci_new_game(player->client, error);
}

// After a fault, `side` is the side that caused it.
static UciStatus play_moves(const Player players[2], PgnRecord *record, int *side, Error *error) {
    Game *game = &record->game;
    Clock clocks[2];
    for (int colour = 0; colour < 2; colour++) {
        const TimeControl *control = &players[colour].engine->control;
        clocks[colour] = (Clock){control, control->clock_us, control->reserve_us, 0};
    }
    while ((record->result = pgn_result_by_rules(game)) == PGN_UNFINISHED) {
        *side = position_side(game->variant, &game->current);
        Limits limits = limits_for(clocks, *side);
        UciSearch search = {.game = game, .limits = &limits, .allowed_us = allowed_us(&clocks[*side])};
        Move move;
        MoveNote *note = &record->notes[game->ply_count];
        UciStatus status = uci_search(players[*side].client, &search, &move, note, error);
        if (status == UCI_LATE) fail(error, "%s (%.3f s)", error->message, (double)search.allowed_us / 1e6);
        if (status != UCI_OK) return status;
        update_clock(&clocks[*side], note->time_us);
        game_push(game, move);
    }
    return UCI_OK;
}

bool referee_play(const Player players[2], PgnRecord *record, Termination *termination) {
    assert(players[0].client->is_running && players[1].client->is_running);
    Error error;
    int side = 0;
    UciStatus status = get_ready(&players[side], &error);
    if (status == UCI_OK) status = get_ready(&players[++side], &error);
    bool has_begun = status == UCI_OK;
    if (has_begun) status = play_moves(players, record, &side, &error);
    if (status == UCI_CANCELLED) return false;
    static const Termination by_status[] = {[UCI_OK] = TERM_NORMAL,
                                            [UCI_LATE] = TERM_STALL,
                                            [UCI_GONE] = TERM_DISCONNECT,
                                            [UCI_ILLEGAL] = TERM_ILLEGAL};
    bool has_flag_fallen = status == UCI_LATE && has_begun && is_timed(&players[side].engine->control);
    // A wrapper that keeps a stricter clock than ours gives up with these words. Its clock runs through a
    // stall.
    const UciClient *client = players[side].client;
    if (status == UCI_ILLEGAL && strstr(client->last_error.message, "time forfeit:")) {
        if (client->stopwatch.stalled_us >= LONG_STALL_US) return false;
        has_flag_fallen = true;
    }
    *termination = has_flag_fallen ? TERM_TIMEOUT : by_status[status];
    pgn_set_tag(record, "PlyCount", "%d", record->game.ply_count);
    pgn_set_tag(record, "Termination", "%s", termination_names[*termination].tag);
    if (status == UCI_OK) return true;
    record->result = side ? PGN_FIRST_WINS : PGN_SECOND_WINS;
    pgn_set_tag(record, "TerminationDetails", "%s: %s %s", termination_names[*termination].reason,
                players[side].engine->name, error.message);
    return true;
}
