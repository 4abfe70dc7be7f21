// What the checker needs beyond libc's calls: refusals in words, memory, and whole files.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Where a function takes a `reason` and fails, it leaves a message of at most this size there.
enum { REASON_SIZE = 512 };

// Fills `reason`, which the arguments may quote. Always false, so that a caller can return it.
__attribute__((format(printf, 2, 3))) bool checker_fail(char *reason, const char *format, ...);

// Zeroed memory. Where there is none, this ends the program with status 2, since that is no verdict.
__attribute__((returns_nonnull)) void *checker_allocate(size_t size);

// The most bytes in a proof or a certificate.
enum { MAX_CHECKED_BYTES = 2000000000 };

// A file or a pipe, read to its end, for `free`. A NUL follows it. NULL where it is unreadable or too large.
char *checker_load(const char *path, size_t *size, char *reason);
