#include "library/description.h"

#include <assert.h>
#include <string.h>

#include "textbook/heuristic.h"

static const isolde_game games[] = {
    {"queen", "Queen Isolation", 7},
    {"knight", "Knight Isolation", 7},
    {"skid", "Skid Isolation", 7},
    {"king", "King Isolation", 7},
    {"sumo", "Sumo Isolation", 7},
    {"swap", "Swap Isolation", 7},
    {"trail", "Trail Isolation", 7},
    {"forcefield", "Forcefield Isolation", 7},
    {"shortskid", "Short skid Isolation", 7},
    {"impact", "Impact Isolation", 9},
    {"tworooks", "Two rooks", 7},
    {"twoqueens", "Two queens", 7},
    {"isola", "Contest Isola", 9},
    {"castle", "Castle Isolation", 0},
    {"cross", "Cross Isolation", 0},
    {"isolation", "Isola", 0},
    {"isolation7x7", "Isola 7×7", 0},
    {"quarto", "Quarto", 0},
    {"quartofree", "Quarto, free choice", 0},
    {"bonzee", "Bonzee", 0},
    {"tictactoe", "Tic-tac-toe", 0},
    {"joust", "Joust", 0},
    {"snailtrail", "Snailtrail", 0},
    {"udacity11x9", "Udacity’s knights", 0},
};

const isolde_game *isolde_game_at(int index) {
    return index >= 0 && index < COUNT_OF(games) ? &games[index] : NULL;
}

static const isolde_game *game_of(const char *variant) {
    size_t letters = strcspn(variant, "0123456789");
    for (int i = 0; i < COUNT_OF(games); i++)
        if (word_is((Word){variant, games[i].usual_side ? letters : strlen(variant)}, games[i].name))
            return &games[i];
    assert(!"every variant of engine/registry.c needs a row in `games`");
    return games;
}

static int count_pieces(const Variant *variant) {
    static const char *const others[] = {"quarto", "quartofree", "tictactoe", "bonzee"};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (!strcmp(variant->family, others[i])) return 0;
    return variant->ops->info->start == START_TWO_TO_PLACE ? 2 : 1;
}

static bool is_alias(int heuristic) {
    for (int earlier = 0; earlier < heuristic; earlier++)
        if (heuristic_named(earlier) == heuristic_named(heuristic)) return true;
    return false;
}

void describe_variant(const Variant *variant, Description *description) {
    const isolde_game *game = game_of(variant->name);
    *description =
        (Description){.variant = {variant->name, description->title, game, variant->family,
                                  description->heuristics, variant->width, variant->height,
                                  count_pieces(variant), variant->ops->has_origin, variant->letter}};
    if (game->usual_side)
        snprintf(description->title, sizeof description->title, "%s %d×%d", game->title, variant->width,
                 variant->height);
    else
        snprintf(description->title, sizeof description->title, "%s", game->title);
    Error ignored;
    for (int i = 0, count = 0; heuristic_name(i) && count < MAX_HEURISTICS; i++)
        if (!is_alias(i) && heuristic_check(heuristic_named(i), variant, &ignored))
            description->heuristics[count++] = heuristic_name(i);
}
