// -pgnin: checks, scores, merges, lists or replays stored games.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "common/cli/program.h"
#include "common/escape.h"
#include "core/diagram.h"
#include "match/openings.h"
#include "match/records.h"
#include "pgn/writer.h"

// How often a game has come: in the file numbered `file`, and at most in any one file.
typedef struct {
    uint64_t hash; // 0 where the slot is free.
    int64_t file, in_file, most;
} Tally;

typedef struct {
    Standings *standings;
    const PgnOut *pgnout; // NULL while its own games are read.
    int64_t repeated, copied, unfinished;
    Tally *tallies; // A hash table of the games that no MatchId and Round identify.
    size_t tally_count, tally_capacity;
    int64_t file;
    uint64_t match_id; // Of the last game that had one.
    bool has_several_matches, has_failed;
    Error failure;
} Merge;

// Goes on after a bad file, so that one run names all the damage.
static bool read_inputs(const MatchConfig *config, RecordVisitor visit, void *context, Error *error) {
    bool is_valid = true;
    for (int i = 0; i < config->input_count; i++) {
        Error fault;
        if (records_read(&(RecordScan){config_input(config, i), config->variant, visit, context}, &fault))
            continue;
        if (!is_valid) program_warn("%s", error->message);
        *error = fault;
        is_valid = false;
    }
    return is_valid;
}

static Tally *find_tally(Tally *tallies, size_t capacity, uint64_t hash) {
    size_t slot = (size_t)(hash >> 1) % capacity;
    while (tallies[slot].hash && tallies[slot].hash != hash) slot = (slot + 1) % capacity;
    return &tallies[slot];
}

static void grow_tallies(Merge *merge) {
    size_t capacity = 2 * merge->tally_capacity + 64;
    Tally *tallies = memory_or_exit(calloc(capacity, sizeof *tallies));
    for (size_t i = 0; i < merge->tally_capacity; i++)
        if (merge->tallies[i].hash)
            *find_tally(tallies, capacity, merge->tallies[i].hash) = merge->tallies[i];
    free(merge->tallies);
    merge->tallies = tallies;
    merge->tally_capacity = capacity;
}

// Whether an earlier file had this game, with the same tags, moves and notes. Engines may well play one game
// many times in a run, so a game counts as often as any one file has it.
static bool is_copy(Merge *merge, const PgnRecord *record) {
    Text text = {0};
    pgn_write(&text, record);
    uint64_t hash = hash_word(0, word_of(text.data)) | 1;
    text_free(&text);
    if (2 * merge->tally_count >= merge->tally_capacity) grow_tallies(merge);
    Tally *tally = find_tally(merge->tallies, merge->tally_capacity, hash);
    merge->tally_count += !tally->hash;
    if (tally->file != merge->file) *tally = (Tally){.hash = hash, .file = merge->file, .most = tally->most};
    if (++tally->in_file <= tally->most) return true;
    tally->most++;
    return false;
}

// The game keeps its own text, so that what people added to it is not lost. It gains a result where its moves
// had none, or the next game could run on from it.
static void copy_game(Merge *merge, const PgnRecord *record, const PgnReader *reader) {
    if (!merge->pgnout || merge->has_failed) return;
    Text game = {0};
    text_add_word(&game, word_until(&(const char *){reader->source.data}, NULL, NULL));
    if (!reader->has_result_token)
        text_format(&game, "%s%s", record->game.ply_count ? "\n" : "\n\n", pgn_result_text(record->result));
    text_add(&game, "\n\n");
    merge->has_failed = !pgnout_add(merge->pgnout, &game, &merge->failure);
    text_free(&game);
}

static bool count_game(void *context, const PgnRecord *record, const PgnReader *reader, Error *error) {
    Merge *merge = context;
    merge->file += reader->game_number == 1;
    GameId id = record_game_id(record);
    if ((!id.match_id || id.round < 0 || record->result == PGN_UNFINISHED) && is_copy(merge, record)) {
        merge->copied++;
        return true;
    }
    if (record->result == PGN_UNFINISHED) {
        merge->unfinished++;
        copy_game(merge, record, reader);
        return true;
    }
    Termination termination;
    if (!record_resolve(record, merge->standings, &id, &termination, error)) return false;
    if (standings_has(merge->standings, &id)) {
        if (id.match_id) {
            merge->repeated++;
            return true;
        }
        id.round = -1; // Without a MatchId, the same round need not be the same game.
    }
    if (id.match_id) {
        merge->has_several_matches |= merge->match_id && merge->match_id != id.match_id;
        merge->match_id = id.match_id;
    }
    standings_add(merge->standings, &id, record, termination);
    copy_game(merge, record, reader);
    return true;
}

