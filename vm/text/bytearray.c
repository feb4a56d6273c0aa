/* The type bytearray. What it shares with bytes is in binary.c; here is what changes one. */
#include "common/repr.h"
#include "vm/buffers/export.h"
#include "vm/codecs/codec.h"
#include "vm/text/binary.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"

static void free_block(ByteArray *array) {
    if (array->bytes)
        heap_free(array->bytes - array->slack, array->slack + array->capacity);
    array->bytes = NULL;
    array->capacity = array->slack = 0;
}

static void bytearray_clear(Value self) {
    free_block(AS(ByteArray, self));
    AS(ByteArray, self)->size = 0;
}

static void move_to_block(ByteArray *array, size_t capacity, size_t kept) {
    if (array->bytes && !array->slack && capacity) {
        array->bytes = heap_resize(array->bytes, array->capacity, capacity);
    } else {
        char *block = heap_allocate(capacity);
        text_copy(block, (Text){array->bytes, kept});
        free_block(array);
        array->bytes = block;
    }
    array->capacity = capacity;
}

static bool may_resize(const ByteArray *array) {
    return !array->exports || fail_with(&BufferError, "Existing exports of data: object cannot be re-sized");
}

/* A byte to spare is kept, so that an emptied array needs no special case. */
bool bytearray_resize(ByteArray *array, size_t size) {
    if (size == array->size)
        return true;
    if (!may_resize(array))
        return false;
    if (size >= array->capacity || size < (array->slack + array->capacity) / 4) {
        size_t capacity = size + 1 + (array->size ? size / 4 + 16 : 0);
        if (!text_admits(size) || !text_admits(capacity))
            return false;
        move_to_block(array, capacity, MIN(size, array->size));
    }
    array->size = size;
    return true;
}

Value bytearray_from_text(Text text) {
    ByteArray *array = object_new(&bytearray_type);
    if (text.length) {
        move_to_block(array, text.length + 1, 0);
        array->size = text_copy(array->bytes, text) - array->bytes;
    }
    return value_of(array);
}

/* Puts `text`, which is not part of the array, in place of `count` bytes. */
static bool splice(ByteArray *array, size_t start, size_t count, Text text) {
    size_t tail = array->size - start - count, size = start + text.length + tail;
    if (text.length > count) {
        if (!bytearray_resize(array, size))
            return false;
        memmove(array->bytes + start + text.length, array->bytes + start + count, tail);
    } else if (text.length < count) {
        if (!may_resize(array))
            return false;
        size_t removed = count - text.length;
        if (start) {
            memmove(array->bytes + start + text.length, array->bytes + start + count, tail);
        } else { /* so that a queue drains in linear time */
            array->bytes += removed;
            array->slack += removed;
            array->capacity -= removed;
        }
        if (!bytearray_resize(array, size))
            return false;
    }
    if (text.length)
        text_copy(array->bytes + start, text);
    return true;
}

static Value bytearray_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

INITIALIZER(ByteArray, "bytearray", NAMED_OR(VALUE, "source", ABSENT), CODEC_PARAMETERS) {
    SCRATCH(contents);
    return none_or_raised(bytearray_resize(self, 0) &&
                          binary_collect_arguments(&contents, args, "bytearray") &&
                          splice(self, 0, self->size, buffer_text(&contents)));
}

static Value bytearray_repr(Value self) {
    Text text = bytearray_text(AS(ByteArray, self));
    SCRATCH(quoted);
    repr_bytes(&quoted, text);
    SCRATCH(out);
    buffer_printf(&out, "%s(", type_short_name(type_of(self)));
    for (size_t i = 0; i < quoted.length; i++) {
        if (quoted.bytes[i] == '\'' && quoted.bytes[1] == '"') /* bytearray(b"\'") */
            buffer_append_byte(&out, '\\');
        buffer_append_byte(&out, quoted.bytes[i]);
    }
    buffer_append_byte(&out, ')');
    return str_from_buffer(&out);
}

static bool bytearray_view(Value self, ByteView *view) {
    ByteArray *array = AS(ByteArray, self);
    *view = (ByteView){(char *)bytearray_text(array).bytes, array->size, true, 0, &array->exports};
    return true;
}

