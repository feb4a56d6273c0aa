/* The code stream's reader. */
#include "tests/fuzz/code.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Unit unit = {0};
    if (fuzz_load(&unit, FORMAT_STREAM, (Text){(const char *)data, size}, &compile_stage)) {
        fuzz_show_code(&unit);
        fuzz_store_code(&unit);
    }
    unit_free(&unit);
    return 0;
}
