#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool checker_fail(char *reason, const char *format, ...) {
    char message[REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(reason, message, strlen(message) + 1);
    return false;
}

static void *or_exit(void *memory, size_t size) {
    if (memory) return memory;
    fprintf(stderr, "the checker cannot allocate %zu MB\n", (size >> 20) + 1);
    exit(2);
}

void *checker_allocate(size_t size) {
    return or_exit(calloc(size, 1), size);
}

char *checker_load(const char *path, size_t *size, char *reason) {
    struct stat info;
    FILE *file = stat(path, &info) == 0 ? fopen(path, "rb") : NULL;
    if (!file) return checker_fail(reason, "cannot read %s: %s", path, strerror(errno)), NULL;
    char *bytes = NULL;
    // A pipe has no size, so the room doubles until a read falls short of it.
    size_t room = (size_t)info.st_size + 1;
    bool fits = info.st_size <= MAX_CHECKED_BYTES;
    for (*size = 0; fits; room = room > MAX_CHECKED_BYTES / 2 ? MAX_CHECKED_BYTES + 1 : 2 * room) {
        bytes = or_exit(realloc(bytes, room), room);
        *size += fread(bytes + *size, 1, room - *size, file);
        if (*size < room) break;
        fits = *size <= MAX_CHECKED_BYTES;
    }
    bool is_read = fits && !ferror(file);
    if (is_read)
        bytes[*size] = '\0';
    else if (fits)
        checker_fail(reason, "cannot read %s: %s", path, strerror(errno));
    else
        checker_fail(reason, "%s is too large: the limit is %d bytes", path, MAX_CHECKED_BYTES);
    fclose(file);
    return is_read ? bytes : (free(bytes), NULL);
}
