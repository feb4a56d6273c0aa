#include "vm/buffers/packed.h"

#include "common/unicode.h"

#include <math.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the native order is little-endian");

static const struct {
    uint8_t kind, native_size, standard_size;
} letters[128] = {
    ['b'] = {PACKED_SIGNED, 1, 1},
    ['B'] = {PACKED_UNSIGNED, 1, 1},
    ['h'] = {PACKED_SIGNED, sizeof(short), 2},
    ['H'] = {PACKED_UNSIGNED, sizeof(short), 2},
    ['i'] = {PACKED_SIGNED, sizeof(int), 4},
    ['I'] = {PACKED_UNSIGNED, sizeof(int), 4},
    ['l'] = {PACKED_SIGNED, sizeof(long), 4},
    ['L'] = {PACKED_UNSIGNED, sizeof(long), 4},
    ['q'] = {PACKED_SIGNED, sizeof(long long), 8},
    ['Q'] = {PACKED_UNSIGNED, sizeof(long long), 8},
    ['n'] = {PACKED_SIGNED, sizeof(size_t), 0},
    ['N'] = {PACKED_UNSIGNED, sizeof(size_t), 0},
    ['P'] = {PACKED_UNSIGNED, sizeof(void *), 0},
    ['e'] = {PACKED_FLOAT, 2, 2},
    ['f'] = {PACKED_FLOAT, sizeof(float), 4},
    ['d'] = {PACKED_FLOAT, sizeof(double), 8},
    ['?'] = {PACKED_BOOL, sizeof(bool), 1},
    ['c'] = {PACKED_BYTE, 1, 1},
    ['w'] = {PACKED_CHARACTER, 4, 0},
};

bool packed_native_format(char letter, PackedFormat *format) {
    size_t row = (uint8_t)letter < COUNT_OF(letters) ? letter : 0;
    *format = (PackedFormat){letter, letters[row].kind, letters[row].native_size, false};
    return format->size;
}

bool packed_standard_format(char letter, bool big_endian, PackedFormat *format) {
    size_t row = (uint8_t)letter < COUNT_OF(letters) ? letter : 0;
    *format = (PackedFormat){letter, letters[row].kind, letters[row].standard_size, big_endian};
    return format->size;
}

/* Copies of constant size become single moves. */
static ALWAYS_INLINE void copy_item(void *to, const void *from, size_t size) {
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 2)
        memcpy(to, from, 2);
    else
        memcpy(to, from, 1);
}

static uint64_t reorder(PackedFormat format, uint64_t bits) {
    return format.big_endian ? __builtin_bswap64(bits) >> (64 - 8 * format.size) : bits;
}

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
    HALF_ONE_EXPONENT = 0x400,
    HALF_LOWEST_TWOS = -24
};

