// libisolde: the rules of Isolation and of Isolde's other games, and an engine that searches and solves them.
// Compile with `pkg-config --cflags --libs isolde`. Isolde's src/games/README.md defines the variants, FENs
// and moves, and its protocol.md the options and scores.
//
// Errors. No call prints or exits. One that can fail returns a status and takes an isolde_error, which may be
// NULL and is written only on failure. A failed call changes nothing, but sets its output pointer to NULL.
// Any pointer may be NULL: where no meaning is given for that, the status is ISOLDE_INVALID_ARGUMENT, and a
// call without a status does nothing and returns 0, or "" for a text.
//
// Text. Strings end in a zero byte, and the library keeps none of the caller's. Numbers read the same in
// every locale. A call that fills a buffer returns the text's length, without the zero. If that is `size` or
// more, the buffer gets "" and never a part. A NULL buffer only asks for the length.
//
// Threads. There is no global state, so separate handles work on separate threads, copies included. Several
// threads may read one position, while none changes it. An engine does one call at a time. After
// fork(), the child has its own copy of each engine, which works unless it was in a call: then it is
// ISOLDE_BUSY.
//
// Later versions keep all that is here. They may add functions, constants, statuses, variants and options,
// and fields at the end of any struct but isolde_error, isolde_diagram, isolde_tag and isolde_token.
#ifndef ISOLDE_H
#define ISOLDE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The version of this header, and that of the library which is running.
#define ISOLDE_VERSION "1.1"
const char *isolde_version(void);

// ---- Errors

typedef int isolde_status;
enum {
    ISOLDE_OK = 0,
    ISOLDE_INVALID_ARGUMENT = 1, // A NULL, a limit out of range, or an undo with no move to take back.
    ISOLDE_NO_MEMORY = 2,
    ISOLDE_UNKNOWN_VARIANT = 3,
    ISOLDE_INVALID_FEN = 4,
    ISOLDE_ILLEGAL_MOVE = 5,
    ISOLDE_UNKNOWN_OPTION = 6,
    ISOLDE_INVALID_OPTION = 7, // A value is out of range, refused by the system, or unfit for the variant.
    ISOLDE_BUSY = 8,           // The engine is in another call, as it is during its callback.
    ISOLDE_INVALID_PGN = 9
};

typedef struct isolde_error {
    char message[512]; // The cause, in English. Its wording may change.
} isolde_error;

// ---- Variants

// The common variants, from index 0; NULL outside the list. Other sizes work too, such as "knight9x6".
const char *isolde_variant_name(int index);

// A game as a menu offers it.
typedef struct isolde_game {
    const char *name;  // A variant's name; or, for a game that takes any size, the part before the size.
    const char *title; // In English, such as "Knight Isolation".
    int usual_side;    // Of the board, for a game that takes any size; else 0.
} isolde_game;

// Every game, from index 0; NULL outside the list.
const isolde_game *isolde_game_at(int index);

typedef struct isolde_variant {
    const char *name;
    const char *title; // In English, with any size that was chosen.
    const isolde_game *game;
    const char *family;            // Whose rules it follows: "knight" for knight7x7 and for joust.
    const char *const *heuristics; // The values of Heuristic that suit it, one name for each, and then NULL.
    int width, height;
    int pieces;     // How many each side has in a game of Isolation; 0 in the other games.
    int has_origin; // Whether the legal moves may depend on the square that the last move left.
    char letter;    // The first player's pieces, in upper case. Quarto's are 'A' to 'P'.
} isolde_variant;

// ---- Positions

// A position of one variant, with the moves that led to it. It needs no engine.
typedef struct isolde_position isolde_position;

typedef int isolde_result;
enum { ISOLDE_UNDECIDED = 0, ISOLDE_FIRST_WINS = 1, ISOLDE_SECOND_WINS = 2, ISOLDE_DRAW = 3 };

// How moves are written: "c3b2"; "c3b2,b2c3" as by Fairy-Stockfish; or the least that names the move, such
// as "b2". Input takes all three.
enum { ISOLDE_NOTATION_PLAIN = 0, ISOLDE_NOTATION_FAIRY = 1, ISOLDE_NOTATION_SHORT = 2 };

// A NULL `fen` gives the variant's start.
isolde_status isolde_position_create(const char *variant, const char *fen, isolde_position **position,
                                     isolde_error *error);

// Copies the moves too. It is much faster than creating a position, and may outlive the original.
isolde_status isolde_position_copy(const isolde_position *position, isolde_position **copy,
                                   isolde_error *error);
