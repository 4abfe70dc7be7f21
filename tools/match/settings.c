#include "match/settings.h"

#include <math.h>
#include <string.h>

const char *setting_value(const char *argument, const char *name) {
    size_t length = strlen(name);
    return !strncmp(argument, name, length) && argument[length] == '=' ? argument + length + 1 : NULL;
}

const char *setting_path(const char *argument) {
    const char *value = setting_value(argument, "file");
    return value ? value : argument;
}

bool setting_number(Word word, double low, double high, double *value, Error *error) {
    return (word_to_double(word, value) && *value >= low && *value <= high) ||
           fail(error, "expected a number from %.10g to %.10g, not %s", low, high, word_quote(word).text);
}

bool setting_seconds(Word word, double least, int64_t *microseconds, Error *error) {
    double seconds;
    if (word.length > 1 && word.start[word.length - 1] == 's' && word.start[word.length - 2] != 'm')
        word.length--;
    if (!setting_number(word, least, MAX_SECONDS, &seconds, error))
        return fail(error, "%s (the unit is seconds)", error->message);
    *microseconds = llround(seconds * SECOND_US);
    return true;
}

const Setting *setting_find(const Setting *table, Word name) {
    for (; table->name; table++)
        if (strlen(table->name) == name.length && !strncmp(name.start, table->name, name.length))
            return table;
    return NULL;
}

bool setting_store(const Setting *setting, const char *value, Error *error) {
    Word word = word_of(value);
    if (setting->is_on) return *setting->is_on = true;
    if (setting->integer)
        return word_to_int_within(word, setting->least, setting->most, setting->integer, error);
    if (setting->number) return setting_number(word, setting->low, setting->high, setting->number, error);
    if (setting->seconds_us) return setting_seconds(word, 0.001, setting->seconds_us, error);
    if (setting->text) return *(*setting->text = value) || fail(error, "a value must follow");
    if (setting->path) return *(*setting->path = setting_path(value)) || fail(error, "the file has no name");
    *setting->is_second = word_is(word, setting->choices[1]);
    return *setting->is_second || word_is(word, setting->choices[0]) ||
           fail(error, "expected %s or %s, not %s", setting->choices[0], setting->choices[1],
                word_quote(word).text);
}

bool setting_assign(const Setting *table, const char *argument, Error *error) {
    const char *equals = strchr(argument, '=');
    const Setting *setting =
        equals ? setting_find(table, (Word){argument, (size_t)(equals - argument)}) : NULL;
    return setting ? setting_store(setting, equals + 1, error)
                   : fail(error, "no such setting; --help lists them");
}
