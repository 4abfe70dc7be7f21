#include "textbook/tree_text.h"

#include <inttypes.h>

#include "textbook/agent.h"

typedef struct {
    const Variant *variant;
    Notation notation;
    const Tree *tree;
    Text *text;
} Page;

static const char *level_name(const TreeNode *node) {
    return node->ply % 2 ? "min" : "max";
}

static Bound bound_of(const TreeNode *node) {
    if (node->source == SOURCE_HEURISTIC || node->source == SOURCE_END) return BOUND_EXACT;
    if (node->value <= node->window.alpha) return BOUND_UPPER;
    return node->value >= node->window.beta ? BOUND_LOWER : BOUND_EXACT;
}

static void add_move(const Page *page, const TreeNode *node) {
    char name[MOVE_TEXT_SIZE];
    move_format(page->variant, &page->tree->nodes[node->parent].position, node->move, page->notation, name);
    text_add(page->text, name);
}

// Names, moves and FENs hold no character that JSON or Graphviz would need escaped.

static void add_json_number(Text *text, const char *key, bool exists, int64_t number) {
    text_format(text, ",\"%s\":", key);
    if (exists)
        text_format(text, "%" PRId64, number);
    else
        text_add(text, "null");
}

static void add_json_value(Text *text, const char *key, int value) {
    add_json_number(text, key, abs(value) != VALUE_INFINITE, minimax_score(value));
}

static void add_json_node(const Page *page, int index) {
    static const char *const kinds[] = {[SOURCE_CHILDREN] = "inner",
                                        [SOURCE_HEURISTIC] = "leaf",
                                        [SOURCE_END] = "end",
                                        [SOURCE_TABLE] = "table"};
    static const char *const bounds[] = {
        [BOUND_UPPER] = "upper", [BOUND_LOWER] = "lower", [BOUND_EXACT] = "exact"};
    Text *text = page->text;
    const TreeNode *node = &page->tree->nodes[index];
    text_format(text, "{\"id\":%d", index);
    add_json_number(text, "parent", index > 0, node->parent);
    text_add(text, index > 0 ? ",\"move\":\"" : ",\"move\":null");
    if (index > 0) add_move(page, node), text_add(text, "\"");
    char fen[FEN_SIZE];
    position_format(page->variant, &node->position, fen);
    text_format(text, ",\"ply\":%d,\"level\":\"%s\",\"kind\":\"%s\"", node->ply, level_name(node),
                node->is_cut ? "cut" : kinds[node->source]);
    add_json_value(text, "alpha", node->window.alpha);
    add_json_value(text, "beta", node->window.beta);
    if (!node->is_cut) {
        add_json_value(text, "value", node->value);
        text_format(text, ",\"bound\":\"%s\"", bounds[bound_of(node)]);
    }
    if (node->best_child != NO_NODE) text_format(text, ",\"best\":%d", node->best_child);
    text_format(text, ",\"fen\":\"%s\"}%s\n", fen, index + 1 < page->tree->count ? "," : "]");
}

static void write_json(const Page *page) {
    const Tree *tree = page->tree;
    text_format(page->text, "{\"variant\":\"%s\",\"algorithm\":\"%s\",\"depth\":%d,\"nodes\":%" PRIu64,
                page->variant->name, algorithm_name((int)tree->algorithm), tree->depth, tree->entered);
    add_json_number(page->text, "minimax_nodes", tree->minimax_entered > 0, (int64_t)tree->minimax_entered);
    text_add(page->text, ",\"tree\":[\n");
    for (int index = 0; index < tree->count; index++) add_json_node(page, index);
    text_add(page->text, "}\n");
}

static void add_dot_value(Text *text, const char *before, int value) {
    text_add(text, before);
    if (abs(value) == VALUE_INFINITE)
        text_add(text, value > 0 ? "&infin;" : "-&infin;");
    else if (abs(value) == VALUE_WIN)
        text_add(text, value > 0 ? "win" : "loss");
    else
        text_format(text, "%d", minimax_score(value));
}

static void add_dot_label(const Page *page, const TreeNode *node) {
    static const char *const relations[] = {
        [BOUND_UPPER] = " &le; ", [BOUND_LOWER] = " &ge; ", [BOUND_EXACT] = " = "};
    text_add(page->text, node->source == SOURCE_TABLE ? "table" : level_name(node));
    add_dot_value(page->text, relations[bound_of(node)], node->value);
    if (page->tree->algorithm == ALGORITHM_MINIMAX) return;
    add_dot_value(page->text, "\\n[", node->window.alpha);
    add_dot_value(page->text, ", ", node->window.beta);
    text_add(page->text, "]");
}

static void add_dot_node(const Page *page, int index) {
    Text *text = page->text;
    const TreeNode *node = &page->tree->nodes[index];
    text_format(text, "  %d [shape=%s, label=\"", index, node->ply % 2 ? "ellipse" : "box");
    if (!node->is_cut) add_dot_label(page, node);
    text_add(text, node->is_cut ? "cut\", style=dashed];\n" : "\"];\n");
    if (index == 0) return;
    bool is_best = page->tree->nodes[node->parent].best_child == index;
    text_format(text, "  %d -> %d [style=%s, label=\" ", node->parent, index,
                node->is_cut ? "dashed"
                : is_best    ? "bold"
                             : "solid");
    add_move(page, node);
    text_add(text, "\"];\n");
}

static void write_dot(const Page *page) {
    const Tree *tree = page->tree;
    text_format(page->text,
                "digraph tree {\n  ordering=out; labelloc=t;\n  label=\"%s, %s to depth %d: %" PRIu64
                " nodes (minimax: %s%" PRIu64 ")\";\n",
                page->variant->name, algorithm_name((int)tree->algorithm), tree->depth, tree->entered,
                tree->minimax_entered ? "" : "over ",
                tree->minimax_entered ? tree->minimax_entered : MOST_NODES_COUNTED);
    for (int index = 0; index < tree->count; index++) add_dot_node(page, index);
    text_add(page->text, "}\n");
}

void tree_write(Text *text, const Tree *tree, const Variant *variant, Notation notation, bool is_dot) {
    (is_dot ? write_dot : write_json)(&(Page){variant, notation, tree, text});
}
