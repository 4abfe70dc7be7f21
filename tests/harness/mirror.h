// A test's own copy of the engine's game, against which to judge what the engine says.
#pragma once

#include "base/random.h"
#include "core/game.h"

// `fen` may be NULL, and `moves` empty. Ends the test where any of the three is bad.
Game mirror_open(const char *variant, const char *fen, const char *moves);
void mirror_close(Game *game);

// Plays up to `plies` random moves, stopping short of one that would end the game.
void mirror_play_random(Game *game, int plies, Random *random);

// Checks that the output has one `bestmove`, and that it and every `pv` are legal in the game.
void check_answer(const Game *game, const char *output);
