// The position from which each round starts. It depends on the plan and the round alone, so that shards
// and resumed matches agree with a single run.
#pragma once

#include "match/plan.h"

typedef struct {
    Position position;
    int move_number;
} Opening;

typedef struct {
    const Variant *variant;
    Opening *list; // None is a finished game.
    int count, capacity;
    int random_plies; // Played on from the listed position.
    int64_t start;
    uint64_t seed;
} Openings;

// Needs openings_close whatever it returns.
bool openings_open(Openings *openings, const OpeningsPlan *plan, const Variant *variant, uint64_t seed,
                   Error *error);
void openings_close(Openings *openings);

// Starts a game, with no moves in it, from the opening of this round. Rounds count from 0.
void openings_start(const Openings *openings, int64_t round, Game *game);

// Differs where any round's opening does.
uint64_t openings_fingerprint(const Openings *openings);

// Folds a text into a running hash.
uint64_t fingerprint_add(uint64_t hash, Word word);
