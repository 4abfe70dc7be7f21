#include "match/records.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/compiler.h"
#include "common/cli/program.h"
#include "common/escape.h"
#include "common/files.h"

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
    return read_termination(record, termination, error) && find_players(record, standings, id, error);
}

static bool visit_game(const RecordScan *scan, const PgnReader *reader, const PgnRecord *record,
                       Error *error) {
    if (scan->visit(scan->context, record, reader, error)) return true;
    Text move = {0};
    pgn_add_move_number(&move, &record->game, record->game.ply_count);
    fail(error, "game %" PRId64 ", move %s (line %" PRId64 "): %s", reader->game_number, move.data,
         reader->line_number, error->message);
    text_free(&move);
    return false;
}

// What a crash left at the end of -pgnout.
typedef struct {
    int64_t cut_line; // The first line of a game that is cut short, or 0.
    bool has_nuls;
} Ending;

// A file that is to be added to is held to more. Tags that end it are the start of a record, and moves with
// no tag and no result are some other kind of file, such as openings.
static PgnStatus judge_for_pgnout(const PgnReader *reader, const PgnRecord *record, Error *error) {
    if (reader->has_result_token) return PGN_READ;
    if (record->tag_count) return reader->at_end && !record->game.ply_count ? PGN_CUT_SHORT : PGN_READ;
    fail(error, "game %" PRId64 " (line %" PRId64 "): it has no tags and no result", reader->game_number,
         reader->first_line);
    return PGN_DAMAGED;
}

// To the reader, a JSON object or a file of remarks after '#' is all comment. Only a name tells it from a PGN
// that has a heading and no games yet.
static bool is_of_another_kind(const PgnReader *reader, const char *path) {
    return !reader->game_number && word_next(&(const char *){text_string(&reader->source)}).length &&
           !pgn_is_file_name(path);
}

// Where `ending` is not NULL, a last game that is cut short is no damage.
static bool scan_descriptor(const RecordScan *scan, int descriptor, Ending *ending, Error *error) {
    PgnReader reader = pgn_open(descriptor, scan->default_variant);
    PgnRecord record;
    int64_t damaged = 0;
    for (PgnStatus status; (status = pgn_read(&reader, &record, error)) != PGN_END;) {
        if (status == PGN_READ && ending) status = judge_for_pgnout(&reader, &record, error);
        if (status == PGN_CUT_SHORT && ending) {
            ending->cut_line = reader.first_line;
        } else if (status != PGN_READ || !visit_game(scan, &reader, &record, error)) {
            program_warn("%s: %s", scan->path, error->message);
            damaged++;
        }
    }
    if (ending) ending->has_nuls = reader.has_trailing_nuls;
    if (reader.has_trailing_nuls)
        program_warn("warning: %s ends in NUL bytes, as after a power cut; games may be missing", scan->path);
    if (reader.unclear_score_line)
        program_warn("warning: %s: line %" PRId64
                     ": a score with no decimal point may be pawns or centipawns; "
                     "such scores are not read",
                     scan->path, reader.unclear_score_line);
    if (!reader.game_number && !ending) program_warn("warning: %s holds no games", scan->path);
    bool is_foreign = ending && is_of_another_kind(&reader, scan->path);
    pgn_close(&reader);
    if (is_foreign) return fail(error, "%s is a file of another kind, and is left alone", scan->path);
    return !damaged ||
           fail(error, "%s has %" PRId64 " damaged game%s", scan->path, damaged, damaged > 1 ? "s" : "");
}

