#include "pgn/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"

#define DIGITS "0123456789"
#define SPACES " \t\r\v\f"

enum { SPELLING_SIZE = 4 * MOVE_TEXT_SIZE };

void pgn_fold(char *text) {
    static const char *const folds[][2] = {
        {"\xC2\xA0", "  "}, {"\u2002", "   "}, {"\u2003", "   "}, {"\u2007", "   "}, {"\u2009", "   "},
        {"\u200B", "   "},  {"\u202F", "   "}, {"\u3000", "   "}, {"\uFEFF", "   "}, {"\u2010", "---"},
        {"\u2011", "---"},  {"\u2012", "---"}, {"\u2013", "---"}, {"\u2014", "---"}, {"\u2212", "---"},
        {"\u2192", "-->"},  {"\u2026", "..."}, {"\u00BD", ".5"},  {"\u00D7", "xx"},  {"\u00B1", "+-"},
        {"\u2213", "-/+"},  {"\u2A72", "+/="}, {"\u2A71", "=/+"}, {"\u221E", "==="}, {"\u2020", "+++"},
        {"\u2021", "###"},  {"\u203C", "!!!"}, {"\u2047", "???"}, {"\u2048", "?!!"}, {"\u2049", "!??"}};
    for (; *text; text++)
        for (int i = 0; (unsigned char)*text >= 0xC2 && i < COUNT_OF(folds); i++)
            if (!strncmp(text, folds[i][0], strlen(folds[i][0])))
                memcpy(text, folds[i][1], strlen(folds[i][1]));
}

// Moves past `start`, where the text begins with it.
static bool skip(const char **text, const char *start) {
    if (strncmp(*text, start, strlen(start)) != 0) return false;
    *text += strlen(start);
    return true;
}

// In half points, or -1.
static int scan_points(const char **text) {
    if (skip(text, "1/2") || skip(text, "0.5") || skip(text, "0,5") || skip(text, ".5")) return 1;
    if (skip(text, "1.0") || skip(text, "1")) return 2;
    return skip(text, "0.0") || skip(text, "0") ? 0 : -1;
}

const char *pgn_scan_result(const char *text, PgnResult *result) {
    int points = PGN_UNFINISHED;
    if (!skip(&text, "*")) {
        if ((points = scan_points(&text)) < 0) return NULL;
        const char *dash = text + strspn(text, " \t"), *second = dash + strspn(dash, "-:");
        if (second == dash && points != PGN_DRAW) return NULL;
        if (second > dash) {
            text = second + strspn(second, " \t");
            if (scan_points(&text) != 2 - points) return NULL;
        }
        if (isalnum((unsigned char)*text) || *text == '/') return NULL;
        text += strspn(text, ".,!");
    }
    *result = (PgnResult)points;
    return text;
}

// Moves past a word in any case, and the spaces and punctuation after it.
static bool skip_word(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || isalnum((unsigned char)(*text)[length])) return false;
    *text += length + strspn(*text + length, " \t.,:!");
    return true;
}

// A result, which may stand in parentheses.
static const char *scan_bracketed_result(const char *text, PgnResult *result) {
    if (*text != '(') return pgn_scan_result(text, result);
    PgnResult inside;
    const char *end = pgn_scan_result(text + 1, &inside);
    if (!end || *end != ')' || end[1 + strspn(end + 1, " \t.")] != '\n') return NULL;
    *result = inside;
    return end + 1 + (end[1] == '.');
}

// Moves past one of the words, which a NULL ends.
static bool skip_any_word(const char **text, const char *const *words) {
    while (*words && !skip_word(text, *words)) words++;
    return *words;
}

const char *pgn_scan_ending(const char *text, int side, PgnResult *result) {
    static const char *const draws[] = {"draw agreed", "draw", "drawn", NULL};
    static const char *const wins[] = {"wins", "won", NULL}, *const losses[] = {"loses", "lost", NULL};
    static const char *const resignations[] = {"resigns", "resigned", "resign", NULL};
    const char *end = text;
    int named = skip_word(&end, "White") ? 0 : skip_word(&end, "Black") ? 1 : -1;
    bool is_resignation = skip_any_word(&end, resignations);
    PgnResult implied;
    if (is_resignation || (named >= 0 && skip_any_word(&end, losses)))
        implied = (named < 0 ? side : named) ? PGN_FIRST_WINS : PGN_SECOND_WINS;
    else if (named < 0 && skip_any_word(&end, draws))
        implied = PGN_DRAW;
    else if (named >= 0 && skip_any_word(&end, wins))
        implied = named ? PGN_SECOND_WINS : PGN_FIRST_WINS;
    else
        return scan_bracketed_result(text, result);
    PgnResult written = implied;
    const char *result_end = scan_bracketed_result(end, &written);
    if ((named >= 0 || implied == PGN_DRAW) && written != implied) return NULL;
    // A reason such as "on time" would be passed over as a remark, and the game counted as a resignation.
    if (!is_resignation && !result_end && isalpha((unsigned char)*end)) return NULL;
    *result = written;
    return result_end ? result_end : end;
}

