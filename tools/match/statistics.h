// Elo and the sequential test, from pairs of games. The two games of a pair share an opening, so they are
// not independent, and the pair is the unit of evidence.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PAIR_KINDS = 5 };

// By the half points that a player took from the pair: LL, LD, WL or DD, WD, WW.
typedef struct {
    int64_t counts[PAIR_KINDS];
} Pairs;

int64_t pairs_total(const Pairs *pairs);

// Every figure is finite. Errors are 95% half-widths, and above 0.
typedef struct {
    bool is_known;      // False with no pairs.
    bool is_rough;      // The pairs are too few or too much alike for the usual formula.
    double score_error; // Of a score that runs from 0 to 1.
    double elo, elo_error;
    double normalized_elo, normalized_error;
    double superiority; // The likelihood, from 0 to 1, that the player is the stronger.
} Rating;

Rating rating_of(const Pairs *pairs);

typedef enum { ELO_LOGISTIC, ELO_NORMALIZED } EloModel;

// Beyond these, the likeliest distribution under a hypothesis cannot be found reliably.
enum { MAX_LOGISTIC_ELO = 1000, MAX_NORMALIZED_ELO = 200 };

typedef struct {
    double elo0, elo1, alpha, beta;
    EloModel model;
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtVerdict;

typedef struct {
    double ratio, lower, upper; // The log-likelihood ratio and its bounds.
    SprtVerdict verdict;
} SprtState;

SprtState sprt_state(const Sprt *sprt, const Pairs *pairs);
const char *sprt_model_name(EloModel model);
const char *sprt_verdict_name(SprtVerdict verdict);
