// What a search says: limits, lines and proofs, judged from outside.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/compiler.h"
#include "core/score.h"
#include "harness/client.h"
#include "harness/mirror.h"

#define HUGE_NUMBER "99999999999999999999999"

static const char *search(Client *client, const Game *game, const char *limit, int64_t amount) {
    char fen[FEN_SIZE];
    game_fen(game, fen);
    client_send(client, "position fen %s\ngo %s %lld", fen, limit, (long long)amount);
    const char *output = client_until(client, "bestmove");
    check_answer(game, output);
    return output;
}

// In the order of core/score.h.
static int score_of(const char *line) {
    if (!strstr(line, "score mate")) return (int)number_after(line, "cp");
    int moves = (int)number_after(line, "mate");
    return moves > 0 ? SCORE_MATE - (2 * moves - 1) : -SCORE_MATE - 2 * moves;
}

static const char *last_info(const char *output) {
    return find_line(output, "info depth", -1);
}

TEST(each_depth_is_reported_and_then_the_totals) {
    static const char *const fields[] = {"depth", "seldepth", "multipv",  "score", "cp",
                                         "nodes", "nps",      "hashfull", "time",  "pv"};
    const char *output = run_script(NO_BOOK "move d4 c2\ngo depth 5").output;
    CHECK_INT(count_lines(output, "info depth"), 6);
    for (int i = 0; i < 6; i++) {
        const char *line = find_line(output, "info depth", i), *cursor = line;
        CHECK_INT(number_after(line, "depth"), min_int(i + 1, 5));
        CHECK(score_of(line) != 0 && abs(score_of(line)) <= SCORE_ESTIMATE_MAX);
        bool found = true;
        for (int k = 0; found && k < COUNT_OF(fields); k++) word_until(&cursor, fields[k], &found);
        CHECK_THAT(found, "a field is missing or out of order in \"%s\"", line);
    }
    CHECK_TEXT(word_after(last_info(output), "pv"), word_after(find_line(output, "", -1), "bestmove"));

    int64_t nodes = number_after(
        last_info(run_script(NO_BOOK "go nodes 20000 depth 99 movetime 100000").output), "nodes");
    CHECK(nodes >= 20000 && nodes < 25000);
}

TEST(a_limit_of_zero_or_less_gives_a_move_at_once) {
    static const char *const limits[] = {"depth", "nodes",  "movetime",     "mate",
                                         "wtime", "p1time", "wtime 0 winc", "wtime 1 movestogo"};
    static const int64_t amounts[] = {0, -1, -3000000000, INT64_MIN};
    Game game = mirror_open("queen7x7", NULL, "");
    Client client = client_start();
    client_send(&client, NO_BOOK);
    for (int i = 0; i < COUNT_OF(limits); i++)
        for (int k = 0; k < COUNT_OF(amounts); k++)
            CHECK(number_after(last_info(search(&client, &game, limits[i], amounts[k])), "nodes") < 100000);
    CHECK_INT(client_finish(&client).status, 0);
    mirror_close(&game);
}

TEST(a_huge_limit_does_not_wrap_around) {
    static const char *const limits[] = {"nodes", "movetime", "mate", "wtime", "wtime 9000000 winc"};
    static const char *const amounts[] = {"2147483648", "4294967296", "9223372036854775807", HUGE_NUMBER};
    Client client = client_start();
    for (int i = 0; i < COUNT_OF(amounts); i++) {
        for (int k = 0; k < COUNT_OF(limits); k++) {
            client_send(&client, NO_BOOK "go %s %s depth 4", limits[k], amounts[i]);
            CHECK_INT(number_after(last_info(client_until(&client, "bestmove")), "depth"), 4);
        }
        client_send(&client, "go depth %s wtime " HUGE_NUMBER " movestogo %s nodes 5000", amounts[i],
                    amounts[i]);
        CHECK(number_after(last_info(client_until(&client, "bestmove")), "depth") > 1);
    }
    client_send(&client, "setoption name UCI_Variant value king2x2\ngo perft " HUGE_NUMBER);
    CHECK_CONTAINS(client_until(&client, "Nodes"), "Nodes searched: 0\n");
    CHECK_INT(client_finish(&client).status, 0);
}

