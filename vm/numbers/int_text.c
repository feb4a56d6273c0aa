/* Ints to and from digits. */
#include "common/unicode.h"
#include "vm/numbers/limbs.h"
#include "vm/numbers/numeral.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

int int_max_str_digits = INT_DEFAULT_MAX_STR_DIGITS;

static bool is_over_limit(size_t digits, int base) {
    return int_max_str_digits && digits > (size_t)int_max_str_digits && (base & (base - 1));
}

#define LIMIT_EXCEEDED "Exceeds the limit (%d digits) for integer string conversion"
#define LIMIT_ADVICE "; use sys.set_int_max_str_digits() to increase the limit"

bool int_append_digits(Buffer *buffer, Value value, int base) {
    if (is_small_int(value) && base == 10) {
        buffer_append_integer(buffer, labs(small_int_value(value)));
        return true;
    }
    Operand operand;
    operand_of_int(&operand, value);
    mpz_t magnitude;
    mpz_roinit_n(magnitude, operand.limbs, operand.length);
    size_t count = mpz_sizeinbase(magnitude, base) - 1; /* which may be one too many */
    if (!is_over_limit(count, base))
        count = strlen(mpz_get_str(buffer_reserve(buffer, count + 3), base, magnitude));
    if (is_over_limit(count, base))
        return fail_with(&ValueError, LIMIT_EXCEEDED LIMIT_ADVICE, int_max_str_digits);
    buffer->length += count;
    return true;
}

/* Takes "0x" or the like if it suits the base, and gives the base that then holds. */
static int take_prefix(Text *text, int base) {
    static const struct {
        const char *prefix;
        int base;
    } prefixes[] = {{"0x", 16}, {"0o", 8}, {"0b", 2}};
    for (size_t i = 0; base != 10 && i < COUNT_OF(prefixes); i++) {
        if ((!base || base == prefixes[i].base) && numeral_take_word(text, prefixes[i].prefix)) {
            numeral_take_word(text, "_");
            return prefixes[i].base;
        }
    }
    return base;
}

/* 0 unless the text is all digits, with single underscores between them. */
static size_t count_digits(Text text, int base) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (numeral_digit(text.bytes[i]) < (unsigned)base)
            count++;
        else if (text.bytes[i] != '_' || !i || i + 1 == text.length || text.bytes[i - 1] == '_')
            return 0;
    }
    return count;
}

static Value convert_long(Text text, int base, bool negative) {
    enum { MOST_BITS_PER_DIGIT = 6 };
    SCRATCH(digits);
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != '_' && (digits.length || text.bytes[i] != '0'))
            buffer_append_byte(&digits, (char)numeral_digit(text.bytes[i]));
    size_t room = digits.length * MOST_BITS_PER_DIGIT / LIMB_BITS + 2;
    BigInt *result = limbs_allocate(room);
    size_t length = mpn_set_str(result->limbs, (const unsigned char *)digits.bytes, digits.length, base);
    return limbs_finish(result, length, negative);
}

static Value convert(Text text, int base, bool negative) {
    uint64_t magnitude = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != '_' &&
            (__builtin_mul_overflow(magnitude, base, &magnitude) ||
             __builtin_add_overflow(magnitude, numeral_digit(text.bytes[i]), &magnitude)))
            return convert_long(text, base, negative);
    return limbs_from_wide(magnitude, negative);
}

static COLD Value raise_invalid(Value source, int base) {
    enum { LONGEST_SHOWN = 200 };
    ByteView view;
    OWNED Value shown = is_str(source)                    ? retain(source)
                        : value_view_bytes(source, &view) ? bytes_from_text((Text){view.bytes, view.length})
                                                          : RAISED;
    OWNED Value quoted = shown == RAISED ? RAISED : value_repr(shown);
    if (quoted == RAISED)
        return RAISED;
    return raise_error(&ValueError, "invalid literal for int() with base %d: %.*s", base,
                       (int)utf8_offset(str_text(quoted), LONGEST_SHOWN), str_chars(quoted));
}

Value int_parse(Value text, int base) {
    SCRATCH(scratch);
    Text numeral;
    if (!numeral_text(text, &scratch, &numeral))
        return RAISED;
    bool negative = numeral_take_sign(&numeral);
    int stated = take_prefix(&numeral, base), radix = stated ? stated : 10;
    size_t count = count_digits(numeral, radix);
    if (!count)
        return raise_invalid(text, base);
    if (is_over_limit(count, radix))
        return raise_error(&ValueError, LIMIT_EXCEEDED ": value has %zu digits" LIMIT_ADVICE,
                           int_max_str_digits, count);
    OWNED Value number = convert(numeral, radix, negative);
    if (!stated && numeral.bytes[0] == '0' && number != small_int(0)) /* as in text, 010 is refused */
        return raise_invalid(text, base);
    return value_move(&number);
}
