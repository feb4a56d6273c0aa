/* The % operator of str, bytes and bytearray. */
#include "vm/buffers/export.h"
#include "vm/text/format_spec.h"
#include "vm/text/scratch.h"

#include <limits.h>

typedef struct {
    Strand template;
    const char *at, *end;
    const Value *values; /* those not yet used */
    size_t count;
    Value mapping; /* or ABSENT */
    Value named;   /* owned: the value that the latest key gave */
    Buffer *out;
} Formatting;

static bool take_value(Formatting *formatting, Value *value) {
    if (!formatting->count) {
        raise_error(&TypeError, "not enough arguments for format string");
        return false;
    }
    formatting->count--;
    *value = *formatting->values++;
    return true;
}

static bool accept(Formatting *formatting, char byte) {
    bool found = formatting->at < formatting->end && *formatting->at == byte;
    formatting->at += found;
    return found;
}

/* What follows "%(". Its value is then the only one. */
static bool read_key(Formatting *formatting) {
    if (!formatting->mapping)
        return fail_with(&TypeError, "format requires a mapping");
    const char *start = formatting->at;
    for (size_t depth = 1; depth; formatting->at++) {
        if (formatting->at == formatting->end)
            return fail_with(&ValueError, "incomplete format key");
        depth += (*formatting->at == '(') - (*formatting->at == ')');
    }
    Text text = text_between(start, formatting->at - 1);
    OWNED Value key = strand_is_str(&formatting->template) ? str_from_text(text) : bytes_from_text(text);
    replace_taking(&formatting->named, item_get(formatting->mapping, key));
    formatting->values = &formatting->named;
    formatting->count = 1;
    return formatting->named != RAISED;
}

static void read_flags(Formatting *formatting, FormatSpec *spec) {
    for (; formatting->at < formatting->end; formatting->at++) {
        char flag = *formatting->at;
        if (flag == '-')
            spec->alignment = '<';
        else if (flag == '0')
            spec->fill = '0';
        else if (flag == '#')
            spec->alternate = true;
        else if (flag == '+' || flag == ' ')
            spec->sign = spec->sign == '+' ? '+' : flag;
        else
            return;
    }
}

/* Digits, or a star that stands for the next value. */
static bool read_count(Formatting *formatting, const char *name, ptrdiff_t limit, ptrdiff_t *count) {
    if (accept(formatting, '*')) {
        Value value;
        if (!take_value(formatting, &value))
            return false;
        if (!is_int(value))
            return fail_with(&TypeError, "* wants int");
        value_to_size(value, NULL, count);
        return (*count<limit && * count> - limit) ||
               fail_with(&OverflowError, "Python int too large to convert to C %s",
                         limit == INT_MAX ? "int" : "ssize_t");
    }
    for (*count = 0; formatting->at < formatting->end && ascii_is_digit(*formatting->at);) {
        int digit = *formatting->at++ - '0';
        if (*count > (limit - digit) / 10)
            return fail_with(&ValueError, "%s too big", name);
        *count = *count * 10 + digit;
    }
    return true;
}

static bool read_spec(Formatting *formatting, FormatSpec *spec) {
    *spec = (FormatSpec){.fill = ' ', .alignment = '>', .precision = -1};
    if (accept(formatting, '(') && !read_key(formatting))
        return false;
    read_flags(formatting, spec);
    if (!read_count(formatting, "width", PTRDIFF_MAX, &spec->width))
        return false;
    if (spec->width < 0) {
        spec->alignment = '<';
        spec->width = -spec->width;
    }
    if (accept(formatting, '.')) {
        if (!read_count(formatting, strand_is_str(&formatting->template) ? "precision" : "prec", INT_MAX,
                        &spec->precision))
            return false;
        spec->precision = MAX(spec->precision, 0);
    }
    if (!accept(formatting, 'l') && !accept(formatting, 'h'))
        accept(formatting, 'L');
    if (formatting->at == formatting->end)
        return fail_with(&ValueError, "incomplete format");
    spec->type = strand_next(&formatting->template, &formatting->at);
    if (spec->alignment == '<')
        spec->fill = ' ';
    else if (spec->fill == '0')
        spec->alignment = '=';
    return true;
}

static bool append_result_taking(Buffer *out, Value result) {
    OWNED Value value = result;
    if (value != RAISED)
        buffer_append(out, strand_of(value).text);
    return value != RAISED;
}

static bool append_str(Buffer *out, Value value) {
    return is_small_int(value) ? format_append(out, value, TEXT(""))
                               : append_result_taking(out, value_str(value));
}

static bool append_binary(Buffer *out, Value value) {
    if (is_bytes(value) || is_bytearray(value))
        return append_result_taking(out, retain(value));
    if (type_lookup(type_of(value), NAME("__bytes__")))
        return append_result_taking(out, bytes_from_object(value));
    if (is_bytes_like(value))
        return export_append(out, value);
    return fail_with(&TypeError,
                     "%%b requires a bytes-like object, or an object that implements __bytes__, not '%T'",
                     value);
}

static bool append_character(Formatting *formatting, Value value) {
    bool in_str = strand_is_str(&formatting->template);
    if ((in_str ? is_str(value) : is_bytes(value) || is_bytearray(value)) && strand_length(value) == 1)
        return append_result_taking(formatting->out, retain(value));
    ptrdiff_t number;
    if (!value_to_size(value, NULL, &number))
        return error_catch(&TypeError) &&
               fail_with(&TypeError, in_str ? "%%c requires int or char"
                                            : "%%c requires an integer in range(256) or a single byte");
    if (number < 0 || number > (in_str ? UNICODE_MAX : UINT8_MAX))
        return fail_with(&OverflowError, "%%c arg not in range(%s)", in_str ? "0x110000" : "256");
    if (in_str)
        utf8_append(formatting->out, number);
    else
        buffer_append_byte(formatting->out, (char)number);
    return true;
}

