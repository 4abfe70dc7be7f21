#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "common/files.h"
#include "nnue/network_file.h"
#include "train/data.h"

// A generation learns from its own games and those of the two before it.
enum { REPLAY_WINDOW = 3, MIN_GAMES = 20, PATH_SIZE = 4096 };

// The name holds every setting, so that a run with others never resumes from the file.
static void name_file(char path[PATH_SIZE], const TrainJob *job, int64_t generation, const char *ending) {
    snprintf(path, PATH_SIZE,
             "%s/%s-%s%s%.100s-s%" PRId64 "-n%" PRId64 "-g%" PRId64 "-e%" PRId64 "-%" PRId64 "of%" PRId64
             ".%s",
             job->folder, job->variant, kind_name(job->kind), job->network ? "-from-" : "",
             job->network ? files_base_name(job->network) : "", job->seed, job->nodes, job->games,
             job->epochs, generation, job->generations, ending);
}

// Each generation plays twice the games of the one before, since a better player's games are worth more.
static bool run_generation(Engine *engine, const TrainJob *job, int64_t generation, Error *error) {
    char previous[PATH_SIZE], network[PATH_SIZE], data[REPLAY_WINDOW][PATH_SIZE];
    name_file(previous, job, generation - 1, "net");
    name_file(network, job, generation, "net");
    bool is_last = generation == job->generations;
    bool is_done = !is_last && access(network, F_OK) == 0;
    printf("generation %" PRId64 " of %" PRId64 "%s\n", generation, job->generations,
           is_done ? ": kept from an earlier run" : "");

    const char *paths[REPLAY_WINDOW];
    TrainJob step = *job;
    step.data = paths;
    for (int64_t source = generation < REPLAY_WINDOW ? 1 : generation - REPLAY_WINDOW + 1;
         source <= generation; source++) {
        name_file(data[step.data_count], job, source, "data");
        paths[step.data_count] = data[step.data_count];
        step.data_count++;
    }
    step.seed = (int64_t)((uint64_t)job->seed * MAX_GENERATIONS + (uint64_t)generation);
    step.games = (job->games >> (job->generations - generation)) + (is_last ? 0 : MIN_GAMES);
    step.network = generation > 1 ? previous : job->network;
    step.out = paths[step.data_count - 1];
    warn_of_other_build(engine, &step);
    if (is_done) return true;
    if (!generate(engine, &step, error)) return false;
    step.out = is_last ? job->out : network;
    return fit(engine, &step, error);
}

bool run_generations(Engine *engine, const TrainJob *job, Error *error) {
    if (strlen(job->folder) > PATH_SIZE / 2) return fail(error, "the folder's name is too long");
    if (!files_may_replace(job->out, NETWORK_MAGIC, error)) return false;
    for (int64_t generation = 1; generation <= job->generations; generation++)
        if (!run_generation(engine, job, generation, error)) return false;
    return true;
}
