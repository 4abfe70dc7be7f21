// The reading and writing of PGN in isolde.h.
#include "library/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "pgn/writer.h"

enum {
    MAX_TEXT_SIZE = 64 << 20,
    FIRST_RECORD_SIZE = offsetof(isolde_record, result) + sizeof(isolde_result)
};

struct isolde_pgn_reader {
    PgnRecord read;
    PgnReader reader;
    char *text, *variant;
    isolde_position *position;
    isolde_tag tags[PGN_MAX_TAGS];
    isolde_token *tokens;
    isolde_record record;
};

static const isolde_result results[] = {[PGN_SECOND_WINS] = ISOLDE_SECOND_WINS,
                                        [PGN_DRAW] = ISOLDE_DRAW,
                                        [PGN_FIRST_WINS] = ISOLDE_FIRST_WINS,
                                        [PGN_UNFINISHED] = ISOLDE_UNDECIDED};

static isolde_status refuse_memory(isolde_error *error) {
    return refuse(error, ISOLDE_NO_MEMORY, "no memory for the PGN");
}

isolde_status isolde_pgn_open(const char *text, size_t length, const char *variant,
                              isolde_pgn_reader **reader, isolde_error *error) {
    if (!reader) return REFUSE_NULL(error, reader);
    *reader = NULL;
    if (!text) return REFUSE_NULL(error, text);
    if (length > MAX_TEXT_SIZE) return refuse(error, ISOLDE_INVALID_PGN, "the PGN is larger than 64 MB");
    isolde_pgn_reader *opened = aligned_allocate(alignof(isolde_pgn_reader), sizeof *opened);
    if (!opened) return refuse_memory(error);
    memset(opened, 0, sizeof *opened);
    opened->text = malloc(length + 1);
    opened->variant = variant ? strdup(variant) : NULL;
    if (!opened->text || (variant && !opened->variant)) {
        isolde_pgn_close(opened);
        return refuse_memory(error);
    }
    memcpy(opened->text, text, length);
    opened->reader = pgn_open_text((Word){opened->text, length}, opened->variant);
    opened->reader.keeps_tokens = true;
    *reader = opened;
    return ISOLDE_OK;
}

void isolde_pgn_close(isolde_pgn_reader *reader) {
    if (!reader) return;
    pgn_close(&reader->reader);
    isolde_position_destroy(reader->position);
    free(reader->text);
    free(reader->variant);
    free(reader->tokens);
    aligned_free(reader);
}

// Returns how many there are, or -1 where memory is short.
static int list_tokens(isolde_pgn_reader *reader) {
    const Text *text = &reader->reader.tokens;
    int count = 0;
    for (size_t at = 0; at < text->length; at++) count += !text->data[at];
    free(reader->tokens);
    reader->tokens = malloc(((size_t)count + 1) * sizeof *reader->tokens);
    if (!reader->tokens) return -1;
    const char *token = text->data;
    for (int i = 0; i < count; i++, token += strlen(token) + 1)
        reader->tokens[i] = (isolde_token){token[0], token + 1};
    return count;
}

isolde_status isolde_pgn_read(isolde_pgn_reader *reader, const isolde_record **record, isolde_error *error) {
    if (!record) return REFUSE_NULL(error, record);
    *record = NULL;
    if (!reader) return REFUSE_NULL(error, reader);
    PgnReader *inner = &reader->reader;
    const PgnRecord *read = &reader->read;
    Error cause;
    PgnStatus status = pgn_read(inner, &reader->read, &cause);
    if (inner->text.has_failed || inner->folded.has_failed || inner->tokens.has_failed ||
        inner->source.has_failed)
        return refuse_memory(error);
    if (status == PGN_END) return ISOLDE_OK;
    if (status != PGN_READ) return refuse(error, ISOLDE_INVALID_PGN, cause.message);

    if (strcmp(isolde_position_variant(reader->position), read->game.variant->name) != 0) {
        isolde_position_destroy(reader->position);
        isolde_position_create(read->game.variant->name, NULL, &reader->position, NULL);
    }
    int token_count = list_tokens(reader);
    if (!reader->position || token_count < 0) return refuse_memory(error);
    library_set_game(reader->position, &read->game);
    for (int i = 0; i < read->tag_count; i++)
        reader->tags[i] = (isolde_tag){read->tags[i].name, read->tags[i].value};
    reader->record =
        (isolde_record){sizeof reader->record, reader->position, reader->tags,         reader->tokens,
                        read->tag_count,       token_count,      results[read->result]};
    *record = &reader->record;
    return ISOLDE_OK;
}

