#include "prove/draft.h"

#include <stdlib.h>
#include <string.h>

#include "engine/book.h"

enum { FIRST_SLOT_COUNT = 16 };

// The slot that has the key, or the empty one where it belongs.
static size_t *find_slot(const Draft *draft, uint64_t key) {
    size_t index = key % draft->slot_count;
    while (draft->slots[index] && draft->keys[draft->slots[index] - 1] != key)
        index = (index + 1) % draft->slot_count;
    return &draft->slots[index];
}

static void resize(Draft *draft, size_t slot_count) {
    free(draft->slots);
    draft->slot_count = slot_count;
    draft->slots = memory_or_exit(calloc(slot_count, sizeof *draft->slots));
    draft->keys = memory_or_exit(realloc(draft->keys, slot_count / 2 * sizeof *draft->keys));
    for (size_t i = 0; i < (size_t)draft->proof.lost_count; i++) *find_slot(draft, draft->keys[i]) = i + 1;
}

Draft draft_open(const Subject *subject, const Position *root) {
    Draft draft = {.subject = subject};
    book_name(subject->variant, draft.proof.variant);
    subject_fen(subject, root, draft.proof.root);
    resize(&draft, FIRST_SLOT_COUNT);
    return draft;
}

void draft_close(Draft *draft) {
    proof_file_free(&draft->proof);
    free(draft->keys);
    free(draft->slots);
}

bool draft_has(const Draft *draft, const Position *position) {
    return *find_slot(draft, book_key(draft->subject->variant, position)) != 0;
}

bool draft_add(Draft *draft, const Position *position) {
    size_t count = (size_t)draft->proof.lost_count;
    if (count == draft->slot_count / 2) resize(draft, 2 * draft->slot_count);
    draft->keys[count] = book_key(draft->subject->variant, position);
    size_t *slot = find_slot(draft, draft->keys[count]);
    if (*slot) return false;
    *slot = count + 1;
    char fen[FEN_SIZE];
    subject_fen(draft->subject, position, fen);
    proof_file_add(&draft->proof, fen);
    return true;
}

bool draft_add_file(Draft *draft, const char *path, Error *error) {
    ProofFile proof;
    bool is_good = proof_file_read(&proof, path, error) &&
                   (strcmp(proof.variant, draft->proof.variant) == 0 ||
                    fail(error, "%s is a proof for %s, not for %s", path,
                         word_quote(word_of(proof.variant)).text, draft->proof.variant));
    char fen[PROOF_LINE_SIZE];
    for (const char *cursor = text_string(&proof.lost); is_good && proof_file_next(&cursor, fen);) {
        Position position;
        is_good = position_parse(draft->subject->variant, fen, &position, NULL, error) ||
                  fail(error, "%s: %s", path, error->message);
        if (is_good) draft_add(draft, &position);
    }
    proof_file_free(&proof);
    return is_good;
}
