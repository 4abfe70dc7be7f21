// The 64-bit FNV-1a hash. Books, ledgers and the records of matches store it, so it must not change.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FNV_BASIS UINT64_C(0xCBF29CE484222325)

// Folds the bytes into a running hash, which usually starts as FNV_BASIS.
static inline uint64_t fnv1a(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash;
}
