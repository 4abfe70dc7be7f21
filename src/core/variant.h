// A game as code outside the search sees it: rules behind function pointers, and positions as plain
// values. games/ops.h derives all of this from a game's header.
#pragma once

#include <stdalign.h>
#include <stdint.h>

#include "base/error.h"
#include "core/diagram.h"
#include "core/proof.h"
#include "core/wdl.h"
#include "nnue/graph_network.h"

// Room for any game's position. Copy it freely; only its own variant can read it.
typedef struct {
    alignas(16) unsigned char bytes[48];
} Position;

enum { MAX_EVALUATION_TERMS = 12 };

// An evaluation for the side to move, term by term. `total` is the sum of the terms' scores, kept inside the
// range of an estimate and off 0.
typedef struct {
    int count, total;
    struct {
        const char *name;
        int own, opponent; // What was counted for each side.
        int score;
    } terms[MAX_EVALUATION_TERMS];
} EvalTrace;

// Appends a term that scores `weight` for each unit by which `own` exceeds `opponent`.
void trace_add(EvalTrace *trace, const char *name, int own, int opponent, int weight);

// What the textbook heuristics count, for one player.
typedef struct {
    int own_moves, opponent_moves; // For each, as if it were to move.
    bool is_early;                 // At most half of the squares are taken or blocked.
    bool is_central;               // The player's piece is two squares or more from every edge.
} Mobility;

// A position of Isolation. A square is rank * stride + file, where the stride is 8 on boards up to 8x8, and
// else the width. The pieces' squares are not open.
typedef struct {
    uint64_t open[2];  // The low word first.
    int own, opponent; // The squares of the side to move and of the other; -1 for a piece that is not placed.
} IsolationPosition;

// How a game that takes any size starts, unless its name ends in `corners`.
typedef enum {
    START_ONE_TO_PLACE, // An empty board, and one piece a side.
    START_TWO_TO_PLACE,
    START_SIDE_EDGES, // One piece a side, in the middle of the left edge and of the right.
} Start;

// What a game says of itself, whatever its board.
typedef struct GameInfo {
    const char *name;    // Lower-case letters.
    const char *summary; // The rules, in a sentence or two.
    char letter;         // Upper case: how the pieces are written, where all are alike.
    bool takes_any_size; // Whether `<name><W>x<H>` is a variant, with or without `corners`.
    const char *prefix;  // What those variants' names start with instead, or NULL.
    Start start;
    int most_squares; // The largest board that this width of bitboard takes; 0 for no limit of its own.
    WdlModel wdl;
    const char *networks_of;   // The game whose networks are its own in every way, or NULL.
    const char *falls_back_on; // The game whose built-in networks serve where it has none, or NULL.
    // Another game that the same code plays, or NULL. rules_init tells them apart by the variant's family,
    // and they share the first one's `wdl` and networks.
    const struct GameInfo *sibling;
} GameInfo;

typedef struct Variant Variant;

// `rules` is always the variant's own. games/contract.h states each function's contract.
typedef struct {
    const GameInfo *info;
    bool has_draws;
    bool is_symmetric;
    bool has_origin; // Whether a FEN's fourth field may name the square that the last move left.
    void *(*create_rules)(const Variant *variant); // One block for aligned_free(), or NULL.
    bool (*from_diagram)(const void *rules, const Diagram *diagram, Position *position, Error *error);
    void (*to_diagram)(const void *rules, const Position *position, Diagram *diagram);
    void (*move_text)(const void *rules, const Position *position, Move move, Notation notation, char *text);
    Move (*guess_move)(const void *rules, const char *text); // NULL in a game with few moves.
    int (*moves)(const void *rules, const Position *position, Move *moves);
    void (*play)(const void *rules, Position *position, Move move);
    Outcome (*outcome)(const void *rules, const Position *position);
    int (*side)(const Position *position);
    int (*plies_left)(const void *rules, const Position *position);
    uint64_t (*key)(const Position *position);
    uint64_t (*canonical_key)(const void *rules, const Position *position);
    uint64_t (*perft)(const void *rules, const Position *position, int depth, NodeCounter *counter);
    void (*trace)(const void *rules, const Position *position, EvalTrace *trace);
    Mobility (*mobility)(const void *rules, const Position *position, int side); // NULL where not counted.
    // NULL in a game with none. Says of each cell whether it is empty, but closed to the side to move.
    void (*closed_cells)(const void *rules, const Position *position, bool closed[MAX_SQUARES]);
    Position (*from_isolation)(
        const IsolationPosition *bitboards); // NULL without partition search. Only for the solver.
    NetworkShape (*network_shape)(NetworkKind kind, FeatureSet features);
    void (*network_inputs)(const void *rules, const Position *position, NetworkKind kind, FeatureSet features,
                           int image, NetworkInputs *inputs);
    void (*graph)(const void *rules, const Position *position, Graph *graph);
} GameOps;

enum { VARIANT_NAME_SIZE = 32 };

// Read-only once opened (engine/registry.h), so threads may share one.
struct Variant {
    char name[VARIANT_NAME_SIZE];
    char start_fen[FEN_SIZE];
    const char *summary;
    const char *family; // The game, apart from its board: "knight" for knight7x7 and for joust.
    int width, height;
    char letter; // As in GameInfo, unless the variant has its own.
    const GameOps *ops;
    const struct GameInstance *instance; // The searches compiled for this game.
    void *rules;
    Network networks[NETWORK_KINDS];
};

Position position_start(const Variant *variant);

// Leaves `position` alone on failure. `move_number` may be NULL.
bool position_parse(const Variant *variant, const char *fen, Position *position, int *move_number,
                    Error *error);
Diagram position_diagram(const Variant *variant, const Position *position);
void position_format(const Variant *variant, const Position *position, char fen[FEN_SIZE]);

// The legal moves, in the game's fixed order; none exactly where the game is over.
void position_moves(const Variant *variant, const Position *position, MoveList *list);

// The position after a legal move.
Position position_after(const Variant *variant, const Position *position, Move move);

// Whether one legal move from `parent` gives `position`.
bool position_leads_to(const Variant *variant, const Position *parent, const Position *position);

// OUTCOME_UNKNOWN while the game goes on.
Outcome position_outcome(const Variant *variant, const Position *position);

// A bound on the plies that the game can still last.
int position_plies_left(const Variant *variant, const Position *position);

// 0 where the first player is to move, else 1.
int position_side(const Variant *variant, const Position *position);

// Takes a legal move in any notation and letter case.
bool move_parse(const Variant *variant, const Position *position, const char *text, Move *move, Error *error);
void move_format(const Variant *variant, const Position *position, Move move, Notation notation,
                 char text[MOVE_TEXT_SIZE]);
