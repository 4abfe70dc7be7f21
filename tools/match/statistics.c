#include "match/statistics.h"

#include <math.h>

#define Z_95 1.959963984540054
#define ELO_PER_LOG (400 / M_LN10)

// A distribution over a pair's score, which runs from 0 to 1.
typedef struct {
    double shares[PAIR_KINDS];
    double size, mean, variance;
} Sample;

static double pair_score(int kind) {
    return kind / (PAIR_KINDS - 1.0);
}

static Sample sample_of(const double weights[PAIR_KINDS]) {
    Sample sample = {0};
    for (int i = 0; i < PAIR_KINDS; i++) sample.size += weights[i];
    for (int i = 0; i < PAIR_KINDS; i++) {
        sample.shares[i] = weights[i] / sample.size;
        sample.mean += sample.shares[i] * pair_score(i);
    }
    for (int i = 0; i < PAIR_KINDS; i++)
        sample.variance += sample.shares[i] * pow(pair_score(i) - sample.mean, 2);
    return sample;
}

int64_t pairs_total(const Pairs *pairs) {
    int64_t total = 0;
    for (int i = 0; i < PAIR_KINDS; i++) total += pairs->counts[i];
    return total;
}

static double elo_of_score(double score) {
    return ELO_PER_LOG * log(score / (1 - score));
}

Rating rating_of(const Pairs *pairs) {
    if (!pairs_total(pairs)) return (Rating){0};
    double weights[PAIR_KINDS];
    for (int i = 0; i < PAIR_KINDS; i++) weights[i] = (double)pairs->counts[i];
    Sample sample = sample_of(weights);
    bool is_uniform = sample.variance == 0;
    if (is_uniform) { // That shows no spread, so add half a lost pair and half a won one.
        weights[0] += 0.5;
        weights[PAIR_KINDS - 1] += 0.5;
        sample = sample_of(weights);
    }
    double mean = sample.mean, deviation = sqrt(sample.variance / sample.size), reach = Z_95 * deviation;
    // An interval that reaches a score of 0 or 1 has no Elo at that end: use the slope at the mean.
    bool is_open = mean - reach <= 0 || mean + reach >= 1;
    double error = is_open ? ELO_PER_LOG * reach / (mean * (1 - mean))
                           : (elo_of_score(mean + reach) - elo_of_score(mean - reach)) / 2;
    return (Rating){.is_known = true,
                    .is_rough = is_uniform || is_open,
                    .score_error = fmax(reach, 1e-6),
                    .elo = elo_of_score(mean),
                    .elo_error = fmax(error, 0.01),
                    .normalized_elo = 2 * ELO_PER_LOG * (mean - 0.5) / sqrt(2 * sample.variance),
                    .normalized_error = fmax(2 * ELO_PER_LOG * Z_95 / sqrt(2 * sample.size), 0.01),
                    .superiority = erfc((0.5 - mean) / deviation / M_SQRT2) / 2};
}

// The likeliest distribution, given `seen`, under which `values` average 0. Its shares are
// seen / (1 + x * value), for the Lagrange multiplier x that bisection finds. False where there is none.
static bool constrain(const Sample *seen, const double values[PAIR_KINDS], Sample *likeliest) {
    double least = 0, most = 0;
    for (int i = 0; i < PAIR_KINDS; i++) least = fmin(least, values[i]), most = fmax(most, values[i]);
    if (least == 0 || most == 0) return false;
    double low = -1 / most, high = -1 / least, weights[PAIR_KINDS];
    for (int step = 0; step < 52; step++) {
        double x = (low + high) / 2, average = 0;
        for (int i = 0; i < PAIR_KINDS; i++) {
            weights[i] = seen->shares[i] / (1 + x * values[i]);
            average += weights[i] * values[i];
        }
        *(average > 0 ? &low : &high) = x;
    }
    *likeliest = sample_of(weights);
    return true;
}

// Normalized Elo fixes (mean - 1/2) / deviation, which is not linear in the shares. So the constraint is
// linearised about the last answer until that stands still.
static Sample likeliest_under(const Sample *seen, EloModel model, double elo) {
    Sample likeliest = sample_of((const double[PAIR_KINDS]){1, 1, 1, 1, 1});
    double values[PAIR_KINDS];
    if (model == ELO_LOGISTIC) {
        for (int i = 0; i < PAIR_KINDS; i++) values[i] = pair_score(i) - 1 / (1 + exp(-elo / ELO_PER_LOG));
        constrain(seen, values, &likeliest);
        return likeliest;
    }
    double ratio = elo / (2 * ELO_PER_LOG) * M_SQRT2;
    for (int step = 0; step < 20; step++) {
        double mean = likeliest.mean, deviation = sqrt(likeliest.variance);
        for (int i = 0; i < PAIR_KINDS; i++)
            values[i] = pair_score(i) - 0.5 -
                        ratio * deviation * (1 + pow((pair_score(i) - mean) / deviation, 2)) / 2;
        if (!constrain(seen, values, &likeliest)) break;
        if (fabs(likeliest.mean - mean) + fabs(sqrt(likeliest.variance) - deviation) < 1e-12) break;
    }
    return likeliest;
}

SprtState sprt_state(const Sprt *sprt, const Pairs *pairs) {
    SprtState state = {.lower = log(sprt->beta / (1 - sprt->alpha)),
                       .upper = log((1 - sprt->beta) / sprt->alpha)};
    if (!pairs_total(pairs)) return state;
    double weights[PAIR_KINDS]; // A hypothesis may need a kind of pair that has not been seen.
    for (int i = 0; i < PAIR_KINDS; i++) weights[i] = pairs->counts[i] ? (double)pairs->counts[i] : 0.001;
    Sample seen = sample_of(weights);
    Sample null = likeliest_under(&seen, sprt->model, sprt->elo0);
    Sample alternative = likeliest_under(&seen, sprt->model, sprt->elo1);
    for (int i = 0; i < PAIR_KINDS; i++)
        state.ratio += weights[i] * log(alternative.shares[i] / null.shares[i]);
    state.verdict = state.ratio >= state.upper   ? SPRT_H1
                    : state.ratio <= state.lower ? SPRT_H0
                                                 : SPRT_UNDECIDED;
    return state;
}

const char *sprt_model_name(EloModel model) {
    return model == ELO_LOGISTIC ? "logistic" : "normalized";
}

const char *sprt_verdict_name(SprtVerdict verdict) {
    static const char *const names[] = {"undecided", "H0 accepted", "H1 accepted"};
    return names[verdict];
}
