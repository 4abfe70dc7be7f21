#include "train/data.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/lines.h"
#include "common/cli/program.h"
#include "common/files.h"

enum { MAX_LINE = 16 << 20, HEADER_SIZE = 160, CERTAIN_WIN = 10000 };

static const char verdict_marks[] = {
    [VERDICT_UNKNOWN] = '?', [VERDICT_DISPROVEN] = '-', [VERDICT_PROVEN] = '+', '\0'};

const char *kind_name(NetworkKind kind) {
    return kind == NETWORK_POLICY ? "guide" : kind == NETWORK_COST ? "cost" : "value";
}

static bool is_header(const char *text) {
    return word_is(word_next(&text), "isolde-data");
}

// The format's version, or 0 where the line is no header of a known one. `*rest` gets what follows it.
static int version_of(const char *line, const char **rest) {
    *rest = line;
    if (!word_is(word_next(rest), "isolde-data")) return 0;
    Word version = word_next(rest);
    return word_is(version, "2") ? 2 : word_is(version, "1");
}

// Whether the game is whole. Takes DATA_GAME_END off its line. The games of version 1 have no such mark.
static bool take_game_end(char *line, int version) {
    char *mark = strrchr(line, ';');
    const char *cursor = mark;
    if (!mark || !word_is(word_until(&cursor, NULL, NULL), DATA_GAME_END)) return version == 1;
    *mark = '\0';
    return true;
}

// What `play` goes on from.
typedef struct {
    off_t end; // Of the last whole game or header.
    int version;
    int64_t last_game;
} Progress;

static bool scan_games(FILE *file, const char *settings, Progress *progress, Error *error) {
    char *line = NULL;
    size_t capacity = 0;
    bool is_ours = true;
    for (ssize_t length; is_ours && (length = getline(&line, &capacity, file)) > 0;) {
        const char *rest;
        bool begins = progress->end == 0 || is_header(line);
        int version = begins ? version_of(line, &rest) : progress->version;
        if (begins) is_ours = version && word_is(word_until(&rest, NULL, NULL), settings);
        if (line[length - 1] != '\n' || !(begins || take_game_end(line, version))) continue;
        int64_t game = strtoll(line, NULL, 10); // 0 for a header or a blank line.
        *progress =
            (Progress){ftello(file), version, game > progress->last_game ? game : progress->last_game};
    }
    free(line);
    if (!is_ours) return fail(error, "it was not begun as '%s'; choose another file", settings);
    return feof(file) || fail(error, "%s", strerror(errno));
}

// A file of version 1 goes on under a second header.
static bool prepare_to_append(FILE *file, const char *settings, int64_t *last_game, Error *error) {
    Progress progress = {0};
    if (!files_lock(fileno(file))) return fail(error, "another program is writing it");
    rewind(file);
    if (!scan_games(file, settings, &progress, error)) return false;
    *last_game = progress.last_game;
    return (ftruncate(fileno(file), progress.end) == 0 &&
            (progress.version == 2 || dprintf(fileno(file), "isolde-data 2 %s\n", settings) > 0)) ||
           fail(error, "%s", strerror(errno));
}

FILE *data_open(const TrainJob *job, const Variant *variant, int64_t *last_game, Error *error) {
    char settings[HEADER_SIZE];
    snprintf(settings, sizeof settings, "%s %s seed %" PRId64 " nodes %" PRId64 " shard %" PRId64 "/%" PRId64,
             kind_name(job->kind), variant->name, job->seed, job->nodes, job->shard.number, job->shard.count);
    *last_game = 0;
    if (!files_prepare(job->out, error)) return NULL;
    FILE *file = fopen(job->out, "a+e");
    if (file && prepare_to_append(file, settings, last_game, error)) return file;
    fail(error, "cannot add to %s: %s", job->out, file ? error->message : strerror(errno));
    if (file) fclose(file);
    return NULL;
}

void data_add_group(Text *line, const Variant *variant, const Position *parent) {
    char fen[FEN_SIZE];
    position_format(variant, parent, fen);
    text_add(line, ";");
    text_add_word(line, (Word){fen, strcspn(fen, " ") + 2});
    text_add(line, "|");
}

