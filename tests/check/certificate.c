// isolde-prove certify, isolde-check, and the SHA-256 in the verdicts of both.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/version.h"
#include "check/certificate.h"
#include "harness/scratch.h"
#include "prove/proof/proof_file.h"

#define SAMPLE "tests/formats/queen5x5-2.cert"
#define SAMPLE_SHA256 "a1299e57e764ae206eed165db5793d4d980846a05a929e35fe70ab40c6d43d23"
#define SHA256_IS "; the proof's SHA-256 is "

// Gives the scratch folder ./isolde-check, a small `proof`, and the `sample` certificate.
static void set_up(void) {
    CHECK_INT(scratch_run("ln -s \"$(dirname \"$(readlink $PROVE)\")/isolde-check\" . && "
                          "cp \"$OLDPWD/tests/formats/king4x3.proof\" proof && cp \"$OLDPWD/" SAMPLE
                          "\" sample")
                  .status,
              0);
}

// macOS has only the second of these programs.
#define SHA256SUM "$(command -v sha256sum || echo shasum -a 256)"

static void check_names_proof(const char *line, const char *file) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, SHA256_IS "%.64s", scratch_run(SHA256SUM " %s", file).output);
    CHECK_CONTAINS(line, wanted);
}

// A certificate of one shard, with no moves.
static void wrap(const char *proof, const char *shard, const char *file) {
    scratch_run("{ printf 'isolde-certificate 2\\nshard %s\\ntable 1\\nproof %%d\\nmoves 0\\n' $(wc -c <%s); "
                "cat %s; } >%s",
                shard, proof, proof, file);
}

static void write_loss(const char *file, const char *root, const char *first, const char *second) {
    ProofFile proof = {.variant = "king3x3"};
    snprintf(proof.root, sizeof proof.root, "%s", root);
    proof_file_add(&proof, first);
    proof_file_add(&proof, second);
    Error error;
    CHECK(proof_file_write(&proof, scratch_path(file), &error));
    proof_file_free(&proof);
}

// The lengths lie on both sides of each place where the padding changes.
TEST(sha256_agrees_with_the_systems) {
    static const int sizes[] = {0, 1, 55, 56, 63, 64, 65, 119, 120, 128, 9000};
    set_up();
    char reason[REASON_SIZE], hex[SHA256_HEX_SIZE];
    size_t size;
    char *bytes = checker_load(SAMPLE, &size, reason);
    REQUIRE(bytes);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        sha256_hex(bytes, (size_t)sizes[i], hex);
        CHECK_CONTAINS(scratch_run("dd if=sample bs=1 count=%d 2>/dev/null | " SHA256SUM, sizes[i]).output,
                       hex);
    }
    sha256_hex("\xff\x80", 2, hex);
    CHECK_CONTAINS(scratch_run("printf '\\377\\200' | " SHA256SUM).output, hex);
    free(bytes);
}

// Where this fails, the search or its tables have changed, and with them the format of certificates.
TEST(the_stored_certificate_replays_node_for_node) {
    const char *verdict =
        "verified: queen5x5 5/5/5/5/5 w is a loss for the side to move" SHA256_IS SAMPLE_SHA256
        "\n39 positions, 272 leaves, 93536 nodes\n";
    Run run = run_shell("\"$0-check\" " SAMPLE);
    CHECK_TEXT(run.output, verdict);
    CHECK_INT(run.status, 0);
    CHECK_TEXT(run_shell("cat " SAMPLE " | \"$0-check\" /dev/stdin").output, verdict);
}

// Its moves answer another search, so replaying it would reject a true proof.
TEST(a_certificate_of_an_earlier_search_is_refused_for_its_version) {
    Run run = run_shell("\"$0-check\" tests/formats/queen5x5.cert 2>&1");
    CHECK_CONTAINS(run.output, "the certificate is of version 1, and this program reads version 2");
    CHECK_INT(run.status, 1);
}

TEST(both_programs_give_one_verdict_with_the_sha256_of_the_merged_proof) {
    static const char *const cases[][3] = {{"skid5x5", "1/1", "verified: skid5x5 5/5/5/5/5 w is a win"},
                                           {"knight9x3", "2/3", "shard 2/3 holds"}};
    set_up();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_run("rm -rf task; $PROVE split task --variant %s --leaf 100 && $PROVE run task "
                    "--hash 1 && $PROVE merge task --out all",
                    cases[i][0]);
        // The table is that of the file, whatever --hash was.
        Run made =
            scratch_run("$PROVE certify all --shard %s --hash %d --out cert", cases[i][1], i ? 1 : 300);
        Run replayed = scratch_run("./isolde-check cert");
        CHECK(made.status == 0 && replayed.status == (strcmp(cases[i][1], "1/1") == 0 ? 0 : 3));
        const char *verdict = find_line(replayed.output, cases[i][2], 0);
        check_names_proof(verdict, "all");
        CHECK_CONTAINS(made.output, replayed.output);
        CHECK_CONTAINS(scratch_run("$PROVE check all --hash 1 --shard %s", cases[i][1]).output, verdict);
    }
}

