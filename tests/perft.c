// Move generation against leaf counts from other programs.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/engine.h"
#include "harness/test.h"

static void check_counts(Engine *engine, const char *variant, const char *fen, const char *counts) {
    Error error;
    Position position;
    Signals signals = {0};
    bool opened = engine_set_variant(engine, variant, &error) &&
                  position_parse(engine_game(engine)->variant, fen, &position, NULL, &error);
    if (!CHECK_THAT(opened, "%s: %s", variant, error.message)) return;
    for (int depth = 1; *counts; depth++) {
        char *end;
        uint64_t got = 0, want = strtoull(counts, &end, 10);
        REQUIRE(end != counts);
        REQUIRE(engine_perft(engine, &position, depth, &signals, &got));
        CHECK_THAT(got == want, "%s %s: %" PRIu64 " leaves at depth %d, not %" PRIu64, variant, fen, got,
                   depth, want);
        counts = end;
    }
}

TEST(perft_matches_the_vectors) {
    Error error;
    Engine *engine = engine_create(&error);
    REQUIRE(engine);
    FILE *file = fopen("tests/vectors/perft.txt", "r");
    REQUIRE(file);
    int rows = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (line[0] == '#') continue;
        char variant[32], fen[200], counts[200];
        if (CHECK_INT(sscanf(line, "%31s | %199[^|]| %199[^\r\n]", variant, fen, counts), 3))
            check_counts(engine, variant, fen, counts);
        rows++;
    }
    CHECK(rows > 0);
    fclose(file);
    engine_destroy(engine);
}
