#include "prove/schedule/expectation.h"

#include <assert.h>
#include <string.h>

#include "solver/dfpn.h"

// Proof numbers decide what is expected where they differ by this factor, or the other way by
// LIKELY_LOSS_RATIO.
enum { LIKELY_WIN_RATIO = 8 };

// Otherwise an expected win is given up after so many refuted moves.
enum { MAX_REFUTATIONS = 3 };

bool expectation_from_flags(const Oracle *oracle, const Flags *flags, Expectation *expectation, Move *guess,
                            Error *error) {
    bool loses = strcmp(flags->expect, "loss") == 0;
    *guess = MOVE_NONE;
    *expectation = loses ? EXPECT_LOSS : *flags->expect || *flags->guess ? EXPECT_WIN : EXPECT_NOTHING;
    if (!loses && *flags->expect && strcmp(flags->expect, "win") != 0)
        return fail(error, "--expect takes win or loss, not %s", word_quote(word_of(flags->expect)).text);
    if (*flags->guess && loses)
        return fail(error, "--guess names a winning move, so it cannot go with --expect loss");
    return !*flags->guess || move_parse(oracle->variant, &oracle->root, flags->guess, guess, error);
}

bool expects_loss(const Dag *dag, DagNode *node, Expectation inherited) {
    if (inherited == EXPECT_LOSS) return true;
    int refuted = 0;
    bool is_pinned = false;
    for (int i = 0; i < node->edge_count; i++) {
        const DagEdge *edge = &node->edges[i];
        is_pinned |= edge->is_pinned && dag_is_open(edge->child);
        refuted += (edge->is_pinned || edge->child->spent > 0) && edge->child->result == OUTCOME_WIN;
    }
    if (is_pinned && inherited == EXPECT_WIN) return false;
    if (node->spent > 0) {
        ProofNumbers numbers = dag_numbers(dag, node);
        if (numbers.disproof > LIKELY_WIN_RATIO * numbers.proof) return false;
        if (!is_pinned && numbers.proof > LIKELY_LOSS_RATIO * numbers.disproof) return true;
    }
    return refuted >= MAX_REFUTATIONS;
}

DagEdge *most_promising(const Dag *dag, const DagNode *node) {
    assert(dag_is_open(node) && node->edges);
    DagEdge *best = NULL;
    for (DagEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (!dag_is_open(edge->child)) continue;
        if (!best || edge->is_pinned > best->is_pinned ||
            (edge->is_pinned == best->is_pinned &&
             dag_numbers(dag, edge->child).disproof < dag_numbers(dag, best->child).disproof))
            best = edge;
    }
    assert(best);
    return best;
}
