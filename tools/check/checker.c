// For madvise, which is outside POSIX.
#define _DEFAULT_SOURCE

#include "checker.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define BITBOARD_BITS 128
#include "moves.h"
#include "verifier.h"

enum { CLAIM_LINE = 3, HUGE_PAGE = 2 << 20 };

struct Checker {
    char variant[PROOF_LINE_SIZE];
    const VerifierOps *ops;
    Verifier verifier;
    char *memory; // Holds the verifier's table and caches.
};

// The check of one proof. Its listed positions are assumed here alone, and never reach the verifier's tables.
typedef struct {
    Checker *checker;
    const Rules *rules;
    const ProofFile *proof;
    const CheckRequest *request;
    CheckTotals *totals;
    Node *listed; // Canonical and sorted.
    size_t count;
} Check;

static Node after(const Rules *rules, Node node, int to) {
    return (Node){node.open & ~closes(rules, node.own, to), node.opponent, to};
}

static Bitboard legal_moves(const Rules *rules, Node node) {
    return exits(rules, node.own, node.open) ? destinations(rules, node.own, node.open) : 0;
}

static bool is_listed(const Check *check, Node node) {
    Node canonical = checker_canonical(check->rules, node);
    return bsearch(&canonical, check->listed, check->count, sizeof canonical, checker_compare);
}

static bool check_leaf(Check *check, Node node, char *reason) {
    Verifier *verifier = &check->checker->verifier;
    verifier->budget = check->request->leaf_nodes;
    verifier->nodes = verifier->advice_calls = 0;
    verifier->gave_up = false;
    bool wins = check->checker->ops->verify(verifier, node);
    check->totals->leaves++;
    check->totals->nodes += verifier->nodes;
    check->totals->advice_calls += verifier->advice_calls;
    check->totals->gave_up = !wins && verifier->gave_up;
    if (check->totals->gave_up)
        return checker_fail(reason, "the proof stops there, and the rest needs more than %" PRIu64 " nodes",
                            verifier->budget);
    return wins || checker_fail(reason, "the side to move has no win that could be verified");
}

static bool check_won(Check *check, Node node, char *reason) {
    for (Bitboard moves = legal_moves(check->rules, node); moves;)
        if (is_listed(check, after(check->rules, node, pop_lsb(&moves)))) return true;
    return check_leaf(check, node, reason);
}

// Of moves that lead to symmetries of one position, only the first is checked.
static bool check_lost(Check *check, Node node, char *reason) {
    Node done[SQUARE_LIMIT];
    int count = 0, stride = check->rules->stride;
    for (Bitboard moves = legal_moves(check->rules, node); moves; count++) {
        int to = pop_lsb(&moves), first = 0;
        Node next = after(check->rules, node, to);
        done[count] = checker_canonical(check->rules, next);
        while (checker_compare(&done[first], &done[count]) != 0) first++;
        if (first == count && !check_won(check, next, reason))
            return checker_fail(reason, "the move to %c%d has no answer: %s", 'a' + to % stride,
                                to / stride + 1, reason);
    }
    return true;
}

static bool at_line(int64_t line, char *reason) {
    return checker_fail(reason, "line %" PRId64 ": %s", line, reason);
}

static bool read_positions(Check *check, char *reason) {
    char text[PROOF_LINE_SIZE];
    for (const char *cursor = check->proof->lost; proof_file_next(&cursor, text); check->count++) {
        assert((int64_t)check->count < check->proof->lost_count);
        Node node;
        if (!checker_parse(check->rules, text, &node, reason))
            return at_line(CLAIM_LINE + 1 + (int64_t)check->count, reason);
        check->listed[check->count] = checker_canonical(check->rules, node);
    }
    qsort(check->listed, check->count, sizeof *check->listed, checker_compare);
    return true;
}

static bool check_claim(Check *check, char *reason) {
    Node root;
    if (!checker_parse(check->rules, check->proof->root, &root, reason)) return at_line(CLAIM_LINE, reason);
    bool holds = check->proof->root_wins
                     ? check_won(check, root, reason)
                     : is_listed(check, root) || checker_fail(reason, "its position is not listed");
    return holds || checker_fail(reason, "line %d: the claim fails: %s", CLAIM_LINE, reason);
}

// In the order and orientation of the file, where neighbours have much in common for the tables.
static bool check_positions(Check *check, char *reason) {
    const CheckRequest *request = check->request;
    const char *cursor = check->proof->lost;
    char text[PROOF_LINE_SIZE];
    for (int64_t index = 0; proof_file_next(&cursor, text); index++) {
        if (index % request->shard_count != request->shard - 1) continue;
        Node node;
        if (!checker_parse(check->rules, text, &node, reason) || !check_lost(check, node, reason))
            return at_line(CLAIM_LINE + 1 + index, reason);
        check->totals->positions++;
        if (request->on_progress) request->on_progress(request->context, index + 1, check->proof->lost_count);
    }
    return true;
}

Checker *checker_create(const char *variant, int megabytes, Advisor advisor, char *reason) {
    assert(megabytes > 0);
    Checker *checker = checker_allocate(sizeof *checker);
    Verifier *verifier = &checker->verifier;
    if (!checker_rules_init(&verifier->rules, variant, reason)) return free(checker), NULL;
    snprintf(checker->variant, sizeof checker->variant, "%s", variant);
    checker->ops = verifier->rules.board >> 64 ? &verifier_ops_128 : &verifier_ops_64;
    verifier->advisor = advisor;
    verifier->table_size = (size_t)megabytes << 20;
    size_t size = verifier->table_size + checker->ops->caches_size;
    checker->memory = checker_allocate(size + HUGE_PAGE);
    verifier->table = checker->memory + -(uintptr_t)checker->memory % HUGE_PAGE;
    verifier->caches = (char *)verifier->table + verifier->table_size;
#ifdef MADV_HUGEPAGE
    madvise(verifier->table, size, MADV_HUGEPAGE); // With small pages, most probes would miss the TLB.
#endif
    return checker;
}

void checker_destroy(Checker *checker) {
    if (checker) free(checker->memory);
    free(checker);
}

bool checker_verify(Checker *checker, const ProofFile *proof, const CheckRequest *request,
                    CheckTotals *totals, char *reason) {
    assert(request->shard >= 1 && request->shard <= request->shard_count);
    *totals = (CheckTotals){0};
    if (strcmp(proof->variant, checker->variant) != 0)
        return checker_fail(reason, "the proof is for '%.60s', not %s", proof->variant, checker->variant);
    Check check = {checker, &checker->verifier.rules, proof, request, .totals = totals};
    check.listed = checker_allocate(((size_t)proof->lost_count + 1) * sizeof(Node));
    bool holds =
        read_positions(&check, reason) && check_claim(&check, reason) && check_positions(&check, reason);
    free(check.listed);
    return holds;
}
