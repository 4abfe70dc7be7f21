// The HTML report: one page, with charts as inline SVG, no script and nothing to fetch.
#include <inttypes.h>

#include "common/escape.h"
#include "match/report.h"

static const char page_head[] = REPORT_HTML_BEGINNING
    "--mark: #2563b0; --limit: #b4442e }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --ink: #e2e6ee; --faint: #39404d; --mark: #74aef5; --limit: #f08c76 } }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 66rem; margin: 2rem auto;\n"
    "  padding: 0 1rem } h1, p, figure, .name { overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.5rem; line-height: 1.25 } h2 { font-size: 1.1rem; margin-top: 2rem }\n"
    "p { margin: .2rem 0 } .scroll { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .3rem .7rem; text-align: right; border-bottom: 1px solid var(--faint) }\n"
    "th:first-child { text-align: left; padding-left: 0 }\n"
    "td { white-space: nowrap } .name { min-width: 6rem }\n"
    "@media (max-width: 30rem) { th, td { padding: .3rem; font-size: 13px } }\n"
    ".plots { display: grid; gap: 1.5rem; margin-top: 2rem;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)) }\n"
    "figure { margin: 0 } figcaption { font-weight: 600 }\n"
    "text { font-size: 12px; fill: var(--ink) } rect, circle { fill: var(--mark) }\n"
    "polyline { fill: none } .grid { stroke: var(--faint) } .zero { stroke: var(--ink) }\n"
    ".curve { stroke: var(--mark); stroke-width: 2 } .band { fill: var(--mark); opacity: .2 }\n"
    ".limit { stroke: var(--limit); stroke-dasharray: 5 4 }\n"
    "</style>\n";

static void add_match_result(Text *text, const Summary *summary) {
    const Stats *stats = &summary->totals[summary->ranked[0]];
    bool is_tie = stats->wins == stats->losses;
    escape_html(text, summary_name(summary, summary->ranked[0]));
    if (summary->is_complete)
        text_add(text, is_tie ? " tied with " : " beat ");
    else
        text_add(text, is_tie ? " is level with " : " leads ");
    escape_html(text, summary_name(summary, summary->ranked[1]));
    text_format(text, " %" PRId64 "&ndash;%" PRId64, stats->wins, stats->losses);
    if (stats->draws)
        text_format(text, " with %" PRId64 " draw%s", stats->draws, stats->draws > 1 ? "s" : "");
}

// Names all who share the best score, and the next player.
static void add_tournament_result(Text *text, const Summary *summary) {
    double best = stats_score(&summary->totals[summary->ranked[0]]);
    for (int i = 0; i < summary->player_count; i++) {
        const Stats *stats = &summary->totals[summary->ranked[i]];
        if (!stats_games(stats)) break;
        bool is_behind = stats_score(stats) < best;
        if (is_behind) text_format(text, " scored %.1f%%, ahead of ", best);
        if (!is_behind && i) text_add(text, " and ");
        escape_html(text, summary_name(summary, summary->ranked[i]));
        if (!is_behind) continue;
        text_format(text, " with %.1f%%", stats_score(stats));
        return;
    }
    text_format(text, " tied with %.1f%%", best);
}

static void add_title(Text *text, const Summary *summary) {
    if (summary->games)
        (summary->player_count == 2 ? add_match_result : add_tournament_result)(text, summary);
    else
        text_add(text, "No games");
    if (summary->standings->variant[0]) text_add(text, " on ");
    escape_html(text, summary->standings->variant);
}

static void add_headlines(Text *text, const Summary *summary) {
    if (summary->games && summary->player_count == 2) {
        int leader = summary->ranked[0];
        text_add(text, "<p>");
        escape_html(text, summary_name(summary, leader));
        text_format(text, " scored %.1f%%. ", stats_score(&summary->totals[leader]));
        report_rating(text, &summary->totals[leader].pairs);
        text_add(text, "\n");
    }
    if (summary->config->has_sprt || summary->config->has_min_score) {
        text_add(text, "<p>Tests of ");
        escape_html(text, summary_name(summary, summary->listed[0]));
        text_add(text, ":\n");
        report_tests(text, summary, "<p>", "\n");
    }
    text_format(text, "<p>%" PRId64 " games%s.", summary->games,
                summary->is_complete ? "" : " of an unfinished match");
    if (summary->games)
        text_format(text, " The first seat scored %.1f%%. Errors are 95%% intervals, from pairs of games.",
                    stats_score(&summary->standings->white));
    text_add(text, "\n");
}

static void add_name_cell(Text *text, const char *tags, const char *name) {
    text_add(text, tags);
    escape_html(text, name);
}

static void add_score_cell(Text *text, const Stats *stats) {
    text_add(text, "<td>");
    if (stats_games(stats)) text_format(text, "%.1f%%", stats_score(stats));
}

static void add_crosstable(Text *text, const Summary *summary) {
    text_add(text, "<h2>Results</h2>\n<div class=\"scroll\"><table>\n"
                   "<tr><th>Name<th>Score<th>Won<th>Drawn<th>Lost<th>Elo against the field");
    int columns = summary->player_count > 2 ? summary->player_count : 0;
    for (int n = 0; n < columns; n++)
        add_name_cell(text, "<th class=\"name\">", summary_name(summary, summary->ranked[n]));
    for (int i = 0; i < summary->player_count; i++) {
        int slot = summary->ranked[i];
        Stats total = summary->totals[slot];
        Rating rating = rating_of(&total.pairs);
        add_name_cell(text, "\n<tr><th class=\"name\">", summary_name(summary, slot));
        add_score_cell(text, &total);
        text_format(text, "<td>%" PRId64 "<td>%" PRId64 "<td>%" PRId64, total.wins, total.draws,
                    total.losses);
        text_add(text, "<td>");
        if (rating.is_known) text_format(text, "%.2f &plusmn; %.2f", rating.elo, rating.elo_error);
        for (int n = 0; n < columns; n++)
            add_score_cell(text, &summary->standings->stats[slot][summary->ranked[n]]);
    }
    text_add(text, "\n</table></div>\n");
}

static void add_losses(Text *text, const Summary *summary) {
    text_add(text, "<h2>Losses and effort</h2>\n<div class=\"scroll\"><table>\n<tr><th>Name");
    for (int kind = 0; kind < TERM_KINDS; kind++) add_name_cell(text, "<th>", termination_names[kind].label);
    text_add(text, "<th>mean depth<th>ms a move");
    for (int i = 0; i < summary->player_count; i++) {
        const PlayerStats *player = &summary->standings->players[summary->ranked[i]];
        add_name_cell(text, "\n<tr><th class=\"name\">", player->name);
        for (int kind = 0; kind < TERM_KINDS; kind++) text_format(text, "<td>%" PRId64, player->losses[kind]);
        text_add(text, "<td>");
        if (player->scored_moves)
            text_format(text, "%.1f", (double)player->depth_sum / (double)player->scored_moves);
        text_add(text, "<td>");
        if (player->timed_moves)
            text_format(text, "%.2f", (double)player->time_sum_us / (double)player->timed_moves / 1e3);
    }
    text_add(text, "\n</table></div>\n");
}

void report_html(Text *text, const Summary *summary) {
    text_format(text, "%s<title>", page_head);
    add_title(text, summary);
    text_add(text, "</title>\n<h1>");
    add_title(text, summary);
    text_add(text, "</h1>\n");
    add_headlines(text, summary);
    if (summary->games) {
        add_crosstable(text, summary);
        add_losses(text, summary);
        report_plots(text, summary);
    }
    text_add(text, "</html>\n");
}
