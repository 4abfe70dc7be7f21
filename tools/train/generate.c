#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "engine/networks.h"
#include "train/data.h"
#include "train/label.h"
#include "train/model_file.h"

enum { PROGRESS_INTERVAL_US = 10 * 1000 * 1000 };

// A changed network or search alters nearly every game, so a few are enough to tell.
enum { REPLAYED_GAMES = 8 };

static bool choose_network(Engine *engine, const TrainJob *job, Error *error) {
    Variant *variant = engine_variant(engine);
    network_free(&variant->networks[job->kind]);
    if (!job->network) return true;
    NetworkFile file;
    if (!read_start_network(&file, job->network, variant, job->kind, error)) return false;
    bool is_installed = networks_install(variant, &file, error);
    free(file.weights);
    return is_installed;
}

// `line` becomes the game's line of data, up to its last label.
static void play_game(Engine *engine, const TrainJob *job, int64_t game, Text *line) {
    Random random = {mix64(mix64((uint64_t)job->seed) + (uint64_t)game)};
    Error ignored;
    game_undo(engine_game(engine), engine_game(engine)->ply_count, &ignored);
    engine_clear(engine);
    text_clear(line);
    text_format(line, "%" PRId64, game);
    (job->kind == NETWORK_VALUE ? label_for_value : label_for_policy)(engine, &random, job->nodes, line);
}

bool stored_games_differ(Engine *engine, const TrainJob *job) {
    Error ignored;
    FILE *file = choose_network(engine, job, &ignored) ? fopen(job->out, "r") : NULL;
    if (!file) return false;
    Text played = {0};
    char *stored = NULL;
    size_t capacity = 0;
    bool differ = false;
    for (int replayed = 0; !differ && replayed < REPLAYED_GAMES && getline(&stored, &capacity, file) > 0;) {
        int64_t game = strtoll(stored, NULL, 10); // 0 for a header or a blank line.
        if (game < 1) continue;
        play_game(engine, job, game, &played);
        // A game that was cut short need only begin alike.
        size_t length = strcspn(stored, "\r\n");
        text_add(&played, DATA_GAME_END);
        differ = strncmp(stored, played.data, length) != 0;
        replayed++;
    }
    free(stored);
    text_free(&played);
    fclose(file);
    return differ;
}

bool generate(Engine *engine, const TrainJob *job, Error *error) {
    if (!choose_network(engine, job, error)) return false;
    int64_t last_game, shown_us = clock_us();
    FILE *file = data_open(job, engine_variant(engine), &last_game, error);
    if (!file) return false;
    if (last_game >= job->games)
        printf("%s: nothing to play, since it already has game %" PRId64 "\n", job->out, last_game);
    Text line = {0};
    bool is_written = true;
    for (int64_t game = last_game + 1; game <= job->games && is_written; game++) {
        if (!shard_holds(job->shard, game - 1)) continue;
        play_game(engine, job, game, &line);
        text_add(&line, DATA_GAME_END "\n");
        is_written = write_all(fileno(file), line.data, line.length) ||
                     fail(error, "cannot write %s: %s", job->out, strerror(errno));
        if (clock_us() - shown_us < PROGRESS_INTERVAL_US) continue;
        shown_us = clock_us();
        printf("%s: game %" PRId64 " of %" PRId64 "\n", job->out, game, job->games);
    }
    text_free(&line);
    fclose(file);
    return is_written;
}
