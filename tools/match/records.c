#include "match/records.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/escape.h"
#include "common/files.h"
#include "common/program.h"

static const char *const seat_tags[2] = {"White", "Black"};
static const char *const number_tags[2] = {"WhiteNumber", "BlackNumber"};

void record_set_fixture(PgnRecord *record, const Fixture *fixture, const Standings *standings) {
    pgn_set_tag(record, "Round", "%" PRId64 ".%d", fixture->round + 1, fixture->leg + 1);
    pgn_set_tag(record, "MatchId", "%016" PRIx64, fixture->match_id);
    for (int seat = 0; seat < 2; seat++) {
        pgn_set_tag(record, seat_tags[seat], "%s", standings->players[fixture->players[seat]].name);
        pgn_set_tag(record, number_tags[seat], "%d", fixture->players[seat] + 1);
    }
}

Fixture record_fixture(const PgnRecord *record) {
    Fixture fixture = {.match_id = strtoull(pgn_tag(record, "MatchId"), NULL, 16), .round = -1};
    const char *text = pgn_tag(record, "Round"), *dot = strchr(text, '.');
    int64_t round, leg;
    if (dot && word_to_int((Word){text, (size_t)(dot - text)}, &round) &&
        word_to_int(word_of(dot + 1), &leg) && round >= 1 && round <= MAX_ROUNDS && (leg == 1 || leg == 2)) {
        fixture.round = round - 1;
        fixture.leg = (int)leg - 1;
    }
    return fixture;
}

bool record_find_players(const PgnRecord *record, Standings *standings, Fixture *fixture, Error *error) {
    for (int turn = 0; turn < 2; turn++) {
        int seat = turn ^ fixture->leg; // With no numbers, the match's first engine still comes first.
        char name[PLAYER_NAME_SIZE];
        escape_plain(name, sizeof name, word_of(pgn_tag(record, seat_tags[seat])));
        if (!name[0]) return fail(error, "the %s tag is missing", seat_tags[seat]);
        int64_t number;
        if (!word_to_int(word_of(pgn_tag(record, number_tags[seat])), &number) || number < 1 ||
            number > MAX_PLAYERS)
            number = 1;
        fixture->players[seat] = standings_player(standings, name, (int)number - 1);
        if (fixture->players[seat] < 0) return fail(error, "there are more than %d players", MAX_PLAYERS);
    }
    return fixture->players[0] != fixture->players[1] || fail(error, "both players have the same name");
}

static Ending ending_named(Word reason) {
    Ending ending = END_RULES;
    while (ending < END_OTHER && !word_is(reason, ending_names(ending)->reason)) ending++;
    return ending;
}

bool record_ending(const PgnRecord *record, Ending *ending, Error *error) {
    const Game *game = &record->game;
    Word termination = word_of(pgn_tag(record, "Termination"));
    *ending = END_RULES;
    if (pgn_result_by_rules(game) != PGN_UNFINISHED) return true;
    const char *details = pgn_tag(record, "TerminationDetails");
    *ending = ending_named((Word){details, strcspn(details, ":")});
    if (!word_is(termination, ending_names(*ending)->termination)) *ending = ending_named(termination);
    if (*ending == END_RULES || !termination.length)
        return fail(error, "the moves stop before the game is over, and no Termination tag says why");
    PgnResult forfeit = position_side(game->variant, &game->current) ? PGN_FIRST_WINS : PGN_SECOND_WINS;
    if ((*ending == END_TIME || *ending == END_ILLEGAL) && record->result != forfeit)
        return fail(error, "only the side to move can lose %s", ending_names(*ending)->label);
    return true;
}

static bool visit_game(const RecordScan *scan, const PgnReader *reader, const PgnRecord *record,
                       Error *error) {
    if (scan->visit(scan->context, record, &reader->source, error)) return true;
    Text move = {0};
    pgn_add_move_number(&move, &record->game, record->game.ply_count);
    fail(error, "game %" PRId64 ", move %s (line %" PRId64 "): %s", reader->game_number, move.data,
         reader->lines.number, error->message);
    text_free(&move);
    return false;
}

