// Models to and from network files.
#pragma once

#include "train/job.h"
#include "train/model.h"

// Reads a network to start from, which may be that of any game with the same inputs. The caller frees its
// weights.
bool read_start_network(NetworkFile *file, const char *path, const Variant *variant, NetworkKind kind,
                        Error *error);

// Replaces the model by such a network, with that one's feature set. `is_foreign`, which may be NULL, gets
// whether it is for another game or board.
bool model_load(Model *model, const char *path, Random *random, bool *is_foreign, Error *error);

bool model_save(const Model *model, const TrainJob *job, Error *error);

// Fills in the name of the variant's board and the job's recipe, and writes the file to the job's `out`.
bool write_network(NetworkFile *file, const Variant *variant, const TrainJob *job, Error *error);

// Whether the job's `out` is free, or holds a network of the same kind for the same variant.
bool may_write_network(const TrainJob *job, const Variant *variant, Error *error);
