/* Taking strands apart and putting them together: split, splitlines, partition and join. */
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

static ALWAYS_INLINE void add_part(Value list, const Strand *strand, const char *start, const char *end) {
    list_append_taking(list, strand_part(strand, text_between(start, end)));
}

static ALWAYS_INLINE const char *skip_spaces(const Strand *strand, const char *at) {
    for (const char *next = at, *end = text_end(strand->text); at < end; at = next)
        if (!strand_is_space(strand, strand_next(strand, &next)))
            break;
    return at;
}

/* The next byte that is a control character or at most `highest`, or that may start a space or line break
 * beyond ASCII; or the end. */
static ALWAYS_INLINE const char *find_candidate(const char *at, const char *end, int8_t highest) {
    for (; at < end; at += SIMD_SIZE) {
        size_t rest = MIN(end - at, SIMD_SIZE);
        Simd bytes = simd_load_short(at, rest);
        size_t first = simd_first(simd_between(bytes, 0, highest) | (bytes == (int8_t)0xC2) |
                                  simd_between(bytes, (int8_t)0xE1, (int8_t)0xE3));
        if (first < rest)
            return at + first;
    }
    return end;
}

static ALWAYS_INLINE const char *skip_word(const Strand *strand, const char *at) {
    const char *end = text_end(strand->text);
    for (const char *next; (next = at = find_candidate(at, end, ' ')) < end; at = next)
        if (strand_is_space(strand, strand_next(strand, &next)))
            break;
    return at;
}

/* Moves back over characters for as long as their being white space equals `spaces`. */
static const char *skip_backward(const Strand *strand, const char *at, bool spaces) {
    for (const char *next = at; at > strand->text.bytes; at = next)
        if (strand_is_space(strand, strand_previous(strand, &next)) != spaces)
            break;
    return at;
}

static void split_at_spaces(Value list, const Strand *strand, size_t limit) {
    const char *at = strand->text.bytes, *end = text_end(strand->text);
    list_grow(AS(List, list), MIN(strand->length / 4 + 1, 16));
    while ((at = skip_spaces(strand, at)) < end) {
        const char *start = at;
        at = limit-- ? skip_word(strand, at) : end;
        add_part(list, strand, start, at);
    }
}

static void split_backward_at_spaces(Value list, const Strand *strand, size_t limit) {
    const char *at = text_end(strand->text);
    while ((at = skip_backward(strand, at, true)) > strand->text.bytes) {
        const char *end = at;
        at = limit-- ? skip_backward(strand, at, false) : strand->text.bytes;
        add_part(list, strand, at, end);
    }
}

static void split_at(Value list, const Strand *strand, Text separator, size_t limit) {
    Text rest = strand->text;
    if (separator.length == 1 && limit >= rest.length)
        list_grow(AS(List, list), text_count(rest, separator, limit) + 1);
    for (ptrdiff_t at; limit-- && (at = text_find(rest, separator)) != NOT_FOUND;) {
        add_part(list, strand, rest.bytes, rest.bytes + at);
        rest = text_from(rest, at + separator.length);
    }
    add_part(list, strand, rest.bytes, text_end(rest));
}

static void split_backward_at(Value list, const Strand *strand, Text separator, size_t limit) {
    Text rest = strand->text;
    for (ptrdiff_t at; limit-- && (at = text_find_last(rest, separator)) != NOT_FOUND; rest.length = at)
        add_part(list, strand, rest.bytes + at + separator.length, text_end(rest));
    add_part(list, strand, rest.bytes, text_end(rest));
}

static bool read_separator(Value self, Value argument, const char *complaint, Text *separator) {
    return strand_read_argument(self, argument, complaint, separator) &&
           (separator->length || fail_with(&ValueError, "empty separator"));
}

#define SPLIT_PARAMETERS NAMED_OR(VALUE, "sep", NONE), NAMED_OR(INDEX, "maxsplit", -1)

static bool read_split_separator(Value self, const Argument *args, Text *separator) {
    *separator = TEXT("");
    return args[0].value == NONE ||
           read_separator(self, args[0].value, "must be str or None, not %T", separator);
}

VALUE_METHOD(Strand, split, SPLIT_PARAMETERS) {
    Text separator;
    if (!read_split_separator(self, args, &separator))
        return RAISED;
    Strand strand = strand_of(self);
    Value list = list_new();
    if (separator.length)
        split_at(list, &strand, separator, args[1].index);
    else
        split_at_spaces(list, &strand, args[1].index);
    return list;
}

VALUE_METHOD(Strand, rsplit, SPLIT_PARAMETERS) {
    Text separator;
    if (!read_split_separator(self, args, &separator))
        return RAISED;
    Strand strand = strand_of(self);
    Value list = list_new();
    if (separator.length)
        split_backward_at(list, &strand, separator, args[1].index);
    else
        split_backward_at_spaces(list, &strand, args[1].index);
    list_reverse(list);
    return list;
}

