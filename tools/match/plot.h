// Charts as inline SVG. The page gives the classes their colours.
#pragma once

#include "base/text.h"

typedef struct {
    double low, high;
    const char *title;
    bool is_named; // It has plot_name's labels in place of numbers.
    bool is_whole; // Its numbers count things.
} Axis;

typedef struct {
    Text *text;
    Axis x, y;
    double left, height; // In pixels: the margin for the labels of y, and the whole chart.
} Plot;

typedef struct {
    double x, y;
} PlotPoint;

// Opens a figure and draws its axes. A zero `left` or `height` gets a default.
void plot_begin(Plot *plot, const char *caption);
void plot_end(const Plot *plot);

// The style "band" is filled, and the others are stroked. Points beyond an axis are drawn at its end.
void plot_line(const Plot *plot, const char *style, const PlotPoint *points, int count);
void plot_level(const Plot *plot, const char *style, double y);
void plot_bar(const Plot *plot, double x, double width, double y);
void plot_dot(const Plot *plot, PlotPoint point);

// A label on the named axis.
void plot_name(const Plot *plot, double at, const char *name);
