#include "match/config.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "match/settings.h"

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

// Stores each argument of the flag in `engine`, or where that is NULL, by the table.
static bool assign_all(Flag flag, EngineConfig *engine, const Setting *table, Error *error) {
    for (char *const *value = flag.values; value < flag.values + flag.count; value++)
        if (!(engine ? engine_config_set(engine, *value, error) : setting_assign(table, *value, error)))
            return fail(error, "%s: %s", word_quote(word_of(*value)).text, error->message);
    return true;
}

// An engine's own settings override those of -each, wherever that stands.
static bool add_engine(MatchConfig *config, Flag own, int argc, char *const argv[], Error *error) {
    if (config->engine_count == MAX_PLAYERS) return fail(error, "at most %d engines can play", MAX_PLAYERS);
    EngineConfig *engine = &config->engines[config->engine_count++];
    engine_config_init(engine);
    for (int index = 1; index < argc;) {
        Flag flag = take_flag(argc, argv, &index);
        if (is_named(flag, "-each") && !assign_all(flag, engine, NULL, error))
            return fail(error, "-each: %s", error->message);
    }
    return (assign_all(own, engine, NULL, error) && engine_config_finish(engine, error)) ||
           fail(error, "engine %d: %s", config->engine_count, error->message);
}

static bool read_openings(OpeningsConfig *openings, Flag flag, Error *error) {
    const Setting table[] = {
        {"file", .text = &openings->path},
        {"format", .is_second = &openings->is_pgn, .choices = {"epd", "pgn"}},
        {"order", .is_second = &openings->is_shuffled, .choices = {"sequential", "random"}},
        {"plies", &openings->plies, .most = MAX_GAME_PLIES},
        {"start", &openings->start, .least = 1, .most = MAX_ROUNDS},
        {0},
    };
    for (int i = 0; i < flag.count; i++)
        openings->has_format |= setting_value(flag.values[i], "format") != NULL;
    return flag.count ? assign_all(flag, NULL, table, error) : fail(error, "file= or plies= must follow");
}

static bool read_sprt(Sprt *sprt, Flag flag, Error *error) {
    *sprt = (Sprt){.elo0 = 0, .elo1 = 10, .alpha = 0.05, .beta = 0.05};
    bool is_normalized = false;
    const Setting table[] = {
        {"elo0", .number = &sprt->elo0, .low = -MAX_LOGISTIC_ELO, .high = MAX_LOGISTIC_ELO},
        {"elo1", .number = &sprt->elo1, .low = -MAX_LOGISTIC_ELO, .high = MAX_LOGISTIC_ELO},
        {"alpha", .number = &sprt->alpha, .low = 1e-9, .high = 0.49},
        {"beta", .number = &sprt->beta, .low = 1e-9, .high = 0.49},
        {"model", .is_second = &is_normalized, .choices = {"logistic", "normalized"}},
        {0},
    };
    if (!assign_all(flag, NULL, table, error)) return false;
    sprt->model = is_normalized ? ELO_NORMALIZED : ELO_LOGISTIC;
    if (is_normalized && fmax(fabs(sprt->elo0), fabs(sprt->elo1)) > MAX_NORMALIZED_ELO)
        return fail(error, "normalized bounds must be within %d of 0", MAX_NORMALIZED_ELO);
    return sprt->elo0 < sprt->elo1 || fail(error, "elo0 must be below elo1");
}

// 55, 55% and 0.55 are the same.
static bool read_min_score(MatchConfig *config, const char *text, Error *error) {
    Word number = word_of(text);
    bool has_sign = number.length && text[number.length - 1] == '%';
    number.length -= has_sign;
    config->has_min_score = setting_number(number, 0, 100, &config->min_score, error);
    if (!has_sign && config->min_score <= 1) config->min_score *= 100;
    return config->has_min_score;
}

