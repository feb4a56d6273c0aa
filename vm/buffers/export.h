/* Objects that lend their memory: bytes, bytearray, array, memoryview and classes with __buffer__. */
#pragma once

#include "common/text.h"
#include "vm/containers/slice.h"
#include "vm/core/native.h"

extern Type memoryview_type;

/* memoryview(exporter) */
Value memoryview_from_object(Value exporter);

/* Appends the bytes of a bytes-like object, which need not be contiguous. */
bool export_append(Buffer *out, Value exporter);

/* The argument of a method such as readinto, which must be writable. */
bool export_view_writable(Value exporter, const char *function, ByteView *view);

/* The `view_bytes` slot of a class that has __buffer__. */
bool export_view_of_class(Value self, ByteView *view);

extern const Member export_members[];         /* __buffer__ */
extern const Member export_release_members[]; /* __release_buffer__ */

/* For `count` packed items. The first closes the gaps, and returns how many are left. */
size_t export_delete_stepped(char *items, size_t count, size_t item_size, SliceRange range);
void export_reverse(char *items, size_t count, size_t item_size);
