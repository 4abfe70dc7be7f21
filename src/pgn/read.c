// Reads one game after another: where each begins, its result, and how to go on after a damaged one.
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "engine/registry.h"
#include "pgn/movetext.h"
#include "pgn/pgn.h"
#include "pgn/scanner.h"
#include "pgn/spelling.h"
#include "pgn/tags.h"

static bool start_game(PgnReader *reader, PgnRecord *record, Error *error) {
    const char *name = pgn_tag(record, "Variant"), *fen = pgn_tag(record, "FEN");
    if (!*name || !strcmp(name, "?")) name = reader->default_variant;
    if (!name) return fail(error, "the Variant tag is missing; -variant NAME stands in for it");
    if (!reader->variant || strcasecmp(reader->variant->name, name) != 0) {
        variant_close(reader->variant);
        reader->variant = variant_open_rules(name, error);
    }
    bool is_start = !*fen || !strcasecmp(fen, "startpos");
    return reader->variant && game_start(&record->game, reader->variant, is_start ? NULL : fen, error);
}

// For a game that the rules have not ended, and whose result is in its tag alone. The referee, whose games
// have a MatchId, always ends the moves with the result.
static bool check_not_cut(PgnReader *reader, const PgnRecord *record, Error *error) {
    int64_t plies;
    if (!record->game.ply_count && !scanner_peek(reader) &&
        (!reader->follows_blank || reader->has_trailing_nuls))
        return fail(error, "the moves are missing");
    if (*pgn_tag(record, "MatchId") ||
        (word_to_int(word_of(pgn_tag(record, "PlyCount")), &plies) && plies > record->game.ply_count))
        return fail(error, "the moves stop with no result, so the game was cut short");
    return true;
}

// The rules, the Result tag and the end of the moves may each give the result, and must agree.
static bool settle_result(PgnReader *reader, PgnRecord *record, Error *error) {
    const char *tag = pgn_tag(record, "Result");
    PgnResult tagged = PGN_UNFINISHED, ruled = pgn_result_by_rules(&record->game);
    bool has_tag = *tag && strcmp(tag, "?") != 0;
    const char *end = has_tag ? pgn_scan_result(tag, &tagged) : "";
    if (!strcasecmp(tag, "draw"))
        tagged = PGN_DRAW;
    else if (!end || *end)
        return fail(error, "the Result tag says %s, not 1-0, 0-1, 1/2-1/2 or *",
                    word_quote(word_of(tag)).text);
    if (!reader->has_result_token) {
        record->result = tagged == PGN_UNFINISHED ? ruled : tagged;
        if (ruled == PGN_UNFINISHED && tagged != PGN_UNFINISHED) return check_not_cut(reader, record, error);
    }
    if (record->result == PGN_UNFINISHED && tagged == ruled) record->result = ruled;
    const char *written = pgn_result_text(record->result);
    if (ruled != PGN_UNFINISHED && record->result != PGN_UNFINISHED && record->result != ruled)
        return fail(error, "the result is %s, but the rules give %s", written, pgn_result_text(ruled));
    if (has_tag && tagged != record->result && (tagged != PGN_UNFINISHED || ruled == PGN_UNFINISHED))
        return fail(error, "the Result tag says %s, but the moves end in %s", word_quote(word_of(tag)).text,
                    written);
    return true;
}

static void skip_to_next_game(PgnReader *reader) {
    while (scanner_peek(reader) && !scanner_at_event_tag(reader) &&
           !(reader->at == reader->line_start && reader->follows_blank && scanner_peek(reader) == '['))
        scanner_skip_line(reader);
}

static bool is_unreadable(const PgnReader *reader) {
    return reader->unreadable.message[0];
}

// `game` is NULL for a fault outside the moves.
static PgnStatus report_damage(PgnReader *reader, const Game *game, bool may_be_cut, Error *error) {
    Text place = {0};
    text_format(&place, "game %" PRId64, reader->game_number);
    if (game) {
        text_add(&place, ", move ");
        pgn_add_move_number(&place, game, game->ply_count);
    }
    bool is_final = is_unreadable(reader);
    if (is_final) *error = reader->unreadable;
    reader->unreadable.message[0] = '\0';
    fail(error, "%s (line %" PRId64 "): %s", text_string(&place), reader->line_number, error->message);
    text_free(&place);
    bool is_cut = may_be_cut && !is_final && !scanner_peek_token(reader) && !is_unreadable(reader);
    if (!reader->is_between_games) skip_to_next_game(reader);
    return is_cut ? PGN_CUT_SHORT : PGN_DAMAGED;
}

// Passes over comments, and over titles and remarks between games. Those alone are no PGN.
static bool find_game(PgnReader *reader, Error *error) {
    Quoted remark = {""};
    while (scanner_skip_comments(reader, error)) {
        if (!pgn_is_remark(scanner_rest(reader)))
            return scanner_peek(reader) || reader->game_number || !remark.text[0] ||
                   fail(error, "expected a tag such as [Variant \"...\"], not %s", remark.text);
        if (!remark.text[0]) remark = word_quote(scanner_word_at(scanner_rest(reader)));
        scanner_skip_line(reader);
    }
    return false;
}

static PgnStatus read_game(PgnReader *reader, PgnRecord *record, Error *error) {
    record->tag_count = 0;
    reader->has_result_token = reader->is_between_games = false;
    bool is_clean = find_game(reader, error);
    if (is_clean && !scanner_peek(reader) && !is_unreadable(reader)) return PGN_END;
    reader->game_number++;
    reader->first_line = scanner_line_number(reader);
    bool has_tags = scanner_peek(reader) == '[';
    if (!is_clean || is_unreadable(reader)) return report_damage(reader, NULL, false, error);
    if (!pgn_read_tags(reader, record, error)) {
        if (!has_tags) scanner_take(reader);
        return report_damage(reader, NULL, has_tags, error);
    }
    if (!start_game(reader, record, error)) {
        reader->is_between_games = scanner_peek(reader) == '[';
        if (!has_tags) scanner_take(reader);
        return report_damage(reader, NULL, has_tags && !scanner_peek(reader), error);
    }
    if (!pgn_read_movetext(reader, record, error))
        return report_damage(reader, &record->game, has_tags, error);
    reader->is_between_games = true;
    if (is_unreadable(reader) || !settle_result(reader, record, error))
        return report_damage(reader, &record->game, has_tags && !reader->has_result_token, error);
    return PGN_READ;
}

PgnStatus pgn_read(PgnReader *reader, PgnRecord *record, Error *error) {
    scanner_begin_game(reader);
    text_clear(&reader->tokens);
    PgnStatus status = read_game(reader, record, error);
    text_clear(&reader->source);
    text_add_word(&reader->source, scanner_text_since(reader, reader->game_start));
    return status;
}
