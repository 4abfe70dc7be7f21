#include "prove/flags.h"

#include <inttypes.h>
#include <string.h>

#include "common/files.h"
#include "engine/engine.h"
#include "engine/registry.h"

enum { FLAG_COUNT = 22 };

typedef struct {
    Flag rows[FLAG_COUNT];
} FlagTable;

static FlagTable table_of(Flags *flags) {
    return (FlagTable){{
        {"variant", .copy = flags->variant},
        {"fen", .copy = flags->fen},
        {"expect", .copy = flags->expect},
        {"guess", .copy = flags->guess},
        {"out", .copy = flags->out},
        {"moves", .copy = flags->moves},
        {"ledger", .copy = flags->ledger},
        {"shard", .shard = &flags->shard},
        {"plies", &flags->plies, 0, .most = MAX_SQUARES},
        {"all", .is_on = &flags->all},
        {"new", .is_on = &flags->only_new},
        {"leaf", &flags->leaf, 1, .most = MAX_NODES},
        {"think", &flags->think, 1, .most = MAX_NODES},
        {"job-nodes", &flags->job_nodes, 1, .most = MAX_NODES},
        {"hash", &flags->hash, 1, .most = MAX_HASH_MB},
        {"threads", &flags->threads, 1, .most = MAX_THREADS},
        {"concurrency", &flags->concurrency, 1, .most = MAX_THREADS},
        {"limit", &flags->limit, 1, .most = MAX_NODES},
        {"seconds", &flags->seconds, 1, .most = INT32_MAX},
        {"samples", &flags->samples, 2, .most = INT32_MAX},
        {"seed", &flags->seed, 0, .most = INT32_MAX},
        {"budget", &flags->budget, 1, .most = MAX_NODES},
    }};
}

Flags flags_default(void) {
    return (Flags){.variant = DEFAULT_VARIANT,
                   .shard = SHARD_WHOLE,
                   .plies = 1,
                   .leaf = 100000,
                   .think = 1000000,
                   .hash = 256,
                   .threads = 1,
                   .concurrency = 1,
                   .limit = 10000000000,
                   .samples = INT32_MAX,
                   .seed = 1,
                   .budget = 2000000};
}

bool flags_parse(Flags *flags, const char *allowed, char **arguments, Error *error) {
    FlagTable table = table_of(flags);
    flags->paths = arguments;
    return command_line_read((FlagSet){table.rows, FLAG_COUNT, allowed}, arguments, &flags->path_count,
                             error);
}

bool flags_set(Flags *flags, const char *allowed, Word name, const char *value, Error *error) {
    FlagTable table = table_of(flags);
    const Flag *flag = flag_find((FlagSet){table.rows, FLAG_COUNT, allowed}, name);
    if (!flag) return fail(error, "a task has no flag %s", word_quote(name).text);
    if (!flag->is_on) return flag_set(flag, value, error);
    int64_t number = 0;
    bool is_read = flag_set(&(Flag){flag->name, &number, .most = 1}, value, error);
    *flag->is_on = number;
    return is_read;
}

bool flags_may_write_out(const Flags *flags, const char *beginning, Error *error) {
    return *flags->out ? files_may_replace(flags->out, beginning, error)
                       : fail(error, "--out must name the file to write");
}

void flags_write(const Flags *flags, const char *names, Text *text) {
    Flags copy = *flags;
    FlagTable table = table_of(&copy);
    for (const Flag *flag = table.rows; flag < table.rows + FLAG_COUNT; flag++) {
        if (!flag_find((FlagSet){flag, 1, names}, word_of(flag->name))) continue;
        if (flag->number) text_format(text, "%s %" PRId64 "\n", flag->name, *flag->number);
        if (flag->is_on) text_format(text, "%s %d\n", flag->name, *flag->is_on);
        if (flag->copy && *flag->copy) text_format(text, "%s %s\n", flag->name, flag->copy);
    }
}
