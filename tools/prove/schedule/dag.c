#include "prove/schedule/dag.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/book.h"

void dag_list_add(DagList *list, DagNode *node) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->nodes = memory_or_exit(realloc(list->nodes, list->capacity * sizeof(DagNode *)));
    }
    list->nodes[list->count++] = node;
}

void dag_list_free(DagList *list) {
    free(list->nodes);
    *list = (DagList){0};
}

static DagNode *add_node(Dag *dag, const Position *position, uint64_t key, DagNode *origin) {
    DagNode *node = memory_or_exit(malloc(sizeof *node));
    Outcome result = position_outcome(dag->oracle->variant, position);
    *node = (DagNode){*position, key, result, .origin = origin};
    key_map_put(&dag->nodes, key, node);
    return node;
}

Dag dag_open(const Oracle *oracle) {
    Dag dag = {.oracle = oracle};
    dag.root = add_node(&dag, &oracle->root, book_key(oracle->variant, &oracle->root), NULL);
    return dag;
}

void dag_close(Dag *dag) {
    for (size_t i = 0; i < dag->nodes.slot_count; i++) {
        DagNode *node = dag->nodes.slots[i].value;
        if (!node) continue;
        free(node->solution);
        free(node->edges);
        free(node);
    }
    key_map_free(&dag->nodes);
    dag_list_free(&dag->unrecorded);
}

uint64_t dag_new_stamp(Dag *dag) {
    return ++dag->last_stamp;
}

ProofNumbers dag_numbers(const Dag *dag, DagNode *node) {
    assert(dag_is_open(node));
    if (node->has_numbers) return node->numbers;
    node->has_numbers = true;
    if (!node->edges) return node->numbers = oracle_numbers(dag->oracle, &node->position, NULL);
    node->numbers = (ProofNumbers){MAX_PROOF_NUMBER, 0};
    for (const DagEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (!dag_is_open(edge->child)) continue;
        ProofNumbers child = dag_numbers(dag, edge->child);
        node->numbers.proof = fmin(node->numbers.proof, child.disproof);
        node->numbers.disproof = fmin(node->numbers.disproof + child.proof, MAX_PROOF_NUMBER);
    }
    return node->numbers;
}

// A node that has no numbers has no open parent that has, so this stops there.
static void forget_numbers(DagNode *node) {
    if (!node->has_numbers) return;
    node->has_numbers = false;
    for (const DagEdge *edge = node->in; edge; edge = edge->next_in) forget_numbers(edge->parent);
}

static void set_result(Dag *dag, DagNode *node, Outcome result) {
    node->result = result;
    forget_numbers(node);
    node->serial = ++dag->proven_count;
}

static void back_up(Dag *dag, DagNode *node);

static void back_up_parents(Dag *dag, const DagNode *node) {
    for (const DagEdge *edge = node->in; edge; edge = edge->next_in) back_up(dag, edge->parent);
}

// Proves the node where its children's results do, and then its ancestors.
static void back_up(Dag *dag, DagNode *node) {
    if (!dag_is_open(node)) return;
    bool wins = false, is_open = false;
    for (const DagEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        wins |= edge->child->result == OUTCOME_LOSS;
        is_open |= dag_is_open(edge->child);
    }
    if (is_open && !wins) return;
    set_result(dag, node, wins ? OUTCOME_WIN : OUTCOME_LOSS);
    if (!node->is_recorded) dag_list_add(&dag->unrecorded, node);
    back_up_parents(dag, node);
}

bool dag_expand(Dag *dag, DagNode *node) {
    if (node->edges) return true;
    const Variant *variant = dag->oracle->variant;
    MoveList moves;
    uint64_t keys[MAX_MOVES];
    moves_distinct(variant, &node->position, &moves, keys);
    if (moves.count == 0) return true;
    dag->is_full |= dag->nodes.count + (size_t)moves.count > MAX_DAG_NODES;
    if (dag->is_full) return false;
    node->edges = memory_or_exit(calloc((size_t)moves.count, sizeof *node->edges));
    node->edge_count = moves.count;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, &node->position, moves.moves[i]);
        DagNode *child = key_map_find(&dag->nodes, keys[i]);
        if (!child) child = add_node(dag, &next, keys[i], node);
        node->edges[i] = (DagEdge){node, child, .next_in = child->in};
        child->in = &node->edges[i];
    }
    forget_numbers(node);
    back_up(dag, node);
    return true;
}

bool dag_check_room(const Dag *dag, Error *error) {
    return !dag->is_full ||
           fail(error, "the task has more than %d positions; use fewer --plies or more --job-nodes",
                MAX_DAG_NODES);
}

