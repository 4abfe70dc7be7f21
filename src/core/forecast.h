// What a score says of the result, as UCI_ShowWDL reports it.
#pragma once

// The chance to win is the logistic function of (score - draw_margin) / scale, and the chance to lose that of
// (-score - draw_margin) / scale. tools/experiments/wdl.py fits both numbers to games.
typedef struct {
    int scale, draw_margin;
} ForecastModel;

// In thousandths, which sum to 1000. Only a proven score gets all of them.
typedef struct {
    int win, draw, loss;
} Forecast;

Forecast forecast_of(ForecastModel model, int score);
