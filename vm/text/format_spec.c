/* Reading a format specification and checking it against the value: the __format__ of builtin types. */
#include "vm/text/format_spec.h"

#include "common/repr.h"
#include "vm/text/scratch.h"

static bool is_among(uint32_t point, const char *letters) {
    for (; *letters; letters++)
        if (point == (uint8_t)*letters)
            return true;
    return false;
}

/* Takes the next byte if it is one of these. */
static ALWAYS_INLINE char accept(Text *rest, const char *letters) {
    if (!rest->length || !is_among((uint8_t)rest->bytes[0], letters))
        return 0;
    *rest = text_from(*rest, 1);
    return rest->bytes[-1];
}

bool format_read_count(Text *rest, ptrdiff_t *count) {
    *count = -1;
    while (rest->length) {
        const char *next = rest->bytes;
        uint32_t point = utf8_decode(&next);
        int digit = ascii_is_digit(point) ? (int)point - '0'
                    : point < 0x80        ? -1
                                          : unicode_decimal_value(point);
        if (digit < 0)
            break;
        if (__builtin_mul_overflow(MAX(*count, 0), 10, count) || __builtin_add_overflow(*count, digit, count))
            return fail_with(&ValueError, "Too many decimal digits in format string");
        *rest = text_between(next, text_end(*rest));
    }
    return true;
}

static COLD bool refuse_type(const FormatSpec *spec, Value value) {
    bool is_visible = spec->type > ' ' && spec->type < 0x80;
    return fail_with(&ValueError,
                     is_visible ? "Unknown format code '%c' for object of type '%T'"
                                : "Unknown format code '\\x%x' for object of type '%T'",
                     spec->type, value);
}

static bool check_grouping(const FormatSpec *spec) {
    if (!spec->type || is_among(spec->type, spec->grouping == '_' ? "deEfFgG%boxX" : "deEfFgG%"))
        return true;
    bool is_visible = spec->type > ' ' && spec->type < 0x80;
    return fail_with(&ValueError,
                     is_visible ? "Cannot specify '%c' with '%c'." : "Cannot specify '%c' with '\\x%x'.",
                     spec->grouping, spec->type);
}

/* `spec` comes with the value's default alignment and type. */
static bool parse(Text text, Value value, FormatSpec *spec) {
    Text rest = text;
    size_t first = utf8_sequence_length(text.bytes[0]);
    bool has_fill = first < text.length && is_among((uint8_t)text.bytes[first], "<>=^");
    spec->fill = has_fill ? utf8_decode(&rest.bytes) : ' ';
    rest.length -= has_fill ? first : 0;
    char alignment = accept(&rest, "<>=^");
    spec->sign = accept(&rest, "+- ");
    spec->no_negative_zero = accept(&rest, "z");
    spec->alternate = accept(&rest, "#");
    if (!has_fill && accept(&rest, "0")) {
        spec->fill = '0';
        spec->alignment = spec->alignment == '>' ? '=' : spec->alignment;
    }
    spec->alignment = alignment ? alignment : spec->alignment;
    if (!format_read_count(&rest, &spec->width))
        return false;
    spec->width = MAX(spec->width, 0);
    spec->grouping = accept(&rest, ",_");
    if (spec->grouping && accept(&rest, spec->grouping == ',' ? "_" : ","))
        return fail_with(&ValueError, "Cannot specify both ',' and '_'.");
    spec->precision = -1;
    if (accept(&rest, ".") && (!format_read_count(&rest, &spec->precision) || spec->precision < 0))
        return !vm.raised && fail_with(&ValueError, "Format specifier missing precision");
    if (rest.length && utf8_sequence_length(rest.bytes[0]) != rest.length)
        return fail_with(&ValueError, "Invalid format specifier '%.*s' for object of type '%T'",
                         (int)text.length, text.bytes, value);
    if (rest.length)
        spec->type = utf8_decode(&rest.bytes);
    return !spec->grouping || check_grouping(spec);
}

static bool append_str(Buffer *out, Value value, Text text) {
    FormatSpec spec = {.alignment = '<', .type = 's'};
    if (!parse(text, value, &spec))
        return false;
    if (spec.type != 's')
        return refuse_type(&spec, value);
    const char *refused = spec.sign == ' '        ? "Space"
                          : spec.sign             ? "Sign"
                          : spec.no_negative_zero ? "Negative zero coercion (z)"
                          : spec.alternate        ? "Alternate form (#)"
                          : spec.alignment == '=' ? "'=' alignment"
                                                  : NULL;
    if (refused)
        return fail_with(&ValueError, "%s not allowed in string format specifier", refused);
    Str *str = AS(Str, value);
    size_t start = out->length, length = MIN(str->length, (size_t)spec.precision);
    buffer_append(out, (Text){str->bytes, str_offset_of(str, length)});
    return format_pad(out, &spec, start, length);
}

