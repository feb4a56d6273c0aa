/* Checking and measuring UTF-8. They go a vector at a time. */
#include "common/unicode.h"

size_t utf8_ascii_prefix(Text text) {
    size_t at = 0;
    for (; at + SIMD_SIZE < text.length; at += SIMD_SIZE)
        if (simd_bits(simd_load(text.bytes + at)))
            break;
    if (at == text.length)
        return at;
    size_t rest = MIN(text.length - at, SIMD_SIZE),
           ascii = simd_first(simd_load_short(text.bytes + at, rest));
    return at + MIN(ascii, rest);
}

/* The second byte rules out overlong forms, surrogates and what lies beyond UNICODE_MAX. */
static bool may_follow(uint8_t first, uint8_t second, Utf8Rules rules) {
    uint8_t lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    uint8_t highest = first == 0xED && rules == UTF8_STRICT ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    return second >= lowest && second <= highest;
}

/* Moves `at` past a sequence that is not ASCII, or past its valid part and returns what is wrong. */
static const char *skip_sequence(Text bytes, size_t *at, Utf8Rules rules) {
    uint8_t first = bytes.bytes[(*at)++];
    if (first < 0xC2 || first > 0xF4)
        return "invalid start byte";
    for (size_t i = 1; i < utf8_sequence_length(first); i++, (*at)++) {
        if (*at == bytes.length)
            return "unexpected end of data";
        char byte = bytes.bytes[*at];
        if (i == 1 ? !may_follow(first, byte, rules) : !utf8_is_continuation(byte))
            return "invalid continuation byte";
    }
    return NULL;
}

typedef uint8_t Bytes __attribute__((vector_size(SIMD_SIZE)));

/* Whether each of a vector of bytes suits the three before it, by the strict rules. */
static bool suits_what_precedes(const char *place) {
    Bytes byte = (Bytes)simd_load(place), before = (Bytes)simd_load(place - 1);
    Simd is_expected =
        (before >= 0xC0) | ((Bytes)simd_load(place - 2) >= 0xE0) | ((Bytes)simd_load(place - 3) >= 0xF0);
    Simd wrong = (is_expected ^ ((byte & 0xC0) == 0x80)) | ((byte & 0xFE) == 0xC0) | (byte > 0xF4);
    Simd below_a0 = byte < 0xA0, below_90 = byte < 0x90;
    wrong |= ((before == 0xE0) & below_a0) | ((before == 0xED) & ~below_a0) | ((before == 0xF0) & below_90) |
             ((before == 0xF4) & ~below_90);
    return !simd_bits(wrong);
}

/* From the end of one sequence to the start of a later one, over vectors that are well formed. */
static size_t skip_vectors(Text bytes, size_t start) {
    size_t at = start;
    while (at >= UTF8_MAX_LENGTH - 1 && at + SIMD_SIZE <= bytes.length &&
           suits_what_precedes(bytes.bytes + at))
        at += SIMD_SIZE;
    while (at > start && utf8_is_continuation(bytes.bytes[--at]))
        continue;
    return at;
}

bool utf8_validate(Text bytes, Utf8Rules rules, Utf8Fault *fault) {
    for (size_t at = utf8_ascii_prefix(bytes); at < bytes.length;) {
        size_t start = at = skip_vectors(bytes, at);
        if ((uint8_t)bytes.bytes[at] < 0x80) {
            at += utf8_ascii_prefix((Text){bytes.bytes + at, bytes.length - at});
            continue;
        }
        const char *reason = skip_sequence(bytes, &at, rules);
        if (reason) {
            if (fault)
                *fault = (Utf8Fault){start, at, reason};
            return false;
        }
    }
    return true;
}

size_t utf8_count(Text text) {

    size_t count = text.length;
    for (size_t at = 0; at < text.length; at += SIMD_SIZE) {
        size_t rest = text.length - at;
        Simd bytes = rest >= SIMD_SIZE ? simd_load(text.bytes + at)
                                       : simd_prefix(simd_load_short(text.bytes + at, rest), rest);
        count -= simd_count(bytes < (int8_t)0xC0);
    }
    return count;
}

size_t utf8_offset(Text text, size_t index) {
    size_t at = utf8_ascii_prefix((Text){text.bytes, index < text.length ? index : text.length});
    for (index -= at; index && at < text.length; index--)
        at += utf8_sequence_length(text.bytes[at]);
    return at < text.length ? at : text.length;
}

bool utf8_has_surrogate(Text text) {
    const char *at = text.bytes, *end = at + text.length;
    while (at != end && (at = memchr(at, 0xED, end - at)))
        if ((uint8_t) * ++at >= 0xA0)
            return true;
    return false;
}
