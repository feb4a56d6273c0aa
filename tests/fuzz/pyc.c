/* The .pyc reader, and pydis's views of every version. */
#include "tests/fuzz/code.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Stage stage = disasm_stage();
    Unit unit = {0};
    if (fuzz_load(&unit, FORMAT_PYC, (Text){(const char *)data, size}, &stage)) {
        unit.file = "<fuzz>"; /* so that no view looks for a file that the input names */
        fuzz_show_code(&unit);
        if (unit.pyc->minor == PYTHON_MINOR)
            fuzz_store_code(&unit);
    }
    unit_free(&unit);
    return 0;
}
