// Labels for the policy network: what each move of a position costs to solve, from empty tables.
//
// A game follows a likely proof until the rest is small enough to solve. A random walk then samples that
// proof's tree, and the failed moves beside it, as the solver would meet them. The plies before it get
// Knuth's estimate of a tree's size ("Estimating the Efficiency of Backtrack Programs", 1975).
#include <math.h>

#include "engine/bare_solver.h"
#include "search/instance.h"
#include "train/data.h"
#include "train/label.h"

// Before the likely proof starts, both sides play by a search of this size, and now and then at random.
enum { PLAY_NODES = 150, PLIES_PER_RANDOM_MOVE = 5 };

// Proofs of up to this many nodes go to the depth-first solver, whose move ordering the network learns.
enum { DEPTH_FIRST_NODES = 300 };

// A position is solved again with a multiple of its last cost, plus BUDGET_SLACK nodes.
enum { BUDGET_SLACK = 20, MIN_BUDGET = 100, BUDGET_HALVINGS = 7, RETRY_PLIES = 3, PLIES_PER_ESTIMATE = 3 };

typedef struct {
    Engine *engine;
    const Variant *variant;
    Random *random;
    Text *line;
    uint64_t max_nodes; // For one move; without it, budgets could grow at every ply of the walk.
} Walk;

static Prior prior_of(const Walk *walk, const Position *position) {
    return walk->variant->instance->solver->prior(walk->variant->rules, position);
}

static double expected_nodes(const Walk *walk, const Position *position) {
    return exp2((double)prior_of(walk, position).log_cost / COST_DOUBLING);
}

static ProofAttempt solve_from_empty_tables(const Walk *walk, const Position *position, uint64_t budget) {
    uint64_t salt = random_next(walk->random);
    return budget <= DEPTH_FIRST_NODES ? engine_try_depth_first(walk->engine, position, budget, salt)
                                       : engine_try_proof(walk->engine, position, budget, salt);
}

// Puts the moves in the order that the solver would try them.
static void order_moves(const Walk *walk, const Position *position, MoveList *list) {
    int order[MAX_MOVES];
    for (int i = 0; i < list->count; i++) {
        Position next = position_after(walk->variant, position, list->moves[i]);
        int log_odds = score_of_estimate(prior_of(walk, &next).log_odds);
        insert_sorted(order, i, (log_odds + SCORE_ESTIMATE_MAX) * MAX_MOVES + list->moves[i]);
    }
    for (int i = 0; i < list->count; i++) list->moves[i] = (Move)(order[i] % MAX_MOVES);
}

static void walk_from(const Walk *walk, Position position, uint64_t budget);

// Follows each reply with a probability in proportion to its share of the proof, which took `nodes`.
// About `fan_out` of them are followed: more in large proofs, so that small ones are well sampled.
static void walk_replies(const Walk *walk, Position position, uint64_t nodes) {
    MoveList replies;
    if (!engine_candidates(walk->engine, &position, &replies)) return;
    enum { LARGE_PROOF_NODES = 100 };
    const double fan_out = nodes > LARGE_PROOF_NODES ? 1.6 : 1.1, max_share = 0.6;
    for (int i = 0; i < replies.count; i++) {
        Position next = position_after(walk->variant, &position, replies.moves[i]);
        uint64_t cost = solve_from_empty_tables(walk, &next, BUDGET_SLACK + 2 * nodes).nodes;
        if (cost > 1 && random_unit(walk->random) * (double)nodes <
                            fan_out * fmin((double)cost, max_share * (double)nodes))
            walk_from(walk, next, BUDGET_SLACK + 3 * cost);
    }
}

// A move that costs more than the cheapest win is a poor one, whatever its result, so it is not solved to the
// end. Moves later in the order get less.
static uint64_t sibling_budget(uint64_t cheapest, int place) {
    return 8 + (place < 3 ? 3 * cheapest : place < 5 ? 3 * cheapest / 2 : 2 * cheapest / 3);
}

