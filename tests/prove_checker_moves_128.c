#define BITBOARD_BITS 128
#include "prove_checker_moves.h"
