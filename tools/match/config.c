#include "match/config.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compiler.h"
#include "common/escape.h"
#include "pgn/pgn.h"

#define SEED_PLACEHOLDER "{seed}"
#define MIN_SECONDS 0.001
#define MAX_SECONDS 1e7
#define DEFAULT_SPRT ((Sprt){.elo0 = 0, .elo1 = 10, .alpha = 0.05, .beta = 0.05})

enum { SECOND_US = 1000 * 1000, DEFAULT_MARGIN_US = SECOND_US, DEFAULT_TIMEOUT_US = 30 * SECOND_US };
enum { DEFAULT_ROUNDS = 100, DEFAULT_SEED = 1 };

// What follows "key=", or NULL where the argument has another key.
static const char *argument_value(const char *argument, const char *key) {
    size_t length = strlen(key);
    return !strncmp(argument, key, length) && argument[length] == '=' ? argument + length + 1 : NULL;
}

static bool argument_integer(const char *text, int64_t least, int64_t most, int64_t *value, Error *error) {
    return word_to_int_within(word_of(text), least, most, value, error);
}

static bool argument_number(Word word, double least, double most, double *value, Error *error) {
    return (word_to_double(word, value) && *value >= least && *value <= most) ||
           fail(error, "expected a number from %.10g to %.10g, not %s", least, most, word_quote(word).text);
}

// `text` must be one of the two words.
static bool argument_choice(const char *text, const char *first, const char *second, bool *is_second,
                            Error *error) {
    *is_second = word_is(word_of(text), second);
    return *is_second || word_is(word_of(text), first) ||
           fail(error, "expected %s or %s, not %s", first, second, word_quote(word_of(text)).text);
}

static bool read_seconds(Word word, double least, int64_t *microseconds, Error *error) {
    double seconds;
    if (word.length > 1 && word.start[word.length - 1] == 's' && word.start[word.length - 2] != 'm')
        word.length--;
    if (!argument_number(word, least, MAX_SECONDS, &seconds, error))
        return fail(error, "%s (the unit is seconds)", error->message);
    *microseconds = llround(seconds * SECOND_US);
    return true;
}

// Cuts off the part of `rest` before `mark`. False where there is no such mark.
static bool cut_before(Word *rest, char mark, Word *part) {
    const char *found = memchr(rest->start, mark, rest->length);
    if (!found) return false;
    *part = (Word){rest->start, (size_t)(found - rest->start)};
    *rest = (Word){found + 1, rest->length - part->length - 1};
    return true;
}

// [moves/][minutes:]seconds[+increment], or inf.
static bool read_time_control(const char *text, TimeControl *control, Error *error) {
    control->move_us = control->clock_us = control->increment_us = control->moves_per_clock = 0;
    if (!strcmp(text, "inf")) return true;
    Word rest = word_of(text), part;
    double minutes = 0;
    if (cut_before(&rest, '/', &part) &&
        (!word_to_int(part, &control->moves_per_clock) || control->moves_per_clock < 1))
        return fail(error, "expected a number of moves before '/', not %s", word_quote(part).text);
    if (cut_before(&rest, ':', &part) && !argument_number(part, 0, MAX_SECONDS / 60, &minutes, error))
        return false;
    if (!cut_before(&rest, '+', &part))
        part = rest;
    else if (!read_seconds(rest, 0, &control->increment_us, error))
        return false;
    if (!read_seconds(part, 0, &control->clock_us, error)) return false;
    control->clock_us += llround(minutes * 60 * SECOND_US);
    if (!control->clock_us) control->clock_us = control->increment_us;
    return control->clock_us > 0 || fail(error, "the clock has no time on it");
}

static void forget_option(EngineConfig *engine, Word name) {
    char text[256];
    word_copy(name, text, sizeof text);
    UciSetup *setup = &engine->setup;
    int options = 0, seeds = 0;
    for (int i = 0; i < setup->option_count; i++)
        if (!word_is(setup->options[i].name, text)) setup->options[options++] = setup->options[i];
    for (int i = 0; i < engine->seed_count; i++)
        if (!word_is(engine->seed_options[i], text)) engine->seed_options[seeds++] = engine->seed_options[i];
    setup->option_count = options;
    engine->seed_count = seeds;
}

