// Quarto: place the piece that you were handed, then hand one over.
#pragma once

#define HANDS_OVER 1

#include "games/quarto/ending.h"
#include "games/quarto/evaluation.h"
#include "games/quarto/notation.h"
#include "games/quarto/symmetry.h"
