// Plays the games of a plan, several at a time.
#pragma once

#include "match/standings.h"

// Fills in the entrants' missing names. Setting `stop`, as a signal handler may, drops the open games; the
// match sets it too when it ends early. Where this fails, the standings hold the games that were finished.
bool match_play(Plan *plan, Standings *standings, atomic_bool *stop, Error *error);
