// Reads records back: to check them, score them, merge them or replay one.
#pragma once

#include "match/standings.h"

// Scores the plan's inputs, and adds the games that are new to its -pgnout.
bool review_score(const Plan *plan, Standings *standings, Error *error);

// Draws every position of one game. Games are counted through all the inputs.
bool review_replay(const Plan *plan, Text *text, Error *error);
