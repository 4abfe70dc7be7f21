// The diagrams, maps and endings of isolde.h. They use only GameOps, so a new game needs no code here.
// Territory is a Voronoi diagram by breadth-first search (a1k0n, "Google AI Challenge post-mortem", 2010).
#include "library/internal.h"

#include <ctype.h>
#include <string.h>

#include "base/compiler.h"

enum { NOWHERE = -1, UNREACHED = MAX_SQUARES };

static bool is_piece_of(const Diagram *diagram, int square, int side) {
    unsigned char cell = (unsigned char)diagram->cells[square];
    return side ? islower(cell) : isupper(cell);
}

static int count_pieces(const Diagram *diagram, int side) {
    int count = 0;
    for (int square = 0; square < diagram->width * diagram->height; square++)
        count += is_piece_of(diagram, square, side);
    return count;
}

static bool closed_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]) {
    Diagram diagram = position_diagram(variant, position);
    // Every square is closed to a piece that was shoved off the board, which says nothing to a player.
    bool is_shoved_off = diagram.origin != NO_CELL && !count_pieces(&diagram, diagram.side) &&
                         position_outcome(variant, position) == OUTCOME_LOSS;
    if (!variant->ops->closed_cells || is_shoved_off) return false;
    bool closed[MAX_SQUARES];
    variant->ops->closed_cells(variant->rules, position, closed);
    int count = diagram.width * diagram.height;
    for (int square = 0; square < count; square++) map[square] = closed[square] ? 'x' : '.';
    map[count] = '\0';
    return true;
}

// The empty square that the piece on `from` went to. NOWHERE after any other move, such as a swap or a shove.
static int find_destination(const Diagram *before, const Diagram *after, int from) {
    if (is_piece_of(after, from, before->side)) return NOWHERE;
    for (int square = 0; square < before->width * before->height; square++)
        if (before->cells[square] == CELL_EMPTY && is_piece_of(after, square, before->side)) return square;
    return NOWHERE;
}

// Lowers `least` to the moves that the piece on `origin` needs to reach each square. False if a move adds a
// piece.
static bool add_distances(const Variant *variant, const Diagram *diagram, int origin,
                          int least[MAX_SQUARES]) {
    int distances[MAX_SQUARES] = {0}, queue[MAX_SQUARES] = {origin}, count = 1;
    for (int next = 0; next < count; next++) {
        int from = queue[next];
        Diagram moved = *diagram;
        moved.cells[origin] = CELL_BLOCKED;
        moved.cells[from] = diagram->cells[origin];
        Position position;
        Error ignored;
        if (!variant->ops->from_diagram(variant->rules, &moved, &position, &ignored)) return false;
        MoveList moves;
        position_moves(variant, &position, &moves);
        for (int i = 0; i < moves.count; i++) {
            Position after = position_after(variant, &position, moves.moves[i]);
            Diagram result = position_diagram(variant, &after);
            if (count_pieces(&result, moved.side) > pieces_a_side(variant)) return false;
            int square = find_destination(&moved, &result, from);
            if (square == NOWHERE || distances[square]) continue;
            distances[square] = distances[from] + 1;
            least[square] = min_int(least[square], distances[square]);
            queue[count++] = square;
        }
    }
    return true;
}

static bool find_distances(const Variant *variant, Diagram diagram, int side, int distances[MAX_SQUARES]) {
    if (count_pieces(&diagram, side) != pieces_a_side(variant)) return false;
    diagram.side = side;
    diagram.origin = NO_CELL; // What the last move forbids lasts only for one turn.
    for (int square = 0; square < MAX_SQUARES; square++) distances[square] = UNREACHED;
    for (int square = 0; square < diagram.width * diagram.height; square++)
        if (is_piece_of(&diagram, square, side) && !add_distances(variant, &diagram, square, distances))
            return false;
    return true;
}

static bool territory_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]) {
    Diagram diagram = position_diagram(variant, position);
    int first[MAX_SQUARES], second[MAX_SQUARES], count = diagram.width * diagram.height;
    if (!find_distances(variant, diagram, 0, first) || !find_distances(variant, diagram, 1, second))
        return false;
    for (int square = 0; square < count; square++) {
        if (first[square] == second[square])
            map[square] = first[square] == UNREACHED ? '.' : '=';
        else
            map[square] = first[square] < second[square] ? 'w' : 'b';
    }
    map[count] = '\0';
    return true;
}

// Bonzee, and Isolation with one piece a side, are lost with two pieces on the board, or fewer.
enum { SHORTEST_LINE = 3 };

static bool is_lost(const Variant *variant, const Diagram *diagram) {
    Position position;
    Error ignored;
    return variant->ops->from_diagram(variant->rules, diagram, &position, &ignored) &&
           position_outcome(variant, &position) == OUTCOME_LOSS;
}

