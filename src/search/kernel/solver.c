// The solver's lower level: a depth-first proof of a position that is expected to be small. It never touches
// the shared table, since one miss of the cache there costs as much as several nodes here.
#include "search/kernel/kernel.h"
#include "search/tune.h"

enum { MAX_HOPE = 16000 };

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

// Writes the indexes of `moves` in the order to try them, and a size for each move.
ALWAYS_INLINE void order_moves(const Rules *rules, const State *state, const Move *moves, int count,
                               int *order, int *sizes) {
    for (int i = 0; i < count; i++) {
        State next = state_after(rules, state, moves[i]);
        Guess guess = state_guess(rules, &next);
        sizes[i] = guess.size;
        insert_sorted(order, i, (clamp_int(guess.hope, -MAX_HOPE, MAX_HOPE) + MAX_HOPE) * 512 + i);
    }
}

// `hopeful` says that the side to move is expected to reach its goal. Where it is not, every move will have
// to be refuted, and ordering them pays only in a large proof, as insurance.
static Verdict prove(Worker *worker, State *state, Outcome goal, bool hopeful, int size) {
    const Rules *rules = worker->rules;
    worker->meter.nodes++;
    Outcome outcome = state_settle(rules, state, &worker->meter, &worker->scratch);
    if (outcome != OUTCOME_UNKNOWN) return verdict_of(outcome, goal);
    if (UNLIKELY(worker->meter.nodes >= worker->give_up_at || worker->meter.stopped)) return VERDICT_OPEN;

    ProofKey key = question_key(worker, state, goal);
    uint64_t *slot = small_proof_slot(worker, key);
    Verdict verdict = small_proof_verdict(*slot, key);
    if (verdict != VERDICT_OPEN) return verdict;

    Move moves[STATE_MAX_MOVES];
    int order[STATE_MAX_MOVES], sizes[STATE_MAX_MOVES], count = state_candidates(rules, state, moves);
    bool ordered = count > 1 && (hopeful || size >= T[0]);
    if (ordered) order_moves(rules, state, moves, count, order, sizes);
    verdict = VERDICT_NO;
    for (int i = 0; i < count && verdict == VERDICT_NO; i++) {
        int index = ordered ? order[i] % 512 : i;
        State next = state_after(rules, state, moves[index]);
        Verdict reply =
            prove(worker, &next, goal_of_opponent(goal), !hopeful || i > T[1], ordered ? sizes[index] : size);
        if (reply == VERDICT_OPEN) return VERDICT_OPEN;
        if (reply == VERDICT_NO) verdict = VERDICT_YES;
    }
    *slot = (key.primary & ~UINT64_C(1)) | (verdict == VERDICT_YES);
    return verdict;
}

Verdict GAME_SYMBOL(prove)(Worker *worker, const Position *position, Outcome goal, Guess guess,
                           uint64_t budget) {
    State state = state_of(position);
    worker->has_solved = true;
    worker->give_up_at = worker->meter.nodes + budget;
    return prove(worker, &state, goal, guess.hope > 0, guess.size);
}

Guess GAME_SYMBOL(guess)(const void *rules, const Position *position) {
    State state = state_of(position);
    return state_guess(rules, &state);
}

Appraisal GAME_SYMBOL(appraise)(Worker *worker, const Position *position, Outcome goal) {
    const Rules *rules = worker->rules;
    State whole = state_of(position), state = whole;
    worker->has_solved = true;
    worker->meter.nodes++;
    Appraisal appraisal = {
        .verdict = verdict_of(state_settle(rules, &state, &worker->meter, &worker->scratch), goal)};
    if (appraisal.verdict != VERDICT_OPEN) return appraisal;
    appraisal.key = question_key(worker, &state, goal);
    appraisal.verdict = small_proof_verdict(*small_proof_slot(worker, appraisal.key), appraisal.key);
    appraisal.guess = state_guess(rules, &state);
    appraisal.estimate = score_of_estimate(state_evaluate(rules, &whole));
    appraisal.simplified = position_of(&state);
    return appraisal;
}
