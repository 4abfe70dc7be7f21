// All that is known of the games so far. It grows by one byte for each pair of games, and does not depend
// on the order in which they come.
#pragma once

#include "common/pgn.h"
#include "match/plan.h"

typedef enum {
    END_RULES,
    END_TIME,
    END_ILLEGAL,
    END_EXIT,
    END_SILENCE,
    END_OTHER, // Only in records from elsewhere, such as a resignation.
    END_KINDS,
} Ending;

typedef struct {
    const char *termination; // The PGN standard's word, which several endings may share.
    const char *reason;      // Begins TerminationDetails. cutechess writes it as the Termination.
    const char *key;         // In JSON and CSV.
    const char *label;       // For people.
} EndingNames;

const EndingNames *ending_names(Ending ending);

// A game's place in a match. The two games of a pair differ only in `leg` and in their seats.
typedef struct {
    uint64_t match_id; // 0 where unknown.
    int64_t round;     // From 0; negative where the game is of no pair.
    int leg;           // 0 or 1.
    int players[2];    // By seat.
} Fixture;

// One player's results against another, or against all.
typedef struct {
    int64_t wins, draws, losses;
    Pairs pairs;
} Tally;

int64_t tally_games(const Tally *tally);

// In percent; the tally must hold a game.
double tally_score(const Tally *tally);

typedef struct {
    char name[PLAYER_NAME_SIZE]; // Empty where the slot is free.
    int64_t losses[END_KINDS];
    int64_t scored_moves, depth_sum;
    int64_t timed_moves, time_sum_us, longest_us;
} Player;

// The games of two players in one match.
typedef struct {
    uint64_t match_id;
    int first, second; // By their seats in leg 0.
    int64_t capacity;
    uint8_t
        *rounds; // Four bits for each leg: 0 until it is played, then 1 more than the half points of `first`.
} Series;

// Starts zeroed.
typedef struct {
    char variant[VARIANT_NAME_SIZE];
    int slot_count; // No player has a higher slot.
    Player players[MAX_PLAYERS];
    Tally tallies[MAX_PLAYERS][MAX_PLAYERS];
    Tally first_seat;
    int64_t lengths[MAX_GAME_PLIES + 1]; // Games by their plies.
    int series_count;
    Series *series;
} Standings;

void standings_free(Standings *standings);

// Finds a player by name, or adds one, in the slot `preferred` where that is free. -1 where all are taken.
int standings_player(Standings *standings, const char *name, int preferred);

bool standings_has(const Standings *standings, const Fixture *fixture);

// The game must have a result, and its fixture must be new.
void standings_add(Standings *standings, const Fixture *fixture, const PgnRecord *record, Ending ending);

// A player's results against all others.
Tally standings_total(const Standings *standings, int player);

// Fills `order` with the slots in use, and returns how many. Ranked, the best score comes first.
int standings_players(const Standings *standings, bool ranked, int order[MAX_PLAYERS]);

// Calls `visit` with a player's pairs so far, after each of them, in the order of the rounds.
void standings_trace(const Standings *standings, int player, void (*visit)(void *context, const Pairs *pairs),
                     void *context);
