// What the command line asks for, and the commands that do it.
#pragma once

#include "common/cli/shard.h"
#include "engine/engine.h"
#include "nnue/network_file.h"

enum { MAX_GENERATIONS = 30 };

typedef struct {
    const char *variant;
    NetworkKind kind;
    const char *out;
    const char *network; // To play with or to start from; NULL for none.
    const char *folder;
    const char *const *data;
    int data_count;
    int64_t seed, games, nodes, epochs, generations;
    Shard shard;
    char recipe[NETWORK_RECIPE_SIZE]; // The command, for the networks that it makes.
} TrainJob;

// Plays the job's games and adds their data to `out`, going on from where an earlier run stopped.
bool generate(Engine *engine, const TrainJob *job, Error *error);

// Whether the first games of `out` come out differently when they are played again.
bool stored_games_differ(Engine *engine, const TrainJob *job);

// Trains a network on the job's data and writes it to `out`.
bool fit(Engine *engine, const TrainJob *job, Error *error);

// Alternates the two, from the job's network or from nothing, keeping each generation's files in `folder`.
// The last generation also learns from the job's data.
bool run_generations(Engine *engine, const TrainJob *job, Error *error);

// Trains a cost network on the job's games, as they are played, and writes it to `out` after each tenth.
bool fit_costs(Engine *engine, const TrainJob *job, Error *error);

// Prints the weights of the hand-written evaluation that fit the job's data best.
bool tune(Engine *engine, const TrainJob *job, Error *error);
