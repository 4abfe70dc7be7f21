#include "common/files.h"

#include <sys/stat.h>

#include "harness/scratch.h"

static int permissions_after_writing(const char *text) {
    struct stat facts = {0};
    CHECK(files_replace(scratch_path("new/file"), text, 3, &(Error){0}));
    CHECK(stat(scratch_path("new/file"), &facts) == 0);
    return facts.st_mode & 0777;
}

TEST(a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_permissions) {
    umask(027);
    CHECK_INT(permissions_after_writing("one"), 0640);
    CHECK(chmod(scratch_path("new/file"), 0600) == 0);
    CHECK_INT(permissions_after_writing("two"), 0600);
    CHECK_TEXT(scratch_run("ls new; cat new/file").output, "file\ntwo\n");
}
