// Reads the score, depth and time in a move's comment.
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "pgn/pgn.h"

enum { LARGEST_SCORE = 1000 * 1000 * 1000, LONGEST_SECONDS = 10 * 1000 * 1000 };

// An unsigned number, with a decimal point or, where `takes_comma`, a comma.
static bool scan_number(const char **text, bool takes_comma, double *value, bool *has_point) {
    const char *end = *text + strspn(*text, "0123456789");
    size_t point = (size_t)(end - *text);
    *has_point = (*end == '.' || (takes_comma && *end == ',')) && isdigit((unsigned char)end[1]);
    if (*has_point) end += 1 + strspn(end + 1, "0123456789");
    char digits[32];
    if (!word_copy((Word){*text, (size_t)(end - *text)}, digits, sizeof digits)) return false;
    if (*has_point) digits[point] = '.';
    *text = end;
    return word_to_double(word_of(digits), value);
}

// 1 or -1, or 0 where there is no sign.
static int scan_sign(const char **text) {
    int sign = **text == '-' ? -1 : **text == '+';
    *text += strspn(*text, "+-");
    return sign;
}

static bool at_word_end(const char *text) {
    return !*text || strchr(" \t\n,;)]", *text);
}

// A score such as +0.35, cp 35, -M3, #-3 or mate 3, and perhaps a depth. A remark may begin with a number
// too, so outside [%eval] a score in pawns needs a decimal point, and a sign or a depth.
static bool scan_score(const char **cursor, bool is_eval, MoveNote *note) {
    const char *text = *cursor;
    bool is_cp = !strncasecmp(text, "cp ", 3);
    if (is_cp) text += 3;
    int sign = scan_sign(&text);
    bool is_mate = *text == '#' || *text == 'M' || *text == 'm', has_point, is_fraction;
    if (is_mate) {
        text += !strncasecmp(text, "mate in ", 8) ? 8 : !strncasecmp(text, "mate ", 5) ? 5 : 1;
        if (!sign) sign = scan_sign(&text);
    }
    double value, depth = NO_DEPTH;
    if (!scan_number(&text, !is_eval && !is_mate && !is_cp, &value, &has_point)) return false;
    if (*text == (is_eval ? ',' : '/')) {
        text++;
        if (!scan_number(&text, false, &depth, &is_fraction) || is_fraction) return false;
    }
    bool is_pawns = !is_mate && !is_cp;
    if (is_pawns ? !is_eval && !(has_point && (sign || depth >= 0)) : has_point) return false;
    if (is_pawns) value *= 100;
    if (!at_word_end(text) || value > LARGEST_SCORE || depth > LARGEST_SCORE) return false;
    note->kind = is_mate ? NOTE_MATE : NOTE_CP;
    note->score = (int)lround(sign < 0 ? -value : value);
    note->depth = (int)depth;
    *cursor = text;
    return true;
}

// 0.5s, 500ms or 0:00:05; or a number alone, which is seconds, where not `needs_unit`.
static void read_time(const char *text, bool needs_unit, MoveNote *note) {
    double seconds = 0, part;
    do {
        if (!scan_number(&text, true, &part, &(bool){false})) return;
        seconds = 60 * seconds + part;
    } while (*text == ':' && *++text);
    text += !strncmp(text, " s", 2) || !strncmp(text, " ms", 3);
    size_t unit = !strncmp(text, "ms", 2) ? 2 : *text == 's';
    if (unit == 2) seconds /= 1000;
    if (note->is_timed || seconds > LONGEST_SECONDS || !at_word_end(text + unit)) return;
    if (!unit && (needs_unit || !strchr(",]", text[strspn(text, " \t\n")]))) return;
    note->is_timed = true;
    note->time_us = llround(seconds * 1e6);
}

// What follows a command such as "[%eval", or "" where the comment has none.
static const char *find_command(const char *comment, const char *command) {
    const char *found = strstr(comment, command);
    return found ? word_next(&(const char *){found + strlen(command)}).start : "";
}

// [%eval] is White's score after the move. A note is the mover's before it, so its own mate is one longer.
static void read_eval(const char *text, int side, MoveNote *note) {
    if (note->kind != NOTE_UNSCORED || !scan_score(&text, true, note)) return;
    if (side) note->score = -note->score;
    if (note->kind == NOTE_MATE && note->score >= 0 && note->score < LARGEST_SCORE) note->score++;
}

// Only the comment's beginning counts, so that a remark such as "slow, 5s at least" is not taken for a time.
bool pgn_read_note(const char *comment, int side, MoveNote *note) {
    const char *text = word_next(&(const char *){comment}).start;
    if (*text == '(' && strchr(text, ')')) text = strchr(text, ')') + 1; // The move that was expected.
    text += strspn(text, " \t\n");
    MoveNote scored = *note;
    bool has_score = scan_score(&text, false, &scored);
    if (has_score && note->kind == NOTE_UNSCORED) *note = scored;
    Word first = word_next(&(const char *){text});
    bool is_skipped = !has_score && memchr(first.start, '/', first.length);
    if (is_skipped) text = first.start + first.length;
    read_time(text + strspn(text, " \t\n,;"), !has_score, note);
    read_eval(find_command(comment, "[%eval"), side, note);
    read_time(find_command(comment, "[%emt"), false, note);
    return !is_skipped || !scan_sign(&first.start) || !isdigit((unsigned char)*first.start);
}
