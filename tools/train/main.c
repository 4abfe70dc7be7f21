// isolde-train: self-play data, and networks from it.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "common/help.h"
#include "train/data.h"
#include "train/job.h"

static const char usage[] =
    "Usage: isolde-train COMMAND --variant NAME [OPTION...] [DATA...]\n"
    "\n"
    "  run     train a network from nothing: play and fit, for several generations\n"
    "  play    add self-play games to a data file\n"
    "  fit     train a network on DATA files\n"
    "  tune    fit the hand-written evaluation's weights to DATA files, and print them\n"
    "\n"
    "  --variant NAME    the game and its board\n"
    "  --kind KIND       value, for the search (the default), or guide, for the solver\n"
    "  --out FILE        the network or the data to write\n"
    "  --folder FOLDER   run: where to keep each generation (default: training)\n"
    "  --generations N   run: how many (default 5)\n"
    "  --games N         the games to play; for run, in the last generation (default 20000)\n"
    "  --nodes N         for each move (default 1000), or for a guide's largest proof (default 10000)\n"
    "  --shard K/N       play: only the Kth of every N games\n"
    "  --network FILE    play: the network to play with; fit: the one to start from\n"
    "  --epochs N        passes over the data (default 8)\n"
    "  --seed N          (default 1)\n"
    "  --help, --version\n"
    "\n"
    "run and play go on from where an earlier run with the same options stopped.\n";

static const struct {
    const char *name;
    bool (*run)(Engine *engine, const Job *job, Error *error);
    bool reads_data;
    const char *options; // Those that it takes, beside --variant.
} commands[] = {
    {"run", run_generations, false, " --kind --out --folder --generations --games --nodes --epochs --seed "},
    {"play", generate, false, " --kind --out --games --nodes --shard --network --seed "},
    {"fit", fit, true, " --kind --out --network --epochs --seed "},
    {"tune", tune, true, " "},
};

static bool read_number(const char *option, Word word, int64_t least, int64_t most, int64_t *number,
                        Error *error) {
    return (word_to_int(word, number) && *number >= least && *number <= most) ||
           fail(error, "%s needs a whole number from %" PRId64 " to %" PRId64 ", not %s", option, least, most,
                word_quote(word).text);
}

static bool read_shard(Job *job, const char *value, Error *error) {
    const char *slash = strchr(value, '/');
    if (!slash) return fail(error, "--shard needs K/N, as in 2/8, not %s", word_quote(word_of(value)).text);
    return read_number("--shard", word_of(slash + 1), 1, 1000000, &job->shards, error) &&
           read_number("--shard", (Word){value, (size_t)(slash - value)}, 1, job->shards, &job->shard, error);
}

static bool read_option(Job *job, const char *option, const char *value, Error *error) {
    Word name = word_of(option), word = word_of(value);
    if (word_is(name, "--generations"))
        return read_number(option, word, 1, MAX_GENERATIONS, &job->generations, error);
    if (word_is(name, "--games")) return read_number(option, word, 1, INT32_MAX, &job->games, error);
    if (word_is(name, "--nodes")) return read_number(option, word, 1, INT32_MAX, &job->nodes, error);
    if (word_is(name, "--epochs")) return read_number(option, word, 1, 100000, &job->epochs, error);
    if (word_is(name, "--seed")) return read_number(option, word, 0, INT32_MAX, &job->seed, error);
    if (word_is(name, "--shard")) return read_shard(job, value, error);
    if (word_is(name, "--kind")) {
        job->kind = word_is(word, "guide") ? NETWORK_GUIDE : NETWORK_VALUE;
        return word_is(word, kind_name(job->kind)) ||
               fail(error, "--kind is value or guide, not %s", word_quote(word).text);
    }
    if (word_is(name, "--variant")) job->variant = value;
    if (word_is(name, "--out")) job->out = value;
    if (word_is(name, "--folder")) job->folder = value;
    if (word_is(name, "--network")) job->network = value;
    return true;
}

static bool takes_option(int command, const char *option) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %s ", option);
    return strcmp(option, "--variant") == 0 ||
           (!strchr(option, ' ') && strstr(commands[command].options, spaced));
}

// The data files are gathered at the front of `arguments`.
static bool read_job(Job *job, int command, int count, char **arguments, Error *error) {
    *job = (Job){.folder = "training",
                 .data = (const char *const *)arguments,
                 .seed = 1,
                 .games = 20000,
                 .epochs = 8,
                 .generations = 5,
                 .shard = 1,
                 .shards = 1};
    const char *name = commands[command].name;
    for (int i = 0; i < count; i++) {
        char *argument = arguments[i];
        if (argument[0] != '-' && commands[command].reads_data) {
            arguments[job->data_count++] = argument;
            continue;
        }
        if (!takes_option(command, argument))
            return fail(error, "%s does not take %s", name, word_quote(word_of(argument)).text);
        if (++i == count) return fail(error, "a value must follow %s", argument);
        if (!read_option(job, argument, arguments[i], error)) return false;
    }
    if (!job->nodes) job->nodes = job->kind == NETWORK_GUIDE ? 10000 : 1000;
    if (!job->variant) return fail(error, "%s needs --variant", name);
    if (!job->out && takes_option(command, "--out")) return fail(error, "%s needs --out", name);
    return job->data_count > 0 || !commands[command].reads_data || fail(error, "%s needs a data file", name);
}

static bool check_variant(const Variant *variant, NetworkKind kind, Error *error) {
    return variant->ops->network_shape(kind).input_count > 0 ||
           fail(error, "%s has no networks: they are for Isolation", variant->name);
}

static bool run_command(int count, char **arguments, Error *error) {
    for (int command = 0; command < COUNT_OF(commands); command++) {
        if (strcmp(arguments[0], commands[command].name) != 0) continue;
        Job job;
        if (!read_job(&job, command, count - 1, arguments + 1, error)) return false;
        Engine *engine = engine_create(error);
        bool is_done = engine && engine_set_variant(engine, job.variant, error) &&
                       check_variant(engine_variant(engine), job.kind, error) &&
                       commands[command].run(engine, &job, error);
        engine_destroy(engine);
        return is_done;
    }
    return fail(error, "unknown command %s; try --help", word_quote(word_of(arguments[0])).text);
}

int main(int argc, char **argv) {
    int status;
    if (help_answer(argc, argv, "isolde-train", usage, &status)) return status;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc < 2) return fputs(usage, stderr), 2;
    Error error;
    if (run_command(argc - 1, argv + 1, &error)) return 0;
    fprintf(stderr, "isolde-train: %s\n", error.message);
    return 2;
}