static void walk_from(const Walk *walk, Position position, uint64_t budget) {
    MoveList moves;
    budget = budget < walk->max_nodes ? budget : walk->max_nodes;
    if (!engine_candidates(walk->engine, &position, &moves)) return;
    order_moves(walk, &position, &moves);
    ProofAttempt attempts[max_int(moves.count, 1)];
    int cheapest = -1;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(walk->variant, &position, moves.moves[i]);
        attempts[i] = solve_from_empty_tables(
            walk, &next, cheapest < 0 ? budget : sibling_budget(attempts[cheapest].nodes, i));
        if (attempts[i].wins == VERDICT_DISPROVEN &&
            (cheapest < 0 || attempts[i].nodes < attempts[cheapest].nodes))
            cheapest = i;
        if (attempts[i].wins == VERDICT_UNKNOWN && cheapest < 0 && i >= 2) return;
    }
    data_add_group(walk->line, walk->variant, &position);
    for (int i = 0; i < moves.count; i++)
        data_add_child(walk->line, walk->variant, &position, moves.moves[i], attempts[i].wins,
                       attempts[i].nodes);

    // The solver also searches below a move that fails, and below every move of a lost position.
    int failure = cheapest < 0 ? random_below(walk->random, moves.count) : 0;
    if (attempts[failure].wins == VERDICT_PROVEN && random_below(walk->random, 2))
        walk_from(walk, position_after(walk->variant, &position, moves.moves[failure]),
                  BUDGET_SLACK + 2 * attempts[failure].nodes);
    if (cheapest >= 0)
        walk_replies(walk, position_after(walk->variant, &position, moves.moves[cheapest]),
                     attempts[cheapest].nodes);
}

// Importance sampling of the loser's moves by expected cost. `chance` gets the chosen move's probability.
static Move sample_reply(const Walk *walk, const Position *position, double *chance) {
    static const double uniform_share = 0.2;
    MoveList moves;
    position_moves(walk->variant, position, &moves);
    double costs[MAX_MOVES], total = 0, left = random_unit(walk->random);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(walk->variant, position, moves.moves[i]);
        total += costs[i] = expected_nodes(walk, &next);
    }
    Move move = MOVE_NONE;
    for (int i = 0; i < moves.count && left >= 0; i++) {
        move = moves.moves[i];
        left -= *chance = uniform_share / moves.count + (1 - uniform_share) * costs[i] / total;
    }
    return move;
}

// One ply of a likely proof.
typedef struct {
    Position parent;
    Move move;
    double growth; // The cost of the parent's proof, divided by the child's.
} Step;

// Knuth's estimate: a proof costs what its sampled branch did, divided by that branch's probability. `wins`
// and `nodes` are for the position after the last step. The estimates are noisy, so only some are kept.
static void label_steps(const Walk *walk, const Step *steps, int count, Verdict wins, double nodes) {
    for (const Step *step = steps + count; step-- > steps;
         wins = wins == VERDICT_PROVEN ? VERDICT_DISPROVEN : VERDICT_PROVEN) {
        if (random_below(walk->random, PLIES_PER_ESTIMATE) == 0) {
            data_add_group(walk->line, walk->variant, &step->parent);
            data_add_child(walk->line, walk->variant, &step->parent, step->move, wins,
                           (uint64_t)fmin(nodes + 0.5, 1e18));
        }
        nodes *= step->growth;
    }
}

void label_for_policy(Engine *engine, Random *random, int64_t nodes, Text *line) {
    // What failed moves at one of the winner's nodes add to its proof, less what transpositions save.
    static const double overhead = 1.2;
    uint64_t budget = MIN_BUDGET + ((uint64_t)nodes >> random_below(random, BUDGET_HALVINGS));
    Walk walk = {engine, engine_variant(engine), random, line, 4 * budget};
    Game *game = engine_game(engine);
    int opening = 2 + random_below(random, walk.variant->width * walk.variant->height / 4 + 1), count = 0;
    Step steps[MAX_GAME_PLIES];
    bool is_winner = true;
    ProofAttempt attempt = {.wins = VERDICT_UNKNOWN};
    for (int next_try = 2; !game_is_over(game); is_winner = !is_winner) {
        if (game->ply_count >= next_try && 2 * expected_nodes(&walk, &game->current) < (double)budget) {
            if ((attempt = solve_from_empty_tables(&walk, &game->current, 2 * budget)).wins !=
                VERDICT_UNKNOWN)
                break;
            next_try = game->ply_count + RETRY_PLIES;
        }
        Step step = {game->current, .growth = overhead};
        if (game->ply_count < opening &&
            (game->ply_count < 2 || random_below(random, PLIES_PER_RANDOM_MOVE) == 0)) {
            step.move = self_play_random_move(game, random);
        } else if (game->ply_count <= opening || is_winner) {
            Line best = self_play_search(engine, PLAY_NODES);
            step.move = best.moves[0];
            is_winner = best.score > 0;
            if (!is_winner) count = 0, opening = max_int(opening, game->ply_count + 1);
        } else {
            double chance = 1;
            step.move = sample_reply(&walk, &game->current, &chance);
            step.growth = 1 / chance;
        }
        if (game->ply_count >= opening) steps[count++] = step;
        game_push(game, step.move);
    }
    if (attempt.wins == (is_winner ? VERDICT_PROVEN : VERDICT_DISPROVEN))
        label_steps(&walk, steps, count, attempt.wins, (double)attempt.nodes);
    if (attempt.wins != VERDICT_UNKNOWN) walk_from(&walk, game->current, BUDGET_SLACK + 2 * attempt.nodes);
}