void data_add_value(Text *line, const Variant *variant, const Position *position, double chance) {
    data_add_group(line, variant, position);
    text_format(line, "%d", (int)(chance * CERTAIN_WIN + 0.5));
}

void data_add_child(Text *line, const Variant *variant, const Position *parent, Move move, Verdict wins,
                    uint64_t nodes) {
    char text[MOVE_TEXT_SIZE];
    move_format(variant, parent, move, NOTATION_PLAIN, text);
    text_format(line, " %s %c%" PRIu64, text, verdict_marks[wins], nodes);
}

static void *grow(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = 2 * *capacity + 1024;
    return memory_or_exit(realloc(items, *capacity * item_size));
}

static void add_example(Dataset *dataset, Example example) {
    dataset->examples = grow(dataset->examples, dataset->count, &dataset->capacity, sizeof example);
    dataset->examples[dataset->count++] = example;
}

static bool parse_value(Dataset *dataset, const Position *position, const char *labels, Error *error) {
    int64_t chance;
    Word word = word_until(&labels, NULL, NULL);
    if (!word_to_int(word, &chance) || chance < 0 || chance > CERTAIN_WIN)
        return fail(error, "%s is not a chance from 0 to 10000", word_quote(word).text);
    add_example(dataset, (Example){.position = *position, .label = (float)chance / CERTAIN_WIN});
    return true;
}

static bool parse_children(Dataset *dataset, const Variant *variant, const Position *parent,
                           const char *labels, Error *error) {
    int count = 0;
    for (Word word; (word = word_next(&labels)).length; count++) {
        char text[MOVE_TEXT_SIZE];
        Move move = MOVE_NONE;
        if (count == MAX_MOVES) return fail(error, "a position has too many moves");
        if (!word_copy(word, text, sizeof text))
            return fail(error, "%s is not a move", word_quote(word).text);
        if (!move_parse(variant, parent, text, &move, error)) return false;
        Word cost = word_next(&labels);
        const char *mark = cost.length ? strchr(verdict_marks, cost.start[0]) : NULL;
        int64_t nodes;
        if (!mark || !word_to_int((Word){cost.start + 1, cost.length - 1}, &nodes) || nodes < 1)
            return fail(error, "%s is not a cost such as +120", word_quote(cost).text);
        add_example(dataset, (Example){position_after(variant, parent, move), (float)nodes,
                                       (Verdict)(mark - verdict_marks), 0});
    }
    return count > 0 || fail(error, "a position has no labels");
}

static void add_group(Dataset *dataset, size_t first, int size) {
    dataset->examples[first].group_size = size;
    dataset->groups =
        grow(dataset->groups, dataset->group_count, &dataset->group_capacity, sizeof *dataset->groups);
    dataset->groups[dataset->group_count++] = (uint32_t)first;
}

// Turns the policy examples from `first` on into value examples, and drops the unsolved and the trivial.
static void keep_exact_results(Dataset *dataset, size_t first) {
    enum { MIN_NODES = 12 };
    size_t end = dataset->count;
    dataset->count = first;
    if (end == first + 1) return; // A lone move may hold an estimate.
    for (size_t i = first; i < end; i++) {
        Example example = dataset->examples[i];
        if (example.wins == VERDICT_UNKNOWN || example.label < MIN_NODES) continue;
        example.label = example.wins == VERDICT_PROVEN;
        dataset->examples[dataset->count] = example;
        add_group(dataset, dataset->count++, 1);
    }
}

