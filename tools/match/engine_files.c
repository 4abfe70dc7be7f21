#include "match/engine_files.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "base/compiler.h"
#include "base/fnv.h"
#include "base/random.h"
#include "common/files.h"

enum { MAX_FILES = 256, SCRIPT_LIMIT = 1 << 20, HASHED_LIMIT = 256 << 20 };

// `folder` is the one in which the engine starts.
typedef struct {
    EngineFiles *files;
    Text folder;
} Finder;

static bool matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, 0) == 0;
}

static bool is_script_name(const char *path) {
    return matches("*.py", path) || matches("*.sh", path) || matches("*.js", path);
}

// The usual endings of networks, books and compiled libraries.
static bool is_weights_name(const char *path) {
    const char *const endings[] = {"net", "nnue", "bin",   "book",    "onnx",       "pt",
                                   "pth", "h5",   "keras", "weights", "pickle",     "pkl",
                                   "npy", "npz",  "jar",   "so",      "safetensors"};
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < COUNT_OF(endings); i++)
        if (word_is(word_of(dot + 1), endings[i])) return true;
    return false;
}

// Whether `name`, followed by `suffix` and seen from `folder`, is a file that counts.
static bool add_file(EngineFiles *files, Word folder, Word name, const char *suffix, bool only_code) {
    Text path = {0};
    if (*name.start != '/') text_format(&path, "%.*s/", (int)folder.length, folder.start);
    text_format(&path, "%.*s%s", (int)name.length, name.start, suffix);
    EngineFile file = {.path = path.data};
    bool counts =
        stat(file.path, &file.facts) == 0 && S_ISREG(file.facts.st_mode) && !matches("*.log", file.path);
    file.is_code =
        counts && (access(file.path, X_OK) == 0 || is_script_name(file.path) || is_weights_name(file.path));
    counts &= file.is_code || !only_code;
    bool is_new = counts && files->count < MAX_FILES;
    for (const EngineFile *old = files->list; is_new && old < files->list + files->count; old++)
        is_new = old->facts.st_ino != file.facts.st_ino || old->facts.st_dev != file.facts.st_dev;
    if (is_new) files->list[files->count++] = file;
    if (is_new && file.facts.st_ctime > files->changed) files->changed = file.facts.st_ctime;
    if (!is_new) text_free(&path);
    return counts;
}

static void add_from_path(EngineFiles *files, Word name) {
    const char *folders = memchr(name.start, '/', name.length) ? NULL : getenv("PATH");
    while (folders && !add_file(files, (Word){folders, strcspn(folders, ":")}, name, "", true))
        if ((folders = strchr(folders, ':'))) folders++;
}

// A script may start a program, load a network or import a module. So each of its words is tried as the name
// of one, from the engine's folder and beside the script. After `exec`, it is also tried in PATH.
static void add_named_in(const Finder *finder, const char *text, Word beside) {
    const char *marks = " \t\r\n\"'`;|&<>()[]{},=:$";
    Word previous = {0};
    for (Word word; *(text += strspn(text, marks)); previous = word, text += word.length) {
        word = (Word){text, strcspn(text, marks)};
        add_file(finder->files, word_of(finder->folder.data), word, "", true);
        size_t slash = *text == '/'; // As in "$(dirname "$0")/engine".
        add_file(finder->files, beside, (Word){text + slash, word.length - slash}, "", true);
        add_file(finder->files, beside, word, ".py", true);
        if (word_is(previous, "exec")) add_from_path(finder->files, word);
    }
}

static void follow_script(const Finder *finder, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) return;
    char *text = memory_or_exit(calloc(SCRIPT_LIMIT + 1, 1));
    if (fread(text, 1, 2, file) == 2 && (is_script_name(path) || !strcmp(text, "#!")) &&
        fread(text + 2, 1, SCRIPT_LIMIT - 2, file))
        add_named_in(finder, text, (Word){path, (size_t)(files_base_name(path) - path)});
    free(text);
    fclose(file);
}

