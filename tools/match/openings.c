#include "match/openings.h"

#include <assert.h>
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
#include "match/opening_line.h"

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
        line = opening_line_clean(line);
        if (!*line) continue;
        if (!openings->count && opening_line_is_title(line))
            program_warn("warning: %s: line %" PRId64 " is taken for a title", config->path, reader.number);
        else
            is_good = opening_line_read(openings->variant, line, &record, error) &&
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
    bool is_pgn = config->has_format ? config->is_pgn : pgn_is_file_name(config->path);
    struct stat facts; // A pipe has no size, so the readers count too.
    bool is_read = (fstat(descriptor, &facts) != 0 || check_size(facts.st_size, error)) &&
                   (is_pgn ? read_pgn : read_lines)(openings, descriptor, config, error);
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
