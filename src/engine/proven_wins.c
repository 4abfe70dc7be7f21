#include "engine/proven_wins.h"

void proven_wins_record(ProvenWins *proven_wins, const Variant *variant, const Position *root,
                        const Line *best) {
    if (!score_is_decisive(best->score) || best->length == 0) return;
    Position lost = best->score > 0 ? position_after(variant, root, best->moves[0]) : *root;
    int side = position_side(variant, &lost);
    Position *kept = proven_wins->lost[side];
    if (proven_wins->count[side] > 0 && variant->ops->key(kept) == variant->ops->key(&lost)) return;
    proven_wins->count[side] = min_int(proven_wins->count[side] + 1, PROVEN_WINS_KEPT);
    for (int i = PROVEN_WINS_KEPT - 1; i > 0; i--) kept[i] = kept[i - 1];
    kept[0] = lost;
}

bool proven_wins_cover(const ProvenWins *proven_wins, const Variant *variant, const Position *position) {
    int loser = !position_side(variant, position);
    for (int i = 0; i < proven_wins->count[loser]; i++)
        if (position_leads_to(variant, &proven_wins->lost[loser][i], position)) return true;
    return false;
}