TEST(an_editors_line_ends_do_not_change_the_sha256) {
    set_up();
    scratch_run("{ printf '\\357\\273\\277'; awk '{ print $0 \" \\r\" }' proof; echo; } >edited");
    check_names_proof(scratch_run("$PROVE check edited --hash 1").output, "proof");
    check_names_proof(
        scratch_run("$PROVE certify edited --hash 1 --out cert >log && ./isolde-check cert").output, "proof");
}

// Each file hides the false position in the shard that is not checked.
TEST(shards_of_two_forged_proofs_show_two_sha256s) {
    const char *won = "3/3/3 w", *lost = "K*k/***/*** w";
    set_up();
    write_loss("forged1", won, lost, won);
    write_loss("forged2", won, won, lost);
    const char *verdicts[2];
    for (int k = 1; k <= 2; k++) {
        const char *file = k == 1 ? "forged1" : "forged2";
        verdicts[k - 1] =
            find_line(scratch_run("$PROVE check %s --hash 1 --shard %d/2", file, k).output, "shard", 0);
        check_names_proof(verdicts[k - 1], file);
        CHECK_CONTAINS(
            scratch_run("$PROVE certify %s --hash 1 --shard %d/2 --out cert >log && ./isolde-check cert",
                        file, k)
                .output,
            verdicts[k - 1]);

        wrap(file, k == 1 ? "2/2" : "1/2", "other");
        Run runs[] = {scratch_run("$PROVE check %s --hash 1 --shard %d/2", file, 3 - k),
                      scratch_run("./isolde-check other")};
        for (int i = 0; i < COUNT_OF(runs); i++) {
            CHECK_INT(runs[i].status, 1);
            CHECK_CONTAINS(runs[i].output, "has no answer");
            check_names_proof(runs[i].output, file);
        }
    }
    CHECK(strcmp(word_after(strstr(verdicts[0], "SHA"), "is"),
                 word_after(strstr(verdicts[1], "SHA"), "is")) != 0);
}

TEST(the_rejection_of_a_damaged_proof_has_its_sha256) {
    set_up();
    scratch_run("long=$(printf %%0250d 0); mkdir $long; sed 5d proof >damaged; cp damaged $long/$long");
    wrap("damaged", "1/1", "cert");
    static const char *const commands[] = {"$PROVE check damaged", "$PROVE check 000*/000*",
                                           "$PROVE certify damaged --out new", "./isolde-check cert"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Run run = scratch_run("%s", commands[i]);
        CHECK_INT(run.status, 1);
        CHECK_CONTAINS(run.output, "checksum");
        check_names_proof(run.output, "damaged");
    }
}

static bool is_accepted(const char *bytes, size_t size, char *reason) {
    Certificate certificate;
    CheckTotals totals;
    bool holds = certificate_parse(&certificate, bytes, size, reason) &&
                 certificate_verify(&certificate, UINT64_MAX, &totals, reason);
    proof_file_free(&certificate.proof);
    return holds;
}

TEST(a_certificate_that_is_cut_short_or_has_an_illegal_move_anywhere_is_rejected) {
    set_up();
    scratch_run("$PROVE certify proof --hash 1 --out cert");
    char reason[REASON_SIZE];
    size_t size;
    char *bytes = checker_load(scratch_path("cert"), &size, reason);
    REQUIRE(bytes && is_accepted(bytes, size, reason));
    for (size_t i = 0; i < size; i++) {
        char original = bytes[i];
        bytes[i] = (char)(original ^ 0x80);
        CHECK_THAT(!is_accepted(bytes, size, reason), "byte %zu does not matter", i);
        bytes[i] = '\0';
        CHECK_THAT(!is_accepted(bytes, i, reason), "%zu bytes are enough", i);
        bytes[i] = original;
    }
    free(bytes);
}

