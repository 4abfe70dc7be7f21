// Scores the -pgnin files, with each game once however many of them have it.
#include <inttypes.h>
#include <stdlib.h>

#include "common/cli/program.h"
#include "common/key_map.h"
#include "match/openings.h"
#include "match/pgnin.h"
#include "match/records.h"
#include "match/settings.h"
#include "pgn/writer.h"

// How often a game has come: in the file numbered `file`, and at most in any one file.
typedef struct {
    int64_t file, in_file, most;
} Tally;

typedef struct {
    Standings *standings;
    const PgnOut *pgnout; // NULL while its own games are read.
    int64_t repeated, copied, unfinished;
    KeyMap tallies; // Of the games that no MatchId and Round identify.
    int64_t file;
    uint64_t match_id; // Of the last game that had one.
    bool has_several_matches, has_failed;
    Error failure;
} Merge;

bool pgnin_read(const MatchConfig *config, RecordVisitor visit, void *context, Error *error) {
    bool is_valid = true;
    for (int i = 0; i < config->input_count; i++) {
        Error fault;
        if (pgn_file_read(&(RecordScan){setting_path(config->inputs[i]), config->variant, visit, context},
                          &fault))
            continue;
        if (!is_valid) program_warn("%s", error->message);
        *error = fault;
        is_valid = false;
    }
    return is_valid;
}

// Whether an earlier file had this game, with the same tags, moves and notes. Engines may well play one game
// many times in a run, so a game counts as often as any one file has it.
static bool is_copy(Merge *merge, const PgnRecord *record) {
    Text text = {0};
    pgn_write(&text, record);
    uint64_t hash = hash_word(0, word_of(text.data));
    text_free(&text);
    Tally *tally = key_map_find(&merge->tallies, hash);
    if (!tally) {
        tally = memory_or_exit(calloc(1, sizeof *tally));
        key_map_put(&merge->tallies, hash, tally);
    }
    if (tally->file != merge->file) *tally = (Tally){.file = merge->file, .most = tally->most};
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
    is_valid = is_valid && pgnin_read(config, count_game, &merge, error);
    pgnout_close(&pgnout);
    for (size_t i = 0; i < merge.tallies.slot_count; i++) free(merge.tallies.slots[i].value);
    key_map_free(&merge.tallies);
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
