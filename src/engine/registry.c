#include "engine/registry.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "engine/networks.h"
#include "search/instance.h"

#define GAME(name, bits, header) extern const GameInstance name##_instance;
#include "games/list.h"
#undef GAME

static const struct {
    const GameInstance *instance;
    int bits;
} games[] = {
#define GAME(name, bits, header) {&name##_instance, bits},
#include "games/list.h"
#undef GAME
};

// A game on a board, with its start.
typedef struct {
    const char *name;
    const char *family; // The name in its GameInfo.
    int width, height;
    const char *start_fen; // NULL for an empty board.
    char letter;           // 0 for the game's own.
} Setup;

static const Setup named_setups[] = {
    {"udacity11x9", "udacity", 11, 9, NULL, 0},
    {"joust", "knight", 8, 8, "8/8/8/4n3/3N4/8/8/8 w - - 0 1", 0},
    {"snailtrail", "king", 7, 7, "6p/7/7/7/7/7/P6 w - - 0 1", 'P'},
    {"castle", "queen", 9, 9, "9/9/2**1**2/2*3*2/9/2*3*2/2**1**2/9/9 w - - 0 1", 0},
    {"cross", "queen", 7, 7, "7/7/2*1*2/3*3/2*1*2/7/7 w - - 0 1", 0},
    {"isolation", "isola", 6, 8, "3p2/6/6/6/6/6/6/2P3 w - - 0 1", 0},
    {"isolation7x7", "isola", 7, 7, "3p3/7/7/7/7/7/3P3 w - - 0 1", 0},
    {"tictactoe", "tictactoe", 3, 3, NULL, 0},
    {"quarto", "quarto", 4, 4, NULL, 0},
    {"quartofree", "quartofree", 4, 4, NULL, 0},
    {"bonzee", "bonzee", 9, 5, "ppppppppp/ppppppppp/PPPP1pppp/PPPPPPPPP/PPPPPPPPP w - - 0 1", 0},
};

// The sized variants that the UCI_Variant option lists. Any other size works without being listed.
static const char *const common_sized_names[] = {
    "queen7x7",  "queen5x5",    "queen6x6",         "queen8x8",   "queen7x7corners",   "queen8x8corners",
    "skid7x7",   "knight7x7",   "knight7x7corners", "knight11x9", "knight11x9corners", "king7x7",
    "knight9x9", "sumo7x7",     "swap7x7",          "trail7x7",   "forcefield7x7",     "shortskid7x7",
    "impact9x9", "tworooks7x7", "twoqueens7x7",     "isola9x9",   "isola7x7",          "isola8x6",
};

const char *variant_common_name(int index) {
    if (index < COUNT_OF(common_sized_names)) return common_sized_names[index];
    index -= COUNT_OF(common_sized_names);
    return index < COUNT_OF(named_setups) ? named_setups[index].name : NULL;
}

// The games that take any size, each as its widest instance has it. NULL past the last.
static const GameInfo *sized_game(int index) {
    for (int row = 0; row < COUNT_OF(games); row++)
        for (const GameInfo *info = games[row].instance->ops->info; info; info = info->sibling)
            if (info->takes_any_size && games[row].bits == 128 && index-- == 0) return info;
    return NULL;
}

const char *variant_sized_family(int index) {
    const GameInfo *info = sized_game(index);
    return !info ? NULL : info->prefix ? info->prefix : info->name;
}

const char *variant_piece_type(int index) {
    const GameInfo *info;
    for (int i = 0; (info = sized_game(i)); i++)
        if (info->start == START_ONE_TO_PLACE && index-- == 0) return info->name;
    return NULL;
}

static int most_squares(const GameInfo *info) {
    return info->most_squares ? info->most_squares : MAX_SQUARES;
}

typedef struct {
    const GameInstance *instance;
    const GameInfo *info;
} Choice;

// The first instance whose bitboards hold the board, or with `wide` the last. Empty where the build's GAMES
// left the game out.
static Choice find_instance(const Setup *setup, bool wide) {
    Choice found = {0};
    for (int row = 0; row < COUNT_OF(games); row++) {
        const GameInfo *info = games[row].instance->ops->info;
        while (info && strcmp(info->name, setup->family) != 0) info = info->sibling;
        if (!info) continue;
        found = (Choice){games[row].instance, info};
        if (!wide && setup->width <= 8 && setup->height <= 8 &&
            setup->width * setup->height <= most_squares(info))
            break;
    }
    return found;
}

// Reads a number of up to three digits with no leading zero; 0 where there is none.
static int read_side(const char **cursor) {
    int side = 0;
    if (**cursor == '0') return 0;
    for (int digits = 0; digits < 3 && isdigit((unsigned char)**cursor); digits++)
        side = 10 * side + *(*cursor)++ - '0';
    return side;
}

