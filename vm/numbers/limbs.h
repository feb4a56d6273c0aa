/* What the files that compute with ints share: operands as limbs, and results built in place. */
#pragma once

#include "vm/core/object.h"
#include "vm/numbers/int.h"

#include <stdlib.h>

enum { LIMB_BITS = GMP_NUMB_BITS };

/* An int as a sign and a magnitude. It may point into itself, so it is never copied. */
typedef struct {
    const mp_limb_t *limbs;
    size_t length; /* 0 for zero, whose first limb may still be read */
    bool negative;
    mp_limb_t own_limb;
} Operand;

/* False if the value is no int. */
static ALWAYS_INLINE bool operand_read(Operand *operand, Value value) {
    if (is_small_int(value) || is_bool(value)) {
        int64_t number = is_small_int(value) ? small_int_value(value) : value == TRUE;
        *operand = (Operand){&operand->own_limb, number != 0, number < 0, labs(number)};
        return true;
    }
    if (!is_object(value) || !(object_type_of(object_of(value))->flags & TYPE_IS_INT))
        return false;
    const BigInt *big = AS(BigInt, value);
    *operand = (Operand){big->limbs, labs(big->signed_length), big->signed_length < 0, 0};
    return true;
}

/* The same for a value that is known to be one. */
static ALWAYS_INLINE void operand_of_int(Operand *operand, Value value) {
    if (!operand_read(operand, value))
        __builtin_unreachable();
}

/* The magnitude of an operand of at most two limbs. */
static ALWAYS_INLINE unsigned __int128 operand_wide(const Operand *operand) {
    return operand->limbs[0] | (operand->length > 1 ? (unsigned __int128)operand->limbs[1] << LIMB_BITS : 0);
}

static inline int operand_compare_magnitudes(const Operand *left, const Operand *right) {
    if (left->length != right->length)
        return left->length < right->length ? -1 : 1;
    return mpn_cmp(left->limbs, right->limbs, left->length);
}

/* Room for a result of that many limbs, which the caller writes and hands to limbs_finish. */
static ALWAYS_INLINE BigInt *limbs_allocate(size_t length) {
    return object_allocate(&int_type.shape, sizeof(BigInt) + length * sizeof(mp_limb_t), false);
}

/* Whether an int of that many bits could be made. False with a MemoryError or an OverflowError. */
bool limbs_admit(unsigned __int128 bits);

/* Drops leading zeros, and unboxes the result if it fits. */
Value limbs_finish(BigInt *result, size_t length, bool negative);

Value limbs_copy(const mp_limb_t *limbs, size_t length, bool negative);

static ALWAYS_INLINE bool magnitude_is_small(unsigned __int128 magnitude, bool negative) {
    return magnitude <= (uint64_t)SMALL_INT_MAX + negative;
}

static ALWAYS_INLINE Value limbs_from_wide(unsigned __int128 magnitude, bool negative) {
    if (magnitude_is_small(magnitude, negative))
        return small_int(negative ? -(int64_t)magnitude : (int64_t)magnitude);
    BigInt *result = limbs_allocate(2);
    result->limbs[0] = magnitude;
    result->limbs[1] = magnitude >> LIMB_BITS;
    int64_t length = result->limbs[1] ? 2 : 1;
    result->signed_length = negative ? -length : length;
    return value_of(result);
}