void isolde_position_destroy(isolde_position *position);

// The variant's name in lower case, and its rules in a few sentences. Both last as long as the position.
const char *isolde_position_variant(const isolde_position *position);
const char *isolde_position_rules(const isolde_position *position);

// Starts again from `fen`, or from the variant's start where that is NULL, and forgets the moves.
isolde_status isolde_position_set_fen(isolde_position *position, const char *fen, isolde_error *error);
size_t isolde_position_fen(const isolde_position *position, char *buffer, size_t size);

// 0 where the first player is to move, and 1 for the second.
int isolde_position_side(const isolde_position *position);

// ISOLDE_UNDECIDED while the game goes on.
isolde_result isolde_position_result(const isolde_position *position);

// The legal moves in a fixed order, with one space between them; "" exactly where the game is over. An
// unknown notation counts as plain.
size_t isolde_position_legal_moves(const isolde_position *position, int notation, char *buffer, size_t size);

// Plays one move, or several with white space between them: all, or else none. There must be at least one.
isolde_status isolde_position_push(isolde_position *position, const char *moves, isolde_error *error);

// Takes back one move.
isolde_status isolde_position_undo(isolde_position *position, isolde_error *error);

// How many moves there are to take back.
int isolde_position_plies(const isolde_position *position);

// The move that was played at `ply`, which counts from 0; "" outside the game.
size_t isolde_position_move(const isolde_position *position, int ply, int notation, char *buffer,
                            size_t size);

// ---- What a position shows

// It lasts as long as the position. NULL for a NULL position.
const isolde_variant *isolde_position_describe(const isolde_position *position);

enum { ISOLDE_MAX_SQUARES = 128 };

// All that a FEN says. A square's index is rank * width + file, so the squares run a1, b1, ... a2, ...
typedef struct isolde_diagram {
    char cells[ISOLDE_MAX_SQUARES + 1]; // For each square: '.' if empty, '*' if blocked, or a piece's letter.
    char pocket[20];                    // The pieces in hand, such as the one to place in Quarto.
    int side;                           // To move.
    int origin;      // The square that the last move left, where the rules depend on it; else -1.
    int quiet_plies; // Since the last capture, where the rules count them.
    int move_number;
} isolde_diagram;

isolde_status isolde_position_diagram(const isolde_position *position, isolde_diagram *diagram,
                                      isolde_error *error);

// As isolde_position_set_fen, with the same checks and ISOLDE_INVALID_FEN where one fails.
isolde_status isolde_position_set_diagram(isolde_position *position, const isolde_diagram *diagram,
                                          isolde_error *error);

enum {
    // 'x' for an empty square that is closed to the side to move for this turn.
    ISOLDE_MAP_CLOSED = 0,
    // 'w' or 'b' for the side that needs fewer moves to reach a square while all other pieces stand still,
    // and '=' for a tie. Only a game of Isolation has this map, once all pieces are placed.
    ISOLDE_MAP_TERRITORY = 1,
    // 'x' for the pieces of one line that won the game, as in Quarto.
    ISOLDE_MAP_WINNING_LINE = 2
};

// A character for each square, which is '.' where the map says nothing; "" where the position has no such
// map.
size_t isolde_position_map(const isolde_position *position, int map, char *buffer, size_t size);

// Why the rules have ended the game.
typedef int isolde_ending;
enum {
    ISOLDE_NOT_ENDED = 0,
    ISOLDE_ENDED_NO_MOVE = 1,    // The loser has a piece, and no move.
    ISOLDE_ENDED_NO_PIECE = 2,   // All the loser's pieces were captured.
    ISOLDE_ENDED_SHOVED_OFF = 3, // The loser's piece was pushed off the board.
    ISOLDE_ENDED_NO_START = 4,   // The loser has no square to place a piece on.
    ISOLDE_ENDED_LINE = 5,       // The winner completed a line.
    ISOLDE_ENDED_BOARD_FULL = 6, // A draw.
    ISOLDE_ENDED_NO_CAPTURE = 7  // A draw, after too many plies without a capture.
};
isolde_ending isolde_position_ending(const isolde_position *position);

// ---- Games as PGN

typedef struct isolde_tag {
    const char *name;  // Up to 63 letters, digits and underscores. Letter case does not tell names apart.
    const char *value; // Up to 511 bytes.
} isolde_tag;

