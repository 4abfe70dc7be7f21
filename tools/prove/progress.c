#include "prove/progress.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/compiler.h"

enum { PROGRESS_INTERVAL_US = 5 * 1000 * 1000 };

bool progress_is_due(int64_t *shown_us) {
    int64_t now = clock_us();
    if (now - *shown_us < PROGRESS_INTERVAL_US) return false;
    *shown_us = now;
    return true;
}

Duration format_duration(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= 2 * units[unit + 1].seconds) unit++;
    Duration duration;
    snprintf(duration.text, sizeof duration.text, "%.1f %s", seconds / units[unit].seconds, units[unit].name);
    return duration;
}
