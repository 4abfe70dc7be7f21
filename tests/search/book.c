// What a book proves shows in every way of asking, and only under OwnBook.
#include <stdlib.h>

#include "base/random.h"
#include "core/book_file.h"
#include "engine/engine.h"
#include "engine/internal.h"
#include "harness/client.h"
#include "search/iterative_deepening.h"

static int last_score(const char *script) {
    Run run = run_script("%s", script);
    CHECK_INT(run.status, 0);
    return (int)number_after(find_line(run.output, "info depth", -1), "cp");
}

TEST(every_kind_of_search_knows_what_the_book_proves) {
    static const char *const limits[] = {"solve",       "depth 1",           "nodes 500",    "mate 2",
                                         "movetime 20", "wtime 99 btime 99", "solve nodes 1"};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        Run run = run_script("go %s", limits[i]);
        CHECK_INT(number_after(find_line(run.output, "info depth", -1), "cp"), SCORE_PROVEN);
        CHECK_TEXT(word_after(find_line(run.output, "bestmove", 0), "bestmove"), "d4");
        run = run_script("move d4\ngo %s", limits[i]);
        CHECK_INT(number_after(find_line(run.output, "info depth", -1), "cp"), -SCORE_PROVEN);
    }
    CHECK_INT(last_score("move d4 b1\ngo depth 2 searchmoves d4d3 d4d5"), SCORE_PROVEN);
    CHECK_CONTAINS(run_script("move d4 b1\nreview movetime 0").output,
                   "review 1 d4 win win\ninfo string review 2 b1 loss loss");
}

// The book is deep only on its main line, so another winning move could lose a fast game.
TEST(the_choice_among_book_moves_is_the_same_for_any_number_of_lines) {
    static const char *const starts[] = {"", "moves d4 b1", "moves d4 d3", "moves d4 c3"};
    static const int line_counts[] = {2, 7, 49};
    for (int i = 0; i < COUNT_OF(starts); i++)
        for (int j = 0; j < COUNT_OF(line_counts); j++) {
            Run run = run_script("position startpos %s\ngo depth 1\n"
                                 "setoption name MultiPV value %d\ngo depth %d",
                                 starts[i], line_counts[j], 2 + j);
            CHECK_TEXT(word_after(find_line(run.output, "bestmove", 1), "bestmove"),
                       word_after(find_line(run.output, "bestmove", 0), "bestmove"));
        }
}

TEST(a_search_that_the_book_decides_still_reports_each_depth) {
    Run run = run_script("go depth 6");
    for (int depth = 1; depth <= 6; depth++) {
        const char *line = find_line(run.output, "info depth", depth - 1);
        CHECK_INT(number_after(line, "depth"), depth);
        CHECK_INT(number_after(line, "cp"), SCORE_PROVEN);
    }
    CHECK(number_after(find_line(run_script("go nodes 20000").output, "info depth", -1), "nodes") >= 20000);
}

TEST(weaker_players_and_a_search_without_the_book_know_nothing_of_it) {
    static const char *const scripts[] = {
        "go depth 5\nsetoption name OwnBook value false\ngo depth 5",
        "go depth 5\nsetoption name Skill Level value 19\ngo depth 5",
        "go depth 5\nsetoption name Algorithm value alphabeta_table\ngo depth 3",
    };
    for (int i = 0; i < COUNT_OF(scripts); i++) CHECK(abs(last_score(scripts[i])) < SCORE_PROVEN);
    Run fresh = run_script(NO_BOOK "move d3\ngo nodes 50000");
    int64_t depth = number_after(find_line(fresh.output, "info depth", -1), "depth"),
            score = number_after(find_line(fresh.output, "info depth", -1), "cp");
    const char *last =
        find_line(run_script("move d3\ngo nodes 50000\n" NO_BOOK "go nodes 50000").output, "info depth", -1);
    CHECK(number_after(last, "depth") == depth && number_after(last, "cp") == score);
}

static Line search(Engine *engine, int64_t depth) {
    Limits limits = limits_none();
    limits.depth = depth;
    limits.solve = depth == NO_LIMIT;
    return engine_search(engine, &limits, &(Signals){false, false}, (Reporter){0}).lines[0];
}

static Engine *engine_for(const char *variant, bool has_book) {
    Engine *engine = engine_create(&(Error){0});
    if (!engine || !engine_set_variant(engine, variant, &(Error){0})) abort();
    engine_settings(engine)->own_book = has_book;
    return engine;
}

