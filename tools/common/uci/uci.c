#include "common/uci/uci.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "common/escape.h"

// A wait is made of short polls. One that returns more than STALL_US late shows a stall.
enum { POLL_US = 10 * 1000, STALL_US = 10 * 1000, QUIT_US = 1000 * 1000, COMMAND_SHOWN = 100 };

static const char *protocol(const UciClient *client) {
    return client->setup->speaks_ugi ? "ugi" : "uci";
}

static void trace(const UciClient *client, char direction, const char *lines) {
    while (client->setup->trace_label && *lines) {
        Word line = {lines, strcspn(lines, "\n")};
        char shown[8192];
        escape_plain(shown, sizeof shown, line);
        fprintf(stderr, "%s(%d) %c %s\n", client->setup->trace_label, (int)client->process.pid, direction,
                shown);
        lines += line.length + (lines[line.length] == '\n');
    }
}

static void kill_engine(UciClient *client) {
    process_close(&client->process);
    text_free(&client->request);
    client->is_running = false;
}

static void describe_exit(int status, Error *error) {
    enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SIGNALLED = 128 };
    if (status == SHELL_CANNOT_RUN || status == SHELL_NOT_FOUND)
        fail(error, "was not found or could not be run (status %d)", status);
    else if (status > SIGNALLED && status < 255)
        fail(error, "ended by signal %d", status - SIGNALLED);
    else
        fail(error, "exited with status %d", status);
}

// Ends the engine after a fault, and says what happened while `awaited` was due.
static UciStatus give_up(UciClient *client, UciStatus status, const char *awaited, Error *error) {
    kill_engine(client);
    if (status == UCI_CANCELLED) fail(error, "was interrupted");
    if (status == UCI_LATE) fail(error, "sent no %s in time", awaited);
    if (status == UCI_GONE) {
        describe_exit(client->process.status, error);
        fail(error, "%s before %s", error->message, awaited);
    }
    if (client->last_error.message[0])
        fail(error, "%s, after: %s", error->message, client->last_error.message);
    return status;
}

static void start_stopwatch(UciClient *client, int64_t allowed_us) {
    client->stopwatch = (Stopwatch){.allowed_us = allowed_us, .last_us = clock_us()};
}

// A stall began at an unknown moment of the poll, so half of the poll counts. Thus every wait has an end.
static void update_stopwatch(Stopwatch *stopwatch, int64_t poll_us) {
    int64_t passed_us = clock_us() - stopwatch->last_us;
    int64_t used_us = passed_us > poll_us + STALL_US ? poll_us / 2 + 1 : passed_us;
    stopwatch->used_us += used_us;
    stopwatch->stalled_us += passed_us - used_us;
    stopwatch->last_us += passed_us;
}

static UciStatus send_request(UciClient *client) {
    int64_t deadline_us = clock_us() + client->stopwatch.allowed_us;
    trace(client, '<', text_string(&client->request));
    client->last_error.message[0] = '\0';
    bool is_sent = process_write(&client->process, client->request.data, client->request.length, deadline_us);
    text_clear(&client->request);
    return is_sent ? UCI_OK : clock_us() >= deadline_us ? UCI_LATE : UCI_GONE;
}

static bool keep_if_prefixed(const char *line, const char *prefix, Error *kept) {
    if (strncmp(line, prefix, strlen(prefix)) != 0) return false;
    line += strlen(prefix);
    escape_plain(kept->message, sizeof kept->message, word_of(line + strspn(line, ": ")));
    return true;
}

// Lines that are too long or not text are passed over.
static UciStatus receive(UciClient *client, const char **line) {
    for (Stopwatch *stopwatch = &client->stopwatch;;) {
        if (client->setup->cancel && atomic_load(client->setup->cancel)) return UCI_CANCELLED;
        int64_t left_us = stopwatch->allowed_us - stopwatch->used_us;
        int64_t poll_us = left_us < POLL_US ? left_us : POLL_US;
        char *text;
        Error ignored;
        LineStatus status = process_read_line(&client->process, &text, clock_us() + poll_us, &ignored);
        update_stopwatch(stopwatch, poll_us);
        if (stopwatch->used_us > stopwatch->allowed_us) return UCI_LATE;
        if (status == LINE_END) return UCI_GONE;
        if (status != LINE_READY) continue;
        trace(client, '>', text);
        keep_if_prefixed(text, "info string ERROR", &client->last_error);
        keep_if_prefixed(text, "info string WARNING", &client->warning);
        *line = text;
        return UCI_OK;
    }
}

