// The results so far. They take one byte for each game pair, and do not depend on the order of the games.
#pragma once

#include "match/config.h"
#include "pgn/pgn.h"

typedef enum {
    TERM_NORMAL,
    TERM_TIMEOUT,
    TERM_ILLEGAL,
    TERM_DISCONNECT,
    TERM_STALL,
    TERM_OTHER, // This and the next are only in records from elsewhere.
    TERM_RESIGNATION,
    TERM_KINDS,
} Termination;

typedef struct {
    const char *tag;    // The PGN standard's word, which several terminations may share.
    const char *reason; // Begins TerminationDetails. cutechess writes it as the Termination.
    const char *key;    // The field of JSON and CSV that counts such losses.
    const char *label;  // For people.
} TerminationNames;

extern const TerminationNames termination_names[TERM_KINDS];

// A game's place in a match. A game pair is the two games of one opening, with the colours swapped.
typedef struct {
    uint64_t match_id; // 0 where unknown.
    int64_t round;     // From 0; negative where the game is of no pair.
    int game;          // Within the pair: 0 or 1.
    int players[2];    // White (who moves first) and Black, as slots.
} GameId;

// One player's results against another, or against all.
typedef struct {
    int64_t wins, draws, losses;
    Pentanomial pairs;
} Stats;

int64_t stats_games(const Stats *stats);

// In percent; requires at least one game.
double stats_score(const Stats *stats);

typedef struct {
    char name[UCI_NAME_SIZE]; // Empty where the slot is free.
    int64_t losses[TERM_KINDS];
    int64_t scored_moves, depth_sum;
    int64_t timed_moves, time_sum_us, longest_us;
} PlayerStats;

// The games of one pairing in one match.
typedef struct {
    uint64_t match_id;
    int first, second; // White and Black in the first game of a pair.
    int64_t capacity;
    uint8_t *rounds; // Four bits a game: 0 if unplayed, or 1 + the half points of `first`.
} Pairing;

// Starts zeroed. A player's slot is its index in `players`; slots may be free where games come from -pgnin.
typedef struct {
    char variant[VARIANT_NAME_SIZE];
    int slot_count; // No player has a higher slot.
    PlayerStats players[MAX_PLAYERS];
    Stats stats[MAX_PLAYERS][MAX_PLAYERS];
    Stats white;                         // White's results in all games.
    int64_t lengths[MAX_GAME_PLIES + 1]; // Games by their plies.
    int pairing_count;
    Pairing *pairings;
    int64_t round_count; // The sum of their capacities.
} Standings;

void standings_free(Standings *standings);

// Finds a player by name, or adds one, in the slot `preferred` where that is free. -1 where all are taken.
int standings_player(Standings *standings, const char *name, int preferred);

// Fails once stored games have named more pairings or rounds than memory and time allow.
bool standings_check_room(const Standings *standings, Error *error);

bool standings_has(const Standings *standings, const GameId *id);

// The game must have a result, and must not have been added before.
void standings_add(Standings *standings, const GameId *id, const PgnRecord *record, Termination termination);

// A player's results against all others.
Stats standings_total(const Standings *standings, int player);

// Fills `points` with a player's pentanomial counts at evenly spaced moments, in the order of the rounds. The
// last is the total. Returns their number, which is at most `limit`.
int standings_history(const Standings *standings, int player, Pentanomial *points, int limit);