static bool set_index(ByteArray *array, Value key, Value value) {
    ptrdiff_t index = small_int_value(key);
    char byte;
    if ((!is_small_int(key) && !value_to_size(key, &IndexError, &index)) ||
        (value && !binary_read_byte(value, &byte)))
        return false;
    if (!index_resolve(&index, (ptrdiff_t)array->size))
        return fail_with(&IndexError, "bytearray index out of range");
    if (!value)
        return splice(array, index, 1, TEXT(""));
    array->bytes[index] = byte;
    return true;
}

static bool delete_stepped(ByteArray *array, SliceRange range) {
    if (!may_resize(array))
        return false;
    return bytearray_resize(array, export_delete_stepped(array->bytes, array->size, 1, range));
}

static bool set_slice(ByteArray *array, Value slice, Value value) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return false;
    const Slots *slots = value ? &type_of(value)->slots : NULL;
    if (value && (is_str(value) || slots->to_index || slots->to_int || slots->to_float))
        return fail_with(&TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
    SCRATCH(contents);
    if (value && !binary_collect(&contents, value, "cannot convert '%T' object to bytearray", NULL))
        return false;
    slice_clip(&range, (ptrdiff_t)array->size);
    if (range.step == 1)
        return splice(array, range.start, range.count, buffer_text(&contents));
    if (!contents.length)
        return delete_stepped(array, range);
    if (contents.length != (size_t)range.count)
        return fail_with(&ValueError, "attempt to assign bytes of size %zu to extended slice of size %zd",
                         contents.length, range.count);
    for (ptrdiff_t i = 0; i < range.count; i++)
        array->bytes[range.start + i * range.step] = contents.bytes[i];
    return true;
}

static bool bytearray_set_item(Value self, Value key, Value value) {
    if (is_small_int(key) || has_index(key))
        return set_index(AS(ByteArray, self), key, value);
    if (is_exact(key, &slice_type))
        return set_slice(AS(ByteArray, self), key, value);
    return fail_with(&TypeError, "bytearray indices must be integers or slices, not %T", key);
}

static Value bytearray_concat_in_place(Value self, Value other) {
    ByteView view;
    if (!value_view_bytes(other, &view)) {
        error_clear();
        return raise_error(&TypeError, "can't concat %T to %T", other, self);
    }
    PINNED ByteView pinned = view_pin(view);
    ByteArray *array = AS(ByteArray, self);
    return splice(array, array->size, 0, view_text(view)) ? retain(self) : RAISED;
}

static Value bytearray_repeat_in_place(Value self, ptrdiff_t times) {
    ByteArray *array = AS(ByteArray, self);
    size_t size = array->size;
    times = MAX(times, 0);
    if ((size && !heap_admits(times, size)) || !bytearray_resize(array, size * times))
        return RAISED;
    text_repeat(array->bytes, (Text){array->bytes, size}, times);
    return retain(self);
}

static Value bytearray_remainder(Value left, Value right) {
    return is_bytearray(left) ? format_percent(left, right) : NOT_IMPLEMENTED;
}

METHOD(ByteArray, append, POSITIONAL(VALUE, "item")) {
    char byte;
    if (!binary_read_byte(args[0].value, &byte) || !bytearray_resize(self, self->size + 1))
        return RAISED;
    self->bytes[self->size - 1] = byte;
    return NONE;
}

METHOD(ByteArray, extend, POSITIONAL(VALUE, "iterable_of_ints")) {
    Value source = args[0].value;
    if (is_bytes(source))
        return none_or_raised(splice(self, self->size, 0, bytes_text(source)));
    if (is_str(source))
        return AS(Str, source)->size ? raise_error(&TypeError, "expected iterable of integers; got: 'str'")
                                     : NONE;
    SCRATCH(contents);
    return none_or_raised(binary_collect(&contents, source, "can't extend bytearray with %T", NULL) &&
                          splice(self, self->size, 0, buffer_text(&contents)));
}

METHOD(ByteArray, insert, POSITIONAL(INDEX, "index"), POSITIONAL(VALUE, "item")) {
    char byte;
    if (!binary_read_byte(args[1].value, &byte))
        return RAISED;
    ptrdiff_t index = args[0].index, size = (ptrdiff_t)self->size;
    return none_or_raised(
        splice(self, index < 0 ? MAX(index + size, 0) : MIN(index, size), 0, (Text){&byte, 1}));
}