// wordexp refuses the shell's operators, so they become spaces. A '>' becomes a word, which marks an output.
static void blank_operators(const char *command, Text *text) {
    for (char quote = '\0'; *command; command++) {
        size_t length = *command == '\\' && quote != '\'' && command[1] ? 2 : 1;
        if (!quote && strchr(";|&<>()`\n", *command))
            text_add(text, *command == '>' ? " '>' " : " ");
        else
            text_add_word(text, (Word){command, length});
        if (quote ? *command == quote : *command == '\'' || *command == '"') quote = quote ? '\0' : *command;
        command += length - 1;
    }
}

// After a flag such as --log, only code counts: the flag may name an output, or may take no value.
static void add_argument(Finder *finder, const char *previous, const char *argument) {
    if (!strcmp(previous, ">")) return;
    bool may_be_log =
        (matches("-*log*", previous) && !strchr(previous, '=')) || matches("-*log*=*", argument);
    if (!strcmp(previous, "cd")) {
        if (*argument == '/') text_clear(&finder->folder);
        text_format(&finder->folder, "/%s", argument);
        return;
    }
    Word folder = word_of(finder->folder.data);
    const char *equals = strchr(argument, '=');
    add_from_path(finder->files, word_of(argument));
    if (equals) add_file(finder->files, folder, word_of(equals + 1), "", may_be_log);
    if (!add_file(finder->files, folder, word_of(argument), "", may_be_log))
        add_named_in(finder, argument, folder);
}

static void add_command(Finder *finder, const char *command) {
    if (strchr(command, '/') && add_file(finder->files, word_of("."), word_of(command), "", false)) return;
    Text text = {0};
    blank_operators(command, &text);
    wordexp_t words;
    if (wordexp(text_string(&text), &words, WRDE_NOCMD) == 0) {
        for (size_t i = 0; i < words.we_wordc; i++)
            add_argument(finder, i ? words.we_wordv[i - 1] : "", words.we_wordv[i]);
        wordfree(&words);
    } else {
        add_named_in(finder, command, word_of("."));
    }
    text_free(&text);
}

void engine_files_find(EngineFiles *files, const UciSetup *setup) {
    files->list = memory_or_exit(malloc(MAX_FILES * sizeof *files->list));
    Finder finder = {.files = files};
    text_add(&finder.folder, ".");
    add_command(&finder, setup->command);
    for (const UciOption *option = setup->options; option < setup->options + setup->option_count; option++) {
        char name[UCI_NAME_SIZE];
        word_copy(option->name, name, sizeof name);
        const char *value = option->value && !option->is_seed ? option->value : "";
        int count = files->count;
        add_file(files, word_of(finder.folder.data), word_until(&value, NULL, NULL), "",
                 matches("*[Ll]og*", name));
        if (files->count > count && word_is(option->name, "EvalFile")) files->list[count].is_code = true;
    }
    for (int i = 0; i < files->count; i++)
        follow_script(&finder, files->list[i].path); // The list grows meanwhile.
    text_free(&finder.folder);
}

void engine_files_free(EngineFiles *files) {
    for (int i = 0; i < files->count; i++) free(files->list[i].path);
    free(files->list);
}

// Changing this hash would keep stored matches from resuming. It is the same in either byte order.
uint64_t engine_files_hash(const EngineFiles *files, uint64_t hash) {
    for (int i = 0; i < files->count; i++) {
        hash = mix64(hash + (uint64_t)files->list[i].facts.st_size);
        FILE *file = fopen(files->list[i].path, "rbe");
        unsigned char block[1 << 16];
        for (size_t done = 0, size;
             file && done < HASHED_LIMIT && (size = fread(block, 1, sizeof block, file)); done += size)
            hash = fnv1a(hash, block, size);
        if (file) fclose(file);
    }
    return mix64(hash + 1);
}

bool engine_files_check(const EngineFiles *files, Error *error) {
    for (const EngineFile *file = files->list; file < files->list + files->count; file++) {
        struct stat now;
        if (file->is_code && (stat(file->path, &now) != 0 || now.st_ino != file->facts.st_ino ||
                              now.st_size != file->facts.st_size || now.st_mtime != file->facts.st_mtime))
            return fail(error, "%s has changed since the match began", file->path);
    }
    return true;
}
