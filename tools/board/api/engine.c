// The calls that run an engine. Each has one of its own, so no call's answer depends on an earlier call.
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "board/api/call.h"

enum { MAX_TREE_NODES = 2000, MAX_REPROVING_MS = 10 * 60 * 1000 };

// A request can set these options and no other, so it can never name a file.
static bool set_options(Call *call) {
    static const char *const options[][2] = {
        {"algorithm", "Algorithm"}, {"heuristic", "Heuristic"}, {"aggression", "Aggression"},
        {"skill", "Skill Level"},   {"seed", "Seed"},           {"lines", "MultiPV"}};
    for (int i = 0; i < COUNT_OF(options); i++) {
        const char *value = call_text(call, options[i][0]);
        if (*value &&
            !call_check(call, isolde_engine_set_option(call->engine, options[i][1], value, &call->cause)))
            return false;
    }
    return true;
}

static bool with_engine(Call *call, CallHandler work) {
    return call_read_game(call) && call_check(call, isolde_engine_create(&call->engine, &call->cause)) &&
           set_options(call) && host_run_engine(call, work);
}

static void send_lines(void *context, const isolde_report *report) {
    Call *call = context;
    for (int i = 0; i < report->line_count; i++) {
        const isolde_line *line = report->lines[i];
        text_format(&call->reply, "{\"%s\":%d,\"depth\":%d,\"wdl\":[%d,%d,%d],\"line\":\"%s\"}\n",
                    line->mate ? "mate" : "cp", line->mate ? line->mate : line->score, line->depth, line->win,
                    line->draw, line->loss, line->pv);
    }
    call_flush(call);
}

// The score, the depth and the time, as the comments of isolde-match have them.
static void add_note(Text *text, const isolde_line *line, int64_t time_us) {
    int size = abs(line->score);
    if (line->mate)
        text_format(text, "%cM%d", line->mate > 0 ? '+' : '-', abs(line->mate));
    else
        text_format(text, "%c%d.%02d", line->score < 0 ? '-' : '+', size / 100, size % 100);
    text_format(text, "/%d %" PRId64 ".%06" PRId64 "s", line->depth, time_us / 1000000, time_us % 1000000);
}

static bool search(Call *call) {
    int milliseconds = BOARD_DEFAULT_MS, depth = 0;
    if (!call_number(call, "time", 1, BOARD_MAX_MS, &milliseconds) ||
        !call_number(call, "depth", 1, INT_MAX, &depth))
        return false;
    if (isolde_position_result(call->position)) return fail(&call->error, "the game is over");
    isolde_limits limits = {sizeof limits, call_text(call, "among"), .depth = depth,
                            .movetime_ms = milliseconds};
    const isolde_report *report;
    int64_t start_us = clock_us();
    if (!call_check(call, isolde_engine_search(call->engine, call->position, &limits, send_lines, call,
                                               &report, &call->cause)))
        return false;
    send_lines(call, report);
    text_format(&call->reply, "{\"move\":\"%s\",\"nodes\":%" PRId64 ",\"note\":\"", report->lines[0]->move,
                report->nodes);
    add_note(&call->reply, report->lines[0], clock_us() - start_us);
    text_add(&call->reply, "\"}\n");
    return true;
}

static bool review(Call *call) {
    int milliseconds = 0, count = isolde_position_plies(call->position) + 1;
    if (!call_number(call, "time", 0, BOARD_MAX_MS, &milliseconds)) return false;
    isolde_result *results = memory_or_exit(calloc((size_t)count, sizeof *results));
    const char *known = call_text(call, "known");
    for (int ply = 0; ply < count; ply++) results[ply] = result_named(word_next(&known));
    isolde_status status = isolde_engine_review(call->engine, call->position, milliseconds, results, results,
                                                count, &call->cause);
    for (int ply = 0; ply < count; ply++)
        text_format(&call->reply, "%s\"%s\"", ply ? "," : "{\"results\":[", result_text(results[ply]));
    text_add(&call->reply, "]}\n");
    free(results);
    return call_check(call, status);
}

static void add_proof(Call *call, Word move, isolde_result result) {
    if (result)
        text_format(&call->reply, "{\"move\":\"%.*s\",\"result\":\"%s\"}\n", (int)move.length, move.start,
                    result_text(result));
}

static void send_proofs(void *context, const isolde_report *report) {
    for (int i = 0; i < report->line_count; i++)
        add_proof(context, word_of(report->lines[i]->move), report->lines[i]->result);
    call_flush(context);
}

// What the rules and the book say of the position after one move. The call's position must have no moves.
static bool look_up(Call *call, Word move, isolde_result *result) {
    char text[BOARD_WORD_SIZE];
    isolde_result results[2] = {0};
    word_copy(move, text, sizeof text);
    isolde_position_push(call->position, text, NULL);
    isolde_status status =
        isolde_engine_review(call->engine, call->position, 0, NULL, results, 2, &call->cause);
    isolde_position_undo(call->position, NULL);
    *result = results[1];
    return call_check(call, status);
}

static bool solve(Call *call, int lines, int milliseconds) {
    char number[16];
    snprintf(number, sizeof number, "%d", lines);
    isolde_limits limits = {sizeof limits, .movetime_ms = milliseconds};
    const isolde_report *report;
    if (!call_check(call, isolde_engine_set_option(call->engine, "MultiPV", number, &call->cause)) ||
        !call_check(call, isolde_engine_solve(call->engine, call->position, &limits, send_proofs, call,
                                              &report, &call->cause)))
        return false;
    send_proofs(call, report);
    return true;
}

// A book holds only the top of a proof. Below it, a result that is `known` has to be proven again to find the
// move that keeps it, so that search gets far more time than the other moves do.
static bool explore(Call *call) {
    int milliseconds = BOARD_DEFAULT_MS, count = 0, open = 0;
    if (!call_number(call, "time", 1, BOARD_MAX_MS, &milliseconds)) return false;
    isolde_result known = result_named(word_of(call_text(call, "known")));
    char moves[BOARD_MOVES_SIZE], fen[BOARD_WORD_SIZE];
    isolde_position_legal_moves(call->position, ISOLDE_NOTATION_PLAIN, moves, sizeof moves);
    isolde_position_fen(call->position, fen, sizeof fen);
    isolde_position_set_fen(call->position, fen, NULL);
    bool needs_move = known != ISOLDE_UNDECIDED;
    for (const char *cursor = moves; *cursor; count++) {
        Word move = word_next(&cursor);
        isolde_result result;
        if (!look_up(call, move, &result)) return false;
        add_proof(call, move, result);
        open += result == ISOLDE_UNDECIDED;
        needs_move &= result != known;
    }
    call_flush(call);
    return !open || ((!needs_move || solve(call, 1, MAX_REPROVING_MS)) && solve(call, count, milliseconds));
}

static bool draw_tree(Call *call) {
    int depth = 1;
    const char *json;
    if (!call_number(call, "depth", 1, INT_MAX, &depth) ||
        !call_check(call, isolde_engine_tree(call->engine, call->position, depth, MAX_TREE_NODES,
                                             ISOLDE_TREE_JSON, &json, &call->cause)))
        return false;
    // A message is one line.
    for (Word word; (word = word_next(&json)).length; text_add(&call->reply, " "))
        text_add_word(&call->reply, word);
    text_add(&call->reply, "\n");
    return true;
}

bool api_search(Call *call) {
    return with_engine(call, search);
}

bool api_review(Call *call) {
    return with_engine(call, review);
}

bool api_explore(Call *call) {
    return with_engine(call, explore);
}

bool api_tree(Call *call) {
    return with_engine(call, draw_tree);
}