static bool add_option(EngineConfig *engine, const char *text, Error *error) {
    Word name = {text, strcspn(text, "=")};
    const char *value = text[name.length] ? text + name.length + 1 : NULL;
    if (!name.length) return fail(error, "the option has no name");
    if (strpbrk(text, "\r\n")) return fail(error, "an option must be one line");
    forget_option(engine, name);
    if (engine->setup.option_count + engine->seed_count == UCI_MAX_OPTIONS)
        return fail(error, "an engine may have at most %d options", UCI_MAX_OPTIONS);
    if (value && !strcmp(value, SEED_PLACEHOLDER))
        engine->seed_options[engine->seed_count++] = name;
    else
        engine->setup.options[engine->setup.option_count++] = (UciOption){name, value};
    return true;
}

static bool set_limit(TimeControl *control, const char *argument, Error *error) {
    const char *value;
    if ((value = argument_value(argument, "depth")) || (value = argument_value(argument, "plies")))
        return argument_integer(value, 1, INT32_MAX, &control->depth, error);
    if ((value = argument_value(argument, "nodes")))
        return argument_integer(value, 1, INT64_MAX, &control->nodes, error);
    if ((value = argument_value(argument, "tc"))) return read_time_control(value, control, error);
    if ((value = argument_value(argument, "st")))
        return read_time_control("inf", control, error) &&
               read_seconds(word_of(value), MIN_SECONDS, &control->move_us, error);
    if ((value = argument_value(argument, "timeout")))
        return read_seconds(word_of(value), MIN_SECONDS, &control->timeout_us, error);
    if ((value = argument_value(argument, "timemargin"))) {
        double milliseconds;
        if (!argument_number(word_of(value), 0, MAX_SECONDS * 1000, &milliseconds, error)) return false;
        control->margin_us = llround(milliseconds * 1000);
        return true;
    }
    return fail(error, "no such setting; --help lists them");
}

static bool set_engine_key(EngineConfig *engine, const char *argument, Error *error) {
    const char *value;
    if (!strncmp(argument, "option.", strlen("option.")))
        return add_option(engine, argument + strlen("option."), error);
    if ((value = argument_value(argument, "proto")))
        return argument_choice(value, "uci", "ugi", &engine->setup.speaks_ugi, error);
    if ((value = argument_value(argument, "startup")))
        return read_seconds(word_of(value), MIN_SECONDS, &engine->setup.startup_us, error);
    if ((value = argument_value(argument, "notation"))) {
        bool is_fairy;
        engine->has_notation = argument_choice(value, "plain", "fairy", &is_fairy, error);
        engine->setup.notation = is_fairy ? NOTATION_FAIRY : NOTATION_PLAIN;
        return engine->has_notation;
    }
    if ((value = argument_value(argument, "cmd"))) {
        engine->program = value;
    } else if ((value = argument_value(argument, "dir"))) {
        engine->folder = value;
    } else if ((value = argument_value(argument, "name"))) {
        escape_plain(engine->name, sizeof engine->name, word_of(value));
    } else if ((value = argument_value(argument, "args"))) {
        text_format(&engine->arguments, " %s", value);
    } else if ((value = argument_value(argument, "arg"))) {
        text_add(&engine->arguments, " ");
        escape_shell(&engine->arguments, value);
    } else {
        return set_limit(&engine->control, argument, error);
    }
    return true;
}

// Whether cmd= is the path of a program, from dir=. A bare name with no dir= is left to PATH.
static bool names_file(const EngineConfig *engine) {
    const char *program = engine->program;
    if (!engine->folder && !strpbrk(program, "/ ")) return false;
    Text path = {0};
    if (engine->folder && *engine->folder && *program != '/') text_format(&path, "%s/", engine->folder);
    text_add(&path, program);
    struct stat facts;
    bool is_file = stat(path.data, &facts) == 0 && S_ISREG(facts.st_mode) &&
                   (strchr(program, '/') || access(path.data, X_OK) == 0);
    text_free(&path);
    return is_file;
}

// With "./", neither PATH nor CDPATH is searched, and a leading '-' starts no flag.
static void add_path(Text *command, const char *path) {
    if (*path != '/' && strncmp(path, "./", 2) != 0) text_add(command, "./");
    escape_shell(command, path);
}

