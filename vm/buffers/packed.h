/* Numbers packed into bytes, by the format letters that struct, array and memoryview share. */
#pragma once

#include "vm/runtime.h"

typedef enum {
    PACKED_SIGNED,
    PACKED_UNSIGNED,
    PACKED_FLOAT,
    PACKED_BOOL,
    PACKED_BYTE,
    PACKED_CHARACTER
} PackedKind;

typedef struct {
    char letter;
    uint8_t kind, size;
    bool big_endian;
} PackedFormat;

/* False if there is no such letter. The standard sizes are those of the struct module. */
bool packed_native_format(char letter, PackedFormat *format);
bool packed_standard_format(char letter, bool big_endian, PackedFormat *format);

/* Only a character can fail, by being out of range. */
Value packed_load(PackedFormat format, const char *bytes);

/* Each caller words its own errors. */
typedef enum { PACK_DONE, PACK_RAISED, PACK_WRONG_TYPE, PACK_TOO_LOW, PACK_TOO_HIGH } PackResult;

/* May run Python code, so `bytes` must stay put. A float that is too high has been stored as infinity. */
PackResult packed_store(PackedFormat format, char *bytes, Value value);

/* The range of an integer format. */
static inline uint64_t packed_highest(PackedFormat format) {
    return UINT64_MAX >> (64 - 8 * format.size + (format.kind == PACKED_SIGNED));
}
static inline int64_t packed_lowest(PackedFormat format) {
    return format.kind == PACKED_SIGNED ? -(int64_t)packed_highest(format) - 1 : 0;
}
