#include "search/search.h"

#include <string.h>

#include "base/clock.h"
#include "search/instance.h"

// Nodes between looks at the clock and the signals: a fraction of a millisecond.
enum { POLL_INTERVAL = 1024 };

void worker_clear(Worker *worker) {
    solver_clear(&worker->solver);
    worker->table_additions = 0;
    memset(worker->killers, 0, sizeof worker->killers);
    memset(worker->history, 0, sizeof worker->history);
}

static bool poll_counter(NodeCounter *counter) {
    return worker_poll((Worker *)counter); // The node counter is its first member.
}

static void begin_solver(Search *search, Worker *worker) {
    Solver *solver = &worker->solver;
    solver->ops = search->variant->instance->solver;
    solver->rules = worker->rules;
    solver->has_square_networks = search->variant->networks[NETWORK_POLICY].features == FEATURES_SQUARES;
    solver->has_cost_network = search->variant->networks[NETWORK_COST].rows;
    solver->counter = &worker->counter;
    solver->table = search->proofs;
    solver->salt = 0;
    solver->book = NULL;
    solver->next_thread = &search->workers[(worker->index + 1) % search->worker_count].solver;
    solver->root_answers = &search->root_answers;
}

void search_begin(Search *search) {
    assert(search->worker_count >= 1);
    const Variant *variant = search->variant;
    search->budget =
        time_budget(search->limits, position_side(variant, &search->root),
                    position_plies_left(variant, &search->root), search->settings->move_overhead_ms);
    search->clock_start_us = search->limits->start_us;
    search->pondering = atomic_load(&search->signals->pondering);
    atomic_init(&search->finished, false);
    for (int index = 0; index < search->worker_count; index++) {
        Worker *worker = &search->workers[index];
        worker->counter = (NodeCounter){.poll = poll_counter};
        worker->ordering_nodes = 0;
        worker->rules = variant->rules;
        worker->table = search->table;
        worker->age = search->age;
        worker->search = search;
        worker->index = index;
        begin_solver(search, worker);
        atomic_store_explicit(&worker->published_nodes, 0, memory_order_relaxed);
    }
}

void search_finish(Search *search) {
    atomic_store_explicit(&search->finished, true, memory_order_relaxed);
}

int64_t search_charged_us(Search *search) {
    if (search->pondering) {
        search->pondering = atomic_load_explicit(&search->signals->pondering, memory_order_relaxed);
        search->clock_start_us = clock_us();
        return 0;
    }
    return clock_us() - search->clock_start_us;
}

// Exact for `worker` itself, and as last published for the others.
static uint64_t count_nodes(const Search *search, const Worker *worker) {
    uint64_t nodes = worker->counter.nodes;
    for (int index = 0; index < search->worker_count; index++)
        if (index != worker->index)
            nodes += atomic_load_explicit(&search->workers[index].published_nodes, memory_order_relaxed);
    return nodes;
}

// How many more nodes `worker` may search before it polls again; 0 where it must stop.
static uint64_t nodes_until_poll(Search *search, const Worker *worker) {
    if (atomic_load_explicit(&search->finished, memory_order_relaxed) ||
        atomic_load_explicit(&search->signals->stop, memory_order_relaxed))
        return 0;
    if (worker->index == 0 && search->budget.hard_us != NO_DEADLINE &&
        search_charged_us(search) >= search->budget.hard_us && !search->pondering)
        return 0;
    if (search->limits->nodes == NO_LIMIT) return POLL_INTERVAL;
    int64_t searched = (int64_t)count_nodes(search, worker);
    if (searched >= search->limits->nodes) return 0;
    return search->limits->nodes - searched < POLL_INTERVAL ? (uint64_t)(search->limits->nodes - searched)
                                                            : POLL_INTERVAL;
}

bool worker_poll(Worker *worker) {
    table_make_room(worker->search->table, &worker->table_additions);
    table_make_room(&worker->search->proofs->slots, &worker->solver.table_additions);
    atomic_store_explicit(&worker->published_nodes, worker->counter.nodes, memory_order_relaxed);
    uint64_t allowance = worker->counter.stopped ? 0 : nodes_until_poll(worker->search, worker);
    worker->counter.next_poll = worker->counter.nodes + allowance;
    worker->counter.stopped = allowance == 0;
    return worker->counter.stopped;
}

Report search_report(const Search *search) {
    const Worker *worker = &search->workers[0];
    return (Report){.lines = search->lines,
                    .line_count = search->line_count,
                    .nodes = count_nodes(search, worker),
                    .ordering_nodes = worker->ordering_nodes,
                    .elapsed_us = clock_us() - search->limits->start_us,
                    .hashfull = max_int(table_fullness(search->table, (uint64_t)search->age << SLOT_PRIORITY),
                                        table_fullness(&search->proofs->slots, 1))};
}

void search_send_report(const Search *search) {
    if (!search->reporter.on_report) return;
    Report report = search_report(search);
    search->reporter.on_report(search->reporter.context, &report);
}
