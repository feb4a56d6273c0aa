/* int. An exact int that fits 63 bits is always unboxed; any other is a BigInt, on which GMP works in place.
 */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

#include <gmp.h>

/* Also the form of every instance of a subclass of int, whatever its size. */
typedef struct {
    Object object;
    int64_t signed_length; /* of `limbs`, negative for a negative number, as in GMP */
    mp_limb_t limbs[];
} BigInt;

/* Includes bool and other subclasses. */
static inline bool is_int(Value value) {
    return is_small_int(value) || has_type_flag(value, TYPE_IS_INT);
}

Value int_from_wide(__int128 number);
Value int_from_mpz(mpz_srcptr number);

static inline Value int_from(int64_t number) {
    return LIKELY(fits_small_int(number)) ? small_int(number) : int_from_wide(number);
}

/* These take anything that is_int. */

/* False, with nothing raised, if it does not fit. */
bool int_to_int64(Value value, int64_t *number);
bool int_to_double(Value value, double *number); /* may raise OverflowError */
int int_sign(Value value);

/* Room for int_view to show an unboxed int to GMP. */
typedef struct {
    mpz_t number;
    mp_limb_t limb;
} IntView;

mpz_srcptr int_view(Value value, IntView *view);

/* Appends the digits of the magnitude in base 2, 8, 10 or 16, in lower case. Base 10 has a length limit. */
bool int_append_digits(Buffer *buffer, Value value, int base);
