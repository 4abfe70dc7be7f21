#include "board/territory.h"

#include <ctype.h>

enum { NOWHERE = -1, UNREACHED = MAX_SQUARES };

static int find_only_piece(const Diagram *diagram, int side) {
    int found = NOWHERE;
    for (int square = 0; square < diagram->width * diagram->height; square++) {
        unsigned char cell = (unsigned char)diagram->cells[square];
        if (!(side ? islower(cell) : isupper(cell))) continue;
        if (found != NOWHERE) return NOWHERE;
        found = square;
    }
    return found;
}

// A breadth-first walk, which sets the piece down on each square that it has reached and tries its moves.
// False where the game has no such positions or moves.
static bool measure(const Variant *variant, Diagram diagram, int side, int distances[MAX_SQUARES]) {
    int origin = find_only_piece(&diagram, side);
    if (origin == NOWHERE) return false;
    char piece = diagram.cells[origin];
    diagram.side = side;
    for (int square = 0; square < MAX_SQUARES; square++) distances[square] = UNREACHED;
    distances[origin] = 0;
    int queue[MAX_SQUARES] = {origin}, count = 1;
    for (int next = 0; next < count; next++) {
        Diagram moved = diagram;
        moved.cells[origin] = CELL_BLOCKED;
        moved.cells[queue[next]] = piece;
        Position position;
        Error ignored;
        if (!variant->ops->from_diagram(variant->rules, &moved, &position, &ignored)) return false;
        MoveList moves;
        position_moves(variant, &position, &moves);
        for (int i = 0; i < moves.count; i++) {
            Position after = position_after(variant, &position, moves.moves[i]);
            Diagram result = position_diagram(variant, &after);
            int square = find_only_piece(&result, side);
            if (square == NOWHERE) return false;
            if (distances[square] != UNREACHED) continue;
            distances[square] = distances[queue[next]] + 1;
            queue[count++] = square;
        }
    }
    distances[origin] = UNREACHED;
    return true;
}

bool territory_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]) {
    Diagram diagram = position_diagram(variant, position);
    int first[MAX_SQUARES], second[MAX_SQUARES], count = diagram.width * diagram.height;
    if (!measure(variant, diagram, 0, first) || !measure(variant, diagram, 1, second)) return false;
    for (int square = 0; square < count; square++) {
        if (first[square] == second[square])
            map[square] = first[square] == UNREACHED ? '.' : '=';
        else
            map[square] = first[square] < second[square] ? 'w' : 'b';
    }
    map[count] = '\0';
    return true;
}