METHOD(ByteArray, pop, POSITIONAL_OR(INDEX, "index", -1)) {
    ptrdiff_t index = args[0].index;
    if (!index_resolve(&index, (ptrdiff_t)self->size))
        return raise_error(&IndexError, self->size ? "pop index out of range" : "pop from empty bytearray");
    uint8_t byte = self->bytes[index];
    return splice(self, index, 1, TEXT("")) ? small_int(byte) : RAISED;
}

METHOD(ByteArray, remove, POSITIONAL(VALUE, "value")) {
    char byte;
    if (!binary_read_byte(args[0].value, &byte))
        return RAISED;
    ptrdiff_t index = text_find(bytearray_text(self), (Text){&byte, 1});
    if (index == NOT_FOUND)
        return raise_error(&ValueError, "value not found in bytearray");
    return none_or_raised(splice(self, index, 1, TEXT("")));
}

METHOD(ByteArray, clear) {
    return none_or_raised(bytearray_resize(self, 0));
}

METHOD(ByteArray, copy) {
    return bytearray_from_text(bytearray_text(self));
}

METHOD(ByteArray, reverse) {
    export_reverse(self->bytes, self->size, 1);
    return NONE;
}

METHOD(ByteArray, __alloc__) {
    return small_int((ptrdiff_t)(self->slack + self->capacity));
}

METHOD(ByteArray, __sizeof__) {
    return small_int((ptrdiff_t)(object_type_of(self)->size + self->slack + self->capacity));
}

/* Before protocol 3, pickle has no bytes. */
static Value reduce(ByteArray *array, ptrdiff_t protocol) {
    OWNED Value state = call_method(value_of(array), NAME("__getstate__"), NO_ARGUMENTS);
    if (state == RAISED)
        return RAISED;
    Text text = bytearray_text(array);
    Value arguments = !text.length ? tuple_new(0)
                      : protocol < 3
                          ? TUPLE_TAKING(str_decode(text, "latin-1", NULL), str_from_string("latin-1"))
                          : TUPLE_TAKING(bytes_from_text(text));
    return TUPLE_TAKING(retain_object(object_type_of(array)), arguments, retain(state));
}

METHOD(ByteArray, __reduce__) {
    return reduce(self, 2);
}

METHOD(ByteArray, __reduce_ex__, POSITIONAL_OR(INDEX, "proto", 0)) {
    return reduce(self, args[0].index);
}

static const Member bytearray_members[] = {
    MORE_MEMBERS(binary_members),
    MORE_MEMBERS(export_release_members),
    NATIVE(ByteArray, append),
    NATIVE(ByteArray, extend),
    NATIVE(ByteArray, insert),
    NATIVE(ByteArray, pop),
    NATIVE(ByteArray, remove),
    NATIVE(ByteArray, clear),
    NATIVE(ByteArray, copy),
    NATIVE(ByteArray, reverse),
    NATIVE(ByteArray, __alloc__),
    NATIVE(ByteArray, __sizeof__),
    NATIVE(ByteArray, __reduce__),
    NATIVE(ByteArray, __reduce_ex__),
    {0},
};

BUILTIN_TYPE(bytearray_type, "bytearray", .size = sizeof(ByteArray),
             .flags = TYPE_SUBCLASSABLE | TYPE_MATCHES_SELF,
             .doc = "bytearray(source, encoding, errors)\n\nA mutable sequence of bytes.",
             .clear = bytearray_clear, .members = bytearray_members,
             .slots = {
                 .construct = bytearray_construct,
                 .initialize = ByteArray_initialize,
                 .repr = bytearray_repr,
                 .str = bytearray_repr,
                 .hash = value_unhashable,
                 .compare = binary_compare,
                 .iter = binary_iter,
                 .length = strand_length,
                 .get_item = binary_get_item,
                 .set_item = bytearray_set_item,
                 .contains = strand_contains,
                 .concat = binary_concat,
                 .concat_in_place = bytearray_concat_in_place,
                 .repeat = strand_repeat,
                 .repeat_in_place = bytearray_repeat_in_place,
                 .binary[NUMBER_REMAINDER] = bytearray_remainder,
                 .view_bytes = bytearray_view,
             });
