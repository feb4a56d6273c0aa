#include "vm/text/binary.h"

#include "vm/buffers/export.h"
#include "vm/codecs/codec.h"
#include "vm/containers/sequence.h"
#include "vm/text/scratch.h"

static const char BYTE_RANGE[] = "byte must be in range(0, 256)";

static bool read_byte(Value value, char *byte, const char *complaint) {
    ptrdiff_t number = small_int_value(value);
    if (!is_small_int(value) && !value_to_size(value, NULL, &number))
        return false;
    *byte = (char)number;
    return (size_t)number <= UINT8_MAX || fail_with(&ValueError, complaint);
}

bool binary_read_byte(Value value, char *byte) {
    return read_byte(value, byte, BYTE_RANGE);
}

bool binary_collect(Buffer *out, Value source, const char *complaint, const char *range_complaint) {
    if (is_bytes_like(source))
        return export_append(out, source);
    OWNED Value iterator = is_str(source) ? ABSENT : iter_open(source);
    if (!iterator || (iterator == RAISED && error_catch(&TypeError)))
        return fail_with(&TypeError, complaint, source);
    if (iterator == RAISED)
        return false;
    for (;;) {
        OWNED Value item = iter_next(iterator);
        if (!is_item(item))
            return item == EXHAUSTED;
        if (!read_byte(item, buffer_reserve(out, 1), range_complaint ? range_complaint : BYTE_RANGE))
            return false;
        out->length++;
    }
}

static bool collect_encoded(Buffer *out, Value source, CodecNames names) {
    if (!source || !is_str(source))
        return fail_with(&TypeError, "%s without a string argument", names.encoding ? "encoding" : "errors");
    if (!names.encoding)
        return fail_with(&TypeError, "string argument without an encoding");
    OWNED Value encoded = str_encode(source, names.encoding, names.errors);
    if (encoded != RAISED)
        buffer_append(out, bytes_text(encoded));
    return encoded != RAISED;
}

bool binary_collect_arguments(Buffer *out, const Argument *args, const char *type_name) {
    Value source = args[0].value;
    CodecNames names;
    if (!codec_read_names(&args[1], &names))
        return false;
    if (names.encoding || names.errors || (source && is_str(source)))
        return collect_encoded(out, source, names);
    if (!source)
        return true;
    ptrdiff_t count;
    if (has_index(source) && value_to_size(source, &OverflowError, &count)) {
        if (count < 0)
            return fail_with(&ValueError, "negative count");
        if (!text_admits(count))
            return false;
        buffer_append_repeated(out, 0, count);
        return true;
    }
    if (has_index(source) && !error_catch(&TypeError))
        return false;
    if (!strcmp(type_name, "bytes"))
        return binary_collect(out, source, "cannot convert '%T' object to bytes",
                              "bytes must be in range(0, 256)");
    return binary_collect(out, source, "cannot convert '%T' object to bytearray", NULL);
}

Value binary_stepped_slice(const Strand *strand, SliceRange range) {
    char *out;
    Value result = strand_allocate(strand, range.count, range.count, &out);
    for (ptrdiff_t i = 0; result != RAISED && i < range.count; i++)
        out[i] = strand->text.bytes[range.start + i * range.step];
    return result;
}

Value binary_get_item(Value self, Value key) {
    if (is_exact(key, &slice_type)) {
        SliceRange range;
        if (!slice_unpack(key, &range))
            return RAISED;
        Strand strand = strand_of(self);
        slice_clip(&range, (ptrdiff_t)strand.length);
        if (range.step != 1)
            return binary_stepped_slice(&strand, range);
        return strand_part(&strand, (Text){strand.text.bytes + range.start, range.count});
    }
    ptrdiff_t index = small_int_value(key);
    if (!is_small_int(key) && !has_index(key))
        return raise_error(&TypeError, "%s indices must be integers or slices, not %T",
                           is_bytes(self) ? "byte" : "bytearray", key);
    if (!is_small_int(key) && !value_to_size(key, &IndexError, &index))
        return RAISED;
    Text text = strand_of(self).text;
    if (!index_resolve(&index, (ptrdiff_t)text.length))
        return raise_error(&IndexError,
                           is_bytes(self) ? "index out of range" : "bytearray index out of range");
    return small_int((uint8_t)text.bytes[index]);
}

Value binary_compare(Value self, Value other, Relation relation) {
    if (is_bytes(self) ? !is_bytes(other) : !is_bytes_like(other))
        return NOT_IMPLEMENTED;
    ByteView view;
    if (!value_view_bytes(other, &view)) {
        error_clear();
        return NOT_IMPLEMENTED;
    }
    Text text = strand_of(self).text;
    if (relation == RELATION_EQ || relation == RELATION_NE)
        return bool_from(text_equal(text, view_text(view)) == (relation == RELATION_EQ));
    return bool_from(relation_holds(relation, text_compare(text, view_text(view))));
}

