// NNUE-style networks: sparse binary features, one hidden layer, quantised to 16-bit integers.
//
// Each active feature picks a row of weights, and the rows' sum is the accumulator. SCReLU and one output
// bucket, called a head, turn that into a score. Isolation's features change too much with a move to be
// updated incrementally, so the accumulator is refreshed for each position.
//
// A bitboard is read a byte at a time: a byte input has 256 rows, the precomputed sums of eight learned ones.
//
// The Stockfish developers, "NNUE" (docs/nnue.md in official-stockfish/nnue-pytorch). Chess Programming Wiki:
// "NNUE".
#pragma once

#include <stdint.h>

#include "base/compiler.h"
#include "base/error.h"

typedef enum {
    NETWORK_VALUE,  // Scores a position for the search.
    NETWORK_POLICY, // Tells the solver which move to try first, and how much work to expect.
    NETWORK_COST,   // Tells df-pn how likely each result is, and what it would cost to prove.
    NETWORK_KINDS,
} NetworkKind;

// Which features of a position a network reads. Stored networks depend on every detail of their set, so
// never change one: add another.
typedef enum {
    FEATURES_COUNTS,  // A fixed number of counts over the whole board.
    FEATURES_SQUARES, // A description of each open square.
    FEATURES_GRAPH,   // The same as a graph, for the cost network of nnue/graph_network.h.
    FEATURE_SETS,
} FeatureSet;

enum {
    HIDDEN_ONE = 256, // 1.0 in a row, and the most that a hidden value counts for.
    WEIGHT_ONE = 64,  // 1.0 in a head.
    MAX_HEAD_WEIGHT = 127,
    OUTPUT_ONE = 128, // 1.0 in an output. For a score, that is one unit of log-odds.
    HIDDEN_STEP = 32,
    MAX_HIDDEN = 128,
    MAX_HEADS = 32,
    MAX_INPUTS = 260, // Two for each of 128 squares, and four for the whole board.
};

// A policy network's outputs are a Prior. A value network has a head for each phase of the game, and uses
// one.
enum { POLICY_LOG_ODDS, POLICY_LOG_COST, POLICY_HEADS };

// A cost network's outputs are ProofCosts.
enum { COST_LOG_ODDS, COST_LOG_PROOF, COST_LOG_DISPROOF, COST_HEADS };

typedef struct {
    int byte_inputs; // These come first, and own the first 256 rows each.
    int input_count; // The most that a position has; 0 where the game has no such network.
    int row_count;
    int hidden; // A multiple of HIDDEN_STEP.
    int heads;
    FeatureSet features;
} NetworkShape;

// One position as a network reads it.
typedef struct {
    int count;
    int head; // The one that scores it, in a value network.
    int rows[MAX_INPUTS];
} NetworkInputs;

typedef struct {
    int16_t *rows; // NULL where no network is loaded.
    int16_t *heads;
    int16_t biases[MAX_HEADS]; // In the units of an output.
    FeatureSet features;
} Network;

// What is learned and stored, in this order: eight rows for each byte input, the other rows, the heads and
// their biases.
int network_learned_rows(NetworkShape shape);
int network_weight_count(NetworkShape shape);

// Builds the tables from the stored weights. Leaves `network` alone on failure, and else frees what it held.
bool network_build(Network *network, NetworkShape shape, const int16_t *weights, Error *error);
void network_free(Network *network);
