// `certify`: checks a proof, and writes it with every move that the solver advised.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/certificate.h"
#include "check/verdict.h"
#include "common/files.h"
#include "prove/commands/commands.h"
#include "prove/proof/verify.h"

// The moves wait in memory, so that an interrupted run leaves nothing on the disk.
typedef struct {
    unsigned char *bytes;
    size_t size, capacity;
} Recording;

static bool record(void *context, int move) {
    Recording *recording = context;
    if (recording->size == MAX_CHECKED_BYTES) return false;
    if (recording->size == recording->capacity) {
        recording->capacity = 2 * recording->capacity + 4096;
        recording->bytes = memory_or_exit(realloc(recording->bytes, recording->capacity));
    }
    recording->bytes[recording->size++] = (unsigned char)move;
    return true;
}

static bool refuse_size(Error *error) {
    return fail(error, "the certificate would exceed the limit of %d bytes; --shard K/N makes smaller ones",
                MAX_CHECKED_BYTES);
}

// Puts the header and the proof before the moves. --out is looked at again, since hours may have passed.
static bool write_certificate(const Verification *verification, Recording *recording, const Flags *flags,
                              Error *error) {
    Text proof = {0}, head = {0};
    bool is_written = proof_file_format(&verification->proof, &proof, error);
    text_format(&head,
                CERTIFICATE_FORMAT "%d\nshard %" PRId64 "/%" PRId64 "\ntable %d\nproof %zu\nmoves %zu\n",
                CERTIFICATE_VERSION, flags->shard.number, flags->shard.count, verification->table_mb,
                proof.length, recording->size);
    text_add(&head, proof.data);
    size_t size = head.length + recording->size;
    is_written = is_written && (size <= MAX_CHECKED_BYTES || refuse_size(error)) &&
                 flags_may_write_out(flags, CERTIFICATE_FORMAT, error);
    if (is_written) {
        recording->bytes = memory_or_exit(realloc(recording->bytes, size));
        memmove(recording->bytes + head.length, recording->bytes, recording->size);
        memcpy(recording->bytes, head.data, head.length);
        is_written = files_replace(flags->out, recording->bytes, size, error);
    }
    if (is_written) {
        verdict_print(&verification->proof, flags->shard.number, flags->shard.count, &verification->totals);
        printf("the certificate has %zu moves in %zu bytes\n", recording->size, size);
    }
    text_free(&proof);
    text_free(&head);
    return is_written;
}

Status command_certify(const Flags *flags, Error *error) {
    if (!flags_may_write_out(flags, CERTIFICATE_FORMAT, error)) return STATUS_FAILED;
    Recording recording = {0};
    Verification verification = {min_int((int)flags->hash, MAX_CERTIFICATE_TABLE_MB),
                                 .listener = {record, &recording}};
    Status status = verify_file(&verification, flags->paths[0], flags, error);
    if (status == STATUS_FAILED && recording.size == MAX_CHECKED_BYTES) refuse_size(error);
    if (status == STATUS_DONE && !write_certificate(&verification, &recording, flags, error))
        status = STATUS_FAILED;
    proof_file_free(&verification.proof);
    free(recording.bytes);
    return status;
}
