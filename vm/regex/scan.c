/* Sets a matcher to work on a str or a bytes-like object. */
#include "vm/regex/regex.h"

bool scan_view(Value subject, ByteView *view) {
    if (is_str(subject)) {
        *view = (ByteView){.bytes = AS(Str, subject)->bytes, .length = AS(Str, subject)->size};
        return true;
    }
    if (is_bytes_like(subject) && value_view_bytes(subject, view)) {
        view->bytes = view->bytes ? view->bytes : "";
        return true;
    }
    error_clear();
    return fail_with(&TypeError, "expected string or bytes-like object, got '%T'", subject);
}

bool scan_open(Scan *scan, Pattern *pattern, Value subject, ptrdiff_t from, ptrdiff_t to) {
    scan->matcher.program = NULL;
    if (!scan_view(subject, &scan->view))
        return false;
    Str *str = is_str(subject) ? AS(Str, subject) : NULL;
    if (pattern->alphabet == (str ? ALPHABET_BYTES : ALPHABET_STR))
        return fail_with(&TypeError, str ? "cannot use a bytes pattern on a string-like object"
                                         : "cannot use a string pattern on a bytes-like object");
    size_t length = str ? str->length : scan->view.length;
    size_t start = scan->from = MIN((size_t)MAX(from, 0), length),
           end = scan->to = MIN((size_t)MAX(to, 0), length);
    bool is_wide = length != scan->view.length;
    if (is_wide) {
        start = start ? str_offset_of(str, start) : 0;
        end = end < length ? str_offset_of(str, end) : str->size;
    }
    scan->pattern = pattern;
    scan->subject = subject;
    view_pin(scan->view);
    matcher_open(&scan->matcher, &pattern->program, (Text){scan->view.bytes, end}, is_wide, start);
    return true;
}

void scan_close(Scan *scan) {
    if (scan->matcher.program)
        view_unpin(&scan->view);
    matcher_close(&scan->matcher);
}

Value scan_part(Value subject, Text part) {
    if (!is_str(subject))
        return is_exact(subject, &bytes_type) && part.length == bytes_text(subject).length
                   ? retain(subject)
                   : bytes_from_text(part);
    if (is_exact(subject, &str_type) && part.length == AS(Str, subject)->size)
        return retain(subject);
    return str_is_ascii(AS(Str, subject)) ? str_from_ascii(part) : str_from_text(part);
}
