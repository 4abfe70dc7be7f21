#include "engine/bare_solver.h"

#include <math.h>

#include "engine/internal.h"

// The first thread's solver, on its own and with no limit but its budget.
static Solver *bare_solver(Engine *engine, const Position *position, uint64_t salt) {
    Search *search = &engine->bare_search;
    Worker *worker = workers_of(engine);
    if (engine->age == 0 || worker->search != search) {
        engine->age = max_int(engine->age, AGE_PER_SEARCH);
        engine->no_limits = limits_none();
        *search = engine_new_search(engine, position, &engine->no_limits, &engine->no_signals);
        search->worker_count = 1;
        search_begin(search);
    }
    worker->solver.salt = salt;
    return &worker->solver;
}

ProofAttempt engine_try_proof(Engine *engine, const Position *position, uint64_t budget, uint64_t salt) {
    Solver *solver = bare_solver(engine, position, salt);
    uint64_t start = solver->counter->nodes;
    Solution solution = dfpn_solve(solver, position, OUTCOME_WIN, (double)budget);
    return (ProofAttempt){solution.verdict, solution.move, solver->counter->nodes - start};
}

ProofAttempt engine_try_depth_first(Engine *engine, const Position *position, uint64_t budget,
                                    uint64_t salt) {
    Solver *solver = bare_solver(engine, position, salt);
    uint64_t start = solver->counter->nodes;
    Solution solution = solver->ops->depth_first(solver, position, OUTCOME_WIN, budget);
    return (ProofAttempt){solution.verdict, solution.move, solver->counter->nodes - start};
}

ProofAttempt engine_advise(Engine *engine, const Position *position, uint64_t budget) {
    Solver *solver = bare_solver(engine, position, 0);
    Move move = solver->ops->probe_move(solver, position);
    return move != MOVE_NONE ? (ProofAttempt){VERDICT_PROVEN, move, 0}
                             : engine_try_proof(engine, position, budget, 0);
}

KnownResult engine_recall(Engine *engine, const Position *position) {
    Solver *solver = bare_solver(engine, position, 0);
    TableResult result = dfpn_probe(solver, position, OUTCOME_WIN);
    bool is_static = result.work == 1;
    return (KnownResult){result.solution.verdict, result.solution.move,
                         is_static ? 1 : fmax(result.work, dfpn_expected_work(solver, position))};
}

DfpnEntry engine_proof_numbers(Engine *engine, const Position *position) {
    return dfpn_numbers(bare_solver(engine, position, 0), position, OUTCOME_WIN);
}

void engine_expand(Engine *engine, const Position *position, Expansion *expansion) {
    dfpn_expand(bare_solver(engine, position, UINT64_MAX), position, OUTCOME_WIN, expansion);
}

bool engine_candidates(Engine *engine, Position *position, MoveList *moves) {
    Solver *solver = bare_solver(engine, position, UINT64_MAX); // Under this salt, nothing is ever proven.
    Node node = solver->ops->init_node(solver, position, OUTCOME_WIN);
    if (node.verdict != VERDICT_UNKNOWN) return false;
    *position = node.simplified;
    solver->ops->candidates(solver, position, moves);
    return true;
}
