// PGN to and from the page's records.
#include <stdlib.h>
#include <string.h>

#include "board/api/call.h"
#include "board/api/form.h"
#include "common/escape.h"

enum { MAX_GAMES = 10 * 1000 };

// escape_json turns a line end into a space, so the lines go one by one.
static void add_lines(Call *call, const char *text) {
    text_add(&call->reply, "\"lines\":[");
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        text_clear(&call->field);
        text_add_word(&call->field, (Word){line, length});
        if (line > text) text_add(&call->reply, ",");
        escape_json(&call->reply, text_string(&call->field));
        line += length + (line[length] != '\0');
    }
    text_add(&call->reply, "]}\n");
}

static bool add_record(Call *call, const isolde_record *record) {
    isolde_position *start;
    if (!call_check(call, isolde_position_copy(record->position, &start, &call->cause))) return false;
    while (isolde_position_undo(start, NULL) == ISOLDE_OK) continue;
    char word[BOARD_WORD_SIZE];
    isolde_position_fen(start, word, sizeof word);
    isolde_position_destroy(start);
    Text *json = &call->reply;
    text_format(json, "{\"record\":{\"variant\":\"%s\",\"fen\":\"%s\",\"result\":\"%s\",\"moves\":[",
                isolde_position_variant(record->position), word, result_text(record->result));
    for (int ply = 0; isolde_position_move(record->position, ply, ISOLDE_NOTATION_PLAIN, word, sizeof word);
         ply++)
        text_format(json, "%s{\"text\":\"%s\"}", ply ? "," : "", word);
    text_add(json, "],\"tags\":{");
    for (int i = 0; i < record->tag_count; i++) {
        text_format(json, "%s\"%s\":", i ? "," : "", record->tags[i].name);
        escape_json(json, record->tags[i].value);
    }
    text_add(json, "},\"tokens\":[");
    for (int i = 0; i < record->token_count; i++) {
        text_clear(&call->field);
        text_format(&call->field, "%c%s", record->tokens[i].kind, record->tokens[i].text);
        if (i) text_add(json, ",");
        escape_json(json, call->field.data);
    }
    text_add(json, "]},");
    return true;
}

static void add_fault(Call *call) {
    text_add(&call->reply, "{\"fault\":");
    escape_json(&call->reply, call->error.message);
    text_add(&call->reply, ",");
}

bool api_open(Call *call) {
    isolde_pgn_reader *reader;
    if (!call_check(call, isolde_pgn_open(call->body.start, call->body.length, BOARD_DEFAULT_VARIANT, &reader,
                                          &call->cause)))
        return false;
    for (int count = 0; count <= MAX_GAMES; count++) {
        const isolde_record *record;
        bool is_read = call_check(call, isolde_pgn_read(reader, &record, &call->cause));
        if (is_read && !record) break;
        if (count == MAX_GAMES) is_read = fail(&call->error, "only the first %d games were read", MAX_GAMES);
        if (!is_read || !add_record(call, record)) add_fault(call);
        add_lines(call, isolde_pgn_source(reader));
    }
    isolde_pgn_close(reader);
    return true;
}

// Puts the values of all the fields of one name into `values`, each with a NUL after it, and counts them.
static int gather(Call *call, const char *name, Text *values) {
    int count = 0;
    for (Word form = call->body; form_next(&form, name, &call->field); count++)
        text_add_word(values, (Word){text_string(&call->field), call->field.length + 1});
    return count;
}

// A tag is a name, a space and a value. The result is the caller's to free, and points into `values`.
static isolde_tag *split_tags(char *values, int count) {
    isolde_tag *tags = memory_or_exit(calloc((size_t)count + 1, sizeof *tags));
    for (int i = 0; i < count; i++) {
        char *name = values, *space = name + strcspn(name, " ");
        values += strlen(values) + 1;
        tags[i] = (isolde_tag){name, *space ? space + 1 : ""};
        *space = '\0';
    }
    return tags;
}

// The same for tokens, each of which begins with its kind.
static isolde_token *split_tokens(const char *values, int count) {
    isolde_token *tokens = memory_or_exit(calloc((size_t)count + 1, sizeof *tokens));
    for (int i = 0; i < count; i++, values += strlen(values) + 1)
        tokens[i] = (isolde_token){values[0], values[0] ? values + 1 : ""};
    return tokens;
}

static bool add_pgn(Call *call, const isolde_record *record) {
    size_t length;
    if (!call_check(call, isolde_pgn_write(record, NULL, 0, &length, &call->cause))) return false;
    char *pgn = memory_or_exit(calloc(length + 1, 1));
    isolde_status status = isolde_pgn_write(record, pgn, length + 1, &length, &call->cause);
    text_add(&call->reply, "{");
    add_lines(call, pgn);
    free(pgn);
    return call_check(call, status);
}

bool api_save(Call *call) {
    if (!call_read_game(call)) return false;
    Text tag_values = {0}, token_values = {0};
    int tag_count = gather(call, "tag", &tag_values), token_count = gather(call, "token", &token_values);
    isolde_tag *tags = split_tags(tag_values.data, tag_count);
    isolde_token *tokens = split_tokens(token_values.data, token_count);
    isolde_result result = result_named(word_of(call_text(call, "result")));
    isolde_record record = {sizeof record, call->position, tags, tokens, tag_count, token_count, result};
    bool is_written = add_pgn(call, &record);
    free(tags);
    free(tokens);
    text_free(&tag_values);
    text_free(&token_values);
    return is_written;
}
