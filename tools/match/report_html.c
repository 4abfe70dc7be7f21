// One page, with no script and nothing to fetch.
#include <inttypes.h>
#include <math.h>

#include "base/compiler.h"
#include "common/escape.h"
#include "match/plot.h"
#include "match/report.h"

enum { MAX_TREND_POINTS = 200 };

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --ink: #1d2430; --faint: #dde1e8; --mark: #2563b0; --limit: #b4442e "
    "}\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --ink: #e2e6ee; --faint: #39404d; --mark: #74aef5; --limit: #f08c76 } }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 66rem; margin: 2rem auto;\n"
    "  padding: 0 1rem }\n"
    "h1 { font-size: 1.5rem; overflow-wrap: anywhere } h2 { font-size: 1.1rem; margin-top: 2rem }\n"
    "p { margin: .2rem 0 } .scroll { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .3rem .7rem; text-align: right; border-bottom: 1px solid var(--faint) }\n"
    "th:first-child { text-align: left; padding-left: 0 }\n"
    ".plots { display: grid; gap: 1.5rem; margin-top: 2rem;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)) }\n"
    "figure { margin: 0 } figcaption { font-weight: 600 }\n"
    "text { font-size: 12px; fill: var(--ink) } rect, circle { fill: var(--mark) }\n"
    "polyline { fill: none } .grid { stroke: var(--faint) } .zero { stroke: var(--ink) }\n"
    ".curve { stroke: var(--mark); stroke-width: 2 } .band { fill: var(--mark); opacity: .2 }\n"
    ".limit { stroke: var(--limit); stroke-dasharray: 5 4 }\n"
    "</style>\n";

static void add_title(Text *text, const Summary *summary) {
    if (summary->player_count == 2) {
        escape_html(text, summary_name(summary, summary->listed[0]));
        text_add(text, " vs ");
        escape_html(text, summary_name(summary, summary->listed[1]));
    } else {
        text_add(text, "Tournament");
    }
    if (summary->standings->variant[0]) text_add(text, " on ");
    escape_html(text, summary->standings->variant);
}

static void add_headlines(Text *text, const Summary *summary) {
    text_format(text, "<p>%" PRId64 " games%s.", summary->games,
                summary->is_complete ? "" : " of an unfinished match");
    if (summary->games)
        text_format(text, " The first seat scored %.1f%%. Errors are 95%% intervals, from pairs of games.",
                    tally_score(&summary->standings->first_seat));
    if (summary->player_count == 2) {
        text_add(text, "\n<p>");
        report_rating(text, &summary->first.pairs);
    }
    if (summary->plan->has_sprt) {
        text_add(text, "\n<p>");
        report_sprt(text, summary);
    }
    if (summary->plan->has_least_score) {
        text_add(text, "\n<p>");
        report_least_score(text, summary);
    }
    text_add(text, "\n");
}

static void add_name_cell(Text *text, const char *before, const char *name) {
    text_format(text, "%s<th>", before);
    escape_html(text, name);
}

static void add_score_cell(Text *text, const Tally *tally) {
    text_add(text, "<td>");
    if (tally_games(tally)) text_format(text, "%.1f%%", tally_score(tally));
}

static void add_crosstable(Text *text, const Summary *summary) {
    text_add(text, "<h2>Results</h2>\n<div class=\"scroll\"><table>\n"
                   "<tr><th>Name<th>Elo against the field<th>Won<th>Drawn<th>Lost<th>Score");
    int columns = summary->player_count > 2 ? summary->player_count : 0;
    for (int n = 0; n < columns; n++) add_name_cell(text, "", summary_name(summary, summary->ranked[n]));
    for (int i = 0; i < summary->player_count; i++) {
        int slot = summary->ranked[i];
        Tally total = standings_total(summary->standings, slot);
        Rating rating = rating_of(&total.pairs);
        add_name_cell(text, "\n<tr>", summary_name(summary, slot));
        text_add(text, "<td>");
        if (rating.is_known) text_format(text, "%.2f &plusmn; %.2f", rating.elo, rating.elo_error);
        text_format(text, "<td>%" PRId64 "<td>%" PRId64 "<td>%" PRId64, total.wins, total.draws,
                    total.losses);
        add_score_cell(text, &total);
        for (int n = 0; n < columns; n++)
            add_score_cell(text, &summary->standings->tallies[slot][summary->ranked[n]]);
    }
    text_add(text, "\n</table></div>\n");
}

