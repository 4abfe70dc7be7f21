// Temporal-difference learning, TD(λ), of the size of proofs.
//
// A position's label is backed up from what the network says of its children, as df-pn would: a disproof
// costs the sum of the children's proofs, and a proof costs the cheapest disproof, allowing for the chance
// that it fails. One child is then visited, and its own label corrects the network's by a share λ of the
// difference. Small positions are really solved, which anchors the rest. So a proof of 10¹² nodes gets a
// label in microseconds.
//
// R. S. Sutton, "Learning to Predict by the Methods of Temporal Differences", Machine Learning 3, 1988. For
// learned proof costs, see Wu, Shih, Wei, Tsai, Hsu and Wu, "AlphaZero-based Proof Cost Network to Aid Game
// Solving", ICLR 2022.
#include "train/label_cost.h"

#include <math.h>

#include "engine/bare_solver.h"

static const float lambda = 0.7F;

// In doublings: what other moves add to a proof, always and for the chance that the likeliest fails. They are
// set so that the forecasts match real solves.
static const float least_overhead = 0.25F, overhead_of_doubt = 2.5F;

// The best child's chance is that of a player who always takes the likeliest move, and so errs at every ply.
// Backed up as it is, it fades to even odds within twenty plies. So each ply scales the log-odds up.
static const float sharpening = 1.25F, most_log_odds = 6;

// What one pass of the network costs, in nodes.
static const float network_nodes = 30;

typedef struct {
    Engine *engine;
    Random *random;
    int64_t solve_nodes;
    CostExample *examples;
    int count;
} Descent;

// ProofCosts in natural log-odds and in doublings.
typedef struct {
    float log_odds, proof, disproof;
} Forecast;

static Forecast forecast_of(ProofCosts costs) {
    return (Forecast){(float)costs.log_odds / OUTPUT_ONE, (float)costs.log_proof / COST_DOUBLING,
                      (float)costs.log_disproof / COST_DOUBLING};
}

static float logistic(float log_odds) {
    return 1 / (1 + expf(-log_odds));
}

// -log2 of the chance that the side to move loses.
static float loss_surprise(float log_odds) {
    return log2f(1 + expf(log_odds));
}

// log2 of the disproof number that df-pn would start from.
static float price_of(Forecast child) {
    return child.disproof + loss_surprise(child.log_odds);
}

static float least_log_odds(const Forecast *children, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) least = fminf(least, children[i].log_odds);
    return least;
}

// Draws a child about as often as df-pn would be below it: the winner's cheapest moves, and the loser's in
// proportion to their cost.
static int sample_child(Random *random, const Forecast *children, int count, bool wins) {
    const float exploration = 0.06F, greed = 1.5F;
    if (random_unit(random) < exploration) return random_below(random, count);
    double weights[MAX_SQUARES], left = 0;
    for (int i = 0; i < count; i++)
        left += weights[i] = exp2((double)(wins ? -greed * price_of(children[i]) : children[i].proof));
    left *= random_unit(random);
    for (int i = 0; i < count - 1; i++)
        if ((left -= weights[i]) < 0) return i;
    return count - 1;
}

// Moves a forecast towards a label. A cost moves less where the label makes its result less likely.
static Forecast corrected(Forecast forecast, CostLabel label) {
    const float least_chance = 1e-4F;
    float chance = logistic(forecast.log_odds);
    chance = fminf(fmaxf(chance + lambda * (label.chance - chance), least_chance), 1 - least_chance);
    float proof_share = lambda * sqrtf(fminf(label.chance / chance, 1)),
          disproof_share = lambda * sqrtf(fminf((1 - label.chance) / (1 - chance), 1));
    return (Forecast){logf(chance / (1 - chance)),
                      forecast.proof + proof_share * (label.proof - forecast.proof),
                      forecast.disproof + disproof_share * (label.disproof - forecast.disproof)};
}