Value binary_concat(Value self, Value other) {
    ByteView view;
    if (!value_view_bytes(other, &view)) {
        error_clear();
        return raise_error(&TypeError, "can't concat %T to %T", other, self);
    }
    Strand strand = strand_of(self);
    if (!view.length)
        return strand_unchanged(&strand);
    char *out;
    Value result = strand_allocate(&strand, strand.length + view.length, 0, &out);
    if (result != RAISED)
        text_copy(text_copy(out, strand.text), view_text(view));
    return result;
}

static bool read_hex_separator(Value separator, char *byte) {
    ptrdiff_t length = value_length(separator);
    if (length != 1)
        return length >= 0 && fail_with(&ValueError, "sep must be length 1.");
    if (!is_str(separator) && !is_bytes(separator))
        return fail_with(&TypeError, "sep must be str or bytes.");
    Text text = strand_of(separator).text;
    *byte = text.bytes[0];
    return utf8_is_ascii(text) || fail_with(&ValueError, "sep must be ASCII.");
}

static char *put_hex_pairs(char *out, Text bytes) {
    typedef uint16_t Pairs __attribute__((vector_size(SIMD_SIZE)));
    typedef uint8_t Singles __attribute__((vector_size(SIMD_SIZE / 2)));
    size_t at = 0;
    for (Singles singles; at + sizeof singles <= bytes.length; at += sizeof singles, out += SIMD_SIZE) {
        memcpy(&singles, bytes.bytes + at, sizeof singles);
        Pairs wide = __builtin_convertvector(singles, Pairs);
        Simd nibbles = (Simd)(wide >> 4 | (wide & 15) << 8);
        Simd digits = nibbles + '0' + ((nibbles > 9) & ('a' - '9' - 1));
        memcpy(out, &digits, sizeof digits);
    }
    while (at < bytes.length)
        out = ascii_put_hex(out, bytes.bytes[at++], 2);
    return out;
}

Value binary_to_hex(ByteView view, const Argument *args) {
    PINNED ByteView data = view_pin(view);
    char separator = 0;
    if (args[0].value && !read_hex_separator(args[0].value, &separator))
        return RAISED;
    ptrdiff_t grouping = args[0].value ? args[1].index : 0;
    if (grouping != (int)grouping)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    if (!data.length)
        return retain(empty_str);
    /* A positive grouping counts from the end, so that the short group comes first. */
    size_t group = grouping ? (size_t)MAX(grouping, -grouping) : data.length;
    size_t until_separator = grouping > 0 ? (data.length - 1) % group + 1 : group;
    size_t size = 2 * data.length + (data.length - 1) / group;
    if (!text_admits(size))
        return RAISED;
    Str *hex = str_allocate(size, size);
    char *out = hex->bytes;
    for (size_t done = 0; done < data.length; done += until_separator, until_separator = group) {
        if (done)
            *out++ = separator;
        out = put_hex_pairs(out, (Text){data.bytes + done, MIN(until_separator, data.length - done)});
    }
    return value_of(hex);
}

VALUE_METHOD(Binary, hex, HEX_PARAMETERS) {
    ByteView view;
    return value_view_bytes(self, &view) ? binary_to_hex(view, args) : RAISED;
}

CLASS_METHOD(Binary, fromhex, POSITIONAL(STR, "string")) {
    Text text = str_text(args[0].value);
    const char *complaint = "non-hexadecimal number found in fromhex() arg at position %zu";
    if (!utf8_is_ascii(text))
        return raise_error(&ValueError, complaint, utf8_ascii_prefix(text));
    SCRATCH(out);
    for (size_t at = 0; at < text.length; at++) {
        if (ascii_is_space(text.bytes[at]))
            continue;
        int high = ascii_hex_value(text.bytes[at]), low = high < 0 ? -1 : ascii_hex_value(text.bytes[++at]);
        if (low < 0)
            return raise_error(&ValueError, complaint, at);
        buffer_append_byte(&out, (char)(high << 4 | low));
    }
    OWNED Value plain =
        (type->flags & TYPE_IS_BYTES ? bytes_from_text : bytearray_from_text)(buffer_text(&out));
    return type == type_of(plain) ? value_move(&plain) : call_value(value_of(type), ARGUMENTS(plain));
}

