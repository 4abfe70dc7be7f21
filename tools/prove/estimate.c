#include "prove/estimate.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "base/clock.h"
#include "base/random.h"
#include "common/program.h"
#include "prove/notice.h"

// A position that is expected to need this many budgets is not tried.
enum { HOPELESS_BUDGETS = 16 };

// The loser's moves are drawn by their expected cost, but for this share, which guards against a poor guess.
#define UNIFORM_SHARE 0.25

typedef struct {
    const Subject *subject;
    const Flags *flags;
    Move guess;
    Random random;
    double solver_nodes, solver_seconds;
} Sampler;

typedef struct {
    double weight; // One over the chance of this descent.
    double nodes;
    int plies;
    bool is_refuted;
} Sample;

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Move draw_move(Sampler *sampler, const Position *position, double *chance) {
    const Subject *subject = sampler->subject;
    MoveList moves;
    subject_distinct_moves(subject, position, &moves);
    double costs[MAX_MOVES], total = 0, left = random_unit(&sampler->random);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(subject->variant, position, moves.moves[i]);
        total += costs[i] = engine_recall(subject->engine, &next).nodes;
    }
    Move move = MOVE_NONE;
    for (int i = 0; i < moves.count && left >= 0; i++) {
        move = moves.moves[i];
        left -= *chance = UNIFORM_SHARE / moves.count + (1 - UNIFORM_SHARE) * costs[i] / total;
    }
    return move;
}

// A new salt hides every earlier proof from the trial.
static Trial try_leaf(Sampler *sampler, const Position *position) {
    Engine *engine = sampler->subject->engine;
    if (engine_recall(engine, position).nodes > HOPELESS_BUDGETS * (double)sampler->flags->budget)
        return (Trial){.wins = VERDICT_OPEN};
    double start = processor_seconds();
    Trial trial =
        engine_try_proof(engine, position, (uint64_t)sampler->flags->budget, random_next(&sampler->random));
    sampler->solver_seconds += processor_seconds() - start;
    sampler->solver_nodes += (double)trial.nodes;
    return trial;
}

static Sample descend(Sampler *sampler, bool is_winner) {
    const Subject *subject = sampler->subject;
    Position position = subject->root;
    for (Sample sample = {.weight = 1};; sample.plies++, is_winner = !is_winner) {
        if (is_winner || position_outcome(subject->variant, &position) != OUTCOME_UNKNOWN) {
            Trial trial = try_leaf(sampler, &position);
            sample.nodes = (double)trial.nodes;
            sample.is_refuted = (trial.wins == VERDICT_YES) != is_winner;
            if (trial.wins != VERDICT_OPEN) return sample;
        }
        double chance = 1;
        Move move = !is_winner ? draw_move(sampler, &position, &chance)
                    : sample.plies == 0 && sampler->guess != MOVE_NONE
                        ? sampler->guess
                        : subject_advice(subject, sampler->flags, &position, &(MoveList){0})->moves[0];
        sample.weight /= chance;
        position = position_after(subject->variant, &position, move);
    }
}

bool estimate_run(const Subject *subject, const Flags *flags, Estimate *estimate, Error *error) {
    Sampler sampler = {subject, flags, .random = {(uint64_t)flags->seed}};
    *estimate = (Estimate){0};
    if (!subject_expectation(subject, flags, &estimate->expects_win, &sampler.guess, error)) return false;
    double sum = 0, squares = 0, largest = 0, leaves = 0, plies = 0, refuted = 0, count = 0;
    double end = processor_seconds() + (double)flags->seconds;
    int64_t shown_us = clock_us();
    while (estimate->samples < flags->samples && (estimate->samples < 2 || processor_seconds() < end)) {
        Sample sample = descend(&sampler, estimate->expects_win);
        double nodes = sample.weight * sample.nodes;
        count = (double)++estimate->samples;
        sum += nodes;
        squares += nodes * nodes;
        largest = fmax(largest, nodes);
        leaves += sample.weight;
        plies += sample.plies;
        refuted += sample.is_refuted;
        if (notice_is_due(&shown_us))
            program_warn("%" PRId64 " samples: %.2g nodes", estimate->samples, sum / count);
    }
    estimate->nodes = sum / count;
    estimate->standard_error =
        sqrt(fmax(squares / count - estimate->nodes * estimate->nodes, 0) / (count - 1));
    estimate->largest_share = largest / sum;
    estimate->leaves = leaves / count;
    estimate->mean_plies = plies / count;
    estimate->refuted_share = refuted / count;
    estimate->nodes_per_second = sampler.solver_nodes / fmax(sampler.solver_seconds, 1e-9);
    return true;
}
