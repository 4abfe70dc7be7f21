// `estimate`: Knuth's estimator of a tree's size, by random probes through the likely proof, with importance
// sampling. See Knuth, "Estimating the Efficiency of Backtrack Programs" (1975).
//
// The expected winner plays the most promising move of a short solve, and the loser a random one, until the
// solver finishes the position within a budget. That position's nodes, over the probability of reaching it,
// are one sample of the sum over all such leaves. The sum leaves out what wrong guesses add, and what
// transpositions save.
#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/random.h"
#include "common/cli/program.h"
#include "prove/commands/commands.h"
#include "prove/progress.h"
#include "prove/schedule/expectation.h"

// A position that is expected to need this many budgets is not tried.
enum { HOPELESS_BUDGETS = 16 };

enum { DEFAULT_SECONDS = 60 };

// The loser's moves are drawn in proportion to their expected cost, and for this share uniformly, in case
// that is far too low.
#define UNIFORM_SHARE 0.25

typedef struct {
    Oracle *oracle;
    const Flags *flags;
    Move guess;
    Random random;
    double solver_nodes, solver_seconds;
} Sampler;

typedef struct {
    double weight; // One over the probability of this probe.
    double nodes;
    int plies;
    bool is_refuted;
} Sample;

// Sums over the samples. Those of nodes are weighted.
typedef struct {
    double count, nodes, squared_nodes, largest_nodes, leaves, plies, refuted;
} Sums;

static Move draw_move(Sampler *sampler, const Position *position, double *probability) {
    Oracle *oracle = sampler->oracle;
    MoveList moves;
    moves_distinct(oracle->variant, position, &moves, NULL);
    double costs[MAX_MOVES], total = 0, left = random_unit(&sampler->random);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(oracle->variant, position, moves.moves[i]);
        total += costs[i] = oracle_expected_nodes(oracle, &next, NULL);
    }
    Move move = MOVE_NONE;
    for (int i = 0; i < moves.count && left >= 0; i++) {
        move = moves.moves[i];
        left -= *probability = UNIFORM_SHARE / moves.count + (1 - UNIFORM_SHARE) * costs[i] / total;
    }
    return move;
}

// As `run` would choose: the move with the least proof number, after --think nodes.
static Move promising_move(Sampler *sampler, const Position *position) {
    Oracle *oracle = sampler->oracle;
    OracleAnswer answer = oracle_solve(oracle, position, sampler->flags->think);
    if (answer.outcome != OUTCOME_UNKNOWN) return answer.move;
    MoveList moves;
    moves_distinct(oracle->variant, position, &moves, NULL);
    double least = INFINITY;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(oracle->variant, position, moves.moves[i]);
        double number = oracle_numbers(oracle, &next, NULL).disproof;
        if (number < least) least = number, answer.move = moves.moves[i];
    }
    return answer.move;
}

static bool is_likely_won(Sampler *sampler) {
    Oracle *oracle = sampler->oracle;
    oracle_solve(oracle, &oracle->root, sampler->flags->think);
    ProofNumbers numbers = oracle_numbers(oracle, &oracle->root, NULL);
    return numbers.proof < numbers.disproof;
}

static OracleAnswer try_leaf(Sampler *sampler, const Position *position) {
    int64_t budget = sampler->flags->budget;
    if (oracle_expected_nodes(sampler->oracle, position, NULL) > HOPELESS_BUDGETS * (double)budget)
        return (OracleAnswer){.outcome = OUTCOME_UNKNOWN};
    double start = thread_cpu_seconds();
    OracleAnswer answer =
        oracle_solve_from_scratch(sampler->oracle, position, budget, random_next(&sampler->random));
    sampler->solver_seconds += thread_cpu_seconds() - start;
    sampler->solver_nodes += (double)answer.nodes;
    return answer;
}

static Sample probe(Sampler *sampler, bool is_winner) {
    Oracle *oracle = sampler->oracle;
    Position position = oracle->root;
    for (Sample sample = {.weight = 1};; sample.plies++, is_winner = !is_winner) {
        if (is_winner || position_outcome(oracle->variant, &position) != OUTCOME_UNKNOWN) {
            OracleAnswer leaf = try_leaf(sampler, &position);
            sample.nodes = (double)leaf.nodes;
            sample.is_refuted = (leaf.outcome == OUTCOME_WIN) != is_winner;
            if (leaf.outcome != OUTCOME_UNKNOWN) return sample;
        }
        double probability = 1;
        Move move = !is_winner ? draw_move(sampler, &position, &probability)
                    : sample.plies == 0 && sampler->guess != MOVE_NONE ? sampler->guess
                                                                       : promising_move(sampler, &position);
        sample.weight /= probability;
        position = position_after(oracle->variant, &position, move);
    }
}

// Takes at least two samples, as a standard error needs.
static Sums run_probes(Sampler *sampler, bool expects_win) {
    const Flags *flags = sampler->flags;
    Sums sums = {0};
    double end = thread_cpu_seconds() + (double)(flags->seconds ? flags->seconds : DEFAULT_SECONDS);
    int64_t shown_us = clock_us();
    while (sums.count < (double)flags->samples && (sums.count < 2 || thread_cpu_seconds() < end)) {
        Sample sample = probe(sampler, expects_win);
        double nodes = sample.weight * sample.nodes;
        sums.count++;
        sums.nodes += nodes;
        sums.squared_nodes += nodes * nodes;
        sums.largest_nodes = fmax(sums.largest_nodes, nodes);
        sums.leaves += sample.weight;
        sums.plies += sample.plies;
        sums.refuted += sample.is_refuted;
        if (progress_is_due(&shown_us))
            program_warn("%.0f samples: %.2g nodes", sums.count, sums.nodes / sums.count);
    }
    return sums;
}

static void print_estimate(Sampler *sampler, Expectation expectation) {
    bool expects_win = expectation == EXPECT_NOTHING ? is_likely_won(sampler) : expectation == EXPECT_WIN;
    Sums sums = run_probes(sampler, expects_win);
    double nodes = sums.nodes / sums.count,
           nodes_per_second = sampler->solver_nodes / fmax(sampler->solver_seconds, 1e-9);
    printf("proving a %s: %.2g nodes, with a standard error of %.2g\n", expects_win ? "win" : "loss", nodes,
           sqrt(fmax(sums.squared_nodes / sums.count - nodes * nodes, 0) / (sums.count - 1)));
    printf("time: %s on one thread, at %.2g nodes a second\n", format_duration(nodes / nodes_per_second).text,
           nodes_per_second);
    printf("leaves: %.2g, sampled at %.1f plies on average\n", sums.leaves / sums.count,
           sums.plies / sums.count);
    printf("samples: %.0f; the largest is %.0f%% of their sum; the expected winner lost %.0f%%\n", sums.count,
           100 * (sums.largest_nodes / sums.nodes), 100 * (sums.refuted / sums.count));
}

Status command_estimate(const Flags *flags, Error *error) {
    Oracle oracle;
    if (!oracle_open(&oracle, flags, error)) return STATUS_FAILED;
    Sampler sampler = {&oracle, flags, .random = {(uint64_t)flags->seed}};
    Expectation expectation;
    bool is_usable = expectation_from_flags(&oracle, flags, &expectation, &sampler.guess, error);
    if (is_usable) print_estimate(&sampler, expectation);
    oracle_close(&oracle);
    return is_usable ? STATUS_DONE : STATUS_FAILED;
}
