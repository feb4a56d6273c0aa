#include "common/constant.h"

const Constant constant_none = {.kind = CONSTANT_NONE};
const Constant constant_true = {.kind = CONSTANT_BOOL, .truth = true};
const Constant constant_false = {.kind = CONSTANT_BOOL, .truth = false};
const Constant constant_ellipsis = {.kind = CONSTANT_ELLIPSIS};

static const Constant *keep(Arena *arena, Constant constant) {
    Constant *kept = arena_allocate(arena, sizeof *kept);
    *kept = constant;
    return kept;
}

const Constant *constant_int(Arena *arena, int64_t value) {
    return keep(arena, (Constant){.kind = CONSTANT_INT, .integer = value});
}

const Constant *constant_big_int(Arena *arena, mpz_srcptr value) {
    if (mpz_fits_slong_p(value))
        return constant_int(arena, mpz_get_si(value));
    mp_size_t count = mpz_size(value);
    const mp_limb_t *limbs = arena_copy(arena, mpz_limbs_read(value), count * sizeof *limbs);
    Constant constant = {.kind = CONSTANT_BIG_INT};
    mpz_roinit_n(constant.big, limbs, mpz_sgn(value) * count);
    return keep(arena, constant);
}

const Constant *constant_float(Arena *arena, double value) {
    return keep(arena, (Constant){.kind = CONSTANT_FLOAT, .real = value});
}

const Constant *constant_complex(Arena *arena, Complex value) {
    return keep(arena, (Constant){.kind = CONSTANT_COMPLEX, .complex_number = value});
}

const Constant *constant_str(Arena *arena, Text text) {
    return keep(arena, (Constant){.kind = CONSTANT_STR, .text = text});
}

const Constant *constant_bytes(Arena *arena, Text bytes) {
    return keep(arena, (Constant){.kind = CONSTANT_BYTES, .text = bytes});
}

const Constant *constant_tuple(Arena *arena, ConstantList members) {
    return keep(arena, (Constant){.kind = CONSTANT_TUPLE, .members = members});
}

const Constant *constant_frozenset(Arena *arena, ConstantList members) {
    return keep(arena, (Constant){.kind = CONSTANT_FROZENSET, .members = members});
}

const Constant *constant_code(Arena *arena, struct Code *code) {
    return keep(arena, (Constant){.kind = CONSTANT_CODE, .code = code});
}
