// Which of the games in the -pgnout file belong to a match.
#pragma once

#include "match/engine_files.h"
#include "match/openings.h"
#include "match/pgn_file.h"
#include "match/standings.h"

#define PROGRAMS_TAG "Programs"

typedef struct {
    uint64_t match_id;    // Covers all that decides how a round is played. Never 0.
    uint64_t programs;    // Covers the contents of the engines' files.
    uint64_t settings_id; // The MatchId of a match that was begun with no Programs tag.
    time_t changed;       // When any of the engines' files last changed.
} MatchIdentity;

// `files` has an entry for each engine, and the engines must have their names.
MatchIdentity identity_of(const MatchConfig *config, const Openings *openings, const EngineFiles *files);

// Opens -pgnout, and adds its games of this match to the standings, which hold only the players. A match that
// was begun under `settings_id` keeps that as its `match_id`, so that the games of a pair still agree.
bool resume_match(const MatchConfig *config, MatchIdentity *identity, Standings *standings, PgnOut *pgnout,
                  Error *error);
