// Verifies a leaf of a proof, by playing the advisor's moves against every move of the loser.
#pragma once

#include "advisor.h"
#include "rules.h"

typedef struct Verifier Verifier;

// search.h is compiled twice, for bitboards of 64 and of 128 bits.
typedef struct {
    // True only where the side to move wins. What it stores is true, whatever it returns.
    bool (*verify)(Verifier *verifier, Node node);
    size_t caches_size;
} VerifierOps;

extern const VerifierOps verifier_ops_64, verifier_ops_128;

struct Verifier {
    Rules rules;
    Advisor advisor;
    void *caches, *table; // Zeroed at first, and laid out by tables.h for one of the two widths.
    size_t table_size;
    uint64_t nodes, advice_calls;
    uint64_t budget; // For one leaf: the most `nodes`, and as many again for the advisor.
    bool gave_up;
};

// False once the budget is spent.
static inline bool count_node(Verifier *verifier) {
    verifier->gave_up |= ++verifier->nodes > verifier->budget;
    return !verifier->gave_up;
}
