// What every tool answers before it does any work.
#include "base/compiler.h"
#include "base/version.h"
#include "harness/scratch.h"

TEST(every_tool_gives_help_and_its_version_alike) {
    const char *const tools[] = {"match", "prove", "train", "board"};
    for (int i = 0; i < COUNT_OF(tools); i++) {
        Run run = scratch_run("for flag in -h -help --help -version --version; do ./isolde-%s $flag; done",
                              tools[i]);
        CHECK_INT(count_lines(run.output, "Usage: "), 3);
        CHECK_CONTAINS(find_line(run.output, "isolde-", -1), " " ISOLDE_VERSION);
        run = scratch_run("./isolde-%s --version >&-", tools[i]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, "cannot write the output");
    }
}
