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

/* A bit for each of up to SIMD_SIZE places at which the needle's first and last bytes both fit. */
static ALWAYS_INLINE uint32_t likely_places(const char *start, size_t count, Text needle) {
    size_t last = needle.length - 1;
    if (count >= SIMD_SIZE)
        return simd_bits((simd_load(start) == (int8_t)needle.bytes[0]) &
                         (simd_load(start + last) == (int8_t)needle.bytes[last]));
    Simd fits = (simd_load_short(start, count) == (int8_t)needle.bytes[0]) &
                (simd_load_short(start + last, count) == (int8_t)needle.bytes[last]);
    return simd_bits(fits) & ((1U << count) - 1);
}

/* If likely places keep raising false hopes, memmem takes over: it is slower to start but never quadratic. */
static ptrdiff_t find_several_bytes(Text haystack, Text needle) {
    enum { PATIENCE = 1024 };
    size_t places = haystack.length - needle.length + 1, wasted = 0;
    for (size_t at = 0; at < places; at += SIMD_SIZE) {
        for (uint32_t likely = likely_places(haystack.bytes + at, places - at, needle); likely;
             likely &= likely - 1) {
            const char *place = haystack.bytes + at + __builtin_ctz(likely);
            if (text_starts_at(place, needle))
                return place - haystack.bytes;
            if ((wasted += needle.length) > PATIENCE + 4 * at) {
                place = memmem(place, text_end(haystack) - place, needle.bytes, needle.length);
                return place ? place - haystack.bytes : NOT_FOUND;
            }
        }
    }
    return NOT_FOUND;
}

ptrdiff_t text_find_any_length(Text haystack, Text needle) {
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
    for (size_t places = haystack.length - needle.length + 1; places;) {
        size_t count = MIN(places, SIMD_SIZE);
        places -= count;
        for (uint32_t likely = likely_places(haystack.bytes + places, count, needle); likely;) {
            int last = 31 - __builtin_clz(likely);
            if (text_starts_at(haystack.bytes + places + last, needle))
                return (ptrdiff_t)places + last;
            likely ^= 1U << last;
        }
    }
    return NOT_FOUND;
}

static size_t count_byte(Text haystack, int8_t byte) {
    size_t count = 0;
    for (size_t at = 0; at < haystack.length; at += SIMD_SIZE) {
        size_t rest = haystack.length - at;
        count += simd_count(rest >= SIMD_SIZE
                                ? simd_load(haystack.bytes + at) == byte
                                : simd_prefix(simd_load_short(haystack.bytes + at, rest) == byte, rest));
    }
    return count;
}

/* For a needle that is one vector or less, so that trying every likely place takes linear time. */
static size_t count_short_needle(Text haystack, Text needle) {
    size_t places = haystack.length - needle.length + 1, count = 0, first_free = 0;
    for (size_t at = 0; at < places; at += SIMD_SIZE) {
        for (uint32_t likely = likely_places(haystack.bytes + at, places - at, needle); likely;
             likely &= likely - 1) {
            size_t place = at + __builtin_ctz(likely);
            if (place >= first_free && text_starts_at(haystack.bytes + place, needle)) {
                first_free = place + needle.length;
                count++;
            }
        }
    }
    return count;
}

size_t text_count(Text haystack, Text needle, size_t limit) {
    if (needle.length <= MIN(haystack.length, SIMD_SIZE) && limit >= haystack.length)
        return needle.length == 1 ? count_byte(haystack, needle.bytes[0])
                                  : count_short_needle(haystack, needle);
    size_t count = 0;
    for (ptrdiff_t at; count < limit && (at = text_find(haystack, needle)) != NOT_FOUND; count++)
        haystack = text_from(haystack, at + needle.length);
    return count;
}
