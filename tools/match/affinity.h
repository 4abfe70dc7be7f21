// Only one of a game's threads runs at a time. On one CPU they need not wake another CPU for every line.
#pragma once

#include "base/error.h"

// Keeps the calling thread, and the processes that it starts, on one of the CPUs that it may use now.
// Consecutive indices get different CPUs while there are enough.
bool affinity_pin(int index, Error *error);
