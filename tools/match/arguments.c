#include "match/arguments.h"

#include <math.h>
#include <string.h>

#include "common/escape.h"

#define SEED_PLACEHOLDER "{seed}"
#define MAX_SECONDS 1e7

enum { SECOND_US = 1000 * 1000 };

const char *argument_value(const char *argument, const char *key) {
    size_t length = strlen(key);
    return !strncmp(argument, key, length) && argument[length] == '=' ? argument + length + 1 : NULL;
}

bool argument_integer(const char *text, int64_t least, int64_t most, int64_t *value, Error *error) {
    return word_to_int_within(word_of(text), least, most, value, error);
}

bool argument_number(Word word, double least, double most, double *value, Error *error) {
    return (word_to_double(word, value) && *value >= least && *value <= most) ||
           fail(error, "expected a number from %.10g to %.10g, not %s", least, most, word_quote(word).text);
}

bool argument_choice(const char *text, const char *first, const char *second, bool *is_second, Error *error) {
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
static bool read_clock(const char *text, TimeControl *control, Error *error) {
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

static void forget_option(Entrant *entrant, Word name) {
    char text[256];
    word_copy(name, text, sizeof text);
    UciSetup *setup = &entrant->setup;
    int options = 0, seeds = 0;
    for (int i = 0; i < setup->option_count; i++)
        if (!word_is(setup->options[i].name, text)) setup->options[options++] = setup->options[i];
    for (int i = 0; i < entrant->seed_count; i++)
        if (!word_is(entrant->seed_options[i], text))
            entrant->seed_options[seeds++] = entrant->seed_options[i];
    setup->option_count = options;
    entrant->seed_count = seeds;
}

static bool add_option(Entrant *entrant, const char *text, Error *error) {
    Word name = {text, strcspn(text, "=")};
    const char *value = text[name.length] ? text + name.length + 1 : NULL;
    if (!name.length) return fail(error, "the option has no name");
    if (strpbrk(text, "\r\n")) return fail(error, "an option must be one line");
    forget_option(entrant, name);
    if (entrant->setup.option_count + entrant->seed_count == UCI_MAX_OPTIONS)
        return fail(error, "an engine may have at most %d options", UCI_MAX_OPTIONS);
    if (value && !strcmp(value, SEED_PLACEHOLDER))
        entrant->seed_options[entrant->seed_count++] = name;
    else
        entrant->setup.options[entrant->setup.option_count++] = (UciOption){name, value};
    return true;
}

Entrant entrant_default(void) {
    return (Entrant){.setup.startup_us = 30 * SECOND_US,
                     .control = {.margin_us = SECOND_US, .timeout_us = 30 * SECOND_US}};
}

static bool set_limit(TimeControl *control, const char *argument, Error *error) {
    const char *value;
    if ((value = argument_value(argument, "depth")) || (value = argument_value(argument, "plies")))
        return argument_integer(value, 1, INT32_MAX, &control->depth, error);
    if ((value = argument_value(argument, "nodes")))
        return argument_integer(value, 1, INT64_MAX, &control->nodes, error);
    if ((value = argument_value(argument, "tc"))) return read_clock(value, control, error);
    if ((value = argument_value(argument, "st")))
        return read_clock("inf", control, error) &&
               read_seconds(word_of(value), 0.001, &control->move_us, error);
    if ((value = argument_value(argument, "timeout")))
        return read_seconds(word_of(value), 0.001, &control->timeout_us, error);
    if ((value = argument_value(argument, "timemargin"))) {
        double milliseconds;
        if (!argument_number(word_of(value), 0, MAX_SECONDS * 1000, &milliseconds, error)) return false;
        control->margin_us = llround(milliseconds * 1000);
        return true;
    }
    return fail(error, "no such setting; --help lists them");
}

bool entrant_set(Entrant *entrant, const char *argument, Error *error) {
    const char *value;
    if (!strncmp(argument, "option.", strlen("option.")))
        return add_option(entrant, argument + strlen("option."), error);
    if ((value = argument_value(argument, "proto")))
        return argument_choice(value, "uci", "ugi", &entrant->setup.speaks_ugi, error);
    if ((value = argument_value(argument, "startup")))
        return read_seconds(word_of(value), 0.001, &entrant->setup.startup_us, error);
    if ((value = argument_value(argument, "notation"))) {
        bool is_fairy;
        entrant->has_notation = argument_choice(value, "plain", "fairy", &is_fairy, error);
        entrant->setup.notation = is_fairy ? NOTATION_FAIRY : NOTATION_PLAIN;
        return entrant->has_notation;
    }
    if ((value = argument_value(argument, "cmd"))) {
        entrant->program = value;
    } else if ((value = argument_value(argument, "dir"))) {
        entrant->folder = value;
    } else if ((value = argument_value(argument, "name"))) {
        escape_plain(entrant->name, sizeof entrant->name, word_of(value));
    } else if ((value = argument_value(argument, "args"))) {
        text_format(&entrant->arguments, " %s", value);
    } else if ((value = argument_value(argument, "arg"))) {
        text_add(&entrant->arguments, " ");
        escape_shell(&entrant->arguments, value);
    } else {
        return set_limit(&entrant->control, argument, error);
    }
    return true;
}

bool entrant_finish(Entrant *entrant, Error *error) {
    const TimeControl *control = &entrant->control;
    if (!entrant->program || !*entrant->program) return fail(error, "cmd= is missing");
    if (!control->depth && !control->nodes && !control->move_us && !control->clock_us)
        return fail(error, "it needs a limit: tc=, st=, depth= or nodes=");
    if (entrant->folder) {
        text_add(&entrant->command, "cd ");
        escape_shell(&entrant->command, entrant->folder);
        text_add(&entrant->command, " && ");
    }
    text_format(&entrant->command, "%s%s", entrant->program, text_string(&entrant->arguments));
    entrant->setup.command = entrant->command.data;
    if (!entrant->has_notation)
        entrant->setup.notation = entrant->setup.speaks_ugi ? NOTATION_PLAIN : NOTATION_FAIRY;
    return true;
}
