#include "board/terminal/terminal.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/lines.h"
#include "board/api/call.h"

enum { INPUT_LIMIT = 256, LINE_WIDTH = 72, QUARTO_PIECES = 16 };

static const char help[] = "Type a move, or: moves, hint, undo, new, help, quit.";

typedef struct {
    const TerminalSetup *setup;
    isolde_position *position;
    const isolde_variant *variant;
    isolde_engine *engine;
    bool has_colour;
} Terminal;

static bool is_humans_turn(const Terminal *terminal) {
    return isolde_position_side(terminal->position) == terminal->setup->human_side;
}

static bool is_quarto(const isolde_variant *variant) {
    return !strncmp(variant->family, "quarto", strlen("quarto"));
}

static isolde_diagram diagram_of(const isolde_position *position) {
    isolde_diagram diagram = {0};
    isolde_position_diagram(position, &diagram, NULL);
    return diagram;
}

// The position before the last move, or the same one at the game's start.
static isolde_diagram previous_diagram(isolde_position *position) {
    char last[BOARD_WORD_SIZE];
    isolde_position_move(position, isolde_position_plies(position) - 1, ISOLDE_NOTATION_PLAIN, last,
                         sizeof last);
    isolde_position_undo(position, NULL);
    isolde_diagram diagram = diagram_of(position);
    isolde_position_push(position, last, NULL);
    return diagram;
}

// The squares that the person's moves can put a piece of theirs on.
static void find_targets(const Terminal *terminal, const isolde_diagram *now, bool *targets) {
    if (!is_humans_turn(terminal)) return;
    char moves[BOARD_MOVES_SIZE], *rest;
    isolde_position_legal_moves(terminal->position, ISOLDE_NOTATION_PLAIN, moves, sizeof moves);
    for (char *move = strtok_r(moves, " ", &rest); move; move = strtok_r(NULL, " ", &rest)) {
        isolde_position_push(terminal->position, move, NULL);
        isolde_diagram next = diagram_of(terminal->position);
        isolde_position_undo(terminal->position, NULL);
        for (int square = 0; next.cells[square]; square++) {
            unsigned char cell = (unsigned char)next.cells[square];
            bool is_own = now->side && !is_quarto(terminal->variant) ? islower(cell) : isupper(cell);
            targets[square] |= is_own && next.cells[square] != now->cells[square];
        }
    }
}

// Colour adds no information, so the board reads the same without it.
static void print_cell(const Terminal *terminal, char cell, bool is_target, bool is_new) {
    bool is_piece = isalpha((unsigned char)cell);
    const char *style = is_target && !is_piece         ? "32"
                        : !is_piece                    ? "2"
                        : is_quarto(terminal->variant) ? "1"
                        : isupper((unsigned char)cell) ? "1;34"
                                                       : "1;33";
    if (terminal->has_colour) printf("\033[%sm", style);
    printf("%c%c%c", is_new ? '(' : ' ',
           is_target && !is_piece ? '+'
           : cell == '*'          ? '#'
                                  : cell,
           is_target && is_piece ? '+'
           : is_new              ? ')'
                                 : ' ');
    if (terminal->has_colour) printf("\033[0m");
}

// Lists Quarto's pieces, each with its four attributes as bits.
static void print_quarto_pieces(const isolde_diagram *diagram) {
    static const char *const places[] = {"On the board:", "Spare:", "To place:"};
    for (int place = 0; place < COUNT_OF(places); place++) {
        int count = 0;
        for (int piece = 0; piece < QUARTO_PIECES; piece++) {
            char letter = (char)('A' + piece);
            bool is_placed = strchr(diagram->cells, letter);
            if ((is_placed ? 0 : diagram->pocket[0] == letter ? 2 : 1) != place) continue;
            if (count++ % 8 == 0) printf("%s%-13s", count > 1 ? "\n" : "", count > 1 ? "" : places[place]);
            printf(" %c=%d%d%d%d", letter, piece >> 3 & 1, piece >> 2 & 1, piece >> 1 & 1, piece & 1);
        }
        if (count) puts("");
    }
}

