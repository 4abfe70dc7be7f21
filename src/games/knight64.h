// Knight Isolation on boards up to 8x8.
#pragma once

#define MOVER KNIGHT
#define SET_BITS 64

#include "games/isolation/isolation.h"