static void add_losses(Text *text, const Summary *summary) {
    text_add(text, "<h2>Losses and effort</h2>\n<div class=\"scroll\"><table>\n<tr><th>Name");
    for (int ending = 0; ending < END_KINDS; ending++)
        add_name_cell(text, "", ending_names((Ending)ending)->label);
    text_add(text, "<th>mean depth<th>ms a move");
    for (int i = 0; i < summary->player_count; i++) {
        const Player *player = &summary->standings->players[summary->ranked[i]];
        add_name_cell(text, "\n<tr>", player->name);
        for (int ending = 0; ending < END_KINDS; ending++)
            text_format(text, "<td>%" PRId64, player->losses[ending]);
        text_add(text, "<td>");
        if (player->scored_moves)
            text_format(text, "%.1f", (double)player->depth_sum / (double)player->scored_moves);
        text_add(text, "<td>");
        if (player->timed_moves)
            text_format(text, "%.2f", (double)player->time_sum_us / (double)player->timed_moves / 1e3);
    }
    text_add(text, "\n</table></div>\n");
}

static void widen(Axis *axis, double value) {
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

static void pad(Axis *axis) {
    double room = (axis->high - axis->low) / 20;
    axis->low -= room;
    axis->high += room;
}

static void plot_ratings(Text *text, const Summary *summary) {
    int count = summary->player_count;
    Plot plot = {text, {.title = "Elo"}, {-0.5, count - 0.5, "", .is_named = true}, 140, 60 + 30 * count};
    Rating ratings[MAX_PLAYERS];
    for (int i = 0; i < count; i++) {
        Tally total = standings_total(summary->standings, summary->ranked[i]);
        ratings[i] = rating_of(&total.pairs);
        widen(&plot.x, ratings[i].elo - ratings[i].elo_error);
        widen(&plot.x, ratings[i].elo + ratings[i].elo_error);
    }
    pad(&plot.x);
    plot_begin(&plot, "Elo against the field");
    for (int i = 0; i < count; i++) {
        double y = count - 1 - i, elo = ratings[i].elo, error = ratings[i].elo_error;
        char label[21];
        escape_plain(label, sizeof label, word_of(summary_name(summary, summary->ranked[i])));
        plot_name(&plot, y, label);
        if (!ratings[i].is_known) continue;
        plot_line(&plot, "curve", (PlotPoint[]){{elo - error, y}, {elo + error, y}}, 2);
        plot_dot(&plot, (PlotPoint){elo, y});
    }
    plot_end(&plot);
}

// The first player's pairs at evenly spaced moments, of which the last is the end.
typedef struct {
    int64_t total;
    int count;
    Pairs moments[MAX_TREND_POINTS];
} Trend;

static void sample_trend(void *context, const Pairs *pairs) {
    Trend *trend = context;
    if (pairs_total(pairs) * MAX_TREND_POINTS >= (trend->count + 1) * trend->total)
        trend->moments[trend->count++] = *pairs;
}

static Axis games_axis(const Trend *trend) {
    return (Axis){0, 2 * (double)trend->total, "games", .is_whole = true};
}

static void plot_elo_trend(Text *text, const Summary *summary, const Trend *trend) {
    Plot plot = {.text = text, .x = games_axis(trend), .y.title = "Elo"};
    PlotPoint curve[MAX_TREND_POINTS], band[2 * MAX_TREND_POINTS];
    for (int i = 0; i < trend->count; i++) {
        Rating rating = rating_of(&trend->moments[i]);
        double games = 2 * (double)pairs_total(&trend->moments[i]);
        curve[i] = (PlotPoint){games, rating.elo};
        band[i] = (PlotPoint){games, rating.elo + rating.elo_error};
        band[2 * trend->count - 1 - i] = (PlotPoint){games, rating.elo - rating.elo_error};
        if (i < trend->count / 10) continue; // The first estimates would dwarf the rest.
        widen(&plot.y, rating.elo + rating.elo_error);
        widen(&plot.y, rating.elo - rating.elo_error);
    }
    pad(&plot.y);
    Text caption = {0};
    text_format(&caption, "Elo of %s as the games came in", summary_name(summary, summary->listed[0]));
    plot_begin(&plot, caption.data);
    text_free(&caption);
    plot_level(&plot, "zero", 0);
    plot_line(&plot, "band", band, 2 * trend->count);
    plot_line(&plot, "curve", curve, trend->count);
    plot_dot(&plot, curve[trend->count - 1]);
    plot_end(&plot);
}

static void plot_test(Text *text, const Summary *summary, const Trend *trend) {
    Plot plot = {.text = text,
                 .x = games_axis(trend),
                 .y = {summary->sprt.lower, summary->sprt.upper, "LLR", false, false}};
    PlotPoint curve[1 + MAX_TREND_POINTS] = {{0, 0}};
    for (int i = 0; i < trend->count; i++) {
        const Pairs *pairs = &trend->moments[i];
        curve[1 + i] =
            (PlotPoint){2 * (double)pairs_total(pairs), sprt_state(&summary->plan->sprt, pairs).ratio};
        widen(&plot.y, curve[1 + i].y);
    }
    pad(&plot.y);
    plot_begin(&plot, "The sequential test between its bounds");
    plot_level(&plot, "limit", summary->sprt.lower);
    plot_level(&plot, "limit", summary->sprt.upper);
    plot_line(&plot, "curve", curve, 1 + trend->count);
    plot_end(&plot);
}

static void plot_pairs(Text *text, const Summary *summary) {
    static const char *const names[PAIR_KINDS] = {"LL", "LD", "WL or DD", "WD", "WW"};
    const int64_t *counts = summary->first.pairs.counts;
    Plot plot = {.text = text,
                 .x = {-0.5, PAIR_KINDS - 0.5, "results from the two seats", .is_named = true},
                 .y = {.title = "pairs", .is_whole = true}};
    for (int kind = 0; kind < PAIR_KINDS; kind++) widen(&plot.y, 1.05 * (double)counts[kind]);
    Text caption = {0};
    text_format(&caption, "Pairs of %s", summary_name(summary, summary->listed[0]));
    plot_begin(&plot, caption.data);
    text_free(&caption);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        plot_name(&plot, kind, names[kind]);
        plot_bar(&plot, kind, 0.7, (double)counts[kind]);
    }
    plot_end(&plot);
}

