#include "vm/text/strand.h"

Value strand_allocate(const Strand *strand, size_t size, size_t length, char **bytes) {
    if (!text_admits(size))
        return RAISED;
    static char nowhere;
    *bytes = &nowhere;
    if (!size)
        return strand_piece(strand, TEXT(""));
    if (strand_is_str(strand)) {
        Str *str = str_allocate(size, length);
        *bytes = str->bytes;
        return value_of(str);
    }
    if (strand->kind == STRAND_BYTES) {
        Bytes *result = bytes_allocate(size);
        *bytes = result->bytes;
        return value_of(result);
    }
    OWNED Value array = bytearray_from_text(TEXT(""));
    if (!bytearray_resize(AS(ByteArray, array), size))
        return RAISED;
    *bytes = AS(ByteArray, array)->bytes;
    return value_move(&array);
}

bool strand_read_other_argument(Value self, Value argument, const char *complaint, Text *text) {
    *text = TEXT("");
    if (is_str(self)) {
        if (!is_str(argument))
            return fail_with(&TypeError, complaint, argument);
        *text = str_text(argument);
        return true;
    }
    ByteView view;
    if (!value_view_bytes(argument, &view))
        return false;
    *text = view_text(view);
    return true;
}

ptrdiff_t strand_length(Value self) {
    return (ptrdiff_t)strand_of(self).length;
}

Value strand_repeat(Value self, ptrdiff_t times) {
    Strand strand = strand_of(self);
    if (times == 1)
        return strand_unchanged(&strand);
    times = MAX(times, 0);
    ptrdiff_t size;
    if (__builtin_mul_overflow(strand.text.length, times, &size)) {
        if (strand.kind == STRAND_BYTEARRAY)
            return raise_with_value(&MemoryError, ABSENT);
        return raise_error(&OverflowError,
                           is_str(self) ? "repeated string is too long" : "repeated bytes are too long");
    }
    char *out;
    Value result = strand_allocate(&strand, size, strand.length * times, &out);
    if (result != RAISED)
        text_repeat(out, strand.text, times);
    return result;
}
