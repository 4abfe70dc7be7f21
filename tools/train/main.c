// isolde-train: self-play data, and networks from it.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/cli/command_line.h"
#include "common/cli/program.h"
#include "common/files.h"
#include "train/data.h"
#include "train/label_cost.h"
#include "train/model.h"

const char program_name[] = "isolde-train";

static const char usage[] =
    "Usage: isolde-train COMMAND --variant NAME [FLAG...] [DATA...]\n"
    "\n"
    "  run     train a network: play and fit, for several generations; the last also learns from DATA\n"
    "  play    add self-play games to a data file\n"
    "  fit     train a network on DATA files; a value network also learns from guide data\n"
    "  costs   train a cost network, which steers the solver's large proofs\n"
    "  tune    fit the hand-written evaluation's weights to DATA files, and print them\n"
    "\n"
    "  --variant NAME    the game and its board\n"
    "  --kind KIND       value, for the search (the default), or guide, the solver's policy network\n"
    "  --out FILE        the network or the data to write\n"
    "  --folder FOLDER   run: where to keep each generation (default: training)\n"
    "  --generations N   run: how many (default 5)\n"
    "  --games N         the games to play; for run, in the last generation (default 20000)\n"
    "  --nodes N         for each move (default 1000), or the largest proof: guide 10000, costs 64\n"
    "  --shard K/N       play: only the Kth of every N games\n"
    "  --network FILE    the one to play with or to start from, perhaps another game's (default: none)\n"
    "  --epochs N        passes over the data (default 8)\n"
    "  --seed N          (default 1)\n"
    "  --help, --version\n"
    "\n"
    "run and play go on from where an earlier run with the same flags stopped.\n";

typedef struct {
    const char *name;
    bool (*run)(Engine *engine, const TrainJob *job, Error *error);
    enum { NO_DATA, MAY_READ_DATA, NEEDS_DATA } data;
    const char *flags;
} Command;

static const Command commands[] = {
    {"run", run_generations, MAY_READ_DATA,
     "variant kind out folder generations games nodes epochs network seed"},
    {"play", generate, NO_DATA, "variant kind out games nodes shard network seed"},
    {"fit", fit, NEEDS_DATA, "variant kind out network epochs seed"},
    {"costs", fit_costs, NO_DATA, "variant out games nodes network seed"},
    {"tune", tune, NEEDS_DATA, "variant"},
};

static bool read_kind(TrainJob *job, const char *name, Error *error) {
    job->kind = word_is(word_of(name), "guide") ? NETWORK_POLICY : NETWORK_VALUE;
    return word_is(word_of(name), kind_name(job->kind)) ||
           fail(error, "--kind is value or guide, not %s", word_quote(word_of(name)).text);
}

// Gives every number, even a default one, since defaults change. Networks get passed on, so it names no
// folder.
static void write_recipe(TrainJob *job, const Command *command, FlagSet set) {
    Text recipe = {0};
    text_format(&recipe, "isolde-train %s --variant %s", command->name, job->variant);
    if (flag_find(set, word_of("kind"))) text_format(&recipe, " --kind %s", kind_name(job->kind));
    for (const Flag *flag = set.flags; flag < set.flags + set.count; flag++)
        if (flag->number && flag_find(set, word_of(flag->name)))
            text_format(&recipe, " --%s %" PRId64, flag->name, *flag->number);
    if (job->network) text_format(&recipe, " --network %s", files_base_name(job->network));
    if (command->data == NEEDS_DATA) text_add(&recipe, " DATA...");
    for (int i = 0; command->data == MAY_READ_DATA && i < job->data_count; i++)
        text_format(&recipe, " %s", files_base_name(job->data[i]));
    snprintf(job->recipe, sizeof job->recipe, "%s", recipe.data);
    text_free(&recipe);
}

static bool read_job(TrainJob *job, const Command *command, char **arguments, Error *error) {
    *job = (TrainJob){.folder = "training",
                      .data = (const char *const *)arguments,
                      .seed = 1,
                      .games = 20000,
                      .epochs = 8,
                      .generations = 5,
                      .shard = SHARD_WHOLE};
    const char *kind = "value";
    const Flag flags[] = {
        {"variant", .text = &job->variant},
        {"kind", .text = &kind},
        {"out", .text = &job->out},
        {"folder", .text = &job->folder},
        {"network", .text = &job->network},
        {"shard", .shard = &job->shard},
        {"generations", &job->generations, 1, .most = MAX_GENERATIONS},
        {"games", &job->games, 1, .most = INT32_MAX},
        {"nodes", &job->nodes, 1, .most = INT32_MAX},
        {"epochs", &job->epochs, 1, .most = 100000},
        {"seed", &job->seed, 0, .most = INT32_MAX},
    };
    FlagSet set = {flags, COUNT_OF(flags), command->flags};
    if (!command_line_read(set, arguments, command->data != NO_DATA ? &job->data_count : NULL, error) ||
        !read_kind(job, kind, error))
        return false;
    if (command->run == fit_costs) job->kind = NETWORK_COST;
    if (!job->nodes)
        job->nodes = job->kind == NETWORK_POLICY ? 10000
                     : job->kind == NETWORK_COST ? COST_SOLVE_NODES
                                                 : 1000;
    if (!job->variant) return fail(error, "%s needs --variant", command->name);
    if (!job->out && flag_find(set, word_of("out"))) return fail(error, "%s needs --out", command->name);
    write_recipe(job, command, set);
    return job->data_count > 0 || command->data != NEEDS_DATA ||
           fail(error, "%s needs a data file", command->name);
}

static bool check_variant(const Variant *variant, Error *error) {
    return variant->ops->network_shape(NETWORK_COST, FEATURES_GRAPH).input_count > 0 ||
           fail(error, "%s has no networks: they are for Isolation with one piece a side", variant->name);
}

static bool run_command(char **arguments, Error *error) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strcmp(arguments[0], command->name) != 0) continue;
        TrainJob job;
        if (!read_job(&job, command, arguments + 1, error)) return false;
        Engine *engine = engine_create(error);
        if (engine) engine_settings(engine)->own_book = false; // Its games would all be alike.
        bool is_done = engine && engine_set_variant(engine, job.variant, error) &&
                       check_variant(engine_variant(engine), error) && command->run(engine, &job, error);
        engine_destroy(engine);
        return is_done;
    }
    return fail(error, "unknown command %s; try --help", word_quote(word_of(arguments[0])).text);
}

int main(int argc, char **argv) {
    program_start();
    if (program_answer_help(argc, argv, usage)) return program_finish();
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc < 2) return fputs(usage, stderr), EXIT_COULD_NOT_RUN;
    Error error;
    return run_command(argv + 1, &error) ? program_finish() : program_refuse(&error);
}
