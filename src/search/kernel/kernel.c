#include "search/kernel/kernel.h"

const Kernel GAME_SYMBOL(kernel) = {
    .ops = &GAME_SYMBOL(ops),
    .perft = GAME_SYMBOL(perft),
    .alphabeta = GAME_SYMBOL(alphabeta),
};
