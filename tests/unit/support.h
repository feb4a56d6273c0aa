/* What the unit tests share. */
#pragma once

#include "common/text.h"

#include <criterion/criterion.h>

#define ASSERT_TEXT(actual, expected) assert_text((actual), (expected), __LINE__)

static inline void assert_text(Text actual, Text expected, int line) {
    cr_assert(text_equal(actual, expected), "line %d: got\n%.*s\ninstead of\n%.*s", line, (int)actual.length,
              actual.bytes, (int)expected.length, expected.bytes);
}

/* A seeded generator, so that a property test fails the same way every time. */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    random->state++;
    return text_hash((Text){(const char *)&random->state, sizeof random->state}) * 0x2545f4914f6cdd1d;
}

static inline size_t random_below(Random *random, size_t limit) {
    return (random_bits(random) >> 16) % limit;
}
