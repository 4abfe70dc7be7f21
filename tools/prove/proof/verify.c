#include "prove/proof/verify.h"

#include <inttypes.h>

#include "base/clock.h"
#include "check/verdict.h"
#include "common/cli/program.h"
#include "prove/progress.h"

typedef struct {
    int64_t start_us, shown_us;
} CheckClock;

static void show_progress(void *context, int64_t done, int64_t total) {
    CheckClock *times = context;
    if (!progress_is_due(&times->shown_us)) return;
    double seconds_each = (double)(times->shown_us - times->start_us) / 1e6 / (double)done;
    program_warn("at position %" PRId64 " of %" PRId64 "; time left: %s", done, total,
                 format_duration(seconds_each * (double)(total - done)).text);
}

typedef struct {
    Advisor engine;
    AdviceListener listener;
} HeardAdvisor;

static int advise_aloud(void *context, const AdviceQuery *query) {
    const HeardAdvisor *heard = context;
    int move = heard->engine.advise(heard->engine.context, query);
    return heard->listener.hear(heard->listener.context, move) ? move : ADVICE_OVER_BUDGET;
}

// The checker comes first, so that a variant without rules is refused in its words.
static Status verify(Verification *verification, Engine *engine, const Flags *flags, Error *error) {
    const ProofFile *proof = &verification->proof;
    HeardAdvisor heard = {advice_from_engine(engine), verification->listener};
    Advisor advisor = heard.listener.hear ? (Advisor){advise_aloud, &heard} : heard.engine;
    Checker *checker = checker_create(proof->variant, verification->table_mb, advisor, error->message);
    if (!checker) return STATUS_REJECTED;
    CheckClock times = {clock_us(), clock_us()};
    CheckRequest request = {flags->shard.number, flags->shard.count, (uint64_t)flags->limit, show_progress,
                            &times};
    bool is_ready =
        engine_set_variant(engine, proof->variant, error) && engine_set_hash(engine, (int)flags->hash, error);
    bool holds = is_ready && checker_verify(checker, proof, &request, &verification->totals, error->message);
    checker_destroy(checker);
    return holds ? STATUS_DONE : is_ready && !verification->totals.gave_up ? STATUS_REJECTED : STATUS_FAILED;
}

Status verify_read(ProofFile *proof, const char *path, Error *error) {
    if (proof_file_read(proof, path, error)) return STATUS_DONE;
    verdict_explain(proof, error->message);
    return *proof->sha256 ? STATUS_REJECTED : STATUS_FAILED;
}

Status verify_proof(Verification *verification, const char *path, const Flags *flags, Error *error) {
    Engine *engine = engine_create(error);
    if (!engine) return STATUS_FAILED;
    Status status = verify(verification, engine, flags, error);
    engine_destroy(engine);
    if (status == STATUS_DONE) return status;
    fail(error, "%.200s: %s", path, error->message);
    verdict_explain(&verification->proof, error->message);
    return status;
}

Status verify_file(Verification *verification, const char *path, const Flags *flags, Error *error) {
    Status status = verify_read(&verification->proof, path, error);
    return status == STATUS_DONE ? verify_proof(verification, path, flags, error) : status;
}
