/* What the libFuzzer targets share. */
#pragma once

#include "common/piece.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes the bytes as a file or one document, and brings them up to `target`. Returns whether that worked. */
static inline bool fuzz_load(Unit *unit, InputFormat format, Text bytes, const Stage *target) {
    char *padded = arena_allocate_zeroed(&unit->arena, bytes.length + DOCUMENT_PADDING);
    if (bytes.length)
        memcpy(padded, bytes.bytes, bytes.length);
    unit->file = "<fuzz>";
    piece_make_unit(&(Piece){.format = format, .document = {{padded, bytes.length}, .input = unit->file}},
                    target, unit);
    return !unit->error;
}

static inline void fuzz_require(bool holds) {
    if (!holds)
        abort();
}
