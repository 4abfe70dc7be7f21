#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "certificate.h"
#include "verdict.h"

// The folder builds alone, so it cannot include the project's version. A test keeps the two alike.
#define VERSION "1.1"

// The file chooses its shard, so a false proof can pick one that is empty. Only a whole proof is ACCEPTED.
enum { ACCEPTED, REJECTED, COULD_NOT_RUN, SHARD_ACCEPTED };

static const char usage[] =
    "Usage: isolde-check FILE\n"
    "\n"
    "Verifies a certificate from `isolde-prove certify`, with no engine, and prints the SHA-256 of\n"
    "its proof. A proof in N shards holds once each of them does, all with the same SHA-256.\n"
    "FILE may be a pipe, and has at most 2000000000 bytes.\n"
    "\n"
    "Exit status: 0 the whole proof holds, 1 it was rejected, 2 could not run,\n"
    "3 one shard holds, which proves nothing alone.\n";

static int check(const char *path) {
    char reason[REASON_SIZE];
    size_t size;
    char *bytes = checker_load(path, &size, reason);
    if (!bytes) return fprintf(stderr, "isolde-check: %s\n", reason), COULD_NOT_RUN;
    Certificate certificate;
    CheckTotals totals;
    bool holds = certificate_parse(&certificate, bytes, size, reason) &&
                 certificate_verify(&certificate, UINT64_MAX, &totals, reason);
    if (holds) {
        verdict_print(&certificate.proof, certificate.shard, certificate.shard_count, &totals);
    } else {
        verdict_explain(&certificate.proof, reason);
        fprintf(stderr, "isolde-check: rejected: %s: %s\n", path, reason);
    }
    proof_file_free(&certificate.proof);
    free(bytes);
    return !holds ? REJECTED : certificate.shard_count > 1 ? SHARD_ACCEPTED : ACCEPTED;
}

static int run(const char *argument) {
    if (argument[0] != '-') return check(argument);
    const char *flag = argument + 1 + (argument[1] == '-');
    if (strcmp(flag, "help") == 0 || strcmp(flag, "h") == 0) return fputs(usage, stdout), EXIT_SUCCESS;
    if (strcmp(flag, "version") == 0) return puts("isolde-check " VERSION), EXIT_SUCCESS;
    return fprintf(stderr, "isolde-check: there is no flag %s; try --help\n", argument), COULD_NOT_RUN;
}

int main(int argc, char **argv) {
    if (argc != 2) return fprintf(stderr, "isolde-check: expected one file\n%s", usage), COULD_NOT_RUN;
    int status = run(argv[1]);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "isolde-check: cannot write the output: %s\n", strerror(errno));
    return COULD_NOT_RUN;
}
