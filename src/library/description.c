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
    return pieces_a_side(variant);
}

static bool is_alias(int heuristic) {
    for (int earlier = 0; earlier < heuristic; earlier++)
        if (heuristic_named(earlier) == heuristic_named(heuristic)) return true;
    return false;
}

#define SLIDES "any distance along a row, a column or a diagonal, over empty squares only"
#define JUMPS                                                                                                \
    "jumps in an L: two squares along a row or a column, and then one to the side. Nothing can be in its "   \
    "way"
#define STEPS "steps to an empty square next to it, straight or diagonally"
#define LEAVES " The square that it leaves is blocked for the rest of the game."
#define STUCK " Whoever cannot move loses."
#define QUEEN "On your turn, your piece slides " SLIDES "." LEAVES
#define ONE_OF_TWO "On your turn, one of your two pieces slides "

// The engine's summaries name the pieces of chess. These words are for a reader who knows no other game.
static const char *const plain_rules[][2] = {
    {"queen", QUEEN STUCK},
    {"knight", "On your turn, your piece " JUMPS "." LEAVES STUCK},
    {"udacity",
     "On your turn, your piece " JUMPS "." LEAVES
     " A side is stuck if it has no move, or only one to a1. Once either side is stuck, the side to "
     "move wins, unless it is stuck itself."},
    {"king", "On your turn, your piece " STEPS "." LEAVES STUCK},
    {"skid", QUEEN " A longer move also blocks the first and the last square that it crosses." STUCK},
    {"shortskid", QUEEN " A longer move also blocks the last square that it crosses." STUCK},
    {"impact", QUEEN " A move of two squares or more also blocks the empty squares above, below, left and "
                     "right of where it lands." STUCK},
    {"trail", QUEEN " The squares that it crosses are closed for one turn: the opponent can neither land on "
                    "them nor cross them." STUCK},
    {"forcefield", QUEEN " The eight squares around it are closed: the opponent can neither start on them, "
                         "land on them nor cross them." STUCK},
    {"sumo",
     QUEEN " It may also slide onto the opponent, and shove it one square on, if that square is empty. "
           "A shove off the board wins." STUCK},
    {"swap",
     QUEEN " It may also slide onto the opponent, and the two change places. That blocks nothing, and "
           "is not allowed twice running." STUCK},
    {"twoqueens", ONE_OF_TWO SLIDES "." LEAVES STUCK},
    {"tworooks", ONE_OF_TWO "any distance along a row or a column, over empty squares only." LEAVES STUCK},
    {"isolafree", "On your turn, your piece " STEPS ". Then you block any empty square." STUCK},
    {"isola",
     "On your turn, your piece " STEPS ". Then you block any empty square but the two start squares." STUCK},
};

static void write_rules(const Variant *variant, Description *description) {
    const char *rules = variant->summary, *placing = "";
    for (int i = 0; i < COUNT_OF(plain_rules); i++) {
        if (strcmp(variant->family, plain_rules[i][0]) != 0) continue;
        rules = plain_rules[i][1];
        if (strchr(variant->start_fen, variant->letter)) continue;
        placing = description->variant.pieces == 1
                      ? "Each side first puts its piece on any empty square. "
                      : "The sides first take turns to put two pieces each on empty squares. ";
    }
    snprintf(description->rules, sizeof description->rules, "%s%s", placing, rules);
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
    write_rules(variant, description);
    Error ignored;
    for (int i = 0, count = 0; heuristic_name(i) && count < MAX_HEURISTICS; i++)
        if (!is_alias(i) && heuristic_check(heuristic_named(i), variant, &ignored))
            description->heuristics[count++] = heuristic_name(i);
}
