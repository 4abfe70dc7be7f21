// What a worker of isolde-prove learns before a job.
#include "prove/schedule/fine_tuning.h"

#include "harness/test.h"

static double root_number(const Oracle *oracle) {
    return oracle_numbers(oracle, &oracle->root, NULL).proof;
}

TEST(only_a_large_job_changes_the_cost_network) {
    enum { LARGE_JOB = 12000000 };
    Flags flags = flags_default();
    flags.hash = 1;
    Oracle oracle;
    REQUIRE(oracle_open(&oracle, &flags, &(Error){0}));
    CostLearner learner = {0};
    double before = root_number(&oracle);
    fine_tune(&learner, &oracle, &oracle.root, LARGE_JOB - 1);
    CHECK(root_number(&oracle) == before);
    fine_tune(&learner, &oracle, &oracle.root, LARGE_JOB);
    double after = root_number(&oracle);
    CHECK_THAT(after != before && after > before / 10 && after < before * 10, "%g became %g", before, after);
    cost_learner_close(&learner);
    oracle_close(&oracle);
}
