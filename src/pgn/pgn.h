// Games as Portable Game Notation (PGN).
// Moves are written in plain notation, each with a comment such as {+0.35/7 0.012000s}: the
// engine's score, the depth and the time. +M3 is `mate 3`.
#pragma once

#include "base/text.h"
#include "core/game.h"

enum { PGN_MAX_TAGS = 64, PGN_NAME_SIZE = 64, PGN_VALUE_SIZE = 512 };

// The first three are the first player's half points.
typedef enum { PGN_SECOND_WINS, PGN_DRAW, PGN_FIRST_WINS, PGN_UNFINISHED } PgnResult;

typedef struct {
    char name[PGN_NAME_SIZE], value[PGN_VALUE_SIZE];
} PgnTag;

typedef enum { NOTE_UNSCORED, NOTE_CP, NOTE_MATE } NoteScore;

enum { NO_DEPTH = -1 }; // Of a score that came without one.

// A move's annotation: the engine's score and depth, and its time. All zeros where nothing is known.
typedef struct {
    NoteScore kind;
    int score; // For the side that moved: the N of `cp N` or `mate N`.
    int depth;
    bool is_timed;
    int64_t time_us;
} MoveNote;

typedef struct {
    Game game;
    MoveNote notes[MAX_GAME_PLIES];
    PgnResult result;
    int tag_count;
    PgnTag tags[PGN_MAX_TAGS];
} PgnRecord;

// Whether it ends in .pgn, in any case.
bool pgn_is_file_name(const char *path);

// The tag's index, or `tag_count` where there is none.
int pgn_find_tag(const PgnRecord *record, const char *name);

// "" where there is none. Names are compared without regard to case.
const char *pgn_tag(const PgnRecord *record, const char *name);

// Adds a tag or changes its value. False where there is no room for another.
__attribute__((format(printf, 3, 4))) bool pgn_set_tag(PgnRecord *record, const char *name,
                                                       const char *format, ...);

// What the rules say of the game's current position.
PgnResult pgn_result_by_rules(const Game *game);
const char *pgn_result_text(PgnResult result);

// The FEN of the game's start, with its move number.
void pgn_start_fen(const Game *game, char fen[FEN_SIZE]);

// A move's number as PGN writes it: "3." for the first player and "3..." for the second.
void pgn_add_move_number(Text *text, const Game *game, int ply);

// The inside of a move's comment. Reading skips what it does not know, and keeps what `note` already has.
// `side` made the move. False where a score such as +35/7 was skipped, which may be pawns or centipawns.
void pgn_add_note(Text *text, const MoveNote *note);
bool pgn_read_note(const char *comment, int side, MoveNote *note);

// The parts of a game's moves. A mark is "!", "?!" and the like, or a glyph such as "$14". A variation runs
// from PGN_OPEN to PGN_CLOSE, and stands in place of the move before it, if there is one.
typedef enum { PGN_MOVE = 'm', PGN_COMMENT = 'c', PGN_MARK = 'g', PGN_OPEN = '(', PGN_CLOSE = ')' } PgnToken;

enum { PGN_MAX_NESTING = 64 }; // Of variations.

typedef enum {
    PGN_READ,
    PGN_DAMAGED,   // The error names the game, the move and the line. Reading may go on.
    PGN_CUT_SHORT, // Damaged only in that the input ends inside the game.
    PGN_END,
} PgnStatus;

// Takes UTF-8 as people and other programs write it: any line ends and wrapping, comments, variations, glyphs
// and any unambiguous spelling of a move or result. Every move is checked against the rules, and so is the
// result of a finished game. A line may hold 1 MB and a game 4 MB. The input ends at a line that breaks those
// limits or is not UTF-8.
typedef struct {
    int64_t game_number;    // Of the game last read, from 1.
    int64_t first_line;     // Where its tags begin.
    int64_t line_number;    // Of the last line that was read.
    Text source;            // Its own text, comments and all.
    bool has_result_token;  // Whether its moves end with a result or *.
    bool has_trailing_nuls; // Whether the input ended in NUL bytes, as a power cut leaves. They are ignored.
    int64_t size;           // The bytes read so far.
    int64_t unclear_score_line; // Of the last score that pgn_read_note had to skip, or 0.

    // Where the caller sets `keeps_tokens`, `tokens` has those of the game last read: each is a PgnToken, its
    // text and a NUL. A variation that cannot be played is kept as a comment.
    bool keeps_tokens;
    Text tokens;

    const char *default_variant;
    Variant *variant;
    int descriptor; // -1 once `input` holds all that is left.
    Word input;     // The unread bytes of `block`, or of the caller's text.
    char block[4096];
    Text text, folded;
    size_t game_start, line_start, at; // Offsets into both of those. `line_start` is that of the last line.
    int nesting;                       // The variations that are open.
    bool at_end, follows_cr, follows_blank, is_between_games;
    Error unreadable; // Why the input ended early, or an empty message.
} PgnReader;

// `default_variant`, which may be NULL, is for games with no Variant tag. The descriptor stays the caller's.
PgnReader pgn_open(int descriptor, const char *default_variant);
PgnReader pgn_open_text(Word text, const char *default_variant);
void pgn_close(PgnReader *reader);

// The record's variant belongs to the reader, and lasts until the reader is next used.
PgnStatus pgn_read(PgnReader *reader, PgnRecord *record, Error *error);

// Plays one line of moves, as they would stand in a PGN, in the record's game, which must have been started.
bool pgn_play_moves(PgnRecord *record, const char *text, Error *error);
