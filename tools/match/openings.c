#include "match/openings.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/random.h"
#include "common/cli/program.h"
#include "pgn/spelling.h"

// Every sequence of the first LISTED_PLIES is listed and shuffled, so that none comes twice before all have
// come once: engines that play alike every time would repeat a game, and it would count as new evidence.
enum { DEFAULT_PLIES = 2, LISTED_PLIES = 2 };
enum { LINE_LIMIT = 1 << 16, FILE_LIMIT = 256 << 20, MAX_OPENINGS = 4 * 1000 * 1000 };

static bool is_over(const Variant *variant, const Position *position) {
    return position_outcome(variant, position) != OUTCOME_UNKNOWN;
}

static Opening opening_after(const Variant *variant, Opening opening, Move move) {
    opening.move_number += position_side(variant, &opening.position);
    opening.position = position_after(variant, &opening.position, move);
    return opening;
}

static void append(Openings *openings, Opening opening) {
    if (openings->count == openings->capacity) {
        openings->capacity = 2 * openings->capacity + 64;
        openings->list = memory_or_exit(realloc(openings->list, (size_t)openings->capacity * sizeof opening));
    }
    openings->list[openings->count++] = opening;
}

static void list_all(Openings *openings, Opening opening, int plies) {
    if (is_over(openings->variant, &opening.position)) return;
    if (!plies) {
        append(openings, opening);
        return;
    }
    MoveList legal;
    position_moves(openings->variant, &opening.position, &legal);
    for (int i = 0; i < legal.count; i++)
        list_all(openings, opening_after(openings->variant, opening, legal.moves[i]), plies - 1);
}

static bool check_size(int64_t bytes, Error *error) {
    return bytes <= FILE_LIMIT || fail(error, "the openings are longer than %d MB", FILE_LIMIT >> 20);
}

static bool append_game(Openings *openings, const Game *game, int64_t most_plies, Error *error) {
    if (openings->count == MAX_OPENINGS) return fail(error, "there are more than %d openings", MAX_OPENINGS);
    Opening opening = {game->start, game->start_move_number};
    for (int ply = 0; ply < game->ply_count && ply != most_plies; ply++)
        opening = opening_after(game->variant, opening, game->moves[ply]);
    if (is_over(game->variant, &opening.position))
        return fail(error, "the game is already over%s",
                    game->ply_count ? "; plies= cuts openings short" : "");
    append(openings, opening);
    return true;
}

// What follows an EPD opcode, or `usual` where the operation is absent.
static Word find_operand(const char *operations, const char *opcode, const char *usual) {
    for (const char *cursor = operations; cursor; cursor = strchr(cursor, ';')) {
        cursor += *cursor == ';';
        if (!word_is(word_next(&(const char *){cursor}), opcode)) continue;
        word_next(&cursor);
        Word operand = word_next(&cursor);
        return (Word){operand.start, strcspn(operand.start, "; \t")};
    }
    return word_of(usual);
}

// The fourth field may name a square. The opcodes c1 to c9 look like one, but a string follows them.
static bool is_square(Word word, const char *rest) {
    return isalpha((unsigned char)word.start[0]) && word.length > 1 &&
           strspn(word.start + 1, "0123456789") == word.length - 1 && *word_next(&rest).start != '"';
}

// EPD puts operations such as `id "x";` where a FEN has its counters, and two of them give the counters.
static void copy_fen(Word words, Text *fen) {
    enum { REQUIRED_FIELDS = 2, EPD_FIELDS = 4 };
    const char *cursor = words.start, *end = words.start + words.length;
    bool has_operations = memchr(words.start, ';', words.length);
    int field = 0;
    for (int64_t number; cursor < end; field++) {
        Word word = word_next(&cursor);
        word.length -= cursor[-1] == ';';
        if (has_operations && field >= REQUIRED_FIELDS && !word_is(word, "-") &&
            !word_to_int(word, &number) && !(field == EPD_FIELDS - 1 && is_square(word, cursor))) {
            cursor = word.start;
            break;
        }
        if (field) text_add(fen, " ");
        text_add_word(fen, word);
    }
    if (!has_operations || field != EPD_FIELDS) return;
    Word quiet = find_operand(cursor, "hmvc", "0"), number = find_operand(cursor, "fmvn", "1");
    text_format(fen, " %.*s %.*s", (int)quiet.length, quiet.start, (int)number.length, number.start);
}

