#include "protocol/review.h"

#include "engine/review.h"
#include "protocol/options.h"

enum { DEFAULT_REVIEW_MS = 10000 };

static bool read_movetime(const char *arguments, int64_t *movetime_ms, Error *error) {
    *movetime_ms = DEFAULT_REVIEW_MS;
    Word name = word_next(&arguments);
    if (!name.length) return true;
    if (!word_is(name, "movetime")) return fail(error, "expected movetime, not %s", word_quote(name).text);
    Word digits = word_next(&arguments);
    if (!digits.length) return fail(error, "a number must follow 'movetime'");
    if (!word_to_int(digits, movetime_ms))
        return fail(error, "movetime needs a whole number, not %s", word_quote(digits).text);
    return expect_no_more(arguments, error);
}

JobKind review_kind(const char *arguments) {
    int64_t movetime_ms;
    Error ignored;
    bool is_valid = read_movetime(arguments, &movetime_ms, &ignored);
    return (JobKind){.is_search = is_valid, .has_limit = is_valid};
}

static void print_done(Session *session) {
    output_line(&session->output, "info string review done");
}

bool run_review(Session *session, const char *arguments, Error *error) {
    int64_t movetime_ms;
    if (!read_movetime(arguments, &movetime_ms, error)) return false;
    const Game *game = session_game(session, error);
    if (!game) return false;
    options_check_eval_file(session);
    session_begin_search(session);
    Review review = review_empty();
    review_game(session->engine, movetime_ms, &session->job->signals, &review);
    Position position = game->start;
    for (int ply = 0; ply < game->ply_count; ply++) {
        text_format(&session->output.pending, "info string review %d", ply + 1);
        session_add_move(session, &position, game->moves[ply]);
        output_line(&session->output, " %s %s", outcome_name(review.outcomes[ply]),
                    outcome_name(outcome_reversed(review.outcomes[ply + 1])));
        position = position_after(game->variant, &position, game->moves[ply]);
    }
    print_done(session);
    return true;
}

void answer_rejected_review(Session *session) {
    print_done(session);
}
