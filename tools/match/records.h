// Between games on disk and the standings.
#pragma once

#include "match/standings.h"

// Adds the tags that give a game's place in its match.
void record_set_fixture(PgnRecord *record, const Fixture *fixture, const Standings *standings);

// What those tags say of the match and the round. The players are left for record_find_players.
Fixture record_fixture(const PgnRecord *record);

// Finds the two players in the standings, or adds them.
bool record_find_players(const PgnRecord *record, Standings *standings, Fixture *fixture, Error *error);

// The reason for the end of a game that has a result. Fails where the moves do not bear it out.
bool record_ending(const PgnRecord *record, Ending *ending, Error *error);

// Gets each sound game, and the text that it was read from. Where it fails, the game counts as damaged.
typedef bool (*RecordVisitor)(void *context, const PgnRecord *record, const Text *source, Error *error);

typedef struct {
    const char *path;
    const char *default_variant; // May be NULL.
    RecordVisitor visit;
    void *context;
} RecordScan;

// Reads a whole file, and names every damaged game on standard error. Fails where there was one.
bool records_read(const RecordScan *scan, Error *error);

// A file to which games are added.
typedef struct {
    const char *path;
    int descriptor; // -1 for none, and then games are dropped.
} Archive;

// Reads the games that are there, as records_read does, and keeps other matches out of the file. A last game
// that a crash cut short is moved to PATH.cut. With no path there is no file. Needs archive_close in any
// case.
bool archive_open(Archive *archive, const RecordScan *scan, Error *error);

// In one write, so that a killed match leaves whole games.
bool archive_add(const Archive *archive, const Text *game, Error *error);
void archive_close(Archive *archive);
