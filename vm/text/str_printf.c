/* str_from_format, which words the runtime's messages. */
#include "vm/runtime.h"
#include "vm/text/runs.h"
#include "vm/text/scratch.h"

#include <stdio.h>

typedef struct {
    Text flags;
    int width, precision; /* the precision is -1 if there is none */
    bool is_long;
    char letter;
} Directive;

static int read_count(const char **cursor, va_list *arguments) {
    if (**cursor == '*') {
        ++*cursor;
        return va_arg(*arguments, int);
    }
    int count = 0;
    while (ascii_is_digit(**cursor))
        count = count * 10 + *(*cursor)++ - '0';
    return count;
}

static Directive read_directive(const char **cursor, va_list *arguments) {
    Directive directive = {.flags = {*cursor, strspn(*cursor, "-+ #0")}, .precision = -1};
    *cursor += directive.flags.length;
    directive.width = read_count(cursor, arguments);
    if (**cursor == '.') {
        ++*cursor;
        directive.precision = read_count(cursor, arguments);
    }
    for (; **cursor == 'l' || **cursor == 'z' || **cursor == 't'; ++*cursor)
        directive.is_long = true;
    directive.letter = *(*cursor)++;
    return directive;
}

static void append_integer(Buffer *out, Directive directive, va_list *arguments) {
    long number;
    if (directive.is_long)
        number = va_arg(*arguments, long);
    else if (directive.letter == 'd' || directive.letter == 'i')
        number = va_arg(*arguments, int);
    else
        number = va_arg(*arguments, unsigned);
    char format[16];
    snprintf(format, sizeof format, "%%%.*s*.*l%c", (int)directive.flags.length, directive.flags.bytes,
             directive.letter);
    buffer_printf(out, format, directive.width, directive.precision, number);
}

static void append_c_string(Buffer *out, Directive directive, const char *string) {
    buffer_append(
        out, (Text){string, directive.precision < 0 ? strlen(string) : strnlen(string, directive.precision)});
}

static bool append_result_taking(Buffer *out, Directive directive, Value result) {
    OWNED Value str = result;
    if (str == RAISED)
        return false;
    Text text = str_text(str);
    if (directive.precision >= 0)
        text.length = utf8_offset(text, directive.precision);
    buffer_append(out, text);
    return true;
}

static bool append_directive(Buffer *out, Directive directive, va_list *arguments) {
    switch (directive.letter) {
    case 'S':
        return append_result_taking(out, directive, value_str(va_arg(*arguments, Value)));
    case 'R':
        return append_result_taking(out, directive, value_repr(va_arg(*arguments, Value)));
    case 'T':
        append_c_string(out, directive, type_of(va_arg(*arguments, Value))->name);
        return true;
    case 's':
        append_c_string(out, directive, va_arg(*arguments, const char *));
        return true;
    case 'c':
        utf8_append(out, va_arg(*arguments, unsigned) % (UNICODE_MAX + 1));
        return true;
    case 'p': {
        Value value = va_arg(*arguments, Value); /* or a plain pointer; either shows as id() does */
        buffer_printf(out, "0x%lx", is_object(value) ? (uintptr_t)object_of(value) : value_bits(value));
        return true;
    }
    case '%':
        buffer_append_byte(out, '%');
        return true;
    default:
        assert(strchr("diuoxX", directive.letter));
        append_integer(out, directive, arguments);
        return true;
    }
}

static bool append_formatted(Buffer *out, const char *format, va_list *arguments) {
    for (;;) {
        const char *percent = strchrnul(format, '%');
        buffer_append(out, text_between(format, percent));
        if (!*percent)
            return true;
        format = percent + 1;
        if (!append_directive(out, read_directive(&format, arguments), arguments))
            return false;
    }
}

Value str_from_format_list(const char *format, va_list arguments) {
    SCRATCH(out);
    va_list remaining;
    va_copy(remaining, arguments);
    bool succeeded = append_formatted(&out, format, &remaining);
    va_end(remaining);
    if (!succeeded)
        return RAISED;
    /* A C string may come from outside, or be cut in the middle of a character. */
    if (!utf8_validate(buffer_text(&out), UTF8_WITH_SURROGATES, NULL))
        return str_decode(buffer_text(&out), NULL, "replace");
    return str_from_buffer(&out);
}

Value str_from_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Value str = str_from_format_list(format, arguments);
    va_end(arguments);
    return str;
}