// A spreadsheet may quote a whole line, and pad it with empty cells.
static char *unwrap_cell(char *line) {
    line += strspn(line, " \t,;");
    size_t length = strlen(line);
    while (length && strchr(" \t,", line[length - 1])) line[--length] = '\0';
    char *last = strrchr(line, '"');
    if (*line != '"' || last == line || last[1 + strspn(last + 1, " \t,;")]) return line;
    *last = '\0';
    return line + 1;
}

// Ends the line at a comment, and blanks out EPD's quoted strings, which may hold anything. In
// `bm c3#;` and `{#3}` the # is a mark of mate.
static void strip_comments(char *line) {
    for (bool is_quoted = false, in_braces = false;
         *line && *line != '\x1A' && (is_quoted || in_braces || *line != '#' || line[1] == ';'); line++) {
        if (!is_quoted && (*line == '{' || *line == '}')) in_braces = *line == '{';
        is_quoted ^= *line == '"' && !in_braces;
        if (is_quoted) *line = '"';
    }
    *line = '\0';
}

// In PGN a semicolon begins a comment. Here, where only moves follow it, it stands between them.
static void separate_moves(char *moves) {
    for (char *mark = strrchr(moves, ';'); mark; mark = strrchr(moves, ';')) {
        const char *cursor = mark + 1;
        for (Word word; (word = word_next(&cursor)).length;)
            if (pgn_bare_move(word).length && !pgn_looks_like_move(word) && *word.start != '*') return;
        *mark = ' ';
    }
}

// A slash may also come in a comment or a move's suffix, as in `1.a1{+0.35/7}`.
static bool begins_fen(const char *text) {
    return text[strcspn(text, "/{., \t")] == '/';
}

// A FEN or `startpos`, with moves after the word `moves`; or moves alone.
static bool read_line(const Variant *variant, char *line, PgnRecord *record, Error *error) {
    const char *cursor = line;
    Word first = word_next(&cursor);
    if (*first.start == '[') return fail(error, "this looks like PGN; add format=pgn");
    if (word_is(first, "position")) first = word_next(&cursor);
    if (word_is(first, "fen")) first = word_next(&cursor);
    Text fen = {0};
    if (begins_fen(first.start)) {
        cursor = first.start;
        copy_fen(word_until(&cursor, "moves", NULL), &fen);
    } else {
        if (word_is(first, "startpos")) first = word_next(&cursor);
        if (!word_is(first, "moves")) cursor = first.start;
    }
    separate_moves(line + (cursor - line));
    bool is_good =
        game_start(&record->game, variant, fen.data, error) && pgn_play_moves(record, cursor, error);
    text_free(&fen);
    return is_good;
}

// Prose above the first opening. A FEN or `startpos` with a slip in it must not pass for that.
static bool is_title(const char *line) {
    Word first = word_next(&(const char *){line});
    bool is_command = word_is(first, "fen") || word_is(first, "position");
    return pgn_is_remark(line) && !strstr(line, "startpos") && !word_is(first, "startpos") &&
           !memchr(line, '/', is_command ? strlen(line) : (size_t)(first.start - line) + first.length);
}

static bool read_lines(Openings *openings, int descriptor, const OpeningsConfig *config, Error *error) {
    LineReader reader = lines_open(descriptor, LINE_LIMIT);
    PgnRecord record = {0};
    bool is_good = true;
    int64_t size = 0;
    char *line;
    for (LineStatus status; is_good && (status = lines_read(&reader, &line, error)) != LINE_END;) {
        size += (int64_t)strlen(line) + 1;
        is_good = status == LINE_READY && check_size(size, error);
        if (!is_good || *line == '#') continue;
        pgn_fold(line);
        line = unwrap_cell(line);
        strip_comments(line);
        if (!line[strspn(line, " \t")]) continue;
        if (!openings->count && is_title(line))
            program_warn("warning: %s: line %" PRId64 " is taken for a title", config->path, reader.number);
        else
            is_good = read_line(openings->variant, line, &record, error) &&
                      append_game(openings, &record.game, config->plies, error);
    }
    lines_close(&reader);
    return is_good || fail(error, "line %" PRId64 ": %s", reader.number, error->message);
}

