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

TEST(no_increment_lets_a_move_pass_its_clock_less_the_overhead) {
    for (int64_t clock_ms = 11; clock_ms < 10000000; clock_ms *= 3) {
        Limits limits = limits_none();
        limits.clock_ms[0] = limits.increment_ms[1] = 90000000;
        limits.clock_ms[1] = clock_ms;
        limits.moves_to_go = 1;
        TimeBudget budget = time_budget(&limits, 1, 40, 10);
        CHECK(budget.soft_us > 0 && budget.soft_us <= budget.hard_us &&
              budget.hard_us < 1000 * (clock_ms - 10));
    }
}
