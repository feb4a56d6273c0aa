/* What must hold of any code that a reader has let in. */
#pragma once

#include "disasm/disasm.h"
#include "tests/fuzz/fuzz.h"

static inline void fuzz_show_code(Unit *unit) {
    Writer writer = {0};
    disasm_write_text(unit, &(ViewOptions){.caches = true, .positions = true}, &writer.out);
    disasm_write_graph(unit, &(ViewOptions){0}, &writer.out);
    disasm_write_document(unit, &(ViewOptions){0}, &writer);
    Diff *diff = diff_new();
    for (int side = 0; side < 2; side++)
        fuzz_require(diff_add(diff, unit, NULL));
    diff_finish(diff, 80, false, &writer.out);
    buffer_free(&writer.out);
}

/* Verified code still verifies after a trip through a .pyc file. */
static inline void fuzz_store_code(Unit *unit) {
    SCOPED_BUFFER(pyc);
    Unit again = {0};
    if (pyc_write(unit, PYC_TIMESTAMP, 0, &pyc))
        fuzz_require(fuzz_load(&again, FORMAT_PYC, buffer_text(&pyc), &compile_stage));
    unit_free(&again);
}
