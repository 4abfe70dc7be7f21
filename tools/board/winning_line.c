#include "board/winning_line.h"

#include <ctype.h>

// Isolation and Bonzee are lost with two pieces on the board, or fewer.
enum { SHORTEST_LINE = 3 };

static bool is_lost(const Variant *variant, const Diagram *diagram) {
    Position position;
    Error ignored;
    return variant->ops->from_diagram(variant->rules, diagram, &position, &ignored) &&
           position_outcome(variant, &position) == OUTCOME_LOSS;
}

// Takes away each piece without which the game is still lost. The line is what remains.
bool winning_line_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]) {
    if (position_outcome(variant, position) != OUTCOME_LOSS) return false;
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
