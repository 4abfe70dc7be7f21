// Reading commands. What must not wait is done here, and the rest is posted to the session's queue.
#pragma once

#include "protocol/session.h"

enum { MAX_LINE_BYTES = 1 << 16 };

// Each returns after `quit` or at the end of its input, leaving the queue open.
void input_read_stream(Session *session, int descriptor);

// The words make commands, with `;` between them.
void input_read_arguments(Session *session, int count, char *const *words);