static void print_board(const Terminal *terminal) {
    const isolde_variant *variant = terminal->variant;
    isolde_diagram now = diagram_of(terminal->position), before = previous_diagram(terminal->position);
    bool targets[ISOLDE_MAX_SQUARES] = {false};
    find_targets(terminal, &now, targets);
    char closed[ISOLDE_MAX_SQUARES + 1] = {0};
    isolde_position_map(terminal->position, ISOLDE_MAP_CLOSED, closed, sizeof closed);
    for (int rank = variant->height - 1; rank >= 0; rank--) {
        printf("\n%2d ", rank + 1);
        for (int square = rank * variant->width; square < (rank + 1) * variant->width; square++) {
            char cell = closed[square] == 'x' ? '~' : now.cells[square];
            print_cell(terminal, cell, targets[square],
                       isalpha((unsigned char)cell) && cell != before.cells[square]);
        }
    }
    printf("\n   ");
    for (int file = 0; file < variant->width; file++) printf(" %c ", 'a' + file);
    puts("\n");
    if (strchr(closed, 'x')) puts("~ is closed this turn.");
    if (is_quarto(variant)) print_quarto_pieces(&now);
    isolde_result result = isolde_position_result(terminal->position);
    isolde_result own_win = terminal->setup->human_side ? ISOLDE_SECOND_WINS : ISOLDE_FIRST_WINS;
    if (result == ISOLDE_UNDECIDED) return;
    printf("%s Type new, undo or quit.\n", result == ISOLDE_DRAW ? "A draw."
                                           : result == own_win   ? "You win."
                                                                 : "Isolde wins.");
}

static void print_example(const isolde_position *position) {
    char moves[BOARD_MOVES_SIZE];
    if (isolde_position_legal_moves(position, ISOLDE_NOTATION_SHORT, moves, sizeof moves))
        printf("A move looks like %.*s.\n", (int)strcspn(moves, " "), moves);
}

static void print_moves(const isolde_position *position, int most) {
    char moves[BOARD_MOVES_SIZE], *rest;
    bool has_moves = isolde_position_legal_moves(position, ISOLDE_NOTATION_SHORT, moves, sizeof moves);
    int column = printf(has_moves ? "Moves:" : "The game is over."), count = 0;
    for (char *move = strtok_r(moves, " ", &rest); move; move = strtok_r(NULL, " ", &rest)) {
        if (++count > most) continue;
        if (column > LINE_WIDTH) column = printf("\n      ");
        column += printf(" %s", move);
    }
    if (count > most) printf(" ... (moves lists all %d)", count);
    puts("");
}

static void set_option(const Terminal *terminal, const char *name, int64_t number) {
    char value[24];
    snprintf(value, sizeof value, "%" PRId64, number);
    isolde_engine_set_option(terminal->engine, name, value, NULL);
}

// Prints the engine's move and returns it, or else says why there is none and returns NULL.
static const char *ask_engine(const Terminal *terminal, int64_t skill, const char *announcement) {
    fflush(stdout);
    set_option(terminal, "Skill Level", skill);
    set_option(terminal, "Seed", clock_us() % INT_MAX);
    isolde_limits limits = {sizeof limits, .movetime_ms = terminal->setup->movetime_ms};
    const isolde_report *report;
    isolde_error error;
    if (isolde_engine_search(terminal->engine, terminal->position, &limits, NULL, NULL, &report, &error)) {
        printf("No move came: %s. The game is intact; press Enter to go on.\n", error.message);
        return NULL;
    }
    printf("%s %s\n", announcement, report->lines[0]->move);
    return report->lines[0]->move;
}

static bool is_engines_turn(const Terminal *terminal) {
    return !isolde_position_result(terminal->position) && !is_humans_turn(terminal);
}

