#include "base/system.h"

#include <errno.h>
#include <fcntl.h>

#include "base/compiler.h"

#ifdef _WIN32
#include <io.h>
#include <stdlib.h>
#include <windows.h>

void system_prepare_streams(void) {
    for (int descriptor = 0; descriptor < 2; descriptor++) _setmode(descriptor, _O_BINARY);
}

// The copies last until the program ends. Without memory for them, the arguments stay as they came.
char **system_arguments(int *count, char **arguments) {
    int wide_count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **copies = wide ? calloc((size_t)wide_count + 1, sizeof *copies) : NULL;
    if (!copies) return arguments;
    for (int i = 0; i < wide_count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        if (!(copies[i] = malloc((size_t)size))) return arguments;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, copies[i], size, NULL, NULL);
    }
    *count = wide_count;
    return copies;
}

FILE *system_open_for_reading(const char *path) {
    enum { LONGEST_PATH = 32768 };
    wchar_t wide[LONGEST_PATH];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH))
        return _wfopen(wide, L"rbN");
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return NULL;
}

bool system_may_retry(UNUSED int descriptor, UNUSED bool is_write) {
    return errno == EINTR;
}

#else
#include <poll.h>
#include <unistd.h>

#ifndef __wasi__ // It has no signals.
#include <signal.h>

void system_prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
#endif

char **system_arguments(UNUSED int *count, char **arguments) {
    return arguments;
}

FILE *system_open_for_reading(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !stream) close(descriptor);
    return stream;
}

bool system_may_retry(int descriptor, bool is_write) {
    if (errno != EAGAIN) return errno == EINTR;
    if (!(fcntl(descriptor, F_GETFL) & O_NONBLOCK)) return false; // It was a socket's timeout.
    poll(&(struct pollfd){.fd = descriptor, .events = is_write ? POLLOUT : POLLIN}, 1, -1);
    return true;
}
#endif