bool pgn_is_mark(Word word) {
    size_t first = word.length && word.start[0] == '$';
    for (size_t i = first; i < word.length; i++)
        if (!strchr(first ? DIGITS : "!?", word.start[i])) return false;
    return word.length > first;
}

Word pgn_bare_move(Word word) {
    if (word_is(word, "--")) return word; // A pass, which no game allows.
    const char *start = word.start, *end = start + word.length;
    while (start < end && isdigit((unsigned char)*start)) start++;
    if (start < end && !strchr(".)", *start)) start = word.start;
    while (start < end && strchr(".)", *start)) start++;
    if (start < end && isdigit((unsigned char)*start)) return word; // Such as a result that is cut short.
    while (end > start && strchr("!?+#=-/.,", end[-1])) end--;
    return (Word){start, (size_t)(end - start)};
}

// The letters and digits in lower case, with ',' before a suffix, '@' for a drop and '*' for a figurine.
static bool normalize(Word word, char text[SPELLING_SIZE]) {
    size_t length = 0;
    if (word.length >= SPELLING_SIZE) return false;
    if (word.length > 3 && !memcmp(word.start, "\xE2\x99", 2)) {
        text[length++] = '*';
        word = (Word){word.start + 3, word.length - 3};
    }
    for (size_t i = 0; i < word.length; i++) {
        int next = tolower((unsigned char)word.start[i]);
        bool follows_square = length && isdigit((unsigned char)text[length - 1]);
        if (strchr(",/=", next) || (next == '@' && follows_square))
            text[length++] = ',';
        else if (next == '@' || (isalnum(next) && next != 'x'))
            text[length++] = (char)next;
        else if (!strchr("-x:>", next))
            return false;
    }
    text[length] = '\0';
    return true;
}

// Moves past a square's name, and copies it. Leaves `name` empty where there is none.
static void scan_square(const char **text, char name[4]) {
    size_t digits = islower((unsigned char)**text) ? strspn(*text + 1, DIGITS) : 0;
    size_t length = digits == 1 || digits == 2 ? digits + 1 : 0;
    word_copy((Word){*text, length}, name, 4);
    *text += length;
}

// As skip, but "a1" does not begin "a10".
static bool skip_part(const char **text, const char *part) {
    const char *rest = *text;
    if (!*part || !skip(&rest, part) || (isdigit((unsigned char)rest[-1]) && isdigit((unsigned char)*rest)))
        return false;
    *text = rest;
    return true;
}

// What can be said of a legal move. The squares are empty where it has none.
typedef struct {
    char from[4], to[4];
    char piece; // Quarto's: the piece that is chosen, in lower case. Otherwise 0.
    Diagram before, after;
} MoveParts;

static int cell_at(const Diagram *diagram, const char *square) {
    int64_t file = square[0] - 'a', rank;
    if (!square[0] || !word_to_int(word_of(square + 1), &rank) || file >= diagram->width || rank < 1 ||
        rank > diagram->height)
        return 0;
    return tolower((unsigned char)diagram->cells[(rank - 1) * diagram->width + file]);
}

// The parts come from the plain notation and from the board, so no game needs a parser of its own.
static MoveParts parts_of(const Game *game, Move move) {
    Position next = position_after(game->variant, &game->current, move);
    MoveParts parts = {.before = position_diagram(game->variant, &game->current),
                       .after = position_diagram(game->variant, &next)};
    char plain[MOVE_TEXT_SIZE];
    move_format(game->variant, &game->current, move, NOTATION_PLAIN, plain);
    const char *piece = strpbrk(plain, "ABCDEFGHIJKLMNOP"), *text = plain[1] == '@' ? plain + 2 : plain;
    if (piece) parts.piece = (char)tolower((unsigned char)*piece);
    scan_square(&text, parts.to);
    if (islower((unsigned char)*text)) {
        memcpy(parts.from, parts.to, sizeof parts.from);
        scan_square(&text, parts.to);
    }
    return parts;
}

