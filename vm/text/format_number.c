/* The layout of a number: its sign and prefix, the grouping of its digits, and its padding.
 *
 * A number is appended in its plainest form and then widened in place, which the usual one does not need. */
#include "vm/text/format_spec.h"
#include "vm/text/scratch.h"

#include <limits.h>
#include <locale.h>
#include <math.h>

static bool insert_fill(Buffer *out, size_t at, uint32_t fill, size_t count) {
    char bytes[UTF8_MAX_LENGTH];
    Text text = {bytes, utf8_encode(bytes, fill)};
    if (!count)
        return true;
    if (count > UINT16_MAX && !heap_admits(count, text.length))
        return false;
    buffer_reserve(out, count * text.length);
    memmove(out->bytes + at + count * text.length, out->bytes + at, out->length - at);
    text_repeat(out->bytes + at, text, count);
    out->length += count * text.length;
    return true;
}

bool format_pad(Buffer *out, const FormatSpec *spec, size_t start, size_t length) {
    if ((size_t)spec->width <= length)
        return true;
    size_t margin = spec->width - length;
    size_t before = spec->alignment == '<' ? 0 : spec->alignment == '^' ? margin / 2 : margin;
    return insert_fill(out, start, spec->fill, before) &&
           insert_fill(out, out->length, spec->fill, margin - before);
}

typedef struct {
    Text point, separator;
    const char *group_sizes; /* from the right, as localeconv gives them */
} Punctuation;

static Punctuation punctuation_for(const FormatSpec *spec) {
    if (spec->type == 'n') {
        const struct lconv *locale = localeconv();
        Punctuation local = {text_from_string(locale->decimal_point), text_from_string(locale->thousands_sep),
                             locale->grouping};
        bool readable = utf8_validate(local.point, UTF8_STRICT, NULL) &&
                        utf8_validate(local.separator, UTF8_STRICT, NULL);
        return readable ? local : (Punctuation){TEXT("."), TEXT(" "), locale->grouping};
    }
    bool is_decimal = !spec->type || !strchr("boxX", (int)spec->type);
    return (Punctuation){TEXT("."), {&spec->grouping, 1}, is_decimal ? "\3" : "\4"};
}

/* Appends the digits last to first with their separators, and then zeros until that makes `width`. */
static void append_groups_reversed(Buffer *out, Text digits, Punctuation punctuation, size_t width) {
    const char *size = punctuation.group_sizes;
    size_t separator_length = utf8_count(punctuation.separator);
    for (size_t length = 0, in_group = 0; digits.length || length < width; length++, in_group++) {
        if (*size > 0 && *size < CHAR_MAX && in_group == (size_t)*size) {
            for (size_t i = punctuation.separator.length; i--;)
                buffer_append_byte(out, punctuation.separator.bytes[i]);
            length += separator_length;
            in_group = 0;
            size += size[1] != 0;
        }
        buffer_append_byte(out, digits.length ? digits.bytes[--digits.length] : '0');
    }
}

/* Rewrites the number that starts at `start`, whose first `count` bytes are the digits to group. */
static bool punctuate(Buffer *out, const FormatSpec *spec, size_t start, size_t count, ptrdiff_t width) {
    Punctuation punctuation = punctuation_for(spec);
    SCRATCH(tail);
    Text rest = text_from(buffer_text(out), start + count);
    if (text_starts_with(rest, TEXT("."))) {
        buffer_append(&tail, punctuation.point);
        rest = text_from(rest, 1);
    }
    buffer_append(&tail, rest);
    width = spec->fill == '0' && spec->alignment == '='
                ? MAX(width - (ptrdiff_t)utf8_count(buffer_text(&tail)), 0)
                : 0;
    if (!text_admits(width))
        return false;
    SCRATCH(reversed);
    append_groups_reversed(&reversed, (Text){out->bytes + start, count}, punctuation, width);
    out->length = start;
    while (reversed.length)
        buffer_append_byte(out, reversed.bytes[--reversed.length]);
    buffer_append(out, buffer_text(&tail));
    return true;
}

static void append_sign(Buffer *out, const FormatSpec *spec, bool negative) {
    if (negative || spec->sign == '+' || spec->sign == ' ')
        buffer_append_byte(out, negative ? '-' : spec->sign);
}

