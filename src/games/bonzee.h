// Bonzee, a game of captures by approach and by withdrawal.
#pragma once

#include "games/bonzee/captures.h"
#include "games/bonzee/evaluation.h"
#include "games/bonzee/notation.h"
