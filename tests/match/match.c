// The referee with sound engines: its flags, its records and its reports.
#include <signal.h>
#include <string.h>

#include "base/compiler.h"
#include "common/uci/uci.h"
#include "engine/registry.h"
#include "harness/scratch.h"

#define EACH "$MATCH -variant queen5x5 -each cmd=$ENGINE option.Hash=1 "
#define TWO EACH "-engine name=deep depth=4 -engine name=shallow depth=1 "
#define THREE TWO "-engine name=dice depth=1 option.Algorithm=random option.Seed={seed} "
// The columns that do not depend on the clock.
#define RESULTS " -csv - 2>/dev/null | cut -d, -f1-25"

TEST(every_variant_is_refereed_in_both_protocols) {
    Text names = {0};
    int count = 0;
    for (; variant_common_name(count); count++) text_format(&names, " %s", variant_common_name(count));
    Run run = scratch_run(
        "for name in %s; do $MATCH -variant $name -each cmd=$ENGINE depth=1 option.Hash=1 -engine "
        "-engine proto=ugi -rounds 1 -pgnout $name.pgn >/dev/null; done; cat *.pgn >all; "
        "$MATCH -pgnin all",
        names.data);
    text_free(&names);
    CHECK_INT(run.status, 0);
    CHECK_INT(count_lines(run.output, "isolde-match:"),
              count_lines(run.output, "isolde-match: the games are of several"));
    CHECK_INT(count_lines(scratch_read("all"), "[Termination \"normal\"]"), 2 * count);
}

TEST(engines_are_sent_their_options_limits_and_clocks) {
    scratch_write("one.epd", "startpos moves a1 c3\n");
    const char *match =
        "rm -f heard; $MATCH -variant knight5x5 -rounds 1 -openings file=one.epd -engine cmd=\"$MOCK none\"";
    scratch_run("%s 'option.Clear Hash' option.VariantPath=v option.hash=2 tc=2/1:00+0.5 depth=2 "
                "-engine cmd=$ENGINE -each option.Hash=1 tc=30 depth=1",
                match);
    const char *heard = scratch_read("heard");
    CHECK_CONTAINS(heard,
                   "uci\nsetoption name VariantPath value v\nsetoption name UCI_Variant value knight5x5\n"
                   "setoption name Clear Hash\nsetoption name hash value 2\nisready\nucinewgame\nisready\n"
                   "position fen 5/5/2n2/5/N4 w - - 0 2\n"
                   "go wtime 60000 btime 30000 winc 500 binc 0 movestogo 2 depth 2\n");
    CHECK_CONTAINS(find_line(heard, "position", 1), ",");
    CHECK_INT(number_after(find_line(heard, "go", 1), "movestogo"), 1);
    CHECK(number_after(find_line(heard, "go", 1), "wtime") < 60500);
    CHECK(number_after(find_line(heard, "go", 2), "wtime") > 61000);

    scratch_run("%s proto=ugi st=0.025 nodes=50 -engine cmd=$ENGINE depth=1 -each timemargin=60000", match);
    heard = scratch_read("heard");
    CHECK_CONTAINS(heard, "uginewgame\n");
    CHECK_TEXT(find_line(heard, "go", 0), "go movetime 25 nodes 50");
    CHECK(!strchr(heard, ','));
}

TEST(the_note_is_from_the_last_scored_first_line) {
    MoveNote note = {0};
    uci_read_info("depth 7 seldepth 9 multipv 1 score mate -3 nodes 5 pv a1 cp 1", &note);
    uci_read_info("depth 7 multipv 2 score cp 4", &note);
    uci_read_info("depth 8 currmove a1", &note);
    uci_read_info("string depth 9 score cp 5", &note);
    CHECK(note.kind == NOTE_MATE && note.score == -3 && note.depth == 7);
}

TEST(a_bound_is_not_recorded_as_a_score) {
    const char *const bounds[] = {"depth 9 score mate 10 lowerbound pv a1",
                                  "depth 9 score mate -2 upperbound", "score cp 50 upperbound depth 9",
                                  "depth 9 score lowerbound cp 50"};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        MoveNote note = {0};
        uci_read_info(bounds[i], &note);
        CHECK_INT(note.kind, NOTE_UNSCORED);
        uci_read_info("depth 8 score cp 12 string no lowerbound", &note);
        uci_read_info(bounds[i], &note);
        CHECK(note.kind == NOTE_CP && note.score == 12 && note.depth == 8);
    }
}