// Where `cut_line` is not NULL, a last game that is cut short is no damage, and this gets its first line.
static bool scan_descriptor(const RecordScan *scan, int descriptor, int64_t *cut_line, Error *error) {
    PgnReader reader = pgn_open(descriptor, scan->default_variant);
    PgnRecord record;
    int64_t damaged = 0;
    for (PgnStatus status; (status = pgn_read(&reader, &record, error)) != PGN_END;) {
        if (status == PGN_CUT_SHORT && cut_line) {
            *cut_line = reader.first_line;
        } else if (status != PGN_READ || !visit_game(scan, &reader, &record, error)) {
            program_warn("%s: %s", scan->path, error->message);
            damaged++;
        }
    }
    if (!reader.game_number && !cut_line) program_warn("warning: %s holds no games", scan->path);
    pgn_close(&reader);
    return !damaged ||
           fail(error, "%s has %" PRId64 " damaged game%s", scan->path, damaged, damaged > 1 ? "s" : "");
}

bool records_read(const RecordScan *scan, Error *error) {
    int descriptor = strcmp(scan->path, "-") ? open(scan->path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (descriptor < 0) return fail(error, "cannot read %s: %s", scan->path, strerror(errno));
    bool is_sound = scan_descriptor(scan, descriptor, NULL, error);
    close(descriptor);
    return is_sound;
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

static bool set_aside_tail(const Archive *archive, int64_t first_line, Error *error) {
    Text tail = {0}, path = {0};
    read_tail(archive->descriptor, first_line, &tail);
    off_t kept = lseek(archive->descriptor, 0, SEEK_END) - (off_t)tail.length;
    text_add(&tail, "\n\n");
    text_format(&path, "%s.cut", archive->path);
    int aside = open(path.data, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    bool is_moved =
        aside >= 0 && write_all(aside, tail.data, tail.length) && ftruncate(archive->descriptor, kept) == 0;
    if (is_moved)
        program_warn("the last game of %s was cut short; it is now in %s", archive->path, path.data);
    else
        fail(error, "cannot move a game that was cut short to %s: %s", path.data, strerror(errno));
    if (aside >= 0) close(aside);
    text_free(&tail);
    text_free(&path);
    return is_moved;
}

// An editor may have dropped the blank line that must stand before the next game.
static bool end_with_blank_line(const Archive *archive, Error *error) {
    char last[2] = "";
    off_t size = lseek(archive->descriptor, 0, SEEK_END);
    if (size < 2 || (pread(archive->descriptor, last, 2, size - 2) == 2 && !memcmp(last, "\n\n", 2)))
        return true;
    return archive_add(archive, &(Text){.data = (char[]){"\n\n"}, .length = 2}, error);
}

bool archive_open(Archive *archive, const RecordScan *scan, Error *error) {
    *archive = (Archive){scan->path, -1};
    if (!scan->path) return true;
    struct stat facts;
    bool exists = stat(scan->path, &facts) == 0, is_stream = exists && !S_ISREG(facts.st_mode);
    if (!exists && !files_prepare(scan->path, error)) return false;
    archive->descriptor =
        open(scan->path, (is_stream ? O_WRONLY : O_RDWR) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (archive->descriptor < 0) return fail(error, "cannot write %s: %s", scan->path, strerror(errno));
    if (is_stream) return true;
    if (!files_lock(archive->descriptor)) return fail(error, "another match is writing %s", scan->path);
    int64_t cut_line = 0;
    return scan_descriptor(scan, archive->descriptor, &cut_line, error) &&
           (!cut_line || set_aside_tail(archive, cut_line, error)) && end_with_blank_line(archive, error);
}

bool archive_add(const Archive *archive, const Text *game, Error *error) {
    return archive->descriptor < 0 || write_all(archive->descriptor, game->data, game->length) ||
           fail(error, "cannot write %s: %s", archive->path, strerror(errno));
}

void archive_close(Archive *archive) {
    if (archive->descriptor >= 0) close(archive->descriptor);
    archive->descriptor = -1;
}
