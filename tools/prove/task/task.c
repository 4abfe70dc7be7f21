#include "prove/task/task.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/cli/program.h"
#include "common/files.h"
#include "prove/task/import.h"
#include "prove/task/strategy.h"

#define TASK_FILE_NAME "task"
#define FORMAT "isolde-task"
#define DEFAULT_LEDGER "main"

enum { MAX_LINES = 1000 };

static bool read_version(LineReader *reader, Error *error) {
    char *line;
    LineStatus status;
    do status = files_read_line(reader, &line, error);
    while (status == LINE_READY && !*line && reader->number < MAX_LINES);
    if (status == LINE_REFUSED) return false;
    if (status == LINE_END) return fail(error, "the file is empty; `split` makes a task");
    const char *cursor = line;
    if (!word_is(word_next(&cursor), FORMAT)) return fail(error, "expected '" FORMAT " 2'");
    Word version = word_until(&cursor, NULL, NULL);
    return word_is(version, "1") || word_is(version, "2") ||
           fail(error, "the task is of version %s, and this program reads versions 1 and 2",
                word_quote(version).text);
}

static bool read_lines(Flags *flags, LineReader *reader, Error *error) {
    if (!read_version(reader, error)) return false;
    char *line;
    for (LineStatus status; (status = files_read_line(reader, &line, error)) != LINE_END;) {
        if (status != LINE_READY) return false;
        if (reader->number > MAX_LINES) return fail(error, "a task has at most %d lines", MAX_LINES);
        const char *cursor = line;
        Word name = word_next(&cursor);
        char value[FLAG_TEXT_SIZE];
        word_copy(word_until(&cursor, NULL, NULL), value, sizeof value);
        // A stored task may have `think`, which no longer has an effect.
        if (name.length && !flags_set(flags, TASK_FLAGS " think", name, value, error)) return false;
    }
    return true;
}

bool task_file_read(const char *path, Flags *flags, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail(error, "cannot read %s: %s; `split` makes a task", path, strerror(errno));
    LineReader reader = lines_open(descriptor, FLAG_TEXT_SIZE - 1);
    bool is_read = read_lines(flags, &reader, error) ||
                   fail(error, "%s:%" PRId64 ": %s", path, reader.number, error->message);
    lines_close(&reader);
    close(descriptor);
    return is_read;
}

static void format_file(const Flags *flags, Text *text) {
    Flags tidy = *flags;
    word_copy(word_of(flags->fen), tidy.fen, sizeof tidy.fen); // As one line.
    if (!tidy.job_nodes) tidy.job_nodes = DEFAULT_JOB_NODES;
    text_add(text, FORMAT " 2\n");
    flags_write(&tidy, TASK_FLAGS, text);
}

static bool holds_task(const char *path, const Text *wanted, Error *error) {
    Flags flags = flags_default();
    if (!task_file_read(path, &flags, error)) return false;
    Text found = {0};
    format_file(&flags, &found);
    bool is_same = strcmp(found.data, wanted->data) == 0;
    text_free(&found);
    return is_same || fail(error, "%s holds another task; delete that file, or choose another folder", path);
}

static bool task_file_write(const char *folder, const Flags *flags, Error *error) {
    Text path = {0}, text = {0};
    text_format(&path, "%s/" TASK_FILE_NAME, folder);
    format_file(flags, &text);
    bool is_there = access(path.data, F_OK) == 0 ? holds_task(path.data, &text, error)
                                                 : files_replace(path.data, text.data, text.length, error);
    if (is_there && !files_sync_folder_of(folder))
        is_there = fail(error, "cannot write %s: %s", folder, strerror(errno));
    text_free(&path);
    text_free(&text);
    return is_there;
}

static bool open_oracle(Oracle *oracle, const Flags *flags, Expectation *expectation, Move *guess,
                        Error *error) {
    Flags smallest = *flags;
    smallest.hash = smallest.threads = 1;
    if (!oracle_open(oracle, &smallest, error)) return false;
    if (expectation_from_flags(oracle, flags, expectation, guess, error)) return true;
    oracle_close(oracle);
    return false;
}

bool task_create(const char *folder, const Flags *flags, Error *error) {
    Oracle oracle;
    Expectation expectation;
    Move guess;
    if (!open_oracle(&oracle, flags, &expectation, &guess, error)) return false;
    oracle_close(&oracle);
    return task_file_write(folder, flags, error);
}

static bool apply_fact(void *dag, const Fact *fact, Error *error) {
    return dag_apply(dag, fact, error);
}

static bool read_ledger(Task *task, const char *name, Error *error) {
    size_t length = strlen(name), suffix = strlen(LEDGER_SUFFIX);
    if (name[0] == '.' || length < suffix || strcmp(name + length - suffix, LEDGER_SUFFIX) != 0) return true;
    Text path = {0};
    text_format(&path, "%s/%s", task->folder, name);
    bool is_read = ledger_read(&task->ledger, path.data, apply_fact, &task->dag, error);
    text_free(&path);
    return is_read;
}

