/* Constants in streams. What JSON can hold stands for itself; the rest is a mapping with one key. */
#include "common/document.h"
#include "common/repr.h"
#include "common/unicode.h"
#include "common/writer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Tools that hold numbers as doubles keep the integers below this. */
#define EXACT_INTEGER_LIMIT (INT64_C(1) << 53)

static const Text tags[] = {
    [CONSTANT_ELLIPSIS] = TEXT("ellipsis"),   [CONSTANT_INT] = TEXT("int"),
    [CONSTANT_BIG_INT] = TEXT("int"),         [CONSTANT_FLOAT] = TEXT("float"),
    [CONSTANT_COMPLEX] = TEXT("complex"),     [CONSTANT_STR] = TEXT("str"),
    [CONSTANT_BYTES] = TEXT("bytes"),         [CONSTANT_TUPLE] = TEXT("tuple"),
    [CONSTANT_FROZENSET] = TEXT("frozenset"), [CONSTANT_CODE] = TEXT("code"),
};

static const char hex_digits[] = "0123456789abcdef";

/* Writing. */

bool writer_constant_is_mapping(const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_NONE:
    case CONSTANT_BOOL:
        return false;
    case CONSTANT_INT:
        return constant->integer <= -EXACT_INTEGER_LIMIT || constant->integer >= EXACT_INTEGER_LIMIT;
    case CONSTANT_STR:
        return utf8_has_surrogate(constant->text);
    default:
        return true;
    }
}

/* An int, float or bytes as text, which never needs an escape. */
static void write_digits(Writer *writer, const Constant *constant) {
    Buffer *out = &writer->out;
    buffer_append_byte(out, '"');
    if (constant->kind == CONSTANT_BYTES) {
        for (size_t i = 0; i < constant->text.length; i++) {
            uint8_t byte = constant->text.bytes[i];
            buffer_append(out, (Text){(char[]){hex_digits[byte >> 4], hex_digits[byte & 15]}, 2});
        }
    } else if (constant->kind == CONSTANT_FLOAT && isnan(constant->real) && signbit(constant->real)) {
        buffer_append_string(out, "-nan");
    } else {
        repr_constant(out, constant);
    }
    buffer_append_byte(out, '"');
}

static void write_complex(Writer *writer, Complex value) {
    writer_open_list(writer, LAYOUT_FLOW);
    writer_item(writer);
    write_digits(writer, &(Constant){CONSTANT_FLOAT, .real = value.real});
    writer_item(writer);
    write_digits(writer, &(Constant){CONSTANT_FLOAT, .real = value.imaginary});
    writer_close_list(writer);
}

static void write_code_points(Writer *writer, Text text) {
    writer_open_list(writer, LAYOUT_FLOW);
    for (const char *at = text.bytes; at < text.bytes + text.length;) {
        writer_item(writer);
        writer_integer(writer, utf8_decode(&at));
    }
    writer_close_list(writer);
}

static void write_members(Writer *writer, ConstantList members, CodeWriter *write_code) {
    writer_open_list(writer, LAYOUT_FLOW);
    FOR_EACH (member, members) {
        writer_item(writer);
        writer_constant(writer, *member, write_code);
    }
    writer_close_list(writer);
}

static void write_tagged(Writer *writer, const Constant *constant, CodeWriter *write_code) {
    writer_open_mapping(writer, constant->kind == CONSTANT_CODE ? LAYOUT_BLOCK : LAYOUT_FLOW);
    writer_key(writer, tags[constant->kind]);
    switch (constant->kind) {
    case CONSTANT_ELLIPSIS:
        writer_boolean(writer, true);
        break;
    case CONSTANT_COMPLEX:
        write_complex(writer, constant->complex_number);
        break;
    case CONSTANT_STR:
        write_code_points(writer, constant->text);
        break;
    case CONSTANT_TUPLE:
    case CONSTANT_FROZENSET:
        write_members(writer, constant->members, write_code);
        break;
    case CONSTANT_CODE:
        write_code(writer, constant->code);
        break;
    default:
        write_digits(writer, constant);
    }
    writer_close_mapping(writer);
}

void writer_constant(Writer *writer, const Constant *constant, CodeWriter *write_code) {
    if (writer_constant_is_mapping(constant))
        write_tagged(writer, constant, write_code);
    else if (constant->kind == CONSTANT_STR)
        writer_text(writer, constant->text);
    else if (constant->kind == CONSTANT_INT)
        writer_integer(writer, constant->integer);
    else if (constant->kind == CONSTANT_BOOL)
        writer_boolean(writer, constant->truth);
    else
        writer_null(writer);
}

/* Reading. */

static Arena *arena_of(Reader *reader) {
    return &reader_unit(reader)->arena;
}

static const Constant *read_decimal(Reader *reader) {
    Text text = arena_copy_text(arena_of(reader), reader_text(reader));
    size_t sign = text.bytes[0] == '-';
    if (text.length == sign || strspn(text.bytes + sign, "0123456789") != text.length - sign)
        reader_expected(reader, "decimal digits");
    mpz_t value;
    mpz_init_set_str(value, text.bytes, 10);
    const Constant *constant = constant_big_int(arena_of(reader), value);
    mpz_clear(value);
    return constant;
}