bool records_read(const RecordScan *scan, Error *error) {
    int descriptor = strcmp(scan->path, "-") ? open(scan->path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (descriptor < 0) return fail(error, "cannot read %s: %s", scan->path, strerror(errno));
    bool is_valid = scan_descriptor(scan, descriptor, NULL, error);
    close(descriptor);
    return is_valid;
}

// Copies all from the line `first_line` on, counting line ends as LineReader does.
static void read_tail(int descriptor, int64_t first_line, Text *tail) {
    char block[4096], previous = '\0';
    int64_t line = 1;
    lseek(descriptor, 0, SEEK_SET);
    for (ssize_t size; (size = read(descriptor, block, sizeof block)) > 0;) {
        for (ssize_t i = 0; i < size; previous = block[i++]) {
            bool ends_crlf = block[i] == '\n' && previous == '\r';
            if (line - ends_crlf >= first_line) text_add_word(tail, (Word){block + i, 1});
            line += block[i] == '\r' || (block[i] == '\n' && !ends_crlf);
        }
    }
}

static bool set_aside_tail(const PgnOut *pgnout, int64_t first_line, Error *error) {
    Text tail = {0}, path = {0};
    read_tail(pgnout->descriptor, first_line, &tail);
    off_t kept = lseek(pgnout->descriptor, 0, SEEK_END) - (off_t)tail.length;
    text_add(&tail, "\n\n");
    text_format(&path, "%s.cut", pgnout->path);
    int aside = open(path.data, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool is_moved =
        aside >= 0 && write_all(aside, tail.data, tail.length) && ftruncate(pgnout->descriptor, kept) == 0;
    if (is_moved)
        program_warn("the last game of %s was cut short; it is now in %s", pgnout->path, path.data);
    else
        fail(error, "cannot move a game that was cut short to %s: %s", path.data, strerror(errno));
    if (aside >= 0) close(aside);
    text_free(&tail);
    text_free(&path);
    return is_moved;
}

// Line ends among the NUL bytes go with them.
static bool drop_trailing_nuls(const PgnOut *pgnout, Error *error) {
    char block[4096];
    off_t size = lseek(pgnout->descriptor, 0, SEEK_END);
    for (ssize_t left = 0; size > 0 && !left;) {
        left = size < (off_t)sizeof block ? (ssize_t)size : (ssize_t)sizeof block;
        if (pread(pgnout->descriptor, block, (size_t)left, size - left) != left)
            return fail(error, "cannot read %s: %s", pgnout->path, strerror(errno));
        for (; left && strchr("\r\n", block[left - 1]); left--) size--;
    }
    return ftruncate(pgnout->descriptor, size) == 0 ||
           fail(error, "cannot write %s: %s", pgnout->path, strerror(errno));
}

// An editor may have dropped the blank line that must stand before the next game.
static bool end_with_blank_line(const PgnOut *pgnout, Error *error) {
    char last[2] = "";
    off_t size = lseek(pgnout->descriptor, 0, SEEK_END);
    if (size < 2 || (pread(pgnout->descriptor, last, 2, size - 2) == 2 && !memcmp(last, "\n\n", 2)))
        return true;
    return pgnout_add(pgnout, &(Text){.data = (char[]){"\n\n"}, .length = 2}, error);
}

bool pgnout_open(PgnOut *pgnout, const RecordScan *scan, Error *error) {
    *pgnout = (PgnOut){scan->path, -1};
    if (!scan->path) return true;
    struct stat facts;
    bool exists = stat(scan->path, &facts) == 0, is_stream = exists && !S_ISREG(facts.st_mode);
    if (!exists && !files_prepare(scan->path, error)) return false;
    pgnout->descriptor =
        open(scan->path, (is_stream ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (pgnout->descriptor < 0) return fail(error, "cannot write %s: %s", scan->path, strerror(errno));
    if (is_stream) return true;
    if (!files_lock(pgnout->descriptor)) return fail(error, "another match is writing %s", scan->path);
    Ending ending = {0};
    return scan_descriptor(scan, pgnout->descriptor, &ending, error) &&
           (!ending.has_nuls || drop_trailing_nuls(pgnout, error)) &&
           (!ending.cut_line || set_aside_tail(pgnout, ending.cut_line, error)) &&
           end_with_blank_line(pgnout, error);
}

bool pgnout_add(const PgnOut *pgnout, const Text *game, Error *error) {
    return pgnout->descriptor < 0 || write_all(pgnout->descriptor, game->data, game->length) ||
           fail(error, "cannot write %s: %s", pgnout->path, strerror(errno));
}

void pgnout_close(PgnOut *pgnout) {
    if (pgnout->descriptor >= 0) close(pgnout->descriptor);
}
