// The known answers are from the tests of fastchess, and from running fishtest's code.
#include <math.h>

#include "harness/test.h"
#include "match/statistics.h"

#define CHECK_NEAR(got, want, unit)                                                                          \
    CHECK_THAT(fabs((got) - (want)) <= (unit) / 2, "%s is %f, not %f", #got, got, want)

static double llr(Pentanomial pairs, EloModel model, double elo0, double elo1) {
    return sprt_state(&(Sprt){elo0, elo1, 0.05, 0.05, model}, &pairs).llr;
}

TEST(ratings_agree_with_known_answers) {
    Rating rating = rating_of(&(Pentanomial){{34, 54, 63, 64, 75}});
    CHECK_NEAR(rating.elo, 55.58, 0.01);
    CHECK_NEAR(rating.elo_error, 27.65, 0.01);
    CHECK_NEAR(rating.normalized_elo, 57.94, 0.01);
    CHECK_NEAR(rating.normalized_error, 28.28, 0.01);
    CHECK(!rating.is_rough);
    rating = rating_of(&(Pentanomial){{332, 433, 498, 333, 334}});
    CHECK_NEAR(rating.elo, -8.64, 0.01);
    CHECK_NEAR(rating.elo_error, 10.33, 0.01);
    CHECK_NEAR(100 * rating.los, 5.05, 0.01);
}

TEST(likelihood_ratios_agree_with_known_answers) {
    CHECK_NEAR(llr((Pentanomial){{365, 16618, 36229, 16974, 390}}, ELO_NORMALIZED, 0, 2), 2.25, 0.01);
    CHECK_NEAR(llr((Pentanomial){{223, 9863, 21279, 10037, 246}}, ELO_LOGISTIC, 0.5, 2.5), -3.07, 0.01);
    CHECK_NEAR(llr((Pentanomial){{200, 0, 550, 0, 250}}, ELO_LOGISTIC, 0, 10), 2.281, 0.001);
    CHECK_NEAR(llr((Pentanomial){{200, 0, 550, 0, 250}}, ELO_NORMALIZED, 0, 10), 2.207, 0.001);
    CHECK_NEAR(llr((Pentanomial){{0, 0, 0, 0, 1}}, ELO_LOGISTIC, 0, 10), 0.028, 0.001);
}

TEST(the_test_decides_at_its_bounds) {
    Sprt sprt = {0, 10, 0.05, 0.1, ELO_LOGISTIC};
    SprtState state = sprt_state(&sprt, &(Pentanomial){{0}});
    CHECK_NEAR(state.lower, log(0.1 / 0.95), 1e-9);
    CHECK_NEAR(state.upper, log(0.9 / 0.05), 1e-9);
    CHECK_INT(state.verdict, SPRT_UNDECIDED);
    CHECK_INT(sprt_state(&sprt, &(Pentanomial){{400, 0, 1100, 0, 500}}).verdict, SPRT_H1);
    CHECK_INT(sprt_state(&sprt, &(Pentanomial){{500, 0, 1100, 0, 400}}).verdict, SPRT_H0);
}

TEST(no_result_gives_nan_infinity_or_a_zero_error) {
    CHECK(!rating_of(&(Pentanomial){{0}}).is_known);
    const int64_t sizes[] = {0, 1, 100000000};
    for (int code = 1; code < 3 * 3 * 3 * 3 * 3; code++) {
        Pentanomial pairs;
        for (int kind = 0, rest = code; kind < PAIR_KINDS; kind++, rest /= 3)
            pairs.counts[kind] = sizes[rest % 3];
        Rating rating = rating_of(&pairs);
        double sum = rating.elo + rating.elo_error + rating.normalized_elo + rating.normalized_error +
                     rating.los + llr(pairs, ELO_LOGISTIC, -MAX_LOGISTIC_ELO, MAX_LOGISTIC_ELO) +
                     llr(pairs, ELO_NORMALIZED, -MAX_NORMALIZED_ELO, MAX_NORMALIZED_ELO) +
                     llr(pairs, ELO_LOGISTIC, 0, 1) + llr(pairs, ELO_NORMALIZED, 0, 1);
        CHECK_THAT(isfinite(sum) && rating.elo_error >= 0.01 && rating.normalized_error >= 0.01, "case %d",
                   code);
    }
}
