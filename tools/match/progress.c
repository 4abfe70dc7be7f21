#include "match/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "match/schedule.h"

enum { TERMINAL_INTERVAL_US = 100 * 1000, PIPE_INTERVAL_US = 5 * 1000 * 1000 };

Progress progress_start(const MatchConfig *config, const Standings *standings) {
    Progress progress = {config, standings, .resumed_games = stats_games(&standings->white)};
    progress.start_us = progress.shown_us = clock_us();
    const char *terminal = getenv("TERM");
    progress.redraws = isatty(fileno(config_console(config))) && !config->is_debug &&
                       !config->progress_games && !(terminal && !strcmp(terminal, "dumb"));
    return progress;
}

static void describe_progress(Text *line, const Progress *progress, int64_t games) {
    const MatchConfig *config = progress->config;
    int64_t planned = config->rounds == MAX_ROUNDS ? 0 : schedule_size(config); // 0: no set end.
    text_format(line, "Games %" PRId64, games);
    if (planned) text_format(line, "/%" PRId64, planned);
    Stats stats = standings_total(progress->standings, 0);
    text_format(line, "  +%" PRId64 " -%" PRId64 " =%" PRId64, stats.wins, stats.losses, stats.draws);
    Rating rating = rating_of(&stats.pairs);
    if (rating.is_known) text_format(line, "  Elo %.1f +/- %.2f", rating.elo, rating.elo_error);
    if (config->has_sprt) {
        SprtState state = sprt_state(&config->sprt, &stats.pairs);
        text_format(line, "  LLR %.2f (%s)", state.llr, sprt_model_name(config->sprt.model));
    } else {
        double seconds = (double)(progress->shown_us - progress->start_us) / 1e6;
        int64_t left =
            (int64_t)(seconds * (double)(planned - games) / (double)(games - progress->resumed_games));
        text_format(line, "  %" PRId64 ":%02" PRId64 " left", left / 60, left % 60);
    }
}

void progress_show(Progress *progress) {
    int64_t games = stats_games(&progress->standings->white), now_us = clock_us();
    int64_t interval_us = progress->redraws ? TERMINAL_INTERVAL_US : PIPE_INTERVAL_US;
    int64_t every = progress->config->progress_games;
    bool is_due = every ? games % every == 0 : now_us - progress->shown_us >= interval_us;
    if (!is_due || progress->config->is_quiet) return;
    progress->shown_us = now_us;
    Text line = {0};
    describe_progress(&line, progress, games);
    // Wrapping is off while the line is drawn, or a narrow terminal would scroll at every update.
    fprintf(config_console(progress->config), progress->redraws ? "\r\033[?7l%s\033[K\033[?7h" : "%s\n",
            line.data);
    fflush(config_console(progress->config));
    progress->is_drawn = progress->redraws;
    text_free(&line);
}

void progress_clear(Progress *progress) {
    if (!progress->is_drawn) return;
    fputs("\r\033[K", config_console(progress->config));
    fflush(config_console(progress->config));
    progress->is_drawn = false;
}
