#include "prove/notice.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "common/escape.h"

enum { PROGRESS_INTERVAL_US = 5 * 1000 * 1000 };

void notice(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    char line[512];
    escape_plain(line, sizeof line, word_of(text_string(&text)));
    fprintf(stderr, "isolde-prove: %s\n", line);
    text_free(&text);
}

bool notice_is_due(int64_t *shown_us) {
    int64_t now = clock_us();
    if (now - *shown_us < PROGRESS_INTERVAL_US) return false;
    *shown_us = now;
    return true;
}

Duration notice_duration(double seconds) {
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
