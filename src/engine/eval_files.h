// The networks that the option EvalFile names.
#pragma once

#include "core/variant.h"
#include "nnue/network_file.h"

// They outlast a Variant. Those that are absent have no weights.
typedef struct {
    NetworkFile installed[NETWORK_KINDS];
    NetworkFile waiting[NETWORK_KINDS]; // Given later than those, and for another board than the variant's.
} EvalFiles;

// Installs the file, or lets it wait where it is for another board. Changes nothing on failure.
bool eval_files_add(EvalFiles *files, Variant *variant, const char *path, Error *error);

// Gives a new variant the files that are for its board.
bool eval_files_install(EvalFiles *files, Variant *variant, Error *error);

// Fails where the latest file of any kind is for another board.
bool eval_files_check(const EvalFiles *files, const Variant *variant, Error *error);

// Forgets the installed files that are for another board. Returns whether there was one.
bool eval_files_drop_unfit(EvalFiles *files, const Variant *variant);
void eval_files_free(EvalFiles *files);
