#include "prove/flags.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/registry.h"

#define MOST_NODES INT64_C(1000000000000000)

typedef struct {
    const char *name;
    size_t offset;
    int64_t usual, least, most; // A text has 0 for `most`, and a flag that takes no value has 1.
} Flag;

#define FIELD(name) #name, .offset = offsetof(Flags, name)
static const Flag table[] = {
    {FIELD(variant)},
    {FIELD(fen)},
    {FIELD(expect)},
    {FIELD(guess)},
    {FIELD(out)},
    {FIELD(shard)},
    {FIELD(plies), 1, 0, MAX_SQUARES},
    {FIELD(all), 0, 0, 1},
    {FIELD(leaf), 100000, 1, MOST_NODES},
    {FIELD(think), 1000000, 1, MOST_NODES},
    {FIELD(hash), 256, 1, MAX_HASH_MB},
    {FIELD(threads), 1, 1, MAX_THREADS},
    {FIELD(concurrency), 1, 1, MAX_THREADS},
    {FIELD(limit), 10000000000, 1, MOST_NODES},
    {FIELD(seconds), 60, 1, INT32_MAX},
    {FIELD(samples), INT32_MAX, 2, INT32_MAX},
    {FIELD(seed), 1, 0, INT32_MAX},
    {FIELD(budget), 2000000, 1, MOST_NODES},
};

Flags flags_default(void) {
    Flags flags = {.variant = DEFAULT_VARIANT};
    for (int i = 0; i < COUNT_OF(table); i++)
        if (table[i].most) memcpy((char *)&flags + table[i].offset, &table[i].usual, sizeof(int64_t));
    return flags;
}

static const Flag *find_flag(const char *allowed, Word name) {
    for (int i = 0; i < COUNT_OF(table); i++) {
        if (!word_is(name, table[i].name)) continue;
        for (Word word; (word = word_next(&allowed)).length;)
            if (word_is(word, table[i].name)) return &table[i];
    }
    return NULL;
}

bool flags_set(Flags *flags, const char *allowed, Word name, const char *value, Error *error) {
    const Flag *flag = find_flag(allowed, name);
    if (!flag) return fail(error, "this command has no flag %s; try --help", word_quote(name).text);
    if (!value || !*value) return fail(error, "a value must follow --%s", flag->name);
    char *field = (char *)flags + flag->offset;
    if (!flag->most)
        return snprintf(field, FLAG_TEXT_SIZE, "%s", value) < FLAG_TEXT_SIZE ||
               fail(error, "the value of --%s is too long", flag->name);
    int64_t number;
    if (!word_to_int(word_of(value), &number) || number < flag->least || number > flag->most)
        return fail(error, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not %s", flag->name,
                    flag->least, flag->most, word_quote(word_of(value)).text);
    memcpy(field, &number, sizeof number);
    return true;
}

bool flags_parse(Flags *flags, const char *allowed, int count, char **arguments, Error *error) {
    flags->paths = arguments;
    for (int i = 0; i < count; i++) {
        if (arguments[i][0] != '-') {
            flags->paths[flags->path_count++] = arguments[i];
            continue;
        }
        Word name = word_of(arguments[i] + 1 + (arguments[i][1] == '-'));
        const Flag *flag = find_flag(allowed, name);
        const char *value = flag && flag->most == 1 ? "1" : ++i < count ? arguments[i] : NULL;
        if (!flags_set(flags, allowed, name, value, error)) return false;
    }
    return true;
}

void flags_write(const Flags *flags, const char *names, Text *text) {
    for (int i = 0; i < COUNT_OF(table); i++) {
        const char *name = table[i].name, *field = (const char *)flags + table[i].offset;
        if (!find_flag(names, word_of(name))) continue;
        int64_t number;
        memcpy(&number, field, sizeof number);
        if (table[i].most)
            text_format(text, "%s %" PRId64 "\n", name, number);
        else if (*field)
            text_format(text, "%s %s\n", name, field);
    }
}
