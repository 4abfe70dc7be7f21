// The engine below the protocol: the bench count, options and built-in networks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "engine/bench.h"
#include "engine/options.h"
#include "engine/registry.h"
#include "harness/test.h"
#include "nnue/network_file.h"

// A refactor leaves this alone. Change it only with the search, the solver or a built-in network.
TEST(the_bench_count_is_pinned) {
    uint64_t nodes = 0;
    for (int i = 0; i < bench_case_count(); i++) {
        BenchResult result;
        REQUIRE(bench_run_case(i, &(Signals){0}, &result, &(Error){0}));
        nodes += result.nodes;
    }
    CHECK_INT(nodes, 5321836);
}

TEST(no_multi_pv_of_0_reaches_the_search) {
    Error error;
    Engine *engine = engine_create(&error);
    REQUIRE(engine);
    CHECK(!option_set(engine, option_find(word_of("multipv")), "0", &error));
    CHECK_TEXT(error.message, "MultiPV: expected a whole number from 1 to 784, not '0'");
    engine_settings(engine)->multi_pv = 0;
    Limits limits = limits_none();
    limits.depth = 3;
    CHECK_INT(engine_search(engine, &limits, &(Signals){0}, (Reporter){0}).line_count, 1);
    engine_destroy(engine);
}

// The engine does not verify them when it starts.
TEST(every_built_in_network_has_a_true_checksum) {
    for (const Asset *asset = engine_assets; asset->name; asset++) {
        if (!strstr(asset->name, ".net")) continue;
        NetworkFile file;
        Error error;
        bool is_whole = network_file_decode(&file, asset->bytes, asset->size, &error);
        CHECK_THAT(is_whole, "%s: %s", asset->name, error.message);
        if (is_whole) free(file.weights);
    }
}

// A file with a wrong name would otherwise be built in and never used.
TEST(every_built_in_network_serves_its_variant) {
    for (const Asset *asset = engine_assets; asset->name; asset++) {
        if (!strstr(asset->name, ".net")) continue;
        char name[VARIANT_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s%s", (int)strcspn(asset->name, "-."), asset->name,
                 strpbrk(asset->name, "0123456789") ? "" : "7x7");
        Error error;
        Variant *variant = variant_open(name, &error);
        if (!CHECK_THAT(variant, "%s: %s", asset->name, error.message)) continue;
        NetworkKind kind = strstr(asset->name, "-guide")  ? NETWORK_POLICY
                           : strstr(asset->name, "-cost") ? NETWORK_COST
                                                          : NETWORK_VALUE;
        CHECK_THAT(variant->networks[kind].rows, "%s is not used", asset->name);
        variant_close(variant);
    }
}
