// The `tree` command: a textbook search, node by node, as JSON or for Graphviz.
#pragma once

#include "protocol/session.h"

bool run_tree(Session *session, const char *arguments, Error *error);
