/* Floats from decimal text, and to and from hexadecimal. */
#include "vm/numbers/float_text.h"

#include "vm/numbers/numeral.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

Value float_parse(Value text) {
    SCRATCH(scratch);
    Text numeral;
    double number;
    if (!numeral_text(text, &scratch, &numeral))
        return RAISED;
    if (!numeral_take_float(&numeral, &number) || numeral.length)
        return raise_error(&ValueError, "could not convert string to float: %R", text);
    return float_from(number);
}

Value float_to_hex(double number) {
    enum { FRACTION_BITS = DBL_MANT_DIG - 1 };
    const char *sign = signbit(number) ? "-" : "";
    if (number == 0)
        return str_from_format("%s0x0.0p+0", sign);
    int exponent = MAX(ilogb(number), DBL_MIN_EXP - 1);
    uint64_t significand = (uint64_t)scalbn(fabs(number), FRACTION_BITS - exponent);
    SCRATCH(out);
    buffer_printf(&out, "%s0x%lx.%013lxp%+d", sign, significand >> FRACTION_BITS,
                  significand & ((UINT64_C(1) << FRACTION_BITS) - 1), exponent);
    return str_from_buffer(&out);
}

static size_t copy_digits(Text *text, unsigned base, Buffer *out) {
    size_t count = 0;
    while (count < text->length && numeral_digit(text->bytes[count]) < base)
        count++;
    buffer_append(out, (Text){text->bytes, count});
    numeral_skip(text, count);
    return count;
}

/* False if the exponent has no digits. One far out of range is as good as any larger. */
static bool take_binary_exponent(Text *text, long *exponent) {
    *exponent = 0;
    if (!numeral_take_word(text, "p"))
        return true;
    bool negative = numeral_take_sign(text);
    SCRATCH(digits);
    if (!copy_digits(text, 10, &digits))
        return false;
    buffer_append_byte(&digits, '\0');
    long magnitude = strtol(digits.bytes, NULL, 10);
    *exponent = MIN(magnitude, INT64_MAX / 4) * (negative ? -1 : 1);
    return true;
}

static bool take_hex_magnitude(Text *text, double *number) {
    SCRATCH(spelled);

    numeral_take_word(text, "0x");
    size_t whole = copy_digits(text, 16, &spelled);
    size_t fraction = numeral_take_word(text, ".") ? copy_digits(text, 16, &spelled) : 0;
    long exponent;
    if (whole + fraction == 0 || !take_binary_exponent(text, &exponent))
        return false;
    buffer_append_byte(&spelled, '\0');
    *number = numeral_round_exactly(spelled.bytes, 16, 2, exponent - 4 * (long)fraction);
    return true;
}

Value float_parse_hex(Value str) {
    Text text = numeral_strip(str_text(str));
    bool negative = numeral_take_sign(&text);
    double number;
    bool is_special = numeral_take_special(&text, &number);
    if ((!is_special && !take_hex_magnitude(&text, &number)) || text.length)
        return raise_error(&ValueError, "invalid hexadecimal floating-point string");
    if (!is_special && isinf(number))
        return raise_error(&OverflowError, "hexadecimal value too large to represent as a float");
    return float_from(negative ? -number : number);
}
