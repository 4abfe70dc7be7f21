#include <math.h>

#include "train/data.h"
#include "train/label.h"

// How much of a label comes from the rest of the game, and not from the search of the position itself.
static const double hindsight = 0.8;

void label_for_value(Engine *engine, Random *random, int64_t nodes, Text *line) {
    SelfPlay play;
    self_play(engine, random, nodes, 2 * nodes, &play);
    double next_chance = 0;
    for (int ply = play.count - 1; ply >= 0; ply--) {
        int score = play.plies[ply].score;
        double chance = 1 / (1 + exp(-(double)score / OUTPUT_ONE));
        if (!score_is_decisive(score) && !play.plies[ply].is_random && ply < play.count - 1)
            chance += hindsight * (1 - next_chance - chance);
        next_chance = chance;
        // The last plies of a game are many, easy and alike.
        bool is_long_solved = score_is_decisive(play.plies[max_int(ply - 6, 0)].score);
        if (!is_long_solved || random_below(random, 4) == 0)
            data_add_value(line, engine_variant(engine), &play.plies[ply].position, chance);
    }
}
