// One game with the searches compiled around it, so that its rules are inlined and a node makes no indirect
// call. The build defines GAME_INSTANCE, BITBOARD_BITS and GAME_HEADER from each row of games/list.h.
#include "search/instance.h"

#include "games/ops.h"
#include "games/solver_ops.h"
#include "search/alphabeta.h"

const GameInstance GAME_INSTANCE = {&game_ops, &solver_ops, search_below_root, GAME_IS_SELECTIVE};
