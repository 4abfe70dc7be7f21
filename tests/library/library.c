// The public interface, through isolde.h alone.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "harness/test.h"
#include "isolde.h"

#define LIMITS(...) (&(isolde_limits){sizeof(isolde_limits), __VA_ARGS__})

static isolde_error error;

#define CHECK_REFUSED(call, status, cause) (CHECK_INT(call, status), CHECK_CONTAINS(error.message, cause))

static isolde_position *position_of(const char *variant, const char *moves) {
    isolde_position *position;
    CHECK_INT(isolde_position_create(variant, NULL, &position, NULL), ISOLDE_OK);
    if (moves) CHECK_INT(isolde_position_push(position, moves, NULL), ISOLDE_OK);
    return position;
}

static isolde_engine *small_engine(void) {
    isolde_engine *engine;
    CHECK_INT(isolde_engine_create(&engine, NULL), ISOLDE_OK);
    CHECK_INT(isolde_engine_set_option(engine, "Hash", "2", NULL), ISOLDE_OK);
    return engine;
}

static void set(isolde_engine *engine, const char *name, const char *value) {
    CHECK_THAT(isolde_engine_set_option(engine, name, value, &error) == ISOLDE_OK, "%s", error.message);
}

static const char *fen_of(const isolde_position *position) {
    static char fen[256];
    isolde_position_fen(position, fen, sizeof fen);
    return fen;
}

typedef __typeof__(isolde_engine_search) Search;

// Also checks that each line can be played.
static const isolde_report *run(Search *search, isolde_engine *engine, const char *variant, const char *moves,
                                const isolde_limits *limits) {
    isolde_position *position = position_of(variant, moves), *copy;
    const isolde_report *report;
    CHECK_INT(search(engine, position, limits, NULL, NULL, &report, NULL), ISOLDE_OK);
    for (int i = 0; i < report->line_count && !isolde_position_result(position); i++) {
        const isolde_line *line = report->lines[i];
        isolde_position_copy(position, &copy, NULL);
        CHECK_INT(isolde_position_push(copy, line->pv, NULL), ISOLDE_OK);
        CHECK(*line->move && strncmp(line->pv, line->move, strlen(line->move)) == 0);
        isolde_position_destroy(copy);
    }
    isolde_position_destroy(position);
    return report;
}

TEST(every_listed_variant_is_searched_played_out_and_taken_back) {
    CHECK_TEXT(isolde_version(), ISOLDE_VERSION);
    CHECK(isolde_variant_name(0) && !isolde_variant_name(-1));
    isolde_engine *engine = small_engine();
    const char *name;
    for (int i = 0; (name = isolde_variant_name(i)); i++) {
        run(isolde_engine_search, engine, name, NULL, LIMITS(.nodes = 2000));
        isolde_position *position = position_of(name, NULL);
        CHECK_TEXT(isolde_position_variant(position), name);
        const char *rules = isolde_position_rules(position);
        CHECK(strlen(rules) > 20 && rules[strlen(rules) - 1] == '.');
        CHECK(!strstr(rules, "chess") && !strstr(rules, "like a") && !strstr(rules, "queen"));
        char start[256], moves[8192];
        isolde_position_fen(position, start, sizeof start);
        int plies = 0;
        while (isolde_position_legal_moves(position, plies++ % 2, moves, sizeof moves)) {
            CHECK_INT(isolde_position_result(position), ISOLDE_UNDECIDED);
            moves[strcspn(moves, " ")] = '\0';
            REQUIRE(isolde_position_push(position, moves, NULL) == ISOLDE_OK);
        }
        CHECK(isolde_position_result(position) != ISOLDE_UNDECIDED);
        CHECK_INT(isolde_position_plies(position), plies - 1);
        while (isolde_position_undo(position, NULL) == ISOLDE_OK) continue;
        CHECK_TEXT(fen_of(position), start);
        isolde_position_destroy(position);
    }
    isolde_engine_destroy(engine, NULL);
}

