/* Sixteen bytes at a time, on the compiler's portable vectors. Comparing vectors gives a mask, whose bytes
 * are -1 or 0. Bytes are signed, so `< ' '` also holds for all that are not ASCII. */
#pragma once

#include "common/base.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { ADDRESS_SANITIZER = true };
#else
enum { ADDRESS_SANITIZER = false };
#endif

enum { SIMD_SIZE = 16 };

typedef int8_t Simd __attribute__((vector_size(SIMD_SIZE)));
typedef uint64_t SimdWords __attribute__((vector_size(SIMD_SIZE)));

static inline Simd simd_load(const char *bytes) {
    Simd vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static inline COLD Simd simd_load_exactly(const char *bytes, size_t length) {
    Simd vector = {0};
    memcpy(&vector, bytes, length);
    return vector;
}

/* Loads a run of 1 to SIMD_SIZE bytes, with no branch on its length. The rest of the vector is what happens
 * to follow: as in the C library's string functions, reading it is safe within the run's page. */
static ALWAYS_INLINE Simd simd_load_short(const char *bytes, size_t length) {
    enum { SMALLEST_PAGE = 4096 };
    if (LIKELY((uintptr_t)bytes % SMALLEST_PAGE <= SMALLEST_PAGE - SIMD_SIZE) && !ADDRESS_SANITIZER) {
        __asm__("" : "+r"(bytes)); /* The compiler must forget how large the object is. */
        return simd_load(bytes);
    }
    return simd_load_exactly(bytes, length);
}

/* Whether simd_load_short takes a run of this length. */
static inline bool simd_is_short(size_t length) {
    return length - 1 < SIMD_SIZE;
}

/* A bit for each byte of a mask. */
static inline uint32_t simd_bits(Simd mask) {
#ifdef __SSE2__
    typedef char Chars __attribute__((vector_size(SIMD_SIZE)));
    return __builtin_ia32_pmovmskb128((Chars)mask);
#else
    SimdWords gathered = ((SimdWords)mask & 0x8040201008040201) * 0x0101010101010101 >> 56;
    return gathered[0] | gathered[1] << 8;
#endif
}

/* The index of the first byte that is set in a mask, or SIMD_SIZE. */
static inline unsigned simd_first(Simd mask) {
    return __builtin_ctz(simd_bits(mask) | 1 << SIMD_SIZE);
}

/* How many bytes are set in a mask. */
static inline size_t simd_count(Simd mask) {
    const uint64_t ones = 0x0101010101010101;
    SimdWords units = (SimdWords)mask & ones;
    return (units[0] + units[1]) * ones >> 56;
}

static inline Simd simd_between(Simd bytes, int8_t least, int8_t most) {
    return (bytes >= least) & (bytes <= most);
}

/* Clears the bytes from `length` on. */
static inline Simd simd_prefix(Simd bytes, size_t length) {
    static const SimdWords window[2] = {{UINT64_MAX, UINT64_MAX}, {0, 0}};
    return bytes & simd_load((const char *)window + SIMD_SIZE - MIN(length, SIMD_SIZE));
}
