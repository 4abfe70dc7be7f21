// Files that the build puts into a program: the networks and books of src/assets/, for one.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;           // Without its folder. NULL ends a list.
    const unsigned char *bytes; // A zero follows the last one.
    size_t size;
} Asset;

// The files of src/assets/.
extern const Asset engine_assets[];

// NULL where the list has no such file.
const Asset *asset_find(const Asset *assets, const char *name);

// The same for a book, of which the first `size` bytes are enough. Where assets are downloaded, the result
// may end anywhere after those, and the next call may move its bytes.
const Asset *asset_find_start(const Asset *assets, const char *name, size_t size);
