// The files that decide how an engine plays: its program, and the scripts, networks and other files that its
// command and its options name.
#pragma once

#include <sys/stat.h>

#include "common/uci/uci.h"

typedef struct {
    char *path;
    struct stat facts;
    bool is_code; // A program, a script or a network: nothing that an engine writes.
} EngineFile;

// Starts as {0}.
typedef struct {
    int count;
    EngineFile *list;
    time_t changed; // When any of them last changed.
} EngineFiles;

// Call before any thread is started. It runs nothing of the command.
void engine_files_find(EngineFiles *files, const UciSetup *setup);
void engine_files_free(EngineFiles *files);

// Folds their contents into a running hash.
uint64_t engine_files_hash(const EngineFiles *files, uint64_t hash);

// Fails where a program, a script or a network has changed since it was found.
bool engine_files_check(const EngineFiles *files, Error *error);