static void plot_lengths(Text *text, const Standings *standings) {
    Plot plot = {.text = text,
                 .x = {-0.9, 1, "plies after the opening", .is_whole = true},
                 .y = {.title = "games", .is_whole = true}};
    for (int plies = 0; plies <= MAX_GAME_PLIES; plies++) {
        if (standings->lengths[plies]) widen(&plot.x, plies + 0.9);
        widen(&plot.y, 1.05 * (double)standings->lengths[plies]);
    }
    plot_begin(&plot, "Length of the games");
    for (int plies = 0; plies <= MAX_GAME_PLIES; plies++)
        if (standings->lengths[plies]) plot_bar(&plot, plies, 0.85, (double)standings->lengths[plies]);
    plot_end(&plot);
}

static void add_plots(Text *text, const Summary *summary) {
    Trend trend = {.total = pairs_total(&summary->first.pairs)};
    standings_trace(summary->standings, summary->listed[0], sample_trend, &trend);
    text_add(text, "<div class=\"plots\">\n");
    if (summary->player_count > 2) plot_ratings(text, summary);
    if (trend.count) {
        plot_elo_trend(text, summary, &trend);
        if (summary->plan->has_sprt) plot_test(text, summary, &trend);
        plot_pairs(text, summary);
    }
    plot_lengths(text, summary->standings);
    text_add(text, "</div>\n");
}

void report_html(Text *text, const Summary *summary) {
    text_format(text, "%s<title>", page_head);
    add_title(text, summary);
    text_add(text, "</title>\n<h1>");
    add_title(text, summary);
    text_add(text, "</h1>\n");
    add_headlines(text, summary);
    if (summary->games) {
        add_crosstable(text, summary);
        add_losses(text, summary);
        add_plots(text, summary);
    }
    text_add(text, "</html>\n");
}
