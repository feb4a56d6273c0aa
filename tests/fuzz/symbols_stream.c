/* The reader of symbol tables, and the compiler on bindings that do not follow from the tree. */
#include "compile/compile.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Unit unit = {.options.optimize = (int)(size % 3)};
    fuzz_load(&unit, FORMAT_STREAM, (Text){(const char *)data, size}, &compile_stage);
    unit_free(&unit);
    return 0;
}
