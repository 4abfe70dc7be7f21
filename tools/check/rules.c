#include "rules.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BITBOARD_BITS 128
#include "bitboard.h"

enum { LONGEST_SIDE = 16, HALF = DIRECTIONS / 2 };

typedef struct {
    int files, ranks;
} Step;

// The other four directions are their opposites. `dilate` and `likely_cuts` rely on the king's order.
static const Step king_steps[HALF] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
static const Step knight_steps[HALF] = {{-2, 1}, {2, 1}, {-1, 2}, {1, 2}};

static void add_direction(Rules *rules, int file, int rank, int direction, Step step) {
    int from = rank * rules->stride + file, shift = step.ranks * rules->stride + step.files;
    for (int to = from + shift;; to += shift) {
        file += step.files;
        rank += step.ranks;
        if (file < 0 || file >= rules->width || rank < 0 || rank >= rules->height) return;
        rules->steps[from] |= square_bb(from + shift);
        if (direction < HALF) rules->can_step[direction] |= square_bb(from), rules->shift[direction] = shift;
        WideBitboard passes = rules->rays[from][direction] |= square_bb(to);
        WideBitboard skid_marks =
            rules->skids ? passes & (square_bb(from + shift) | square_bb(to - shift)) : 0;
        rules->moves[from][to].passes = passes;
        rules->moves[from][to].closes = square_bb(to) | skid_marks;
        if (!rules->slides) return;
    }
}

static void add_square(Rules *rules, int file, int rank) {
    int square = rank * rules->stride + file;
    rules->board |= square_bb(square);
    rules->moves[UNPLACED][square].passes = rules->moves[UNPLACED][square].closes = square_bb(square);
    for (int i = 0; i < HALF; i++) {
        Step step = rules->jumps ? knight_steps[i] : king_steps[i];
        add_direction(rules, file, rank, i, step);
        add_direction(rules, file, rank, i + HALF, (Step){-step.files, -step.ranks});
    }
    for (int i = 0; i < rules->symmetry_count; i++) {
        int x = i & 1 ? rules->width - 1 - file : file, y = i & 2 ? rules->height - 1 - rank : rank;
        rules->symmetry[i][square] = (uint8_t)(i & 4 ? x * rules->stride + y : y * rules->stride + x);
        rules->symmetry[i][UNPLACED] = UNPLACED;
    }
}

// Only the plain spelling of a piece type and a board is taken, as in "queen7x7".
static bool is_named(Rules *rules, const char *name, const char *piece) {
    size_t length = strlen(piece);
    if (strncmp(name, piece, length) != 0) return false;
    char *rest, spelling[64];
    long width = strtol(name + length, &rest, 10), height = *rest ? strtol(rest + 1, NULL, 10) : 0;
    snprintf(spelling, sizeof spelling, "%ldx%ld", width, height);
    if (strcmp(name + length, spelling) != 0 || width < 2 || width > LONGEST_SIDE || height < 2 ||
        height > LONGEST_SIDE)
        return false;
    rules->width = (int)width;
    rules->height = (int)height;
    return width * height <= SQUARE_LIMIT;
}

bool checker_rules_init(Rules *rules, const char *name, char *reason) {
    assert(!rules->board);
    rules->skids = is_named(rules, name, "skid");
    rules->slides = rules->skids || is_named(rules, name, "queen");
    rules->is_udacity = is_named(rules, name, "udacity");
    rules->jumps = rules->is_udacity || is_named(rules, name, "knight");
    if (!rules->jumps && !rules->slides && !is_named(rules, name, "king"))
        return checker_fail(reason, "the checker has no rules for '%.60s'", name);
    rules->stride = rules->width <= 8 && rules->height <= 8 ? 8 : rules->width;
    rules->symmetry_count = rules->is_udacity ? 1 : rules->width == rules->height ? 8 : 4;
    for (int rank = 0; rank < rules->height; rank++)
        for (int file = 0; file < rules->width; file++) add_square(rules, file, rank);
    rules->steps[UNPLACED] = rules->board;
    rules->exit_squares = rules->is_udacity ? rules->board & ~square_bb(0) : rules->board;
    return true;
}

// `pieces` has the first player's square and the second's.
static bool parse_rank(const Rules *rules, const char **text, int rank, WideBitboard *open, int pieces[2]) {
    for (int file = 0; file < rules->width;) {
        unsigned char letter = (unsigned char)**text;
        if (isdigit(letter)) {
            char *end;
            long run = strtol(*text, &end, 10);
            if (run < 1 || run > rules->width - file) return false;
            while (run--) *open |= square_bb(rank * rules->stride + file++);
            *text = end;
            continue;
        }
        int *piece = &pieces[islower(letter) != 0];
        if (letter != '*' && (!isalpha(letter) || *piece != UNPLACED)) return false;
        if (letter != '*') *piece = rank * rules->stride + file;
        file++;
        ++*text;
    }
    return *(*text)++ == (rank ? '/' : ' ');
}

bool checker_parse(const Rules *rules, const char *text, Node *node, char *reason) {
    const char *cursor = text;
    int pieces[2] = {UNPLACED, UNPLACED};
    WideBitboard open = 0;
    bool is_good = true;
    for (int rank = rules->height - 1; is_good && rank >= 0; rank--)
        is_good = parse_rank(rules, &cursor, rank, &open, pieces);
    if (!is_good || (strcmp(cursor, "w") != 0 && strcmp(cursor, "b") != 0))
        return checker_fail(reason, "'%.60s' is not a position on this board", text);
    *node = (Node){open, pieces[*cursor == 'b'], pieces[*cursor == 'w']};
    return true;
}

int checker_compare(const void *a, const void *b) {
    const Node *first = a, *second = b;
    if (first->open != second->open) return first->open < second->open ? -1 : 1;
    return first->own != second->own ? first->own - second->own : first->opponent - second->opponent;
}

Node checker_canonical(const Rules *rules, Node node) {
    Node least = node;
    for (int i = 1; i < rules->symmetry_count; i++) {
        Node symmetric = {rules->board, rules->symmetry[i][node.own], rules->symmetry[i][node.opponent]};
        for (Bitboard closed = rules->board & ~node.open; closed;)
            symmetric.open ^= square_bb(rules->symmetry[i][pop_lsb(&closed)]);
        if (checker_compare(&symmetric, &least) < 0) least = symmetric;
    }
    return least;
}
