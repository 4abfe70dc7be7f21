// Labels for the cost network.
#pragma once

#include "base/random.h"
#include "engine/engine.h"

// For the side to move. Costs are log2 of nodes.
typedef struct {
    float chance;          // Of a win.
    float proof, disproof; // The first means nothing at a chance of 0, and the second at 1.
} CostLabel;

enum { MAX_LABELS = 13, COST_SOLVE_NODES = 64 };

// Each label is for the position after a move, or with MOVE_NONE for the position itself.
typedef struct {
    Position position;
    int count;
    Move moves[MAX_LABELS];
    CostLabel labels[MAX_LABELS];
} CostExample;

// Makes one random descent through a likely proof, by the engine's cost network, and labels its positions.
// Those that seem to need fewer than `solve_nodes` are solved. It begins at `start`, or at a random opening
// where that is NULL. Returns how many examples it wrote.
int label_for_cost(Engine *engine, const Position *start, Random *random, int64_t solve_nodes,
                   CostExample examples[MAX_GAME_PLIES]);
