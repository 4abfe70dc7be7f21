#include "match/pgn_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli/program.h"
#include "common/files.h"

enum { FILE_LIMIT_GB = 16, MOST_DAMAGED = 100 };

static bool check_size(const RecordScan *scan, int64_t bytes, Error *error) {
    return bytes <= (int64_t)FILE_LIMIT_GB << 30 ||
           fail(error, "%s is longer than %d GB", scan->path, FILE_LIMIT_GB);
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
    struct stat facts; // A pipe has no size, so the loop counts too.
    bool may_go_on = fstat(descriptor, &facts) != 0 || check_size(scan, facts.st_size, error);
    for (PgnStatus status; may_go_on && (status = pgn_read(&reader, &record, error)) != PGN_END;) {
        if (status == PGN_READ && ending) status = judge_for_pgnout(&reader, &record, error);
        if (status == PGN_CUT_SHORT && ending) {
            ending->cut_line = reader.first_line;
        } else if (status != PGN_READ || !visit_game(scan, &reader, &record, error)) {
            program_warn("%s: %s", scan->path, error->message);
            damaged++;
        }
        may_go_on = check_size(scan, reader.size, error) &&
                    (damaged < MOST_DAMAGED ||
                     fail(error, "%s has %d damaged games or more", scan->path, MOST_DAMAGED));
    }
    if (!may_go_on) {
        pgn_close(&reader);
        return false;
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

bool pgn_file_read(const RecordScan *scan, Error *error) {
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
