#include <math.h>

#include "search/kernel.h"
#include "train/data.h"
#include "train/label.h"

enum { PLAY_NODES = 100 };

typedef struct {
    Engine *engine;
    const Variant *variant;
    Random *random;
    uint64_t budget;
    Text *line;
} Walk;

static Trial try_afresh(const Walk *walk, const Position *position, uint64_t budget) {
    return engine_try_depth_first(walk->engine, position, budget, random_next(walk->random));
}

// The moves in the order that the solver would try them.
static void order_moves(const Variant *variant, const Position *position, MoveList *list) {
    MoveList legal;
    position_moves(variant, position, &legal);
    int order[MAX_MOVES];
    for (int i = 0; i < legal.count; i++) {
        Position next = position_after(variant, position, legal.moves[i]);
        int hope = variant->kernel->guess(variant->rules, &next).hope;
        insert_sorted(order, i, (score_of_estimate(hope) + SCORE_ESTIMATE_MAX) * MAX_MOVES + i);
    }
    list->count = legal.count;
    for (int i = 0; i < legal.count; i++) list->moves[i] = legal.moves[order[i] % MAX_MOVES];
}

// Makes the position what the solver would search, and returns false where it would not search at all.
static bool simplify(const Walk *walk, Position *position) {
    Trial trial = try_afresh(walk, position, 0);
    char fen[FEN_SIZE];
    Error error;
    position_format(walk->variant, &trial.simplified, fen);
    return trial.wins == VERDICT_OPEN && position_parse(walk->variant, fen, position, NULL, &error);
}

static void walk_from(const Walk *walk, Position position);

// Small proofs are cheap to label and just as important in sum, so the walk fans out as it goes down.
static void walk_replies(const Walk *walk, const Position *position) {
    MoveList replies;
    position_moves(walk->variant, position, &replies);
    int sure = random_below(walk->random, replies.count);
    for (int i = 0; i < replies.count; i++)
        if (i == sure || random_below(walk->random, 10) < 4)
            walk_from(walk, position_after(walk->variant, position, replies.moves[i]));
}

static void walk_from(const Walk *walk, Position position) {
    if (!simplify(walk, &position)) return;
    MoveList moves;
    order_moves(walk->variant, &position, &moves);
    Trial trials[max_int(moves.count, 1)];
    int cheapest = -1;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(walk->variant, &position, moves.moves[i]);
        // A move that costs several times the best is a poor one, whatever its result.
        uint64_t budget = cheapest < 0 ? walk->budget : 20 + trials[cheapest].nodes * (i < 3 ? 4 : 2);
        trials[i] = try_afresh(walk, &next, budget);
        if (trials[i].wins == VERDICT_NO && (cheapest < 0 || trials[i].nodes < trials[cheapest].nodes))
            cheapest = i;
        if (trials[i].wins == VERDICT_OPEN && cheapest < 0 && i >= 2) return;
    }
    data_add_group(walk->line, walk->variant, &position);
    for (int i = 0; i < moves.count; i++)
        data_add_child(walk->line, walk->variant, &position, moves.moves[i], trials[i].wins, trials[i].nodes);

    // The solver also searches below a wrong guess, and below every move of a lost position.
    int failure = cheapest < 0 ? random_below(walk->random, moves.count) : 0;
    if (trials[failure].wins == VERDICT_YES)
        walk_from(walk, position_after(walk->variant, &position, moves.moves[failure]));
    if (cheapest < 0 || trials[cheapest].nodes == 1) return;
    Position won = position_after(walk->variant, &position, moves.moves[cheapest]);
    walk_replies(walk, &won);
}

// Teaches the guide that the opening is out of reach. A proof grows by about as much with each ply before
// `solved_ply` as it did with each ply after it.
static void label_opening(const Walk *walk, const SelfPlay *play, int solved_ply) {
    double growth = 1.5 * log2((double)walk->budget) / (play->count - solved_ply);
    for (int samples = 0; samples < 2 && solved_ply > 1; samples++) {
        int ply = 1 + random_below(walk->random, solved_ply - 1);
        double nodes = (double)walk->budget * exp2(fmin(growth * (solved_ply - 1 - ply), 20));
        const Position *parent = &play->plies[ply - 1].position;
        data_add_group(walk->line, walk->variant, parent);
        data_add_child(walk->line, walk->variant, parent, play->plies[ply - 1].move, VERDICT_OPEN,
                       (uint64_t)nodes);
    }
}

void label_for_guide(Engine *engine, Random *random, int64_t nodes, Text *line) {
    SelfPlay play;
    self_play(engine, random, PLAY_NODES, 0, &play);
    Walk walk = {engine, engine_variant(engine), random, 100 + ((uint64_t)nodes >> random_below(random, 7)),
                 line};
    int ply = play.count - 1;
    while (ply > 2 && try_afresh(&walk, &play.plies[ply - 1].position, walk.budget).wins != VERDICT_OPEN)
        ply--;
    if (ply < 0) return;
    label_opening(&walk, &play, ply);
    walk.budget *= 2;
    walk_from(&walk, play.plies[ply].position);
}
