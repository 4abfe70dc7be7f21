#include "harness/exhaustive.h"

#include <stdlib.h>

#include "base/text.h"

enum { MEMORY_SIZE = 1 << 17 };

typedef struct Remembered {
    uint64_t key;
    Outcome value;
    bool is_used;
} Remembered;

Exhaustive exhaustive_open(const Variant *variant) {
    return (Exhaustive){variant, memory_or_exit(calloc(MEMORY_SIZE, sizeof(Remembered)))};
}

void exhaustive_close(Exhaustive *exhaustive) {
    free(exhaustive->memory);
}

// Moves that leave fewer replies come first, which changes nothing but the time.
static void order(const Variant *variant, const Position *position, Move *moves, int count) {
    int replies[MAX_MOVES];
    for (int i = 0; i < count; i++) {
        Move move = moves[i], unused[MAX_MOVES];
        Position next = position_after(variant, position, move);
        int place = i, reply_count = variant->ops->moves(variant->rules, &next, unused);
        for (; place > 0 && replies[place - 1] > reply_count; place--) {
            replies[place] = replies[place - 1];
            moves[place] = moves[place - 1];
        }
        replies[place] = reply_count;
        moves[place] = move;
    }
}

Outcome exhaustive_value(Exhaustive *exhaustive, const Position *position) {
    const Variant *variant = exhaustive->variant;
    Move moves[MAX_MOVES];
    int count = variant->ops->moves(variant->rules, position, moves);
    if (count == 0) return position_outcome(variant, position);
    uint64_t key = variant->ops->key(position);
    Remembered *slot = &exhaustive->memory[key % MEMORY_SIZE];
    if (slot->is_used && slot->key == key) return slot->value;
    order(variant, position, moves, count);
    Outcome best = OUTCOME_LOSS;
    for (int i = 0; i < count && best != OUTCOME_WIN; i++) {
        Outcome value = exhaustive_move_value(exhaustive, position, moves[i]);
        if (value > best) best = value;
    }
    *slot = (Remembered){key, best, true};
    return best;
}

Outcome exhaustive_move_value(Exhaustive *exhaustive, const Position *position, Move move) {
    Position next = position_after(exhaustive->variant, position, move);
    return (Outcome)-exhaustive_value(exhaustive, &next);
}
