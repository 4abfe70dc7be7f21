// `book`: joins tasks, proofs and other books into a book for the engine.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "core/book_file.h"
#include "prove/commands/commands.h"
#include "prove/proof/verify.h"
#include "prove/task/task.h"

#define SUFFIX ".book"

// The first source decides the variant.
typedef struct {
    const Flags *flags;
    Oracle oracle;
    ProofBuilder builder; // What proofs and tasks give.
    BookEntry *entries;   // What books give, and in the end all.
    size_t count, capacity;
    bool has_rejected;
} BookMaker;

static void add_entry(BookMaker *maker, uint64_t key, int section) {
    if (maker->count == maker->capacity) {
        maker->capacity = 2 * maker->capacity + 1024;
        maker->entries = memory_or_exit(realloc(maker->entries, maker->capacity * sizeof *maker->entries));
    }
    maker->entries[maker->count++] = (BookEntry){key, section};
}

static bool adopt_variant(BookMaker *maker, const char *name, const char *path, Error *error) {
    if (maker->oracle.engine) return true;
    Flags flags = flags_default();
    flags.hash = 1;
    snprintf(flags.variant, sizeof flags.variant, "%s", name);
    if (!oracle_open(&maker->oracle, &flags, error)) return fail(error, "%s: %s", path, error->message);
    maker->builder = proof_builder_open(maker->oracle.variant, &maker->oracle.root, OUTCOME_LOSS);
    return true;
}

static bool passes_check(BookMaker *maker, Status status) {
    maker->has_rejected |= status == STATUS_REJECTED;
    return status == STATUS_DONE;
}

// A proof for another variant is refused before its check, which may be long.
static bool add_proof(BookMaker *maker, const char *path, Error *error) {
    Verification verification = {.table_mb = (int)maker->flags->hash};
    ProofFile *proof = &verification.proof;
    bool is_added = passes_check(maker, verify_read(proof, path, error)) &&
                    adopt_variant(maker, proof->variant, path, error) &&
                    proof_builder_fits(&maker->builder, proof, path, error) &&
                    passes_check(maker, verify_proof(&verification, path, maker->flags, error)) &&
                    proof_builder_add_proof(&maker->builder, proof, path, error);
    proof_file_free(proof);
    return is_added;
}

// The results in a ledger were checked before they were recorded.
static bool add_task(BookMaker *maker, const char *folder, Error *error) {
    Task task;
    if (!task_open(&task, folder, maker->flags, error)) return false;
    char name[VARIANT_NAME_SIZE];
    book_name(task.oracle.variant, name);
    bool is_added =
        adopt_variant(maker, name, folder, error) &&
        (strcmp(name, maker->builder.proof.variant) == 0 ||
         fail(error, "%s is a task for %s, not for %s", folder, name, maker->builder.proof.variant)) &&
        task_merge_all(&task, &maker->builder, error);
    task_close(&task);
    return is_added;
}

// A book of version 1 has only its file's name to say what it is for.
static bool add_book_bytes(BookMaker *maker, const char *path, const unsigned char *bytes, size_t size,
                           Error *error) {
    char name[VARIANT_NAME_SIZE];
    book_stated_name(bytes, size, name);
    bool is_named = *name;
    if (!is_named)
        snprintf(name, sizeof name, "%.*s", (int)strcspn(files_base_name(path), "."), files_base_name(path));
    Book book;
    if (!adopt_variant(maker, name, path, error))
        return !is_named &&
               fail(error, "%s is damaged, or is of version 1 and not named after its variant", path);
    if (!book_decode(&book, maker->oracle.variant, bytes, size, error))
        return fail(error, "%s: %s", path, error->message);
    if (!is_named && strcmp(name, maker->builder.proof.variant) != 0)
        return fail(error, "%s is of version 1, so only the name %s" SUFFIX " shows that it fits", path,
                    maker->builder.proof.variant);
    for (int section = 0; section < BOOK_SECTIONS; section++)
        for (size_t i = book.starts[section]; i < book.starts[section + 1]; i++)
            add_entry(maker, book_read_number(book.keys + i * BOOK_NUMBER_SIZE), section);
    return true;
}

static bool add_book(BookMaker *maker, const char *path, off_t size, Error *error) {
    if (size > MAX_BOOK_BYTES)
        return fail(error, "%s is larger than %d MB, the limit for a book", path, MAX_BOOK_BYTES >> 20);
    FILE *file = fopen(path, "rbe");
    if (!file) return fail(error, "cannot read %s: %s", path, strerror(errno));
    unsigned char *bytes = memory_or_exit(malloc((size_t)size));
    bool is_added = add_book_bytes(maker, path, bytes, fread(bytes, 1, (size_t)size, file), error);
    free(bytes);
    fclose(file);
    return is_added;
}

static bool add_source(BookMaker *maker, const char *path, Error *error) {
    struct stat info;
    if (stat(path, &info) != 0) return fail(error, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(info.st_mode)) return add_task(maker, path, error);
    bool is_book = S_ISREG(info.st_mode) && info.st_size > 0 && files_is_of_kind(path, BOOK_FORMAT, error);
    return is_book ? add_book(maker, path, info.st_size, error) : add_proof(maker, path, error);
}

// The engine finds a built-in book by its file's name.
static bool check_name(const char *path, const char *variant, Error *error) {
    const char *name = files_base_name(path);
    size_t length = strlen(variant);
    return (strncmp(name, variant, length) == 0 && strcmp(name + length, SUFFIX) == 0) ||
           fail(error, "the book for these proofs must be named %s" SUFFIX, variant);
}

static bool add_listed(BookMaker *maker, Error *error) {
    const Variant *variant = maker->builder.variant;
    char fen[PROOF_LINE_SIZE];
    for (const char *cursor = maker->builder.proof.lost; proof_file_next(&cursor, fen);) {
        Position position;
        if (!position_parse(variant, fen, &position, NULL, error)) return false;
        add_entry(maker, book_key(variant, &position), book_section(variant, &position));
    }
    return true;
}

static bool write_book(const BookMaker *maker, const char *path, Error *error) {
    const Variant *variant = maker->builder.variant;
    size_t size;
    unsigned char *bytes = memory_or_exit(book_encode(variant, maker->entries, maker->count, &size));
    Book book;
    bool is_written =
        (size <= MAX_BOOK_BYTES || fail(error, "the book would exceed %d MB", MAX_BOOK_BYTES >> 20)) &&
        book_decode(&book, variant, bytes, size, error) && files_replace(path, bytes, size, error);
    if (is_written) printf("the book has %zu positions in %zu bytes\n", book_count(&book), size);
    free(bytes);
    return is_written;
}

Status command_book(const Flags *flags, Error *error) {
    BookMaker maker = {.flags = flags};
    bool is_made = flags_may_write_out(flags, BOOK_FORMAT, error);
    for (int i = 0; is_made && i < flags->path_count; i++)
        is_made = add_source(&maker, flags->paths[i], error);
    is_made = is_made && check_name(flags->out, maker.builder.proof.variant, error) &&
              add_listed(&maker, error) && write_book(&maker, flags->out, error);
    free(maker.entries);
    proof_builder_close(&maker.builder);
    oracle_close(&maker.oracle);
    return is_made ? STATUS_DONE : maker.has_rejected ? STATUS_REJECTED : STATUS_FAILED;
}