bool pgnin_score(const MatchConfig *config, Standings *standings, Error *error) {
    Merge merge = {.standings = standings, .file = 1};
    PgnOut pgnout;
    bool is_valid =
        pgnout_open(&pgnout, &(RecordScan){config->pgn_path, config->variant, count_game, &merge}, error);
    merge.pgnout = &pgnout;
    is_valid = is_valid && read_inputs(config, count_game, &merge, error);
    pgnout_close(&pgnout);
    free(merge.tallies);
    if (merge.repeated)
        program_warn("%" PRId64 " games repeat a round of the same match, and are left out", merge.repeated);
    if (merge.copied)
        program_warn("%" PRId64
                     " games repeat those of an earlier file in every tag and move, and are left out",
                     merge.copied);
    if (merge.unfinished)
        program_warn("%" PRId64 " games have no result, and are not counted", merge.unfinished);
    if (merge.has_several_matches)
        program_warn(
            "the games are of several matches; players of one name count as one, whatever their settings");
    if (merge.has_failed) *error = merge.failure;
    return is_valid && !merge.has_failed &&
           (standings->slot_count || fail(error, "there is no finished game to score"));
}

static void add_json_tags(Text *json, const PgnRecord *record) {
    text_add(json, "{");
    for (int i = 0; i < record->tag_count; i++) {
        if (i) text_add(json, ",");
        escape_json(json, record->tags[i].name);
        text_add(json, ":");
        escape_json(json, record->tags[i].value);
    }
    text_add(json, "}");
}

static bool list_game(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                      UNUSED Error *error) {
    Text *text = context;
    const Game *game = &record->game;
    char fen[FEN_SIZE];
    pgn_start_fen(game, fen);
    text_format(text, "{\"variant\":\"%s\",\"fen\":\"%s\",\"result\":\"%s\",\"moves\":[", game->variant->name,
                fen, pgn_result_text(record->result));
    Position position = game->start;
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[MOVE_TEXT_SIZE];
        move_format(game->variant, &position, game->moves[ply], NOTATION_PLAIN, move);
        text_format(text, "%s\"%s\"", ply ? "," : "", move);
        position = position_after(game->variant, &position, game->moves[ply]);
    }
    text_add(text, "],\"tags\":");
    add_json_tags(text, record);
    text_add(text, "}\n");
    return true;
}

bool pgnin_list(const MatchConfig *config, Text *text, Error *error) {
    return read_inputs(config, list_game, text, error);
}

static void draw_position(Text *text, const Variant *variant, const Position *position) {
    Diagram diagram = position_diagram(variant, position);
    char drawing[DRAWING_SIZE];
    diagram_draw(&diagram, drawing);
    text_add(text, drawing);
}

static void add_tag_value(Text *text, const char *before, const PgnRecord *record, const char *name) {
    char value[PGN_VALUE_SIZE];
    escape_plain(value, sizeof value, word_of(pgn_tag(record, name)));
    if (value[0]) text_format(text, "%s%s", before, value);
}

static void draw_game(Text *text, const PgnRecord *record) {
    const Game *game = &record->game;
    add_tag_value(text, "", record, "White");
    add_tag_value(text, " vs ", record, "Black");
    text_format(text, " on %s\n\n", game->variant->name);
    Position position = game->start;
    draw_position(text, game->variant, &position);
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[MOVE_TEXT_SIZE];
        move_format(game->variant, &position, game->moves[ply], NOTATION_PLAIN, move);
        pgn_add_move_number(text, game, ply);
        text_format(text, " %s  ", move);
        pgn_add_note(text, &record->notes[ply]);
        text_add(text, "\n");
        position = position_after(game->variant, &position, game->moves[ply]);
        draw_position(text, game->variant, &position);
    }
    text_add(text, pgn_result_text(record->result));
    add_tag_value(text, ", ", record, "Termination");
    add_tag_value(text, ": ", record, "TerminationDetails");
    text_add(text, "\n");
}

typedef struct {
    int64_t wanted, seen;
    Text *text;
} Replay;

static bool replay_if_wanted(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                             UNUSED Error *error) {
    Replay *replay = context;
    if (++replay->seen == replay->wanted) draw_game(replay->text, record);
    return true;
}

bool pgnin_replay(const MatchConfig *config, Text *text, Error *error) {
    Replay replay = {.wanted = config->replayed_game, .text = text};
    return read_inputs(config, replay_if_wanted, &replay, error) &&
           (replay.seen >= replay.wanted ||
            fail(error, "there is no game %" PRId64 ": the records hold %" PRId64, replay.wanted,
                 replay.seen));
}