// The loser plays at random, so that games leave the book in many places.
TEST(a_shallow_search_keeps_a_book_win_to_the_end_and_so_does_its_line) {
    Engine *engine = engine_for("queen5x5", true), *judge = engine_for("queen5x5", false);
    Game *game = engine_game(engine), *judged = engine_game(judge);
    Random random = {1};
    for (int round = 0; round < 10; round++) {
        engine_clear(engine);
        REQUIRE(game_undo(game, game->ply_count, &(Error){0}));
        MoveList moves;
        while (position_moves(game->variant, &game->current, &moves), moves.count > 0) {
            game_push(game, moves.moves[random_below(&random, moves.count)]);
            Line line = search(engine, 1 + round % 4);
            REQUIRE(line.score >= SCORE_PROVEN && line.length > 0);
            judged->current = game->current;
            for (int ply = 0; ply < line.length; ply++) {
                judged->current = position_after(game->variant, &judged->current, line.moves[ply]);
                if (ply % 2 == 0) CHECK(search(judge, NO_LIMIT).score <= -SCORE_PROVEN);
            }
            game_push(game, line.moves[0]);
        }
    }
    engine_destroy(engine);
    engine_destroy(judge);
}

TEST(the_line_follows_the_book_to_its_end) {
    Engine *engine = engine_for("queen7x7", true);
    Game *game = engine_game(engine);
    Book book = book_built_in(game->variant, &game->current);
    Line line = search(engine, 1);
    CHECK(line.length >= 5);
    for (int ply = 0; ply < line.length; ply++) {
        game_push(game, line.moves[ply]);
        CHECK_INT(book_has_loss(&book, &game->current), ply % 2 == 0);
    }
    engine_destroy(engine);
}

// Searches with a book that lists every winning move, and gives the last line's score. The built-in books end
// too far above any mate.
static int score_with_full_book(Engine *engine, Engine *judge, int64_t depth) {
    const Variant *variant = engine_variant(engine);
    const Position root = engine_game(judge)->current;
    MoveList moves;
    position_moves(variant, &root, &moves);
    BookEntry losses[MAX_MOVES];
    size_t count = 0, size;
    for (int i = 0; i < moves.count; i++) {
        Position next = engine_game(judge)->current = position_after(variant, &root, moves.moves[i]);
        if (search(judge, NO_LIMIT).score < 0)
            losses[count++] = (BookEntry){book_key(variant, &next), book_section(variant, &next)};
    }
    engine_game(judge)->current = root;
    unsigned char *bytes = memory_or_exit(book_encode(variant, losses, count, &size));
    Book book = {0};
    CHECK(book_decode(&book, variant, bytes, size, &(Error){0}));

    Limits limits = limits_none();
    limits.depth = depth;
    Signals signals = {false, false};
    engine_clear(engine);
    Search with_book = engine_new_search(engine, &root, &limits, &signals);
    search_begin(&with_book);
    with_book.book = &book;
    lazy_smp(&with_book, engine->pool);
    free(bytes);
    return with_book.lines[with_book.line_count - 1].score;
}

TEST(the_choice_among_book_moves_hides_no_shorter_mate) {
    enum { DEPTH = 16 };
    Engine *engine = engine_for("queen4x4", false), *judge = engine_for("queen4x4", false);
    const Variant *variant = engine_variant(judge);
    Random random = {1};
    for (int wins = 0; wins < 30;) {
        Position *root = &engine_game(judge)->current;
        *root = position_start(variant);
        for (int ply = 0; ply < 4; ply++) {
            MoveList moves;
            position_moves(variant, root, &moves);
            *root = position_after(variant, root, moves.moves[random_below(&random, moves.count)]);
        }
        engine_clear(judge);
        engine_settings(engine)->multi_pv = engine_settings(judge)->multi_pv = 1 + wins % 3;
        Limits limits = limits_none();
        limits.depth = DEPTH;
        Report plain = engine_search(judge, &limits, &(Signals){false, false}, (Reporter){0});
        int shortest = plain.lines[plain.line_count - 1].score;
        if (shortest < 0) continue;
        wins++;
        CHECK(score_is_mate(shortest));
        CHECK_INT(score_with_full_book(engine, judge, DEPTH), shortest);
    }
    engine_destroy(engine);
    engine_destroy(judge);
}