TEST(a_refused_certificate_is_told_why) {
    static const char *const cases[][2] = {
        {"cat proof", "`isolde-prove certify` adds them"},
        {"true", "not a certificate"},
        {"edit 1s/2/3/", "version 3"},
        {"edit '2s,1/1,2/1,'", "shard K/N"},
        {"edit '2s,1/1,0/1,'", "shard K/N"},
        {"edit 3s/1/0/", "table MB"},
        {"edit 3s/1/257/", "from 1 to 256"},
        {"edit '4s/$/99999999999999999999/'", "up to 2000000000"},
        {"edit '5s/$/0/'", "cut short" SHA256_IS SAMPLE_SHA256},
        {"cat sample; echo", "more after the certificate's end" SHA256_IS SAMPLE_SHA256},
        {"edit 5s/18811/18812/; echo", "moves that its proof does not use" SHA256_IS SAMPLE_SHA256},
        {"edit 5s/18811/0/ | head -n 48", "has no answer"},
    };
    set_up();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("edit() { head -n 5 sample | sed \"$1\"; tail -n +6 sample; }; { %s; } "
                              ">changed; ./isolde-check changed",
                              cases[i][0]);
        CHECK_CONTAINS(find_line(run.output, "isolde-check: rejected: changed: ", 0), cases[i][1]);
        CHECK_INT(run.status, 1);
    }
}

TEST(isolde_check_tells_a_failure_to_run_from_a_verdict) {
    static const char *const cases[][2] = {
        {"missing", "cannot read missing"},
        {".", "cannot read ."},
        {"", "expected one file"},
        {"sample sample", "expected one file"},
        {"--shard", "no flag --shard"},
        {"sample >&-", "cannot write the output"},
        {"huge", "the limit is 2000000000 bytes"},
    };
    set_up();
    scratch_run("dd if=/dev/null of=huge bs=1 seek=%d", MAX_CHECKED_BYTES + 1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("./isolde-check %s", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(run.status, 2);
    }
    CHECK_INT(count_lines(scratch_run("for flag in -h -help --help; do ./isolde-check $flag; done").output,
                          "Usage: "),
              3);
    CHECK_TEXT(scratch_run("./isolde-check --version").output, "isolde-check " ISOLDE_VERSION "\n");
}

TEST(a_failed_certify_leaves_the_folder_as_it_was) {
    static const struct {
        const char *command, *cause;
        int status;
    } cases[] = {
        {"$PROVE certify forged --hash 1 --out sample", "has no answer", 1},
        {"$PROVE certify proof --hash 1 --limit 1 --out new", "more than 1 nodes", 2},
        {"$PROVE certify proof --hash 1 --out proof", "of another kind", 2},
        {"$PROVE certify proof --hash 1", "--out must name", 2},
        {"ulimit -f 0; $PROVE certify proof --hash 1 --out sample", "cannot write sample", 2},
    };
    set_up();
    write_loss("forged", "3/3/3 w", "3/3/3 w", "3/3/3 w");
    const char *listing = "ls; cksum proof sample", *before = scratch_run("%s", listing).output;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("%s", cases[i].command);
        CHECK_CONTAINS(run.output, cases[i].cause);
        CHECK_INT(run.status, cases[i].status);
        CHECK_TEXT(scratch_run("%s", listing).output, before);
    }
}

// The proof comes through a named pipe, which opens only once `certify` has begun.
TEST(an_interrupted_certify_leaves_no_file_and_a_late_file_is_not_replaced) {
    set_up();
    ProofFile proof = {"queen7x7", "7/7/7/7/7/7/7 w", .root_wins = true};
    Error error;
    CHECK(proof_file_write(&proof, scratch_path("endless"), &error));
    Run run = scratch_run(
        "mkfifo pipe; mkdir out; $PROVE certify pipe --hash 1 --out out/cert & cat endless >pipe; "
        "kill -KILL $!; wait $! 2>/dev/null; echo status $?; ls out");
    CHECK_TEXT(run.output, "status 137\n");
    run = scratch_run(
        "$PROVE certify pipe --hash 1 --out late & { echo notes >late; cat proof; } >pipe; wait $!");
    CHECK_CONTAINS(run.output, "of another kind");
    CHECK_TEXT(scratch_read("late"), "notes\n");
}

// The other tasks prove every side line, and the root itself in one job.
TEST(later_work_does_not_change_the_merged_proof) {
    Run run = scratch_run(
        "split() { $PROVE split \"$@\" --variant king4x3 --fen '4/4/K3 b' --leaf 10; }; "
        "split task && $PROVE run task --hash 1 && $PROVE merge task --out before && "
        "split all --all --plies 2 && $PROVE run all --hash 1 && split root --plies 0 && $PROVE run root "
        "--hash 1 && "
        "cp all/main.ledger task/a.ledger && cat root/main.ledger >>task/main.ledger && "
        "$PROVE merge task --out after && cmp before after");
    CHECK_THAT(run.status == 0, "%s", run.output);
}