static void build_commands(EngineConfig *engine) {
    if (engine->folder) {
        text_add(&engine->given_command, "cd ");
        escape_shell(&engine->given_command, engine->folder);
        text_add(&engine->given_command, " && ");
        text_add(&engine->command, "cd ");
        add_path(&engine->command, engine->folder);
        text_add(&engine->command, " && ");
    }
    text_format(&engine->given_command, "%s%s", engine->program, text_string(&engine->arguments));
    bool needs_no_shell = !engine->folder && !engine->arguments.length && strchr(engine->program, '/');
    if (!needs_no_shell && names_file(engine))
        add_path(&engine->command, engine->program);
    else
        text_add(&engine->command, engine->program);
    text_add(&engine->command, text_string(&engine->arguments));
    engine->setup.command = engine->command.data;
}

// Checks that the settings are complete, and builds the shell command.
static bool finish_engine(EngineConfig *engine, Error *error) {
    const TimeControl *control = &engine->control;
    if (!engine->program || !*engine->program) return fail(error, "cmd= is missing");
    if (!control->depth && !control->nodes && !control->move_us && !control->clock_us)
        return fail(error, "it needs a limit: tc=, st=, depth= or nodes=");
    build_commands(engine);
    if (!engine->has_notation)
        engine->setup.notation = engine->setup.speaks_ugi ? NOTATION_PLAIN : NOTATION_FAIRY;
    return true;
}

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

static bool name_argument(const char *argument, Error *error) {
    return fail(error, "%s: %s", word_quote(word_of(argument)).text, error->message);
}

static bool set_all(EngineConfig *engine, Flag flag, Error *error) {
    for (int i = 0; i < flag.count; i++)
        if (!set_engine_key(engine, flag.values[i], error)) return name_argument(flag.values[i], error);
    return true;
}

// An engine's own settings override those of -each, wherever that stands.
static bool add_engine(MatchConfig *config, Flag own, int argc, char *const argv[], Error *error) {
    if (config->engine_count == MAX_PLAYERS) return fail(error, "at most %d engines can play", MAX_PLAYERS);
    EngineConfig *engine = &config->engines[config->engine_count++];
    *engine = (EngineConfig){.setup.startup_us = DEFAULT_TIMEOUT_US,
                             .control = {.margin_us = DEFAULT_MARGIN_US, .timeout_us = DEFAULT_TIMEOUT_US}};
    for (int index = 1; index < argc;) {
        Flag flag = take_flag(argc, argv, &index);
        if (is_named(flag, "-each") && !set_all(engine, flag, error))
            return fail(error, "-each: %s", error->message);
    }
    return (set_all(engine, own, error) && finish_engine(engine, error)) ||
           fail(error, "engine %d: %s", config->engine_count, error->message);
}

