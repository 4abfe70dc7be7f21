#include "protocol/tree.h"

#include "textbook/heuristic.h"
#include "textbook/tree_text.h"

enum { DEFAULT_TREE_NODES = 10 * 1000 };

typedef struct {
    int depth, most_nodes;
    bool is_dot;
} Request;

static bool read_count(const char **cursor, const char *name, int min, int max, int *count, Error *error) {
    int64_t number;
    if (!word_to_int_within(word_next(cursor), min, max, &number, error))
        return fail(error, "%s: %s", name, error->message);
    *count = (int)number;
    return true;
}

static bool read_request(const char *cursor, Request *request, Error *error) {
    *request = (Request){.depth = -1, .most_nodes = DEFAULT_TREE_NODES};
    bool is_good = true;
    for (Word word; is_good && (word = word_next(&cursor)).length;) {
        if (word_is(word, "depth"))
            is_good = read_count(&cursor, "depth", 0, MAX_DEPTH, &request->depth, error);
        else if (word_is(word, "limit"))
            is_good = read_count(&cursor, "limit", 1, MAX_TREE_NODES, &request->most_nodes, error);
        else if (word_is(word, "json") || word_is(word, "dot"))
            request->is_dot = word_is(word, "dot");
        else
            is_good = fail(error, "expected depth, limit, json or dot, not %s", word_quote(word).text);
    }
    return is_good && (request->depth >= 0 || fail(error, "a depth is missing, as in: tree depth 3"));
}

bool run_tree(Session *session, const char *arguments, Error *error) {
    Request request;
    if (!read_request(arguments, &request, error)) return false;
    const Game *game = session_game(session, error);
    const Settings *settings = engine_settings(session->engine);
    Tree tree;
    if (!game || !heuristic_check(settings->heuristic, game->variant, error) ||
        !tree_build(&tree, game->variant, settings, &game->current, request.depth, request.most_nodes, error))
        return false;
    tree_write(&session->output.pending, &tree, game->variant, session_notation(session), request.is_dot);
    tree_free(&tree);
    return true;
}
