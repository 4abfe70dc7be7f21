// A bitboard for each position of a batch, in the lanes of SIMD vectors.
#pragma once

#include "base/simd.h"
#include "games/isolation/board.h"

// On a small board nothing reads `high`, and the compiler drops it.
typedef struct {
    Vec64 low, high;
} BitboardBatch;

ALWAYS_INLINE Vec64 batch_high(BitboardBatch batch) {
    return BITBOARD_BITS > 64 ? batch.high : vec64_broadcast(0);
}
ALWAYS_INLINE BitboardBatch batch_broadcast(Bitboard set) {
    return (BitboardBatch){vec64_broadcast((uint64_t)set), vec64_broadcast(bb_high_word(set))};
}

ALWAYS_INLINE BitboardBatch batch_load(const Bitboard lanes[BATCH]) {
    uint64_t low[BATCH], high[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++)
        low[lane] = (uint64_t)lanes[lane], high[lane] = bb_high_word(lanes[lane]);
    return (BitboardBatch){vec64_load(low), vec64_load(high)};
}

ALWAYS_INLINE BitboardBatch batch_and(BitboardBatch a, BitboardBatch b) {
    return (BitboardBatch){a.low & b.low, a.high & b.high};
}
ALWAYS_INLINE BitboardBatch batch_or(BitboardBatch a, BitboardBatch b) {
    return (BitboardBatch){a.low | b.low, a.high | b.high};
}
ALWAYS_INLINE BitboardBatch batch_andnot(BitboardBatch a, BitboardBatch b) {
    return (BitboardBatch){a.low & ~b.low, a.high & ~b.high};
}

ALWAYS_INLINE BitboardBatch batch_shift_up(BitboardBatch batch, int shift) {
    Vec64 by = vec64_broadcast((uint64_t)shift);
    return (BitboardBatch){batch.low << by, batch.high << by | batch.low >> (64 - by)};
}

ALWAYS_INLINE BitboardBatch batch_shift_down(BitboardBatch batch, int shift) {
    Vec64 by = vec64_broadcast((uint64_t)shift);
    return (BitboardBatch){batch.low >> by | batch_high(batch) << (64 - by), batch.high >> by};
}

// Towards higher squares for a positive `shift`, and towards lower ones for a negative.
ALWAYS_INLINE BitboardBatch batch_shift(BitboardBatch batch, int shift, bool is_positive) {
    return is_positive ? batch_shift_up(batch, shift) : batch_shift_down(batch, -shift);
}

// The squares of `open` that are one step from `sets`.
ALWAYS_INLINE BitboardBatch batch_neighbours(const Board *board, BitboardBatch batch, BitboardBatch open) {
    BitboardBatch beside =
        batch_or(batch_shift_down(batch_and(batch, batch_broadcast(board->can_go_left[0])), 1),
                 batch_shift_up(batch_and(batch, batch_broadcast(board->can_go_right[0])), 1));
    BitboardBatch row = !HAS_STEP(STEP_DIAGONAL)    ? batch
                        : HAS_STEP(STEP_ORTHOGONAL) ? batch_or(beside, batch)
                                                    : beside;
    if (!HAS_STEP(STEP_ORTHOGONAL)) beside = batch_broadcast(0);
    int stride = board_stride(board);
    return batch_and(batch_or(beside, batch_or(batch_shift_up(row, stride), batch_shift_down(row, stride))),
                     open);
}
