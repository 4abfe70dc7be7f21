// URL-encoded forms.
#pragma once

#include "base/text.h"

// Decodes the first field of that name in a URL-encoded form, and moves `form` past it. False where there is
// none. A NUL becomes a space.
bool form_next(Word *form, const char *name, Text *value);