// `worker` is opened by the first file that no ledger covers.
static bool import_job(Task *task, JobWorker *worker, const char *name, Error *error) {
    uint64_t key;
    if (!import_key(name, &key)) return true;
    const DagNode *node = key_map_find(&task->dag.nodes, key);
    if (node && !dag_is_open(node)) return true;
    if (!worker->checker && !job_worker_open(worker, &task->flags, error)) return false;
    Text path = {0};
    text_format(&path, "%s/%s", task->folder, name);
    program_warn("checking %s, to add it to the ledger", path.data);
    Fact fact;
    bool is_true = import_proof(worker, &task->dag, key, path.data, &fact, error);
    text_free(&path);
    if (!is_true) program_warn("%s; its job must run again", error->message);
    return !is_true || (task_record(task, &fact, error) && ledger_sync(&task->ledger, error));
}

// The default ledger is read before the others, so that they cannot change a proof that it holds alone.
static int compare_names(const struct dirent **a, const struct dirent **b) {
    const char *first = DEFAULT_LEDGER LEDGER_SUFFIX;
    int order = (strcmp((*a)->d_name, first) != 0) - (strcmp((*b)->d_name, first) != 0);
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

// The ledgers come first, since they say which proof files need no reading.
static bool read_folder(Task *task, Error *error) {
    struct dirent **entries;
    int count = scandir(task->folder, &entries, NULL, compare_names);
    if (count < 0) return fail(error, "cannot read %s: %s", task->folder, strerror(errno));
    JobWorker worker = {0};
    bool is_read = true;
    for (int i = 0; is_read && i < count; i++) is_read = read_ledger(task, entries[i]->d_name, error);
    for (int i = 0; is_read && i < count; i++) is_read = import_job(task, &worker, entries[i]->d_name, error);
    if (worker.checker) job_worker_close(&worker);
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    return is_read;
}

// For --all: makes each position at --plies a target. Breadth-first, so that siblings stay adjacent.
// A position that every task_open expands needs no line in the ledger.
static bool target_all(Task *task, bool is_always_expanded, Error *error) {
    DagList *level = &task->goal.targets;
    for (int ply = 0; ply < task->flags.plies; ply++) {
        DagList next = {0};
        uint64_t stamp = dag_new_stamp(&task->dag);
        for (size_t i = 0; i < level->count; i++) {
            DagNode *node = level->nodes[i];
            dag_list_add(&task->interior, node);
            node->is_recorded |= is_always_expanded;
            if (!dag_expand(&task->dag, node)) break;
            for (int e = 0; e < node->edge_count; e++) {
                DagNode *child = node->edges[e].child;
                if (child->stamp != stamp) dag_list_add(&next, child);
                child->stamp = stamp;
            }
        }
        dag_list_free(level);
        *level = next;
    }
    task->goal.plies = 0;
    task->goal.expectation = EXPECT_NOTHING;
    return dag_check_room(&task->dag, error);
}

static bool set_goal(Task *task, const Flags *given, Expectation expectation, Error *error) {
    Flags *flags = &task->flags;
    if (!path_parse(&task->focus_path, task->oracle.variant, &task->oracle.root, word_of(flags->moves),
                    error))
        return fail(error, "--moves: %s", error->message);
    task->focus = dag_follow(&task->dag, &task->focus_path);
    if (!task->focus) return dag_check_room(&task->dag, error);
    if (task->focus_path.length % 2) expectation = expectation_after_move(expectation);
    task->goal = (Goal){&task->dag, {0}, expectation, (int)flags->plies, flags->job_nodes, flags->shard};
    dag_list_add(&task->goal.targets, task->focus);
    if (given->all) {
        flags->plies = given->plies;
        if (!target_all(task, false, error)) return false;
        schedule_sort_targets(&task->goal);
        return true;
    }
    if (given->plies != flags_default().plies) return fail(error, "--plies needs --all here");
    if (!flags->all) return true;
    if (task->focus_path.length == 0) return target_all(task, true, error);
    task->goal.expectation = EXPECT_NOTHING;
    return true;
}

static bool check_ledger_name(const char *name, Error *error) {
    return (name[0] != '.' && !strchr(name, '/')) ||
           fail(error, "--ledger takes a plain name for a file in the task's folder, not %s",
                word_quote(word_of(name)).text);
}

bool task_open(Task *task, const char *folder, const Flags *flags, Error *error) {
    *task = (Task){folder, .flags = *flags};
    Expectation expectation = EXPECT_NOTHING;
    Move guess = MOVE_NONE;
    Text path = {0};
    text_format(&path, "%s/" TASK_FILE_NAME, folder);
    bool is_read = check_ledger_name(flags->ledger, error) &&
                   task_file_read(path.data, &task->flags, error) &&
                   (open_oracle(&task->oracle, &task->flags, &expectation, &guess, error) ||
                    fail(error, "%s: %s", path.data, error->message));
    text_free(&path);
    if (!is_read) return false;
    if (flags->job_nodes) task->flags.job_nodes = flags->job_nodes;
    if (!task->flags.job_nodes) task->flags.job_nodes = DEFAULT_JOB_NODES;
    text_format(&path, "%s/%s" LEDGER_SUFFIX, folder, *flags->ledger ? flags->ledger : DEFAULT_LEDGER);
    task->ledger = ledger_open(task->oracle.variant, &task->oracle.root, path.data);
    text_free(&path);
    task->dag = dag_open(&task->oracle);
    if (guess != MOVE_NONE) dag_pin_first_move(&task->dag, guess);
    if (read_folder(task, error) && set_goal(task, flags, expectation, error)) return true;
    task_close(task);
    return false;
}

void task_close(Task *task) {
    dag_list_free(&task->interior);
    dag_list_free(&task->goal.targets);
    dag_close(&task->dag);
    ledger_close(&task->ledger);
    oracle_close(&task->oracle);
}

bool task_record(Task *task, const Fact *fact, Error *error) {
    if (fact && !(dag_apply(&task->dag, fact, error) && ledger_append(&task->ledger, fact, error)))
        return false;
    for (DagList *unrecorded = &task->dag.unrecorded; unrecorded->count > 0;) {
        DagNode *node = unrecorded->nodes[--unrecorded->count];
        if (node->is_recorded) continue;
        node->is_recorded = true;
        if (!ledger_append(&task->ledger, &(Fact){FACT_SPLIT, .path = dag_path_to(&task->dag, node)}, error))
            return false;
    }
    return dag_check_room(&task->dag, error);
}

bool task_is_done(const Task *task) {
    return schedule_open_targets(&task->goal) == 0;
}

bool task_require_done(const Task *task, Error *error) {
    return task_is_done(task) || fail(error, "the task is not done; `run`%s comes first",
                                      task->focus_path.length ? " with these --moves" : "");
}

typedef struct {
    ProofBuilder *builder;
    uint64_t stamp;
    uint64_t last_serial; // What the graph proved after this is left out.
    Error *error;
} Merger;

// One winning move is enough. Prefers a child that is merged already, which adds nothing to the proof.
static DagNode *winning_child(const Merger *merger, const DagNode *node) {
    DagNode *best = NULL;
    for (int i = 0; i < node->edge_count; i++) {
        DagNode *child = node->edges[i].child;
        if (child->serial > merger->last_serial) continue;
        if (child->result == OUTCOME_LOSS && (!best || child->stamp == merger->stamp)) best = child;
    }
    return best;
}

static bool merge_node(const Merger *merger, DagNode *node) {
    assert(!dag_is_open(node));
    if (node->stamp == merger->stamp) return true;
    node->stamp = merger->stamp;
    if (node->solution && node->solution->serial < merger->last_serial)
        return strategy_decode(merger->builder, &node->solution->position, node->result,
                               node->solution->strategy, merger->error);
    if (node->result == OUTCOME_WIN) {
        DagNode *child = winning_child(merger, node);
        return !child || merge_node(merger, child);
    }
    proof_builder_add(merger->builder, &node->position);
    for (int i = 0; i < node->edge_count; i++)
        if (!merge_node(merger, node->edges[i].child)) return false;
    return true;
}

static bool merge_list(const Merger *merger, const DagList *list) {
    for (size_t i = 0; i < list->count; i++)
        if (!merge_node(merger, list->nodes[i])) return false;
    return true;
}

static uint64_t last_serial_in(const DagList *list, uint64_t last) {
    for (size_t i = 0; i < list->count; i++)
        if (list->nodes[i]->serial > last) last = list->nodes[i]->serial;
    return last;
}

bool task_merge(Task *task, ProofBuilder *builder, Error *error) {
    assert(task_is_done(task));
    uint64_t last_serial = last_serial_in(&task->interior, last_serial_in(&task->goal.targets, 0));
    Merger merger = {builder, dag_new_stamp(&task->dag), last_serial, error};
    return merge_list(&merger, &task->goal.targets) && merge_list(&merger, &task->interior);
}

bool task_merge_all(Task *task, ProofBuilder *builder, Error *error) {
    Merger merger = {builder, dag_new_stamp(&task->dag), UINT64_MAX, error};
    for (size_t i = 0; i < task->dag.nodes.slot_count; i++) {
        DagNode *node = task->dag.nodes.slots[i].value;
        if (node && !dag_is_open(node) && !merge_node(&merger, node)) return false;
    }
    return true;
}
