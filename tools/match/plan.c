#include "match/plan.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"
#include "match/arguments.h"

enum { DEFAULT_ROUNDS = 100, DEFAULT_SEED = 1 };

// A flag and the arguments up to the next one.
typedef struct {
    const char *name;
    int count;
    char *const *values;
} Flag;

static bool is_flag(const char *argument) {
    return argument[0] == '-' && (isalpha((unsigned char)argument[1]) || argument[1] == '-');
}

static Flag take_flag(int argc, char *const argv[], int *index) {
    const char *name = argv[(*index)++];
    Flag flag = {.name = name + !strncmp(name, "--", 2), .values = argv + *index};
    for (; *index < argc && !is_flag(argv[*index]); ++*index) flag.count++;
    return flag;
}

static bool is_named(Flag flag, const char *name) {
    return !strcmp(flag.name, name);
}

static bool blame(const char *argument, Error *error) {
    return fail(error, "%s: %s", word_quote(word_of(argument)).text, error->message);
}

static bool set_all(Entrant *entrant, Flag flag, Error *error) {
    for (int i = 0; i < flag.count; i++)
        if (!entrant_set(entrant, flag.values[i], error)) return blame(flag.values[i], error);
    return true;
}

// An engine's own settings override those of -each, wherever that stands.
static bool add_entrant(Plan *plan, Flag own, int argc, char *const argv[], Error *error) {
    if (plan->entrant_count == MAX_PLAYERS) return fail(error, "at most %d engines can play", MAX_PLAYERS);
    Entrant *entrant = &plan->entrants[plan->entrant_count++];
    *entrant = entrant_default();
    for (int index = 1; index < argc;) {
        Flag flag = take_flag(argc, argv, &index);
        if (is_named(flag, "-each") && !set_all(entrant, flag, error))
            return fail(error, "-each: %s", error->message);
    }
    return (set_all(entrant, own, error) && entrant_finish(entrant, error)) ||
           fail(error, "engine %d: %s", plan->entrant_count, error->message);
}

static bool set_opening_key(OpeningsPlan *openings, const char *argument, Error *error) {
    const char *value;
    if ((value = argument_value(argument, "file"))) {
        const char *extension = strrchr(value, '.');
        openings->path = value;
        if (!openings->has_format) openings->is_pgn = extension && !strcasecmp(extension, ".pgn");
        return true;
    }
    if ((value = argument_value(argument, "format")))
        return openings->has_format = argument_choice(value, "epd", "pgn", &openings->is_pgn, error);
    if ((value = argument_value(argument, "order")))
        return argument_choice(value, "sequential", "random", &openings->is_shuffled, error);
    if ((value = argument_value(argument, "plies")))
        return argument_integer(value, 0, MAX_GAME_PLIES, &openings->plies, error);
    if ((value = argument_value(argument, "start")))
        return argument_integer(value, 1, MAX_ROUNDS, &openings->start, error);
    return fail(error, "expected file=, format=, order=, plies= or start=");
}

static bool set_sprt_key(Sprt *sprt, const char *argument, Error *error) {
    const char *value;
    if ((value = argument_value(argument, "elo0")))
        return argument_number(word_of(value), -MAX_LOGISTIC_ELO, MAX_LOGISTIC_ELO, &sprt->elo0, error);
    if ((value = argument_value(argument, "elo1")))
        return argument_number(word_of(value), -MAX_LOGISTIC_ELO, MAX_LOGISTIC_ELO, &sprt->elo1, error);
    if ((value = argument_value(argument, "alpha")))
        return argument_number(word_of(value), 1e-9, 0.49, &sprt->alpha, error);
    if ((value = argument_value(argument, "beta")))
        return argument_number(word_of(value), 1e-9, 0.49, &sprt->beta, error);
    if (!(value = argument_value(argument, "model")))
        return fail(error, "expected elo0=, elo1=, alpha=, beta= or model=");
    bool is_normalized;
    if (!argument_choice(value, "logistic", "normalized", &is_normalized, error)) return false;
    sprt->model = is_normalized ? ELO_NORMALIZED : ELO_LOGISTIC;
    return true;
}

static bool read_sprt(Plan *plan, Flag flag, Error *error) {
    Sprt *sprt = &plan->sprt;
    plan->has_sprt = true;
    *sprt = (Sprt){.elo1 = 10, .alpha = 0.05, .beta = 0.05};
    for (int i = 0; i < flag.count; i++)
        if (!set_sprt_key(sprt, flag.values[i], error)) return blame(flag.values[i], error);
    if (sprt->model == ELO_NORMALIZED && fmax(fabs(sprt->elo0), fabs(sprt->elo1)) > MAX_NORMALIZED_ELO)
        return fail(error, "normalized bounds must be within %d of 0", MAX_NORMALIZED_ELO);
    return sprt->elo0 < sprt->elo1 || fail(error, "elo0 must be below elo1");
}

// 55, 55% and 0.55 are the same.
static bool read_least_score(Plan *plan, const char *text, Error *error) {
    Word number = word_of(text);
    bool has_sign = number.length && text[number.length - 1] == '%';
    number.length -= has_sign;
    plan->has_least_score = argument_number(number, 0, 100, &plan->least_score, error);
    if (!has_sign && plan->least_score <= 1) plan->least_score *= 100;
    return plan->has_least_score;
}

static bool read_path(const char **path, const char *text, Error *error) {
    const char *value = argument_value(text, "file");
    *path = value ? value : text;
    return **path || fail(error, "the file has no name");
}