// Takes away each piece without which the game is still lost. The line is what remains.
static bool winning_line_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]) {
    if (position_outcome(variant, position) != OUTCOME_LOSS || pieces_a_side(variant) > 1) return false;
    Diagram diagram = position_diagram(variant, position);
    int count = diagram.width * diagram.height, length = 0;
    for (int square = 0; square < count; square++) {
        Diagram without = diagram;
        without.cells[square] = CELL_EMPTY;
        bool is_piece = isalpha((unsigned char)diagram.cells[square]);
        bool is_needed = is_piece && !is_lost(variant, &without);
        if (is_piece && !is_needed) diagram = without;
        map[square] = is_needed ? 'x' : '.';
        length += is_needed;
    }
    map[count] = '\0';
    return length >= SHORTEST_LINE;
}

size_t isolde_position_map(const isolde_position *position, int map, char *buffer, size_t size) {
    static bool (*const makers[])(const Variant *, const Position *,
                                  char *) = {[ISOLDE_MAP_CLOSED] = closed_map,
                                             [ISOLDE_MAP_TERRITORY] = territory_map,
                                             [ISOLDE_MAP_WINNING_LINE] = winning_line_map};
    char text[MAX_SQUARES + 1];
    const Game *game = position ? library_game(position) : NULL;
    bool exists =
        game && map >= 0 && map < COUNT_OF(makers) && makers[map](game->variant, &game->current, text);
    return library_fill_buffer(exists ? text : "", buffer, size);
}

isolde_ending isolde_position_ending(const isolde_position *position) {
    if (isolde_position_result(position) == ISOLDE_UNDECIDED) return ISOLDE_NOT_ENDED;
    const Game *game = library_game(position);
    Diagram diagram = position_diagram(game->variant, &game->current);
    Outcome outcome = position_outcome(game->variant, &game->current);
    if (outcome == OUTCOME_DRAW) {
        bool has_room = memchr(diagram.cells, CELL_EMPTY, (size_t)diagram.width * (size_t)diagram.height);
        return has_room ? ISOLDE_ENDED_NO_CAPTURE : ISOLDE_ENDED_BOARD_FULL;
    }
    bool is_isolation = isolde_position_describe(position)->pieces;
    if (!is_isolation && winning_line_map(game->variant, &game->current, (char[MAX_SQUARES + 1]){0}))
        return ISOLDE_ENDED_LINE;
    if (count_pieces(&diagram, diagram.side ^ (outcome == OUTCOME_WIN))) return ISOLDE_ENDED_NO_MOVE;
    if (!is_isolation) return ISOLDE_ENDED_NO_PIECE;
    return diagram.origin == NO_CELL ? ISOLDE_ENDED_NO_START : ISOLDE_ENDED_SHOVED_OFF;
}

isolde_status isolde_position_diagram(const isolde_position *position, isolde_diagram *diagram,
                                      isolde_error *error) {
    _Static_assert((int)ISOLDE_MAX_SQUARES == MAX_SQUARES, "isolde.h promises room for every board");
    if (!position) return REFUSE_NULL(error, position);
    if (!diagram) return REFUSE_NULL(error, diagram);
    const Game *game = library_game(position);
    Diagram from = position_diagram(game->variant, &game->current);
    int plies = position_side(game->variant, &game->start) + game->ply_count;
    *diagram = (isolde_diagram){.side = from.side,
                                .origin = from.origin,
                                .quiet_plies = from.quiet_plies,
                                .move_number = game->start_move_number + plies / 2};
    memcpy(diagram->cells, from.cells, (size_t)from.width * (size_t)from.height);
    memcpy(diagram->pocket, from.pocket, sizeof diagram->pocket);
    return ISOLDE_OK;
}

// Checks only what a FEN could not spell. The FEN's reader checks the rest.
static bool copy_diagram(const isolde_diagram *from, Diagram *to, Error *error) {
    int count = to->width * to->height;
    if (strnlen(from->cells, sizeof from->cells) != (size_t)count)
        return fail(error, "the diagram must have %d cells", count);
    for (int square = 0; square < count; square++) {
        char cell = to->cells[square] = from->cells[square];
        if (cell != CELL_EMPTY && cell != CELL_BLOCKED && !isalpha((unsigned char)cell))
            return fail(error, "%s is not a cell", word_quote((Word){&cell, 1}).text);
    }
    for (size_t i = 0; from->pocket[i]; i++) {
        if (i + 1 == sizeof from->pocket || !isalpha((unsigned char)from->pocket[i]))
            return fail(error, "the diagram's pocket must be a few letters");
        to->pocket[i] = from->pocket[i];
    }
    to->side = from->side;
    to->origin = from->origin;
    to->quiet_plies = from->quiet_plies;
    to->move_number = from->move_number;
    return ((to->side == 0 || to->side == 1) && to->origin >= NO_CELL && to->origin < count) ||
           fail(error, "the diagram's side or origin is out of range");
}

isolde_status isolde_position_set_diagram(isolde_position *position, const isolde_diagram *diagram,
                                          isolde_error *error) {
    if (!position) return REFUSE_NULL(error, position);
    if (!diagram) return REFUSE_NULL(error, diagram);
    const Variant *variant = library_game(position)->variant;
    Diagram copy = diagram_empty(variant->width, variant->height);
    Error cause;
    if (!copy_diagram(diagram, &copy, &cause)) return refuse(error, ISOLDE_INVALID_FEN, cause.message);
    char fen[FEN_SIZE];
    diagram_format(&copy, fen);
    return isolde_position_set_fen(position, fen, error);
}
