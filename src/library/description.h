// What isolde.h says of games and variants.
#pragma once

#include "library/internal.h"

enum { MAX_HEURISTICS = 32 };

// `variant` points into the rest, so a description cannot be copied.
typedef struct {
    isolde_variant variant;
    char title[64], rules[768];
    const char *heuristics[MAX_HEURISTICS + 1];
} Description;

void describe_variant(const Variant *variant, Description *description);
