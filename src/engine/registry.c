#include "engine/registry.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/networks.h"
#include "search/kernel.h"

extern const Kernel queen64_kernel, queen128_kernel, skid64_kernel, skid128_kernel, knight64_kernel,
    knight128_kernel, king64_kernel, king128_kernel, udacity_kernel, isola_kernel, tictactoe_kernel,
    quarto_kernel, quartofree_kernel, bonzee_kernel;

#define STUCK_LOSES                                                                                          \
    "The square that it leaves is blocked for good, and a side that cannot move loses. A piece that is not " \
    "on the board yet is placed on any empty square."

#define QUARTO_LINES                                                                                         \
    "The pieces are A to P, and their four traits are the bits of 0 to 15. Completing a row, column or "     \
    "long diagonal that shares a trait wins, and a full board draws."

// A game, apart from its board.
typedef struct {
    const char *name;
    char letter;
    const Kernel *kernel;
    const Kernel *small_kernel; // A faster one for boards up to 8x8, or NULL.
    ForecastModel forecast;
    const char *summary;
} Family;

static const Family queen = {
    .name = "queen",
    .letter = 'Q',
    .kernel = &queen128_kernel,
    .small_kernel = &queen64_kernel,
    .forecast = {82, 0},
    .summary = "Each side's one piece moves like a chess queen, never across a blocked square or "
               "the other piece. " STUCK_LOSES,
};

static const Family skid = {
    .name = "skid",
    .letter = 'Q',
    .kernel = &skid128_kernel,
    .small_kernel = &skid64_kernel,
    .forecast = {81, 0},
    .summary = "Each side's one piece moves like a chess queen, and a move of two squares or more "
               "blocks the first and the last square that it crosses. " STUCK_LOSES,
};

static const Family knight = {
    .name = "knight",
    .letter = 'N',
    .kernel = &knight128_kernel,
    .small_kernel = &knight64_kernel,
    .forecast = {71, 0},
    .summary = "Each side's one piece jumps like a chess knight. " STUCK_LOSES,
};

static const Family king = {
    .name = "king",
    .letter = 'K',
    .kernel = &king128_kernel,
    .small_kernel = &king64_kernel,
    .forecast = {31, 0},
    .summary = "Each side's one piece steps like a chess king. " STUCK_LOSES,
};

static const Family udacity = {
    .name = "udacity",
    .letter = 'N',
    .kernel = &udacity_kernel,
    .forecast = {71, 0},
    .summary = "Each side's one piece jumps like a chess knight, and blocks the square that it "
               "leaves. The game ends once either side has no move but to a1; the side to move "
               "has won unless it is stuck itself.",
};

static const Family tictactoe = {
    .name = "tictactoe",
    .letter = 'P',
    .kernel = &tictactoe_kernel,
    .forecast = {64, 128},
    .summary = "The sides mark empty squares in turn. Three in a line win, and a full board draws.",
};

static const Family isola = {
    .name = "isola",
    .letter = 'P',
    .kernel = &isola_kernel,
    .forecast = {60, 0},
    .summary = "Isola, not the queen game: step like a king, then block any empty square but "
               "the two start squares. A side that cannot move loses.",
};

static const Family quarto = {
    .name = "quarto",
    .letter = 'P',
    .kernel = &quarto_kernel,
    .forecast = {64, 128},
    .summary = "Place the piece that you were handed, then hand one over. " QUARTO_LINES,
};

static const Family quartofree = {
    .name = "quartofree",
    .letter = 'P',
    .kernel = &quartofree_kernel,
    .forecast = {513, 64},
    .summary = "Pick any spare piece and place it. " QUARTO_LINES,
};

static const Family bonzee = {
    .name = "bonzee",
    .letter = 'P',
    .kernel = &bonzee_kernel,
    .forecast = {119, 307},
    .summary = "A piece steps to an empty neighbour, diagonally only from squares of a1's colour. It "
               "captures the enemy "
               "line directly ahead, or else the one directly behind. Ten plies without a capture draw, and "
               "a side with "
               "no piece or no move loses.",
};

// These take any size: `<name><W>x<H>`, and the same with `corners`.
static const Family *const sized_families[] = {&queen, &skid, &knight, &king};

typedef struct {
    const char *name;
    const Family *family;
    int width, height;
    const char *start_fen; // NULL for an empty board.
    char letter;           // 0 for the family's own.
} Setup;