// The time that a search takes depends on the machine's load, so no case measures it. The mover has either no
// time, and must stop at its first look at the clock, or hours, and must reach the limit of nodes.
TEST(a_search_keeps_within_its_own_clock) {
    enum { NODES = 50000 };
    static const struct {
        const char *moves, *go;
        int overhead_ms;
        bool has_time;
    } cases[] = {
        {"", "wtime 60000 btime 90000000 movestogo 1", 60000, false},
        {"", "p1time 10 p2time 10 p1inc 90000000 p2inc 90000000", 10, false},
        {"d4", "wtime 90000000 btime 60000 winc 0 binc 90000000 movestogo 1", 60000, false},
        {"d4", "p1time 90000000 p2time 5000 p2inc 90000000", 5000, false},
        {"", "wtime 90000000 btime 90000000 movetime 0", 0, false},
        {"d4 c2", "solve movetime 0", 0, false},
        {"", "wtime 90000000 btime 0", 60000, true},
        {"d4", "p1time 0 p2time 90000000", 60000, true},
        {"d4", "movetime 60000", 60000, true},
    };
    Client client = client_start();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        client_send(&client,
                    NO_BOOK
                    "setoption name Move Overhead value %d\nposition startpos moves %s\ngo %s nodes %d",
                    cases[i].overhead_ms, cases[i].moves, cases[i].go, NODES);
        int nodes = (int)number_after(last_info(client_until(&client, "bestmove")), "nodes");
        CHECK_THAT(cases[i].has_time ? nodes >= NODES : nodes < NODES / 10, "go %s took %d nodes",
                   cases[i].go, nodes);
    }
    client_finish(&client);
}

TEST(searchmoves_limits_the_choice) {
    const char *output = run_script("setoption name MultiPV value 5\ngo searchmoves a1 B1 a1 depth 3").output;
    CHECK_INT(count_lines(output, "info depth 3 "), 4);
    for (int i = 0; i < count_lines(output, "info depth"); i++) {
        const char *move = word_after(find_line(output, "info depth", i), "pv");
        CHECK(!strcmp(move, "a1") || !strcmp(move, "b1"));
    }
    CHECK_TEXT(run_script("go perft 2 searchmoves g7").output, "g7: 48\n\nNodes searched: 48\n");
}

TEST(the_widest_positions_fit) {
    static const char *const variants[] = {"queen16x8", "skid8x16", "knight16x8", "king8x16"};
    for (int i = 0; i < COUNT_OF(variants); i++) {
        Game game = mirror_open(variants[i], NULL, "");
        Client client = client_start();
        client_send(&client,
                    "uci\nsetoption name UCI_Variant value %s\nsetoption name MultiPV value 384\ngo perft 2",
                    variants[i]);
        CHECK_INT(number_after(client_until(&client, "Nodes"), "searched:"), 128 * 127);
        CHECK_INT(number_after(last_info(search(&client, &game, "depth", 1)), "multipv"), 128);
        CHECK_INT(client_finish(&client).status, 0);
        mirror_close(&game);
    }
}

TEST(a_crowded_shared_table_gives_legal_lines) {
    static const char *const variants[] = {"queen7x7", "skid6x6", "knight11x9", "king6x6"};
    Random random = {1};
    Client client = client_start();
    client_send(&client, "setoption name Hash value 1\nsetoption name Threads value 4");
    for (int i = 0; i < COUNT_OF(variants); i++) {
        Game game = mirror_open(variants[i], NULL, "");
        client_send(&client, "setoption name UCI_Variant value %s", variants[i]);
        for (int round = 0; round < 3; round++) {
            mirror_play_random(&game, 4, &random);
            search(&client, &game, "nodes", 400000);
        }
        mirror_close(&game);
    }
    CHECK_INT(client_finish(&client).status, 0);
}

static void play_bestmove(Game *game, const char *output) {
    Error error;
    CHECK(game_push_text(game, word_after(find_line(output, "bestmove", 0), "bestmove"), &error));
}

// Plays the game out, the loser at random where `random` is given. Returns how many distances it compared.
static int check_falling_distances(Client *client, Game *game, Random *random) {
    int compared = 0, previous[2] = {0, 0};
    while (position_outcome(game->variant, &game->current) == OUTCOME_UNKNOWN) {
        const char *output = search(client, game, "depth", 30);
        int score = score_of(last_info(output)), *before = &previous[game->ply_count % 2];
        if (score > SCORE_PROVEN && *before > SCORE_PROVEN) {
            CHECK_THAT(score > *before, "after mate %d: %s", score_mate_moves(*before), last_info(output));
            compared++;
        }
        *before = score;
        int plies = game->ply_count;
        if (score < 0 && random) mirror_play_random(game, 1, random);
        if (game->ply_count == plies) play_bestmove(game, output);
    }
    return compared;
}

TEST(a_won_ending_draws_nearer) {
    static const char *const variants[] = {"queen4x4", "knight5x5", "king4x4", "skid5x4", "tictactoe"};
    Random random = {2};
    Client client = client_start();
    int compared = 0;
    client_send(&client, "setoption name Hash value 1");
    for (int i = 0; i < 40; i++) {
        Game game = mirror_open(variants[i % COUNT_OF(variants)], NULL, "");
        client_send(&client, "setoption name UCI_Variant value %s", game.variant->name);
        mirror_play_random(&game, 4, &random);
        compared += check_falling_distances(&client, &game, i % 2 ? &random : NULL);
        mirror_close(&game);
    }
    CHECK(compared > 10);
    client_finish(&client);
}