static bool append_character(Buffer *out, const FormatSpec *spec, Value value) {
    if (spec->sign || spec->alternate)
        return fail_with(&ValueError, "%s not allowed with integer format specifier 'c'",
                         spec->sign ? "Sign" : "Alternate form (#)");
    int64_t point;
    if (!int_to_int64(value, &point))
        return fail_with(&OverflowError, "Python int too large to convert to C long");
    if (point < 0 || point > UNICODE_MAX)
        return fail_with(&OverflowError, "%%c arg not in range(0x110000)");
    size_t start = out->length;
    utf8_append(out, point);
    return format_pad(out, spec, start, 1);
}

static bool append_int(Buffer *out, Value value, Text text) {
    FormatSpec spec = {.alignment = '>', .type = 'd'};
    if (!parse(text, value, &spec))
        return false;
    if (!is_among(spec.type, "dxXbocn")) {
        double number;
        if (!is_among(spec.type, "feEFgG%"))
            return refuse_type(&spec, value);
        return value_to_double(value, &number) && format_float(out, &spec, number);
    }
    if (spec.precision >= 0 || spec.no_negative_zero)
        return fail_with(&ValueError, "%s not allowed in integer format specifier",
                         spec.precision >= 0 ? "Precision" : "Negative zero coercion (z)");
    return (spec.type == 'c' ? append_character : format_int)(out, &spec, value);
}

static bool append_float(Buffer *out, Value value, Text text) {
    FormatSpec spec = {.alignment = '>'};
    if (!parse(text, value, &spec))
        return false;
    if (spec.type && !is_among(spec.type, "feEFgGn%"))
        return refuse_type(&spec, value);
    return format_float(out, &spec, float_value(value));
}

static bool append_complex(Buffer *out, Value value, Text text) {
    FormatSpec spec = {.alignment = '>'};
    if (!parse(text, value, &spec))
        return false;
    if (spec.type && !is_among(spec.type, "feEFgGn"))
        return refuse_type(&spec, value);
    if (spec.fill == '0' || spec.alignment == '=')
        return fail_with(&ValueError, "%s is not allowed in complex format specifier",
                         spec.fill == '0' ? "Zero padding" : "'=' alignment flag");
    return format_complex(out, &spec, AS(ComplexObject, value)->number);
}

/* Takes a specification that is not empty. */
typedef bool (*Formatter)(Buffer *out, Value value, Text spec);

static Value format_with(Formatter formatter, Value value, Value spec) {
    if (!spec || !AS(Str, spec)->size)
        return value_str(value);
    SCRATCH(out);
    return formatter(&out, value, str_text(spec)) ? str_from_buffer(&out) : RAISED;
}

static Formatter exact_formatter(Value value) {
    Type *type = type_of(value);
    return type == &str_type     ? append_str
           : type == &int_type   ? append_int
           : type == &float_type ? append_float
                                 : NULL;
}

Value format_exact(Value value, Value spec) {
    if (!spec && is_small_int(value))
        return str_from_integer(small_int_value(value));
    Formatter formatter = exact_formatter(value);
    return formatter && (!spec || is_str(spec)) ? format_with(formatter, value, spec) : ABSENT;
}

bool format_append(Buffer *out, Value value, Text spec) {
    Formatter formatter = exact_formatter(value);
    if (formatter && spec.length)
        return formatter(out, value, spec);
    if (formatter == append_str) {
        buffer_append(out, str_text(value));
    } else if (formatter == append_float) {
        repr_float(out, float_value(value));
    } else if (is_small_int(value)) {
        buffer_append_integer(out, small_int_value(value));
    } else {
        OWNED Value spec_str = str_from_text(spec);
        OWNED Value formatted = value_format(value, spec_str);
        if (formatted == RAISED)
            return false;
        buffer_append(out, str_text(formatted));
    }
    return true;
}

VALUE_METHOD(Str, __format__, POSITIONAL(STR, "format_spec")) {
    return format_with(append_str, self, args[0].value);
}

VALUE_METHOD(Int, __format__, POSITIONAL(STR, "format_spec")) {
    return format_with(append_int, self, args[0].value);
}

VALUE_METHOD(Float, __format__, POSITIONAL(STR, "format_spec")) {
    return format_with(append_float, self, args[0].value);
}

VALUE_METHOD(Complex, __format__, POSITIONAL(STR, "format_spec")) {
    return format_with(append_complex, self, args[0].value);
}

const Member str_format_members[] = {NATIVE(Str, __format__), {0}};
const Member int_format_members[] = {NATIVE(Int, __format__), {0}};
const Member float_format_members[] = {NATIVE(Float, __format__), {0}};
const Member complex_format_members[] = {NATIVE(Complex, __format__), {0}};
