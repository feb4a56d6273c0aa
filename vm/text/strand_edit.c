/* Strands made by trimming, replacing or padding another. */
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

/* `set.bytes` is NULL for white space. */
static ALWAYS_INLINE bool is_stripped(const Strand *strand, uint32_t point, Text character, Text set) {
    return set.bytes ? text_find(set, character) != NOT_FOUND : strand_is_space(strand, point);
}

static ALWAYS_INLINE Value strip(Value self, Value characters, bool left, bool right, const char *complaint) {
    Text set = {0};
    if (characters != NONE && !strand_read_argument(self, characters, complaint, &set))
        return RAISED;
    Strand strand = strand_of(self);
    const char *start = strand.text.bytes, *end = text_end(strand.text);
    for (const char *next = start; left && start < end; start = next) {
        uint32_t point = strand_next(&strand, &next);
        if (!is_stripped(&strand, point, text_between(start, next), set))
            break;
    }
    for (const char *next = end; right && start < end; end = next) {
        uint32_t point = strand_previous(&strand, &next);
        if (!is_stripped(&strand, point, text_between(next, end), set))
            break;
    }
    return strand_part(&strand, text_between(start, end));
}

VALUE_METHOD(Strand, strip, POSITIONAL_OR(VALUE, "chars", NONE)) {
    return strip(self, args[0].value, true, true, "strip arg must be None or str");
}

VALUE_METHOD(Strand, lstrip, POSITIONAL_OR(VALUE, "chars", NONE)) {
    return strip(self, args[0].value, true, false, "lstrip arg must be None or str");
}

VALUE_METHOD(Strand, rstrip, POSITIONAL_OR(VALUE, "chars", NONE)) {
    return strip(self, args[0].value, false, true, "rstrip arg must be None or str");
}

VALUE_METHOD(Strand, removeprefix, POSITIONAL(VALUE, "prefix")) {
    Text prefix;
    if (!strand_read_argument(self, args[0].value, "removeprefix() argument must be str, not %T", &prefix))
        return RAISED;
    Strand strand = strand_of(self);
    return strand_part(&strand,
                       text_from(strand.text, text_starts_with(strand.text, prefix) ? prefix.length : 0));
}

VALUE_METHOD(Strand, removesuffix, POSITIONAL(VALUE, "suffix")) {
    Text suffix;
    if (!strand_read_argument(self, args[0].value, "removesuffix() argument must be str, not %T", &suffix))
        return RAISED;
    Strand strand = strand_of(self);
    size_t removed = text_ends_with(strand.text, suffix) ? suffix.length : 0;
    return strand_part(&strand, (Text){strand.text.bytes, strand.text.length - removed});
}

static void write_replaced(char *out, const Strand *strand, Text old, Text new, size_t count) {
    const char *at = strand->text.bytes, *end = text_end(strand->text);
    for (size_t i = 0; i < count; i++) {
        const char *found = at;
        if (old.length)
            found += text_find(text_between(at, end), old);
        else if (i)
            strand_next(strand, &found);
        out = text_copy(text_copy(out, text_between(at, found)), new);
        at = found + old.length;
    }
    text_copy(out, text_between(at, end));
}

static void write_with_byte_replaced(char *restrict out, Text text, char old, char new) {
    size_t i = 0;
    for (; i + SIMD_SIZE <= text.length; i += SIMD_SIZE) {
        Simd bytes = simd_load(text.bytes + i);
        bytes ^= (bytes == (int8_t)old) & (int8_t)(old ^ new);
        memcpy(out + i, &bytes, sizeof bytes);
    }
    for (; i < text.length; i++)
        out[i] = text.bytes[i] == old ? new : text.bytes[i];
}

static Value replace(Value self, Text old, Text new, size_t limit) {
    Strand strand = strand_of(self);
    size_t count = old.length ? text_count(strand.text, old, limit) : MIN(strand.length + 1, limit);
    if (!count || text_equal(old, new))
        return strand_unchanged(&strand);
    ptrdiff_t added;
    if (__builtin_mul_overflow(count, new.length, &added))
        return raise_error(&OverflowError, "replace %s is too long", is_str(self) ? "string" : "bytes");
    size_t length = strand.length + count * (strand_measure(&strand, new) - strand_measure(&strand, old));
    char *out;
    Value result = strand_allocate(&strand, strand.text.length - count * old.length + added, length, &out);
    if (result == RAISED)
        return RAISED;
    if (old.length == 1 && new.length == 1 && count < limit)
        write_with_byte_replaced(out, strand.text, old.bytes[0], new.bytes[0]);
    else
        write_replaced(out, &strand, old, new, count);
    return result;
}

VALUE_METHOD(Str, replace, POSITIONAL(STR, "old"), POSITIONAL(STR, "new"), NAMED_OR(INDEX, "count", -1)) {
    return replace(self, str_text(args[0].value), str_text(args[1].value), args[2].index);
}

