// Labels for the value network, by self-play. A position's label is exact where the solver reaches. Before
// that it is the λ-return of TD(λ): its search score blended with the label of the next position. README.md
// describes the data under "Labels".
#include <math.h>

#include "engine/bare_solver.h"
#include "search/instance.h"
#include "train/data.h"
#include "train/label.h"

enum { RANDOM_OPENING_PLIES = 2, SEARCH_NODES_ONCE_SOLVED = 40 };

// A search meets mostly positions that follow a poor move, so the games need some too.
enum { PLIES_PER_RANDOM_MOVE = 12, PLIES_PER_RANDOM_MOVE_ONCE_SOLVED = 4 };

// Positions that have been solved for this many plies are easy and alike, so only one in a few is kept.
enum { LONG_SOLVED_PLIES = 6, LONG_SOLVED_PER_KEPT = 4 };

static const double td_lambda = 0.8;

typedef struct {
    Position position;
    int score;      // For the side to move; ±SCORE_PROVEN where it was solved.
    bool is_random; // The move was not the search's, so the rest of the game says nothing of this position.
} Ply;

// Tries only where the prior expects `nodes` to be enough, and then allows twice that.
static Verdict try_proof(Engine *engine, const Position *position, int64_t nodes) {
    const Variant *variant = engine_variant(engine);
    int log_cost = variant->instance->solver->prior(variant->rules, position).log_cost;
    if (log_cost > COST_DOUBLING * log2((double)nodes)) return VERDICT_UNKNOWN;
    return engine_try_proof(engine, position, 2 * (uint64_t)nodes, 0).wins;
}

static Ply play_ply(Engine *engine, Random *random, int64_t nodes) {
    Game *game = engine_game(engine);
    Verdict wins = try_proof(engine, &game->current, nodes);
    bool is_solved = wins != VERDICT_UNKNOWN;
    Line best = self_play_search(engine, is_solved ? SEARCH_NODES_ONCE_SOLVED : nodes);
    int period = is_solved ? PLIES_PER_RANDOM_MOVE_ONCE_SOLVED : PLIES_PER_RANDOM_MOVE;
    bool explores = game->ply_count < RANDOM_OPENING_PLIES || random_below(random, period) == 0;
    Move move = explores ? self_play_random_move(game, random) : best.moves[0];
    Ply ply = {game->current, best.score, move != best.moves[0]};
    if (is_solved) ply.score = wins == VERDICT_PROVEN ? SCORE_PROVEN : -SCORE_PROVEN;
    game_push(game, move);
    return ply;
}

void label_for_value(Engine *engine, Random *random, int64_t nodes, Text *line) {
    Ply plies[MAX_GAME_PLIES];
    int count = 0;
    while (!game_is_over(engine_game(engine))) plies[count++] = play_ply(engine, random, nodes);
    double next_chance = 0;
    for (int ply = count - 1; ply >= 0; ply--) {
        double chance = 1 / (1 + exp(-(double)plies[ply].score / OUTPUT_ONE));
        if (!score_is_decisive(plies[ply].score) && !plies[ply].is_random && ply < count - 1)
            chance += td_lambda * (1 - next_chance - chance);
        next_chance = chance;
        bool is_long_solved = score_is_decisive(plies[max_int(ply - LONG_SOLVED_PLIES, 0)].score);
        if (!is_long_solved || random_below(random, LONG_SOLVED_PER_KEPT) == 0)
            data_add_value(line, engine_variant(engine), &plies[ply].position, chance);
    }
}