/* The number's sign is at `start` and its `count` whole digits are at `digits`. */
static bool finish_number(Buffer *out, const FormatSpec *spec, size_t start, size_t digits, size_t count) {
    if (count && (spec->grouping || spec->type == 'n') &&
        !punctuate(out, spec, digits, count, spec->width - (ptrdiff_t)(digits - start)))
        return false;
    return !spec->width || format_pad(out, spec, spec->alignment == '=' ? digits : start,
                                      utf8_count(text_from(buffer_text(out), start)));
}

static bool append_magnitude(Buffer *out, Value value, int base) {
    if (!is_small_int(value))
        return int_append_digits(out, value, base);
    int64_t magnitude = MAX(small_int_value(value), -small_int_value(value));
    if (base == 10) {
        buffer_append_integer(out, magnitude);
        return true;
    }
    int bits = __builtin_ctz(base);
    for (int shift = (63 - __builtin_clzll(magnitude | 1)) / bits * bits; shift >= 0; shift -= bits)
        buffer_append_byte(out, "0123456789abcdef"[magnitude >> shift & (base - 1)]);
    return true;
}

bool format_int(Buffer *out, const FormatSpec *spec, Value value) {
    int base = spec->type == 'b'                        ? 2
               : spec->type == 'o'                      ? 8
               : spec->type == 'x' || spec->type == 'X' ? 16
                                                        : 10;
    size_t start = out->length;
    append_sign(out, spec, is_small_int(value) ? small_int_value(value) < 0 : int_sign(value) < 0);
    if (spec->alternate && base != 10)
        buffer_append(out, (Text){(char[]){'0', (char)spec->type}, 2});
    size_t digits = out->length;
    if (!append_magnitude(out, value, base))
        return false;
    for (size_t i = digits; spec->type == 'X' && i < out->length; i++)
        out->bytes[i] = ascii_to_upper(out->bytes[i]);
    ptrdiff_t missing = spec->precision - (ptrdiff_t)(out->length - digits);
    if (missing > 0 && !insert_fill(out, digits, '0', missing))
        return false;
    return finish_number(out, spec, start, digits, out->length - digits);
}

static bool shows_only_zeros(Text magnitude) {
    for (size_t i = 0; i < magnitude.length && ascii_to_lower(magnitude.bytes[i]) != 'e'; i++)
        if (magnitude.bytes[i] > '0')
            return false;
    return true;
}

static bool append_real(Buffer *out, const FormatSpec *spec, double number, bool keep_point) {
    enum { DEFAULT_PRECISION = 6 };
    if (spec->precision > INT_MAX)
        return fail_with(&ValueError, "precision too big");
    if (!text_admits(MAX(spec->precision, 0)))
        return false;
    char type = spec->type == 'n' ? 'g' : spec->type ? (char)spec->type : spec->precision < 0 ? 'r' : 'g';
    size_t start = out->length;
    bool negative = signbit(number) && !isnan(number);
    append_sign(out, spec, negative);
    size_t digits = out->length, count = 0;
    format_float_magnitude(out, fabs(type == '%' ? number * 100 : number), type,
                           spec->precision < 0 ? DEFAULT_PRECISION : (int)spec->precision, spec->alternate,
                           keep_point);
    if (negative && spec->no_negative_zero && shows_only_zeros(text_from(buffer_text(out), digits))) {
        out->length = start;
        return append_real(out, spec, 0, keep_point);
    }
    while (digits + count < out->length && ascii_is_digit(out->bytes[digits + count]))
        count++;
    return finish_number(out, spec, start, digits, count);
}

bool format_float(Buffer *out, const FormatSpec *spec, double number) {
    return append_real(out, spec, number, !spec->type);
}

bool format_complex(Buffer *out, const FormatSpec *spec, Complex number) {
    bool shows_real = spec->type || number.real != 0 || signbit(number.real),
         enclosed = shows_real && !spec->type;
    FormatSpec part = *spec;
    part.width = 0;
    size_t start = out->length;
    if (enclosed)
        buffer_append_byte(out, '(');
    if (shows_real) {
        if (!append_real(out, &part, number.real, false))
            return false;
        part.sign = '+';
    }
    if (!append_real(out, &part, number.imaginary, false))
        return false;
    buffer_append(out, enclosed ? TEXT("j)") : TEXT("j"));
    return format_pad(out, spec, start, utf8_count(text_from(buffer_text(out), start)));
}
