// Training data. A file has a header line and then one line for each game; README.md has the format.
#pragma once

#include <stdio.h>

#include "base/text.h"
#include "core/proof.h"
#include "core/variant.h"
#include "train/job.h"

// Closes each game's line. A line end cannot show that a game is whole, since editors add one to a cut file.
#define DATA_GAME_END ";end"

// A position and what is known of it, for its side to move.
typedef struct {
    Position position;
    float label;    // Value data: the chance to win. Policy data: the nodes that solving took.
    Verdict wins;   // Policy data. Where unknown, `label` is a lower bound.
    int group_size; // A group is the children of one position. Only its first example has this set.
} Example;

typedef struct {
    Example *examples;
    size_t count, capacity;
    uint32_t *groups; // Where each group begins. A value network's groups are single examples.
    size_t group_count, group_capacity;
} Dataset;

const char *kind_name(NetworkKind kind);

// Opens the job's `out` to add games through its descriptor, making it where needed. Refuses a file that was
// begun with other settings, and drops a last line that was cut short. `last_game` gets the number of the
// last whole game, or 0.
FILE *data_open(const TrainJob *job, const Variant *variant, int64_t *last_game, Error *error);

// Each of these adds to the line of a game, which begins with its number.
void data_add_value(Text *line, const Variant *variant, const Position *position, double chance);
void data_add_group(Text *line, const Variant *variant, const Position *parent);
void data_add_child(Text *line, const Variant *variant, const Position *parent, Move move, Verdict wins,
                    uint64_t nodes);

enum { MIN_GROUPS = 50 };

// Reads the files into an empty dataset. Fewer than MIN_GROUPS positions are an error.
bool dataset_load(Dataset *dataset, const char *const *paths, int path_count, const Variant *variant,
                  NetworkKind kind, Error *error);
void dataset_free(Dataset *dataset);
