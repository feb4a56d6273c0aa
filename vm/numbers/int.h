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

Value int_from_double(double number); /* truncates; raises for an infinity or a NaN */
Value int_from_bytes(Text bytes, bool big_endian, bool is_signed);

/* As int(text, base) for a str, bytes or bytearray. The base is 0 or from 2 to 36. */
Value int_parse(Value text, int base);

/* The most digits that are converted to or from text in a base that is no power of two; 0 for any number. */
extern int int_max_str_digits;
enum { INT_DEFAULT_MAX_STR_DIGITS = 4300, INT_LEAST_MAX_STR_DIGITS = 640 };

/* These take anything that is_int, and ignore what a subclass overrides. */

Value int_exact(Value value);             /* the same number as an exact int */
int int_compare(Value left, Value right); /* negative, zero or positive */
uint64_t int_bit_length(Value value);
uint64_t int_low_bits(Value value); /* the value modulo 2^64 */
bool int_to_bytes(Value value, char *out, size_t size, bool big_endian,
                  bool is_signed); /* or OverflowError */

/* int's slots, which give NOT_IMPLEMENTED for anything else. The first eight cannot fail. */
Value int_negative(Value value);
Value int_absolute(Value value);
Value int_add(Value left, Value right);
Value int_subtract(Value left, Value right);
Value int_multiply(Value left, Value right);
Value int_and(Value left, Value right);
Value int_or(Value left, Value right);
Value int_xor(Value left, Value right);
Value int_shift_left(Value left, Value right);
Value int_shift_right(Value left, Value right);
Value int_floor_divide(Value left, Value right);
Value int_remainder(Value left, Value right);
Value int_divmod(Value left, Value right);
Value int_true_divide(Value left, Value right);
Value int_power(Value base, Value exponent);
Value int_power_modulo(Value base, Value exponent, Value modulus);

/* The quotient by a positive int, rounded to nearest and ties to even. */
Value int_divide_to_nearest(Value left, Value right);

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

/* Declares a GMP number that is freed when it goes out of scope. It starts as 0. */
static inline void int_free_mpz(mpz_t *number) {
    mpz_clear(*number);
}
#define SCOPED_MPZ(name)                                                                                     \
    __attribute__((cleanup(int_free_mpz))) mpz_t name;                                                       \
    mpz_init(name)

/* Appends the digits of the magnitude in base 2, 8, 10 or 16, in lower case. Base 10 has a length limit. */
bool int_append_digits(Buffer *buffer, Value value, int base);
