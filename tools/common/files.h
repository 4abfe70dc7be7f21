// Atomic file replacement, locks, and checks that an output path is safe to write.
#pragma once

#include <stddef.h>

#include "base/lines.h"

// Makes the folders above `path`, and checks that a file could be put there.
bool files_prepare(const char *path, Error *error);

// Whether the file is absent or empty, or its first kilobyte starts with `beginning`: a pattern for fnmatch,
// in which "\n" also matches CRLF.
bool files_is_of_kind(const char *path, const char *beginning, Error *error);

// Both of those, for an output that may replace an earlier one of its kind and nothing else.
bool files_may_replace(const char *path, const char *beginning, Error *error);

// False where another process holds the file. The lock ends when this one closes any descriptor of it.
bool files_lock(int descriptor);

// Flushes the folder that holds `path`, so that a new name there outlives a power cut. Where false, errno has
// the reason.
bool files_sync_folder_of(const char *path);

// Writes a temporary file beside `path`, flushes it to the disk, renames it and flushes the folder. The
// calling thread takes no signal meanwhile, so that Ctrl-C leaves no temporary file.
bool files_replace(const char *path, const void *bytes, size_t size, Error *error);

// As lines_read, but without the spaces that an editor may leave at a line's end.
LineStatus files_read_line(LineReader *reader, char **line, Error *error);

// What follows the last slash. Unlike basename, it leaves `path` alone.
const char *files_base_name(const char *path);
