// Quarto in which you pick your own piece.
#pragma once

#define HANDS_OVER 0

#include "games/quarto/ending.h"
#include "games/quarto/evaluation.h"
#include "games/quarto/notation.h"
#include "games/quarto/symmetry.h"
