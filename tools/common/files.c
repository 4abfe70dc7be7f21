#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static void make_folders_above(const char *path) {
    char *copy = memory_or_exit(strdup(path));
    for (char *slash = copy; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(copy, 0777); // Where this matters, opening the file fails and says why.
    }
    free(copy);
}

// The descriptor, or -1.
static int open_temporary(const char *path, Text *name, Error *error) {
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        fail(error, "cannot write %s: it is not a regular file", path);
        return -1;
    }
    make_folders_above(path);
    text_format(name, "%s.part-XXXXXX", path);
    int descriptor = mkstemp(name->data);
    if (descriptor < 0) fail(error, "cannot write %s: %s", path, strerror(errno));
    return descriptor;
}

// mkstemp makes a private file. A replaced file keeps its permissions, and a new one follows the umask.
static mode_t permissions_for(const char *path) {
    struct stat facts;
    if (stat(path, &facts) == 0) return facts.st_mode & 0777;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Only setting the umask reads it.
    pthread_mutex_lock(&lock);
    mode_t mask = umask(077);
    umask(mask);
    pthread_mutex_unlock(&lock);
    return 0666 & ~mask;
}

bool files_prepare(const char *path, Error *error) {
    Text name = {0};
    int descriptor = open_temporary(path, &name, error);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(name.data);
    }
    text_free(&name);
    return descriptor >= 0;
}

bool files_is_of_kind(const char *path, const char *beginning, Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) return errno == ENOENT || fail(error, "cannot read %s: %s", path, strerror(errno));
    char head[1024];
    size_t size = fread(head, 1, sizeof head - 1, file), length = 0;
    bool is_empty = !size && feof(file);
    fclose(file);
    for (size_t i = 0; i < size; i++)
        if (head[i] != '\r') head[length++] = head[i];
    head[length] = '\0';
    Text pattern = {0};
    text_format(&pattern, "%s*", beginning);
    bool is_alike = is_empty || fnmatch(pattern.data, head, 0) == 0;
    text_free(&pattern);
    return is_alike || fail(error, "%s is a file of another kind, and is left alone", path);
}

bool files_may_replace(const char *path, const char *beginning, Error *error) {
    return files_prepare(path, error) && files_is_of_kind(path, beginning, error);
}

bool files_lock(int descriptor) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(descriptor, F_SETLK, &lock) == 0 || (errno != EACCES && errno != EAGAIN);
}

// A folder that may not be read, or whose file system cannot flush one, is as safe as it can be made.
bool files_sync_folder_of(const char *path) {
    char *copy = memory_or_exit(strdup(path));
    int descriptor = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    bool is_synced = descriptor < 0 ? errno == EACCES : fsync(descriptor) == 0 || errno == EINVAL;
    int reason = errno;
    if (descriptor >= 0) close(descriptor);
    free(copy);
    errno = reason;
    return is_synced;
}

bool files_replace(const char *path, const void *bytes, size_t size, Error *error) {
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    Text name = {0};
    int descriptor = open_temporary(path, &name, error);
    bool is_written = descriptor >= 0;
    if (is_written) {
        fchmod(descriptor, permissions_for(path)); // Some file systems have no permissions.
        is_written = write_all(descriptor, bytes, size) && fsync(descriptor) == 0;
        is_written = close(descriptor) == 0 && is_written && rename(name.data, path) == 0 &&
                     files_sync_folder_of(path);
        if (!is_written) {
            fail(error, "cannot write %s: %s", path, strerror(errno));
            unlink(name.data);
        }
    }
    text_free(&name);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return is_written;
}

LineStatus files_read_line(LineReader *reader, char **line, Error *error) {
    LineStatus status = lines_read(reader, line, error);
    if (status != LINE_READY) return status;
    for (char *end = *line + strlen(*line); end > *line && (end[-1] == ' ' || end[-1] == '\t');)
        *--end = '\0';
    return status;
}

const char *files_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
