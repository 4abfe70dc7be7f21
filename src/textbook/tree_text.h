// The tree of a textbook search as text, in the two formats that protocol.md defines.
#pragma once

#include "base/text.h"
#include "textbook/tree.h"

enum { MAX_TREE_NODES = 200 * 1000 };

// Adds the tree as JSON, or else in Graphviz's DOT.
void tree_write(Text *text, const Tree *tree, const Variant *variant, Notation notation, bool is_dot);