static bool set_opening_key(OpeningsConfig *openings, const char *argument, Error *error) {
    const char *value;
    if ((value = argument_value(argument, "file"))) {
        openings->path = value;
        if (!openings->has_format) openings->is_pgn = pgn_is_file_name(value);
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

static bool read_sprt(MatchConfig *config, Flag flag, Error *error) {
    Sprt *sprt = &config->sprt;
    config->has_sprt = true;
    *sprt = DEFAULT_SPRT;
    for (int i = 0; i < flag.count; i++)
        if (!set_sprt_key(sprt, flag.values[i], error)) return name_argument(flag.values[i], error);
    if (sprt->model == ELO_NORMALIZED && fmax(fabs(sprt->elo0), fabs(sprt->elo1)) > MAX_NORMALIZED_ELO)
        return fail(error, "normalized bounds must be within %d of 0", MAX_NORMALIZED_ELO);
    return sprt->elo0 < sprt->elo1 || fail(error, "elo0 must be below elo1");
}

// 55, 55% and 0.55 are the same.
static bool read_min_score(MatchConfig *config, const char *text, Error *error) {
    Word number = word_of(text);
    bool has_sign = number.length && text[number.length - 1] == '%';
    number.length -= has_sign;
    config->has_min_score = argument_number(number, 0, 100, &config->min_score, error);
    if (!has_sign && config->min_score <= 1) config->min_score *= 100;
    return config->has_min_score;
}

static const char *path_of(const char *argument) {
    const char *value = argument_value(argument, "file");
    return value ? value : argument;
}

static bool read_path(const char **path, const char *text, Error *error) {
    *path = path_of(text);
    return **path || fail(error, "the file has no name");
}

static bool read_text(const char **field, const char *text, Error *error) {
    *field = text;
    return *text || fail(error, "a value must follow");
}

static bool read_single_value(MatchConfig *config, Flag flag, Error *error) {
    const char *text = flag.count ? flag.values[0] : "";
    if (is_named(flag, "-rounds")) return argument_integer(text, 0, MAX_ROUNDS, &config->rounds, error);
    if (is_named(flag, "-concurrency"))
        return argument_integer(text, 1, MAX_CONCURRENCY, &config->concurrency, error);
    if (is_named(flag, "-srand")) return argument_integer(text, 0, INT64_MAX, &config->seed, error);
    if (is_named(flag, "-replay")) return argument_integer(text, 1, INT64_MAX, &config->replayed_game, error);
    if (is_named(flag, "-ratinginterval"))
        return argument_integer(text, 0, INT64_MAX, &config->progress_games, error);
    if (is_named(flag, "-tournament"))
        return argument_choice(strcmp(text, "round-robin") ? text : "roundrobin", "roundrobin", "gauntlet",
                               &config->is_gauntlet, error);
    if (is_named(flag, "-shard")) return shard_parse(text, &config->shard, error);
    if (is_named(flag, "-minscore")) return read_min_score(config, text, error);
    if (is_named(flag, "-pgnout")) return read_path(&config->pgn_path, text, error);
    if (is_named(flag, "-json")) return read_path(&config->report_paths[REPORT_JSON], text, error);
    if (is_named(flag, "-csv")) return read_path(&config->report_paths[REPORT_CSV], text, error);
    if (is_named(flag, "-html")) return read_path(&config->report_paths[REPORT_HTML], text, error);
    if (is_named(flag, "-games") || is_named(flag, "-repeat"))
        return !strcmp(text, "2") || (!flag.count && is_named(flag, "-repeat")) ||
               fail(error, "every opening is played twice; set the length with -rounds");
    if (is_named(flag, "-variant")) return read_text(&config->variant, text, error);
    if (is_named(flag, "-event")) return read_text(&config->event, text, error);
    if (is_named(flag, "-site")) return read_text(&config->site, text, error);
    if (is_named(flag, "-resign") || is_named(flag, "-draw") || is_named(flag, "-maxmoves"))
        return fail(error, "there is no adjudication: every game is played to its end");
    return fail(error, "no such flag; --help lists them");
}

static bool read_switch(MatchConfig *config, Flag flag) {
    if (is_named(flag, "-quiet")) return config->is_quiet = true;
    if (is_named(flag, "-list")) return config->lists_games = true;
    if (is_named(flag, "-debug")) return config->is_debug = true;
    if (is_named(flag, "-use-affinity")) return config->uses_affinity = true;
    return is_named(flag, "-recover");
}

static bool read_flag(MatchConfig *config, Flag flag, Error *error) {
    if (is_named(flag, "-sprt")) return read_sprt(config, flag, error);
    if (is_named(flag, "-openings")) {
        for (int i = 0; i < flag.count; i++)
            if (!set_opening_key(&config->openings, flag.values[i], error))
                return name_argument(flag.values[i], error);
        return flag.count || fail(error, "file= or plies= must follow");
    }
    if (is_named(flag, "-pgnin")) {
        if (config->input_count) return fail(error, "give it once, with all the files");
        config->inputs = flag.values;
        config->input_count = flag.count;
        return flag.count || fail(error, "a file must follow");
    }
    bool is_switch = read_switch(config, flag);
    if (!is_switch && !read_single_value(config, flag, error)) return false;
    int taken = is_switch ? 0 : 1;
    return flag.count <= taken || fail(error, "unexpected %s", word_quote(word_of(flag.values[taken])).text);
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
    for (int i = 0; i < config->engine_count; i++) {
        text_free(&config->engines[i].arguments);
        text_free(&config->engines[i].command);
        text_free(&config->engines[i].given_command);
    }
}

const char *config_input(const MatchConfig *config, int index) {
    assert(index >= 0 && index < config->input_count);
    return path_of(config->inputs[index]);
}

FILE *config_console(const MatchConfig *config) {
    for (int kind = 0; kind < REPORT_KINDS; kind++)
        if (config->report_paths[kind] && !strcmp(config->report_paths[kind], "-")) return stderr;
    return stdout;
}