static bool parse_sized_name(const char *name, Setup *setup, bool *corners) {
    const char *family;
    for (int i = 0; (family = variant_sized_family(i)); i++) {
        size_t length = strlen(family);
        if (strncasecmp(name, family, length) != 0 || !isdigit((unsigned char)name[length])) continue;
        const char *cursor = name + length;
        *setup = (Setup){.name = name, .family = sized_game(i)->name, .width = read_side(&cursor)};
        if (tolower((unsigned char)*cursor) != 'x') return false;
        cursor++;
        setup->height = read_side(&cursor);
        *corners = strcasecmp(cursor, "corners") == 0;
        return setup->width && setup->height && (*corners || !*cursor);
    }
    return false;
}

// Ends the message in `error` with every game that there is. Always false.
static bool list_games(Error *error) {
    if (!variant_sized_family(0)) return fail(error, "%s in this build", error->message); // By its GAMES.
    fail(error, "%s: try %s", error->message, variant_sized_family(0));
    for (int i = 1; variant_sized_family(i); i++)
        fail(error, "%s%s%s", error->message, variant_sized_family(i + 1) ? ", " : " or ",
             variant_sized_family(i));
    fail(error, "%s with a size, as in queen7x7 or knight8x8corners, or one of", error->message);
    for (int i = 0; i < COUNT_OF(named_setups); i++)
        fail(error, "%s%s %s", error->message, i ? "," : "", named_setups[i].name);
    return false;
}

static bool find_setup(const char *name, Setup *setup, bool *corners, Error *error) {
    *corners = false;
    for (int i = 0; i < COUNT_OF(named_setups); i++) {
        *setup = named_setups[i];
        if (strcasecmp(name, setup->name) == 0) return true;
    }
    if (!parse_sized_name(name, setup, corners)) {
        fail(error, "unknown variant '%.40s'", name);
        return list_games(error);
    }
    const GameInfo *widest = find_instance(setup, true).info;
    assert(widest);
    int most = most_squares(widest);
    if (min_int(setup->width, setup->height) >= MIN_SIDE &&
        max_int(setup->width, setup->height) <= MAX_SIDE && setup->width * setup->height <= most)
        return true;
    fail(error, "the board of '%s' is out of range, as each side runs from %d to %d, with at most %d squares",
         name, MIN_SIDE, MAX_SIDE, most);
    return list_games(error);
}

static void write_start(Variant *variant, const Setup *setup, Start start, bool corners) {
    int width = setup->width, height = setup->height;
    Diagram diagram = diagram_empty(width, height);
    char first = variant->letter, second = (char)tolower(first);
    if (corners) {
        int top_left = (height - 1) * width, bottom_right = width - 1;
        diagram.cells[top_left] = first;
        diagram.cells[bottom_right] = second;
        if (start == START_TWO_TO_PLACE) diagram.cells[width * height - 1] = first, diagram.cells[0] = second;
    } else if (start == START_SIDE_EDGES) {
        int left = (height - 1) / 2 * width, right = width * height - 1 - left;
        diagram.cells[left] = first;
        diagram.cells[right] = second;
    }
    if (setup->start_fen)
        snprintf(variant->start_fen, sizeof variant->start_fen, "%s", setup->start_fen);
    else
        diagram_format(&diagram, variant->start_fen);
}

static Variant *open_variant(const char *name, bool wide, Error *error) {
    Setup setup;
    bool corners;
    if (!find_setup(name, &setup, &corners, error)) return NULL;
    Choice choice = find_instance(&setup, wide);
    const GameInfo *info = choice.info;
    if (!info) {
        fail(error, "this build leaves out the game of '%s'", name);
        return NULL;
    }
    Variant *variant = calloc(1, sizeof *variant);
    if (variant) {
        for (int i = 0; name[i]; i++) variant->name[i] = (char)tolower((unsigned char)name[i]);
        variant->summary = info->summary;
        variant->family = info->name;
        variant->width = setup.width;
        variant->height = setup.height;
        variant->letter = (char)(setup.letter ? setup.letter : info->letter);
        write_start(variant, &setup, info->start, corners);
        variant->instance = choice.instance;
        variant->ops = variant->instance->ops;
        variant->rules = variant->ops->create_rules(variant);
    }
    if (variant && variant->rules) return variant;
    fail(error, "no memory for the variant '%s'", name);
    variant_close(variant);
    return NULL;
}

Variant *variant_open(const char *name, Error *error) {
    Variant *variant = variant_open_rules(name, error);
    if (variant && networks_install_built_in(variant, error)) return variant;
    variant_close(variant);
    return NULL;
}

Variant *variant_open_rules(const char *name, Error *error) {
    return open_variant(name, false, error);
}
Variant *variant_open_wide(const char *name, Error *error) {
    return open_variant(name, true, error);
}

void variant_close(Variant *variant) {
    if (!variant) return;
    for (int kind = 0; kind < NETWORK_KINDS; kind++) network_free(&variant->networks[kind]);
    aligned_free(variant->rules);
    free(variant);
}