TEST(a_copy_outlives_its_position_and_a_refusal_changes_nothing) {
    isolde_position *original = position_of("Knight5x4", "a1 e4\tb3\n"), *position;
    REQUIRE(isolde_position_copy(original, &position, NULL) == ISOLDE_OK);
    isolde_position_destroy(original);
    CHECK_REFUSED(isolde_position_push(position, "d2 a1", &error), ISOLDE_ILLEGAL_MOVE, "'a1'");
    CHECK_REFUSED(isolde_position_push(position, " ", &error), ISOLDE_ILLEGAL_MOVE, "no move");
    CHECK_REFUSED(isolde_position_set_fen(position, "5/5 w", &error), ISOLDE_INVALID_FEN, "FEN");
    CHECK_TEXT(fen_of(position), "4n/1N3/5/*4 b - - 0 2");
    CHECK_INT(isolde_position_side(position), 1);
    CHECK_INT(isolde_position_plies(position), 3);
    char move[16];
    CHECK_INT(isolde_position_move(position, 2, ISOLDE_NOTATION_PLAIN, move, sizeof move), 4);
    CHECK_INT(isolde_position_move(position, 0, ISOLDE_NOTATION_FAIRY, move, sizeof move), 4);
    CHECK_INT(move[1], '@');
    CHECK(!isolde_position_move(position, 3, 0, NULL, 0) && !isolde_position_move(position, -1, 0, NULL, 0));
    CHECK_INT(isolde_position_set_fen(position, "4n/5/5/N4 w", NULL), ISOLDE_OK);
    CHECK_TEXT(fen_of(position), "4n/5/5/N4 w - - 0 1");
    CHECK_REFUSED(isolde_position_undo(position, &error), ISOLDE_INVALID_ARGUMENT, "no move");
    isolde_position_destroy(position);
    CHECK_REFUSED(isolde_position_create("chess", NULL, &position, &error), ISOLDE_UNKNOWN_VARIANT, "chess");
    CHECK_REFUSED(isolde_position_create("king3x3", "", &position, &error), ISOLDE_INVALID_FEN, "FEN");
    CHECK(!position);
}

TEST(a_short_buffer_gets_no_part_of_the_text) {
    isolde_position *position = position_of("knight5x4", "a1 e4 b3");
    char text[32] = "untouched";
    CHECK_INT(isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, NULL, 99), 9);
    CHECK_INT(isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, text, 0), 9);
    CHECK_TEXT(text, "untouched");
    CHECK_INT(isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, text, 9), 9);
    CHECK_TEXT(text, "");
    CHECK_INT(isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, text, 10), 9);
    CHECK_TEXT(text, "e4d2 e4c3");
    isolde_position_legal_moves(position, ISOLDE_NOTATION_FAIRY, text, sizeof text);
    CHECK_TEXT(text, "e4d2,d2e4 e4c3,c3e4");
    CHECK_INT(isolde_position_fen(position, text, 5), 21);
    CHECK_TEXT(text, "");
    isolde_position_destroy(position);
}

