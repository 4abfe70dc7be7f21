#include "prove/task/ledger.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fnv.h"
#include "base/random.h"
#include "common/cli/program.h"
#include "common/files.h"
#include "core/book.h"

#define FORMAT "isolde-ledger "
#define VERSION "2"
#define MAX_WORK (INT64_MAX / 2)

enum { CHECKSUM_SIZE = sizeof " 01234567" - 1, MAX_LINE_BYTES = MAX_STRATEGY_BYTES + 1024 };

static const char *const kind_names[] = {"win", "loss", "split", "open"};

static bool is_header(const char *line) {
    return strncmp(line, FORMAT, strlen(FORMAT)) == 0;
}

// Only facts' checksums are seeded by the task, so another task's header is not mistaken for a damaged one.
static uint64_t hash_line(const Ledger *ledger, const char *line) {
    uint64_t seed =
        is_header(line) ? FNV_BASIS : fnv1a(FNV_BASIS, ledger->header.data, ledger->header.length);
    return fnv1a(seed, line, strlen(line));
}

static void format_checksum(uint64_t hash, char text[CHECKSUM_SIZE + 1]) {
    snprintf(text, CHECKSUM_SIZE + 1, " %08" PRIx32, (uint32_t)(hash >> 32 ^ hash));
}

Ledger ledger_open(const Variant *variant, const Position *root, const char *path) {
    Ledger ledger = {variant, *root, .descriptor = -1};
    char name[VARIANT_NAME_SIZE], fen[FEN_SIZE];
    book_name(variant, name);
    short_fen(variant, root, fen);
    text_format(&ledger.header, FORMAT VERSION " %s %s", name, fen);
    text_add(&ledger.path, path);
    return ledger;
}

void ledger_close(Ledger *ledger) {
    if (ledger->descriptor >= 0) close(ledger->descriptor);
    key_map_free(&ledger->seen);
    text_free(&ledger->header);
    text_free(&ledger->path);
}

static bool parse_seconds(Word word, double *seconds, Error *error) {
    return (word_to_double(word, seconds) && *seconds >= 0 && *seconds <= (double)MAX_NODES) ||
           fail(error, "expected seconds, not %s", word_quote(word).text);
}

static bool parse_number(Word word, double *number, Error *error) {
    return (word_to_double(word, number) && *number >= 0 && *number <= MAX_PROOF_NUMBER) ||
           fail(error, "expected a proof number, not %s", word_quote(word).text);
}

static bool parse_numbers(const char **cursor, Fact *fact, Error *error) {
    return word_to_int_within(word_next(cursor), 1, MAX_WORK, &fact->work, error) &&
           parse_number(word_next(cursor), &fact->numbers.proof, error) &&
           parse_number(word_next(cursor), &fact->numbers.disproof, error);
}

bool ledger_parse_fact(const Ledger *ledger, const char *line, Fact *fact, Error *error) {
    const char *cursor = line;
    Word name = word_next(&cursor);
    if (word_is(name, "guess")) { // All that such a line still says is that its position was expanded.
        *fact = (Fact){.kind = FACT_SPLIT};
        return path_parse(&fact->path, ledger->variant, &ledger->root, word_next(&cursor), error);
    }
    int kind = 0;
    while (kind < COUNT_OF(kind_names) && !word_is(name, kind_names[kind])) kind++;
    if (kind == COUNT_OF(kind_names)) return fail(error, "%s is no kind of fact", word_quote(name).text);
    *fact = (Fact){.kind = (FactKind)kind};
    if (!path_parse(&fact->path, ledger->variant, &ledger->root, word_next(&cursor), error) ||
        !word_to_int_within(word_next(&cursor), 0, INT64_MAX, &fact->nodes, error) ||
        !parse_seconds(word_next(&cursor), &fact->seconds, error))
        return false;
    if (kind == FACT_OPEN && !parse_numbers(&cursor, fact, error)) return false;
    if (kind == FACT_WIN || kind == FACT_LOSS) {
        if (!parse_seconds(word_next(&cursor), &fact->check_seconds, error)) return false;
        fact->strategy = word_next(&cursor).start;
        if (!*fact->strategy) return fail(error, "the strategy is missing");
    }
    return !*cursor || fail(error, "there is more after the fact: %s", word_quote(word_of(cursor)).text);
}

// Cuts the checksum off the line.
static bool verify_checksum(const Ledger *ledger, char *line, uint64_t *hash, Error *error) {
    size_t length = strlen(line);
    if (length <= CHECKSUM_SIZE) return fail(error, "it has no checksum");
    char found[CHECKSUM_SIZE + 1], wanted[CHECKSUM_SIZE + 1];
    memcpy(found, line + length - CHECKSUM_SIZE, sizeof found);
    line[length - CHECKSUM_SIZE] = '\0';
    *hash = hash_line(ledger, line);
    format_checksum(*hash, wanted);
    return strcmp(found, wanted) == 0 || fail(error, "its checksum does not match");
}

