// The solver's lower level: a depth-first proof of a position that is expected to be small. It never touches
// the shared table, since one miss of the cache there costs as much as several nodes here.
#include "search/kernel/kernel.h"

enum { MAX_HOPE = 16000, HOPELESS = -300 };

// The most that a reply's record counts for, beside the game's guess.
enum { RECORD_WEIGHT = 100 };

ALWAYS_INLINE ProofKey question_key(const Worker *worker, const State *state, Outcome goal) {
    ProofKey key = state_proof_key(worker->rules, state);
    key.primary ^= worker->proof_salt;
    if (GAME_HAS_DRAWS && goal == OUTCOME_DRAW) key.primary = ~key.primary;
    return key;
}

// A slot holds the primary key, with the verdict in place of its lowest bit. The secondary key picks the
// slot, so a probe meets a false hit with odds of 1 in 2^63.
ALWAYS_INLINE uint64_t *small_proof_slot(Worker *worker, ProofKey key) {
    return &worker->small_proofs[key.secondary >> (32 - SMALL_PROOF_BITS)];
}

ALWAYS_INLINE Verdict small_proof_verdict(uint64_t slot, ProofKey key) {
    return (slot ^ key.primary) > 1 ? VERDICT_OPEN : slot & 1 ? VERDICT_YES : VERDICT_NO;
}

ALWAYS_INLINE int8_t *reply_record(Worker *worker, Move last, Move reply) {
    return &worker->reply_records[last % REPLY_MOVES][reply % REPLY_MOVES];
}

// Moves the record a quarter of the way to `target`.
ALWAYS_INLINE void reply_record_update(int8_t *record, int target) {
    *record = (int8_t)(*record + (target - *record) / 4);
}

// Writes the candidate moves, each in the low half of a number whose high half is what it leaves the opponent
// to hope for, and counts them. Where all are expected to fail, their order is not worth a guess.
ALWAYS_INLINE int rank_candidates(Worker *worker, const State *state, Move last, int hope, int *ranked) {
    Move moves[STATE_MAX_MOVES];
    int count = state_candidates(worker->rules, state, moves);
    if (count <= 1 || hope < HOPELESS) {
        for (int i = 0; i < count; i++) ranked[i] = moves[i];
        return count;
    }
    Guess guesses[STATE_MAX_MOVES];
    state_guess_moves(worker->rules, state, moves, count, guesses, NULL);
    for (int i = 0; i < count; i++) {
        int left = guesses[i].hope - *reply_record(worker, last, moves[i]);
        ranked[i] = clamp_int(left, -MAX_HOPE, MAX_HOPE) * 65536 + moves[i];
    }
    return count;
}

// Swaps the least of `count` numbers to the front.
ALWAYS_INLINE int bring_least(int *numbers, int count) {
    int place = 0, least = numbers[0];
    for (int i = 1; i < count; i++) {
        place = numbers[i] < least ? i : place;
        least = min_int(least, numbers[i]);
    }
    numbers[place] = numbers[0];
    return numbers[0] = least;
}

// `last` is the move that led here, and `hope` what was guessed of it.
static Verdict prove(Worker *worker, State *state, Move last, int hope, Outcome goal) {
    const Rules *rules = worker->rules;
    worker->meter.nodes++;
    __builtin_prefetch(small_proof_slot(worker, question_key(worker, state, goal)));
    Verdict verdict = state_decide(rules, state, goal, &worker->meter, &worker->scratch);
    if (verdict != VERDICT_OPEN) return verdict;
    if (UNLIKELY(worker->meter.nodes >= worker->give_up_at || worker->meter.stopped)) return VERDICT_OPEN;

    ProofKey key = question_key(worker, state, goal);
    uint64_t *slot = small_proof_slot(worker, key);
    verdict = small_proof_verdict(*slot, key);
    if (verdict != VERDICT_OPEN) return verdict;

    int ranked[STATE_MAX_MOVES], count = rank_candidates(worker, state, last, hope, ranked), tried = 0;
    for (verdict = VERDICT_NO; tried < count && verdict == VERDICT_NO; tried++) {
        int choice = hope < HOPELESS ? ranked[tried] : bring_least(ranked + tried, count - tried);
        State next = state_after(rules, state, (Move)choice);
        Verdict reply =
            prove(worker, &next, (Move)choice, (choice - (Move)choice) / 65536, goal_of_opponent(goal));
        if (reply == VERDICT_OPEN) return VERDICT_OPEN;
        if (reply == VERDICT_NO) verdict = VERDICT_YES;
    }
    for (int i = 0; verdict == VERDICT_YES && tried > 1 && hope >= HOPELESS && i < tried; i++)
        reply_record_update(reply_record(worker, last, (Move)ranked[i]),
                            i == tried - 1 ? RECORD_WEIGHT : -RECORD_WEIGHT);
    *slot = (key.primary & ~UINT64_C(1)) | (verdict == VERDICT_YES);
    return verdict;
}

Verdict GAME_SYMBOL(prove)(Worker *worker, const Position *position, Outcome goal, uint64_t budget) {
    State state = state_of(position);
    worker->has_solved = true;
    worker->give_up_at = worker->meter.nodes + budget;
    return prove(worker, &state, MOVE_NONE, 0, goal);
}

Guess GAME_SYMBOL(guess)(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_guess(rules, &state);
}

void GAME_SYMBOL(candidates)(const void *rules, const Position *position, MoveList *list) {
    State state = state_of(position);
    list->count = state_candidates(rules, &state, list->moves);
}

// All of an appraisal but the guess and the estimate.
static Appraisal examine(Worker *worker, State *state, Outcome goal) {
    worker->has_solved = true;
    worker->meter.nodes++;
    Appraisal appraisal = {.verdict =
                               state_decide(worker->rules, state, goal, &worker->meter, &worker->scratch)};
    if (appraisal.verdict != VERDICT_OPEN) return appraisal;
    appraisal.key = question_key(worker, state, goal);
    table_prefetch(worker->proofs, appraisal.key.primary);
    appraisal.verdict = small_proof_verdict(*small_proof_slot(worker, appraisal.key), appraisal.key);
    appraisal.simplified = position_of(state);
    return appraisal;
}

Appraisal GAME_SYMBOL(appraise)(Worker *worker, const Position *position, Outcome goal) {
    State state = state_of(position);
    Appraisal appraisal = examine(worker, &state, goal);
    if (appraisal.verdict == VERDICT_OPEN) appraisal.guess = state_guess(worker->rules, &state);
    return appraisal;
}

int GAME_SYMBOL(appraise_moves)(Worker *worker, const Position *position, Outcome goal, const MoveList *list,
                                Appraisal *appraisals) {
    State state = state_of(position);
    Move open_moves[STATE_MAX_MOVES];
    int open = 0;
    for (int i = 0; i < list->count; i++) {
        State next = state_after(worker->rules, &state, list->moves[i]);
        appraisals[i] = examine(worker, &next, goal_of_opponent(goal));
        if (appraisals[i].verdict == VERDICT_NO) return i + 1;
        if (appraisals[i].verdict == VERDICT_OPEN) open_moves[open++] = list->moves[i];
    }
    if (open == 0) return list->count;
    Guess guesses[STATE_MAX_MOVES];
    int estimates[STATE_MAX_MOVES];
    state_guess_moves(worker->rules, &state, open_moves, open, guesses, estimates);
    for (int i = 0, next = 0; next < open; i++) {
        if (appraisals[i].verdict != VERDICT_OPEN) continue;
        appraisals[i].guess = guesses[next];
        appraisals[i].estimate = score_of_estimate(estimates[next++]);
    }
    return list->count;
}
