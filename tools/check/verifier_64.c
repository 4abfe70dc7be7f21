#define BITBOARD_BITS 64
#include "search.h"

const VerifierOps verifier_ops_64 = {verify_leaf, sizeof(Caches)};
