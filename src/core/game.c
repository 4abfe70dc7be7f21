#include "core/game.h"

#include <assert.h>

bool game_start(Game *game, const Variant *variant, const char *fen, Error *error) {
    if (!position_parse(variant, fen ? fen : variant->start_fen, &game->start, &game->start_move_number,
                        error))
        return false;
    game->variant = variant;
    game->current = game->start;
    game->ply_count = 0;
    return true;
}

void game_push(Game *game, Move move) {
    assert(game->ply_count < MAX_GAME_PLIES);
    game->moves[game->ply_count++] = move;
    game->current = position_after(game->variant, &game->current, move);
}

bool game_push_text(Game *game, const char *text, Error *error) {
    Move move;
    if (!move_parse(game->variant, &game->current, text, &move, error)) return false;
    game_push(game, move);
    return true;
}

bool game_undo(Game *game, int plies, Error *error) {
    if (plies < 0 || plies > game->ply_count)
        return fail(error, "cannot undo %d: the moves played number %d", plies, game->ply_count);
    int kept = game->ply_count - plies;
    game->current = game->start;
    game->ply_count = 0;
    while (game->ply_count < kept) game_push(game, game->moves[game->ply_count]);
    return true;
}

void game_fen(const Game *game, char fen[FEN_SIZE]) {
    Diagram diagram = position_diagram(game->variant, &game->current);
    int first_side = position_side(game->variant, &game->start);
    diagram.move_number = game->start_move_number + (first_side + game->ply_count) / 2;
    diagram_format(&diagram, fen);
}
