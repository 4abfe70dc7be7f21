#include "nnue/network_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum { MAGIC_SIZE = sizeof NETWORK_MAGIC - 1 };

// The header's 16-bit fields, which follow the magic. The variant's name follows them, and then the
// recipe. Version 1 has no FEATURES, and only version 3 has a recipe.
enum { VERSION, KIND, BYTE_INPUTS, INPUT_COUNT, ROW_COUNT, HIDDEN, HEADS, FEATURES, FIELD_COUNT };
enum { CHECKSUM_SIZE = 8 };

static size_t field_count(int version) {
    return version == 1 ? FEATURES : FIELD_COUNT;
}
static size_t name_offset(int version) {
    return MAGIC_SIZE + 2 * field_count(version);
}
static size_t header_size(int version) {
    return name_offset(version) + NETWORK_NAME_SIZE + (version < 3 ? 0 : NETWORK_RECIPE_SIZE);
}

static uint64_t read_little_endian(const unsigned char *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void write_little_endian(unsigned char *bytes, int size, uint64_t value) {
    for (int i = 0; i < size; i++) bytes[i] = (unsigned char)(value >> 8 * i);
}

// FNV-1a, over 16-bit words.
static uint64_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t sum = 0xCBF29CE484222325U;
    for (size_t i = 0; i + 1 < size; i += 2) sum = (sum ^ read_little_endian(bytes + i, 2)) * 0x100000001B3U;
    return sum;
}

static size_t file_size(NetworkShape shape, int version) {
    return header_size(version) + 2 * (size_t)network_weight_count(shape) + CHECKSUM_SIZE;
}

static bool decode_header(NetworkFile *file, int *version, const unsigned char *bytes, size_t size,
                          Error *error) {
    if (size < MAGIC_SIZE || memcmp(bytes, NETWORK_MAGIC, MAGIC_SIZE) != 0)
        return fail(error, "not an Isolde network");
    if (size < header_size(NETWORK_FORMAT_VERSION) + CHECKSUM_SIZE)
        return fail(error, "the network is cut short");
    *version = (int)read_little_endian(bytes + MAGIC_SIZE, 2);
    if (*version < 1 || *version > NETWORK_FORMAT_VERSION)
        return fail(error, "the network has format version %d, and this program reads 1 to %d", *version,
                    NETWORK_FORMAT_VERSION);
    int fields[FIELD_COUNT] = {[FEATURES] = FEATURES_COUNTS};
    for (size_t i = 0; i < field_count(*version); i++)
        fields[i] = (int)read_little_endian(bytes + MAGIC_SIZE + 2 * i, 2);
    *file = (NetworkFile){.kind = (NetworkKind)fields[KIND],
                          .shape = {fields[BYTE_INPUTS], fields[INPUT_COUNT], fields[ROW_COUNT],
                                    fields[HIDDEN], fields[HEADS], (FeatureSet)fields[FEATURES]}};
    memcpy(file->variant, bytes + name_offset(*version), NETWORK_NAME_SIZE - 1);
    if (*version >= 3)
        memcpy(file->recipe, bytes + name_offset(*version) + NETWORK_NAME_SIZE, NETWORK_RECIPE_SIZE - 1);
    return (fields[KIND] < NETWORK_KINDS && fields[FEATURES] < FEATURE_SETS && fields[HIDDEN] <= MAX_HIDDEN &&
            fields[HEADS] <= MAX_HEADS && 256 * fields[BYTE_INPUTS] <= fields[ROW_COUNT] &&
            strspn(file->variant, "abcdefghijklmnopqrstuvwxyz0123456789") == strlen(file->variant)) ||
           fail(error, "the network's header is damaged");
}

bool network_file_decode_unchecked(NetworkFile *file, const unsigned char *bytes, size_t size, Error *error) {
    int version = 0;
    if (!decode_header(file, &version, bytes, size, error)) return false;
    size_t stated_size = file_size(file->shape, version);
    if (size != stated_size)
        return fail(error, "the network is %s: %zu bytes, where its header says %zu",
                    size < stated_size ? "cut short" : "too long", size, stated_size);
    size_t count = (size_t)network_weight_count(file->shape);
    file->weights = malloc((count + 1) * sizeof *file->weights);
    if (!file->weights) return fail(error, "no memory for a network");
    memcpy(file->weights, bytes + header_size(version), count * sizeof *file->weights);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < count; i++)
        file->weights[i] = (int16_t)__builtin_bswap16((uint16_t)file->weights[i]);
#endif
    return true;
}

bool network_file_decode(NetworkFile *file, const unsigned char *bytes, size_t size, Error *error) {
    if (!network_file_decode_unchecked(file, bytes, size, error)) return false;
    size_t summed = size - CHECKSUM_SIZE;
    if (checksum(bytes, summed) == read_little_endian(bytes + summed, CHECKSUM_SIZE)) return true;
    free(file->weights);
    file->weights = NULL;
    return fail(error, "the network is damaged: its checksum does not match");
}

bool network_file_read(NetworkFile *file, const char *path, Error *error) {
    FILE *stream = system_open_for_reading(path);
    unsigned char *bytes = stream ? malloc(MAX_NETWORK_FILE_SIZE) : NULL;
    size_t size = bytes ? fread(bytes, 1, MAX_NETWORK_FILE_SIZE, stream) : 0;
    bool is_read = bytes && !ferror(stream) ? network_file_decode(file, bytes, size, error)
                                            : fail(error, "%s", strerror(errno));
    if (stream) fclose(stream);
    free(bytes);
    return is_read || fail(error, "cannot read '%.120s': %s", path, error->message);
}

unsigned char *network_file_encode(const NetworkFile *file, size_t *size) {
    NetworkShape shape = file->shape;
    *size = file_size(shape, NETWORK_FORMAT_VERSION);
    unsigned char *bytes = calloc(*size, 1);
    if (!bytes) return NULL;
    memcpy(bytes, NETWORK_MAGIC, MAGIC_SIZE); // NOLINT(bugprone-not-null-terminated-result): not a string.
    const int fields[FIELD_COUNT] = {
        NETWORK_FORMAT_VERSION, (int)file->kind, shape.byte_inputs, shape.input_count,
        shape.row_count,        shape.hidden,    shape.heads,       (int)shape.features};
    for (size_t i = 0; i < FIELD_COUNT; i++)
        write_little_endian(bytes + MAGIC_SIZE + 2 * i, 2, (uint64_t)fields[i]);
    memcpy(bytes + name_offset(NETWORK_FORMAT_VERSION), file->variant, strlen(file->variant));
    memcpy(bytes + name_offset(NETWORK_FORMAT_VERSION) + NETWORK_NAME_SIZE, file->recipe,
           strlen(file->recipe));
    for (size_t i = 0; i < (size_t)network_weight_count(shape); i++)
        write_little_endian(bytes + header_size(NETWORK_FORMAT_VERSION) + 2 * i, 2,
                            (uint16_t)file->weights[i]);
    write_little_endian(bytes + *size - CHECKSUM_SIZE, CHECKSUM_SIZE, checksum(bytes, *size - CHECKSUM_SIZE));
    return bytes;
}