static const char **text_field(Plan *plan, Flag flag) {
    if (is_named(flag, "-variant")) return &plan->variant;
    if (is_named(flag, "-event")) return &plan->event;
    return is_named(flag, "-site") ? &plan->site : NULL;
}

static bool read_single_value(Plan *plan, Flag flag, Error *error) {
    const char *text = flag.count ? flag.values[0] : "";
    if (is_named(flag, "-rounds")) return argument_integer(text, 0, MAX_ROUNDS, &plan->rounds, error);
    if (is_named(flag, "-concurrency"))
        return argument_integer(text, 1, MAX_WORKERS, &plan->concurrency, error);
    if (is_named(flag, "-srand")) return argument_integer(text, 0, INT64_MAX, &plan->seed, error);
    if (is_named(flag, "-replay")) return argument_integer(text, 1, INT64_MAX, &plan->replayed_game, error);
    if (is_named(flag, "-ratinginterval"))
        return argument_integer(text, 0, INT64_MAX, &plan->progress_games, error);
    if (is_named(flag, "-tournament"))
        return argument_choice(strcmp(text, "round-robin") ? text : "roundrobin", "roundrobin", "gauntlet",
                               &plan->is_gauntlet, error);
    if (is_named(flag, "-shard")) return shard_parse(text, &plan->shard, error);
    if (is_named(flag, "-minscore")) return read_least_score(plan, text, error);
    if (is_named(flag, "-pgnout")) return read_path(&plan->pgn_path, text, error);
    if (is_named(flag, "-json")) return read_path(&plan->report_paths[REPORT_JSON], text, error);
    if (is_named(flag, "-csv")) return read_path(&plan->report_paths[REPORT_CSV], text, error);
    if (is_named(flag, "-html")) return read_path(&plan->report_paths[REPORT_HTML], text, error);
    if (is_named(flag, "-games") || is_named(flag, "-repeat"))
        return !strcmp(text, "2") || (!flag.count && is_named(flag, "-repeat")) ||
               fail(error, "every opening is played twice; set the length with -rounds");
    const char **field = text_field(plan, flag);
    if (!field) return fail(error, "no such flag; --help lists them");
    *field = text;
    return *text || fail(error, "a value must follow");
}

static bool read_switch(Plan *plan, Flag flag) {
    if (is_named(flag, "-quiet")) return plan->is_quiet = true;
    if (is_named(flag, "-debug")) return plan->is_traced = true;
    if (is_named(flag, "-use-affinity")) return plan->uses_affinity = true;
    return is_named(flag, "-recover");
}

static bool read_flag(Plan *plan, Flag flag, Error *error) {
    if (is_named(flag, "-sprt")) return read_sprt(plan, flag, error);
    if (is_named(flag, "-openings")) {
        for (int i = 0; i < flag.count; i++)
            if (!set_opening_key(&plan->openings, flag.values[i], error)) return blame(flag.values[i], error);
        return flag.count || fail(error, "file= or plies= must follow");
    }
    if (is_named(flag, "-pgnin")) {
        if (plan->input_count) return fail(error, "give it once, with all the files");
        plan->inputs = flag.values;
        plan->input_count = flag.count;
        return flag.count || fail(error, "a file must follow");
    }
    bool is_switch = read_switch(plan, flag);
    if (!is_switch && !read_single_value(plan, flag, error)) return false;
    int taken = is_switch ? 0 : 1;
    return flag.count <= taken || fail(error, "unexpected %s", word_quote(word_of(flag.values[taken])).text);
}

static bool check_plan(const Plan *plan, Error *error) {
    int piped = 0;
    for (int kind = 0; kind < REPORT_KINDS; kind++)
        piped += plan->report_paths[kind] && !strcmp(plan->report_paths[kind], "-");
    if (piped > 1) return fail(error, "only one report can go to standard output");
    if (plan->pgn_path && !strcmp(plan->pgn_path, "-")) return fail(error, "-pgnout needs a file");
    if (plan->input_count)
        return (!plan->entrant_count && plan->shard.count == 1) ||
               fail(error, "-pgnin reads records, and goes with neither -engine nor -shard");
    if (plan->replayed_game) return fail(error, "-replay needs -pgnin");
    if (plan->entrant_count < 2) return fail(error, "a match needs two engines or more; see --help");
    if (plan->has_sprt && plan->entrant_count > 2) return fail(error, "-sprt compares exactly two engines");
    if (plan->has_sprt && plan->shard.count > 1)
        return fail(error, "a shard plays a fixed share; give -sprt when merging with -pgnin");
    return true;
}

bool plan_parse(Plan *plan, int argc, char *const argv[], Error *error) {
    plan->rounds = -1;
    plan->concurrency = 1;
    plan->shard = SHARD_WHOLE;
    plan->seed = DEFAULT_SEED;
    plan->openings = (OpeningsPlan){.plies = -1, .start = 1};
    plan->event = "isolde-match";
    plan->site = "?";
    for (int index = 1; index < argc;) {
        Flag flag = take_flag(argc, argv, &index);
        if (is_named(flag, "-engine")) {
            if (!add_entrant(plan, flag, argc, argv, error)) return false;
        } else if (!is_named(flag, "-each") && !read_flag(plan, flag, error)) {
            return fail(error, "%.40s: %s", flag.name, error->message);
        }
    }
    if (plan->rounds < 0) plan->rounds = plan->has_sprt ? MAX_ROUNDS : DEFAULT_ROUNDS;
    return check_plan(plan, error);
}

void plan_free(Plan *plan) {
    for (int i = 0; i < plan->entrant_count; i++) {
        text_free(&plan->entrants[i].arguments);
        text_free(&plan->entrants[i].command);
    }
}
