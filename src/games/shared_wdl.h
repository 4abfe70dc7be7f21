// The WDL models that more than one game uses. Each is fitted to the game that it is named after, and
// borrowed by the others.
#pragma once

#define QUEEN_WDL                                                                                            \
    { .scale = 72 }
#define KNIGHT_WDL                                                                                           \
    { .scale = 77 }
#define QUARTO_WDL                                                                                           \
    { .scale = 108, .draw_margin = 170 }
