/* The tokenizer and the parser on any bytes. The length picks the options, so that seeds stay plain Python.
 */
#include "parse/parse.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const UnitOptions options[] = {
        {0}, {.python_minor = 13}, {.type_comments = true}, {.mode = MODE_EVAL}, {.mode = MODE_SINGLE}};
    Unit unit = {.options = options[size % COUNT_OF(options)]};
    bool is_accepted = fuzz_load(&unit, FORMAT_SOURCE, (Text){(const char *)data, size}, &parse_stage);
    fuzz_require(is_accepted == (unit.tree != NULL));
    unit_free(&unit);
    return 0;
}
