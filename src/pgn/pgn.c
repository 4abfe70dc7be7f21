#include "pgn/pgn.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"

int pgn_find_tag(const PgnRecord *record, const char *name) {
    int index = 0;
    while (index < record->tag_count && strcasecmp(record->tags[index].name, name) != 0) index++;
    return index;
}

bool pgn_is_file_name(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && !strcasecmp(extension, ".pgn");
}

const char *pgn_tag(const PgnRecord *record, const char *name) {
    int index = pgn_find_tag(record, name);
    return index < record->tag_count ? record->tags[index].value : "";
}

bool pgn_set_tag(PgnRecord *record, const char *name, const char *format, ...) {
    int index = pgn_find_tag(record, name);
    if (index == PGN_MAX_TAGS) return false;
    record->tag_count = max_int(record->tag_count, index + 1);
    snprintf(record->tags[index].name, PGN_NAME_SIZE, "%s", name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->tags[index].value, PGN_VALUE_SIZE, format, arguments);
    va_end(arguments);
    return true;
}

PgnResult pgn_result_by_rules(const Game *game) {
    Outcome outcome = position_outcome(game->variant, &game->current);
    if (outcome == OUTCOME_UNKNOWN) return PGN_UNFINISHED;
    return (PgnResult)(PGN_DRAW + (position_side(game->variant, &game->current) ? -outcome : outcome));
}

const char *pgn_result_text(PgnResult result) {
    static const char *const texts[] = {"0-1", "1/2-1/2", "1-0", "*"};
    return texts[result];
}

void pgn_start_fen(const Game *game, char fen[FEN_SIZE]) {
    Diagram diagram = position_diagram(game->variant, &game->start);
    diagram.move_number = game->start_move_number;
    diagram_format(&diagram, fen);
}

void pgn_add_move_number(Text *text, const Game *game, int ply) {
    int plies = position_side(game->variant, &game->start) + ply;
    text_format(text, "%d%s", game->start_move_number + plies / 2, plies % 2 ? "..." : ".");
}

void pgn_add_note(Text *text, const MoveNote *note) {
    int size = abs(note->score);
    if (note->kind == NOTE_CP)
        text_format(text, "%c%d.%02d", note->score < 0 ? '-' : '+', size / 100, size % 100);
    if (note->kind == NOTE_MATE) text_format(text, "%cM%d", note->score > 0 ? '+' : '-', size);
    if (note->kind != NOTE_UNSCORED && note->depth != NO_DEPTH) text_format(text, "/%d", note->depth);
    if (note->is_timed)
        text_format(text, "%s%" PRId64 ".%06" PRId64 "s", note->kind == NOTE_UNSCORED ? "" : " ",
                    note->time_us / 1000000, note->time_us % 1000000);
}