/* The first line break from `at` on, which is empty if there is none. */
static Text find_line_break(const Strand *strand, const char *at) {
    const char *end = text_end(strand->text);
    while ((at = find_candidate(at, end, ' ' - 1)) < end) {
        const char *start = at;
        uint32_t point = strand_next(strand, &at);
        if (point == '\n' || point == '\r')
            return (Text){start, 1 + (point == '\r' && at < end && *at == '\n')};
        if (strand_is_str(strand) && unicode_is(point, UNICODE_LINE_BREAK))
            return text_between(start, at);
    }
    return (Text){end, 0};
}

VALUE_METHOD(Strand, splitlines, NAMED_OR(TRUTH, "keepends", false)) {
    Strand strand = strand_of(self);
    Value list = list_new();
    for (const char *at = strand.text.bytes; at < text_end(strand.text);) {
        Text line_break = find_line_break(&strand, at);
        add_part(list, &strand, at, args[0].truth ? text_end(line_break) : line_break.bytes);
        at = text_end(line_break);
    }
    return list;
}

static Value partition(Value self, Value argument, bool from_end) {
    Text separator;
    if (!read_separator(self, argument, "must be str, not %T", &separator))
        return RAISED;
    Strand strand = strand_of(self);
    ptrdiff_t at = from_end ? text_find_last(strand.text, separator) : text_find(strand.text, separator);
    if (at == NOT_FOUND) {
        at = from_end ? 0 : (ptrdiff_t)strand.text.length;
        separator.length = 0;
    }
    Tuple *parts = tuple_allocate(3);
    parts->items[0] = strand_part(&strand, (Text){strand.text.bytes, at});
    parts->items[1] = separator.length && strand.kind != STRAND_BYTEARRAY ? retain(argument)
                                                                          : strand_piece(&strand, separator);
    parts->items[2] = strand_part(&strand, text_from(strand.text, at + separator.length));
    return value_of(parts);
}

VALUE_METHOD(Strand, partition, POSITIONAL(VALUE, "sep")) {
    return partition(self, args[0].value, false);
}

VALUE_METHOD(Strand, rpartition, POSITIONAL(VALUE, "sep")) {
    return partition(self, args[0].value, true);
}

static Value join_strs(Value self, const Value *items, size_t count) {
    Strand glue = strand_of(self);
    size_t size = 0, length = 0;
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(!is_exact(items[i], &str_type) && !is_str(items[i])))
            return raise_error(&TypeError, "sequence item %zu: expected str instance, %T found", i, items[i]);
        size += AS(Str, items[i])->size;
        length += AS(Str, items[i])->length;
    }
    if (count <= 1)
        return str_exact(count ? items[0] : empty_str);
    char *out;
    Value result = strand_allocate(&glue, size + glue.text.length * (count - 1),
                                   length + glue.length * (count - 1), &out);
    if (result == RAISED)
        return RAISED;
    out = text_copy(out, str_text(items[0]));
    for (size_t i = 1; i < count; i++)
        out = text_copy(text_copy(out, glue.text), str_text(items[i]));
    return result;
}

/* Viewing an item can run Python code, so `items` must be a tuple's and each is copied at once. */
static Value join_binary(Value self, const Value *items, size_t count) {
    if (count == 1 && is_bytes(self) && is_exact(items[0], &bytes_type))
        return retain(items[0]);
    SCRATCH(out);
    for (size_t i = 0; i < count; i++) {
        if (i)
            buffer_append(&out, strand_of(self).text);
        ByteView view;
        if (!value_view_bytes(items[i], &view)) {
            error_clear();
            return raise_error(&TypeError, "sequence item %zu: expected a bytes-like object, %T found", i,
                               items[i]);
        }
        buffer_append(&out, view_text(view));
    }
    Strand glue = strand_of(self);
    return strand_piece(&glue, buffer_text(&out));
}

static Value items_to_join(Value iterable) {
    if (is_exact(iterable, &list_type) || is_exact(iterable, &tuple_type))
        return retain(iterable);
    OWNED Value iterator = iter_open(iterable);
    if (iterator == RAISED)
        return error_catch(&TypeError) ? raise_error(&TypeError, "can only join an iterable") : RAISED;
    return list_from_iterable(iterator);
}

VALUE_METHOD(Strand, join, POSITIONAL(VALUE, "iterable")) {
    PINNED ByteView glue = {0};
    if (!is_str(self) && value_view_bytes(self, &glue))
        view_pin(glue);
    OWNED Value items = items_to_join(args[0].value);
    if (items == RAISED)
        return RAISED;
    if (is_list(items) && is_str(self))
        return join_strs(self, AS(List, items)->items, AS(List, items)->length);
    OWNED Value tuple = tuple_from_iterable(items);
    return (is_str(self) ? join_strs : join_binary)(self, tuple_items(tuple), tuple_length(tuple));
}

const Member strand_split_members[] = {
    NATIVE(Strand, split),
    NATIVE(Strand, rsplit),
    NATIVE(Strand, splitlines),
    NATIVE(Strand, partition),
    NATIVE(Strand, rpartition),
    NATIVE(Strand, join),
    {0},
};
