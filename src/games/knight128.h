// Knight Isolation on any board.
#pragma once

#define MOVER KNIGHT
#define SET_BITS 128

#include "games/isolation/isolation.h"
