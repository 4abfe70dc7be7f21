#include "sha256.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = 64, ROUNDS = 64, WORDS = 8, LENGTH_BYTES = 8 };

// The first 32 bits of the fractions of the square roots of the first primes, and of their cube roots.
static const uint32_t initial_state[WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                              0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

// The letters are those of the standard's section 6.2.2.
static void compress(uint32_t state[WORDS], const unsigned char *block) {
    uint32_t w[ROUNDS] = {0}, v[WORDS];
    for (int i = 0; i < BLOCK; i++) w[i / 4] = w[i / 4] << 8 | block[i];
    for (int t = 16; t < ROUNDS; t++) {
        uint32_t x = w[t - 15], y = w[t - 2];
        w[t] = (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10) + w[t - 7] +
               (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[t - 16];
    }
    memcpy(v, state, sizeof v);
    for (int t = 0; t < ROUNDS; t++) {
        uint32_t a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
        uint32_t t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
                      round_constants[t] + w[t];
        uint32_t t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        memcpy(v, (uint32_t[WORDS]){t1 + t2, a, b, c, d + t1, e, f, g}, sizeof v);
    }
    for (int i = 0; i < WORDS; i++) state[i] += v[i];
}

void sha256_hex(const void *bytes, size_t size, char hex[SHA256_HEX_SIZE]) {
    const unsigned char *message = bytes;
    uint32_t state[WORDS];
    memcpy(state, initial_state, sizeof state);
    size_t rest = size % BLOCK, whole = size - rest;
    for (size_t at = 0; at < whole; at += BLOCK) compress(state, message + at);

    // The padding is a one bit, zeros, and the message's length in bits.
    unsigned char tail[2 * BLOCK] = {0};
    size_t end = rest < BLOCK - LENGTH_BYTES ? BLOCK : 2 * BLOCK;
    memcpy(tail, message + whole, rest);
    tail[rest] = 0x80;
    for (int i = 0; i < LENGTH_BYTES; i++) tail[end - 1 - i] = (unsigned char)((uint64_t)size * 8 >> 8 * i);
    for (size_t at = 0; at < end; at += BLOCK) compress(state, tail + at);
    for (int i = 0; i < WORDS; i++) snprintf(hex + 8 * i, 9, "%08" PRIx32, state[i]);
}
