// The charts of the HTML report, as inline SVG.
#include <math.h>

#include "common/escape.h"
#include "match/report.h"

// In pixels. LEFT, RIGHT, TOP and BOTTOM are the margins around a chart.
enum { WIDTH = 480, HEIGHT = 260, LEFT = 62, RIGHT = 22, TOP = 10, BOTTOM = 42 };
enum { MAX_TICKS = 7, MAX_TREND_POINTS = 200, CAPTION_SIZE = 2 * UCI_NAME_SIZE };

typedef struct {
    double low, high;
    const char *title;
    bool is_named; // The caller adds labels, in place of numbers.
    bool is_whole; // Ticks fall on integers only.
} Axis;

typedef struct {
    Text *text;
    Axis x, y;
} Plot;

typedef struct {
    double x, y;
} PlotPoint;

static double share_of(const Axis *axis, double value) {
    return fmin(fmax((value - axis->low) / (axis->high - axis->low), 0), 1);
}
static double pixel_x(const Plot *plot, double x) {
    return LEFT + share_of(&plot->x, x) * (WIDTH - RIGHT - LEFT);
}
static double pixel_y(const Plot *plot, double y) {
    return TOP + (1 - share_of(&plot->y, y)) * (HEIGHT - TOP - BOTTOM);
}

// The CSS class "band" is filled, and the others are stroked. Points beyond an axis are drawn at its end.
static void plot_line(const Plot *plot, const char *style, const PlotPoint *points, int count) {
    text_format(plot->text, "<polyline class=\"%s\" points=\"", style);
    for (int i = 0; i < count; i++)
        text_format(plot->text, "%s%.1f,%.1f", i ? " " : "", pixel_x(plot, points[i].x),
                    pixel_y(plot, points[i].y));
    text_add(plot->text, "\"/>\n");
}

static void plot_level(const Plot *plot, const char *style, double y) {
    plot_line(plot, style, (PlotPoint[]){{plot->x.low, y}, {plot->x.high, y}}, 2);
}

// 1, 2 or 5 times a power of ten.
static double tick_step(const Axis *axis) {
    double least = (axis->high - axis->low) / MAX_TICKS, power = pow(10, floor(log10(least)));
    double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    return axis->is_whole ? fmax(step, 1) : step;
}

static void add_label(const Plot *plot, bool on_x, double at, const char *label) {
    text_format(plot->text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
                on_x ? pixel_x(plot, at) : LEFT - 6, on_x ? HEIGHT - BOTTOM + 16 : pixel_y(plot, at) + 4,
                on_x ? "middle" : "end");
    escape_html(plot->text, label);
    text_add(plot->text, "</text>\n");
}

static void add_ticks(const Plot *plot, bool on_x) {
    const Axis *axis = on_x ? &plot->x : &plot->y;
    if (axis->is_named) return;
    double step = tick_step(axis);
    for (long tick = lround(ceil(axis->low / step)); (double)tick * step <= axis->high; tick++) {
        double at = (double)tick * step;
        if (on_x)
            plot_line(plot, "grid", (PlotPoint[]){{at, plot->y.low}, {at, plot->y.high}}, 2);
        else
            plot_level(plot, "grid", at);
        char label[32];
        snprintf(label, sizeof label, "%.9g", at);
        add_label(plot, on_x, at, label);
    }
}

// Opens a figure and draws its axes.
static void plot_begin(Plot *plot, const char *caption) {
    if (plot->x.high <= plot->x.low) plot->x.high = plot->x.low + 1;
    if (plot->y.high <= plot->y.low) plot->y.high = plot->y.low + 1;
    text_add(plot->text, "<figure><figcaption>");
    escape_html(plot->text, caption);
    text_format(plot->text, "</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", WIDTH,
                HEIGHT);
    escape_html(plot->text, caption);
    text_add(plot->text, "\">\n");
    add_ticks(plot, true);
    add_ticks(plot, false);
    text_format(plot->text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%s</text>\n",
                (LEFT + WIDTH - RIGHT) / 2.0, HEIGHT - 6.0, plot->x.title);
    text_format(plot->text,
                "<text transform=\"translate(12 %.1f) rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
                (TOP + HEIGHT - BOTTOM) / 2.0, plot->y.title);
}

static void plot_end(const Plot *plot) {
    text_add(plot->text, "</svg></figure>\n");
}

static void plot_bar(const Plot *plot, double x, double width, double y) {
    double left = pixel_x(plot, x - width / 2), top = pixel_y(plot, y);
    text_format(plot->text,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"><title>%.0f</title></rect>\n",
                left, top, pixel_x(plot, x + width / 2) - left, pixel_y(plot, 0) - top, y);
}

static void plot_dot(const Plot *plot, PlotPoint point) {
    text_format(plot->text, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>\n", pixel_x(plot, point.x),
                pixel_y(plot, point.y));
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

// The first player's pentanomial counts at evenly spaced points of the match, up to its end.
typedef struct {
    int64_t total;
    int count;
    Pentanomial moments[MAX_TREND_POINTS];
} Trend;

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
    char caption[CAPTION_SIZE];
    snprintf(caption, sizeof caption, "Elo of %s as the games came in",
             summary_name(summary, summary->listed[0]));
    plot_begin(&plot, caption);
    plot_level(&plot, "zero", 0);
    plot_line(&plot, "band", band, 2 * trend->count);
    plot_line(&plot, "curve", curve, trend->count);
    plot_dot(&plot, curve[trend->count - 1]);
    plot_end(&plot);
}

static void plot_llr(Text *text, const Summary *summary, const Trend *trend) {
    Plot plot = {.text = text,
                 .x = games_axis(trend),
                 .y = {summary->sprt.lower, summary->sprt.upper, "LLR", false, false}};
    PlotPoint curve[1 + MAX_TREND_POINTS] = {{0, 0}};
    for (int i = 0; i < trend->count; i++) {
        const Pentanomial *pairs = &trend->moments[i];
        curve[1 + i] =
            (PlotPoint){2 * (double)pairs_total(pairs), sprt_state(&summary->config->sprt, pairs).llr};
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
    char caption[CAPTION_SIZE];
    snprintf(caption, sizeof caption, "Pairs of %s", summary_name(summary, summary->listed[0]));
    plot_begin(&plot, caption);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        add_label(&plot, true, kind, names[kind]);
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

void report_plots(Text *text, const Summary *summary) {
    Trend trend = {.total = pairs_total(&summary->first.pairs)};
    trend.count = standings_history(summary->standings, summary->listed[0], trend.moments, MAX_TREND_POINTS);
    text_add(text, "<div class=\"plots\">\n");
    if (trend.count > 0) {
        plot_elo_trend(text, summary, &trend);
        if (summary->config->has_sprt) plot_llr(text, summary, &trend);
        plot_pairs(text, summary);
    }
    plot_lengths(text, summary->standings);
    text_add(text, "</div>\n");
}
