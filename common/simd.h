/* Sixteen bytes at a time, on the compiler's portable vectors. Comparing vectors gives a mask, whose bytes
 * are -1 or 0. Bytes are signed, so `< ' '` also holds for all that are not ASCII. */
#pragma once

#include "common/base.h"

enum { SIMD_SIZE = 16 };

typedef int8_t Simd __attribute__((vector_size(SIMD_SIZE)));
typedef uint64_t SimdWords __attribute__((vector_size(SIMD_SIZE)));

static inline Simd simd_load(const char *bytes) {
    Simd vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/* The index of the first byte that is set in a mask, or SIMD_SIZE. */
static inline unsigned simd_first(Simd mask) {
#ifdef __SSE2__
    typedef char Chars __attribute__((vector_size(SIMD_SIZE)));
    return __builtin_ctz(__builtin_ia32_pmovmskb128((Chars)mask) | 1 << SIMD_SIZE);
#else
    SimdWords words = (SimdWords)mask;
    return words[0]   ? __builtin_ctzll(words[0]) / 8
           : words[1] ? 8 + __builtin_ctzll(words[1]) / 8
                      : SIMD_SIZE;
#endif
}

static inline Simd simd_between(Simd bytes, int8_t least, int8_t most) {
    return (bytes >= least) & (bytes <= most);
}

/* Clears the bytes from `length` on. */
static inline Simd simd_prefix(Simd bytes, size_t length) {
    const Simd places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return bytes & (places < (int8_t)MIN(length, SIMD_SIZE));
}
