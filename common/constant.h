/* The values that can stand in a syntax tree or a code object. They are immutable and live in an arena. */
#pragma once

#include "common/arena.h"
#include "common/text.h"

#include <gmp.h>

typedef enum {
    CONSTANT_NONE,
    CONSTANT_BOOL,
    CONSTANT_ELLIPSIS,
    CONSTANT_INT,
    CONSTANT_BIG_INT, /* only for values outside int64_t */
    CONSTANT_FLOAT,
    CONSTANT_COMPLEX,
    CONSTANT_STR,
    CONSTANT_BYTES,
    CONSTANT_TUPLE,
    CONSTANT_FROZENSET, /* its members are in the order in which they are inserted */
    CONSTANT_CODE,
} ConstantKind;

/* Has three members. It stands apart because only pydis meets it, in .pyc files of Python 3.14 and later. */
#define CONSTANT_SLICE ((ConstantKind)(CONSTANT_CODE + 1))

typedef struct {
    double real, imaginary;
} Complex;

typedef struct Constant Constant;
typedef LIST(const Constant *) ConstantList;

struct Constant {
    ConstantKind kind;
    union {
        bool truth;
        int64_t integer;
        mpz_t big; /* read-only: the limbs are in the arena */
        double real;
        Complex complex_number;
        Text text;            /* str and bytes */
        ConstantList members; /* tuple and frozenset */
        struct Code *code;
    };
};

extern const Constant constant_none, constant_true, constant_false, constant_ellipsis;

static inline const Constant *constant_bool(bool truth) {
    return truth ? &constant_true : &constant_false;
}

const Constant *constant_int(Arena *arena, int64_t value);
/* Copies `value`; the result is a CONSTANT_INT if it fits one. */
const Constant *constant_big_int(Arena *arena, mpz_srcptr value);
const Constant *constant_float(Arena *arena, double value);
const Constant *constant_complex(Arena *arena, Complex value);

/* These keep what they are given, which must last as long as the arena. */
const Constant *constant_str(Arena *arena, Text text);
const Constant *constant_bytes(Arena *arena, Text bytes);
const Constant *constant_tuple(Arena *arena, ConstantList members);
const Constant *constant_frozenset(Arena *arena, ConstantList members);
const Constant *constant_code(Arena *arena, struct Code *code);
