// --help and --version, alike in every tool.
#pragma once

#include <stdbool.h>

// Answers the first of -h, -help and -version among the arguments, with one dash or two. False where there is
// none. `status` gets the exit status: 0, or 2 where the answer could not be written.
bool help_answer(int argc, char *const argv[], const char *program, const char *usage, int *status);