// A variation runs from an OPEN to its CLOSE, and stands in place of the move before it. With no move
// before it, it begins at the game's start. Variations nest up to 64 deep.
// A mark is "!", "?!" and the like, or a glyph such as "$14".
enum {
    ISOLDE_TOKEN_MOVE = 'm',
    ISOLDE_TOKEN_COMMENT = 'c',
    ISOLDE_TOKEN_MARK = 'g',
    ISOLDE_TOKEN_OPEN = '(',
    ISOLDE_TOKEN_CLOSE = ')'
};

typedef struct isolde_token {
    int kind;
    const char *text; // "" for an OPEN or a CLOSE.
} isolde_token;

// One game of a PGN file. To write one of your own, zero it and set `size` first.
typedef struct isolde_record {
    size_t size;                     // sizeof(isolde_record).
    const isolde_position *position; // The game's start, and the moves of its main line.
    const isolde_tag *tags;          // Up to 64, in the file's order.
    const isolde_token *tokens;      // The moves, with all comments, marks and variations.
    int tag_count, token_count;
    isolde_result result; // It may be decided where the position is not, as after a forfeit.
} isolde_record;

typedef struct isolde_pgn_reader isolde_pgn_reader;

// Copies `length` bytes of UTF-8, up to 64 MB, in which a line may hold 1 MB and a game 4 MB. `variant` is
// for the games that have no Variant tag, which are damaged where it is NULL.
isolde_status isolde_pgn_open(const char *text, size_t length, const char *variant,
                              isolde_pgn_reader **reader, isolde_error *error);
void isolde_pgn_close(isolde_pgn_reader *reader);

// Gives the next game, which lasts until the reader is next used, or NULL after the last. It takes any
// unambiguous spelling of a move, and gives the plain one. A variation that cannot be played becomes a
// comment. A damaged game is ISOLDE_INVALID_PGN, with its number and line in the message, and the next call
// goes on after it.
isolde_status isolde_pgn_read(isolde_pgn_reader *reader, const isolde_record **record, isolde_error *error);

// The text that the last isolde_pgn_read went through, as it was written, whether its game was damaged or
// not. It lasts until the reader is next used.
const char *isolde_pgn_source(const isolde_pgn_reader *reader);

// Writes one game with a blank line after it, so a file is its games one after another. `buffer` is filled by
// the usual rule, and `length` gets the text's length.
//
// Without tokens it writes the position's moves. With them, their main line must be those moves. The tags
// Result, Variant, SetUp and FEN come from the position and `result`, and the rules' result comes first. A
// control character becomes a space, and a comment's '}' becomes ')'. What cannot be written is
// ISOLDE_INVALID_PGN.
isolde_status isolde_pgn_write(const isolde_record *record, char *buffer, size_t size, size_t *length,
                               isolde_error *error);

// ---- Engines and their options

// Options, hash tables and threads. What one search learns speeds up the next.
typedef struct isolde_engine isolde_engine;

isolde_status isolde_engine_create(isolde_engine **engine, isolde_error *error);

// Fails only with ISOLDE_BUSY: stop the search and let it return first. A NULL engine gives ISOLDE_OK.
isolde_status isolde_engine_destroy(isolde_engine *engine, isolde_error *error);

typedef struct isolde_option {
    const char *name;
    const char *type;           // "button", "check", "spin", "string" or "combo", as in UCI.
    const char *default_value;  // "" for a button.
    const char *const *choices; // A combo's values, and then NULL. Other types have the NULL alone.
    int64_t min, max;           // A spin's range.
} isolde_option;

// The options, from index 0; NULL outside the list. Each lasts as long as the engine. Any thread may call
// this at any time.
const isolde_option *isolde_engine_option(const isolde_engine *engine, int index);

// As `setoption`: ("Hash", "256"), or ("Clear Hash", NULL) before a new game. A NULL value counts as "".
// Ponder, UCI_ShowWDL and ClaimWin change nothing here, and the Notation "auto" is plain.
isolde_status isolde_engine_set_option(isolde_engine *engine, const char *name, const char *value,
                                       isolde_error *error);

// ---- Searching and solving

// Zero it, set `size`, and then set the limits that you want. The first one reached ends the search, and a
// proof may end it sooner. 0 means no limit, so give a clock that has run out as 1. None may be negative.
typedef struct isolde_limits {
    size_t size;             // sizeof(isolde_limits), by which the library knows the fields that you have.
    const char *searchmoves; // Legal moves to choose among, with white space between. Repeats count once.
                             // NULL or "" allows all.
    int64_t depth;           // In plies.
    int64_t nodes;
    int64_t mate; // Looks for a win within this many moves.
    int64_t movetime_ms;
    int64_t clock_ms;                  // What the side to move has left; the engine takes a share.
    int64_t increment_ms, moves_to_go; // These two need `clock_ms`.
} isolde_limits;