const char *isolde_pgn_source(const isolde_pgn_reader *reader) {
    return reader ? text_string(&reader->reader.source) : "";
}

static bool copy_tag(const isolde_tag *tag, PgnRecord *to, Error *error) {
    if (!tag->name || !tag->value) return fail(error, "a tag's name or value is NULL");
    size_t length = 0;
    while (isalnum((unsigned char)tag->name[length]) || tag->name[length] == '_') length++;
    if (!length || length >= PGN_NAME_SIZE || tag->name[length])
        return fail(error, "bad tag %s", word_quote(word_of(tag->name)).text);
    if (strlen(tag->value) >= PGN_VALUE_SIZE)
        return fail(error, "the tag '%s' is longer than %d bytes", tag->name, PGN_VALUE_SIZE - 1);
    return pgn_set_tag(to, tag->name, "%s", tag->value) ||
           fail(error, "there are more than %d tags", PGN_MAX_TAGS);
}

static bool write_record(const isolde_record *from, Text *tokens, Text *pgn, Error *error) {
    PgnRecord record = {.game = *library_game(from->position)};
    record.result = pgn_result_by_rules(&record.game);
    for (int i = 0; record.result == PGN_UNFINISHED && i < COUNT_OF(results); i++)
        if (results[i] == from->result) record.result = (PgnResult)i;
    for (int i = 0; i < from->tag_count; i++)
        if (!copy_tag(&from->tags[i], &record, error)) return false;
    for (int i = 0; i < from->token_count; i++) {
        const isolde_token *token = &from->tokens[i];
        if (token->kind <= 0 || token->kind > 'z') return fail(error, "bad token of kind %d", token->kind);
        text_format(tokens, "%c%s", token->kind, token->text ? token->text : "");
        text_add_word(tokens, (Word){"", 1});
    }
    if (tokens->has_failed) return false;
    if (tokens->length) return pgn_write_tokens(pgn, &record, (Word){tokens->data, tokens->length}, error);
    pgn_write(pgn, &record);
    return true;
}

isolde_status isolde_pgn_write(const isolde_record *record, char *buffer, size_t size, size_t *length,
                               isolde_error *error) {
    if (!record) return REFUSE_NULL(error, record);
    if (!length) return REFUSE_NULL(error, length);
    if (record->size < FIRST_RECORD_SIZE)
        return refuse(error, ISOLDE_INVALID_ARGUMENT, "the record's size must be sizeof(isolde_record)");
    if (!record->position) return REFUSE_NULL(error, position);
    if (record->tag_count > 0 && !record->tags) return REFUSE_NULL(error, tags);
    if (record->token_count > 0 && !record->tokens) return REFUSE_NULL(error, tokens);
    Text tokens = {0}, pgn = {0};
    Error cause;
    bool is_written = write_record(record, &tokens, &pgn, &cause);
    isolde_status status = tokens.has_failed || pgn.has_failed ? refuse_memory(error)
                           : is_written                        ? ISOLDE_OK
                                        : refuse(error, ISOLDE_INVALID_PGN, cause.message);
    if (status == ISOLDE_OK) *length = library_fill_buffer(pgn.data, buffer, size);
    text_free(&tokens);
    text_free(&pgn);
    return status;
}
