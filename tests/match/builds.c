// Stored games count only for the programs and networks that played them.
#include <string.h>

#include "base/compiler.h"
#include "harness/scratch.h"

#define TWO                                                                                                  \
    "$MATCH -variant king4x3 -rounds 1 -pgnout g -each depth=1 option.Hash=1 -engine name=a cmd=$ENGINE "    \
    "-engine name=b "

// Each case has the second engine's settings, and a command that changes what it is made of.
TEST(a_changed_program_script_or_network_starts_a_new_match) {
    const char *const cases[][2] = {
        {"cmd=./run", "echo >>run"},
        {"cmd=./run", "echo >>sub/inner"},
        {"cmd=inner", "echo >>sub/inner"},
        {"'cmd=exec inner 2>>errors'", "echo >>sub/inner"},
        {"dir=sub cmd=sh 'arg=my script'", "echo >>'sub/my script'"},
        {"'cmd=cd sub && sh \"my script\" --weights=data'", "echo >>sub/data"},
        {"cmd=sh arg=sub/agent.py", "echo >>sub/helper.py"},
        {"'cmd=sh script --no-log sub/helper.py --log errors'", "echo >>sub/helper.py"},
        {"'cmd=sh script --log=errors sub/data'", "echo >>sub/data"},
        {"cmd=sh arg=sub/agent.py", "echo >>sub/model.pt"},
        {"dir=sub cmd=../isolde option.EvalFile=weights", "cp other.net sub/weights"},
    };
    scratch_write("run", "#!/bin/sh\n\"$(dirname \"$0\")/sub/inner\"");
    scratch_write("script", "#!/bin/sh\nexec \"$SCRATCH/isolde\" # import helper; load('model.pt')");
    run_shell("cp tests/formats/king4x3.net \"$SCRATCH\"");
    scratch_run(
        "mkdir sub; for to in inner 'my script' agent.py helper.py data; do cp script \"sub/$to\"; done\n"
        "echo >sub/model.pt\n"
        "chmod +x run sub/inner; cp king4x3.net sub/weights\n"
        "$TRAIN run --variant king4x3 --games 20 --nodes 10 --epochs 1 --out other.net");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *match = "PATH=$PWD/sub:$PATH " TWO;
        Run run = scratch_run("rm -f g; %s %s; touch run sub/*; echo >>errors; %s %s", match, cases[i][0],
                              match, cases[i][0]);
        CHECK_CONTAINS(run.output, "holds 2 games of this match");
        run = scratch_run("%s; %s %s", cases[i][1], match, cases[i][0]);
        CHECK_THAT(!run.status && !strstr(run.output, "resuming"), "%s: %s", cases[i][1], run.output);
        CHECK_CONTAINS(scratch_run("$MATCH -pgnin g").output, "] 4 games");
    }
}

TEST(a_program_that_changes_during_a_match_stops_it) {
    scratch_write("run.sh", "if mkdir started; then echo >>run.sh; fi; exec sh engine.sh ./isolde . exit");
    Run run = scratch_run(TWO "cmd=sh arg=run.sh");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "b: ./run.sh has changed since the match began");
    CHECK_INT(count_lines(scratch_read("g"), "[Event"), 1);
}

#define STORED                                                                                               \
    "PATH=$PWD/bin:$PATH $MATCH -variant king4x3 -each cmd=isolde -engine name=deep depth=4 -engine "        \
    "name=shallow depth=1 -pgnout "

TEST(games_that_name_no_programs_go_with_the_first_that_add_to_them) {
    scratch_write("script", "#!/bin/sh\nexec \"$SCRATCH/isolde\"");
    run_shell("cp tests/formats/king4x3.pgn \"$SCRATCH/stored\"");
    scratch_run("mkdir bin; cp script bin/isolde; chmod +x bin/isolde; cat stored >g");
    CHECK_CONTAINS(scratch_run(STORED "g -rounds 2").output, "holds 2 games of this match");
    CHECK_CONTAINS(scratch_run(STORED "g -rounds 2").output, "holds 4 games of this match");
    CHECK(!strstr(scratch_run("$MATCH -pgnin g").output, "several matches"));
    CHECK_CONTAINS(scratch_run("echo >>bin/isolde; " STORED "g -rounds 2").output,
                   "4 games of other matches");
    CHECK_INT(count_lines(scratch_read("g"), "[Event"), 8);

    // A finished match is no verdict on a program that is newer than its records.
#define DATED "sed \"s/^.Date.*/[Date \\\"$(date -u -r bin/isolde +%Y.%m.%d)\\\"]/\" stored >g; "
    const char *const older[] = {
        DATED "touch -t 200101010000 g",
        "sed 's/^.Date.*/[Date \"2001.01.01\"]/' stored >g; touch -t 209901010000 g",
        DATED "printf '[Variant \"king4x3\"]\\n\\n*\\n' >>g; touch -t 209901010000 g",
    };
    for (int i = 0; i < COUNT_OF(older); i++) {
        Run run = scratch_run("%s; " STORED "g -rounds 1", older[i]);
        CHECK_THAT(strstr(run.output, "of other matches") && !strstr(run.output, "resuming"), "%s", older[i]);
    }
    CHECK_CONTAINS(scratch_run("%s; " STORED "g -rounds 1", DATED "touch -t 209901010000 g").output,
                   "holds 2 games of this match");
}
