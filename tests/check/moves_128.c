#define BITBOARD_BITS 128
#include "check/compare_moves.h"
