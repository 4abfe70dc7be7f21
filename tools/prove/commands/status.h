// What a task has proven, in words on standard output.
#pragma once

#include "prove/task/task.h"

// The result of a task that is done, and each move that is known to win.
void status_print_solution(const Task *task);