typedef void (*Listener)(void *context, const char *line);

// Sends the request, and reads up to the line that starts with `awaited`. `rest` gets what follows that word.
static UciStatus exchange(UciClient *client, const char *awaited, Listener listen, void *context,
                          const char **rest, Error *error) {
    UciStatus status = send_request(client);
    const char *line;
    while (status == UCI_OK && (status = receive(client, &line)) == UCI_OK) {
        if (listen) listen(context, line);
        if (word_is(word_next(&line), awaited)) {
            if (rest) *rest = line;
            return UCI_OK;
        }
    }
    return give_up(client, status, awaited, error);
}

typedef struct {
    UciClient *client;
    const char *variant;
    bool lists_variants, names_variant;
    bool lists_options, is_listed[UCI_MAX_OPTIONS];
    Text unknown, rejected; // The names of options that the engine lacks, and its errors.
} Handshake;

// An engine with no variants to load, or with only one game, may lack these.
static bool is_optional(Word name) {
    return word_is(name, "VariantPath") || word_is(name, "UCI_Variant");
}

static void note_unknown(Handshake *handshake, Word name) {
    if (handshake->client->setup->checks_options && !is_optional(name) &&
        handshake->unknown.length < sizeof(Error))
        text_format(&handshake->unknown, ", '%.*s'", (int)name.length, name.start);
}

static void note_variants(Handshake *handshake, const char *line) {
    if (strstr(line, "option name UCI_Variant type combo")) handshake->lists_variants = true;
    for (const char *at = line; (at = strstr(at, handshake->variant)); at++)
        if (at > line && at[-1] == ' ' && strchr(" :", at[strlen(handshake->variant)]))
            handshake->names_variant = true;
}

static void on_greeting_line(void *context, const char *line) {
    Handshake *handshake = context;
    UciClient *client = handshake->client;
    note_variants(handshake, line);
    Word kind = word_next(&line);
    if (!word_is(word_next(&line), "name")) return;
    if (word_is(kind, "id")) escape_plain(client->name, sizeof client->name, word_until(&line, NULL, NULL));
    char name[UCI_NAME_SIZE];
    if (!word_is(kind, "option") || !word_copy(word_until(&line, "type", NULL), name, sizeof name)) return;
    handshake->lists_options = true;
    for (int i = 0; i < client->setup->option_count; i++)
        handshake->is_listed[i] |= word_is(client->setup->options[i].name, name);
}

// The complaints are in the words of Isolde and of Stockfish.
static void on_setup_line(void *context, const char *line) {
    Handshake *handshake = context;
    note_variants(handshake, line);
    Error said;
    if (keep_if_prefixed(line, "info string WARNING: unknown option '", &said) ||
        keep_if_prefixed(line, "No such option", &said))
        note_unknown(handshake, (Word){said.message, strcspn(said.message, "'")});
    if (keep_if_prefixed(line, "info string ERROR", &said) &&
        handshake->rejected.length < sizeof said.message)
        text_format(&handshake->rejected, "; %s", said.message);
}

void uci_set_option(UciClient *client, UciOption option) {
    text_add(&client->request, "setoption name ");
    text_add_word(&client->request, option.name);
    text_format(&client->request, "%s%s\n", option.value ? " value " : "", option.value ? option.value : "");
}

