#include "protocol/options.h"

#include <string.h>

#include "base/compiler.h"
#include "engine/networks.h"
#include "engine/registry.h"
#include "search/heuristic.h"
#include "search/textbook_agent.h"

#define EMPTY_TEXT "<empty>"

enum { MAX_MOVE_OVERHEAD_MS = 60000 };

typedef enum {
    OPTION_BUTTON,
    OPTION_CHECK,
    OPTION_SPIN,
    OPTION_STRING,
    OPTION_COMBO,
    OPTION_OPEN_COMBO, // Its list only suggests: the option itself judges the text.
} OptionType;

typedef struct {
    const char *text;
    int number; // A spin's value, a check's 0 or 1, or a combo's index.
} Value;

typedef struct {
    const char *name;
    OptionType type;
    bool (*set)(Session *session, Value value, Error *error); // Changes nothing where it fails.
    Value initial; // For the list alone: a new session must start so.
    int min, max;
    const char *(*choice)(int index); // A combo's list; NULL past the last.
} Option;

static bool set_variant(Session *session, Value value, Error *error) {
    if (!engine_set_variant(session->engine, value.text, error)) return false;
    session->position_lost = false;
    text_clear(&session->position_words);
    const Variant *variant = engine_game(session->engine)->variant;
    output_line(&session->output, "info string %s: %s", variant->name, variant->summary);
    return true;
}

static bool set_hash(Session *session, Value value, Error *error) {
    return engine_set_hash(session->engine, value.number, error);
}

static bool clear_hash(Session *session, UNUSED Value value, UNUSED Error *error) {
    engine_clear(session->engine);
    return true;
}

static bool set_threads(Session *session, Value value, Error *error) {
    return engine_set_threads(session->engine, value.number, error);
}

static bool set_multi_pv(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->multi_pv = value.number;
    return true;
}

static bool set_ponder(Session *session, Value value, UNUSED Error *error) {
    session->names_ponder_move = value.number;
    return true;
}

static bool set_move_overhead(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->move_overhead_ms = value.number;
    return true;
}

static bool set_own_book(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->own_book = value.number;
    return true;
}

static bool set_skill(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->skill = value.number;
    return true;
}

static bool set_show_wdl(Session *session, Value value, UNUSED Error *error) {
    session->shows_forecast = value.number;
    return true;
}

// The network lasts until the variant changes.
static bool set_eval_file(Session *session, Value value, Error *error) {
    Variant *variant = engine_variant(session->engine);
    bool is_built_in = !value.text || !*value.text || strcmp(value.text, EMPTY_TEXT) == 0;
    if (!(is_built_in ? networks_install_built_in(variant, error)
                      : networks_install_file(variant, value.text, error)))
        return false;
    engine_clear(session->engine);
    return true;
}

static bool set_notation(Session *session, Value value, UNUSED Error *error) {
    session->spelling = (Spelling)value.number;
    return true;
}

