// Isola, on 6x8 and on 7x7.
#pragma once

#define NEVER_DRAWN

#include "games/isola/evaluation.h"
#include "games/isola/notation.h"
#include "games/isola/selection.h"
