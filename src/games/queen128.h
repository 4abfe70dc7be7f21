// Queen Isolation on any board.
#pragma once

#define MOVER QUEEN
#define SET_BITS 128

#include "games/isolation/isolation.h"
