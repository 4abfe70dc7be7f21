// A libFuzzer target for each parser. FUZZ_PARSER names the one to run. What a parser accepts must also
// survive being written and read again.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "board/server/http.h"
#include "board/server/socket_host.h"
#include "check/certificate.h"
#include "common/cli/program.h"
#include "core/book_file.h"
#include "engine/networks.h"
#include "engine/registry.h"
#include "match/openings.h"
#include "nnue/network_file.h"
#include "pgn/pgn.h"
#include "pgn/writer.h"
#include "protocol/commands.h"
#include "protocol/input.h"
#include "prove/schedule/dag.h"
#include "prove/task/strategy.h"
#include "prove/task/task.h"
#include "search/instance.h"
#include "train/data.h"

const char program_name[] = "isolde-fuzz";

// The same bytes in each form that a parser may want.
typedef struct {
    const unsigned char *bytes;
    size_t size;
    const char *text; // Up to the first NUL.
    const char *path;
    int descriptor;
} Input;

static void insist(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "does not hold: %s\n", what);
    abort();
}

static void replace_content(int descriptor, const void *bytes, size_t size) {
    insist(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes, size, 0) == (ssize_t)size &&
               lseek(descriptor, 0, SEEK_SET) == 0,
           "the scratch file can be written");
}

// The variant that the text's first word names, or NULL. The last one is cached, since opening is slow.
static const Variant *named_variant(const char **cursor) {
    static Variant *last;
    char name[VARIANT_NAME_SIZE];
    if (!word_copy(word_next(cursor), name, sizeof name)) return NULL;
    if (last && strcmp(last->name, name) == 0) return last;
    Error error;
    variant_close(last);
    return last = variant_open(name, &error);
}

// Every search is stopped before it begins. Hash, Threads and EvalFile would take the machine's memory or
// read its files, and `tree` and `bench` are slow.
static void fuzz_commands(const Input *input) {
    static const char *const avoided[] = {"hash", "threads", "evalfile", "bench", "tree"};
    for (size_t at = 0; at < input->size; at++)
        for (int i = 0; i < COUNT_OF(avoided); i++)
            if (strlen(avoided[i]) <= input->size - at &&
                word_is((Word){(const char *)input->bytes + at, strlen(avoided[i])}, avoided[i]))
                return;
    Session session;
    Error error;
    insist(session_open(&session, &error), "a session opens");
    input_read_arguments(&session, 1, (char *[]){"setoption name Hash value 1"});
    input_read_stream(&session, input->descriptor);
    queue_stop(&session.queue);
    queue_close(&session.queue);
    commands_run(&session);
    session_close(&session);
}

static void check_position(const Variant *variant, const Position *position) {
    char fen[FEN_SIZE], text[MOVE_TEXT_SIZE];
    Position again;
    Error error;
    position_format(variant, position, fen);
    insist(position_parse(variant, fen, &again, NULL, &error), "a written FEN is read");
    insist(variant->ops->key(&again) == variant->ops->key(position), "a FEN holds the whole position");
    MoveList list;
    position_moves(variant, position, &list);
    insist((list.count == 0) == (position_outcome(variant, position) != OUTCOME_UNKNOWN),
           "a game ends just where there is no move");
    if (list.count == 0) return;
    Move move;
    move_format(variant, position, list.moves[list.count - 1], NOTATION_FAIRY, text);
    insist(move_parse(variant, position, text, &move, &error) && move == list.moves[list.count - 1],
           "a written move is read");
    EvalTrace trace = {0};
    variant->ops->trace(variant->rules, position, &trace);
}

// A variant, and a FEN.
static void fuzz_fen(const Input *input) {
    const char *cursor = input->text;
    const Variant *variant = named_variant(&cursor);
    Position position;
    Error error;
    if (variant && position_parse(variant, cursor, &position, NULL, &error))
        check_position(variant, &position);
}

// A variant, and moves.
static void fuzz_moves(const Input *input) {
    const char *cursor = input->text;
    const Variant *variant = named_variant(&cursor);
    Game game;
    Error error;
    if (!variant) return;
    insist(game_start(&game, variant, NULL, &error), "a game starts");
    for (char text[64]; word_copy(word_next(&cursor), text, sizeof text) && *text;)
        game_push_text(&game, text, &error);
    check_position(variant, &game.current);
}

