/* Checking and measuring UTF-8. Runs of ASCII go a word at a time. */
#include "common/unicode.h"

static const uint64_t HIGH_BITS = 0x8080808080808080;

static uint64_t load_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

size_t utf8_ascii_prefix(Text text) {
    size_t at = 0;
    while (at + sizeof(uint64_t) <= text.length && !(load_word(text.bytes + at) & HIGH_BITS))
        at += sizeof(uint64_t);
    while (at < text.length && (uint8_t)text.bytes[at] < 0x80)
        at++;
    return at;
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

bool utf8_validate(Text bytes, Utf8Rules rules, Utf8Fault *fault) {
    for (size_t at = 0; at < bytes.length;) {
        size_t start = at;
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
    size_t count = utf8_ascii_prefix(text);
    for (size_t at = count; at < text.length; at++)
        count += !utf8_is_continuation(text.bytes[at]);
    return count;
}

size_t utf8_offset(Text text, size_t index) {
    size_t at = utf8_ascii_prefix((Text){text.bytes, index < text.length ? index : text.length});
    for (index -= at; index && at < text.length; index--)
        at += utf8_sequence_length(text.bytes[at]);
    return at < text.length ? at : text.length;
}

bool utf8_has_surrogate(Text text) {
    for (size_t at = utf8_ascii_prefix(text); at + 1 < text.length; at++)
        if ((uint8_t)text.bytes[at] == 0xED && (uint8_t)text.bytes[at + 1] >= 0xA0)
            return true;
    return false;
}