TEST(every_pointer_may_be_null) {
    isolde_position *position = position_of("tictactoe", NULL), *out;
    isolde_engine *engine = small_engine();
    const isolde_status statuses[] = {isolde_position_create(NULL, NULL, &out, NULL),
                                      isolde_position_create("tictactoe", NULL, NULL, NULL),
                                      isolde_position_copy(NULL, &out, NULL),
                                      isolde_position_copy(position, NULL, NULL),
                                      isolde_position_set_fen(NULL, NULL, NULL),
                                      isolde_position_push(NULL, "a1", NULL),
                                      isolde_position_push(position, NULL, NULL),
                                      isolde_position_undo(NULL, NULL),
                                      isolde_engine_create(NULL, NULL),
                                      isolde_engine_set_option(NULL, "Hash", "1", NULL),
                                      isolde_engine_set_option(engine, NULL, "1", NULL),
                                      isolde_engine_search(NULL, position, NULL, NULL, NULL, NULL, NULL),
                                      isolde_engine_solve(engine, NULL, NULL, NULL, NULL, NULL, &error)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        CHECK_THAT(statuses[i] == ISOLDE_INVALID_ARGUMENT, "call %zu gave %d", i, statuses[i]);
    CHECK_TEXT(error.message, "'position' is NULL");
    CHECK(!*isolde_position_variant(NULL) && !*isolde_position_rules(NULL) && !*fen_of(NULL));
    CHECK(!isolde_position_side(NULL) && !isolde_position_result(NULL) && !isolde_position_plies(NULL));
    CHECK(!isolde_position_legal_moves(NULL, 0, NULL, 0) && !isolde_engine_option(NULL, 0));
    isolde_position_destroy(NULL);
    isolde_engine_stop(NULL);
    isolde_engine_clear_stop(NULL);
    CHECK_INT(isolde_engine_destroy(NULL, NULL), ISOLDE_OK);
    CHECK_INT(isolde_engine_search(engine, position, NULL, NULL, NULL, NULL, NULL), ISOLDE_OK);
    isolde_position_destroy(position);
    isolde_engine_destroy(engine, NULL);
}

TEST(options_take_what_they_list_and_refuse_the_rest) {
    isolde_engine *engine = small_engine();
    const isolde_option *option;
    int found = 0;
    for (int i = 0; (option = isolde_engine_option(engine, i)); i++) {
        for (int c = 0; option->choices[c]; c++) set(engine, option->name, option->choices[c]);
        set(engine, option->name, option->default_value);
        CHECK_INT(option->choices[0] != NULL, strcmp(option->type, "combo") == 0);
        found += strcmp(option->name, "Threads") == 0 && strcmp(option->type, "spin") == 0 &&
                 strcmp(option->default_value, "1") == 0 && option->min == 1 && option->max == 256;
    }
    CHECK_INT(found, 1);
    CHECK(!isolde_engine_option(engine, -1));
    set(engine, "clear hash", NULL);
    set(engine, "MultiPV", "3");
    const char *const refused[][2] = {{"MultiPV", "0"}, {"MultiPV", "1,5"},       {"Hash", NULL},
                                      {"OwnBook", "2"}, {"UCI_Variant", "chess"}, {"EvalFile", "/"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        CHECK_REFUSED(isolde_engine_set_option(engine, refused[i][0], refused[i][1], &error),
                      ISOLDE_INVALID_OPTION, refused[i][0]);
    CHECK_REFUSED(isolde_engine_set_option(engine, "Hsah", "1", &error), ISOLDE_UNKNOWN_OPTION, "Hsah");
    set(engine, "Notation", "fairy");
    const isolde_report *report = run(isolde_engine_search, engine, "queen7x7", NULL, LIMITS(.depth = 2));
    CHECK_INT(report->line_count, 3);
    CHECK_CONTAINS(report->lines[2]->move, "Q@");
    isolde_engine_destroy(engine, NULL);
}

static int score_of_king_opening(isolde_engine *engine) {
    return run(isolde_engine_search, engine, "king4x3", "a1", LIMITS(.depth = 1))->lines[0]->score;
}

TEST(an_eval_file_serves_its_board_and_is_never_left_out_in_silence) {
    isolde_engine *engine = small_engine();
    int built_in = score_of_king_opening(engine);
    set(engine, "EvalFile", "tests/formats/king4x3.net");
    int own = score_of_king_opening(engine);
    CHECK(own != built_in);
    isolde_engine_destroy(engine, NULL);

    engine = small_engine();
    set(engine, "EvalFile", "tests/formats/king4x3.net");
    CHECK_INT(score_of_king_opening(engine), own);
    isolde_position *other = position_of("king4x4", NULL);
    set(engine, "UCI_Variant", "king4x4");
    CHECK_REFUSED(isolde_engine_search(engine, other, LIMITS(.depth = 1), NULL, NULL, NULL, &error),
                  ISOLDE_INVALID_OPTION, "for king4x3, not for king4x4");
    CHECK_INT(score_of_king_opening(engine), own);
    set(engine, "EvalFile", "<empty>");
    CHECK_INT(isolde_engine_search(engine, other, LIMITS(.depth = 1), NULL, NULL, NULL, NULL), ISOLDE_OK);
    CHECK_INT(score_of_king_opening(engine), built_in);
    isolde_position_destroy(other);
    isolde_engine_destroy(engine, NULL);
}

TEST(a_search_checks_its_limits_and_heuristic) {
    isolde_engine *engine = small_engine();
    isolde_position *position = position_of("tictactoe", "a1");
    struct {
        isolde_limits known;
        int64_t added;
    } later = {{sizeof later, .depth = 1}, 1};
    const struct {
        const isolde_limits *limits;
        isolde_status status;
        const char *cause;
    } cases[] = {{&(isolde_limits){.depth = 1}, ISOLDE_INVALID_ARGUMENT, "size"},
                 {&later.known, ISOLDE_INVALID_ARGUMENT, "does not know"},
                 {LIMITS(.nodes = -1), ISOLDE_INVALID_ARGUMENT, "nodes"},
                 {LIMITS(.increment_ms = 5), ISOLDE_INVALID_ARGUMENT, "clock_ms"},
                 {LIMITS(.searchmoves = "b1 a1"), ISOLDE_ILLEGAL_MOVE, "'a1'"},
                 {NULL, ISOLDE_INVALID_OPTION, "improved"}};
    set(engine, "Heuristic", "improved");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHECK_REFUSED(isolde_engine_search(engine, position, cases[i].limits, NULL, NULL, NULL, &error),
                      cases[i].status, cases[i].cause);
    set(engine, "Heuristic", "best");
    later.added = 0;
    CHECK_INT(run(isolde_engine_search, engine, "queen7x7", NULL, &later.known)->lines[0]->depth, 1);
    run(isolde_engine_search, engine, "queen8x8", "d4", LIMITS(.clock_ms = 1, .moves_to_go = INT64_MAX));
    run(isolde_engine_search, engine, "queen8x8", NULL, LIMITS(.movetime_ms = 1, .mate = INT64_MAX));
    isolde_position_destroy(position);
    isolde_engine_destroy(engine, NULL);
}

TEST(a_line_has_a_result_only_where_it_is_proven) {
    isolde_engine *engine = small_engine();
    const isolde_line *line =
        run(isolde_engine_solve, engine, "knight5x5", NULL, LIMITS(.nodes = 100))->lines[0];
    CHECK_INT(line->result, ISOLDE_UNDECIDED);
    line = run(isolde_engine_solve, engine, "knight5x5", NULL, NULL)->lines[0];
    CHECK(line->result == ISOLDE_SECOND_WINS && line->score == -20000 && line->loss == 1000);
    line = run(isolde_engine_solve, engine, "queen7x7", NULL, NULL)->lines[0];
    CHECK(line->result == ISOLDE_FIRST_WINS && strcmp(line->move, "d4") == 0);
    line = run(isolde_engine_search, engine, "tictactoe", "a1 a2 b1 b2", LIMITS(.mate = 1))->lines[0];
    CHECK(line->result == ISOLDE_FIRST_WINS && line->score == 20000 && line->mate == 1);
    CHECK_TEXT(line->pv, "c1");

    set(engine, "MultiPV", "9");
    set(engine, "Algorithm", "minimax");
    const isolde_report *report =
        run(isolde_engine_solve, engine, "tictactoe", "a1", LIMITS(.searchmoves = "b1 b2 P@b1 b2"));
    REQUIRE(report->line_count == 2);
    CHECK(report->lines[0]->result == ISOLDE_DRAW && report->lines[1]->result == ISOLDE_FIRST_WINS);
    set(engine, "Heuristic", "naive");
    line = run(isolde_engine_search, engine, "queen7x7", NULL, LIMITS(.depth = 1))->lines[0];
    CHECK(line->score == 0 && line->result == ISOLDE_UNDECIDED && line->draw == 0);

    line = run(isolde_engine_search, engine, "tictactoe", "a1 a2 b1 b2 c1", NULL)->lines[0];
    CHECK(line->result == ISOLDE_FIRST_WINS && !*line->move && !*line->pv);
    line = run(isolde_engine_search, engine, "tictactoe", "a1 b2 b1 c1 a3 a2 c2 b3 c3", NULL)->lines[0];
    CHECK(line->result == ISOLDE_DRAW && !*line->move);
    isolde_engine_destroy(engine, NULL);
}

typedef struct {
    isolde_engine *engine;
    isolde_position *position;
    int calls;
} Caller;

static void meddle(void *context, const isolde_report *report) {
    Caller *caller = context;
    CHECK_INT(report->lines[0]->depth, ++caller->calls);
    CHECK_REFUSED(isolde_engine_set_option(caller->engine, "Hash", "1", &error), ISOLDE_BUSY, "busy");
    CHECK_INT(isolde_engine_solve(caller->engine, caller->position, NULL, NULL, NULL, NULL, NULL),
              ISOLDE_BUSY);
    CHECK_INT(isolde_engine_destroy(caller->engine, NULL), ISOLDE_BUSY);
    if (caller->calls < 3) return;
    isolde_position_destroy(caller->position);
    isolde_engine_stop(caller->engine);
}

TEST(a_callback_may_stop_its_engine_but_not_change_it) {
    Caller caller = {small_engine(), position_of("queen8x8", "d4 c2"), 0};
    const isolde_report *report;
    REQUIRE(!isolde_engine_search(caller.engine, caller.position, NULL, meddle, &caller, &report, NULL));
    CHECK_INT(caller.calls, 3);
    CHECK_INT(report->lines[0]->depth, 3);
    CHECK_CONTAINS(report->lines[0]->move, "d4");
    CHECK_INT(isolde_engine_destroy(caller.engine, NULL), ISOLDE_OK);
}

TEST(an_early_stop_ends_one_search_unless_it_is_cleared) {
    isolde_engine *engine = small_engine();
    const char *const options[][2] = {{"MultiPV", "2"}, {"Skill Level", "5"}, {"Algorithm", "alphabeta"}};
    for (int i = 0; i < 3; i++) {
        set(engine, options[i][0], options[i][1]);
        for (int solve = 0; solve < 2; solve++) {
            isolde_engine_stop(engine);
            Search *search = solve ? isolde_engine_solve : isolde_engine_search;
            CHECK_INT(run(search, engine, "queen8x8", NULL, NULL)->lines[0]->result, ISOLDE_UNDECIDED);
        }
    }
    CHECK_INT(run(isolde_engine_search, engine, "queen8x8", NULL, LIMITS(.depth = 3))->lines[0]->depth, 3);
    isolde_engine_stop(engine);
    isolde_engine_clear_stop(engine);
    CHECK_INT(run(isolde_engine_search, engine, "queen8x8", NULL, LIMITS(.depth = 3))->lines[0]->depth, 3);
    isolde_engine_destroy(engine, NULL);
}

typedef struct {
    isolde_engine *engine;
    const isolde_position *shared;
    const isolde_limits *limits;
    const isolde_report *report;
} Job;

static void *search_a_copy(void *context) {
    Job *job = context;
    isolde_position *copy;
    isolde_position_copy(job->shared, &copy, NULL);
    isolde_engine_search(job->engine, copy, job->limits, NULL, NULL, &job->report, NULL);
    isolde_position_destroy(copy);
    return NULL;
}

TEST(engines_on_separate_threads_agree_and_another_thread_stops_one) {
    isolde_position *position = position_of("queen8x8", "d4 c2");
    const isolde_limits *limits = LIMITS(.nodes = 30000);
    Job jobs[] = {{small_engine(), position, limits, NULL},
                  {small_engine(), position, limits, NULL},
                  {small_engine(), position, NULL, NULL}};
    set(jobs[2].engine, "Threads", "2");
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) REQUIRE(!pthread_create(&threads[i], &attributes, search_a_copy, &jobs[i]));
    pthread_attr_destroy(&attributes);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    isolde_engine_stop(jobs[2].engine);
    pthread_join(threads[2], NULL);
    REQUIRE(jobs[0].report && jobs[1].report && jobs[2].report);
    CHECK_TEXT(jobs[0].report->lines[0]->pv, jobs[1].report->lines[0]->pv);
    CHECK_INT(jobs[0].report->nodes, jobs[1].report->nodes);
    CHECK_INT(isolde_position_push(position, jobs[2].report->lines[0]->move, NULL), ISOLDE_OK);
    for (int i = 0; i < 3; i++) isolde_engine_destroy(jobs[i].engine, NULL);
    isolde_position_destroy(position);
}
