// What a search may spend of the time that it is given.
#include "core/time_management.h"

#include "harness/test.h"

static int64_t most_us_for_movetime(int64_t movetime_ms, int overhead_ms) {
    Limits limits = limits_none();
    limits.movetime_ms = movetime_ms;
    return time_budget(&limits, 0, 40, overhead_ms).hard_us;
}

TEST(movetime_keeps_back_the_overhead_or_a_hundredth) {
    CHECK_INT(most_us_for_movetime(3000, 10), 2989600);
    CHECK_INT(most_us_for_movetime(3000, 0), 2999600);
    CHECK_INT(most_us_for_movetime(50, 10), 49100);
    CHECK_INT(most_us_for_movetime(0, 10), 0);
}
