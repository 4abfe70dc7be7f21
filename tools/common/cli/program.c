#include "common/cli/program.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/version.h"
#include "common/escape.h"

void program_start(void) {
    signal(SIGXFSZ, SIG_IGN);
}

bool program_answer_help(int argc, char *const argv[], const char *usage) {
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i] + !strncmp(argv[i], "--", 2);
        if (!strcmp(flag, "-help") || !strcmp(flag, "-h"))
            fputs(usage, stdout);
        else if (!strcmp(flag, "-version"))
            printf("%s " ISOLDE_VERSION "\n", program_name);
        else
            continue;
        return true;
    }
    return false;
}

void program_warn(const char *format, ...) {
    char message[1024], shown[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    escape_plain(shown, sizeof shown, word_of(message));
    fprintf(stderr, "%s: %s\n", program_name, shown);
}

int program_refuse(const Error *error) {
    program_warn("%s", error->message);
    return EXIT_COULD_NOT_RUN;
}

int program_finish(void) {
    int failure = fflush(stdout) == 0 ? 0 : errno;
    if (!failure && !ferror(stdout)) return 0;
    program_warn("cannot write the output%s%s", failure ? ": " : "", failure ? strerror(failure) : "");
    return EXIT_COULD_NOT_RUN;
}