// Whatever isolde.h reads, it can write.
static void fuzz_records(const Input *input) {
    isolde_pgn_reader *reader;
    insist(!isolde_pgn_open(input->text, input->size, "king4x3", &reader, NULL), "a PGN opens");
    const isolde_record *record;
    while (isolde_pgn_read(reader, &record, NULL) || record)
        insist(!record || !isolde_pgn_write(record, NULL, 0, &(size_t){0}, NULL), "a record is written");
    isolde_pgn_close(reader);
}

static void fuzz_pgn(const Input *input) {
    static PgnRecord record;
    Text written = {0};
    Error error;
    int games = 0;
    PgnReader reader = pgn_open(input->descriptor, "king4x3");
    for (PgnStatus status; (status = pgn_read(&reader, &record, &error)) != PGN_END;)
        if (status == PGN_READ) pgn_write(&written, &record), games++;
    pgn_close(&reader);

    replace_content(input->descriptor, text_string(&written), written.length);
    reader = pgn_open(input->descriptor, NULL);
    while (games--) insist(pgn_read(&reader, &record, &error) == PGN_READ, "a written game is read");
    pgn_close(&reader);
    text_free(&written);
    fuzz_records(input);
}

static void fuzz_openings(const Input *input) {
    const Variant *variant = named_variant(&(const char *){"king4x3"});
    OpeningsConfig config = {input->path, .is_pgn = input->text[0] == '[', .plies = -1, .start = 1};
    Openings openings;
    Error error;
    if (openings_open(&openings, &config, variant, 1, &error)) {
        Game game;
        openings_start(&openings, 3, &game);
        insist(position_outcome(variant, &game.current) == OUTCOME_UNKNOWN, "an opening is not over");
    }
    openings_close(&openings);
}

// A fuzzer cannot mend a checksum, so the bytes also serve, repeated, as the weights of a whole network.
static void check_weights(const Input *input, const char *name, NetworkKind kind, FeatureSet features) {
    Error error;
    Variant *variant = variant_open(name, &error);
    NetworkFile file = {kind, .shape = variant->ops->network_shape(kind, features)};
    size_t count = (size_t)network_weight_count(file.shape);
    file.weights = memory_or_exit(malloc(count * sizeof *file.weights));
    for (size_t i = 0; i < count; i++)
        memcpy(file.weights + i, input->bytes + 2 * (i % (input->size / 2)), 2);
    Position start = position_start(variant);
    if (networks_install(variant, &file, &error)) {
        check_position(variant, &start);
        variant->instance->solver->prior(variant->rules, &start);
    }
    variant_close(variant);
    free(file.weights);
}

static void fuzz_network(const Input *input) {
    NetworkFile file;
    Error error;
    if (network_file_decode(&file, input->bytes, input->size, &error)) free(file.weights);
    if (input->size < 2) return;
    check_weights(input, "knight4x3corners", NETWORK_VALUE, FEATURES_COUNTS);
    check_weights(input, "king4x3corners", input->size % 2 ? NETWORK_POLICY : NETWORK_VALUE,
                  FEATURES_SQUARES);
}

static void fuzz_book(const Input *input) {
    const Variant *variant = named_variant(&(const char *){"king4x3"});
    Position start = position_start(variant);
    Book book;
    Error error;
    if (book_decode(&book, variant, input->bytes, input->size, &error)) book_outcome(&book, &start);
}

// The checker also gets what a failed read leaves, since a fuzzer cannot mend the file's hash.
static void fuzz_proof(const Input *input) {
    ProofFile proof = {0};
    CheckTotals totals = {0};
    Error error;
    proof_file_read(&proof, input->path, &error);
    Checker *checker = checker_create(proof.variant, 1, (Advisor){0}, error.message);
    if (checker)
        checker_verify(checker, &proof, &(CheckRequest){1, 1, .leaf_nodes = 1000}, &totals, error.message);
    checker_destroy(checker);
    proof_file_free(&proof);
}

// The first player loses king4x3, so no moves may show a win there.
static void fuzz_certificate(const Input *input) {
    char *bytes = memcpy(checker_allocate(input->size + 1), input->bytes, input->size), reason[REASON_SIZE];
    Certificate certificate;
    const ProofFile *proof = &certificate.proof;
    CheckTotals totals;
    if (certificate_parse(&certificate, bytes, input->size, reason) &&
        certificate_verify(&certificate, 1000, &totals, reason))
        insist(!proof->root_wins || certificate.shard_count > 1 || strcmp(proof->variant, "king4x3") != 0 ||
                   strcmp(proof->root, "4/4/4 w") != 0,
               "a false certificate is rejected");
    proof_file_free(&certificate.proof);
    free(bytes);
}