// The destination, and then perhaps the piece that is chosen or a square that is blocked. Without a comma
// that square needs a whole origin, or "b2c3" would pass for the move from c3 to b2.
static bool fits_ending(const MoveParts *parts, const char *text, bool has_origin) {
    if (!skip_part(&text, parts->to)) return false;
    if (!*text) return true;
    bool has_comma = skip(&text, ",");
    if (parts->piece) return text[0] == parts->piece && !text[1];
    skip_part(&text, parts->to); // Fairy-Stockfish repeats it.
    char wall[4];
    scan_square(&text, wall);
    return (has_comma || has_origin) && !*text && cell_at(&parts->after, wall) == CELL_BLOCKED &&
           cell_at(&parts->before, wall) != CELL_BLOCKED;
}

// All that follows the piece's letter. The origin may be whole, a file, a rank or left out.
static bool fits_squares(const MoveParts *parts, const char *text) {
    if (!parts->from[0]) return fits_ending(parts, text + (*text == '@'), false);
    const char *const origins[] = {parts->from, (char[]){parts->from[0], '\0'}, parts->from + 1};
    for (int i = 0; i < COUNT_OF(origins); i++) {
        const char *rest = text;
        if (skip_part(&rest, origins[i]) && fits_ending(parts, rest, !i)) return true;
    }
    return fits_ending(parts, text, false);
}

static bool fits(const Game *game, Move move, const char *text) {
    MoveParts parts = parts_of(game, move);
    if (!parts.to[0]) return text[0] == parts.piece && !text[1];
    bool is_nought = *text == 'o' && !strcmp(game->variant->family, "tictactoe") && parts.before.side;
    bool has_letter = *text == '*' || is_nought || *text == cell_at(&parts.after, parts.to) ||
                      *text == tolower((unsigned char)game->variant->ops->info->letter);
    return fits_squares(&parts, text) || (*text && has_letter && fits_squares(&parts, text + 1));
}

static int find_fits(const Game *game, const char *text, Move found[2]) {
    MoveList legal;
    position_moves(game->variant, &game->current, &legal);
    int count = 0;
    for (int i = 0; i < legal.count && count < 2; i++)
        if (fits(game, legal.moves[i], text)) found[count++] = legal.moves[i];
    return count;
}

bool pgn_parse_move(const Game *game, Word word, Move *move, Error *error) {
    char written[SPELLING_SIZE], text[SPELLING_SIZE] = "";
    word_copy(word, written, sizeof written);
    if (move_parse(game->variant, &game->current, written, move, error)) return true;
    if (isdigit((unsigned char)*written) || word_is(word, "White") || word_is(word, "Black") ||
        word_is(word, "Draw"))
        return fail(error, "%s is no move, and begins no consistent result (1-0, 0-1, 1/2-1/2 or *)",
                    word_quote(word).text);
    if (!normalize(word, text)) return false;
    Move found[2];
    int count = find_fits(game, text, found);
    if (count == 1) {
        *move = found[0];
        return true;
    }
    if (count) {
        char names[2][MOVE_TEXT_SIZE];
        for (int i = 0; i < 2; i++)
            move_format(game->variant, &game->current, found[i], NOTATION_PLAIN, names[i]);
        return fail(error, "ambiguous move '%s': it fits both %s and %s", written, names[0], names[1]);
    }
    char *comma = strchr(text, ',');
    if (comma) *comma = '\0';
    if (comma && find_fits(game, text, found))
        fail(error, "%s: its suffix is not what the move blocks or hands over (put a space between moves)",
             error->message);
    return false;
}

bool pgn_looks_like_move(Word word) {
    char text[SPELLING_SIZE];
    if (!normalize(pgn_bare_move(word), text)) return false;
    size_t letters = strcspn(text, DIGITS), digits = strspn(text + letters, DIGITS);
    return letters >= 1 && letters <= 3 && digits >= 1 && digits <= 2;
}

bool pgn_is_remark(const char *text) {
    bool has_prose = false;
    for (text += strspn(text, SPACES); *text && *text != '\n'; text += strspn(text, SPACES)) {
        if (*text == '[' || *text == '{' || pgn_scan_result(text, &(PgnResult){0})) return false;
        Word word = word_next(&text);
        if (pgn_looks_like_move(word)) return false;
        has_prose |= pgn_bare_move(word).length > 1 || strspn(word.start, "-=") > 2;
    }
    return has_prose;
}
