#include "core/drawing.h"

void drawing_add(Text *text, const Diagram *diagram) {
    for (int rank = diagram->height - 1; rank >= 0; rank--) {
        text_format(text, "%2d ", rank + 1);
        for (int file = 0; file < diagram->width; file++)
            text_format(text, " %c", diagram->cells[rank * diagram->width + file]);
        text_add(text, "\n");
    }
    text_add(text, "   ");
    for (int file = 0; file < diagram->width; file++) text_format(text, " %c", 'a' + file);
    if (diagram->pocket[0]) text_format(text, "   in hand: %s", diagram->pocket);
    text_add(text, "\n\n");
}
