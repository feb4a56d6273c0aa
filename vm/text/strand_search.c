/* Looking for one strand in another: find, index, count, startswith and `in`. */
#include "vm/text/binary.h"
#include "vm/text/strand.h"

#define SEARCH_PARAMETERS(name)                                                                              \
    POSITIONAL(VALUE, name), POSITIONAL_OR(BOUND, "start", 0), POSITIONAL_OR(BOUND, "end", PTRDIFF_MAX)

/* The part of a strand that `start` and `end` select. */
typedef struct {
    Text text;
    size_t start, length; /* in characters */
} Window;

/* False if the bounds cross, in which case not even an empty needle is found. */
static ALWAYS_INLINE bool open_window(const Strand *strand, const Argument *args, Window *window) {
    ptrdiff_t length = (ptrdiff_t)strand->length, start = args[1].index, end = args[2].index;
    start = start < 0 ? MAX(start + length, 0) : start;
    end = end < 0 ? MAX(end + length, 0) : MIN(end, length);
    if (start > end)
        return false;
    *window = (Window){.start = start, .length = end - start};
    if (strand->kind == STRAND_UNICODE) {
        start = (ptrdiff_t)str_find_offset(AS(Str, strand->owner), start);
        end = (ptrdiff_t)str_find_offset(AS(Str, strand->owner), end);
    }
    window->text = (Text){strand->text.bytes + start, end - start};
    return true;
}

/* In bytes, the needle may also be the number of one byte, which is then kept in `*byte`. */
static bool read_binary_needle(Value self, Value argument, char *byte, Text *needle) {
    if (is_bytes_like(argument))
        return strand_read_other_argument(self, argument, NULL, needle);
    *needle = (Text){byte, 1};
    if (!has_index(argument))
        return fail_with(&TypeError, "argument should be integer or bytes-like object, not '%T'", argument);
    return binary_read_byte(argument, byte);
}

static ALWAYS_INLINE bool read_needle(Value self, Value argument, const char *method, char *byte,
                                      Text *needle) {
    if (!is_str(self))
        return read_binary_needle(self, argument, byte, needle);
    if (UNLIKELY(!is_str(argument))) {
        raise_error(&TypeError, "%s() argument 1 must be str, not %s", method,
                    argument == NONE ? "None" : type_of(argument)->name);
        return false;
    }
    *needle = str_text(argument);
    return true;
}

typedef enum { AT_START, AT_END } Side;

static ALWAYS_INLINE Value find(Value self, const Argument *args, const char *method, Side side) {
    char byte;
    Text needle;
    if (!read_needle(self, args[0].value, method, &byte, &needle))
        return RAISED;
    Strand strand = strand_of(self);
    Window window;
    ptrdiff_t at = !open_window(&strand, args, &window) ? NOT_FOUND
                   : side == AT_START                   ? text_find(window.text, needle)
                                                        : text_find_last(window.text, needle);
    if (at == NOT_FOUND)
        return small_int(-1);
    if (strand.kind != STRAND_UNICODE)
        return small_int((ptrdiff_t)window.start + at);
    size_t index = side == AT_START ? utf8_count((Text){window.text.bytes, at})
                                    : window.length - utf8_count(text_from(window.text, at));
    return small_int((ptrdiff_t)(window.start + index));
}

static Value insist(Value self, Value found) {
    if (found != small_int(-1))
        return found;
    return raise_error(&ValueError, is_str(self) ? "substring not found" : "subsection not found");
}

VALUE_METHOD(Strand, find, SEARCH_PARAMETERS("sub")) {
    return find(self, args, "find", AT_START);
}

VALUE_METHOD(Strand, rfind, SEARCH_PARAMETERS("sub")) {
    return find(self, args, "rfind", AT_END);
}

VALUE_METHOD(Strand, index, SEARCH_PARAMETERS("sub")) {
    return insist(self, find(self, args, "index", AT_START));
}

VALUE_METHOD(Strand, rindex, SEARCH_PARAMETERS("sub")) {
    return insist(self, find(self, args, "rindex", AT_END));
}

VALUE_METHOD(Strand, count, SEARCH_PARAMETERS("sub")) {
    char byte;
    Text needle;
    if (!read_needle(self, args[0].value, "count", &byte, &needle))
        return RAISED;
    Strand strand = strand_of(self);
    Window window;
    if (!open_window(&strand, args, &window))
        return small_int(0);
    return small_int(
        (ptrdiff_t)(needle.length ? text_count(window.text, needle, SIZE_MAX) : window.length + 1));
}

static COLD Value refuse_affix(Value self, Value affix, Side side, bool in_tuple) {
    const char *method = side == AT_START ? "startswith" : "endswith", *kind = is_str(self) ? "str" : "bytes";
    if (in_tuple)
        return raise_error(&TypeError, "tuple for %s must only contain str, not %T", method, affix);
    return raise_error(&TypeError, "%s first arg must be %s or a tuple of %s, not %T", method, kind, kind,
                       affix);
}

static ALWAYS_INLINE Value has_affix(Value self, const Argument *args, Value affix, Side side,
                                     bool in_tuple) {
    if (UNLIKELY(is_str(self) ? !is_str(affix) : !in_tuple && !is_bytes_like(affix)))
        return refuse_affix(self, affix, side, in_tuple);
    Text text;
    if (!strand_read_argument(self, affix, NULL, &text))
        return RAISED;
    Strand strand = strand_of(self);
    Window window;
    if (!open_window(&strand, args, &window) || text.length > window.text.length)
        return FALSE;
    const char *place = side == AT_START ? window.text.bytes : text_end(window.text) - text.length;
    return bool_from(text_starts_at(place, text));
}

static ALWAYS_INLINE Value has_any_affix(Value self, const Argument *args, Side side) {
    Value affixes = args[0].value;
    if (!is_tuple(affixes))
        return has_affix(self, args, affixes, side, false);
    Value answer = FALSE;
    for (ptrdiff_t i = 0; i < tuple_length(affixes) && answer == FALSE; i++)
        answer = has_affix(self, args, tuple_items(affixes)[i], side, true);
    return answer;
}

VALUE_METHOD(Strand, startswith, SEARCH_PARAMETERS("prefix")) {
    return has_any_affix(self, args, AT_START);
}

VALUE_METHOD(Strand, endswith, SEARCH_PARAMETERS("suffix")) {
    return has_any_affix(self, args, AT_END);
}

Answer strand_contains(Value self, Value item) {
    char byte;
    Text needle = {&byte, 1};
    const char *complaint = "'in <string>' requires string as left operand, not %T";
    bool is_byte = !is_str(self) && has_index(item);
    if (is_byte ? !binary_read_byte(item, &byte) : !strand_read_argument(self, item, complaint, &needle))
        return ANSWER_RAISED;
    return text_find(strand_of(self).text, needle) != NOT_FOUND;
}

const Member strand_search_members[] = {
    NATIVE(Strand, find),  NATIVE(Strand, rfind),      NATIVE(Strand, index),    NATIVE(Strand, rindex),
    NATIVE(Strand, count), NATIVE(Strand, startswith), NATIVE(Strand, endswith), {0},
};
