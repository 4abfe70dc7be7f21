// Files and arguments, as far as POSIX and Windows differ on them.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// For a program's start: a closed or full output becomes a failed write, and the standard streams carry bytes
// as they are.
void system_prepare_streams(void);

// The program's arguments in UTF-8. Windows hands them to main in a code page, which lacks most letters.
char **system_arguments(int *count, char **arguments);

// As fopen, for reading bytes. On Windows the path is UTF-8. A pipe with no writer does not hang it, and no
// child process inherits the file.
FILE *system_open_for_reading(const char *path);

// After a read or a write has failed: whether to try it again. It first waits for a descriptor that the
// parent process left non-blocking.
bool system_may_retry(int descriptor, bool is_write);
