#include "solver/solver.h"

#include <string.h>

void solver_clear(Solver *solver) {
    if (solver->is_used) {
        memset(solver->countermoves, 0, sizeof solver->countermoves);
        memset(solver->killer_threats, 0, sizeof solver->killer_threats);
        memset(solver->local_tags, 0, sizeof solver->local_tags);
        memset(&solver->scratch, 0, sizeof solver->scratch);
        memset(solver->cached_scores, 0, sizeof solver->cached_scores);
    }
    solver->is_used = false;
    solver->table_additions = 0;
}
