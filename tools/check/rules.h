// The checker's own rules of Isolation: the tables of a variant, its positions as text, and its symmetries.
#pragma once

#include <stdint.h>

#include "support.h"

enum { SQUARE_LIMIT = 128, UNPLACED = SQUARE_LIMIT, DIRECTIONS = 8, SYMMETRY_LIMIT = 8, HALF_TURN = 3 };

// Bit rank * stride + file, with a1 as bit 0.
__extension__ typedef unsigned __int128 WideBitboard;

typedef struct {
    WideBitboard open; // Never holds a piece's square.
    int own, opponent; // The squares of the side to move and of the other, or UNPLACED.
} Node;

// Arrays by square have a last row for UNPLACED, from where every square is one step away.
typedef struct {
    int width, height, stride, symmetry_count;
    bool slides, skids, jumps, is_udacity;
    WideBitboard board;
    WideBitboard
        exit_squares; // A piece is stuck without a step to one of these. Udacity's rules leave out a1.
    WideBitboard can_step[DIRECTIONS / 2]; // From where a step in each upward direction stays on the board,
    int shift[DIRECTIONS / 2];             // and how many bits long it is.
    WideBitboard steps[SQUARE_LIMIT + 1];
    WideBitboard rays[SQUARE_LIMIT][DIRECTIONS]; // The first half run upwards.
    struct {
        WideBitboard passes, closes;         // Needed open, and then closed. Both hold `to`.
    } moves[SQUARE_LIMIT + 1][SQUARE_LIMIT]; // By `from` and `to`.
    // Where each symmetry takes a square. Bit 0 of its number mirrors the files, 1 the ranks; 2 swaps them.
    uint8_t symmetry[SYMMETRY_LIMIT][SQUARE_LIMIT + 1];
} Rules;

// `name` is a piece type and a board, such as "skid7x7". `rules` must be zeroed.
bool checker_rules_init(Rules *rules, const char *name, char *reason);

// Reads a FEN's board and side, and nothing more.
bool checker_parse(const Rules *rules, const char *text, Node *node, char *reason);

// The least of a position's symmetries, in the order of checker_compare.
Node checker_canonical(const Rules *rules, Node node);
int checker_compare(const void *a, const void *b);
