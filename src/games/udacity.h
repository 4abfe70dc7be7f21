// Knight Isolation as Udacity's later referee judges it.
#pragma once

#define MOVER KNIGHT
#define SET_BITS 128
#define UDACITY_RULES 1

#include "games/isolation/isolation.h"
