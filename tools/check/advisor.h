// Where the checker gets the winner's moves. Bad advice can make a true proof fail, never a false one hold.
#pragma once

#include <stdint.h>

// A square is rank * stride + file, with a1 as 0. The stride is 8 on boards up to 8x8, else the width.
typedef struct {
    uint64_t open[2];  // The low word first.
    int own, opponent; // The squares of the side to move and of the other; -1 for an unplaced piece.
    uint64_t budget;   // At a proof's leaf, the nodes that the advisor may spend; below a leaf, 0.
} AdviceQuery;

enum { ADVICE_NONE = -1, ADVICE_OVER_BUDGET = -2 };

typedef struct {
    // The destination of a winning move, or one of the two values above. NULL gives no advice.
    int (*advise)(void *context, const AdviceQuery *query);
    void *context;
} Advisor;
