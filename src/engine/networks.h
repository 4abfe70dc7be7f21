// Which network serves which variant.
#pragma once

#include "core/variant.h"

// Gives the variant the networks that are built in for it, and takes away any others.
bool networks_install_built_in(Variant *variant, Error *error);

// Gives the variant a network from a file. Changes nothing on failure.
bool networks_install_file(Variant *variant, const char *path, Error *error);

// The name that a network for this variant carries: its mover and its board, whatever the start.
void networks_board_name(const Variant *variant, char name[VARIANT_NAME_SIZE]);
