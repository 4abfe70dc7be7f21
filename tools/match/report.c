#include "match/report.h"

#include <inttypes.h>

#include "base/compiler.h"

Summary summary_of(const Plan *plan, const Standings *standings, bool is_complete) {
    Summary summary = {.plan = plan, .standings = standings, .games = tally_games(&standings->first_seat)};
    summary.player_count = standings_players(standings, false, summary.listed);
    standings_players(standings, true, summary.ranked);
    summary.first = standings_total(standings, summary.listed[0]);
    if (plan->has_sprt) summary.sprt = sprt_state(&plan->sprt, &summary.first.pairs);
    // A share such as 0.55 is not exact in binary, and a score equal to it must pass.
    summary.reaches_least_score =
        tally_games(&summary.first) && tally_score(&summary.first) >= plan->least_score - 1e-9;
    summary.is_complete = is_complete;
    summary.has_passed = is_complete && (!plan->has_sprt || summary.sprt.verdict == SPRT_H1) &&
                         (!plan->has_least_score || summary.reaches_least_score);
    return summary;
}

const char *summary_name(const Summary *summary, int slot) {
    return summary->standings->players[slot].name;
}

void report_rating(Text *text, const Pairs *pairs) {
    Rating rating = rating_of(pairs);
    if (!rating.is_known) {
        text_add(text, "Elo: unknown until a pair of games is complete");
        return;
    }
    text_format(text, "Elo: %.2f +/- %.2f, nElo: %.2f +/- %.2f, LOS: %.2f%%%s", rating.elo, rating.elo_error,
                rating.normalized_elo, rating.normalized_error, 100 * rating.superiority,
                rating.is_rough ? " (rough: the pairs are few or alike)" : "");
}

void report_sprt(Text *text, const Summary *summary) {
    const Sprt *sprt = &summary->plan->sprt;
    text_format(text, "SPRT: LLR %.2f (%.2f, %.2f), %s Elo [%g, %g]: %s", summary->sprt.ratio,
                summary->sprt.lower, summary->sprt.upper, sprt_model_name(sprt->model), sprt->elo0,
                sprt->elo1, sprt_verdict_name(summary->sprt.verdict));
}

void report_least_score(Text *text, const Summary *summary) {
    text_format(text, "Least score of %g%%: %s", summary->plan->least_score,
                summary->reaches_least_score ? "reached" : "missed");
}

static void add_tally(Text *text, const Tally *tally) {
    text_format(text, "%" PRId64 " - %" PRId64 " - %" PRId64 " [%.2f%%] %" PRId64 " games\n", tally->wins,
                tally->losses, tally->draws, tally_score(tally), tally_games(tally));
}

static void add_duel(Text *text, const Summary *summary) {
    text_format(text, "Score of %s vs %s on %s: ", summary_name(summary, summary->listed[0]),
                summary_name(summary, summary->listed[1]), summary->standings->variant);
    add_tally(text, &summary->first);
    report_rating(text, &summary->first.pairs);
    text_add(text, "\nPairs [LL, LD, WL+DD, WD, WW]: ");
    for (int kind = 0; kind < PAIR_KINDS; kind++)
        text_format(text, "%s%" PRId64, kind ? ", " : "[", summary->first.pairs.counts[kind]);
    text_add(text, "]\n");
}

static int count_characters(const char *string) {
    int count = 0;
    for (; *string; string++) count += (*string & 0xC0) != 0x80;
    return count;
}

static void add_score_cell(Text *text, const Tally *tally) {
    if (tally_games(tally))
        text_format(text, " %6.1f", tally_score(tally));
    else
        text_format(text, " %6s", "-");
}

static void add_crosstable(Text *text, const Summary *summary) {
    int width = count_characters("Name");
    for (int i = 0; i < summary->player_count; i++)
        width = max_int(width, count_characters(summary_name(summary, summary->ranked[i])));
    text_format(text, "Crosstable on %s, in percent, with Elo against the field\n",
                summary->standings->variant);
    text_format(text, "%2s %-*s %8s %7s %8s %6s ", "#", width, "Name", "Elo", "+/-", "Games", "Score");
    for (int i = 0; i < summary->player_count; i++) text_format(text, " %6d", i + 1);
    for (int i = 0; i < summary->player_count; i++) {
        int slot = summary->ranked[i];
        const char *name = summary_name(summary, slot);
        Tally total = standings_total(summary->standings, slot);
        Rating rating = rating_of(&total.pairs);
        text_format(text, "\n%2d %s%*s", i + 1, name, width - count_characters(name), "");
        if (rating.is_known)
            text_format(text, " %8.2f %7.2f", rating.elo, rating.elo_error);
        else
            text_format(text, " %8s %7s", "-", "-");
        text_format(text, " %8" PRId64, tally_games(&total));
        add_score_cell(text, &total);
        text_add(text, " ");
        for (int n = 0; n < summary->player_count; n++)
            add_score_cell(text, &summary->standings->tallies[slot][summary->ranked[n]]);
    }
    text_add(text, "\n");
}

static void add_player(Text *text, const Player *player) {
    text_format(text, "%s lost", player->name);
    for (int ending = 0; ending < END_KINDS; ending++)
        if (ending <= END_TIME || player->losses[ending])
            text_format(text, "%s %" PRId64 " %s", ending ? "," : "", player->losses[ending],
                        ending_names((Ending)ending)->label);
    if (player->scored_moves)
        text_format(text, "; mean depth %.1f", (double)player->depth_sum / (double)player->scored_moves);
    if (player->timed_moves)
        text_format(text, "; %.2f ms a move, at most %.2f",
                    (double)player->time_sum_us / (double)player->timed_moves / 1e3,
                    (double)player->longest_us / 1e3);
    text_add(text, "\n");
}

void report_text(Text *text, const Summary *summary) {
    if (summary->games) {
        (summary->player_count == 2 ? add_duel : add_crosstable)(text, summary);
        text_add(text, "First seat: ");
        add_tally(text, &summary->standings->first_seat);
        for (int i = 0; i < summary->player_count; i++)
            add_player(text, &summary->standings->players[summary->listed[i]]);
    } else {
        text_add(text, "No games.\n");
    }
    if (summary->plan->has_sprt) {
        report_sprt(text, summary);
        text_add(text, "\n");
    }
    if (summary->plan->has_least_score) {
        report_least_score(text, summary);
        text_add(text, "\n");
    }
}
