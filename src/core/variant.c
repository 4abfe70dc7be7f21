#include "core/variant.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

void trace_add(EvalTrace *trace, const char *name, int own, int opponent, int weight) {
    assert(trace->count < MAX_EVALUATION_TERMS);
    int index = trace->count++;
    trace->terms[index].name = name;
    trace->terms[index].own = own;
    trace->terms[index].opponent = opponent;
    trace->terms[index].score = weight * (own - opponent);
}

Position position_start(const Variant *variant) {
    Position position = {{0}};
    Error error;
    UNUSED bool is_valid = position_parse(variant, variant->start_fen, &position, NULL, &error);
    assert(is_valid);
    return position;
}

bool position_parse(const Variant *variant, const char *fen, Position *position, int *move_number,
                    Error *error) {
    Diagram diagram;
    if (!diagram_parse(&diagram, fen, variant->width, variant->height, error)) return false;
    if (diagram.origin != NO_CELL && !variant->ops->has_origin)
        return fail(error, "bad FEN: '%c%d' stands where '-' belongs", 'a' + diagram.origin % diagram.width,
                    diagram.origin / diagram.width + 1);
    if (!variant->ops->from_diagram(variant->rules, &diagram, position, error))
        return fail(error, "bad FEN: %s", error->message);
    if (move_number) *move_number = diagram.move_number;
    return true;
}

Diagram position_diagram(const Variant *variant, const Position *position) {
    Diagram diagram = diagram_empty(variant->width, variant->height);
    diagram.side = position_side(variant, position);
    variant->ops->to_diagram(variant->rules, position, &diagram);
    return diagram;
}

void position_format(const Variant *variant, const Position *position, char fen[FEN_SIZE]) {
    Diagram diagram = position_diagram(variant, position);
    diagram_format(&diagram, fen);
}

void position_moves(const Variant *variant, const Position *position, MoveList *list) {
    list->count = variant->ops->moves(variant->rules, position, list->moves);
}

Position position_after(const Variant *variant, const Position *position, Move move) {
    Position next = *position;
    variant->ops->play(variant->rules, &next, move);
    return next;
}

bool position_leads_to(const Variant *variant, const Position *parent, const Position *position) {
    MoveList moves;
    position_moves(variant, parent, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, parent, moves.moves[i]);
        if (variant->ops->key(&next) == variant->ops->key(position)) return true;
    }
    return false;
}

Outcome position_outcome(const Variant *variant, const Position *position) {
    return variant->ops->outcome(variant->rules, position);
}

int position_plies_left(const Variant *variant, const Position *position) {
    return variant->ops->plies_left(variant->rules, position);
}

int position_side(const Variant *variant, const Position *position) {
    return variant->ops->side(position);
}

void move_format(const Variant *variant, const Position *position, Move move, Notation notation,
                 char text[MOVE_TEXT_SIZE]) {
    variant->ops->move_text(variant->rules, position, move, notation, text);
}

// Fairy-Stockfish writes `Q@d4,d4l4` where drops and walls are mixed; the part from the comma says nothing.
static size_t length_without_drop_suffix(const char *text) {
    const char *comma = text[0] && text[1] == '@' ? strchr(text, ',') : NULL;
    if (!comma) return strlen(text);
    const char *end = comma + 1;
    while (isalnum((unsigned char)*end)) end++;
    return *end || end == comma + 1 ? strlen(text) : (size_t)(comma - text);
}

// Fails with the first two moves that end on the square that `text` names, where there are two.
static bool check_unambiguous(const Variant *variant, const Position *position, const MoveList *legal,
                              const char *text, Error *error) {
    char spellings[2][MOVE_TEXT_SIZE];
    int found = 0;
    for (int i = 0; i < legal->count && found < 2; i++) {
        char *spelling = spellings[found];
        move_format(variant, position, legal->moves[i], NOTATION_PLAIN, spelling);
        const char *destination = spelling + 1 + strspn(spelling + 1, "0123456789");
        found += isalpha((unsigned char)*destination) && !strchr(spelling, ',') &&
                 strcasecmp(destination, text) == 0;
    }
    return found < 2 ||
           fail(error, "ambiguous move '%s': it could be %s or %s", text, spellings[0], spellings[1]);
}

// The one of `moves` that `text` spells in some notation, or MOVE_NONE.
static Move find_spelling(const Variant *variant, const Position *position, const Move *moves, int count,
                          const char *text) {
    size_t length = length_without_drop_suffix(text);
    bool looks_fairy = strpbrk(text, "@,") != NULL;
    const Notation likeliest_first[] = {looks_fairy ? NOTATION_FAIRY : NOTATION_PLAIN,
                                        looks_fairy ? NOTATION_PLAIN : NOTATION_FAIRY, NOTATION_SHORT};
    for (int n = 0; n < 3 && length < MOVE_TEXT_SIZE; n++) {
        for (int i = 0; i < count; i++) {
            char spelling[MOVE_TEXT_SIZE] = {0};
            move_format(variant, position, moves[i], likeliest_first[n], spelling);
            if (spelling[length] == '\0' && strncasecmp(spelling, text, length) == 0) return moves[i];
        }
    }
    return MOVE_NONE;
}

// Text is matched against the spellings of the legal moves, so no game needs a parser of its own.
bool move_parse(const Variant *variant, const Position *position, const char *text, Move *move,
                Error *error) {
    MoveList legal;
    position_moves(variant, position, &legal);
    Move found = MOVE_NONE;
    if (variant->ops->guess_move) {
        Move guess = variant->ops->guess_move(variant->rules, text);
        if (move_list_has(&legal, guess)) found = find_spelling(variant, position, &guess, 1, text);
    }
    if (found == MOVE_NONE) found = find_spelling(variant, position, legal.moves, legal.count, text);
    if (found != MOVE_NONE) {
        *move = found;
        return true;
    }
    if (!check_unambiguous(variant, position, &legal, text, error)) return false;
    char fen[FEN_SIZE];
    position_format(variant, position, fen);
    fen[strcspn(fen, " ") + 2] = '\0';
    return fail(error, "illegal move '%.40s'%s in %s", text, legal.count ? "" : ": the game is over", fen);
}
