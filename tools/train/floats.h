// SIMD vectors of floats, exactly as wide as the build's registers. GCC passes any wider vector through the
// stack piece by piece, which makes training many times slower.
#pragma once

#include "base/simd_pairs.h"

enum { FLOAT_LANES = sizeof(Shorts) / sizeof(float) };

// A long sum keeps this many partial sums at every width, so that the width does not change how it rounds.
enum { PARTIAL_SUMS = 16 };

typedef float Floats __attribute__((vector_size(FLOAT_LANES * sizeof(float)), may_alias));
typedef int Masks __attribute__((vector_size(sizeof(Floats))));
