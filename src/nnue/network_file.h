// Networks on disk. tools/train/README.md describes the format.
#pragma once

#include <stddef.h>

#include "nnue/network.h"

#define NETWORK_MAGIC "ISOLDENN"

enum {
    NETWORK_FORMAT_VERSION = 3,
    NETWORK_NAME_SIZE = 32,
    NETWORK_RECIPE_SIZE = 200,
    MAX_NETWORK_FILE_SIZE = 4 << 20
};

// A network as a file holds it.
typedef struct {
    NetworkKind kind;
    char variant[NETWORK_NAME_SIZE]; // The one that it was trained on.
    NetworkShape shape;
    int16_t *weights;                 // network_weight_count(shape) of them, for free().
    char recipe[NETWORK_RECIPE_SIZE]; // The command that made it; empty before version 3.
} NetworkFile;

bool network_file_decode(NetworkFile *file, const unsigned char *bytes, size_t size, Error *error);
bool network_file_read(NetworkFile *file, const char *path, Error *error);

// For built-in networks, whose checksums a test verifies. Verifying them at each start would take
// milliseconds.
bool network_file_decode_unchecked(NetworkFile *file, const unsigned char *bytes, size_t size, Error *error);

// The file's bytes, for free(). NULL where memory is short.
unsigned char *network_file_encode(const NetworkFile *file, size_t *size);