// VariantPath tells an engine which variants there are, and the other options may depend on the variant.
static void set_options(UciClient *client, Handshake *handshake) {
    const UciOption *first = client->setup->options, *end = first + client->setup->option_count;
    for (const UciOption *option = first; option < end; option++) {
        if (word_is(option->name, "VariantPath")) uci_set_option(client, *option);
        if (word_is(option->name, "UCI_Variant") && option->value && *option->value)
            handshake->variant = option->value;
    }
    uci_set_option(client, (UciOption){.name = word_of("UCI_Variant"), .value = handshake->variant});
    for (const UciOption *option = first; option < end; option++) {
        if (client->setup->checks_options && handshake->lists_options &&
            !handshake->is_listed[option - first])
            note_unknown(handshake, option->name);
        else if (!is_optional(option->name))
            uci_set_option(client, *option);
    }
}

static bool spawn_engine(UciClient *client, Error *error) {
    const char *command = client->setup->command;
    bool is_program = !strpbrk(command, " \t;|&<>$~'\"") || access(command, X_OK) == 0;
    const char *direct[] = {command, NULL}, *through_shell[] = {"sh", "-c", command, NULL};
    ProcessOptions options = {.own_group = true, .capture_errors = !client->setup->trace_label};
    client->is_running = process_start(&client->process, is_program ? direct : through_shell, options, error);
    return client->is_running;
}

static bool run_handshake(UciClient *client, Handshake *handshake, Error *error) {
    start_stopwatch(client, client->setup->startup_us);
    text_format(&client->request, "%s\n", protocol(client));
    const char *done = client->setup->speaks_ugi ? "ugiok" : "uciok";
    if (exchange(client, done, on_greeting_line, handshake, NULL, error) != UCI_OK) return false;
    set_options(client, handshake);
    text_add(&client->request, "isready\n");
    return exchange(client, "readyok", on_setup_line, handshake, NULL, error) == UCI_OK;
}

static bool check_setup(UciClient *client, const Handshake *handshake, Error *error) {
    if (handshake->lists_variants && !handshake->names_variant)
        fail(&client->warning, "it does not list the variant %s, and may play another game",
             handshake->variant);
    if (!handshake->unknown.length && !handshake->rejected.length) return true;
    kill_engine(client);
    if (!handshake->unknown.length)
        return fail(error, "rejected its setup: %s", handshake->rejected.data + 2);
    return fail(error, "has no option %s%s", handshake->unknown.data + 2, text_string(&handshake->rejected));
}

// The last `size - 1` bytes at most, on one line.
static void copy_end(char *buffer, size_t size, Word text) {
    while (text.length && (unsigned char)text.start[text.length - 1] <= ' ') text.length--;
    while (text.length >= size || (text.length && (*text.start & 0xC0) == 0x80))
        text = (Word){text.start + 1, text.length - 1};
    escape_plain(buffer, size, text);
}

bool uci_start(UciClient *client, const UciSetup *setup, const Variant *variant, Error *error) {
    *client = (UciClient){.setup = setup};
    if (!spawn_engine(client, error)) return false;
    Handshake handshake = {.client = client, .variant = variant->name};
    bool has_answered = run_handshake(client, &handshake, error);
    bool is_ready = has_answered && check_setup(client, &handshake, error);
    text_free(&handshake.unknown);
    text_free(&handshake.rejected);
    if (has_answered) return is_ready;
    char command[COMMAND_SHOWN], tail[PROCESS_TAIL_SIZE + 1];
    copy_end(command, sizeof command, word_of(setup->command));
    copy_end(tail, sizeof tail, (Word){client->process.tail, client->process.tail_length});
    return fail(error, "'%s%s' %.150s%s%s", strlen(setup->command) < sizeof command ? "" : "...", command,
                error->message, tail[0] ? "; its standard error ends: " : "", tail);
}

void uci_stop(UciClient *client) {
    if (!client->is_running) return;
    int64_t deadline_us = clock_us() + QUIT_US;
    text_add(&client->request, "quit\n");
    start_stopwatch(client, QUIT_US);
    send_request(client);
    process_close_input(&client->process);
    char *line;
    Error ignored;
    while (clock_us() < deadline_us)
        if (process_read_line(&client->process, &line, deadline_us, &ignored) == LINE_END) break;
    kill_engine(client);
}

UciStatus uci_new_game(UciClient *client, Error *error) {
    text_format(&client->request, "%snewgame\nisready\n", protocol(client));
    start_stopwatch(client, client->setup->startup_us);
    return exchange(client, "readyok", NULL, NULL, NULL, error);
}