static void fuzz_task(const Input *input) {
    Flags flags = flags_default();
    Error error;
    task_file_read(input->path, &flags, &error);
}

static bool apply_fact(void *dag, const Fact *fact, Error *error) {
    return dag_apply(dag, fact, error);
}

// The lines are also read without checksums, which a fuzzer cannot mend.
static void fuzz_ledger(const Input *input) {
    static Oracle oracle;
    Error error;
    if (!oracle.engine)
        insist(oracle_open(&oracle, &(Flags){"skid4x4", .hash = 1, .threads = 1}, &error), "an engine opens");
    Dag dag = dag_open(&oracle);
    Ledger ledger = ledger_open(oracle.variant, &oracle.root, input->path);
    ledger_read(&ledger, input->path, apply_fact, &dag, &error);
    char *lines = memory_or_exit(strdup(input->text)), *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        Fact fact;
        if (ledger_parse_fact(&ledger, line, &fact, &error)) dag_apply(&dag, &fact, &error);
    }
    free(lines);
    ledger_close(&ledger);
    dag_close(&dag);
}

// A variant, and the strategy of a win from its start.
static void fuzz_strategy(const Input *input) {
    const char *cursor = input->text;
    const Variant *variant = named_variant(&cursor);
    if (!variant || !variant->ops->mobility) return;
    Position start = position_start(variant);
    ProofBuilder builder = proof_builder_open(variant, &start, OUTCOME_WIN);
    Error error;
    strategy_decode(&builder, &start, OUTCOME_WIN, word_next(&cursor).start, &error);
    proof_builder_close(&builder);
}

static void fuzz_data(const Input *input) {
    const Variant *variant = named_variant(&(const char *){"king4x3"});
    for (NetworkKind kind = 0; kind <= NETWORK_POLICY; kind++) { // A cost network has no data files.
        Dataset dataset = {0};
        Error error;
        dataset_load(&dataset, &input->path, 1, variant, kind, &error);
        dataset_free(&dataset);
    }
}

// The input is one request, with a Content-Length added so that its body can change freely. The calls that
// start an engine are left out.
static void fuzz_http(const Input *input) {
    int ends[2], sink = open("/dev/null", O_WRONLY);
    insist(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "a socket opens");
    const char *body = strstr(input->text, "\r\n\r\n");
    size_t head_size = body ? (size_t)(body - input->text) : input->size;
    write_all(ends[0], input->bytes, head_size);
    if (body && !strstr(input->text, "Length"))
        dprintf(ends[0], "\r\nContent-Length: %zu", input->size - head_size - 4);
    write_all(ends[0], input->bytes + head_size, input->size - head_size);
    close(ends[0]);
    static atomic_int engines;
    HttpRequest request;
    Error error;
    CallHandler handler =
        http_read(ends[1], 7749, &request, &error) == HTTP_OK ? call_route(request.path) : NULL;
    if (handler == api_game || handler == api_cells || handler == api_open || handler == api_save)
        socket_host_answer(handler, &engines, sink, request.body);
    text_free(&request.bytes);
    close(ends[1]);
    close(sink);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *name;
        void (*run)(const Input *input);
    } parsers[] = {{"commands", fuzz_commands}, {"fen", fuzz_fen},
                   {"moves", fuzz_moves},       {"pgn", fuzz_pgn},
                   {"openings", fuzz_openings}, {"network", fuzz_network},
                   {"book", fuzz_book},         {"proof", fuzz_proof},
                   {"data", fuzz_data},         {"task", fuzz_task},
                   {"ledger", fuzz_ledger},     {"strategy", fuzz_strategy},
                   {"http", fuzz_http},         {"certificate", fuzz_certificate}};
    const char *name = getenv("FUZZ_PARSER"), *path = getenv("FUZZ_SCRATCH");
    int parser = 0;
    while (name && parser < COUNT_OF(parsers) && strcmp(parsers[parser].name, name) != 0) parser++;
    insist(name && path && parser < COUNT_OF(parsers), "FUZZ_PARSER names a parser, and FUZZ_SCRATCH a file");
    if (!path || parser == COUNT_OF(parsers)) return 0;

    Text text = {0};
    text_add_word(&text, (Word){(const char *)bytes, size});
    Input input = {bytes, size, text_string(&text), path, open(path, O_RDWR | O_CREAT, 0600)};
    replace_content(input.descriptor, bytes, size);
    parsers[parser].run(&input);
    close(input.descriptor);
    text_free(&text);
    return 0;
}
