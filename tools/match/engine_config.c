#include "match/engine_config.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/escape.h"
#include "match/settings.h"

// The margin covers the pipes, the scheduler and a wrapper's own work on every move, and the reserve covers a
// rare longer delay. An engine that is late by habit soon uses the reserve up.
enum { LEAST_MARGIN_US = 25 * 1000, MOST_MARGIN_US = 100 * 1000, DEFAULT_RESERVE_US = 200 * 1000 };
enum { DEFAULT_TIMEOUT_US = 30 * SECOND_US };

void engine_config_init(EngineConfig *engine) {
    *engine = (EngineConfig){.setup = {.checks_options = true, .startup_us = DEFAULT_TIMEOUT_US},
                             .control = {.reserve_us = DEFAULT_RESERVE_US, .timeout_us = DEFAULT_TIMEOUT_US}};
}

void engine_config_free(EngineConfig *engine) {
    text_free(&engine->arguments);
    text_free(&engine->command);
    text_free(&engine->given_command);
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
    if (cut_before(&rest, ':', &part) && !setting_number(part, 0, MAX_SECONDS / 60.0, &minutes, error))
        return false;
    if (!cut_before(&rest, '+', &part))
        part = rest;
    else if (!setting_seconds(rest, 0, &control->increment_us, error))
        return false;
    if (!setting_seconds(part, 0, &control->clock_us, error)) return false;
    control->clock_us += llround(minutes * 60 * SECOND_US);
    if (!control->clock_us) control->clock_us = control->increment_us;
    return control->clock_us > 0 || fail(error, "the clock has no time on it");
}

static bool read_margin(const char *text, TimeControl *control, Error *error) {
    double milliseconds;
    if (!setting_number(word_of(text), 0, MAX_SECONDS * 1000.0, &milliseconds, error)) return false;
    control->margin_us = llround(milliseconds * 1000);
    control->reserve_us = 0;
    return true;
}

// Replaces any earlier option of this name. A seed starts as 1, so that the engine can refuse its name.
static bool add_option(UciSetup *setup, const char *text, Error *error) {
    UciOption option = {.name = {text, strcspn(text, "=")}};
    if (!option.name.length) return fail(error, "the option has no name");
    if (strpbrk(text, "\r\n")) return fail(error, "an option must be one line");
    if (text[option.name.length]) option.value = text + option.name.length + 1;
    option.is_seed = option.value && !strcmp(option.value, "{seed}");
    if (option.is_seed) option.value = "1";
    char name[256];
    word_copy(option.name, name, sizeof name);
    int count = 0;
    for (int i = 0; i < setup->option_count; i++)
        if (!word_is(setup->options[i].name, name)) setup->options[count++] = setup->options[i];
    if (count == UCI_MAX_OPTIONS)
        return fail(error, "an engine may have at most %d options", UCI_MAX_OPTIONS);
    setup->options[count] = option;
    setup->option_count = count + 1;
    return true;
}

bool engine_config_set(EngineConfig *engine, const char *argument, Error *error) {
    TimeControl *control = &engine->control;
    UciSetup *setup = &engine->setup;
    const Setting table[] = {
        {"depth", &control->depth, .least = 1, .most = INT32_MAX},
        {"plies", &control->depth, .least = 1, .most = INT32_MAX},
        {"nodes", &control->nodes, .least = 1, .most = INT64_MAX},
        {"st", .seconds_us = &control->move_us},
        {"timeout", .seconds_us = &control->timeout_us},
        {"startup", .seconds_us = &setup->startup_us},
        {"cmd", .text = &engine->program},
        {"proto", .is_second = &setup->speaks_ugi, .choices = {"uci", "ugi"}},
        {"notation", .is_second = &engine->is_fairy, .choices = {"plain", "fairy"}},
        {"checkoptions", .is_second = &setup->checks_options, .choices = {"false", "true"}},
        {0},
    };
    const char *value;
    if (!strncmp(argument, "option.", strlen("option.")))
        return add_option(setup, argument + strlen("option."), error);
    if ((value = setting_value(argument, "tc"))) return read_time_control(value, control, error);
    if ((value = setting_value(argument, "timemargin"))) return read_margin(value, control, error);
    if (setting_value(argument, "st")) read_time_control("inf", control, error);
    if (setting_value(argument, "notation")) engine->has_notation = true;
    if ((value = setting_value(argument, "dir"))) {
        engine->folder = value;
    } else if ((value = setting_value(argument, "name"))) {
        escape_plain(engine->name, sizeof engine->name, word_of(value));
    } else if ((value = setting_value(argument, "args"))) {
        text_format(&engine->arguments, " %s", value);
    } else if ((value = setting_value(argument, "arg"))) {
        text_add(&engine->arguments, " ");
        escape_shell(&engine->arguments, value);
    } else {
        return setting_assign(table, argument, error);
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

bool engine_config_finish(EngineConfig *engine, Error *error) {
    TimeControl *control = &engine->control;
    int64_t margin_us = LEAST_MARGIN_US + control->move_us / 4;
    if (control->reserve_us) control->margin_us = margin_us < MOST_MARGIN_US ? margin_us : MOST_MARGIN_US;
    if (!engine->program) return fail(error, "cmd= is missing");
    if (!control->depth && !control->nodes && !control->move_us && !control->clock_us)
        return fail(error, "it needs a limit: tc=, st=, depth= or nodes=");
    build_commands(engine);
    bool is_fairy = engine->has_notation ? engine->is_fairy : !engine->setup.speaks_ugi;
    engine->setup.notation = is_fairy ? NOTATION_FAIRY : NOTATION_PLAIN;
    return true;
}