// Plays a legal move in `position`, which is the node up to symmetry. NULL where the graph is full.
static DagEdge *take_move(Dag *dag, DagNode *node, Position *position, Move move) {
    assert(book_key(dag->oracle->variant, position) == node->key);
    if (!dag_expand(dag, node)) return NULL;
    *position = position_after(dag->oracle->variant, position, move);
    uint64_t key = book_key(dag->oracle->variant, position);
    DagEdge *edge = node->edges;
    while (edge->child->key != key) edge++;
    assert(edge < node->edges + node->edge_count);
    return edge;
}

DagNode *dag_follow(Dag *dag, const Path *path) {
    DagNode *node = dag->root;
    Position position = node->position;
    for (int i = 0; node && i < path->length; i++) {
        const DagEdge *edge = take_move(dag, node, &position, path->moves[i]);
        node = edge ? edge->child : NULL;
    }
    return node;
}

void dag_pin_first_move(Dag *dag, Move move) {
    Position position = dag->root->position;
    take_move(dag, dag->root, &position, move)->is_pinned = true;
}

Move dag_move_to(const Dag *dag, const Position *position, const DagNode *child) {
    const Variant *variant = dag->oracle->variant;
    MoveList moves;
    position_moves(variant, position, &moves);
    for (int i = 0;; i++) {
        assert(i < moves.count);
        Position next = position_after(variant, position, moves.moves[i]);
        if (book_key(variant, &next) == child->key) return moves.moves[i];
    }
}

Path dag_path_to(const Dag *dag, const DagNode *node) {
    if (!node->origin) return (Path){.end = node->position};
    Path path = dag_path_to(dag, node->origin);
    path_push(&path, dag->oracle->variant, dag_move_to(dag, &path.end, node));
    return path;
}

bool dag_has_transposed_win(const Dag *dag, const DagNode *node) {
    MoveList moves;
    uint64_t keys[MAX_MOVES];
    moves_distinct(dag->oracle->variant, &node->position, &moves, keys);
    for (int i = 0; i < moves.count; i++) {
        const DagNode *child = key_map_find(&dag->nodes, keys[i]);
        if (child && child->result == OUTCOME_LOSS) return true;
    }
    return false;
}

// The numbers with the most work behind them hold. Ties are broken, so that the order of facts is no matter.
static void apply_numbers(DagNode *node, const Fact *fact) {
    ProofNumbers old = node->numbers, new = fact->numbers;
    bool is_later = fact->work != node->work ? fact->work > node->work
                    : new.proof != old.proof ? new.proof > old.proof
                                             : new.disproof > old.disproof;
    if (node->edges || !is_later) return;
    forget_numbers(node);
    node->work = fact->work;
    node->numbers = new;
    node->has_numbers = true;
}

static bool apply_result(Dag *dag, DagNode *node, const Fact *fact, Error *error) {
    Outcome result = fact->kind == FACT_WIN ? OUTCOME_WIN : OUTCOME_LOSS;
    if (!dag_is_open(node) && node->result != result) {
        char fen[FEN_SIZE];
        short_fen(dag->oracle->variant, &fact->path.end, fen);
        return fail(error, "%s is recorded as both won and lost", fen);
    }
    if (node->solution) return true;
    size_t size = strlen(fact->strategy) + 1;
    node->solution = memory_or_exit(malloc(sizeof *node->solution + size));
    node->solution->position = fact->path.end;
    node->solution->serial = dag->proven_count;
    memcpy(node->solution->strategy, fact->strategy, size);
    dag->totals.jobs++;
    if (dag_is_open(node)) {
        set_result(dag, node, result);
        back_up_parents(dag, node);
    }
    return true;
}

static void add_to_totals(DagTotals *totals, const Fact *fact) {
    totals->solve_nodes += (double)fact->nodes;
    totals->solve_seconds += fact->seconds;
    totals->check_seconds += fact->check_seconds;
    totals->overruns += fact->kind == FACT_SPLIT && fact->nodes > 0;
}

bool dag_apply(Dag *dag, const Fact *fact, Error *error) {
    bool is_result = fact->kind == FACT_WIN || fact->kind == FACT_LOSS;
    add_to_totals(&dag->totals, fact);
    DagNode *node = dag->root;
    Position position = node->position;
    for (int i = 0;; i++) {
        node->spent += (double)fact->nodes;
        if (i == fact->path.length) break;
        node->is_recorded = true;
        DagEdge *edge = take_move(dag, node, &position, fact->path.moves[i]);
        if (!edge) return dag_check_room(dag, error);
        if (is_result && fact->nodes == 0) edge->is_pinned = true;
        node = edge->child;
    }
    if (is_result) return apply_result(dag, node, fact, error);
    if (fact->kind == FACT_OPEN) return apply_numbers(node, fact), true;
    node->is_recorded = true;
    dag_expand(dag, node);
    return dag_check_room(dag, error);
}
