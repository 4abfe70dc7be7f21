#include "certificate.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **cursor, const char *text) {
    if (strncmp(*cursor, text, strlen(text)) != 0) return false;
    *cursor += strlen(text);
    return true;
}

// Reads `name`, a number from `least` to `most`, and `end`.
static bool read_number(const char **cursor, const char *name, int64_t least, int64_t most, const char *end,
                        int64_t *number) {
    if (!skip(cursor, name) || !isdigit((unsigned char)**cursor)) return false;
    char *rest;
    *number = strtoll(*cursor, &rest, 10);
    *cursor = rest;
    return *number >= least && *number <= most && skip(cursor, end);
}

bool certificate_parse(Certificate *certificate, const char *bytes, size_t size, char *reason) {
    *certificate = (Certificate){0};
    const char *cursor = bytes, *end = bytes + size;
    int64_t version, proof_size, moves;
    if (skip(&cursor, PROOF_FORMAT))
        return checker_fail(reason,
                            "this is a proof without the winner's moves; `isolde-prove certify` adds them");
    if (!read_number(&cursor, CERTIFICATE_FORMAT, 0, INT32_MAX, "\n", &version))
        return checker_fail(reason, "this is not a certificate");
    if (version != CERTIFICATE_VERSION)
        return checker_fail(reason,
                            "the certificate is of version %" PRId64 ", and this program reads version %d",
                            version, CERTIFICATE_VERSION);
    if (!read_number(&cursor, "shard ", 1, MAX_CERTIFICATE_SHARDS, "/", &certificate->shard) ||
        !read_number(&cursor, "", certificate->shard, MAX_CERTIFICATE_SHARDS, "\n",
                     &certificate->shard_count))
        return checker_fail(reason, "expected 'shard K/N', with K from 1 to N, and N up to %d",
                            MAX_CERTIFICATE_SHARDS);
    if (!read_number(&cursor, "table ", 1, MAX_CERTIFICATE_TABLE_MB, "\n", &certificate->table_mb))
        return checker_fail(reason, "expected 'table MB', from 1 to %d", MAX_CERTIFICATE_TABLE_MB);
    if (!read_number(&cursor, "proof ", 0, MAX_CHECKED_BYTES, "\n", &proof_size) ||
        !read_number(&cursor, "moves ", 0, MAX_CHECKED_BYTES, "\n", &moves))
        return checker_fail(reason, "expected 'proof BYTES' and 'moves COUNT', each up to %d",
                            MAX_CHECKED_BYTES);

    if (end - cursor < proof_size) return checker_fail(reason, "the certificate is cut short");
    if (!proof_parse(&certificate->proof, cursor, (size_t)proof_size, reason)) return false;
    cursor += proof_size;
    if (end - cursor < moves) return checker_fail(reason, "the certificate is cut short");
    if (end - cursor > moves) return checker_fail(reason, "there is more after the certificate's end");
    certificate->moves = (const unsigned char *)cursor;
    certificate->end = (const unsigned char *)end;
    return true;
}

static int replay(void *context, const AdviceQuery *query) {
    (void)query;
    Certificate *certificate = context;
    return certificate->moves < certificate->end ? *certificate->moves++ : ADVICE_NONE;
}

bool certificate_verify(Certificate *certificate, uint64_t leaf_nodes, CheckTotals *totals, char *reason) {
    *totals = (CheckTotals){0};
    Checker *checker = checker_create(certificate->proof.variant, (int)certificate->table_mb,
                                      (Advisor){replay, certificate}, reason);
    CheckRequest request = {certificate->shard, certificate->shard_count, .leaf_nodes = leaf_nodes};
    bool holds = checker && checker_verify(checker, &certificate->proof, &request, totals, reason);
    checker_destroy(checker);
    return holds && (certificate->moves == certificate->end ||
                     checker_fail(reason, "the certificate has moves that its proof does not use"));
}
