/* The grammar is checked here; strtod rounds what a single exact operation cannot. */
#include "vm/numbers/numeral.h"

#include "common/number.h"
#include "common/unicode.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

const double numeral_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

Text numeral_strip(Text text) {
    while (text.length && is_space(text.bytes[0]))
        numeral_skip(&text, 1);
    while (text.length && is_space(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

static Text to_ascii(Text text, Buffer *scratch) {
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;) {
        uint32_t point = utf8_decode(&cursor);
        if (point >= 0x80) {
            int digit = unicode_decimal_value(point);
            point = digit >= 0 ? '0' + digit : unicode_is(point, UNICODE_SPACE) ? ' ' : '?';
        }
        buffer_append_byte(scratch, (char)point);
    }
    return buffer_text(scratch);
}

bool numeral_text(Value source, Buffer *scratch, Text *text) {
    ByteView view;
    if (is_str(source))
        *text = str_is_ascii(AS(Str, source)) ? str_text(source) : to_ascii(str_text(source), scratch);
    else if (value_view_bytes(source, &view))
        *text = (Text){view.bytes, view.length};
    else
        return false;
    *text = numeral_strip(*text);
    return true;
}

bool numeral_take_word(Text *text, const char *word) {
    size_t length = strlen(word);
    if (text->length < length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (text->bytes[i] != word[i] && (word[i] < 'a' || text->bytes[i] != word[i] - 'a' + 'A'))
            return false;
    numeral_skip(text, length);
    return true;
}

bool numeral_take_sign(Text *text) {
    return !numeral_take_word(text, "+") && numeral_take_word(text, "-");
}

bool numeral_take_special(Text *text, double *number) {
    bool infinite = numeral_take_word(text, "infinity") || numeral_take_word(text, "inf");
    *number = infinite ? INFINITY : NAN;
    return infinite || numeral_take_word(text, "nan");
}

/* A run of decimal digits, with single underscores between them. */
typedef struct {
    Text text;
    size_t count;
} Digits;

static bool is_digit_at(Text text, size_t at) {
    return at < text.length && text.bytes[at] >= '0' && text.bytes[at] <= '9';
}

/* Also adds them to `*value`, which stops growing once it is far beyond a double's precision. */
static Digits take_digits(Text *text, int64_t *value) {
    size_t end = 0, count = 0;
    for (; is_digit_at(*text, end); count++) {
        if (*value < INT64_MAX / 100)
            *value = *value * 10 + text->bytes[end] - '0';
        end++;
        end += is_digit_at(*text, end + 1) && text->bytes[end] == '_';
    }
    Digits digits = {{text->bytes, end}, count};
    numeral_skip(text, end);
    return digits;
}

static int64_t take_exponent(Text *text) {
    Text rest = *text;
    if (!numeral_take_word(&rest, "e"))
        return 0;
    bool negative = numeral_take_sign(&rest);
    int64_t exponent = 0;
    if (take_digits(&rest, &exponent).count)
        *text = rest;
    return negative ? -exponent : exponent;
}

double numeral_round_exactly(const char *digits, int base, int radix, int64_t exponent) {
    SCOPED_MPZ(numerator);
    SCOPED_MPZ(denominator);
    mpz_set_str(numerator, digits, base);
    /* An exponent that is far out of range is as good as any beyond it. */
    int64_t far = (int64_t)mpz_sizeinbase(numerator, 2) + 2 * DBL_MAX_EXP;
    mpz_ui_pow_ui(denominator, radix, MIN(labs(exponent), far));
    if (exponent > 0) {
        mpz_mul(numerator, numerator, denominator);
        mpz_set_ui(denominator, 1);
    }
    double number;
    return number_big_true_divide(numerator, denominator, &number) == NUMBER_OK ? number : INFINITY;
}

/* The number is spelled without a point, which is the one thing that a locale could change. */
static double round_digits(Digits whole, Digits fraction, int64_t exponent) {
    SCRATCH(spelled);
    for (const char *digit = whole.text.bytes; digit < fraction.text.bytes + fraction.text.length; digit++)
        if (*digit != '_' && *digit != '.')
            buffer_append_byte(&spelled, *digit);
    size_t digit_count = spelled.length;
    buffer_append_byte(&spelled, 'e');
    buffer_append_integer(&spelled, exponent);
    buffer_append_byte(&spelled, '\0');
    double number = strtod(spelled.bytes, NULL);
    if (number == 0 || number > DBL_MIN)
        return number;
    spelled.bytes[digit_count] = '\0'; /* glibc before 2.41 misrounds some subnormal numbers */
    return numeral_round_exactly(spelled.bytes, 10, 10, exponent);
}

static bool take_magnitude(Text *text, double *number) {
    int64_t significand = 0;
    Digits whole = take_digits(text, &significand), fraction = {{text->bytes, 0}, 0};
    bool has_point = numeral_take_word(text, ".");
    if (has_point)
        fraction = take_digits(text, &significand);
    if (!whole.count && !fraction.count)
        return !has_point && numeral_take_special(text, number);
    int64_t exponent = take_exponent(text) - (int64_t)fraction.count;
    if (significand > INT64_C(1) << DBL_MANT_DIG || labs(exponent) > LARGEST_EXACT_POWER_OF_TEN)
        *number = round_digits(whole, fraction, exponent);
    else if (exponent < 0)
        *number = (double)significand / numeral_powers_of_ten[-exponent];
    else
        *number = (double)significand * numeral_powers_of_ten[exponent];
    return true;
}

bool numeral_take_float(Text *text, double *number) {
    Text rest = *text;
    bool negative = numeral_take_sign(&rest);
    if (!take_magnitude(&rest, number))
        return false;
    *number = negative ? -*number : *number;
    *text = rest;
    return true;
}