VALUE_METHOD(Binary, replace, POSITIONAL(BYTES, "old"), POSITIONAL(BYTES, "new"),
             POSITIONAL_OR(INDEX, "count", -1)) {
    return replace(self, view_text(args[0].bytes), view_text(args[1].bytes), args[2].index);
}

static bool read_fill(Value self, Value argument, const char *method, Text *fill) {
    *fill = TEXT(" ");
    if (!argument)
        return true;
    if (is_str(self)) {
        if (!strand_read_argument(self, argument, "The fill character must be a unicode character, not %T",
                                  fill))
            return false;
        return AS(Str, argument)->length == 1 ||
               fail_with(&TypeError, "The fill character must be exactly one character long");
    }
    if ((!is_bytes(argument) && !is_bytearray(argument)) || strand_length(argument) != 1)
        return fail_with(&TypeError, "%s() argument 2 must be a byte string of length 1, not %T", method,
                         argument);
    *fill = strand_of(argument).text;
    return true;
}

/* The first `kept` bytes stay in front of the padding. */
static Value pad(const Strand *strand, size_t kept, size_t before, size_t after, Text fill) {
    if (!before && !after)
        return strand_unchanged(strand);
    if (!heap_admits(before + after, fill.length))
        return RAISED;
    char *out;
    size_t size = strand->text.length + (before + after) * fill.length;
    Value result = strand_allocate(strand, size, strand->length + before + after, &out);
    if (result != RAISED) {
        out = text_repeat(text_copy(out, (Text){strand->text.bytes, kept}), fill, before);
        text_repeat(text_copy(out, text_from(strand->text, kept)), fill, after);
    }
    return result;
}

static size_t shortfall(const Strand *strand, ptrdiff_t width) {
    return width > (ptrdiff_t)strand->length ? width - strand->length : 0;
}

static Value justify(Value self, const Argument *args, const char *method, char alignment) {
    Text fill;
    if (!read_fill(self, args[1].value, method, &fill))
        return RAISED;
    Strand strand = strand_of(self);
    size_t margin = shortfall(&strand, args[0].index);
    /* "ab".center(5) has the odd space before it, and "a".center(4) after it. */
    size_t before = alignment == '<'   ? 0
                    : alignment == '>' ? margin
                                       : margin / 2 + (margin & args[0].index & 1);
    return pad(&strand, 0, before, margin - before, fill);
}

#define JUSTIFY_PARAMETERS POSITIONAL(INDEX, "width"), POSITIONAL_OR(VALUE, "fillchar", ABSENT)

VALUE_METHOD(Strand, ljust, JUSTIFY_PARAMETERS) {
    return justify(self, args, "ljust", '<');
}

VALUE_METHOD(Strand, rjust, JUSTIFY_PARAMETERS) {
    return justify(self, args, "rjust", '>');
}

VALUE_METHOD(Strand, center, JUSTIFY_PARAMETERS) {
    return justify(self, args, "center", '^');
}

VALUE_METHOD(Strand, zfill, POSITIONAL(INDEX, "width")) {
    Strand strand = strand_of(self);
    bool has_sign = text_starts_with(strand.text, TEXT("-")) || text_starts_with(strand.text, TEXT("+"));
    return pad(&strand, has_sign, shortfall(&strand, args[0].index), 0, TEXT("0"));
}

VALUE_METHOD(Strand, expandtabs, NAMED_OR(INDEX, "tabsize", 8)) {
    if (args[0].index != (int)args[0].index)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    Strand strand = strand_of(self);
    size_t tabs = text_count(strand.text, TEXT("\t"), SIZE_MAX), tab_size = MAX(args[0].index, 0), column = 0;
    if (!tabs)
        return strand_unchanged(&strand);
    if (!text_admits(tabs * tab_size))
        return RAISED;
    SCRATCH(out);
    for (const char *at = strand.text.bytes; at < text_end(strand.text); at++) {
        if (*at != '\t') {
            buffer_append_byte(&out, *at);
            column += strand.kind != STRAND_UNICODE || !utf8_is_continuation(*at);
        } else if (tab_size) {
            buffer_append_repeated(&out, ' ', tab_size - column % tab_size);
        }
        if (*at == '\t' || *at == '\n' || *at == '\r')
            column = 0;
    }
    return strand_piece(&strand, buffer_text(&out));
}

const Member str_replace_members[] = {NATIVE(Str, replace), {0}};
const Member binary_replace_members[] = {NATIVE(Binary, replace), {0}};

const Member strand_edit_members[] = {
    NATIVE(Strand, strip),
    NATIVE(Strand, lstrip),
    NATIVE(Strand, rstrip),
    NATIVE(Strand, removeprefix),
    NATIVE(Strand, removesuffix),
    NATIVE(Strand, ljust),
    NATIVE(Strand, rjust),
    NATIVE(Strand, center),
    NATIVE(Strand, zfill),
    NATIVE(Strand, expandtabs),
    {0},
};
