#include "engine/review.h"

#include "base/clock.h"

// A position may take all but this share of the time that is left. So one that is too hard still leaves some
// for those before it, where the winner may have missed a quick win.
enum { RESERVE_DIVISOR = 8 };

static Outcome solve_current(Engine *engine, int64_t left_ms, const Signals *signals) {
    const Game *game = engine_game(engine);
    Outcome outcome = position_outcome(game->variant, &game->current);
    if (outcome == OUTCOME_UNKNOWN) outcome = engine_book_outcome(engine, &game->current);
    if (outcome != OUTCOME_UNKNOWN || left_ms <= 0 || atomic_load(&signals->stop)) return outcome;
    Limits limits = limits_none();
    limits.solve = true;
    limits.movetime_ms = left_ms - left_ms / RESERVE_DIVISOR;
    return score_outcome(engine_search(engine, &limits, signals, (Reporter){0}).lines[0].score);
}

Review review_empty(void) {
    Review review;
    for (int ply = 0; ply < COUNT_OF(review.outcomes); ply++) review.outcomes[ply] = OUTCOME_UNKNOWN;
    return review;
}

void review_game(Engine *engine, int64_t movetime_ms, const Signals *signals, Review *review) {
    int64_t start_us = clock_us();
    Game *game = engine_game(engine);
    const Game whole = *game;
    const Settings settings = *engine_settings(engine);
    engine_settings(engine)->multi_pv = 1;
    Outcome *outcomes = review->outcomes;
    for (int ply = whole.ply_count; ply >= 0; ply--) {
        if (outcomes[ply] != OUTCOME_UNKNOWN) continue;
        Error ignored;
        game_undo(game, game->ply_count - ply, &ignored);
        bool move_wins = ply < whole.ply_count && outcomes[ply + 1] == OUTCOME_LOSS;
        int64_t left_ms = movetime_ms <= 0 ? 0 : movetime_ms - (clock_us() - start_us) / 1000;
        outcomes[ply] = move_wins ? OUTCOME_WIN : solve_current(engine, left_ms, signals);
    }
    // Every move from a lost position leads to a won one.
    for (int ply = 0; ply < whole.ply_count; ply++)
        if (outcomes[ply] == OUTCOME_LOSS) outcomes[ply + 1] = OUTCOME_WIN;
    *game = whole;
    *engine_settings(engine) = settings;
}
