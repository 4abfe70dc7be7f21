// isolde-prove deepen: that it leaves no large leaf, in one run or in shards, and keeps the task whole.
#include "harness/scratch.h"

// With the default leaf, the book of this task ends at the winner's first move.
#define SOLVE "$PROVE split task --variant queen5x4 && $PROVE run task --hash 1 >log && "
#define DEEPEN "$PROVE deepen task --leaf 100 --hash 1"

static int64_t summary_count(Run run, const char *word) {
    CHECK_INT(run.status, 0);
    return number_after(find_line(run.output, "tried", -1), word);
}

static int64_t deepened(Run run) {
    return summary_count(run, "deepened");
}

TEST(deepen_leaves_no_large_leaf) {
    Run before = scratch_run(SOLVE "$PROVE book task --out queen5x4.book");
    int64_t positions = number_after(before.output, "has"), jobs = deepened(scratch_run(DEEPEN));
    CHECK(jobs > 1);
    CHECK_INT(deepened(scratch_run(DEEPEN)), 0);
    CHECK(number_after(scratch_run("$PROVE book task --out queen5x4.book").output, "has") >=
          positions + jobs);
    CHECK_INT(scratch_run("$PROVE merge task --out proof && $PROVE check proof --hash 1").status, 0);
}

TEST(shards_of_deepen_cover_every_leaf) {
    scratch_run(SOLVE "cp -R task other");
    CHECK(deepened(scratch_run(DEEPEN " --shard 1/2 --ledger one")) > 0);
    CHECK(deepened(scratch_run("$PROVE deepen other --leaf 100 --hash 1 --shard 2/2 --ledger two")) > 0);
    CHECK_INT(deepened(scratch_run("cp other/two.ledger task && " DEEPEN)), 0);
}

static int64_t leaves_tried(const char *flags) {
    return summary_count(scratch_run("$PROVE deepen task --hash 1 %s", flags), "tried");
}

TEST(deepen_can_skip_the_leaves_of_the_built_in_book) {
    scratch_run("cp -R \"$OLDPWD\"/tools/prove/solves/queen5x5 task");
    CHECK_INT(leaves_tried("--new"), 0);
    CHECK(deepened(scratch_run("$PROVE deepen task --hash 1 --leaf 5000")) > 0);
    int64_t added = leaves_tried("--new");
    CHECK(added > 0);
    CHECK(added < leaves_tried(""));
}

TEST(deepen_refuses_an_unfinished_task) {
    Run run = scratch_run("$PROVE split task --variant queen5x4 && " DEEPEN);
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "the task is not done");
}

TEST(shards_of_deepen_finish_after_an_interruption) {
    scratch_run(SOLVE DEEPEN " --shard 1/2 --ledger one && sed 3q task/one.ledger >cut && "
                             "mv cut task/one.ledger && cp -R task other");
    CHECK(deepened(scratch_run(DEEPEN " --shard 1/2 --ledger one")) > 0);
    scratch_run("$PROVE deepen other --leaf 100 --hash 1 --shard 2/2 --ledger two");
    CHECK_INT(deepened(scratch_run("cp other/two.ledger task && " DEEPEN)), 0);
}
