// Writes the reports, and never over an input, another output or a file of another kind.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli/program.h"
#include "common/files.h"
#include "match/report.h"
#include "match/settings.h"

// How the reports of every release begin, up to where no other program's file would be alike.
static const char *const beginnings[REPORT_KINDS] = {
    [REPORT_JSON] = "{\n  \"variant\": \"*\",\n  \"games\": *,\n"
                    "  \"first_seat\": {\"wins\": *},\n  \"players\": ",
    [REPORT_CSV] =
        "name,opponent,games,wins,draws,losses,score,score_error,elo,elo_error,nelo,nelo_error,los,"
        "pairs_ll,*,longest_ms",
    [REPORT_HTML] = REPORT_HTML_BEGINNING,
};

static bool stat_folder_of(const char *path, struct stat *facts) {
    Text folder = {0};
    text_format(&folder, "%.*s.", (int)(files_base_name(path) - path), path);
    bool exists = stat(folder.data, facts) == 0;
    text_free(&folder);
    return exists;
}

// Files that are not made yet are known by their folder and their name.
static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    if (!other) return false;
    bool are_comparable = stat(path, &first) == 0 && stat(other, &second) == 0
                              ? S_ISREG(first.st_mode)
                              : !strcmp(files_base_name(path), files_base_name(other)) &&
                                    stat_folder_of(path, &first) && stat_folder_of(other, &second);
    return are_comparable && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_input(const MatchConfig *config, const char *path) {
    for (int i = 0; i < config->input_count; i++)
        if (is_same_file(path, setting_path(config->inputs[i]))) return true;
    return is_same_file(path, config->openings.path);
}

// Such as /dev/null, a pipe or a link, which is written to and not replaced.
static bool is_written_in_place(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
}

static bool may_write(const char *path, const char *beginning, Error *error) {
    if (!is_written_in_place(path)) return files_may_replace(path, beginning, error);
    struct stat facts;
    if (stat(path, &facts) != 0 || access(path, W_OK) != 0)
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    return !S_ISREG(facts.st_mode) || files_is_of_kind(path, beginning, error);
}

bool report_check_paths(const MatchConfig *config, Error *error) {
    if (config->pgn_path && is_input(config, config->pgn_path))
        return fail(error, "%s is both an input and an output", config->pgn_path);
    for (int kind = 0; kind < REPORT_KINDS; kind++) {
        const char *path = config->report_paths[kind];
        if (!path || !strcmp(path, "-")) continue;
        bool is_writable = may_write(path, beginnings[kind], error); // Also makes the folders.
        bool is_taken = is_input(config, path) || is_same_file(path, config->pgn_path);
        for (int other = 0; other < kind; other++)
            is_taken |= is_same_file(path, config->report_paths[other]);
        if (is_taken) return fail(error, "a report would overwrite %s, which has another use", path);
        if (!is_writable) return false;
    }
    return true;
}

bool report_print(Text *text, FILE *stream, const char *name) {
    bool is_written = stream && fputs(text_string(text), stream) >= 0 && fflush(stream) == 0;
    if (stream && stream != stdout && stream != stderr) is_written &= fclose(stream) == 0;
    if (!is_written) program_warn("cannot write %s: %s", name, strerror(errno));
    text_free(text);
    return is_written;
}

// Frees the text. The path is checked again, since another file may have been put there during the match.
static bool write_report(Text *text, const char *path, const char *beginning) {
    if (!strcmp(path, "-")) return report_print(text, stdout, path);
    Error error;
    bool is_allowed = may_write(path, beginning, &error);
    if (is_allowed && is_written_in_place(path)) return report_print(text, fopen(path, "we"), path);
    bool is_written = is_allowed && files_replace(path, text_string(text), text->length, &error);
    if (!is_written) program_warn("%s", error.message);
    text_free(text);
    return is_written;
}

bool report_write_all(const Summary *summary) {
    void (*const writers[REPORT_KINDS])(Text *, const Summary *) = {report_json, report_csv, report_html};
    Text text = {0};
    report_text(&text, summary);
    bool is_written = report_print(&text, config_console(summary->config), "the result");
    for (int kind = 0; kind < REPORT_KINDS; kind++) {
        const char *path = summary->config->report_paths[kind];
        if (!path) continue;
        writers[kind](&text, summary);
        is_written &= write_report(&text, path, beginnings[kind]);
    }
    return is_written;
}
