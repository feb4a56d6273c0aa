/* Ints to and from machine numbers, GMP's numbers and bytes. */
#include "common/number.h"
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"

#include <math.h>

bool limbs_admit(unsigned __int128 bits) {
    if (bits / 8 > PTRDIFF_MAX)
        return fail_with(&OverflowError, "too many digits in integer");
    if (bits / LIMB_BITS >= INT32_MAX) /* GMP counts limbs in an int */
        return raise_with_value(&MemoryError, ABSENT) != RAISED;
    return heap_admits(bits / LIMB_BITS + 1, sizeof(mp_limb_t));
}

Value limbs_finish(BigInt *result, size_t length, bool negative) {
    enum { TOLERATED_SLACK = 4 };
    size_t allocated = length;
    while (length && !result->limbs[length - 1])
        length--;
    bool is_small = length == 0 || (length == 1 && magnitude_is_small(result->limbs[0], negative));
    if (is_small || allocated > 2 * length + TOLERATED_SLACK) {
        Value compact = limbs_copy(result->limbs, length, negative);
        release_object(result);
        return compact;
    }
    result->signed_length = negative ? -(int64_t)length : (int64_t)length;
    return value_of(result);
}

/* The top limb is not zero. */
Value limbs_copy(const mp_limb_t *limbs, size_t length, bool negative) {
    if (length <= 1)
        return limbs_from_wide(length ? limbs[0] : 0, negative);
    BigInt *result = limbs_allocate(length);
    memcpy(result->limbs, limbs, length * sizeof *limbs);
    result->signed_length = negative ? -(int64_t)length : (int64_t)length;
    return value_of(result);
}

Value int_from_wide(__int128 number) {
    return limbs_from_wide(number < 0 ? -(unsigned __int128)number : (unsigned __int128)number, number < 0);
}

Value int_from_mpz(mpz_srcptr number) {
    return limbs_copy(mpz_limbs_read(number), mpz_size(number), mpz_sgn(number) < 0);
}

Value int_from_double(double number) {
    if (LIKELY(fabs(number) < 0x1p62))
        return small_int((int64_t)number);
    if (isnan(number))
        return raise_error(&ValueError, "cannot convert float NaN to integer");
    if (isinf(number))
        return raise_error(&OverflowError, "cannot convert float infinity to integer");
    SCOPED_MPZ(big);
    mpz_set_d(big, number);
    return int_from_mpz(big);
}

Value int_exact(Value value) {
    if (is_small_int(value) || is_exact(value, &int_type))
        return retain(value);
    Operand operand;
    operand_of_int(&operand, value);
    return limbs_copy(operand.limbs, operand.length, operand.negative);
}

mpz_srcptr int_view(Value value, IntView *view) {
    Operand operand;
    operand_of_int(&operand, value);
    view->limb = operand.own_limb;
    mp_size_t length = operand.length;
    return mpz_roinit_n(view->number, is_object(value) ? operand.limbs : &view->limb,
                        operand.negative ? -length : length);
}

bool int_to_int64(Value value, int64_t *number) {
    if (LIKELY(is_small_int(value))) {
        *number = small_int_value(value);
        return true;
    }
    Operand operand;
    operand_of_int(&operand, value);
    *number = (int64_t)int_low_bits(value);
    return operand.length <= 1 && operand.limbs[0] <= (uint64_t)INT64_MAX + operand.negative;
}

uint64_t int_low_bits(Value value) {
    Operand operand;
    operand_of_int(&operand, value);
    return operand.negative ? -operand.limbs[0] : operand.limbs[0];
}

bool int_to_double(Value value, double *number) {
    Operand operand;
    operand_of_int(&operand, value);
    if (LIKELY(operand.length <= 1)) {
        *number = operand.negative ? -(double)operand.limbs[0] : (double)operand.limbs[0];
        return true;
    }
    IntView view;
    return number_big_to_double(int_view(value, &view), number) == NUMBER_OK ||
           fail_with(&OverflowError, "int too large to convert to float");
}

int int_sign(Value value) {
    Operand operand;
    operand_of_int(&operand, value);
    return operand.negative ? -1 : operand.length != 0;
}

uint64_t int_bit_length(Value value) {
    Operand operand;
    operand_of_int(&operand, value);
    return operand.length ? operand.length * LIMB_BITS - __builtin_clzl(operand.limbs[operand.length - 1])
                          : 0;
}

Value int_from_bytes(Text bytes, bool big_endian, bool is_signed) {
    size_t size = bytes.length, length = size / sizeof(mp_limb_t) + 1;
    bool negative = is_signed && size && bytes.bytes[big_endian ? 0 : size - 1] & 0x80;
    BigInt *result = limbs_allocate(length);
    memset(result->limbs, 0, length * sizeof(mp_limb_t));
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes.bytes[big_endian ? size - 1 - i : i];
        result->limbs[i / sizeof(mp_limb_t)] |= (mp_limb_t)(uint8_t)(negative ? ~byte : byte)
                                                << i % sizeof(mp_limb_t) * 8;
    }
    if (negative)
        mpn_add_1(result->limbs, result->limbs, length, 1);
    return limbs_finish(result, length, negative);
}

bool int_to_bytes(Value value, char *out, size_t size, bool big_endian, bool is_signed) {
    bool negative = int_sign(value) < 0;
    if (negative && !is_signed)
        return fail_with(&OverflowError, "can't convert negative int to unsigned");
    /* A negative number's bytes are the complement of those of -1 - number. */
    OWNED Value bits = negative ? int_subtract(small_int(-1), value) : retain(value);
    if (int_sign(value) && int_bit_length(bits) + is_signed > size * 8)
        return fail_with(&OverflowError, "int too big to convert");
    Operand operand;
    operand_of_int(&operand, bits);
    for (size_t i = 0; i < size; i++) {
        size_t limb = i / sizeof(mp_limb_t);
        uint8_t byte = limb < operand.length ? operand.limbs[limb] >> i % sizeof(mp_limb_t) * 8 : 0;
        out[big_endian ? size - 1 - i : i] = (char)(negative ? ~byte : byte);
    }
    return true;
}
