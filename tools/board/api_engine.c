// The calls that run an engine. No text of a request reaches the engine: it gets only positions that were
// parsed and printed again, numbers, and names from fixed lists.
#include <limits.h>
#include <string.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "board/api.h"
#include "common/escape.h"
#include "core/score.h"
#include "pgn/pgn.h"
#include "search/skill.h"
#include "textbook/agent.h"
#include "textbook/heuristic.h"

enum { DEFAULT_MS = 1000, MAX_MS = 60 * 1000, MAX_REVIEW_MS = 1000, MAX_TREE_NODES = 2000, UNSET = -1 };

typedef struct {
    Call *call;
    Game game;
    int milliseconds, depth; // A depth of 0 is any.
    Text commands;           // Not yet sent.
    LineListener listen;     // Gets the job as its context.
    Error refusal;           // The engine's first, or an empty message.

    // Of the last search.
    MoveNote note;
    char best_move[2 * MOVE_TEXT_SIZE];
} Job;

static bool forward_number(Job *job, const char *field, const char *option, int least, int most,
                           Error *error) {
    int number = UNSET;
    if (!call_number(job->call, field, least, most, &number, error)) return false;
    if (number != UNSET) text_format(&job->commands, "setoption name %s value %d\n", option, number);
    return true;
}

static bool forward_name(Job *job, const char *field, const char *option, const char *(*name_at)(int index),
                         Error *error) {
    const char *name = call_text(job->call, field);
    if (!*name) return true;
    int index = 0;
    while (name_at(index) && strcmp(name_at(index), name) != 0) index++;
    if (!name_at(index)) return fail(error, "unknown %s %s", field, word_quote(word_of(name)).text);
    text_format(&job->commands, "setoption name %s value %s\n", option, name_at(index));
    return true;
}

static bool read_job(Job *job, Error *error) {
    Call *call = job->call;
    return call_game(call, &job->game, error) &&
           call_number(call, "time", 1, MAX_MS, &job->milliseconds, error) &&
           call_number(call, "depth", 1, MAX_DEPTH, &job->depth, error) &&
           forward_name(job, "algorithm", "Algorithm", algorithm_name, error) &&
           forward_name(job, "heuristic", "Heuristic", heuristic_name, error) &&
           forward_number(job, "aggression", "Aggression", 0, MAX_AGGRESSION, error) &&
           forward_number(job, "skill", "Skill Level", 0, FULL_SKILL, error) &&
           forward_number(job, "seed", "Seed", 0, INT_MAX, error) &&
           forward_number(job, "lines", "MultiPV", 1, MAX_MOVES, error);
}

static void on_line(void *context, const char *line) {
    static const char prefix[] = "info string ERROR: ";
    Job *job = context;
    if (strncmp(line, prefix, strlen(prefix)) != 0) {
        if (job->listen) job->listen(job, line);
    } else if (!job->refusal.message[0]) {
        fail(&job->refusal, "%s", line + strlen(prefix));
    }
}

// Sends the job's commands. `listen` may be NULL.
static bool ask(Job *job, const char *awaited, LineListener listen, Error *error) {
    job->listen = listen;
    job->call->engine_failed = !host_ask_engine(job->call->host, job->commands.data, awaited,
                                                job->milliseconds, on_line, job, error);
    text_clear(&job->commands);
    return !job->call->engine_failed && (!job->refusal.message[0] || fail(error, "%s", job->refusal.message));
}

static bool run_job(Call *call, bool (*work)(Job *job, Error *error), bool is_analysis, Error *error) {
    Job job = {.call = call, .milliseconds = DEFAULT_MS};
    if (is_analysis) text_add(&job.commands, "setoption name UCI_ShowWDL value true\n");
    bool is_done = read_job(&job, error);
    if (is_done) {
        text_add(&job.commands, "isready\n");
        call->engine_failed = !host_start_engine(call->host, job.game.variant, error);
        is_done = !call->engine_failed && ask(&job, "readyok", NULL, error) && work(&job, error);
        host_stop_engine(call->host);
    }
    text_free(&job.commands);
    return is_done;
}

static void add_position(Job *job) {
    const Game *game = &job->game;
    char fen[FEN_SIZE], move[MOVE_TEXT_SIZE];
    pgn_start_fen(game, fen);
    text_format(&job->commands, "position fen %s moves", fen);
    Position position = game->start;
    for (int ply = 0; ply < game->ply_count; ply++) {
        move_format(game->variant, &position, game->moves[ply], NOTATION_PLAIN, move);
        text_format(&job->commands, " %s", move);
        position = position_after(game->variant, &position, game->moves[ply]);
    }
    text_add(&job->commands, "\n");
}

// The `count` numbers after `key`, which has a space at each end. False where they are missing or too large.
static bool read_numbers(const char *line, const char *key, int count, int *numbers) {
    const char *cursor = strstr(line, key);
    if (!cursor) return false;
    cursor += strlen(key);
    for (int i = 0; i < count; i++) {
        int64_t number;
        if (!word_to_int(word_next(&cursor), &number) || number < -SCORE_MATE || number > SCORE_MATE)
            return false;
        numbers[i] = (int)number;
    }
    return true;
}

