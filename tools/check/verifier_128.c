#define BITBOARD_BITS 128
#include "search.h"

const VerifierOps verifier_ops_128 = {verify_leaf, sizeof(Caches)};