static double half_to_double(uint64_t bits) {
    int rest = (int)(bits & ~HALF_SIGN), exponent = MAX(rest / HALF_ONE_EXPONENT - 1, 0);
    double magnitude = rest < HALF_INFINITY
                           ? ldexp(rest - exponent * HALF_ONE_EXPONENT, HALF_LOWEST_TWOS + exponent)
                       : rest == HALF_INFINITY ? INFINITY
                                               : NAN;
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

/* A carry out of the significand moves into the exponent by itself. */
static uint64_t half_from_double(double number) {
    uint64_t sign = signbit(number) ? HALF_SIGN : 0;
    if (!isfinite(number) || number == 0)
        return sign | (isnan(number) ? HALF_NAN : number == 0 ? 0 : HALF_INFINITY);
    int exponent = MAX(ilogb(number) + 14, 0);
    int rest = exponent * HALF_ONE_EXPONENT + (int)rint(ldexp(fabs(number), -HALF_LOWEST_TWOS - exponent));
    return sign | MIN(rest, HALF_INFINITY);
}

typedef union {
    uint64_t bits;
    double wide;
    float narrow;
} FloatBits;

static double bits_to_double(size_t size, uint64_t bits) {
    return size == 8 ? (FloatBits){bits}.wide : size == 4 ? (FloatBits){bits}.narrow : half_to_double(bits);
}

Value packed_load(PackedFormat format, const char *bytes) {
    uint64_t bits = 0;
    copy_item(&bits, bytes, format.size);
    bits = reorder(format, bits);
    int unused = 64 - 8 * format.size;
    switch (format.kind) {
    case PACKED_SIGNED:
        return int_from((int64_t)(bits << unused) >> unused);
    case PACKED_UNSIGNED:
        return bits <= SMALL_INT_MAX ? small_int((int64_t)bits) : int_from_wide(bits);
    case PACKED_FLOAT:
        return float_from(bits_to_double(format.size, bits));
    case PACKED_BOOL:
        return bool_from(bits);
    case PACKED_BYTE:
        return bytes_from_text((Text){bytes, 1});
    default:
        if (bits > UNICODE_MAX)
            return raise_error(&ValueError, "character U+%lx is not in range [U+0000; U+10ffff]", bits);
        return str_from_code_point(bits);
    }
}

static PackResult integer_bits(PackedFormat format, Value value, uint64_t *bits) {
    __int128 number = small_int_value(value);
    if (UNLIKELY(!is_small_int(value))) {
        if (!has_index(value))
            return PACK_WRONG_TYPE;
        OWNED Value integer = value_to_index(value);
        if (integer == RAISED)
            return PACK_RAISED;
        IntView view;
        mpz_srcptr big = int_view(integer, &view);
        number = mpz_sgn(big) * (mpz_size(big) > 1 ? (__int128)1 << 64 : mpz_getlimbn(big, 0));
    }
    *bits = (uint64_t)number;
    int64_t lowest = format.letter == 'P' ? INT64_MIN : packed_lowest(format);
    return number < lowest ? PACK_TOO_LOW : number > packed_highest(format) ? PACK_TOO_HIGH : PACK_DONE;
}

static PackResult float_bits(PackedFormat format, Value value, uint64_t *bits) {
    double number = small_float_value(value);
    if (!is_small_float(value) && !value_to_double(value, &number))
        return PACK_RAISED;
    FloatBits packed = {0};
    if (format.size == 8)
        packed.wide = number;
    else if (format.size == 4)
        packed.narrow = (float)number;
    else
        packed.bits = half_from_double(number);
    *bits = packed.bits;
    return format.size < 8 && isinf(bits_to_double(format.size, *bits)) && !isinf(number) ? PACK_TOO_HIGH
                                                                                          : PACK_DONE;
}

static PackResult to_bits(PackedFormat format, Value value, uint64_t *bits) {
    switch (format.kind) {
    case PACKED_FLOAT:
        return float_bits(format, value, bits);
    case PACKED_BOOL:
        *bits = value_truth(value);
        return *bits <= 1 ? PACK_DONE : PACK_RAISED;
    case PACKED_BYTE:
        if (!is_bytes(value))
            return PACK_WRONG_TYPE;
        *bits = (uint8_t)AS(Bytes, value)->bytes[0];
        return AS(Bytes, value)->size == 1 ? PACK_DONE : PACK_TOO_HIGH;
    case PACKED_CHARACTER:
        if (!is_str(value) || AS(Str, value)->length != 1)
            return PACK_WRONG_TYPE;
        *bits = str_code_point_at(AS(Str, value), 0);
        return PACK_DONE;
    default:
        return integer_bits(format, value, bits);
    }
}

PackResult packed_store(PackedFormat format, char *bytes, Value value) {
    uint64_t bits = 0;
    PackResult result = to_bits(format, value, &bits);
    bits = reorder(format, bits);
    if (result == PACK_DONE || (result == PACK_TOO_HIGH && format.kind == PACKED_FLOAT))
        copy_item(bytes, &bits, format.size);
    return result;
}
