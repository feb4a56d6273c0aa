/* Shifts and bitwise operations, which treat an int as two's complement of endless width. */
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"

typedef unsigned __int128 Wide;

/* Reads an operand's two's complement from the lowest limb up. */
typedef struct {
    const Operand *operand;
    size_t position;
    bool carry;
} Complement;

static ALWAYS_INLINE mp_limb_t complement_next(Complement *reader) {
    const Operand *operand = reader->operand;
    mp_limb_t limb = reader->position < operand->length ? operand->limbs[reader->position] : 0;
    reader->position++;
    if (!operand->negative)
        return limb;
    limb = ~limb + reader->carry;
    reader->carry &= limb == 0;
    return limb;
}

static ALWAYS_INLINE Wide combine(NumberOperator operation, Wide left, Wide right) {
    return operation == NUMBER_AND ? left & right : operation == NUMBER_OR ? left | right : left ^ right;
}

static ALWAYS_INLINE Value combine_long(NumberOperator operation, const Operand *left, const Operand *right) {
    bool negative = combine(operation, left->negative, right->negative);
    size_t length = MAX(left->length, right->length) + negative;
    if (operation == NUMBER_AND && !left->negative)
        length = left->length;
    if (operation == NUMBER_AND && !right->negative)
        length = MIN(length, right->length);
    BigInt *result = limbs_allocate(length);
    if (!left->negative && !right->negative) {
        const Operand *longer = left->length < right->length ? right : left;
        size_t shared = MIN(left->length, right->length);
        for (size_t i = 0; i < shared; i++)
            result->limbs[i] = combine(operation, left->limbs[i], right->limbs[i]);
        memcpy(result->limbs + shared, longer->limbs + shared, (length - shared) * sizeof(mp_limb_t));
        return limbs_finish(result, length, false);
    }
    Complement first = {left, 0, true}, second = {right, 0, true};
    for (size_t i = 0; i < length; i++)
        result->limbs[i] = combine(operation, complement_next(&first), complement_next(&second));
    if (negative)
        mpn_neg(result->limbs, result->limbs, length);
    return limbs_finish(result, length, negative);
}

static ALWAYS_INLINE Value bitwise(NumberOperator operation, Value left, Value right) {
    if (are_small_ints(left, right))
        return small_int((int64_t)combine(operation, small_int_value(left), small_int_value(right)));
    Operand first, second;
    if (!operand_read(&first, left) || !operand_read(&second, right))
        return NOT_IMPLEMENTED;
    if (first.length <= 2 && second.length <= 2 && !first.negative && !second.negative)
        return limbs_from_wide(combine(operation, operand_wide(&first), operand_wide(&second)), false);
    return combine_long(operation, &first, &second);
}

Value int_and(Value left, Value right) {
    return bitwise(NUMBER_AND, left, right);
}

Value int_or(Value left, Value right) {
    return bitwise(NUMBER_OR, left, right);
}

Value int_xor(Value left, Value right) {
    return bitwise(NUMBER_XOR, left, right);
}

/* Any count beyond two limbs is as good as the largest. */
static ALWAYS_INLINE bool read_shift_count(const Operand *operand, Wide *count) {
    *count = operand->length <= 2 ? operand_wide(operand) : ~(Wide)0;
    return !operand->negative || fail_with(&ValueError, "negative shift count");
}

static NEVER_INLINE Value shift_left_long(const Operand *operand, Wide count) {
    if (!operand->length)
        return small_int(0);
    if (!limbs_admit(MAX(count, count + operand->length * LIMB_BITS)))
        return RAISED;
    size_t zeros = count / LIMB_BITS, bits = count % LIMB_BITS, length = zeros + operand->length + 1;
    BigInt *result = limbs_allocate(length);
    memset(result->limbs, 0, zeros * sizeof(mp_limb_t));
    result->limbs[length - 1] =
        bits ? mpn_lshift(result->limbs + zeros, operand->limbs, operand->length, bits) : 0;
    if (!bits)
        mpn_copyi(result->limbs + zeros, operand->limbs, operand->length);
    return limbs_finish(result, length, operand->negative);
}

Value int_shift_left(Value left, Value right) {
    Operand operand, distance;
    if (!operand_read(&operand, left) || !operand_read(&distance, right))
        return NOT_IMPLEMENTED;
    Wide count;
    if (!read_shift_count(&distance, &count))
        return RAISED;
    if (operand.length <= 1 && count <= LIMB_BITS)
        return limbs_from_wide((Wide)operand.limbs[0] << count, operand.negative);
    return shift_left_long(&operand, count);
}

/* A negative number is rounded down, and so away from zero if any set bit is shifted out. */
static NEVER_INLINE Value shift_right_long(const Operand *operand, Wide count) {
    if (count / LIMB_BITS >= operand->length)
        return small_int(-(int)operand->negative);
    size_t dropped = count / LIMB_BITS, bits = count % LIMB_BITS, length = operand->length - dropped;
    BigInt *result = limbs_allocate(length + 1);
    if (bits)
        mpn_rshift(result->limbs, operand->limbs + dropped, length, bits);
    else
        mpn_copyi(result->limbs, operand->limbs + dropped, length);
    bool rounds_away = operand->negative && mpn_scan1(operand->limbs, 0) < count;
    result->limbs[length] = rounds_away ? mpn_add_1(result->limbs, result->limbs, length, 1) : 0;
    return limbs_finish(result, length + 1, operand->negative);
}

Value int_shift_right(Value left, Value right) {
    Operand operand, distance;
    if (!operand_read(&operand, left) || !operand_read(&distance, right))
        return NOT_IMPLEMENTED;
    Wide count;
    if (!read_shift_count(&distance, &count))
        return RAISED;
    if (operand.length > 2 || count >= 2 * LIMB_BITS)
        return shift_right_long(&operand, count);
    Wide magnitude = operand_wide(&operand);
    return limbs_from_wide(operand.negative ? ((magnitude - 1) >> count) + 1 : magnitude >> count,
                           operand.negative);
}
