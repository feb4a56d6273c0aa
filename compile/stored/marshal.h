/* The marshal format: a type byte, then the value. Numbers are little-endian. */
#pragma once

#include "compile/compile.h"

typedef enum {
    MARSHAL_NONE = 'N',
    MARSHAL_FALSE = 'F',
    MARSHAL_TRUE = 'T',
    MARSHAL_ELLIPSIS = '.',
    MARSHAL_INT = 'i',
    MARSHAL_LONG = 'l', /* a signed count of 15-bit digits, then the digits in two bytes each */
    MARSHAL_FLOAT = 'g',
    MARSHAL_COMPLEX = 'y',
    MARSHAL_BYTES = 's',
    MARSHAL_STR = 'u',
    MARSHAL_STR_INTERNED = 't',
    MARSHAL_ASCII = 'a',
    MARSHAL_ASCII_INTERNED = 'A',
    MARSHAL_SHORT_ASCII = 'z',
    MARSHAL_SHORT_ASCII_INTERNED = 'Z',
    MARSHAL_TUPLE = '(',
    MARSHAL_SHORT_TUPLE = ')',
    MARSHAL_FROZENSET = '>',
    MARSHAL_SLICE = ':',
    MARSHAL_CODE = 'c',
    MARSHAL_REFERENCE = 'r',
    /* No constant has these. */
    MARSHAL_LIST = '[',
    MARSHAL_SET = '<',
    MARSHAL_DICT = '{', /* keys and values, then MARSHAL_END */
    MARSHAL_END = '0',
    MARSHAL_STOP_ITERATION = 'S',
    MARSHAL_FLOAT_TEXT = 'f', /* before version 2 */
    MARSHAL_COMPLEX_TEXT = 'x',
    MARSHAL_NUMBERED = 0x80, /* added to a type: the value gets the next number for references */
} MarshalType;

enum { MARSHAL_DIGIT_BITS = 15, MARSHAL_DIGIT_SIZE = 2 };

/* For both writers, that of constants and pyvm's. The last four start with the type. */
void marshal_put_int32(Buffer *out, uint32_t value);
void marshal_put_double(Buffer *out, double value);
void marshal_put_tagged(Buffer *out, MarshalType type, uint32_t value);
void marshal_put_bytes(Buffer *out, Text bytes);
void marshal_put_long(Buffer *out, mpz_srcptr value);
void marshal_put_int(Buffer *out, int64_t value);
