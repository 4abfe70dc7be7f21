// Which side is expected to win at an expanded node, and by which move. A wrong guess only costs time.
//
// Proof numbers know little until jobs have run below the node, so the commands that list jobs without
// running any ask an alpha-beta search.
#pragma once

#include "prove/dag.h"

// For the side to move.
typedef enum { EXPECT_NOTHING, EXPECT_WIN, EXPECT_LOSS } Expectation;

static inline Expectation expectation_after_move(Expectation expectation) {
    return expectation == EXPECT_NOTHING ? EXPECT_NOTHING
           : expectation == EXPECT_WIN   ? EXPECT_LOSS
                                         : EXPECT_WIN;
}

// What --expect and --guess say of the root. `guess` gets the move, or MOVE_NONE.
bool guess_from_flags(const Oracle *oracle, const Flags *flags, Expectation *expectation, Move *guess,
                      Error *error);

// Whether the side to move is expected to lose, given what the parent expects of the node.
bool guess_is_loss(const Dag *dag, DagNode *node, Expectation inherited);

// The open move to follow at an open node that is expected to win.
DagEdge *guess_current(const Dag *dag, const DagNode *node);

// Whether guess_current would rest on the networks alone.
bool guess_needs_search(const DagNode *node);
