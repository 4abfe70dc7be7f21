// Skid Isolation on any board.
#pragma once

#define MOVER SKID
#define SET_BITS 128

#include "games/isolation/isolation.h"
