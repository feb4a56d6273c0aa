/* What bytes and bytearray share with each other but not with str. */
#pragma once

#include "vm/containers/slice.h"
#include "vm/text/strand.h"

/* An int from 0 to 255, by __index__. */
bool binary_read_byte(Value value, char *byte);

/* Appends a bytes-like object or an iterable of ints. Anything else gets `complaint`, which has a %T. */
bool binary_collect(Buffer *out, Value source, const char *complaint, const char *range_complaint);

/* Appends what `type_name(source, encoding, errors)` holds, given those three arguments. */
bool binary_collect_arguments(Buffer *out, const Argument *args, const char *type_name);

/* For any strand whose characters are single bytes. */
Value binary_stepped_slice(const Strand *strand, SliceRange range);

#define HEX_PARAMETERS NAMED_OR(VALUE, "sep", ABSENT), NAMED_OR(INDEX, "bytes_per_sep", 1)

/* As bytes.hex, given those two arguments. */
Value binary_to_hex(ByteView view, const Argument *args);

/* Slots. */
Value binary_get_item(Value self, Value key);
Value binary_compare(Value self, Value other, Relation relation);
Value binary_concat(Value self, Value other);
Value binary_iter(Value self);

extern const Member binary_members[];
