// The graph network: its inputs, and that its integers agree with the floats that the trainer learns.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/registry.h"
#include "harness/client.h"
#include "harness/mirror.h"
#include "train/graph_model.h"

static Graph graph_of(const Game *game) {
    Graph graph;
    game->variant->ops->graph(game->variant->rules, &game->current, &graph);
    return graph;
}

// False where the random move would have ended the game.
static bool play_on(Game *game, Random *random) {
    int plies = game->ply_count;
    mirror_play_random(game, 1, random);
    return game->ply_count > plies;
}

static bool has_edge(const Graph *graph, int from, int to) {
    return memchr(graph->neighbours[from], to, NODE_EDGES);
}

static void check_graph(const Game *game) {
    Graph graph = graph_of(game);
    MoveList moves;
    position_moves(game->variant, &game->current, &moves);
    for (int i = 0; i < moves.count; i++) CHECK(graph.node_of[moves.moves[i]] < graph.output_count);
    for (int node = 0; node < graph.count; node++) {
        for (int input = 0; input < NODE_INPUTS; input++) CHECK(graph.rows[node][input] < GRAPH_INPUT_ROWS);
        for (int edge = 0; edge < NODE_EDGES; edge++) {
            int other = graph.neighbours[node][edge];
            CHECK(other == NODE_NONE || (other < graph.count && has_edge(&graph, other, node)));
        }
    }
}

// Backpropagation relies on every edge running both ways.
TEST(every_game_of_isolation_has_a_graph_with_a_node_for_each_move) {
    Random random = {1};
    int games = 0;
    for (int i = 0; variant_common_name(i); i++) {
        Game game = mirror_open(variant_common_name(i), NULL, "");
        bool has_graph = game.variant->ops->network_shape(NETWORK_COST, FEATURES_GRAPH).input_count;
        games += has_graph;
        while (has_graph && play_on(&game, &random)) check_graph(&game);
        mirror_close(&game);
    }
    CHECK(games >= 20);
    Game largest = mirror_open("queen16x8", NULL, "");
    check_graph(&largest);
    mirror_close(&largest);
}

TEST(the_engines_integers_agree_with_the_trainers_floats) {
    Random random = {2};
    Game game = mirror_open("knight11x9", NULL, "");
    const Network *network = &game.variant->networks[NETWORK_COST];
    GraphModel *model = graph_model_create(&random);
    static int16_t again[GRAPH_WEIGHTS];
    graph_model_dequantise(model, network->rows);
    graph_model_quantise(model, again);
    CHECK(memcmp(network->rows, again, sizeof again) == 0);
    float largest = 0, worst = 0;
    while (play_on(&game, &random)) {
        Graph graph = graph_of(&game);
        int integers[NODE_NONE][COST_HEADS];
        float floats[NODE_NONE][COST_HEADS];
        graph_network_run(network, &graph, integers);
        graph_model_forward(model, &graph, floats);
        for (int node = 0; node < graph.output_count; node++) {
            for (int head = 0; head < COST_HEADS; head++) {
                worst = fmaxf(worst, fabsf((float)integers[node][head] / OUTPUT_ONE - floats[node][head]));
                largest = fmaxf(largest, fabsf(floats[node][head]));
            }
        }
    }
    CHECK_THAT(worst < largest / 50, "an output is off by %g, where the largest is %g", worst, largest);
    mirror_close(&game);
    free(model);
}

static double sum_of_outputs(GraphModel *model, const Graph *graph) {
    float outputs[NODE_NONE][COST_HEADS];
    graph_model_forward(model, graph, outputs);
    double sum = 0;
    for (int node = 0; node < graph->output_count; node++)
        for (int head = 0; head < COST_HEADS; head++) sum += outputs[node][head];
    return sum;
}

// Moves all weights of one layer along their gradient, and compares the change with what that predicts.
TEST(backpropagation_agrees_with_finite_differences) {
    Game game = mirror_open("queen6x5", NULL, "a1 c3 a3 d2 b4");
    Graph graph = graph_of(&game);
    GraphModel *model = graph_model_create(&(Random){3});
    float slopes[NODE_NONE][COST_HEADS], *weights = (float *)model->weights;
    for (int node = 0; node < NODE_NONE; node++)
        for (int head = 0; head < COST_HEADS; head++) slopes[node][head] = 1;
    sum_of_outputs(model, &graph);
    graph_model_backward(model, &graph, slopes);
    const float *gradient = (const float *)model->gradient;
    for (int first = 0, end = GRAPH_INPUT_ROWS; first < GRAPH_ROWS;
         first = end, end = min_int(end + LAYER_ROWS, GRAPH_ROWS)) {
        double square = 0, before = sum_of_outputs(model, &graph);
        for (int i = first * GRAPH_WIDTH; i < end * GRAPH_WIDTH; i++) square += gradient[i] * gradient[i];
        double step = 0.002 / sqrt(square);
        for (int i = first * GRAPH_WIDTH; i < end * GRAPH_WIDTH; i++) weights[i] += (float)step * gradient[i];
        double ratio = (sum_of_outputs(model, &graph) - before) / (step * square);
        CHECK_THAT(fabs(ratio - 1) < 0.03, "rows from %d change by %g of the forecast", first, ratio);
        for (int i = first * GRAPH_WIDTH; i < end * GRAPH_WIDTH; i++) weights[i] -= (float)step * gradient[i];
    }
    free(model);
    mirror_close(&game);
}
