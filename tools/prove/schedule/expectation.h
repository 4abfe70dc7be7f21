// Which side is expected to win at an expanded node, and by which move. A wrong guess only costs time.
#pragma once

#include "prove/schedule/dag.h"

// For the side to move.
typedef enum { EXPECT_NOTHING, EXPECT_WIN, EXPECT_LOSS } Expectation;

static inline Expectation expectation_after_move(Expectation expectation) {
    return expectation == EXPECT_NOTHING ? EXPECT_NOTHING
           : expectation == EXPECT_WIN   ? EXPECT_LOSS
                                         : EXPECT_WIN;
}

// What --expect and --guess say of the root. `guess` gets the move, or MOVE_NONE.
bool expectation_from_flags(const Oracle *oracle, const Flags *flags, Expectation *expectation, Move *guess,
                            Error *error);

// Whether the side to move is expected to lose, given what the parent expects of the node.
bool expects_loss(const Dag *dag, DagNode *node, Expectation inherited);

// The open move to follow at an open node that is expected to win.
DagEdge *most_promising(const Dag *dag, const DagNode *node);
