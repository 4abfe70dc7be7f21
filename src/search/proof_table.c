#include "search/proof_table.h"

#include <string.h>

// From the lowest bit: key 30, verdict 2, score 12, depth 6, advice 5, work 9. Work comes last as the worth.
enum { VERDICT_SHIFT = 30, SCORE_SHIFT = 32, DEPTH_SHIFT = 44, ADVICE_SHIFT = 50, WORK_SHIFT = 55 };
enum { SCORE_BIAS = 2048, WORK_FRACTION_BITS = 3 };

static int field(uint64_t data, int shift, int next_shift) {
    return (int)(data >> shift & ((UINT64_C(1) << (next_shift - shift)) - 1));
}

// A count as a tiny floating-point number: the exponent and leading bits of a double, rounded.
static int pack_count(double count, int fraction_bits, int most) {
    double shifted = count + 1;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return min_int((int)(((bits >> (51 - fraction_bits)) + 1) >> 1) - (1023 << fraction_bits), most);
}

static double unpack_count(int packed, int fraction_bits) {
    uint64_t bits = (uint64_t)(packed + (1023 << fraction_bits)) << (52 - fraction_bits);
    double shifted;
    memcpy(&shifted, &bits, sizeof shifted);
    return shifted - 1;
}

bool progress_find(const Table *table, ProofKey key, Progress *progress) {
    uint64_t data = table_find(table, key.primary);
    if (!data || field(data, 0, VERDICT_SHIFT) != (int)(key.secondary >> 2)) return false;
    *progress = (Progress){.verdict = (Verdict)field(data, VERDICT_SHIFT, SCORE_SHIFT),
                           .score = field(data, SCORE_SHIFT, DEPTH_SHIFT) - SCORE_BIAS,
                           .depth = field(data, DEPTH_SHIFT, ADVICE_SHIFT),
                           .advice_work = unpack_count(field(data, ADVICE_SHIFT, WORK_SHIFT), 0),
                           .work = unpack_count(field(data, WORK_SHIFT, 64), WORK_FRACTION_BITS)};
    return true;
}

bool progress_put(const Table *table, ProofKey key, Progress progress) {
    return table_put(table, key.primary,
                     key.secondary >> 2 | (uint64_t)progress.verdict << VERDICT_SHIFT |
                         (uint64_t)(clamp_int(progress.score, 1 - SCORE_BIAS, SCORE_BIAS - 1) + SCORE_BIAS)
                             << SCORE_SHIFT |
                         (uint64_t)min_int(progress.depth, 63) << DEPTH_SHIFT |
                         (uint64_t)pack_count(progress.advice_work, 0, 31) << ADVICE_SHIFT |
                         (uint64_t)pack_count(progress.work, WORK_FRACTION_BITS, 511) << WORK_SHIFT);
}
