#include "vm/text/runs.h"

char *text_repeat(char *out, Text text, size_t times) {
    size_t total = text.length * times;
    if (!total)
        return out;
    if (text.length == 1)
        return (char *)memset(out, text.bytes[0], total) + total;
    memmove(out, text.bytes, text.length);
    for (size_t done = text.length; done < total; done *= 2)
        memcpy(out + done, out, MIN(done, total - done));
    return out + total;
}

size_t text_count_points(Text text) {
    size_t count = 0, at = 0;
    for (; at + sizeof(uint64_t) <= text.length; at += sizeof(uint64_t))
        count += text_points_in_word(text.bytes + at);
    for (; at < text.length; at++)
        count += !utf8_is_continuation(text.bytes[at]);
    return count;
}

/* The compiler gives these the machine's vector instructions. */
typedef char Lanes __attribute__((vector_size(16)));
typedef uint64_t LaneWords __attribute__((vector_size(16)));

static inline Lanes lanes_load(const char *bytes) {
    Lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

static inline bool matches_at(const char *place, Text needle) {
    size_t last = needle.length - 1;
    return place[0] == needle.bytes[0] && place[last] == needle.bytes[last] &&
           (last < 2 || !memcmp(place + 1, needle.bytes + 1, last - 1));
}

/* Skips sixteen places at a time where the needle's first and last bytes do not both fit. If that keeps
 * raising false hopes, memmem takes over: it is slower to start but never quadratic. */
static ptrdiff_t find_several_bytes(Text haystack, Text needle) {
    enum { PATIENCE = 1024 };
    size_t last = needle.length - 1, places = haystack.length - last, wasted = 0;
    for (size_t at = 0; at < places;) {
        if (at + sizeof(Lanes) <= places) {
            LaneWords hits = (LaneWords)((lanes_load(haystack.bytes + at) == needle.bytes[0]) &
                                         (lanes_load(haystack.bytes + at + last) == needle.bytes[last]));
            if (!(hits[0] | hits[1])) {
                at += sizeof(Lanes);
                continue;
            }
            at += (hits[0] ? __builtin_ctzll(hits[0]) : 64 + __builtin_ctzll(hits[1])) / 8;
            wasted += needle.length;
        }
        if (matches_at(haystack.bytes + at, needle))
            return (ptrdiff_t)at;
        if (wasted > PATIENCE + 2 * at++) {
            const char *found =
                memmem(haystack.bytes + at, haystack.length - at, needle.bytes, needle.length);
            return found ? found - haystack.bytes : NOT_FOUND;
        }
    }
    return NOT_FOUND;
}

ptrdiff_t text_find(Text haystack, Text needle) {
    if (needle.length > haystack.length)
        return NOT_FOUND;
    if (needle.length != 1)
        return needle.length ? find_several_bytes(haystack, needle) : 0;
    const char *found = memchr(haystack.bytes, needle.bytes[0], haystack.length);
    return found ? found - haystack.bytes : NOT_FOUND;
}

ptrdiff_t text_find_last(Text haystack, Text needle) {
    if (needle.length > haystack.length)
        return NOT_FOUND;
    if (!needle.length)
        return (ptrdiff_t)haystack.length;
    const char *place = text_end(haystack) - needle.length + 1;
    while ((place = memrchr(haystack.bytes, needle.bytes[0], place - haystack.bytes)))
        if (matches_at(place, needle))
            return place - haystack.bytes;
    return NOT_FOUND;
}

static size_t count_byte(Text haystack, char byte) {
    const uint64_t low_bits = 0x0101010101010101;
    size_t count = 0, at = 0;
    for (; at + sizeof(Lanes) <= haystack.length; at += sizeof(Lanes)) {
        LaneWords hits = (LaneWords)(lanes_load(haystack.bytes + at) == byte) & low_bits;
        count += (hits[0] + hits[1]) * low_bits >> 56;
    }
    for (; at < haystack.length; at++)
        count += haystack.bytes[at] == byte;
    return count;
}

size_t text_count(Text haystack, Text needle, size_t limit) {
    if (needle.length == 1 && limit >= haystack.length)
        return count_byte(haystack, needle.bytes[0]);
    size_t count = 0;
    for (ptrdiff_t at; count < limit && (at = text_find(haystack, needle)) != NOT_FOUND; count++)
        haystack = text_from(haystack, at + needle.length);
    return count;
}
