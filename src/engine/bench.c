#include "engine/bench.h"

#include "engine/engine.h"

// A case with no depth is solved.
static const BenchResult cases[] = {
    {.variant = "queen7x7", .fen = "7/7/7/7/7/7/7 w", .depth = 8},
    {.variant = "queen7x7", .fen = "7/7/4q2/7/2Q4/7/7 w", .depth = 10},
    {.variant = "queen7x7", .fen = "7/1*2q2/3*3/2**3/1Q2*2/5*1/7 w", .depth = 12},
    {.variant = "queen8x8corners", .fen = "Q7/8/8/8/8/8/8/7q w", .depth = 9},
    {.variant = "queen11x11", .fen = "11/11/11/7q3/11/11/11/3Q7/11/11/11 w", .depth = 7},
    {.variant = "skid7x7", .fen = "7/2q4/7/7/7/1Q5/7 w", .depth = 10},
    {.variant = "knight7x7", .fen = "7/7/4n2/7/2N4/7/7 w", .depth = 17},
    {.variant = "knight11x9", .fen = "11/11/11/6n4/11/4N6/11/11/11 w", .depth = 15},
    {.variant = "udacity11x9", .fen = "11/3*7/5*2*2/2*1*1n4/4**1*3/3*2*4/1N3*5/3*7/11 w", .depth = 16},
    {.variant = "snailtrail", .fen = "6p/7/7/7/7/7/P6 w", .depth = 15},
    {.variant = "isolation", .fen = "3p2/6/6/6/6/6/6/2P3 w", .depth = 6},
    {.variant = "bonzee", .fen = "ppppppppp/ppppppppp/PPPP1pppp/PPPPPPPPP/PPPPPPPPP w", .depth = 8},
    {.variant = "queen5x5", .fen = "5/5/2Q2/5/5 b"},
    {.variant = "knight7x7", .fen = "7/7/4n2/7/2N4/7/7 w"},
    {.variant = "quartofree", .fen = "A3/2H1/1K2/3N w"},
};

enum { BENCH_HASH_MB = 16 };

int bench_case_count(void) {
    return COUNT_OF(cases);
}

bool bench_run_case(int index, const Signals *signals, BenchResult *result, Error *error) {
    *result = cases[index];
    Engine *engine = engine_create(error);
    bool ready = engine && engine_set_hash(engine, BENCH_HASH_MB, error) &&
                 engine_set_variant(engine, result->variant, error) &&
                 game_start(engine_game(engine), engine_game(engine)->variant, result->fen, error);
    if (ready) {
        engine_settings(engine)->own_book = false;
        Limits limits = limits_none();
        limits.solve = result->depth == 0;
        if (!limits.solve) limits.depth = result->depth;
        Report report = engine_search(engine, &limits, signals, (Reporter){0});
        result->nodes = report.nodes;
        result->elapsed_us = report.elapsed_us;
    }
    engine_destroy(engine);
    return ready;
}
