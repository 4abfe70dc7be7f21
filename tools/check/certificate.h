// A proof with all the advice that its check takes, so that no engine is needed. README.md has the format.
#pragma once

#include "checker.h"

#define CERTIFICATE_FORMAT "isolde-certificate " // How the file begins. Its version follows.

// A certificate lists the advice in the order in which the checker asks for it. So any change to what the
// search visits, or to what its tables keep, makes a new version.
enum { CERTIFICATE_VERSION = 2 };

enum { MAX_CERTIFICATE_SHARDS = 100000000, MAX_CERTIFICATE_TABLE_MB = 256 };

typedef struct {
    int64_t shard, shard_count, table_mb;
    ProofFile proof;
    const unsigned char *moves, *end; // Those that are not played yet.
} Certificate;

// `bytes` must have a NUL after them, and outlive the certificate. Free its proof either way. That has a
// SHA-256 unless the file fails before the proof's end.
bool certificate_parse(Certificate *certificate, const char *bytes, size_t size, char *reason);

// Whether the certificate's shard of its proof holds, with a node limit for each leaf. It uses up the moves.
bool certificate_verify(Certificate *certificate, uint64_t leaf_nodes, CheckTotals *totals, char *reason);
