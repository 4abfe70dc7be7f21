#include "protocol/go.h"

#include <inttypes.h>

#include "protocol/go_words.h"
#include "protocol/measure.h"
#include "protocol/options.h"
#include "protocol/position.h"
#include "textbook/agent.h"
#include "textbook/heuristic.h"

// Lines from this early in a bounded search wait for the next, so that a short search costs one write.
enum { HOLD_LINES_US = 1000 };

static void add_score(Session *session, int score) {
    Text *text = &session->output.pending;
    bool is_mate = score_is_mate(score);
    text_format(text, is_mate ? " score mate %d" : " score cp %d", is_mate ? score_mate_moves(score) : score);
    if (!engine_settings(session->engine)->shows_wdl) return;
    // A textbook agent's scores are on no common scale, and its 0 proves nothing.
    if (algorithm_in_use(engine_settings(session->engine)) != ALGORITHM_BEST && !score_is_decisive(score))
        return;
    Wdl wdl = wdl_of_score(engine_game(session->engine)->variant->ops->info->wdl, score);
    text_format(text, " wdl %d %d %d", wdl.win, wdl.draw, wdl.loss);
}

static void add_variation(Session *session, const Line *line) {
    const Game *game = engine_game(session->engine);
    Position position = game->current;
    for (int i = 0; i < line->length; i++) {
        session_add_move(session, &position, line->moves[i]);
        position = position_after(game->variant, &position, line->moves[i]);
    }
}

// variantfishtest ends a game as drawn at `cp 0` with a PV of one move, but a textbook agent's 0 proves
// nothing. So its PV gains a legal reply, or where the move decides the game, its score says so.
static Line without_draw_claim(Session *session, Line line) {
    if (session->dialect != DIALECT_UCI || line.score != 0 || line.length != 1 ||
        algorithm_in_use(engine_settings(session->engine)) == ALGORITHM_BEST)
        return line;
    const Game *game = engine_game(session->engine);
    Position next = position_after(game->variant, &game->current, line.moves[0]);
    MoveList replies;
    position_moves(game->variant, &next, &replies);
    if (replies.count) line.moves[line.length++] = replies.moves[0];
    Outcome outcome = position_outcome(game->variant, &next);
    if (outcome != OUTCOME_UNKNOWN) line.score = -outcome * SCORE_PROVEN;
    return line;
}

static void print_line(Session *session, const Report *report, int index, const Line *line) {
    Text *text = &session->output.pending;
    if (line->length) {
        text_format(text, "info depth %d seldepth %d multipv %d", line->depth, line->selective_depth,
                    index + 1);
        add_score(session, line->score);
        text_format(text, " nodes %" PRIu64 " nps %" PRIu64 " hashfull %d time %" PRId64 " pv", report->nodes,
                    nodes_per_second(report->nodes, report->elapsed_us), report->hashfull,
                    report->elapsed_us / 1000);
        add_variation(session, line);
    } else if (line->score > 0 && session->claims_win) {
        text_add(text, "info depth 0 score mate 1 pv 0000");
    } else {
        text_add(text, "info depth 0");
        add_score(session, line->score);
    }
    text_add(text, "\n");
}

static void print_report(Session *session, const Report *report) {
    for (int i = 0; i < report->line_count; i++) {
        Line line = i == 0 ? without_draw_claim(session, report->lines[i]) : report->lines[i];
        print_line(session, report, i, &line);
    }
}

static bool is_open_ended(const Job *job) {
    return job->kind.infinite || job->kind.ponder;
}

static void on_report(void *context, const Report *report) {
    Session *session = context;
    print_report(session, report);
    if (report->elapsed_us >= HOLD_LINES_US || is_open_ended(session->job)) output_flush(&session->output);
}

