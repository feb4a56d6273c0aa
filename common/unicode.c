/* Properties and case mappings. They come from a table of our own, because libunistring's follow whichever
 * Unicode version the system has. A three-level trie leads from a code point to a record that it shares. */
#include "common/unicode.h"

typedef struct {
    uint16_t properties;
    int8_t digit;
    uint8_t combining_class;
    int32_t cases[CASE_FOLD + 1]; /* a distance, or FIRST_EXPANSION plus an index into `expansions` */
} Record;

enum { FIRST_EXPANSION = UNICODE_MAX + 1 };

/* Ends at the first zero. */
typedef uint16_t Expansion[UNICODE_MAX_CASE_LENGTH];

#include "generated/unicode_properties.h"

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

static const Record *record_of(uint32_t point) {
    assert(point <= UNICODE_MAX);
    unsigned branch = roots[point >> (BRANCH_BITS + LEAF_BITS)];
    unsigned leaf = branches[branch << BRANCH_BITS | (point >> LEAF_BITS & ((1 << BRANCH_BITS) - 1))];
    return &records[leaves[leaf << LEAF_BITS | (point & ((1 << LEAF_BITS) - 1))]];
}

unsigned unicode_properties(uint32_t point) {
    return record_of(point)->properties;
}

bool unicode_is_identifier(Text text) {
    unsigned wanted = UNICODE_IDENTIFIER_START;
    for (const char *cursor = text.bytes; cursor != text.bytes + text.length;) {
        if (!unicode_is(utf8_decode(&cursor), wanted))
            return false;
        wanted = UNICODE_IDENTIFIER_CONTINUE;
    }
    return text.length > 0;
}

int unicode_decimal_value(uint32_t point) {
    return unicode_is(point, UNICODE_DECIMAL) ? unicode_digit_value(point) : -1;
}

int unicode_digit_value(uint32_t point) {
    return record_of(point)->digit;
}

int unicode_combining_class(uint32_t point) {
    return record_of(point)->combining_class;
}

size_t unicode_map_case(uint32_t point, UnicodeCase target, uint32_t out[UNICODE_MAX_CASE_LENGTH]) {
    int32_t mapping = record_of(point)->cases[target];
    if (mapping < FIRST_EXPANSION) {
        out[0] = point + mapping;
        return 1;
    }
    const uint16_t *expansion = expansions[mapping - FIRST_EXPANSION];
    size_t count = 0;
    for (; count < UNICODE_MAX_CASE_LENGTH && expansion[count]; count++)
        out[count] = expansion[count];
    return count;
}

static bool follows_cased(Text text, size_t offset) {
    while (offset > 0) {
        const char *cursor = text.bytes + --offset;
        if (utf8_is_continuation(*cursor))
            continue;
        unsigned properties = unicode_properties(utf8_decode(&cursor));
        if (!(properties & UNICODE_CASE_IGNORABLE))
            return properties & UNICODE_CASED;
    }
    return false;
}

static bool starts_cased(const char *cursor, const char *end) {
    while (cursor < end) {
        unsigned properties = unicode_properties(utf8_decode(&cursor));
        if (!(properties & UNICODE_CASE_IGNORABLE))
            return properties & UNICODE_CASED;
    }
    return false;
}

void unicode_append_case(Buffer *out, Text text, size_t offset, UnicodeCase target) {
    const char *cursor = text.bytes + offset;
    uint32_t point = utf8_decode(&cursor);
    if (point == CAPITAL_SIGMA && target == CASE_LOWER && follows_cased(text, offset) &&
        !starts_cased(cursor, text.bytes + text.length)) {
        utf8_append(out, FINAL_SIGMA);
        return;
    }
    uint32_t mapped[UNICODE_MAX_CASE_LENGTH];
    size_t count = unicode_map_case(point, target, mapped);
    for (size_t i = 0; i < count; i++)
        utf8_append(out, mapped[i]);
}
