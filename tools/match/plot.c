#include "match/plot.h"

#include <math.h>

#include "common/escape.h"

enum {
    WIDTH = 480,
    DEFAULT_HEIGHT = 260,
    DEFAULT_LEFT = 62,
    RIGHT = 22,
    TOP = 10,
    BOTTOM = 42,
    MAX_TICKS = 7
};

static double share_of(const Axis *axis, double value) {
    return fmin(fmax((value - axis->low) / (axis->high - axis->low), 0), 1);
}
static double pixel_x(const Plot *plot, double x) {
    return plot->left + share_of(&plot->x, x) * (WIDTH - RIGHT - plot->left);
}
static double pixel_y(const Plot *plot, double y) {
    return TOP + (1 - share_of(&plot->y, y)) * (plot->height - TOP - BOTTOM);
}

// 1, 2 or 5 times a power of ten.
static double tick_step(const Axis *axis) {
    double least = (axis->high - axis->low) / MAX_TICKS, power = pow(10, floor(log10(least)));
    double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    return axis->is_whole ? fmax(step, 1) : step;
}

static void add_label(const Plot *plot, bool on_x, double at, const char *label) {
    text_format(plot->text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
                on_x ? pixel_x(plot, at) : plot->left - 6,
                on_x ? plot->height - BOTTOM + 16 : pixel_y(plot, at) + 4, on_x ? "middle" : "end");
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
        Text label = {0};
        text_format(&label, "%.9g", at);
        add_label(plot, on_x, at, label.data);
        text_free(&label);
    }
}

void plot_begin(Plot *plot, const char *caption) {
    if (plot->left == 0) plot->left = DEFAULT_LEFT;
    if (plot->height == 0) plot->height = DEFAULT_HEIGHT;
    if (plot->x.high <= plot->x.low) plot->x.high = plot->x.low + 1;
    if (plot->y.high <= plot->y.low) plot->y.high = plot->y.low + 1;
    text_add(plot->text, "<figure><figcaption>");
    escape_html(plot->text, caption);
    text_format(plot->text, "</figcaption>\n<svg viewBox=\"0 0 %d %.0f\" role=\"img\" aria-label=\"", WIDTH,
                plot->height);
    escape_html(plot->text, caption);
    text_add(plot->text, "\">\n");
    add_ticks(plot, true);
    add_ticks(plot, false);
    text_format(plot->text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%s</text>\n",
                (plot->left + WIDTH - RIGHT) / 2, plot->height - 6, plot->x.title);
    text_format(plot->text,
                "<text transform=\"translate(12 %.1f) rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
                (TOP + plot->height - BOTTOM) / 2, plot->y.title);
}

void plot_end(const Plot *plot) {
    text_add(plot->text, "</svg></figure>\n");
}

void plot_line(const Plot *plot, const char *style, const PlotPoint *points, int count) {
    text_format(plot->text, "<polyline class=\"%s\" points=\"", style);
    for (int i = 0; i < count; i++)
        text_format(plot->text, "%s%.1f,%.1f", i ? " " : "", pixel_x(plot, points[i].x),
                    pixel_y(plot, points[i].y));
    text_add(plot->text, "\"/>\n");
}

void plot_level(const Plot *plot, const char *style, double y) {
    plot_line(plot, style, (PlotPoint[]){{plot->x.low, y}, {plot->x.high, y}}, 2);
}

void plot_bar(const Plot *plot, double x, double width, double y) {
    double left = pixel_x(plot, x - width / 2), top = pixel_y(plot, y);
    text_format(plot->text,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"><title>%.0f</title></rect>\n",
                left, top, pixel_x(plot, x + width / 2) - left, pixel_y(plot, 0) - top, y);
}

void plot_dot(const Plot *plot, PlotPoint point) {
    text_format(plot->text, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>\n", pixel_x(plot, point.x),
                pixel_y(plot, point.y));
}

void plot_name(const Plot *plot, double at, const char *name) {
    add_label(plot, plot->x.is_named, at, name);
}
