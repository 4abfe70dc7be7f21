// Training data. A file has a heading line and then one line for each game; README.md has the format.
#pragma once

#include <stdio.h>

#include "base/text.h"
#include "core/proof.h"
#include "core/variant.h"
#include "train/job.h"

enum { DATA_FORMAT_VERSION = 1 };

// A position and what is known of it, for its side to move.
typedef struct {
    Position position;
    float label;    // For a value network the chance to win, and for a guide the nodes that solving took.
    Verdict wins;   // For a guide. Where open, the nodes are a lower bound.
    int group_size; // For a guide: on the first of the positions that one position's moves lead to, their
                    // number.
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

enum { FEWEST_GROUPS = 50 };

// Reads the files into an empty dataset. Fewer than FEWEST_GROUPS positions are an error.
bool dataset_load(Dataset *dataset, const char *const *paths, int path_count, const Variant *variant,
                  NetworkKind kind, Error *error);
void dataset_free(Dataset *dataset);
