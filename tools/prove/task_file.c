// A task's folder: its file, and the proofs in it.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "engine/book.h"
#include "prove/draft.h"
#include "prove/task.h"

#define FIRST_LINE "isolde-task 1"

// Enough for the short searches. It is fixed so that they guess alike on every run.
enum { ADVICE_HASH_MB = 64 };

static bool read_lines(Flags *flags, LineReader *reader, Error *error) {
    char *line;
    if (files_read_line(reader, &line, error) != LINE_READY || strcmp(line, FIRST_LINE) != 0)
        return fail(error, "expected '" FIRST_LINE "'");
    for (LineStatus status; (status = files_read_line(reader, &line, error)) != LINE_END;) {
        if (status != LINE_READY) return false;
        const char *cursor = line;
        Word name = word_next(&cursor);
        char value[FLAG_TEXT_SIZE];
        word_copy(word_until(&cursor, NULL, NULL), value, sizeof value);
        if (name.length && !flags_set(flags, TASK_FLAGS, name, value, error)) return false;
    }
    return true;
}

static bool read_file(Flags *flags, const char *path, Error *error) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) return fail(error, "cannot read %s: %s; `split` makes a task", path, strerror(errno));
    LineReader reader = lines_open(descriptor, FLAG_TEXT_SIZE - 1);
    bool is_read = read_lines(flags, &reader, error) ||
                   fail(error, "%s:%" PRId64 ": %s", path, reader.number, error->message);
    lines_close(&reader);
    close(descriptor);
    return is_read;
}

static bool begin(Task *task, Error *error) {
    Flags advice = task->flags;
    advice.hash = ADVICE_HASH_MB;
    advice.threads = 1;
    if (!subject_open(&task->subject, &advice, error)) return false;
    if (!subject_expectation(&task->subject, &task->flags, &task->expects_win, &task->guess, error)) {
        subject_close(&task->subject);
        return false;
    }
    const Position *root = &task->subject.root;
    task->root =
        (TaskNode){*root, book_key(task->subject.variant, root), MOVE_NONE, .result = OUTCOME_UNKNOWN};
    return true;
}

static void format_file(const Flags *flags, Text *text) {
    text_add(text, FIRST_LINE "\n");
    flags_write(flags, TASK_FLAGS, text);
}

static bool holds_task(const char *path, const Text *wanted, Error *error) {
    Flags flags = flags_default();
    if (!read_file(&flags, path, error)) return false;
    Text found = {0};
    format_file(&flags, &found);
    bool is_same = strcmp(found.data, wanted->data) == 0;
    text_free(&found);
    return is_same || fail(error, "%s holds another task; delete that file, or choose another folder", path);
}

bool task_create(const char *folder, const Flags *flags, Error *error) {
    Task trial = {.flags = *flags};
    if (!begin(&trial, error)) return false;
    task_close(&trial);
    if (*flags->fen) word_copy(word_of(flags->fen), trial.flags.fen, sizeof trial.flags.fen); // As one line.
    Text path = {0}, text = {0};
    text_format(&path, "%s/task", folder);
    format_file(&trial.flags, &text);
    bool is_there = access(path.data, F_OK) == 0 ? holds_task(path.data, &text, error)
                                                 : files_replace(path.data, text.data, text.length, error);
    text_free(&path);
    text_free(&text);
    return is_there;
}

bool task_open(Task *task, const char *folder, const Flags *flags, Error *error) {
    *task = (Task){folder, .flags = *flags};
    Text path = {0};
    text_format(&path, "%s/task", folder);
    bool is_open = read_file(&task->flags, path.data, error) && begin(task, error);
    text_free(&path);
    return is_open;
}

void task_job_path(const Task *task, const TaskNode *job, Text *path) {
    text_clear(path);
    text_format(path, "%s/%016" PRIx64 ".proof", task->folder, job->key);
}

static bool merge_job(const Task *task, const TaskNode *job, Draft *draft, Error *error) {
    Text path = {0};
    task_job_path(task, job, &path);
    bool is_merged = draft_add_file(draft, path.data, error);
    text_free(&path);
    return is_merged;
}

// Of a won position's moves, the proof needs only one that wins, unless the task is for all of them.
static bool merge_node(const Task *task, const TaskNode *node, int ply, Draft *draft, Error *error) {
    if (ply == task->flags.plies) return merge_job(task, node, draft, error);
    if (node->result == OUTCOME_LOSS) draft_add(draft, &node->position);
    for (int i = 0; i < node->child_count; i++) {
        const TaskNode *child = &node->children[i];
        bool needs_all = task->flags.all || node->result == OUTCOME_LOSS;
        if (!needs_all && child->result != OUTCOME_LOSS) continue;
        if (!merge_node(task, child, ply + 1, draft, error)) return false;
        if (!needs_all) break;
    }
    return true;
}

bool task_merge(const Task *task, const char *path, int64_t *positions, Error *error) {
    Draft draft = draft_open(&task->subject, &task->root.position);
    draft.proof.root_wins = task->root.result == OUTCOME_WIN;
    bool is_merged =
        merge_node(task, &task->root, 0, &draft, error) && proof_file_write(&draft.proof, path, error);
    *positions = draft.proof.lost_count;
    draft_close(&draft);
    return is_merged;
}