static void play_on(const Terminal *terminal) {
    if (is_engines_turn(terminal)) {
        const char *move = ask_engine(terminal, terminal->setup->skill, "Isolde plays");
        if (!move) return;
        isolde_position_push(terminal->position, move, NULL);
    }
    print_board(terminal);
}

// Takes back the person's last move, and any reply.
static void undo(const Terminal *terminal) {
    int plies = is_humans_turn(terminal) ? 2 : 1;
    if (isolde_position_plies(terminal->position) < plies) {
        puts("There is no move of yours to take back.");
        return;
    }
    while (plies--) isolde_position_undo(terminal->position, NULL);
    print_board(terminal);
}

// Several moves on a line are refused, since the person would be playing the engine's too.
static void try_move(const Terminal *terminal, Word word) {
    enum { EXAMPLES = 12 };
    char text[BOARD_WORD_SIZE];
    if (word_copy(word, text, sizeof text) && !strchr(text, ' ') &&
        isolde_position_push(terminal->position, text, NULL) == ISOLDE_OK) {
        play_on(terminal);
        return;
    }
    if (!isolde_position_result(terminal->position))
        printf("%s is not a legal move. Try again.\n", word_quote(word).text);
    print_moves(terminal->position, EXAMPLES);
}

static void run_command(const Terminal *terminal, Word command) {
    isolde_position *position = terminal->position;
    if (word_is(command, "undo")) {
        undo(terminal);
    } else if (word_is(command, "new")) {
        isolde_position_set_fen(position, terminal->setup->fen, NULL);
        play_on(terminal);
    } else if (word_is(command, "help") || word_is(command, "?")) {
        printf("%s\n%s\n", isolde_position_rules(position), help);
        print_example(position);
    } else if (!command.length || is_engines_turn(terminal)) {
        play_on(terminal);
    } else if (word_is(command, "moves")) {
        print_moves(position, INT_MAX);
    } else if (word_is(command, "hint") && !isolde_position_result(position)) {
        ask_engine(terminal, TERMINAL_MAX_SKILL, "Hint:");
    } else {
        try_move(terminal, command);
    }
}

static void read_commands(Terminal *terminal) {
    LineReader input = lines_open(STDIN_FILENO, INPUT_LIMIT);
    while (printf("> ") > 0 && fflush(stdout) == 0) {
        char *line;
        Error error;
        LineStatus status = lines_read(&input, &line, &error);
        if (status == LINE_END) break;
        if (status == LINE_REFUSED) {
            printf("%s. Try again.\n", error.message);
            continue;
        }
        Word command = word_until(&(const char *){line}, NULL, NULL);
        if (word_is(command, "quit") || word_is(command, "exit")) break;
        run_command(terminal, command);
    }
    puts("");
    lines_close(&input);
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb"));
}

bool terminal_play(const TerminalSetup *setup, Error *error) {
    Terminal terminal = {.setup = setup, .has_colour = wants_colour()};
    isolde_error cause;
    bool is_ready =
        isolde_position_create(setup->variant, setup->fen, &terminal.position, &cause) == ISOLDE_OK &&
        isolde_engine_create(&terminal.engine, &cause) == ISOLDE_OK;
    if (is_ready) {
        const isolde_variant *variant = terminal.variant = isolde_position_describe(terminal.position);
        printf("%s: %s\n\nYou are the %s player", variant->name, isolde_position_rules(terminal.position),
               setup->human_side ? "second" : "first");
        if (!is_quarto(variant))
            printf(", %c", setup->human_side ? tolower(variant->letter) : variant->letter);
        printf(". You can go to +; # is blocked; ( ) marks the last move.\n%s\n", help);
        play_on(&terminal);
        print_example(terminal.position);
        read_commands(&terminal);
    }
    isolde_engine_destroy(terminal.engine, NULL);
    isolde_position_destroy(terminal.position);
    return is_ready || fail(error, "%s", cause.message);
}
