/* The marshal module. Unlike the compiler's constants, its values may be mutable, shared or cyclic. */
#pragma once

#include "common/text.h"
#include "vm/core/value.h"

/* The first version of the format to have each feature. */
enum {
    MARSHAL_HAS_BINARY_FLOATS = 2,
    MARSHAL_HAS_REFERENCES = 3,
    MARSHAL_HAS_SHORT_FORMS = 4,
    MARSHAL_VERSION = 4,
};

Value marshal_dump(Value value, ptrdiff_t version, bool allows_code);

/* Reads one value from `file`, and no more; or from `bytes` if that is ABSENT. */
Value marshal_load(Value file, Text bytes, bool allows_code);