// Always a FEN, since engines differ on where a variant starts.
static void add_position(Text *request, const Game *game, Notation notation) {
    char fen[FEN_SIZE];
    pgn_start_fen(game, fen);
    text_add(request, "position fen ");
    text_add(request, fen);
    if (game->ply_count) text_add(request, " moves");
    Position position = game->start;
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[1 + MOVE_TEXT_SIZE] = " ";
        move_format(game->variant, &position, game->moves[ply], notation, move + 1);
        text_add(request, move);
        position = position_after(game->variant, &position, game->moves[ply]);
    }
    text_add(request, "\n");
}

static void add_go(Text *request, const Limits *limits, bool ugi) {
    const struct {
        const char *name;
        int64_t value;
    } words[] = {
        {ugi ? "p1time" : "wtime", limits->clock_ms[0]},
        {ugi ? "p2time" : "btime", limits->clock_ms[1]},
        {ugi ? "p1inc" : "winc", limits->increment_ms[0]},
        {ugi ? "p2inc" : "binc", limits->increment_ms[1]},
        {"movestogo", limits->moves_to_go},
        {"movetime", limits->movetime_ms},
        {"depth", limits->depth},
        {"nodes", limits->nodes},
    };
    text_add(request, "go");
    for (int i = 0; i < COUNT_OF(words); i++)
        if (words[i].value != NO_LIMIT) text_format(request, " %s %" PRId64, words[i].name, words[i].value);
    text_add(request, "\n");
}

static bool read_bounded(const char **cursor, int *number) {
    enum { BOUND = 1000 * 1000 * 1000 };
    int64_t value;
    if (!word_to_int(word_next(cursor), &value)) return false;
    *number = value > BOUND ? BOUND : value < -BOUND ? -BOUND : (int)value;
    return true;
}

// Faster than word_is, which ignores case: this runs for every word of every `info` line.
ALWAYS_INLINE bool is_key(Word word, const char *key) {
    return word.length == strlen(key) && !memcmp(word.start, key, word.length);
}

void uci_read_info(const char *words, MoveNote *note) {
    MoveNote read = {.depth = note->depth};
    int rank = 1;
    for (Word word; (word = word_next(&words)).length && !is_key(word, "pv") && !is_key(word, "string");) {
        if (is_key(word, "lowerbound") || is_key(word, "upperbound")) return;
        if (is_key(word, "depth")) read_bounded(&words, &read.depth);
        if (is_key(word, "multipv")) read_bounded(&words, &rank);
        if (is_key(word, "cp") && read_bounded(&words, &read.score)) read.kind = NOTE_CP;
        if (is_key(word, "mate") && read_bounded(&words, &read.score)) read.kind = NOTE_MATE;
    }
    if (rank != 1 || read.kind == NOTE_UNSCORED) return;
    note->kind = read.kind;
    note->score = read.score;
    note->depth = max_int(read.depth, 0);
}

static void on_search_line(void *note, const char *line) {
    if (word_is(word_next(&line), "info")) uci_read_info(line, note);
}

UciStatus uci_search(UciClient *client, const UciSearch *search, Move *move, MoveNote *note, Error *error) {
    assert(client->is_running);
    const Game *game = search->game;
    add_position(&client->request, game, client->setup->notation);
    add_go(&client->request, search->limits, client->setup->speaks_ugi);
    *note = (MoveNote){.is_timed = true};
    start_stopwatch(client, search->allowed_us);
    const char *rest = "";
    UciStatus status = exchange(client, "bestmove", on_search_line, note, &rest, error);
    note->time_us = client->stopwatch.used_us;
    if (status != UCI_OK) return status;

    Word answer = word_next(&rest);
    char text[2 * MOVE_TEXT_SIZE];
    if (word_copy(answer, text, sizeof text) && move_parse(game->variant, &game->current, text, move, error))
        return UCI_OK;
    fail(error, "played the illegal move %s", word_quote(answer).text);
    return give_up(client, UCI_ILLEGAL, "bestmove", error);
}
