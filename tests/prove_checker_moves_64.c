#define BITBOARD_BITS 64
#include "prove_checker_moves.h"
