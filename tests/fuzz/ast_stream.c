/* The tree's reader, and the stages after it on trees that no parser would give. */
#include "compile/compile.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Unit unit = {0};
    fuzz_load(&unit, FORMAT_STREAM, (Text){(const char *)data, size}, &compile_stage);
    unit_free(&unit);
    return 0;
}
