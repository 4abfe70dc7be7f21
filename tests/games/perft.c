// Move generation against leaf counts from other programs.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "harness/test.h"

// `text` is a FEN, the moves from the start, or '-' for the start.
static bool read_position(const Variant *variant, const char *text, Position *position, Error *error) {
    if (strchr(text, '/')) return position_parse(variant, text, position, NULL, error);
    *position = position_start(variant);
    char word[MOVE_TEXT_SIZE];
    for (int length; sscanf(text, " %15[^ -]%n", word, &length) == 1; text += length) {
        Move move;
        if (!move_parse(variant, position, word, &move, error)) return false;
        *position = position_after(variant, position, move);
    }
    return true;
}

static void check_counts(Engine *engine, const char *variant, const char *text, const char *counts) {
    Error error;
    Position position;
    Signals signals = {0};
    bool opened = engine_set_variant(engine, variant, &error) &&
                  read_position(engine_game(engine)->variant, text, &position, &error);
    if (!CHECK_THAT(opened, "%s: %s", variant, error.message)) return;
    for (int depth = 1; *counts; depth++) {
        char *end;
        uint64_t got = 0, want = strtoull(counts, &end, 10);
        REQUIRE(end != counts);
        REQUIRE(engine_perft(engine, &position, depth, &signals, &got));
        CHECK_THAT(got == want, "%s %s: %" PRIu64 " leaves at depth %d, not %" PRIu64, variant, text, got,
                   depth, want);
        counts = end;
    }
}

static void check_file(const char *path) {
    Error error;
    Engine *engine = engine_create(&error);
    REQUIRE(engine);
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    int rows = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (line[0] == '#') continue;
        char variant[32], position[200], counts[200];
        if (CHECK_INT(sscanf(line, "%31s | %199[^|]| %199[^\r\n]", variant, position, counts), 3))
            check_counts(engine, variant, position, counts);
        rows++;
    }
    CHECK(rows > 0);
    fclose(file);
    engine_destroy(engine);
}

TEST(perft_matches_the_vectors) {
    check_file("tests/vectors/perft.txt");
}
TEST(perft_matches_the_courses_referees) {
    check_file("tests/vectors/courses.txt");
}
