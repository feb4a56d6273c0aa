/* Python's repr of the values that can be constants. */
#include "common/repr.h"

#include "common/memory.h"
#include "common/number.h"
#include "common/unicode.h"

#include <math.h>
#include <stdlib.h>

char repr_quote(Text text) {
    bool prefers_double = text.length && memchr(text.bytes, '\'', text.length);
    return prefers_double && !memchr(text.bytes, '"', text.length) ? '"' : '\'';
}

void repr_escape(Buffer *out, uint32_t point) {
    int digits = point < 0x100 ? 2 : point < 0x10000 ? 4 : 8;
    buffer_append(out, digits == 2 ? TEXT("\\x") : digits == 4 ? TEXT("\\u") : TEXT("\\U"));
    while (digits--)
        buffer_append_byte(out, "0123456789abcdef"[point >> 4 * digits & 15]);
}

typedef enum { QUOTE_STR, QUOTE_BYTES } Quoting;

static void append_special(Buffer *out, uint32_t point, Quoting quoting) {
    char letter = point == '\n' ? 'n' : point == '\r' ? 'r' : point == '\t' ? 't' : 0;
    if (letter || point == '\\' || point == '\'') {
        buffer_append_byte(out, '\\');
        buffer_append_byte(out, letter ? letter : (char)point);
    } else if (quoting == QUOTE_STR && unicode_is(point, UNICODE_PRINTABLE)) {
        utf8_append(out, point);
    } else {
        repr_escape(out, point);
    }
}

static void append_quoted(Buffer *out, Text text, Quoting quoting) {
    char quote = repr_quote(text);
    buffer_append_byte(out, quote);
    for (const char *cursor = text.bytes, *end = cursor + text.length; cursor != end;) {
        const char *plain = cursor;
        while (cursor != end && *cursor >= ' ' && *cursor <= '~' && *cursor != '\\' && *cursor != quote)
            cursor++;
        buffer_append(out, (Text){plain, cursor - plain});
        if (cursor != end)
            append_special(out, quoting == QUOTE_BYTES ? (uint8_t)*cursor++ : utf8_decode(&cursor), quoting);
    }
    buffer_append_byte(out, quote);
}

void repr_str(Buffer *out, Text text) {
    append_quoted(out, text, QUOTE_STR);
}

void repr_bytes(Buffer *out, Text bytes) {
    buffer_append_byte(out, 'b');
    append_quoted(out, bytes, QUOTE_BYTES);
}

void repr_big_int(Buffer *out, mpz_srcptr value) {
    char *digits = buffer_reserve(out, mpz_sizeinbase(value, 10) + sizeof "-");
    out->length += strlen(mpz_get_str(digits, 10, value));
}

static void append_scientific(Buffer *out, FloatDigits number) {
    buffer_append_byte(out, number.digits[0]);
    if (number.count > 1)
        buffer_append_byte(out, '.');
    buffer_append_string(out, number.digits + 1);
    int exponent = number.point - 1;
    buffer_append(out, exponent < 0 ? TEXT("e-") : TEXT("e+"));
    if (abs(exponent) < 10)
        buffer_append_byte(out, '0');
    buffer_append_integer(out, abs(exponent));
}

static void append_double(Buffer *out, double value, Text after_integer) {
    if (signbit(value) && !isnan(value))
        buffer_append_byte(out, '-');
    if (!isfinite(value)) {
        buffer_append(out, isnan(value) ? TEXT("nan") : TEXT("inf"));
        return;
    }
    FloatDigits number = float_shortest_digits(value);
    if (number.point < -3 || number.point > 16) {
        append_scientific(out, number);
    } else if (number.point <= 0) {
        buffer_append(out, (Text){"0.000", 2 - number.point});
        buffer_append(out, (Text){number.digits, number.count});
    } else if ((size_t)number.point < (size_t)number.count) {
        buffer_append(out, (Text){number.digits, number.point});
        buffer_append_byte(out, '.');
        buffer_append(out, (Text){number.digits + number.point, number.count - number.point});
    } else {
        buffer_append(out, (Text){number.digits, number.count});
        buffer_append_repeated(out, '0', number.point - number.count);
        buffer_append(out, after_integer);
    }
}

void repr_float(Buffer *out, double value) {
    append_double(out, value, TEXT(".0"));
}

void repr_complex(Buffer *out, Complex value) {
    bool shows_real = value.real != 0 || signbit(value.real);
    if (shows_real) {
        buffer_append_byte(out, '(');
        append_double(out, value.real, TEXT(""));
        if (!signbit(value.imaginary) || isnan(value.imaginary))
            buffer_append_byte(out, '+');
    }
    append_double(out, value.imaginary, TEXT(""));
    buffer_append(out, shows_real ? TEXT("j)") : TEXT("j"));
}

static void append_members(Buffer *out, const Constant **members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            buffer_append(out, TEXT(", "));
        repr_constant(out, members[i]);
    }
}

static void append_frozenset(Buffer *out, ConstantList members) {
    if (!members.count) {
        buffer_append(out, TEXT("frozenset()"));
        return;
    }
    const Constant **ordered = memory_allocate(members.count * sizeof *ordered);
    set_iteration_order(members, ordered);
    buffer_append(out, TEXT("frozenset({"));
    append_members(out, ordered, members.count);
    buffer_append(out, TEXT("})"));
    free(ordered);
}

void repr_constant(Buffer *out, const Constant *constant) {
    if (constant->kind == CONSTANT_SLICE) {
        buffer_append(out, TEXT("slice("));
        append_members(out, constant->members.items, constant->members.count);
        buffer_append_byte(out, ')');
        return;
    }
    switch (constant->kind) {
    case CONSTANT_NONE:
        buffer_append(out, TEXT("None"));
        break;
    case CONSTANT_BOOL:
        buffer_append(out, constant->truth ? TEXT("True") : TEXT("False"));
        break;
    case CONSTANT_ELLIPSIS:
        buffer_append(out, TEXT("Ellipsis"));
        break;
    case CONSTANT_INT:
        buffer_append_integer(out, constant->integer);
        break;
    case CONSTANT_BIG_INT:
        repr_big_int(out, constant->big);
        break;
    case CONSTANT_FLOAT:
        repr_float(out, constant->real);
        break;
    case CONSTANT_COMPLEX:
        repr_complex(out, constant->complex_number);
        break;
    case CONSTANT_STR:
        repr_str(out, constant->text);
        break;
    case CONSTANT_BYTES:
        repr_bytes(out, constant->text);
        break;
    case CONSTANT_TUPLE:
        buffer_append_byte(out, '(');
        append_members(out, constant->members.items, constant->members.count);
        buffer_append(out, constant->members.count == 1 ? TEXT(",)") : TEXT(")"));
        break;
    case CONSTANT_FROZENSET:
        append_frozenset(out, constant->members);
        break;
    case CONSTANT_CODE:
        buffer_append(out, TEXT("<code object>"));
        break;
    }
}
