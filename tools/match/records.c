#include "match/records.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/compiler.h"
#include "common/escape.h"

static const char *const name_tags[2] = {"White", "Black"};
static const char *const number_tags[2] = {"WhiteNumber", "BlackNumber"};

static void set_time_control_tag(PgnRecord *record, const char *name, const TimeControl *control) {
    Text text = {0};
    if (control->moves_per_clock) text_format(&text, "%" PRId64 "/", control->moves_per_clock);
    if (control->clock_us) text_format(&text, "%.10g", (double)control->clock_us / 1e6);
    if (control->increment_us) text_format(&text, "+%.10g", (double)control->increment_us / 1e6);
    if (control->move_us) text_format(&text, "%.10g/move", (double)control->move_us / 1e6);
    if (control->depth) text_format(&text, " depth %" PRId64, control->depth);
    if (control->nodes) text_format(&text, " nodes %" PRId64, control->nodes);
    pgn_set_tag(record, name, "%s", text_string(&text) + (*text_string(&text) == ' '));
    text_free(&text);
}

void record_set_tags(PgnRecord *record, const MatchConfig *config, const GameId *id) {
    record->tag_count = 0;
    struct tm today;
    gmtime_r(&(time_t){time(NULL)}, &today);
    pgn_set_tag(record, "Event", "%s", config->event);
    pgn_set_tag(record, "Site", "%s", config->site);
    pgn_set_tag(record, "Date", "%d.%02d.%02d", today.tm_year + 1900, today.tm_mon + 1, today.tm_mday);
    pgn_set_tag(record, "Round", "%" PRId64 ".%d", id->round + 1, id->game + 1);
    pgn_set_tag(record, "MatchId", "%016" PRIx64, id->match_id);
    for (int colour = 0; colour < 2; colour++) {
        const EngineConfig *engine = &config->engines[id->players[colour]];
        pgn_set_tag(record, name_tags[colour], "%s", engine->name);
        set_time_control_tag(record, colour ? "BlackTimeControl" : "WhiteTimeControl", &engine->control);
        pgn_set_tag(record, number_tags[colour], "%d", id->players[colour] + 1);
    }
}

GameId record_game_id(const PgnRecord *record) {
    GameId id = {.match_id = strtoull(pgn_tag(record, "MatchId"), NULL, 16), .round = -1};
    const char *text = pgn_tag(record, "Round"), *dot = strchr(text, '.');
    int64_t round, game;
    if (dot && word_to_int((Word){text, (size_t)(dot - text)}, &round) &&
        word_to_int(word_of(dot + 1), &game) && round >= 1 && round <= MAX_ROUNDS &&
        (game == 1 || game == 2)) {
        id.round = round - 1;
        id.game = (int)game - 1;
    }
    return id;
}

// A player is named by the colour where the name is missing, and gains it where both have the same.
static void name_player(const PgnRecord *record, int colour, char name[UCI_NAME_SIZE]) {
    char names[2][UCI_NAME_SIZE];
    for (int i = 0; i < 2; i++) escape_plain(names[i], UCI_NAME_SIZE, word_of(pgn_tag(record, name_tags[i])));
    snprintf(name, UCI_NAME_SIZE, "%s", names[colour][0] ? names[colour] : name_tags[colour]);
    if (!names[colour][0] || strcmp(names[0], names[1]) != 0) return;
    escape_plain(name, UCI_NAME_SIZE - strlen(" (White)"), word_of(names[colour]));
    snprintf(name + strlen(name), sizeof " (White)", " (%s)", name_tags[colour]);
}

static bool find_players(const PgnRecord *record, Standings *standings, GameId *id, Error *error) {
    for (int turn = 0; turn < 2; turn++) {
        int colour = turn ^ id->game; // Without Number tags, the first engine still gets slot 0.
        char name[UCI_NAME_SIZE];
        name_player(record, colour, name);
        int64_t number;
        if (!word_to_int(word_of(pgn_tag(record, number_tags[colour])), &number) || number < 1 ||
            number > MAX_PLAYERS)
            number = 1;
        id->players[colour] = standings_player(standings, name, (int)number - 1);
        if (id->players[colour] < 0) return fail(error, "there are more than %d players", MAX_PLAYERS);
    }
    return id->players[0] != id->players[1] || fail(error, "both players have the same name");
}

// By our own reasons, or else by the words of cutegames and of chess servers.
static Termination termination_named(Word reason) {
    for (int kind = 0; kind < TERM_KINDS; kind++)
        if (word_is(reason, termination_names[kind].reason)) return (Termination)kind;
    static const struct {
        const char *words;
        Termination termination;
    } phrases[] = {{"resign", TERM_RESIGNATION},   {"out of time", TERM_TIMEOUT}, {"on time", TERM_TIMEOUT},
                   {"timeout", TERM_TIMEOUT},      {"illegal", TERM_ILLEGAL},     {"crash", TERM_DISCONNECT},
                   {"disconnect", TERM_DISCONNECT}};
    char text[PGN_VALUE_SIZE];
    word_copy(reason, text, sizeof text);
    for (char *letter = text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    for (int i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(text, phrases[i].words)) return phrases[i].termination;
    return TERM_OTHER;
}

static bool read_termination(const PgnRecord *record, Termination *termination, Error *error) {
    const Game *game = &record->game;
    Word tag = word_of(pgn_tag(record, "Termination"));
    *termination = TERM_NORMAL;
    if (pgn_result_by_rules(game) != PGN_UNFINISHED) return true;
    const char *details = pgn_tag(record, "TerminationDetails");
    *termination = termination_named((Word){details, strcspn(details, ":")});
    if (!word_is(tag, termination_names[*termination].tag)) *termination = termination_named(tag);
    if (!tag.length && *pgn_tag(record, "Adjudicated")) {
        *termination = termination_named(word_of(pgn_tag(record, "Adjudicated")));
        return true; // Its reasons promise nothing about the side to move.
    }
    if (*termination == TERM_NORMAL || !tag.length || word_is(tag, "?")) {
        int64_t plies;
        if (word_to_int(word_of(pgn_tag(record, "PlyCount")), &plies) && plies > game->ply_count)
            return fail(error, "the moves stop before the game is over, and PlyCount says %" PRId64, plies);
        *termination = TERM_RESIGNATION;
    }
    PgnResult forfeit = position_side(game->variant, &game->current) ? PGN_FIRST_WINS : PGN_SECOND_WINS;
    // Only the standard's words promise as much: other programs' phrases are taken on trust.
    bool is_standard = word_is(tag, termination_names[*termination].tag) ||
                       word_is(tag, termination_names[*termination].reason);
    if ((*termination == TERM_TIMEOUT || *termination == TERM_ILLEGAL) && is_standard &&
        record->result != forfeit)
        return fail(error, "only the side to move can lose %s", termination_names[*termination].label);
    return true;
}

bool record_resolve(const PgnRecord *record, Standings *standings, GameId *id, Termination *termination,
                    Error *error) {
    assert(record->result != PGN_UNFINISHED);
    return read_termination(record, termination, error) && find_players(record, standings, id, error) &&
           standings_check_room(standings, error);
}
