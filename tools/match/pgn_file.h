// PGN files: reading them whole, and adding to the one of -pgnout.
#pragma once

#include "pgn/pgn.h"

// Gets each valid game, and the reader, which has its text. Where it fails, the game counts as damaged.
typedef bool (*RecordVisitor)(void *context, const PgnRecord *record, const PgnReader *reader, Error *error);

typedef struct {
    const char *path;
    const char *default_variant; // May be NULL.
    RecordVisitor visit;
    void *context;
} RecordScan;

// Reads a whole file, and names every damaged game on standard error. Fails where there was one.
bool pgn_file_read(const RecordScan *scan, Error *error);

// The -pgnout file.
typedef struct {
    const char *path;
    int descriptor; // -1 for none, and then games are dropped.
} PgnOut;

// Locks the file, and reads its games as pgn_file_read does. A last game that a crash cut short is moved to
// PATH.cut, and trailing NUL bytes are dropped. The path may be NULL. Call pgnout_close afterwards, even
// where this fails.
bool pgnout_open(PgnOut *pgnout, const RecordScan *scan, Error *error);

// In one write, so that a killed match leaves whole games.
bool pgnout_add(const PgnOut *pgnout, const Text *game, Error *error);
void pgnout_close(PgnOut *pgnout);