// `nodes` is the cost of the expansion itself.
static CostLabel back_up(const Forecast *children, int count, float nodes) {
    float least = least_log_odds(children, count), cheapest = INFINITY, sum = nodes;
    for (int i = 0; i < count; i++) {
        cheapest = fminf(cheapest, price_of(children[i]));
        sum += exp2f(children[i].proof);
    }
    float log_odds = fminf(fmaxf(-sharpening * least, -most_log_odds), most_log_odds);
    float overhead = least_overhead + overhead_of_doubt * fminf(logistic(least), 0.5F);
    return (CostLabel){logistic(log_odds), log2f(nodes + exp2f(cheapest - loss_surprise(least) + overhead)),
                       log2f(sum)};
}

static float likely_cost(Forecast forecast) {
    return forecast.log_odds > 0 ? forecast.proof : forecast.disproof;
}

// The forecasts of the children that are open, and where each stands in the expansion.
typedef struct {
    Expansion expansion;
    int count, index[MAX_SQUARES];
    Forecast forecasts[MAX_SQUARES];
} Children;

// False where that decides the position, which then gets its label.
static bool expand(const Descent *descent, const Position *position, Children *children, CostLabel *label) {
    const Expansion *expansion = &children->expansion;
    engine_expand(descent->engine, position, &children->expansion);
    *label = (CostLabel){expansion->parent.verdict == VERDICT_PROVEN, 2, log2f((float)expansion->count + 1)};
    children->count = 0;
    if (expansion->parent.verdict != VERDICT_UNKNOWN) return false;
    for (int i = 0; i < expansion->count; i++) {
        if (expansion->children[i].verdict != VERDICT_UNKNOWN) continue;
        children->index[children->count] = i;
        children->forecasts[children->count++] = forecast_of(expansion->children[i].costs);
    }
    return true;
}

static CostLabel backed_up(const Children *children) {
    return back_up(children->forecasts, children->count, (float)children->expansion.count + network_nodes);
}

// Solves a position that seems small, and looks one ply ahead in any other.
static CostLabel label_briefly(const Descent *descent, const Position *position, Forecast forecast) {
    enum { OVERRUN = 4 };
    ProofAttempt attempt = {.wins = VERDICT_UNKNOWN, .nodes = 1};
    if (exp2f(likely_cost(forecast)) < (float)descent->solve_nodes)
        attempt = engine_try_depth_first(descent->engine, position, OVERRUN * (uint64_t)descent->solve_nodes,
                                         random_next(descent->random));
    float spent = log2f((float)attempt.nodes);
    if (attempt.wins != VERDICT_UNKNOWN) return (CostLabel){attempt.wins == VERDICT_PROVEN, spent, spent};
    Children children;
    CostLabel label;
    if (expand(descent, position, &children, &label)) label = backed_up(&children);
    return (CostLabel){label.chance, fmaxf(label.proof, spent), fmaxf(label.disproof, spent)};
}

static void add_label(CostExample *example, Move move, CostLabel label) {
    if (example->count == MAX_LABELS) return;
    example->moves[example->count] = move;
    example->labels[example->count++] = label;
}

// Labels the moves but the chosen one, or a sample of them that favours the cheapest wins, and corrects their
// forecasts.
static void label_siblings(const Descent *descent, Children *children, int chosen, CostExample *example) {
    const float close = 1.5F; // In doublings.
    const Expansion *expansion = &children->expansion;
    float cheapest = INFINITY;
    for (int i = 0; i < children->count; i++) cheapest = fminf(cheapest, price_of(children->forecasts[i]));
    int first = random_below(descent->random, children->count);
    for (int step = 0; step < children->count && example->count < MAX_LABELS - 1; step++) {
        int i = (first + step) % children->count;
        Forecast *forecast = &children->forecasts[i];
        if (i == chosen || (price_of(*forecast) > cheapest + close &&
                            random_below(descent->random, children->count) >= MAX_LABELS / 2))
            continue;
        CostLabel label =
            label_briefly(descent, &expansion->children[children->index[i]].simplified, *forecast);
        add_label(example, expansion->moves[children->index[i]], label);
        *forecast = corrected(*forecast, label);
    }
    for (int i = 0; i < expansion->count && example->count < MAX_LABELS - 1; i++)
        if (expansion->children[i].verdict != VERDICT_UNKNOWN)
            add_label(example, expansion->moves[i], (CostLabel){.chance = 1});
}