static bool read_pgn(Openings *openings, int descriptor, const OpeningsConfig *config, Error *error) {
    const char *name = openings->variant->name;
    PgnReader reader = pgn_open(descriptor, name);
    PgnRecord record;
    PgnStatus status;
    while ((status = pgn_read(&reader, &record, error)) == PGN_READ) {
        if (strcmp(record.game.variant->name, name) != 0)
            fail(error, "its variant is %s, not %s", record.game.variant->name, name);
        else if (check_size(reader.size, error) && append_game(openings, &record.game, config->plies, error))
            continue;
        fail(error, "game %" PRId64 ": %s", reader.game_number, error->message);
        break;
    }
    pgn_close(&reader);
    return status == PGN_END;
}

static bool read_file(Openings *openings, const OpeningsConfig *config, Error *error) {
    int descriptor = open(config->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail(error, "cannot read %s: %s", config->path, strerror(errno));
    struct stat facts; // A pipe has no size, so the readers count too.
    bool is_read = (fstat(descriptor, &facts) != 0 || check_size(facts.st_size, error)) &&
                   (config->is_pgn ? read_pgn : read_lines)(openings, descriptor, config, error);
    close(descriptor);
    if (!is_read) return fail(error, "%s: %s", config->path, error->message);
    return openings->count || fail(error, "%s holds no openings", config->path);
}

// Fisher-Yates.
static void shuffle(Openings *openings) {
    Random random = {openings->seed};
    for (int i = openings->count - 1; i > 0; i--) {
        int other = random_below(&random, i + 1);
        Opening moved = openings->list[i];
        openings->list[i] = openings->list[other];
        openings->list[other] = moved;
    }
}

bool openings_open(Openings *openings, const OpeningsConfig *config, const Variant *variant, uint64_t seed,
                   Error *error) {
    *openings = (Openings){.variant = variant, .start = config->start - 1, .seed = seed};
    if (config->path) {
        if (!read_file(openings, config, error)) return false;
    } else {
        int plies = config->plies < 0 ? DEFAULT_PLIES : (int)config->plies;
        openings->random_plies = max_int(plies - LISTED_PLIES, 0);
        // On a tiny board every game may be over by then.
        for (int listed = min_int(plies, LISTED_PLIES); listed >= 0 && !openings->count; listed--)
            list_all(openings, (Opening){position_start(variant), 1}, listed);
        if (!openings->count) return fail(error, "%s is over before its first move", variant->name);
    }
    if (!config->path || config->is_shuffled) shuffle(openings);
    return true;
}

void openings_close(Openings *openings) {
    free(openings->list);
}

// False where every move ends the game.
static bool play_random_move(const Variant *variant, Opening *opening, Random *random) {
    MoveList untried;
    position_moves(variant, &opening->position, &untried);
    while (untried.count) {
        int index = random_below(random, untried.count);
        Opening next = opening_after(variant, *opening, untried.moves[index]);
        if (!is_over(variant, &next.position)) {
            *opening = next;
            return true;
        }
        untried.moves[index] = untried.moves[--untried.count];
    }
    return false;
}

void openings_start(const Openings *openings, int64_t round, Game *game) {
    assert(round >= 0 && openings->count > 0);
    int64_t index = openings->start + round;
    Opening opening = openings->list[index % openings->count];
    Random random = {mix64(openings->seed) ^ mix64((uint64_t)index)};
    for (int ply = 0; ply < openings->random_plies; ply++)
        if (!play_random_move(openings->variant, &opening, &random)) break;
    game->variant = openings->variant;
    game->start = game->current = opening.position;
    game->start_move_number = opening.move_number;
    game->ply_count = 0;
}

uint64_t hash_word(uint64_t hash, Word word) {
    for (size_t i = 0; i < word.length; i++) hash = mix64(hash + (unsigned char)word.start[i] + 1);
    return mix64(hash + 1);
}

uint64_t openings_hash(const Openings *openings) {
    uint64_t hash =
        mix64(mix64(openings->seed) + (uint64_t)openings->start) + (uint64_t)openings->random_plies;
    hash = hash_word(hash, word_of(openings->variant->name));
    for (int i = 0; i < openings->count; i++) {
        char fen[FEN_SIZE];
        position_format(openings->variant, &openings->list[i].position, fen);
        hash = hash_word(hash, word_of(fen));
    }
    return hash;
}