static bool parse_game(Dataset *dataset, const Variant *variant, NetworkKind kind, NetworkKind source,
                       char *line, Error *error) {
    char *positions = line + strcspn(line, ";"), *rest = NULL;
    bool has_positions = *positions;
    if (has_positions) *positions++ = '\0';
    const char *cursor = line;
    Word number = word_until(&cursor, NULL, NULL);
    if (!number.length && !has_positions) return true;
    if (!word_to_int(number, &(int64_t){0}))
        return fail(error, "%s is not the number of a game", word_quote(number).text);
    for (char *fen = strtok_r(positions, ";", &rest); fen; fen = strtok_r(NULL, ";", &rest)) {
        char *labels = strchr(fen, '|');
        if (!labels) return fail(error, "%s has no '|' and no label", word_quote(word_of(fen)).text);
        *labels++ = '\0';
        Position position;
        size_t first = dataset->count;
        if (!position_parse(variant, fen, &position, NULL, error) ||
            !(source == NETWORK_VALUE ? parse_value(dataset, &position, labels, error)
                                      : parse_children(dataset, variant, &position, labels, error)))
            return false;
        if (source == kind)
            add_group(dataset, first, (int)(dataset->count - first));
        else
            keep_exact_results(dataset, first);
    }
    return true;
}

typedef struct {
    const char *path;
    const Variant *variant;
    NetworkKind kind; // Of the network that learns.
    LineReader lines;

    // From the latest header. Files that were joined end to end have one each.
    int version;
    NetworkKind source;
} DataReader;

// A value network learns from policy data too. The settings after the variant matter only to `play`.
static bool read_header(DataReader *reader, const char *line, Error *error) {
    const char *cursor;
    bool is_first = !reader->version;
    reader->version = version_of(line, &cursor);
    Word kind = word_next(&cursor);
    reader->source = word_is(kind, kind_name(NETWORK_POLICY)) ? NETWORK_POLICY : reader->kind;
    if (reader->version && word_is(kind, kind_name(reader->source)) &&
        word_is(word_next(&cursor), reader->variant->name))
        return true;
    if (is_first)
        return fail(error, "the first line does not begin with 'isolde-data 2 %s %s'",
                    kind_name(reader->kind), reader->variant->name);
    return fail(error, "the games from here on are of another kind or variant: %s",
                word_quote(word_of(line)).text);
}

// The last label of a game that was cut short may have lost digits. Where the game has no line end either,
// the file ends there, or `cat` has put the next file's header right after it.
static bool parse_line(Dataset *dataset, DataReader *reader, char *line, Error *error) {
    char *header = strstr(line, "isolde-data");
    bool has_game = line + strspn(line, " \t") < (header ? header : line + strlen(line));
    bool has_line_end = !header && !reader->lines.ended;
    if (has_game && !header && take_game_end(line, has_line_end ? reader->version : 2))
        return parse_game(dataset, reader->variant, reader->kind, reader->source, line, error);
    if (has_game)
        program_warn("%s, line %" PRId64 ": the game has no end, so it may be cut short, and is left out",
                     reader->path, reader->lines.number);
    return !header || read_header(reader, header, error);
}

static bool load_file(Dataset *dataset, const char *path, const Variant *variant, NetworkKind kind,
                      Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail(error, "cannot read %s: %s", path, strerror(errno));
    DataReader reader = {path, variant, kind, .lines = lines_open(descriptor, MAX_LINE)};
    bool is_sound = true;
    char *line;
    for (int64_t count = 1; is_sound; count++) {
        LineStatus status = lines_read(&reader.lines, &line, error);
        if (status == LINE_END) break;
        // A power cut can leave NUL bytes in a last line. A failure to read counts no line.
        bool is_cut = reader.lines.ended && reader.lines.number == count;
        if (count == 1)
            is_sound = status == LINE_READY && read_header(&reader, line, error);
        else
            is_sound = (status == LINE_READY || is_cut) && parse_line(dataset, &reader, line, error);
    }
    if (!is_sound) fail(error, "%s, line %" PRId64 ": %s", path, reader.lines.number, error->message);
    lines_close(&reader.lines);
    close(descriptor);
    return is_sound;
}

bool dataset_load(Dataset *dataset, const char *const *paths, int path_count, const Variant *variant,
                  NetworkKind kind, Error *error) {
    for (int i = 0; i < path_count; i++)
        if (!load_file(dataset, paths[i], variant, kind, error)) return false;
    return dataset->group_count >= MIN_GROUPS ||
           fail(error, "%zu positions are too few to learn from", dataset->group_count);
}

void dataset_free(Dataset *dataset) {
    free(dataset->examples);
    free(dataset->groups);
    *dataset = (Dataset){0};
}