// A move, and what the search makes of it. Scores and chances are for the side to move.
typedef struct isolde_line {
    const char *move; // "" in a finished game.
    const char *pv;   // The principal variation: `move` and what follows, with one space between moves.
    int depth, selective_depth;
    isolde_result result; // What is proven to follow from the move; else ISOLDE_UNDECIDED.
    int score;            // 20000 for a proven win, -20000 for a proven loss, and between them otherwise.
    int mate;             // Won (above 0) or lost (below 0) within this many of one's own moves; else 0.
    int win, draw, loss;  // In thousandths. All are 0 for a textbook agent's estimate.
} isolde_line;

typedef struct isolde_report {
    const isolde_line *const *lines; // lines[0] has the move to play, and the others follow by merit.
    int line_count;                  // From 1 to MultiPV.
    int hashfull;                    // In thousandths.
    int64_t nodes;
    int64_t time_ms;
} isolde_report;

// Called on the searching thread after each depth, and now and then during a proof. A search that ends at
// once may never call it. The report lasts until it returns, which it must: no longjmp, and no exception. It
// may stop the engine, and use any position or other engine; the position being searched was copied.
typedef void (*isolde_callback)(void *context, const isolde_report *report);

// Searches on the calling thread, which needs 1 MB of stack, until a limit, a proof or a stop. `limits`,
// `callback` and `report` may each be NULL. The final report lasts until the engine's next search or its
// destruction. However soon the search ends, lines[0] has a legal move. A finished game is no error: its one
// line has the result and no move.
//
// A position of another variant than the engine's first sets UCI_Variant, which empties the tables. Where
// the variant lacks the Heuristic that is set, or an EvalFile is for another board, the status is
// ISOLDE_INVALID_OPTION. An EvalFile lasts until another of its kind, or "<empty>", replaces it.
isolde_status isolde_engine_search(isolde_engine *engine, const isolde_position *position,
                                   const isolde_limits *limits, isolde_callback callback, void *context,
                                   const isolde_report **report, isolde_error *error);

// The same, but spends its time on proving the result, whatever Algorithm and Skill Level say. The answer is
// lines[0]->result, and the move keeps it. After a limit or a stop it may be ISOLDE_UNDECIDED, and another
// call goes on from what was proven.
isolde_status isolde_engine_solve(isolde_engine *engine, const isolde_position *position,
                                  const isolde_limits *limits, isolde_callback callback, void *context,
                                  const isolde_report **report, isolde_error *error);

// Proves the results of a game's positions, from the last one backwards, for about `movetime_ms` or until a
// stop. A move is a mistake where the result after it is worse for the mover than the result before it.
//
// `results` gets one entry for the position before each ply, and one for the last: `count` must be
// isolde_position_plies() + 1. An entry that is not proven is ISOLDE_UNDECIDED. `known` may be NULL, or hold
// as many results that were proven earlier; it may be `results` itself. With a `movetime_ms` of 0 there is no
// search, and the results are what follows from `known`, the rules and the book.
isolde_status isolde_engine_review(isolde_engine *engine, const isolde_position *position,
                                   int64_t movetime_ms, const isolde_result *known, isolde_result *results,
                                   int count, isolde_error *error);

enum { ISOLDE_TREE_JSON = 0, ISOLDE_TREE_DOT = 1 };

// The tree of one textbook search to `depth`, as the protocol's `tree` prints it, under the options Algorithm
// and Heuristic. A tree of more than `most_nodes` nodes, which may be up to 200,000, is
// ISOLDE_INVALID_ARGUMENT. The text lasts until the engine's next tree or its destruction.
isolde_status isolde_engine_tree(isolde_engine *engine, const isolde_position *position, int depth,
                                 int most_nodes, int format, const char **text, isolde_error *error);

// Asks the search, solve or review to return ISOLDE_OK with what it has, and does not wait. Any thread, the
// callback or a signal handler may call it. A stop is never lost: if no search is running, it ends the next
// one at once. Each search that returns ISOLDE_OK uses up the stops so far.
void isolde_engine_stop(isolde_engine *engine);

// Withdraws a stop that came too late for its search. Call it between searches, before you hand the next
// one to its thread.
void isolde_engine_clear_stop(isolde_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
