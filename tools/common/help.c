#include "common/help.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/version.h"

bool help_answer(int argc, char *const argv[], const char *program, const char *usage, int *status) {
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i] + !strncmp(argv[i], "--", 2);
        if (!strcmp(flag, "-help") || !strcmp(flag, "-h"))
            fputs(usage, stdout);
        else if (!strcmp(flag, "-version"))
            printf("%s " ISOLDE_VERSION "\n", program);
        else
            continue;
        *status = fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
        if (*status) fprintf(stderr, "%s: cannot write the output: %s\n", program, strerror(errno));
        return true;
    }
    return false;
}