static bool append_text(Formatting *formatting, FormatSpec *spec, Value value) {
    Buffer *out = formatting->out;
    size_t start = out->length;
    bool in_str = strand_is_str(&formatting->template), appended;
    if (spec->type == 'c')
        appended = append_character(formatting, value);
    else if (spec->type == 'r' || spec->type == 'a')
        appended =
            append_result_taking(out, in_str && spec->type == 'r' ? value_repr(value) : value_ascii(value));
    else
        appended = (in_str ? append_str : append_binary)(out, value);
    if (!appended)
        return false;
    Text text = text_from(buffer_text(out), start);
    if (spec->precision >= 0 && spec->type != 'c') {
        text.length = in_str ? utf8_offset(text, spec->precision) : MIN(text.length, (size_t)spec->precision);
        out->length = start + text.length;
    }
    spec->fill = ' ';
    return !spec->width || format_pad(out, spec, start, strand_measure(&formatting->template, text));
}

static bool append_int(Formatting *formatting, FormatSpec *spec, Value value) {
    if (spec->precision > INT_MAX - 3)
        return fail_with(&OverflowError, "precision too large");
    if (is_int(value))
        return format_int(formatting->out, spec, value);
    const Slots *slots = &type_of(value)->slots;
    bool truncates = spec->type == 'd' || spec->type == 'i' || spec->type == 'u';
    if (slots->to_index || (truncates && slots->to_int)) {
        OWNED Value number =
            truncates ? call_value(value_of(&int_type), ARGUMENTS(value)) : value_to_index(value);
        if (number != RAISED)
            return format_int(formatting->out, spec, number);
        if (!error_catch(&TypeError))
            return false;
    }
    uint32_t type = spec->type == 'i' && !strand_is_str(&formatting->template) ? 'd' : spec->type;
    return fail_with(&TypeError, "%%%c format: %s is required, not %T", type,
                     truncates ? "a real number" : "an integer", value);
}

static bool append_float(Formatting *formatting, const FormatSpec *spec, Value value) {
    double number;
    if (value_to_double(value, &number))
        return format_float(formatting->out, spec, number);
    if (!strand_is_str(&formatting->template) && error_catch(&Exception))
        raise_error(&TypeError, "float argument required, not %T", value);
    return false;
}

static COLD bool refuse_type(const Formatting *formatting, uint32_t type) {
    const Strand *template = &formatting->template;
    size_t index = strand_measure(template, text_between(template->text.bytes, formatting->at)) - 1;
    bool is_shown = !strand_is_str(template) || (type >= 31 && type <= '~');
    return fail_with(&ValueError, "unsupported format character '%c' (0x%x) at index %zu",
                     is_shown ? type : '?', type, index);
}

static bool append_conversion(Formatting *formatting) {
    FormatSpec spec;
    Value value;
    if (!read_spec(formatting, &spec) || !take_value(formatting, &value))
        return false;
    switch (spec.type) {
    case 'b':
        return strand_is_str(&formatting->template) ? refuse_type(formatting, 'b')
                                                    : append_text(formatting, &spec, value);
    case 's':
    case 'r':
    case 'a':
    case 'c':
        return append_text(formatting, &spec, value);
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'X':
        return append_int(formatting, &spec, value);
    case 'e' ... 'g':
    case 'E' ... 'G':
        return append_float(formatting, &spec, value);
    default:
        return refuse_type(formatting, spec.type);
    }
}

static bool append_all(Formatting *formatting) {
    for (;;) {
        const char *start = formatting->at;
        while (formatting->at < formatting->end && *formatting->at != '%')
            formatting->at++;
        buffer_append(formatting->out, text_between(start, formatting->at));
        if (!accept(formatting, '%'))
            break;
        if (accept(formatting, '%'))
            buffer_append_byte(formatting->out, '%');
        else if (!append_conversion(formatting))
            return false;
    }
    return !formatting->count || formatting->mapping ||
           fail_with(&TypeError, "not all arguments converted during %s formatting",
                     strand_is_str(&formatting->template) ? "string" : "bytes");
}

static bool serves_as_mapping(Value template, Value arguments) {
    if (!type_of(arguments)->slots.get_item || is_tuple(arguments) || is_str(arguments))
        return false;
    return is_str(template) || !(is_bytes(arguments) || is_bytearray(arguments));
}

Value format_percent(Value template, Value arguments) {
    if (!is_str(template) && !is_bytes(template) && !is_bytearray(template))
        return NOT_IMPLEMENTED;
    PINNED ByteView view = {0};
    if (!is_str(template) && !is_bytes(template))
        view = view_pin((ByteView){.exports = &AS(ByteArray, template)->exports});
    SCRATCH(out);
    Strand strand = strand_of(template);
    Formatting formatting = {
        .template = strand,
        .at = strand.text.bytes,
        .end = text_end(strand.text),
        .values = is_tuple(arguments) ? tuple_items(arguments) : &arguments,
        .count = is_tuple(arguments) ? tuple_length(arguments) : 1,
        .mapping = serves_as_mapping(template, arguments) ? arguments : ABSENT,
        .out = &out,
    };
    bool succeeded = append_all(&formatting);
    release(formatting.named);
    if (!succeeded)
        return RAISED;
    return strand_is_str(&strand) ? str_from_buffer(&out) : strand_piece(&strand, buffer_text(&out));
}