TEST(cmd_is_a_path_from_dir_or_else_a_shell_command) {
    scratch_write("start",
                  "#!/bin/sh\necho \"${PWD##*/}:$*\" >\"$SCRATCH/started\"; exec \"$SCRATCH/isolde\"\n");
    scratch_run(
        "chmod +x start; mkdir -p 'sp/eng 2' ./-x; ln -s /usr/bin/false sp/eng; cp start 'my engine'\n"
        "for to in 'sp/eng 2/e' sp/e sp/false \"sp/it's (new)\" ./-x/e; do cp start \"$to\"; done");
    const char *const cases[][2] = {
        {"dir=sp 'cmd=./eng 2/e'", "sp:\n"},     {"dir=sp cmd=e 'args=a b'", "sp:a b\n"},
        {"dir=sp/ cmd=false", "sp:\n"},          {"dir=sp \"cmd=it's (new)\" arg=a", "sp:a\n"},
        {"'dir=sp/eng 2' cmd=../e", "eng 2:\n"}, {"dir=-x \"cmd=$PWD/sp/eng 2/e\"", "-x:\n"},
        {"'cmd=sp/eng 2/e' arg=a", ":a\n"},      {"'cmd=my engine' arg=b", ":b\n"},
        {"dir=sp 'cmd=./e a'", "sp:a\n"},        {"dir=sp cmd=sh arg=e", "sp:\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        CHECK_INT(scratch_run("rm -f started; " TWO "%s -rounds 0", cases[i][0]).status, 0);
        CHECK_CONTAINS(scratch_read("started"), cases[i][1]);
    }
}

TEST(bad_flags_are_named) {
    const char *const cases[][2] = {
        {"-round 5", "-round: no such flag"},
        {"-resign movecount=3 score=600", "-resign: there is no adjudication"},
        {"-rounds many", "not 'many'"},
        {"-rounds 5 6", "unexpected '6'"},
        {"-games 4", "every opening is played twice"},
        {"-each st=100ms", "the unit is seconds"},
        {"-each tc=0", "no time"},
        {"-each dept=3", "'dept=3': no such setting"},
        {"-engine name=idle", "engine 3: it needs a limit"},
        {"-variant chess", "unknown variant 'chess'"},
        {"-sprt elo0=5 elo1=0", "elo0 must be below elo1"},
        {"-shard 3/2", "K from 1 to N"},
        {"-shard 1/2 -sprt", "when merging"},
        {"-openings file=absent", "cannot read absent"},
        {"-pgnout file=/dev/null/x", "cannot write /dev/null/x"},
        {"-html /dev/null/x", "cannot write /dev/null/x"},
        {"-pgnout x -json x", "would overwrite x"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run(TWO "%s", cases[i][0]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(count_lines(run.output, ""), 1);
    }
}

TEST(the_exit_status_follows_the_tests) {
    Run run = scratch_run(TWO "-games 2 -repeat -recover -sprt elo0=0 elo1=100 -concurrency 2 -pgnout g.pgn");
    CHECK_INT(run.status, 0);
    CHECK_CONTAINS(run.output, "logistic Elo [0, 100]: H1 accepted");
    Run again = scratch_run(TWO "-sprt elo0=0 elo1=100 -pgnout g.pgn");
    CHECK_TEXT(find_line(again.output, "Score", 0), find_line(run.output, "Score", 0));
    CHECK_INT(scratch_run("$MATCH -pgnin g.pgn -minscore 55").status, 0);
    CHECK_INT(scratch_run("$MATCH -pgnin g.pgn -sprt elo1=1").status, 1);
    const char *weak_first = EACH "-engine depth=1 -engine depth=4";
    run = scratch_run("%s -sprt elo1=100 model=normalized", weak_first);
    CHECK_INT(run.status, 1);
    CHECK_CONTAINS(run.output, "normalized Elo [0, 100]: H0 accepted");
    CHECK_INT(scratch_run("%s -rounds 10 -minscore 0.55", weak_first).status, 1);
}

TEST(progress_in_a_pipe_is_plain_lines) {
    const char *output = scratch_run(TWO "-rounds 3 -ratinginterval 2").output;
    CHECK_INT(count_lines(output, "Games "), 3);
    CHECK_CONTAINS(output, "\nGames 6/6  +");
    CHECK(!strchr(output, '\x1B'));
}

TEST(a_tournament_has_a_crosstable_and_plots) {
    const char *output = scratch_run(THREE "-rounds 4 -html h -json j").output;
    CHECK_CONTAINS(find_line(output, " 1 ", 0), "deep");
    CHECK_CONTAINS(scratch_read("j"), "\"name\": \"shallow\", \"opponent\": \"dice\", \"games\": 8,");
    CHECK_INT(count_lines(scratch_read("h"), "<svg"), 3);
    CHECK(!strstr(scratch_read("h"), "://"));
    scratch_run(THREE "-rounds 4 -tournament gauntlet -json j");
    CHECK_CONTAINS(scratch_read("j"), "\n  \"games\": 16,");
    CHECK(!strstr(scratch_read("j"), "\"name\": \"shallow\", \"opponent\""));
}

TEST(merged_shards_give_the_result_of_one_run) {
    const char *whole = scratch_run(THREE "-rounds 7 -concurrency 2" RESULTS).output;
    CHECK_CONTAINS(whole, "\"deep\",\"\",28,");
    scratch_run("for k in 1 2 3 4; do " THREE "-rounds 7 -shard $k/4 -pgnout $k.pgn; done");
    CHECK_INT(count_lines(scratch_read("4.pgn"), "[Event"), 10);
    CHECK_TEXT(scratch_run("$MATCH -pgnin 3.pgn 1.pgn 4.pgn 2.pgn 1.pgn -pgnout all.pgn" RESULTS).output,
               whole);
    CHECK_TEXT(scratch_run(THREE "-rounds 7 -pgnout all.pgn" RESULTS).output, whole);
    CHECK_INT(count_lines(scratch_read("all.pgn"), "[Event"), 42);
}

TEST(random_openings_follow_the_seed_and_do_not_repeat) {
    const char *list = "rm -f g; " TWO "-variant tictactoe -pgnout g >/dev/null";
    CHECK_INT(count_lines(scratch_run("%s -rounds 72; grep FEN g | sort -u", list).output, ""), 72);
    CHECK_CONTAINS(scratch_run("%s -rounds 73", list).output, "73 rounds shared 72 openings");
    const char *first = scratch_run("%s -rounds 3 -openings plies=4; grep FEN g", list).output;
    CHECK_CONTAINS(first, " w - - 0 3");
    CHECK_TEXT(scratch_run("%s -rounds 3 -openings plies=4; grep FEN g", list).output, first);
    CHECK(strcmp(scratch_run("%s -rounds 3 -openings plies=4 -srand 2; grep FEN g", list).output, first) !=
          0);
}

TEST(openings_come_in_many_spellings) {
    scratch_write("o.epd",
                  "\xEF\xBB\xBF# mine\r\n\r\n5/5/2q2/5/Q4 w\r\n\t5/5/2q2/5/Q4 w - - id \"x\"; c0 \"y\";\r\n"
                  "A1 c3 # again\nstartpos moves Q@a1 c3\nposition fen 5/5/5/5/Q4 b moves c3");
    scratch_write("o.pgn", "1. a1 c3 2. a2 *\n\n[FEN \"5/5/5/5/Q4 b\"]\n\n1... c3 *\n");
    scratch_run(TWO "-rounds 5 -openings file=o.epd -pgnout g; " TWO
                    "-rounds 2 -openings file=o.pgn plies=2 -pgnout g");
    CHECK_INT(count_lines(scratch_read("g"), "[FEN \"5/5/2q2/5/Q4 w"), 14);
    scratch_write("o.epd", "a1 c3\n\na1 a1\n");
    CHECK_CONTAINS(scratch_run(TWO "-openings file=o.epd").output, "o.epd: line 3: illegal move 'a1'");
    scratch_write("o.epd", "4q/5/5/**3/Q*3 w\n");
    CHECK_CONTAINS(scratch_run(TWO "-openings file=o.epd").output, "line 1: the game is already over");
}

TEST(a_named_format_beats_the_extension_in_either_order) {
    scratch_write("o.pgn", "a1 c3\n");
    CHECK_INT(scratch_run(TWO "-rounds 1 -openings format=epd file=o.pgn").status, 0);
    CHECK_INT(scratch_run(TWO "-rounds 1 -openings file=o.pgn format=epd").status, 0);
}

TEST(outputs_get_their_folders_and_a_link_stays_one) {
    Run run =
        scratch_run("touch kept && ln -s kept link && " TWO "-rounds 1 -pgnout a/g -json b/c/r -csv link && "
                    "test -s a/g && test -s b/c/r && test -L link && test -s kept");
    CHECK_INT(run.status, 0);
}

TEST(a_report_replaces_only_one_of_its_kind) {
    CHECK_CONTAINS(scratch_run(TWO "-rounds 1 -pgnout new/g -json ./new/g").output, "has another use");
    CHECK_CONTAINS(scratch_run(TWO "-rounds 1 -json r -csv ./r").output, "has another use");
    CHECK_INT(
        scratch_run("for again in 1 2; do " TWO "-rounds 1 -pgnout g -json j -csv c -html h || exit; done")
            .status,
        0);
    CHECK_CONTAINS(scratch_run(TWO "-rounds 1 -html g").output, "left alone");
    CHECK_CONTAINS(scratch_run("ln -s g link; " TWO "-rounds 1 -csv link").output, "left alone");
    CHECK_INT(count_lines(scratch_read("g"), "[Event"), 2);
}

TEST(a_file_of_the_same_type_is_not_taken_for_a_report) {
    const char *const cases[][2] = {
        {"-json", "{\"name\":\"mine\"}\n"},
        {"-json", "{"},
        {"-pgnout", "{\n  \"name\": \"mine\"\n}\n"},
        {"-pgnout", "{}"},
        {"-pgnout", "{name: 'mine'}\n"},
        {"-pgnout", "#!/bin/sh\n# To do\n"},
        {"-pgnout", "; setting = 1\n"},
        {"-json", "{\n  \"variant\": \"queen7x7\",\n  \"games\": 20,\n  \"mine\": true\n}\n"},
        {"-csv", "name"},
        {"-csv", "name,opponent,games,wins\nme,you,2,1\n"},
        {"-html", "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Mine</title>\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("mine", cases[i][1]);
        Run run = scratch_run(TWO "-rounds 1 %s mine", cases[i][0]);
        CHECK_INT(run.status, 2);
        CHECK_TEXT(run.output, "isolde-match: mine is a file of another kind, and is left alone\n");
        scratch_write("copy", cases[i][1]);
        CHECK_INT(scratch_run("cmp mine copy").status, 0);
    }
    CHECK_INT(scratch_run(TWO "'cmd=echo mine >late; ./isolde' -rounds 1 -json late").status, 2);
    CHECK_TEXT(scratch_read("late"), "mine\n");
}

TEST(the_html_report_opens_with_the_result_and_keeps_names_whole) {
    const char *const cases[][2] = {
        {"win a b; win b a; win b a", "<h1>b beat a 2&ndash;1 on tictactoe</h1>"},
        {"win a b; win b a; draw a b", "<h1>a tied with b 1&ndash;1 with 1 draw on tictactoe</h1>"},
        {"win a b; win a c; draw b c", "<h1>a scored 100.0%, ahead of b with 25.0% on tictactoe</h1>"},
        {"win a c; win b c", "<h1>a and b scored 100.0%, ahead of c with 0.0% on tictactoe</h1>"},
        {"win a b; win b c; win c a", "<h1>a and b and c tied with 50.0% on tictactoe</h1>"},
        {"win a b; win a 'a name of well over twenty letters'",
         "\"name\">a name of well over twenty letters<"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("game() { printf '[White \"%%s\"]\\n[Black \"%%s\"]\\n\\n%%s\\n\\n' \"$@\"; }\n"
                              "win() { game \"$@\" 'a1 a2 b1 b2 c1 1-0'; }\n"
                              "draw() { game \"$@\" 'b2 a1 a2 c2 b1 b3 c1 a3 c3 1/2-1/2'; }\n"
                              "(%s) | $MATCH -variant tictactoe -pgnin - -html -",
                              cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
    }
}

TEST(games_under_another_margin_are_not_resumed) {
    scratch_run(TWO "-rounds 1 -pgnout g; " TWO "-rounds 1 -pgnout g; " TWO
                    "-rounds 1 -pgnout g -each timemargin=2000");
    CHECK_INT(count_lines(scratch_read("g"), "[Event"), 4);
}

TEST(epd_operations_give_the_counters_and_may_hold_anything) {
    scratch_write("o.epd",
                  "5/5/2q2/5/Q4 w - - id \"best moves #1; fmvn 3;\"; bm a2#; hmvc 0; fmvn 9; # mine\n"
                  "5/5/2q2/5/Q4 w - - 0 9;\n");
    CHECK_INT(scratch_run(TWO "-rounds 2 -openings file=o.epd -pgnout g").status, 0);
    CHECK_INT(count_lines(scratch_read("g"), "[FEN \"5/5/2q2/5/Q4 w - - 0 9\"]"), 4);
}

TEST(a_resumed_match_keeps_other_games_and_sets_a_cut_one_aside) {
    const char *whole = scratch_run(TWO "-rounds 3 -pgnout whole.pgn" RESULTS).output;
    scratch_run(
        TWO
        "-rounds 1 -srand 9 -pgnout g; awk '{ print $0 \"\\r\" } /^.Round \"2.2/ { exit }' whole.pgn >>g");
    Run run = scratch_run(TWO "-rounds 3 -pgnout g");
    CHECK_CONTAINS(run.output, "holds 3 games of this match");
    CHECK_CONTAINS(run.output, "holds 2 games of other matches");
    CHECK_INT(count_lines(scratch_read("g.cut"), "["), 4);
    CHECK_TEXT(scratch_run(TWO "-rounds 3 -pgnout g" RESULTS).output, whole);
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin g").output, "] 8 games");
}

TEST(engines_of_one_name_are_not_mixed_silently) {
    const char *const changes[] = {"option.Seed=2", "nodes=500", "'cmd=exec ./isolde'"};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        scratch_run("rm -f g; " TWO "-rounds 1 -pgnout g");
        CHECK(!strstr(scratch_run("$MATCH -pgnin g").output, "several matches"));
        CHECK_CONTAINS(scratch_run(TWO "%s -rounds 1 -pgnout g", changes[i]).output,
                       "2 games of other matches");
        CHECK_CONTAINS(scratch_run("$MATCH -pgnin g").output, "several matches");
    }
}

TEST(a_file_that_is_not_records_is_left_alone) {
    scratch_write("notes", "my notes");
    CHECK_INT(scratch_run(TWO "-pgnout notes").status, 2);
    CHECK_TEXT(scratch_read("notes"), "my notes\n");
}

TEST(records_are_replayed_checked_and_merged_with_their_comments) {
    const char *tags = "[White \"a\"]\n[Black \"b\"]\n[Variant \"tictactoe\"]\n\n";
    Text text = {0};
    text_format(&text, "%s1. a1 {my remark} a2 2. b1 b2 3. c1 {+M1/1} 1-0\n\n", tags);
    scratch_write("good.pgn", text.data);
    text_format(&text, "[PlyCount \"5\"]%s1. a1 a2 1-0\n\n%s1. a1 a1 1-0\n", tags, tags);
    scratch_write("bad.pgn", text.data);
    text_free(&text);
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin good.pgn -replay 1").output,
                   "3. c1  +M1/1\n 3  . . .\n 2  p p .\n 1  P P P\n    a b c\n\n1-0\n");
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin good.pgn -pgnout all.pgn; cat all.pgn").output,
                   "a1 {my remark} a2");
    Run run = scratch_run("$MATCH -pgnin bad.pgn");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "bad.pgn: game 2, move 2. (line 11): the moves stop before the game is over");
    CHECK_CONTAINS(run.output, "bad.pgn: game 3, move 1... (line 17): illegal move 'a1'");
    CHECK_INT(count_lines(run.output, "Score"), 0);
    run = scratch_run(": >empty.pgn; $MATCH -pgnin empty.pgn");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "empty.pgn holds no games");
}

TEST(two_matches_cannot_share_a_file) {
    Client first = scratch_start("exec " TWO "-rounds 1000000 -ratinginterval 1 -pgnout g");
    client_until(&first, "Games");
    CHECK_CONTAINS(scratch_run(TWO "-pgnout g").output, "another match is writing g");
    kill(first.pid, SIGTERM);
    Run run = client_await_exit(&first);
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "interrupted; the same command resumes");
}

#ifdef __linux__
TEST(a_full_disk_stops_the_match) {
    Run run = scratch_run(TWO "-pgnout /dev/full");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "cannot write /dev/full");
    CHECK_INT(scratch_run(TWO "-rounds 1 -json /dev/full").status, 2);
}

TEST(with_affinity_an_engine_plays_on_one_cpu) {
    scratch_run(TWO
                "-rounds 1 -use-affinity -each 'cmd=grep allowed_list /proc/self/status >>cpus; ./isolde'");
    const char *cpus = word_after(find_line(scratch_read("cpus"), "Cpus", -1), "Cpus_allowed_list:");
    CHECK(word_to_int(word_of(cpus), &(int64_t){0}));
}
#endif
