// A position as plain text, for people.
#pragma once

#include "base/text.h"
#include "core/diagram.h"

// Adds the ranks from the top, the files' letters with any piece in hand beside them, and a blank line.
void drawing_add(Text *text, const Diagram *diagram);