static void print_bestmove(Session *session, const Line *line) {
    if (!line || !line->length) {
        output_line(&session->output, "bestmove (none)");
        return;
    }
    const Game *game = engine_game(session->engine);
    text_add(&session->output.pending, "bestmove");
    session_add_move(session, &game->current, line->moves[0]);
    if (line->length > 1 && engine_settings(session->engine)->names_ponder_move &&
        session->dialect != DIALECT_UGI) {
        Position next = position_after(game->variant, &game->current, line->moves[0]);
        text_add(&session->output.pending, " ponder");
        session_add_move(session, &next, line->moves[1]);
    }
    text_add(&session->output.pending, "\n");
}

static void print_result(Session *session, const Limits *limits, const Report *report) {
    print_report(session, report);
    if (session->job->debug)
        output_line(&session->output, "info string only ordered %" PRIu64, report->ordering_nodes);
    if (limits->solve)
        output_line(&session->output, "info string result %s",
                    outcome_name(score_outcome(report->lines[0].score)));
    print_bestmove(session, &report->lines[0]);
}

static bool read_search_moves(const Game *game, Word words, MoveList *list, Error *error) {
    if (!words.length) return true;
    for (const char *cursor = words.start; cursor < words.start + words.length;) {
        Move move = MOVE_NONE;
        if (!read_move(game, word_next(&cursor), &move, error))
            return fail(error, "searchmoves: %s", error->message);
        if (!move_list_has(list, move)) list->moves[list->count++] = move;
    }
    return true;
}

// An increment or the opponent's clock alone would leave a bounded search with nothing to end it.
static bool check_limits(const Game *game, const GoRequest *request, Error *error) {
    const Limits *limits = &request->limits;
    int side = position_side(game->variant, &game->current);
    if (!request->kind.has_limit || request->kind.infinite || limits->solve || limits->depth != NO_LIMIT ||
        limits->nodes != NO_LIMIT || limits->mate != NO_LIMIT || limits->movetime_ms != NO_LIMIT ||
        limits->clock_ms[side] != NO_LIMIT)
        return true;
    return fail(error, "the side to move has no clock: %s is missing",
                side ? "btime or p2time" : "wtime or p1time");
}

// A UCI client that runs the clocks in a finished game is a referee that knows no rules, as variantfishtest
// is. The only win that it takes from the side to move is `mate 1` with a PV.
static bool claims_win(const Session *session, const Limits *limits) {
    bool has_clocks = limits->clock_ms[0] != NO_LIMIT && limits->clock_ms[1] != NO_LIMIT;
    return (session->dialect == DIALECT_UCI && has_clocks) || engine_settings(session->engine)->claims_win;
}

static void search(Session *session, Limits *limits) {
    Job *job = session->job;
    session->claims_win = claims_win(session, limits);
    limits->start_us = job->arrival_us > session->search_end_us ? job->arrival_us : session->search_end_us;
    session_begin_search(session);
    Report report = engine_search(session->engine, limits, &job->signals, (Reporter){on_report, session});
    if (is_open_ended(job)) queue_await_release(&session->queue, job);
    print_result(session, limits, &report);
}

JobKind go_kind(const char *arguments) {
    GoRequest request;
    Error ignored;
    return go_words_parse(arguments, &request, &ignored) ? request.kind : (JobKind){0};
}

bool run_go(Session *session, const char *arguments, Error *error) {
    GoRequest request;
    if (!go_words_parse(arguments, &request, error)) return false;
    const Game *game = session_game(session, error);
    if (!game || !read_search_moves(game, request.search_moves, &request.limits.search_moves, error))
        return false;
    if (request.perft != NO_LIMIT)
        return run_perft(session, request.perft, &request.limits.search_moves, error);
    if (!check_limits(game, &request, error)) return false;
    if (!heuristic_check(engine_settings(session->engine)->heuristic, game->variant, error)) return false;
    options_check_eval_file(session);
    search(session, &request.limits);
    return true;
}

void answer_rejected_go(Session *session) {
    if (session->position_lost) {
        print_bestmove(session, NULL);
        return;
    }
    Limits limits = limits_none();
    limits.depth = 1;
    session->claims_win = claims_win(session, &limits);
    Signals signals = {false, false};
    Report report = engine_search(session->engine, &limits, &signals, (Reporter){0});
    print_result(session, &limits, &report);
}
