// What every tool does alike: --help, --version, messages on standard error, and the exit status.
#pragma once

#include "base/error.h"

// Each program defines this beside its main.
extern const char program_name[];

// 1 is kept for a verdict: a failed test, or a rejected proof.
enum { EXIT_COULD_NOT_RUN = 2 };

// Each main calls this first. A write past the file size limit then fails, and so can be reported.
void program_start(void);

// Answers the first of -h, -help and -version among the arguments, with one dash or two. False where there is
// none.
bool program_answer_help(int argc, char *const argv[], const char *usage);

// One line on standard error, under the program's name and free of control characters.
__attribute__((format(printf, 1, 2))) void program_warn(const char *format, ...);

// Shows the error, and returns EXIT_COULD_NOT_RUN.
int program_refuse(const Error *error);

// The exit status of a program that has done its work: 0, unless its standard output could not be written.
int program_finish(void);
