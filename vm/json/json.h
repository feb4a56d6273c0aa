/* The _json module, which does the scanning and encoding for the library's `json` package. */
#pragma once

#include "vm/runtime.h"
#include "vm/text/runs.h"

extern const Member json_scanner_members[];

/* The end of the run from `at` that holds no quote, backslash or control character; with `ascii_only`, nor
 * anything past the tilde. It looks at eight bytes at a time. */
static ALWAYS_INLINE const char *json_skip_plain(const char *at, const char *end, bool ascii_only) {
    const uint64_t ones = 0x0101010101010101;
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        uint64_t stops =
            ((word - ' ' * ones) | ((word ^ '"' * ones) - ones) | ((word ^ '\\' * ones) - ones)) & ~word;
        stops = (stops | (ascii_only ? word | (word + ones) : 0)) & 0x80 * ones;
        if (stops)
            return at + __builtin_ctzll(stops) / 8;
    }
    while (at < end && (uint8_t)*at >= ' ' && *at != '"' && *at != '\\' &&
           !(ascii_only && (uint8_t)*at > '~'))
        at++;
    return at;
}
