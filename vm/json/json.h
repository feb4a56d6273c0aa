/* The _json module, which does the scanning and encoding for the library's `json` package. */
#pragma once

#include "vm/runtime.h"
#include "vm/text/runs.h"

extern const Member json_scanner_members[];

/* As deep as CPython goes, so that the same documents are refused. False with a RecursionError. */
static inline bool json_admits_depth(size_t depth, const char *activity) {
    enum { DEEPEST = 10000 };
    return depth < DEEPEST ? stack_has_room(activity) : stack_overflowed(activity);
}

/* The end of the run from `at` that holds no quote, backslash or control character; with `ascii_only`, nor
 * anything past the tilde.  */
static ALWAYS_INLINE const char *json_skip_plain(const char *at, const char *end, bool ascii_only) {
    for (; at < end; at += SIMD_SIZE) {
        size_t rest = MIN(end - at, SIMD_SIZE);
        Simd bytes = simd_load_short(at, rest);
        Simd unprintable = ascii_only ? ~simd_between(bytes, ' ', '~') : simd_between(bytes, 0, ' ' - 1);
        size_t first = simd_first(unprintable | (bytes == '"') | (bytes == '\\'));
        if (first < rest)
            return at + first;
    }
    return end;
}