VALUE_METHOD(Binary, decode, CODEC_PARAMETERS) {
    CodecNames names;
    ByteView view;
    if (!codec_read_names(args, &names) || !value_view_bytes(self, &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    return str_decode(view_text(view), names.encoding, names.errors);
}

enum { TABLE_SIZE = UINT8_MAX + 1 };

static void fill_identity(char table[TABLE_SIZE]) {
    for (size_t i = 0; i < TABLE_SIZE; i++)
        table[i] = (char)i;
}

STATIC_METHOD(Binary, maketrans, POSITIONAL(BYTES, "frm"), POSITIONAL(BYTES, "to")) {
    if (args[0].bytes.length != args[1].bytes.length)
        return raise_error(&ValueError, "maketrans arguments must have same length");
    Bytes *table = bytes_allocate(TABLE_SIZE);
    fill_identity(table->bytes);
    for (size_t i = 0; i < args[0].bytes.length; i++)
        table->bytes[(uint8_t)args[0].bytes.bytes[i]] = args[1].bytes.bytes[i];
    return value_of(table);
}

VALUE_METHOD(Binary, translate, POSITIONAL(VALUE, "table"), NAMED_OR(BYTES, "delete", ABSENT)) {
    bool deleted[TABLE_SIZE] = {0};
    for (size_t i = 0; args[1].bytes.bytes && i < args[1].bytes.length; i++)
        deleted[(uint8_t)args[1].bytes.bytes[i]] = true;
    char identity[TABLE_SIZE];
    ByteView table = {.bytes = identity, .length = TABLE_SIZE};
    if (args[0].value == NONE)
        fill_identity(identity);
    else if (!value_view_bytes(args[0].value, &table))
        return RAISED;
    if (table.length != TABLE_SIZE)
        return raise_error(&ValueError, "translation table must be 256 characters long");
    Strand strand = strand_of(self);
    SCRATCH(out);
    char *start = buffer_reserve(&out, strand.length), *end = start;
    for (size_t i = 0; i < strand.length; i++) {
        uint8_t byte = strand.text.bytes[i];
        *end = table.bytes[byte];
        end += !deleted[byte];
    }
    Text result = text_between(start, end);
    return text_equal(result, strand.text) ? strand_unchanged(&strand) : strand_piece(&strand, result);
}

const Member binary_members[] = {
    STRAND_MEMBERS,
    MORE_MEMBERS(binary_replace_members),
    MORE_MEMBERS(export_members),
    NATIVE(Binary, hex),
    NATIVE(Binary, fromhex),
    NATIVE(Binary, decode),
    NATIVE(Binary, maketrans),
    NATIVE(Binary, translate),
    {0},
};

typedef struct {
    Object object;
    Value binary; /* ABSENT once exhausted */
    size_t next;
} BinaryIterator;

static Value iterator_next(Value self) {
    BinaryIterator *iterator = AS(BinaryIterator, self);
    Text text = iterator->binary ? strand_of(iterator->binary).text : TEXT("");
    if (iterator->next < text.length)
        return small_int((uint8_t)text.bytes[iterator->next++]);
    replace_taking(&iterator->binary, ABSENT);
    return EXHAUSTED;
}

METHOD(BinaryIterator, __length_hint__) {
    return small_int(self->binary ? MAX(strand_length(self->binary) - (ptrdiff_t)self->next, 0) : 0);
}

METHOD(BinaryIterator, __reduce__) {
    OWNED Value iter = sequence_rebuilder(NAME("iter"));
    if (iter == RAISED)
        return RAISED;
    if (!self->binary)
        return TUPLE_TAKING(retain(iter), TUPLE_OF(value_of(&empty_tuple)));
    return TUPLE_TAKING(retain(iter), TUPLE_OF(self->binary), small_int((ptrdiff_t)self->next));
}

METHOD(BinaryIterator, __setstate__, POSITIONAL(INDEX, "index")) {
    if (self->binary)
        self->next = MIN(MAX(args[0].index, 0), strand_length(self->binary));
    return NONE;
}

static const Member iterator_members[] = {NATIVE(BinaryIterator, __length_hint__),
                                          NATIVE(BinaryIterator, __reduce__),
                                          NATIVE(BinaryIterator, __setstate__),
                                          {0}};

#define ITERATOR_TYPE(variable, name)                                                                        \
    BUILTIN_TYPE(variable, name, .size = sizeof(BinaryIterator),                                             \
                 .references = REFERENCES(BinaryIterator, binary, binary), .members = iterator_members,      \
                 .slots = {.iter = iter_self, .next = iterator_next})

ITERATOR_TYPE(bytes_iterator_type, "bytes_iterator");
ITERATOR_TYPE(bytearray_iterator_type, "bytearray_iterator");

Value binary_iter(Value self) {
    BinaryIterator *iterator = object_new(is_bytes(self) ? &bytes_iterator_type : &bytearray_iterator_type);
    iterator->binary = retain(self);
    return value_of(iterator);
}
