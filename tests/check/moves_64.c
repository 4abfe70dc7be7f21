#define BITBOARD_BITS 64
#include "check/compare_moves.h"