static const Setup named_setups[] = {
    {"udacity11x9", &udacity, 11, 9, NULL, 0},
    {"joust", &knight, 8, 8, "8/8/8/4n3/3N4/8/8/8 w - - 0 1", 0},
    {"snailtrail", &king, 7, 7, "6p/7/7/7/7/7/P6 w - - 0 1", 'P'},
    {"isolation", &isola, 6, 8, "3p2/6/6/6/6/6/6/2P3 w - - 0 1", 0},
    {"isolation7x7", &isola, 7, 7, "3p3/7/7/7/7/7/3P3 w - - 0 1", 0},
    {"tictactoe", &tictactoe, 3, 3, NULL, 0},
    {"quarto", &quarto, 4, 4, NULL, 0},
    {"quartofree", &quartofree, 4, 4, NULL, 0},
    {"bonzee", &bonzee, 9, 5, "ppppppppp/ppppppppp/PPPP1pppp/PPPPPPPPP/PPPPPPPPP w - - 0 1", 0},
};

static const char *const common_sized_names[] = {
    "queen7x7", "queen5x5",  "queen6x6",         "queen8x8",   "queen7x7corners",   "queen8x8corners",
    "skid7x7",  "knight7x7", "knight7x7corners", "knight11x9", "knight11x9corners", "king7x7",
};

const char *variant_common_name(int index) {
    if (index < COUNT_OF(common_sized_names)) return common_sized_names[index];
    index -= COUNT_OF(common_sized_names);
    return index < COUNT_OF(named_setups) ? named_setups[index].name : NULL;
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
    for (int i = 0; i < COUNT_OF(sized_families); i++) {
        size_t length = strlen(sized_families[i]->name);
        if (strncasecmp(name, sized_families[i]->name, length) != 0) continue;
        const char *cursor = name + length;
        *setup = (Setup){.name = name, .family = sized_families[i], .width = read_side(&cursor)};
        if (tolower((unsigned char)*cursor) != 'x') return false;
        cursor++;
        setup->height = read_side(&cursor);
        *corners = strcasecmp(cursor, "corners") == 0;
        return setup->width && setup->height && (*corners || !*cursor);
    }
    return false;
}

static bool find_setup(const char *name, Setup *setup, bool *corners, Error *error) {
    *corners = false;
    for (int i = 0; i < COUNT_OF(named_setups); i++) {
        *setup = named_setups[i];
        if (strcasecmp(name, setup->name) == 0) return true;
    }
    if (!parse_sized_name(name, setup, corners))
        return fail(error,
                    "unknown variant '%.40s': try queen, skid, knight or king with a size, as in queen7x7 or "
                    "knight8x8corners, or a name from the UCI_Variant list",
                    name);
    if (min_int(setup->width, setup->height) < MIN_SIDE || max_int(setup->width, setup->height) > MAX_SIDE ||
        setup->width * setup->height > MAX_SQUARES)
        return fail(
            error, "the board of '%s' is out of range: each side runs from %d to %d, with at most %d squares",
            name, MIN_SIDE, MAX_SIDE, MAX_SQUARES);
    return true;
}

static void write_start(Variant *variant, const Setup *setup, bool corners) {
    Diagram diagram = diagram_empty(setup->width, setup->height);
    if (corners) {
        int top_left = (setup->height - 1) * setup->width, bottom_right = setup->width - 1;
        diagram.cells[top_left] = variant->letter;
        diagram.cells[bottom_right] = (char)tolower(variant->letter);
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
    const Family *family = setup.family;
    bool is_small = !wide && family->small_kernel && setup.width <= 8 && setup.height <= 8;
    Variant *variant = calloc(1, sizeof *variant);
    if (variant) {
        for (int i = 0; name[i]; i++) variant->name[i] = (char)tolower((unsigned char)name[i]);
        snprintf(variant->summary, sizeof variant->summary, "%s", family->summary);
        variant->family = family->name;
        variant->forecast = family->forecast;
        variant->width = setup.width;
        variant->height = setup.height;
        variant->letter = (char)(setup.letter ? setup.letter : family->letter);
        write_start(variant, &setup, corners);
        variant->kernel = is_small ? family->small_kernel : family->kernel;
        variant->ops = variant->kernel->ops;
        variant->rules = variant->ops->create_rules(variant);
    }
    if (!variant || !variant->rules)
        fail(error, "no memory for the variant '%s'", name);
    else if (networks_install_built_in(variant, error))
        return variant;
    variant_close(variant);
    return NULL;
}

Variant *variant_open(const char *name, Error *error) {
    return open_variant(name, false, error);
}
Variant *variant_open_wide(const char *name, Error *error) {
    return open_variant(name, true, error);
}

void variant_close(Variant *variant) {
    if (!variant) return;
    for (int kind = 0; kind < NETWORK_KINDS; kind++) network_free(&variant->networks[kind]);
    free(variant->rules);
    free(variant);
}
