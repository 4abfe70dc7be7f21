// Files that are whole or absent, whenever the program is killed, and their lines.
#pragma once

#include <stddef.h>

#include "base/lines.h"

// Checks that a file could be put at `path`. files_prepare first makes the folders above it.
bool files_can_write(const char *path, Error *error);
bool files_prepare(const char *path, Error *error);

// Writes a temporary file beside `path`, flushes it to the disk and renames it.
bool files_replace(const char *path, const void *bytes, size_t size, Error *error);

// As lines_read, but without the spaces that an editor may leave at a line's end.
LineStatus files_read_line(LineReader *reader, char **line, Error *error);
