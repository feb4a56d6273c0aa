/* The parser on tokens that no source would give. */
#include "parse/parse.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Unit unit = {.options.type_comments = size % 2};
    fuzz_load(&unit, FORMAT_STREAM, (Text){(const char *)data, size}, &parse_stage);
    unit_free(&unit);
    return 0;
}
