// King Isolation on any board.
#pragma once

#define MOVER KING
#define SET_BITS 128

#include "games/isolation/isolation.h"