static CostLabel visit(Descent *descent, const Position *position, Forecast forecast) {
    // Past this many doublings no solve is in reach, so only one position in SPARSE becomes an example.
    enum { MOST_DOUBLINGS = 36, SPARSE = 4 };
    Children children;
    const Expansion *expansion = &children.expansion;
    CostExample example = {.position = *position};
    CostLabel label;
    if (expand(descent, position, &children, &label)) {
        Forecast *forecasts = children.forecasts;
        bool wins = random_unit(descent->random) < logistic(-2 * least_log_odds(forecasts, children.count));
        int chosen = sample_child(descent->random, forecasts, children.count, wins);
        Forecast before = forecasts[chosen];
        const Position *next = &expansion->children[children.index[chosen]].simplified;
        bool is_small = exp2f(likely_cost(before)) < (float)descent->solve_nodes;
        if (is_small) label = label_briefly(descent, next, before);
        if (!is_small ||
            exp2f(label.chance > 0.5F ? label.proof : label.disproof) >= (float)descent->solve_nodes) {
            CostLabel deeper = visit(descent, next, before);
            if (!is_small || (label.chance > 0 && label.chance < 1)) label = deeper;
        }
        add_label(&example, expansion->moves[children.index[chosen]], label);
        forecasts[chosen] = corrected(before, label);
        if (likely_cost(forecast) > MOST_DOUBLINGS && random_below(descent->random, SPARSE) > 0)
            return backed_up(&children);
        label_siblings(descent, &children, chosen, &example);
        label = backed_up(&children);
    } else if (label.chance > 0) {
        add_label(&example, expansion->moves[expansion->count - 1], (CostLabel){0});
    }
    add_label(&example, MOVE_NONE, label);
    descent->examples[descent->count++] = example;
    return label;
}

// Now and then with closed squares, or on a smaller board, since a built-in network serves those too.
static Position random_board(const Variant *variant, Random *random) {
    enum { BOARDS = 16, SMALLER = 5, WITH_HOLES = 2, MOST_HOLES = 10 };
    Position position = position_start(variant);
    int choice = random_below(random, BOARDS);
    if (choice >= SMALLER + WITH_HOLES) return position;
    Diagram diagram = position_diagram(variant, &position);
    bool is_smaller = choice < SMALLER;
    int squares = diagram.width * diagram.height,
        holes = is_smaller ? 0 : 1 + random_below(random, MOST_HOLES);
    int width = diagram.width - (is_smaller ? random_below(random, 2 * diagram.width / 5 + 1) : 0),
        height = diagram.height - (is_smaller ? random_below(random, 2 * diagram.height / 5 + 1) : 0);
    for (int i = 0; i < squares; i++)
        if (diagram.cells[i] == CELL_EMPTY && (i % diagram.width >= width || i / diagram.width >= height ||
                                               random_below(random, squares) < holes))
            diagram.cells[i] = CELL_BLOCKED;
    char fen[FEN_SIZE];
    diagram_format(&diagram, fen);
    Position changed;
    return position_parse(variant, fen, &changed, NULL, &(Error){0}) ? changed : position;
}

static Position random_opening(const Variant *variant, Random *random) {
    enum { RANDOM_PLIES = 2, STARTS = 16 }; // One start in STARTS has each smaller number of plies.
    Position position = random_board(variant, random);
    for (int plies = min_int(random_below(random, STARTS), RANDOM_PLIES); plies > 0; plies--) {
        MoveList moves;
        position_moves(variant, &position, &moves);
        if (moves.count == 0) break;
        position = position_after(variant, &position, moves.moves[random_below(random, moves.count)]);
    }
    return position;
}

int label_for_cost(Engine *engine, const Position *start, Random *random, int64_t solve_nodes,
                   CostExample examples[MAX_GAME_PLIES]) {
    Position position = start ? *start : random_opening(engine_variant(engine), random);
    Descent descent = {engine, random, solve_nodes, examples, 0};
    MoveList moves;
    if (engine_candidates(engine, &position, &moves)) visit(&descent, &position, (Forecast){0});
    return descent.count;
}