static const char *notation_name(int index) {
    static const char *const names[] = {"auto", "plain", "fairy"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

static bool set_algorithm(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->algorithm = (Algorithm)value.number;
    return true;
}

static bool set_heuristic(Session *session, Value value, Error *error) {
    Heuristic heuristic = heuristic_named(value.number);
    if (!heuristic_check(heuristic, engine_game(session->engine)->variant, error)) return false;
    engine_settings(session->engine)->heuristic = heuristic;
    return true;
}

static bool set_aggression(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->aggression = value.number;
    return true;
}

static bool set_seed(Session *session, Value value, UNUSED Error *error) {
    engine_settings(session->engine)->seed = value.number;
    return true;
}

static const Option options[] = {
    {"UCI_Variant", OPTION_OPEN_COMBO, set_variant, {.text = DEFAULT_VARIANT}, .choice = variant_common_name},
    {"Hash", OPTION_SPIN, set_hash, {.number = DEFAULT_HASH_MB}, .min = 1, .max = MAX_HASH_MB},
    {"Clear Hash", OPTION_BUTTON, .set = clear_hash},
    {"Threads", OPTION_SPIN, set_threads, {.number = 1}, .min = 1, .max = MAX_THREADS},
    {"MultiPV", OPTION_SPIN, set_multi_pv, {.number = 1}, .min = 1, .max = MAX_MOVES},
    {"Ponder", OPTION_CHECK, .set = set_ponder},
    {"Move Overhead",
     OPTION_SPIN,
     set_move_overhead,
     {.number = DEFAULT_MOVE_OVERHEAD_MS},
     .max = MAX_MOVE_OVERHEAD_MS},
    {"OwnBook", OPTION_CHECK, set_own_book, .initial = {.number = true}},
    {"Skill Level", OPTION_SPIN, set_skill, {.number = FULL_SKILL}, .max = FULL_SKILL},
    {"UCI_ShowWDL", OPTION_CHECK, .set = set_show_wdl},
    {"EvalFile", OPTION_STRING, set_eval_file, .initial = {.text = EMPTY_TEXT}},
    {"Notation", OPTION_COMBO, set_notation, {.text = "auto"}, .choice = notation_name},
    {"Algorithm", OPTION_COMBO, set_algorithm, {.text = "best"}, .choice = algorithm_name},
    {"Heuristic", OPTION_COMBO, set_heuristic, {.text = "best"}, .choice = heuristic_name},
    {"Aggression", OPTION_SPIN, set_aggression, {.number = DEFAULT_AGGRESSION}, .max = MAX_AGGRESSION},
    {"Seed", OPTION_SPIN, set_seed, .max = INT32_MAX},
};

static void describe_option(Text *text, const Option *option) {
    text_format(text, "option name %s type ", option->name);
    switch (option->type) {
    case OPTION_BUTTON: text_add(text, "button"); break;
    case OPTION_CHECK:
        text_format(text, "check default %s", option->initial.number ? "true" : "false");
        break;
    case OPTION_SPIN:
        text_format(text, "spin default %d min %d max %d", option->initial.number, option->min, option->max);
        break;
    case OPTION_STRING: text_format(text, "string default %s", option->initial.text); break;
    case OPTION_COMBO:
    case OPTION_OPEN_COMBO:
        text_format(text, "combo default %s", option->initial.text);
        for (int i = 0; option->choice(i); i++) text_format(text, " var %s", option->choice(i));
        break;
    }
    text_add(text, "\n");
}

void options_describe(Output *output) {
    for (int i = 0; i < COUNT_OF(options); i++) describe_option(&output->pending, &options[i]);
}

static bool read_check(Word word, int *number, Error *error) {
    *number = word_is(word, "true");
    return *number || word_is(word, "false") ||
           fail(error, "expected true or false, not %s", word_quote(word).text);
}

static bool read_spin(const Option *option, Word word, int *number, Error *error) {
    int64_t value;
    if (!word_to_int_within(word, option->min, option->max, &value, error)) return false;
    *number = (int)value;
    return true;
}

static bool read_combo(const Option *option, Word word, int *number, Error *error) {
    for (*number = 0; option->choice(*number); ++*number)
        if (word_is(word, option->choice(*number))) return true;
    fail(error, "%s is not one of:", word_quote(word).text);
    for (int i = 0; option->choice(i); i++) fail(error, "%s %s", error->message, option->choice(i));
    return false;
}

static bool read_number(const Option *option, Word word, int *number, Error *error) {
    if (option->type == OPTION_BUTTON || option->type == OPTION_STRING) return true;
    if (!word.length) return fail(error, "a value must follow");
    if (option->type == OPTION_CHECK) return read_check(word, number, error);
    if (option->type == OPTION_SPIN) return read_spin(option, word, number, error);
    return option->type != OPTION_COMBO || read_combo(option, word, number, error);
}

static bool set_option(Session *session, const Option *option, Word word, Error *error) {
    Text text = {0};
    text_add_word(&text, word);
    Value value = {.text = text.data};
    bool is_set = read_number(option, word, &value.number, error) && option->set(session, value, error);
    text_free(&text);
    return is_set || fail(error, "%s: %s", option->name, error->message);
}

// Whether `words` is the option's name and more, as where the word `value` was left out.
static bool begins_with_name(Word words, const Option *option) {
    const char *cursor = words.start;
    while (word_next(&cursor).length && cursor < words.start + words.length)
        if (word_is((Word){words.start, (size_t)(cursor - words.start)}, option->name)) return true;
    return false;
}

bool run_setoption(Session *session, const char *arguments, Error *error) {
    Word keyword = word_next(&arguments);
    if (!word_is(keyword, "name")) return fail(error, "expected name, not %s", word_quote(keyword).text);
    bool has_value;
    Word name = word_until(&arguments, "value", &has_value);
    if (!name.length) return fail(error, "an option's name must follow 'name'");
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (word_is(name, options[i].name))
            return set_option(session, &options[i], word_until(&arguments, NULL, NULL), error);
        if (!has_value && begins_with_name(name, &options[i]))
            return fail(error, "the word 'value' is missing from %s", word_quote(name).text);
    }
    output_line(&session->output, "info string WARNING: unknown option %s", word_quote(name).text);
    return true;
}
