#include "match/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

enum { TERMINAL_INTERVAL_US = 100 * 1000, PIPE_INTERVAL_US = 5 * 1000 * 1000 };

FILE *console_stream(const Plan *plan) {
    for (int kind = 0; kind < REPORT_KINDS; kind++)
        if (plan->report_paths[kind] && !strcmp(plan->report_paths[kind], "-")) return stderr;
    return stdout;
}

Progress progress_start(const Plan *plan, const Standings *standings, int64_t planned_games) {
    FILE *stream = console_stream(plan);
    const char *terminal = getenv("TERM");
    int64_t now_us = clock_us();
    return (Progress){.plan = plan,
                      .standings = standings,
                      .stream = stream,
                      .is_terminal = isatty(fileno(stream)) && !plan->is_traced &&
                                     !(terminal && !strcmp(terminal, "dumb")),
                      .planned_games = planned_games,
                      .earlier_games = tally_games(&standings->first_seat),
                      .start_us = now_us,
                      .shown_us = now_us};
}

static void describe(Text *line, const Progress *progress, int64_t games) {
    text_format(line, "Games %" PRId64, games);
    if (progress->planned_games) text_format(line, "/%" PRId64, progress->planned_games);
    Tally tally = standings_total(progress->standings, 0);
    text_format(line, "  +%" PRId64 " -%" PRId64 " =%" PRId64, tally.wins, tally.losses, tally.draws);
    Rating rating = rating_of(&tally.pairs);
    if (rating.is_known) text_format(line, "  Elo %.1f +/- %.2f", rating.elo, rating.elo_error);
    if (progress->plan->has_sprt) {
        SprtState state = sprt_state(&progress->plan->sprt, &tally.pairs);
        text_format(line, "  LLR %.2f (%s)", state.ratio, sprt_model_name(progress->plan->sprt.model));
    } else {
        double seconds = (double)(progress->shown_us - progress->start_us) / 1e6;
        int64_t left = (int64_t)(seconds * (double)(progress->planned_games - games) /
                                 (double)(games - progress->earlier_games));
        text_format(line, "  %" PRId64 ":%02" PRId64 " left", left / 60, left % 60);
    }
}

void progress_update(Progress *progress) {
    int64_t games = tally_games(&progress->standings->first_seat), now_us = clock_us();
    int64_t every = progress->plan->progress_games;
    bool redraws = progress->is_terminal && !every;
    bool is_due = every ? games % every == 0
                        : now_us - progress->shown_us >= (redraws ? TERMINAL_INTERVAL_US : PIPE_INTERVAL_US);
    if (!is_due || progress->plan->is_quiet) return;
    progress->shown_us = now_us;
    Text line = {0};
    describe(&line, progress, games);
    // Wrapping is off while the line is drawn, or a narrow terminal would scroll at every update.
    fprintf(progress->stream, redraws ? "\r\033[?7l%s\033[K\033[?7h" : "%s\n", line.data);
    fflush(progress->stream);
    progress->is_drawn = redraws;
    text_free(&line);
}

void progress_clear(Progress *progress) {
    if (!progress->is_drawn) return;
    fputs("\r\033[K", progress->stream);
    fflush(progress->stream);
    progress->is_drawn = false;
}