// Passes on each `info` line that has a score and moves.
static void on_search_line(void *context, const char *line) {
    Job *job = context;
    Text *json = &job->call->reply;
    const char *moves = strstr(line, " pv "), *cursor = line;
    if (word_is(word_next(&cursor), "bestmove"))
        word_copy(word_next(&cursor), job->best_move, sizeof job->best_move);
    int depth, score, rank = 1, wdl[3];
    bool is_mate = read_numbers(line, " score mate ", 1, &score);
    bool has_score = is_mate || read_numbers(line, " score cp ", 1, &score);
    if (!moves || !has_score || !read_numbers(line, " depth ", 1, &depth)) return;
    read_numbers(line, " multipv ", 1, &rank);
    if (rank == 1) job->note = (MoveNote){is_mate ? NOTE_MATE : NOTE_CP, score, .depth = depth};
    text_format(json, "{\"%s\":%d,\"depth\":%d", is_mate ? "mate" : "cp", score, depth);
    if (read_numbers(line, " wdl ", 3, wdl)) text_format(json, ",\"wdl\":[%d,%d,%d]", wdl[0], wdl[1], wdl[2]);
    text_add(json, ",\"line\":");
    escape_json(json, moves + strlen(" pv "));
    text_add(json, "}\n");
    call_flush(job->call);
}

static bool run_search(Job *job, Move *move, Error *error) {
    job->note = (MoveNote){0};
    job->best_move[0] = '\0';
    add_position(job);
    text_format(&job->commands, "go movetime %d", job->milliseconds);
    if (job->depth) text_format(&job->commands, " depth %d", job->depth);
    text_add(&job->commands, "\n");
    int64_t start_us = clock_us();
    if (!ask(job, "bestmove", on_search_line, error)) return false;
    job->note.is_timed = true;
    job->note.time_us = clock_us() - start_us;
    job->call->engine_failed =
        !move_parse(job->game.variant, &job->game.current, job->best_move, move, error);
    return !job->call->engine_failed ||
           fail(error, "the engine played the illegal move %s", word_quote(word_of(job->best_move)).text);
}

static bool search(Job *job, Error *error) {
    if (game_is_over(&job->game)) return fail(error, "the game is over");
    Move move = MOVE_NONE;
    if (!run_search(job, &move, error)) return false;
    char text[MOVE_TEXT_SIZE];
    move_format(job->game.variant, &job->game.current, move, NOTATION_PLAIN, text);
    text_format(&job->call->reply, "{\"move\":\"%s\",\"note\":\"", text);
    pgn_add_note(&job->call->reply, &job->note);
    text_add(&job->call->reply, "\"}\n");
    return true;
}

// Searches the last position first, so that its proofs are in the engine's tables for the earlier ones.
static bool search_each_position(Job *job, Error *error) {
    Game *game = &job->game;
    int first = 0;
    if (!call_number(job->call, "from", 0, game->ply_count, &first, error)) return false;
    job->milliseconds = min_int(job->milliseconds, MAX_REVIEW_MS);
    do {
        if (game_is_over(game)) continue;
        if (!run_search(job, &(Move){0}, error)) return false;
        text_format(&job->call->reply, "{\"ply\":%d}\n", game->ply_count);
        call_flush(job->call);
    } while (game->ply_count > first && game_undo(game, 1, error));
    return true;
}

static void add_json_word(Text *json, const char *key, Word word) {
    char text[16] = "";
    word_copy(word, text, sizeof text);
    text_format(json, ",\"%s\":", key);
    escape_json(json, text);
}

static void on_review_line(void *context, const char *line) {
    Text *json = &((Job *)context)->call->reply;
    int ply;
    if (!read_numbers(line, " review ", 1, &ply)) return;
    for (int skipped = 0; skipped < 5; skipped++) word_next(&line); // info string review <ply> <move>
    text_format(json, "{\"ply\":%d", ply - 1);
    add_json_word(json, "before", word_next(&line));
    add_json_word(json, "after", word_next(&line));
    text_add(json, "}\n");
}

// Unlike `isready`, a `query` waits for the end of a search.
static bool prove(Job *job, Error *error) {
    add_position(job);
    text_format(&job->commands, "review movetime %d\nquery gameover\n", job->milliseconds);
    if (!ask(job, "response", on_review_line, error)) return false;
    text_add(&job->call->reply, "{\"done\":true}\n");
    return true;
}

// The engine's lines become one.
static void on_tree_line(void *context, const char *line) {
    Text *json = &((Job *)context)->call->reply;
    if (line[0] == '{') text_add(json, line);
    if (!strcmp(line, "}")) text_add(json, "}\n");
}

static bool draw_tree(Job *job, Error *error) {
    add_position(job);
    text_format(&job->commands, "tree depth %d json limit %d\nisready\n", max_int(job->depth, 1),
                MAX_TREE_NODES);
    return ask(job, "readyok", on_tree_line, error);
}

bool api_search(Call *call, Error *error) {
    return run_job(call, search, *call_text(call, "lines"), error);
}

bool api_review(Call *call, Error *error) {
    return run_job(call, search_each_position, true, error);
}

bool api_prove(Call *call, Error *error) {
    return run_job(call, prove, false, error);
}

bool api_tree(Call *call, Error *error) {
    return run_job(call, draw_tree, false, error);
}