static double read_float(Reader *reader) {
    Text text = arena_copy_text(arena_of(reader), reader_text(reader));
    bool negative = text.bytes[0] == '-';
    const char *number = text.bytes + (negative || text.bytes[0] == '+');
    if (number[0] == '.' && isalpha((uint8_t)number[1])) /* YAML's .inf and .nan */
        number++;
    char *end;
    double magnitude = strtod(number, &end);
    if (end == number || end != text.bytes + text.length || strpbrk(number, " xX(") || strchr("+-", *number))
        reader_expected(reader, "a float");
    return negative ? -magnitude : magnitude;
}

static Complex read_complex(Reader *reader) {
    double parts[2];
    size_t count = 0;
    for (reader_open_list(reader); reader_next_item(reader); count++)
        parts[count % 2] = read_float(reader);
    if (count != 2)
        reader_fail(reader, "expected two floats: the real and the imaginary part");
    return (Complex){parts[0], parts[1]};
}

static uint8_t hex_value(Reader *reader, char digit) {
    if (!isxdigit((uint8_t)digit))
        reader_expected(reader, "hexadecimal digits");
    return strchr(hex_digits, tolower(digit)) - hex_digits;
}

static Text read_bytes(Reader *reader) {
    Text hex = reader_text(reader);
    if (hex.length % 2)
        reader_expected(reader, "two hexadecimal digits for each byte");
    char *bytes = arena_allocate(arena_of(reader), hex.length / 2);
    for (size_t i = 0; i < hex.length; i += 2)
        bytes[i / 2] = hex_value(reader, hex.bytes[i]) << 4 | hex_value(reader, hex.bytes[i + 1]);
    return (Text){bytes, hex.length / 2};
}

static Text read_code_points(Reader *reader) {
    LIST(char) text = {0};
    for (reader_open_list(reader); reader_next_item(reader);) {
        char bytes[UTF8_MAX_LENGTH];
        size_t length = utf8_encode(bytes, reader_integer(reader, 0, UNICODE_MAX));
        for (size_t i = 0; i < length; i++)
            LIST_PUSH(arena_of(reader), &text, bytes[i]);
    }
    return text.count ? (Text){text.items, text.count} : TEXT("");
}

static ConstantList read_members(Reader *reader, CodeReader *read_code) {
    ConstantList members = {0};
    for (reader_open_list(reader); reader_next_item(reader);)
        LIST_PUSH(arena_of(reader), &members, reader_constant(reader, read_code));
    return members;
}

static const Constant *read_tag_value(Reader *reader, ConstantKind kind, CodeReader *read_code) {
    Arena *arena = arena_of(reader);
    switch (kind) {
    case CONSTANT_ELLIPSIS:
        if (!reader_boolean(reader))
            reader_expected(reader, "true");
        return &constant_ellipsis;
    case CONSTANT_FLOAT:
        return constant_float(arena, read_float(reader));
    case CONSTANT_COMPLEX:
        return constant_complex(arena, read_complex(reader));
    case CONSTANT_STR:
        return constant_str(arena, read_code_points(reader));
    case CONSTANT_BYTES:
        return constant_bytes(arena, read_bytes(reader));
    case CONSTANT_TUPLE:
        return constant_tuple(arena, read_members(reader, read_code));
    case CONSTANT_FROZENSET:
        return constant_frozenset(arena, read_members(reader, read_code));
    case CONSTANT_CODE:
        if (!read_code)
            reader_fail(reader, "a code object cannot stand here");
        return constant_code(arena, read_code(reader));
    default:
        return read_decimal(reader);
    }
}

static const Constant *read_tagged(Reader *reader, CodeReader *read_code) {
    const Constant *constant = NULL;
    reader_open_mapping(reader);
    for (ConstantKind kind = CONSTANT_ELLIPSIS; kind < COUNT_OF(tags); kind++) {
        if (kind == CONSTANT_BIG_INT || !reader_has(reader, tags[kind]))
            continue;
        if (constant)
            reader_fail(reader, "a constant has only one type");
        constant = read_tag_value(reader, kind, read_code);
    }
    if (!constant)
        reader_fail(reader,
                    "expected a constant: int, float, complex, str, bytes, tuple, frozenset or ellipsis");
    reader_close_mapping(reader);
    return constant;
}

const Constant *reader_constant(Reader *reader, CodeReader *read_code) {
    if (reader_null(reader))
        return &constant_none;
    switch (reader_peek(reader)) {
    case DATUM_TEXT:
        return constant_str(arena_of(reader), reader_text(reader));
    case DATUM_BOOLEAN:
        return constant_bool(reader_boolean(reader));
    case DATUM_INTEGER:
        return reader_integer_constant(reader);
    case DATUM_FLOAT:
        return constant_float(arena_of(reader), read_float(reader));
    case DATUM_MAPPING:
        return read_tagged(reader, read_code);
    default:
        reader_expected(reader, "a constant");
    }
}