static bool check_header(const Ledger *ledger, const char *line, Error *error) {
    const char *cursor = line + strlen(FORMAT);
    Word version = word_next(&cursor);
    if (!word_is(version, VERSION))
        return fail(error, "the ledger is of version %s, and this program reads version " VERSION,
                    word_quote(version).text);
    return strcmp(line, ledger->header.data) == 0 ||
           fail(error, "the ledger is of another task: %s", word_quote(word_until(&cursor, NULL, NULL)).text);
}

static bool read_lines(Ledger *ledger, LineReader *reader, const char *path, FactHandler handle,
                       void *context, Error *error) {
    int64_t damaged = 0;
    Error first_damage = {0};
    char *line;
    for (LineStatus status; (status = files_read_line(reader, &line, error)) != LINE_END;) {
        uint64_t hash = 0;
        Fact fact;
        if (status == LINE_READY && !*line) continue;
        if (status != LINE_READY || !verify_checksum(ledger, line, &hash, error)) {
            if (!damaged++) fail(&first_damage, "%" PRId64 ": %s", reader->number, error->message);
        } else if (is_header(line)) {
            if (!check_header(ledger, line, error)) return false;
        } else if (key_map_add(&ledger->seen, mix64(hash))) {
            if (!ledger_parse_fact(ledger, line, &fact, error) || !handle(context, &fact, error))
                return false;
        }
    }
    if (damaged) program_warn("%s:%s; damaged lines left out: %" PRId64, path, first_damage.message, damaged);
    return true;
}

bool ledger_read(Ledger *ledger, const char *path, FactHandler handle, void *context, Error *error) {
    struct stat info;
    if (stat(path, &info) != 0) return fail(error, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(info.st_mode)) return fail(error, "cannot read %s: it is not a regular file", path);
    if (info.st_size > MAX_LEDGER_BYTES)
        return fail(error, "%s is larger than %d MB, the limit for a ledger", path, MAX_LEDGER_BYTES >> 20);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail(error, "cannot read %s: %s", path, strerror(errno));
    LineReader reader = lines_open(descriptor, MAX_LINE_BYTES);
    bool is_read = read_lines(ledger, &reader, path, handle, context, error) ||
                   fail(error, "%s:%" PRId64 ": %s", path, reader.number, error->message);
    lines_close(&reader);
    close(descriptor);
    return is_read;
}

static bool refuse_write(const Ledger *ledger, Error *error) {
    return fail(error, "cannot write %s: %s", ledger->path.data, strerror(errno));
}

static void end_line(const Ledger *ledger, Text *text, size_t start) {
    char checksum[CHECKSUM_SIZE + 1];
    format_checksum(hash_line(ledger, text->data + start), checksum);
    text_format(text, "%s\n", checksum);
}

// `text` gets what must come before the next fact: a header, or the end of a torn line.
static bool start_appending(Ledger *ledger, Text *text, Error *error) {
    ledger->descriptor = open(ledger->path.data, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    off_t size = ledger->descriptor < 0 ? -1 : lseek(ledger->descriptor, 0, SEEK_END);
    char last = '\n';
    if (size < 0 || (size > 0 && pread(ledger->descriptor, &last, 1, size - 1) != 1))
        return refuse_write(ledger, error);
    if (last != '\n') text_add(text, "\n");
    if (size > 0) return true;
    text_add(text, ledger->header.data);
    end_line(ledger, text, 0);
    return files_sync_folder_of(ledger->path.data) || refuse_write(ledger, error);
}

// Git replaces a file as it merges or checks out, and what goes to the old one after that is lost.
static bool is_still_in_place(const Ledger *ledger) {
    struct stat held, named;
    return ledger->descriptor >= 0 && fstat(ledger->descriptor, &held) == 0 &&
           stat(ledger->path.data, &named) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static void format_fact(const Ledger *ledger, const Fact *fact, Text *text) {
    size_t start = text->length;
    text_format(text, "%s ", kind_names[fact->kind]);
    path_format(&fact->path, ledger->variant, &ledger->root, text);
    text_format(text, " %" PRId64 " %.3g", fact->nodes, fact->seconds);
    if (fact->kind == FACT_OPEN) {
        text_format(text, " %" PRId64 " %.3g %.3g", fact->work, fact->numbers.proof, fact->numbers.disproof);
    } else if (fact->kind != FACT_SPLIT) {
        assert(strlen(fact->strategy) <= MAX_STRATEGY_BYTES);
        text_format(text, " %.3g %s", fact->check_seconds, fact->strategy);
    }
    end_line(ledger, text, start);
}

bool ledger_append(Ledger *ledger, const Fact *fact, Error *error) {
    Text text = {0};
    bool is_written = is_still_in_place(ledger);
    if (!is_written) {
        if (ledger->descriptor >= 0) close(ledger->descriptor);
        is_written = start_appending(ledger, &text, error);
    }
    format_fact(ledger, fact, &text);
    is_written =
        is_written && (write_all(ledger->descriptor, text.data, text.length) || refuse_write(ledger, error));
    ledger->is_dirty = is_written;
    text_free(&text);
    return is_written;
}

bool ledger_sync(Ledger *ledger, Error *error) {
    if (!ledger->is_dirty) return true;
    ledger->is_dirty = false;
    return fsync(ledger->descriptor) == 0 || refuse_write(ledger, error);
}
