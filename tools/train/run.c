#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "common/files.h"
#include "train/data.h"
#include "train/model_file.h"

// A generation learns from its own games and those of the two before it.
enum { REPLAY_WINDOW = 3, MIN_GAMES = 20, PATH_SIZE = 4096, MAX_RUN_DATA = 100 };

// The name holds every setting, so that a run with others never resumes from the file.
static void name_file(char path[PATH_SIZE], const TrainJob *job, int64_t generation, const char *ending) {
    snprintf(path, PATH_SIZE,
             "%s/%s-%s%s%.100s-s%" PRId64 "-n%" PRId64 "-g%" PRId64 "-e%" PRId64 "-%" PRId64 "of%" PRId64
             ".%s",
             job->folder, job->variant, kind_name(job->kind), job->network ? "-from-" : "",
             job->network ? files_base_name(job->network) : "", job->seed, job->nodes, job->games,
             job->epochs, generation, job->generations, ending);
}

// Gives a file the first free name among PATH.old1, PATH.old2 and so on.
static bool set_aside(const char *path, Error *error) {
    char kept[PATH_SIZE + 16];
    int number = 0;
    do snprintf(kept, sizeof kept, "%s.old%d", path, ++number);
    while (access(kept, F_OK) == 0);
    if (rename(path, kept) != 0)
        return errno == ENOENT || fail(error, "cannot rename %s: %s", path, strerror(errno));
    printf("%s is from another build or network, and is kept as %s\n", path, kept);
    return true;
}

// Each generation plays twice the games of the one before, since a better player's games are worth more.
static bool run_generation(Engine *engine, const TrainJob *job, int64_t generation, Error *error) {
    char previous[PATH_SIZE], network[PATH_SIZE], data[REPLAY_WINDOW][PATH_SIZE];
    name_file(previous, job, generation - 1, "net");
    name_file(network, job, generation, "net");
    bool is_last = generation == job->generations;

    const char *paths[MAX_RUN_DATA + REPLAY_WINDOW];
    TrainJob step = *job;
    step.data = paths;
    step.data_count = is_last ? job->data_count : 0;
    memcpy(paths, job->data, (size_t)step.data_count * sizeof *paths);
    for (int age = min_int((int)generation, REPLAY_WINDOW) - 1; age >= 0; age--) {
        name_file(data[age], job, generation - age, "data");
        paths[step.data_count++] = data[age];
    }
    step.seed = (int64_t)((uint64_t)job->seed * MAX_GENERATIONS + (uint64_t)generation);
    step.games = (job->games >> (job->generations - generation)) + (is_last ? 0 : MIN_GAMES);
    step.network = generation > 1 ? previous : job->network;
    step.out = data[0];

    // The network goes first, so that an interruption never leaves it beside games that it did not learn
    // from.
    if ((access(step.out, F_OK) != 0 || stored_games_differ(engine, &step)) &&
        !(set_aside(network, error) && set_aside(step.out, error)))
        return false;
    bool is_done = !is_last && access(network, F_OK) == 0;
    printf("generation %" PRId64 " of %" PRId64 "%s\n", generation, job->generations,
           is_done ? ": kept from an earlier run" : "");
    if (is_done) return true;
    if (!generate(engine, &step, error)) return false;
    step.out = is_last ? job->out : network;
    return fit(engine, &step, error);
}

bool run_generations(Engine *engine, const TrainJob *job, Error *error) {
    if (strlen(job->folder) > PATH_SIZE / 2) return fail(error, "the folder's name is too long");
    if (job->data_count > MAX_RUN_DATA) return fail(error, "run takes at most %d data files", MAX_RUN_DATA);
    for (int i = 0; i < job->data_count; i++)
        if (access(job->data[i], R_OK) != 0)
            return fail(error, "cannot read %s: %s", job->data[i], strerror(errno));
    if (!may_write_network(job, engine_variant(engine), error)) return false;
    for (int64_t generation = 1; generation <= job->generations; generation++)
        if (!run_generation(engine, job, generation, error)) return false;
    return true;
}