// Plain alpha-beta to the end of the game.
static int exact_score(const Variant *variant, const Position *position, int ply, int alpha, int beta) {
    MoveList list;
    position_moves(variant, position, &list);
    if (!list.count) return score_of_end(position_outcome(variant, position), ply);
    for (int i = 0; i < list.count && alpha < beta; i++) {
        Position next = position_after(variant, position, list.moves[i]);
        alpha = max_int(alpha, -exact_score(variant, &next, ply + 1, -beta, -alpha));
    }
    return alpha;
}

// Returns how many proofs it saw.
static int check_proofs(Client *client, const Game *game) {
    int proofs = 0, truth = exact_score(game->variant, &game->current, 0, -SCORE_INFINITE, SCORE_INFINITE);
    for (int nodes = 1; nodes < 4000; nodes += 1 + nodes / 2) {
        const char *output = search(client, game, "nodes", nodes);
        for (int i = 0; i < count_lines(output, "info depth"); i++) {
            const char *line = find_line(output, "info depth", i);
            int score = score_of(line);
            if (score && !score_is_decisive(score)) continue;
            char fen[FEN_SIZE];
            game_fen(game, fen);
            CHECK_THAT(score > 0   ? truth >= score
                       : score < 0 ? truth <= score
                                   : truth == 0,
                       "%s %s is worth %d, but: %s", game->variant->name, fen, truth, line);
            proofs++;
        }
    }
    return proofs;
}

// Each variant in turn searches the same diagrams, and would hit any table entry that the last one left.
TEST(no_node_limit_or_change_of_variant_gives_a_false_proof) {
    static const char *const variants[] = {"queen4x4", "skid4x4", "king4x4", "knight4x4"};
    Random random = {3};
    Client client = client_start();
    int proofs = 0;
    client_send(&client, "setoption name Hash value 1");
    for (int round = 0; round < 12; round++) {
        Game source = mirror_open("queen4x4", NULL, "");
        mirror_play_random(&source, 4 + round % 4, &random);
        char fen[FEN_SIZE];
        game_fen(&source, fen);
        mirror_close(&source);
        for (int i = 0; i < COUNT_OF(variants); i++) {
            Game game = mirror_open(variants[i], fen, "");
            client_send(&client, "setoption name UCI_Variant value %s", variants[i]);
            if (position_outcome(game.variant, &game.current) == OUTCOME_UNKNOWN)
                proofs += check_proofs(&client, &game);
            mirror_close(&game);
        }
    }
    CHECK(proofs > 100);
    CHECK_INT(client_finish(&client).status, 0);
}

// Each report is a run of lines that counts up from `multipv 1`.
static void check_reports(const char *output) {
    const char *moves[MAX_MOVES] = {""};
    int count = 0, previous_score = 0;
    for (int i = 0; i < count_lines(output, "info depth"); i++) {
        const char *line = find_line(output, "info depth", i);
        if (number_after(line, "multipv") == 1) count = 0;
        CHECK_INT(number_after(line, "multipv"), count + 1);
        CHECK_THAT(!count || score_of(line) <= previous_score, "out of order: %s", line);
        previous_score = score_of(line);
        moves[count] = word_after(line, "pv");
        for (int k = 0; k < count; k++) CHECK_THAT(strcmp(moves[k], moves[count]) != 0, "repeated: %s", line);
        count++;
    }
    CHECK_TEXT(word_after(find_line(output, "bestmove", 0), "bestmove"), moves[0]);
}

TEST(a_stop_at_any_time_leaves_distinct_sorted_lines) {
    Random random = {4};
    Client client = client_start();
    client_send(&client, "setoption name MultiPV value 4\nsetoption name Hash value 4");
    for (int i = 0; i < 80; i++) {
        Game game = mirror_open("queen7x7", NULL, "");
        mirror_play_random(&game, i % 20, &random);
        char fen[FEN_SIZE];
        game_fen(&game, fen);
        client_send(&client, "setoption name Threads value %d\nposition fen %s\ngo infinite", 1 + i / 40,
                    fen);
        nanosleep(&(struct timespec){.tv_nsec = random_below(&random, 4000000)}, NULL);
        client_send(&client, "stop");
        const char *output = client_until(&client, "bestmove");
        check_answer(&game, output);
        check_reports(output);
        mirror_close(&game);
    }
    CHECK_INT(client_finish(&client).status, 0);
}
