// Play below full strength: a short horizon, and a choice among the moves that look nearly best from there.
#pragma once

#include "search/search.h"

// Whether Skill Level has a say in this search. A question about the truth gets the full engine.
bool skill_applies(const Limits *limits, const Settings *settings);

// Searches an unfinished game on the caller's thread, as worker 0. The chosen move's line comes first.
void skill_run(Search *search);
