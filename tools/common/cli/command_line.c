#include "common/cli/command_line.h"

#include <stdio.h>
#include <string.h>

static bool is_exactly(Word word, const char *text) {
    return word.length == strlen(text) && !memcmp(word.start, text, word.length);
}

const Flag *flag_find(FlagSet set, Word name) {
    for (const Flag *flag = set.flags; flag < set.flags + set.count; flag++) {
        if (!is_exactly(name, flag->name)) continue;
        for (Word word; (word = word_next(&set.allowed)).length;)
            if (is_exactly(word, flag->name)) return flag;
    }
    return NULL;
}

static bool store(const Flag *flag, const char *value, Error *error) {
    if (!value || !*value) return fail(error, "a value must follow");
    if (flag->number) return word_to_int_within(word_of(value), flag->least, flag->most, flag->number, error);
    if (flag->shard) return shard_parse(value, flag->shard, error);
    if (flag->copy)
        return snprintf(flag->copy, FLAG_TEXT_SIZE, "%s", value) < FLAG_TEXT_SIZE ||
               fail(error, "the value is too long");
    *flag->text = value;
    return true;
}

bool flag_set(const Flag *flag, const char *value, Error *error) {
    return store(flag, value, error) || fail(error, "--%s: %s", flag->name, error->message);
}

// Leaves `*cursor` on the last argument that it used.
static bool read_flag(FlagSet set, char ***cursor, Error *error) {
    const char *argument = **cursor, *end = argument + strcspn(argument, "=");
    const Flag *flag =
        argument[1] == '-' ? flag_find(set, (Word){argument + 2, (size_t)(end - argument) - 2}) : NULL;
    if (!flag)
        return fail(error, "this command has no flag %s; try --help", word_quote(word_of(argument)).text);
    if (!flag->is_on && *end) return flag_set(flag, end + 1, error);
    if (!flag->is_on) {
        const char *value = *++*cursor;
        return flag_set(flag, value && strncmp(value, "--", 2) != 0 ? value : NULL, error);
    }
    *flag->is_on = true;
    return !*end || fail(error, "--%s takes no value", flag->name);
}

bool command_line_read(FlagSet set, char **arguments, int *operands, Error *error) {
    for (char **cursor = arguments; *cursor; cursor++) {
        if (**cursor == '-') {
            if (!read_flag(set, &cursor, error)) return false;
        } else if (operands) {
            arguments[(*operands)++] = *cursor;
        } else {
            return fail(error, "this command does not take %s", word_quote(word_of(*cursor)).text);
        }
    }
    return true;
}
