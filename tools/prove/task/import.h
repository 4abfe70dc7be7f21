// Reads the proof files that stand in a task's folder, one for each job. A task of version 1 has no other
// progress, and one of version 2 may have some beside its ledgers.
#pragma once

#include "prove/schedule/job.h"

// Such a file's name is its position's key in 16 hex digits, and ".proof". False for any other name.
bool import_key(const char *name, uint64_t *key);

// Checks the file, and gives its result as a fact that lasts until the worker's next job. A position that the
// graph lacks must lie within --plies of the root.
bool import_proof(JobWorker *worker, const Dag *dag, uint64_t key, const char *path, Fact *fact,
                  Error *error);
