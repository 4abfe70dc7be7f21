#include "search/kernel/kernel.h"

const Kernel GAME_SYMBOL(kernel) = {
    .ops = &GAME_SYMBOL(ops),
    .has_draws = GAME_HAS_DRAWS,
    .is_selective = GAME_IS_SELECTIVE,
    .candidates = GAME_SYMBOL(candidates),
    .appraise_moves = GAME_SYMBOL(appraise_moves),
    .guess = GAME_SYMBOL(guess),
    .appraise = GAME_SYMBOL(appraise),
    .prove = GAME_SYMBOL(prove),
    .perft = GAME_SYMBOL(perft),
    .alphabeta = GAME_SYMBOL(alphabeta),
};
