#include "board/api/call.h"

#include "board/api/form.h"
#include "common/escape.h"

static const char *const result_texts[] = {[ISOLDE_UNDECIDED] = "*",
                                           [ISOLDE_FIRST_WINS] = "1-0",
                                           [ISOLDE_SECOND_WINS] = "0-1",
                                           [ISOLDE_DRAW] = "1/2-1/2"};

const char *result_text(isolde_result result) {
    return result_texts[result];
}

isolde_result result_named(Word word) {
    for (isolde_result result = 0; result < COUNT_OF(result_texts); result++)
        if (word_is(word, result_texts[result])) return result;
    return ISOLDE_UNDECIDED;
}

CallHandler call_route(Word path) {
    static const struct {
        const char *path;
        CallHandler handler;
    } routes[] = {{"/api/game", api_game},     {"/api/cells", api_cells},    {"/api/search", api_search},
                  {"/api/review", api_review}, {"/api/tree", api_tree},      {"/api/open", api_open},
                  {"/api/save", api_save},     {"/api/explore", api_explore}};
    for (int i = 0; i < COUNT_OF(routes); i++)
        if (word_is(path, routes[i].path)) return routes[i].handler;
    return NULL;
}

void call_answer(CallHandler handler, Host *host, Word body) {
    Call call = {.host = host, .body = body};
    if (!handler(&call)) {
        text_clear(&call.reply);
        text_add(&call.reply, "{\"error\":");
        escape_json(&call.reply, call.error.message);
        text_add(&call.reply, call.may_succeed_later ? ",\"engine\":true}\n" : "}\n");
    }
    call_flush(&call);
    isolde_engine_destroy(call.engine, NULL);
    isolde_position_destroy(call.position);
    text_free(&call.reply);
    text_free(&call.field);
}

bool call_check(Call *call, isolde_status status) {
    call->may_succeed_later = status == ISOLDE_NO_MEMORY;
    return status == ISOLDE_OK || fail(&call->error, "%s", call->cause.message);
}

const char *call_text(Call *call, const char *name) {
    Word form = call->body;
    return form_next(&form, name, &call->field) ? text_string(&call->field) : "";
}

bool call_number(Call *call, const char *name, int least, int most, int *number) {
    Word word = word_of(call_text(call, name));
    if (!word.length) return true;
    int64_t value;
    if (!word_to_int_within(word, least, most, &value, &call->error))
        return fail(&call->error, "%s: %s", name, call->error.message);
    *number = (int)value;
    return true;
}

bool call_read_game(Call *call) {
    const char *text = call_text(call, "variant");
    const char *variant = *text ? text : BOARD_DEFAULT_VARIANT;
    if (!call_check(call, isolde_position_create(variant, NULL, &call->position, &call->cause))) return false;
    text = call_text(call, "fen");
    if (*text && !call_check(call, isolde_position_set_fen(call->position, text, &call->cause))) return false;
    text = call_text(call, "moves");
    return !*text || call_check(call, isolde_position_push(call->position, text, &call->cause));
}

void call_flush(Call *call) {
    host_send(call->host, (Word){text_string(&call->reply), call->reply.length});
    text_clear(&call->reply);
}
