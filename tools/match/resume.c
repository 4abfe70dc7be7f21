#include "match/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/random.h"
#include "common/cli/program.h"
#include "match/records.h"
#include "match/schedule.h"

// Stored matches have this in their MatchId where timemargin= was not given.
enum { UNSET_MARGIN_US = 1000 * 1000 };

// Changing this text would keep stored matches from resuming.
static void describe_engine(Text *text, const EngineConfig *engine) {
    const TimeControl *control = &engine->control;
    const UciSetup *setup = &engine->setup;
    text_format(text, "%s\n%s\n%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n",
                engine->name, engine->given_command.data, control->depth, control->nodes, control->move_us,
                control->clock_us, control->increment_us, control->moves_per_clock);
    text_format(text, "%" PRId64 " %" PRId64 " %d %d\n",
                control->reserve_us ? UNSET_MARGIN_US : control->margin_us, control->timeout_us,
                setup->speaks_ugi, (int)setup->notation);
    for (const UciOption *option = setup->options; option < setup->options + setup->option_count; option++)
        if (!option->is_seed)
            text_format(text, "%.*s=%s\n", (int)option->name.length, option->name.start,
                        option->value ? option->value : "");
    for (int i = 0; i < setup->option_count; i++)
        if (setup->options[i].is_seed) text_add_word(text, setup->options[i].name);
}

MatchIdentity identity_of(const MatchConfig *config, const Openings *openings, const EngineFiles *files) {
    MatchIdentity identity = {0};
    Text text = {0};
    uint64_t reserves = 0;
    for (int i = 0; i < config->engine_count; i++) {
        describe_engine(&text, &config->engines[i]);
        reserves = mix64(reserves + (uint64_t)config->engines[i].control.reserve_us + 1);
        identity.programs = engine_files_hash(&files[i], identity.programs);
        if (files[i].changed > identity.changed) identity.changed = files[i].changed;
    }
    identity.settings_id = hash_word(openings_hash(openings), word_of(text_string(&text))) | 1;
    identity.match_id = mix64(identity.settings_id ^ identity.programs ^ reserves) | 1;
    text_free(&text);
    return identity;
}

typedef struct {
    const MatchConfig *config;
    const MatchIdentity *identity;
    Standings *standings, *early;               // The games under `match_id`, and those under `settings_id`.
    int64_t games;                              // Of any match.
    bool has_same_programs, has_other_programs; // By the tags of the games under `settings_id`.
    char early_date[sizeof "2000.01.01"];       // Of the last of those games.
    bool ends_early;                            // Whether the file's last game is one of them.
} Resumption;

static bool resume_game(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                        Error *error) {
    Resumption *found = context;
    GameId id = record_game_id(record);
    bool is_early = id.match_id == found->identity->settings_id;
    found->games++;
    found->ends_early = is_early;
    if (is_early) word_copy(word_of(pgn_tag(record, "Date")), found->early_date, sizeof found->early_date);
    if ((!is_early && id.match_id != found->identity->match_id) || record->result == PGN_UNFINISHED)
        return true;
    const char *programs = pgn_tag(record, PROGRAMS_TAG);
    if (is_early && *programs) {
        bool is_same = strtoull(programs, NULL, 16) == found->identity->programs;
        found->has_same_programs |= is_same;
        found->has_other_programs |= !is_same;
    }
    Standings *standings = is_early ? found->early : found->standings;
    Termination termination;
    if (!record_resolve(record, standings, &id, &termination, error)) return false;
    if (standings->slot_count > found->config->engine_count)
        return fail(error, "a player's name is not of this match");
    if (schedule_holds(found->config, &id) && !standings_has(standings, &id))
        standings_add(standings, &id, record, termination);
    return true;
}

// A record has only its day. The file's own time is finer, but a copy or a later game renews it.
static bool programs_are_older(const Resumption *found, time_t last_written) {
    char date[sizeof found->early_date] = "";
    strftime(date, sizeof date, "%Y.%m.%d", gmtime_r(&found->identity->changed, &(struct tm){0}));
    int order = strcmp(date, found->early_date);
    return order < 0 || (order == 0 && found->ends_early && found->identity->changed < last_written);
}

// Games with no Programs tag go with the programs that first add to their match. A verdict that rests on such
// games alone is not given to a program that is newer than they are.
static bool continues_early_match(const Resumption *found, time_t last_written) {
    if (stats_games(&found->standings->white) || !stats_games(&found->early->white) ||
        found->has_other_programs)
        return false;
    return found->has_same_programs || programs_are_older(found, last_written) ||
           !schedule_is_over(found->config, found->early);
}

bool resume_match(const MatchConfig *config, MatchIdentity *identity, Standings *standings, PgnOut *pgnout,
                  Error *error) {
    const char *path = config->pgn_path;
    struct stat facts;
    time_t last_written = stat(path, &facts) == 0 ? facts.st_mtime : 0;
    Resumption found = {config, identity, standings, .early = memory_or_exit(malloc(sizeof *standings))};
    *found.early = *standings;
    char variant[VARIANT_NAME_SIZE]; // The standings rewrite their own copy.
    snprintf(variant, sizeof variant, "%s", standings->variant);
    bool is_open = pgnout_open(pgnout, &(RecordScan){path, variant, resume_game, &found}, error);
    if (is_open && continues_early_match(&found, last_written)) {
        *standings = *found.early;
        identity->match_id = identity->settings_id;
        if (!found.has_same_programs)
            program_warn("warning: the games in %s do not name their programs; if an engine has changed, use "
                         "a new file",
                         path);
    } else {
        standings_free(found.early);
    }
    free(found.early);
    int64_t played = stats_games(&standings->white);
    if (is_open && played) program_warn("resuming: %s holds %" PRId64 " games of this match", path, played);
    if (is_open && found.games > played)
        program_warn("%s holds %" PRId64
                     " games of other matches, builds or rounds; they stay, and are not counted",
                     path, found.games - played);
    return is_open;
}
