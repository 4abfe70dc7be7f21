#include "board/thinker.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"

enum { PATIENCE_US = 20 * 1000 * 1000, CANCEL_CHECK_US = 50 * 1000, MAX_TREE_BYTES = 4 << 20 };

void thinker_init(Thinker *thinker, const char *command, const atomic_bool *cancel) {
    *thinker = (Thinker){.setup = {.command = command,
                                   .speaks_ugi = true,
                                   .notation = NOTATION_PLAIN,
                                   .startup_us = PATIENCE_US,
                                   .cancel = cancel}};
}

void thinker_set(Thinker *thinker, const char *option, const char *format, ...) {
    int index = thinker->setup.option_count++;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(thinker->values[index], THINKER_VALUE_SIZE, format, arguments);
    va_end(arguments);
    thinker->setup.options[index] = (UciOption){word_of(option), thinker->values[index]};
}

// An engine finishes a timed search even after its input has ended. So a shell waits on a pipe that only this
// program holds, and kills the engine if this program is itself killed.
static bool start_warden(Thinker *thinker, Error *error) {
    char group[24];
    snprintf(group, sizeof group, "-%d", (int)thinker->client.process.pid);
    const char *arguments[] = {"sh", "-c", "read -r line; kill -s KILL -- \"$1\"", "warden", group, NULL};
    ProcessOptions options = {.own_group = true, .discard_errors = true};
    thinker->has_warden = process_start(&thinker->warden, arguments, options, error);
    return thinker->has_warden;
}

bool thinker_start(Thinker *thinker, const Variant *variant, Error *error) {
    return uci_start(&thinker->client, &thinker->setup, variant, error) && start_warden(thinker, error);
}

void thinker_stop(Thinker *thinker) {
    uci_stop(&thinker->client);
    if (thinker->has_warden) process_close(&thinker->warden);
    thinker->has_warden = false;
}

bool thinker_search(Thinker *thinker, const Game *game, Thought thought, Move *move, MoveNote *note,
                    Error *error) {
    Limits limits = limits_none();
    limits.movetime_ms = thought.milliseconds;
    if (thought.depth) limits.depth = thought.depth;
    UciSearch search = {game, &limits, thought.milliseconds * INT64_C(1000) + PATIENCE_US, thought.on_info,
                        thought.context};
    return uci_search(&thinker->client, &search, move, note, error) == UCI_OK ||
           fail(error, "the engine %s", error->message);
}

static bool abandon_tree(Thinker *thinker, const char *what_it_did, Error *error) {
    thinker_stop(thinker);
    return fail(error, "the engine %s before the tree was complete", what_it_did);
}

bool thinker_tree(Thinker *thinker, const Game *game, int depth, int most_nodes, Text *json, Error *error) {
    static const char complaint[] = "info string ERROR: ";
    Process *process = &thinker->client.process;
    int64_t deadline_us = clock_us() + PATIENCE_US;
    char fen[FEN_SIZE], request[FEN_SIZE + 64];
    game_fen(game, fen);
    snprintf(request, sizeof request, "position fen %s\ntree depth %d json limit %d\n", fen, depth,
             most_nodes);
    if (!process_write(process, request, strlen(request), deadline_us))
        return abandon_tree(thinker, "ended", error);
    while (clock_us() < deadline_us && json->length < MAX_TREE_BYTES &&
           !(thinker->setup.cancel && *thinker->setup.cancel)) {
        char *line;
        LineStatus status = process_read_line(process, &line, clock_us() + CANCEL_CHECK_US, error);
        if (status == LINE_END) return abandon_tree(thinker, "ended", error);
        if (status != LINE_READY) continue;
        if (!strncmp(line, complaint, strlen(complaint))) return fail(error, "%s", line + strlen(complaint));
        if (line[0] == '{') text_add(json, line);
        if (strcmp(line, "}") != 0) continue;
        text_add(json, "}\n");
        return true;
    }
    return abandon_tree(thinker, "was stopped", error);
}