static bool read_flag(MatchConfig *config, Flag flag, Error *error) {
    if (is_named(flag, "-sprt")) return config->has_sprt = read_sprt(&config->sprt, flag, error);
    if (is_named(flag, "-openings")) return read_openings(&config->openings, flag, error);
    if (is_named(flag, "-pgnin")) {
        if (config->input_count) return fail(error, "give it once, with all the files");
        config->inputs = flag.values;
        config->input_count = flag.count;
        return flag.count || fail(error, "a file must follow");
    }
    if (is_named(flag, "-resign") || is_named(flag, "-draw") || is_named(flag, "-maxmoves"))
        return fail(error, "there is no adjudication: every game is played to its end");
    const Setting table[] = {
        {"-rounds", &config->rounds, .most = MAX_ROUNDS},
        {"-concurrency", &config->concurrency, .least = 1, .most = MAX_CONCURRENCY},
        {"-srand", &config->seed, .most = INT64_MAX},
        {"-replay", &config->replayed_game, .least = 1, .most = INT64_MAX},
        {"-ratinginterval", &config->progress_games, .most = INT64_MAX},
        {"-tournament", .is_second = &config->is_gauntlet, .choices = {"roundrobin", "gauntlet"}},
        {"-pgnout", .path = &config->pgn_path},
        {"-json", .path = &config->report_paths[REPORT_JSON]},
        {"-csv", .path = &config->report_paths[REPORT_CSV]},
        {"-html", .path = &config->report_paths[REPORT_HTML]},
        {"-variant", .text = &config->variant},
        {"-event", .text = &config->event},
        {"-site", .text = &config->site},
        {"-quiet", .is_on = &config->is_quiet},
        {"-list", .is_on = &config->lists_games},
        {"-debug", .is_on = &config->is_debug},
        {"-use-affinity", .is_on = &config->uses_affinity},
        {"-recover", .is_on = &(bool){false}},
        {0},
    };
    const Setting *setting = setting_find(table, word_of(flag.name));
    const char *text = flag.count ? flag.values[0] : "";
    int taken = setting && setting->is_on ? 0 : 1;
    bool is_known = setting || is_named(flag, "-shard") || is_named(flag, "-minscore") ||
                    is_named(flag, "-games") || is_named(flag, "-repeat");
    if (!is_known) return fail(error, "no such flag; --help lists them");
    if (flag.count > taken) return fail(error, "unexpected %s", word_quote(word_of(flag.values[taken])).text);
    if (is_named(flag, "-tournament") && !strcmp(text, "round-robin"))
        text = "roundrobin"; // As in cutechess.
    if (setting) return setting_store(setting, text, error);
    if (is_named(flag, "-shard")) return shard_parse(text, &config->shard, error);
    if (is_named(flag, "-minscore")) return read_min_score(config, text, error);
    return !strcmp(text, "2") || (!flag.count && is_named(flag, "-repeat")) ||
           fail(error, "every opening is played twice; set the length with -rounds");
}

static bool check_config(const MatchConfig *config, Error *error) {
    int piped = 0;
    for (int kind = 0; kind < REPORT_KINDS; kind++)
        piped += config->report_paths[kind] && !strcmp(config->report_paths[kind], "-");
    if (piped > 1) return fail(error, "only one report can go to standard output");
    if (config->pgn_path && !strcmp(config->pgn_path, "-")) return fail(error, "-pgnout needs a file");
    if (config->input_count)
        return (!config->engine_count && config->shard.count == 1) ||
               fail(error, "-pgnin reads records, and goes with neither -engine nor -shard");
    if (config->replayed_game) return fail(error, "-replay needs -pgnin");
    if (config->lists_games) return fail(error, "-list needs -pgnin");
    if (config->engine_count < 2) return fail(error, "a match needs two engines or more; see --help");
    if (config->has_sprt && config->engine_count > 2)
        return fail(error, "-sprt compares exactly two engines");
    if (config->has_sprt && config->shard.count > 1)
        return fail(error, "a shard plays a fixed share; give -sprt when merging with -pgnin");
    return true;
}

bool config_parse(MatchConfig *config, int argc, char *const argv[], Error *error) {
    *config = (MatchConfig){.rounds = -1, .concurrency = 1, .shard = SHARD_WHOLE, .seed = DEFAULT_SEED};
    config->openings = (OpeningsConfig){.plies = -1, .start = 1};
    config->event = "isolde-match";
    config->site = "?";
    for (int index = 1; index < argc;) {
        Flag flag = take_flag(argc, argv, &index);
        if (is_named(flag, "-engine")) {
            if (!add_engine(config, flag, argc, argv, error)) return false;
        } else if (!is_named(flag, "-each") && !read_flag(config, flag, error)) {
            return fail(error, "%.40s: %s", flag.name, error->message);
        }
    }
    if (config->rounds < 0) config->rounds = config->has_sprt ? MAX_ROUNDS : DEFAULT_ROUNDS;
    return check_config(config, error);
}

void config_free(MatchConfig *config) {
    for (int i = 0; i < config->engine_count; i++) engine_config_free(&config->engines[i]);
}

FILE *config_console(const MatchConfig *config) {
    for (int kind = 0; kind < REPORT_KINDS; kind++)
        if (config->report_paths[kind] && !strcmp(config->report_paths[kind], "-")) return stderr;
    return stdout;
}
