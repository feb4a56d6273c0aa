/* The array module: a mutable sequence of packed numbers or characters. */
#include "vm/buffers/export.h"
#include "vm/buffers/packed.h"
#include "vm/containers/item_reader.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

typedef struct {
    Object object;
    char *items;
    ptrdiff_t length, capacity;
    size_t exports;
    PackedFormat format;
    char typecode;
} Array;

extern Type array_type;

static const char TYPECODES[] = "bBuwhHiIlLqQfd";

static bool is_array(Value value) {
    return has_type(value, &array_type);
}

static bool holds_characters(const Array *array) {
    return array->format.kind == PACKED_CHARACTER;
}

static char *item_at(const Array *array, ptrdiff_t index) {
    return (array->items ? array->items : "") + index * array->format.size;
}

static Text memory_of(const Array *array) {
    return (Text){item_at(array, 0), array->length * array->format.size};
}

static Value load(const Array *array, ptrdiff_t index) {
    return packed_load(array->format, item_at(array, index));
}

static bool may_resize(const Array *array) {
    return !array->exports || fail_with(&BufferError, "cannot resize an array that is exporting buffers");
}

static bool resize(Array *array, ptrdiff_t length) {
    if (length != array->length && !may_resize(array))
        return false;
    if (length > array->capacity || length < array->capacity / 4) {
        if (!heap_admits(length, array->format.size))
            return false;
        ptrdiff_t capacity = array->length && length ? length + length / 4 + 4 : length;
        array->items =
            heap_resize(array->items, array->capacity * array->format.size, capacity * array->format.size);
        array->capacity = capacity;
    }
    array->length = length;
    return true;
}

/* Puts packed items, which are not part of the array, in place of `count` of its own. */
static bool splice(Array *array, ptrdiff_t start, ptrdiff_t count, Text items) {
    ptrdiff_t added = (ptrdiff_t)items.length / array->format.size, tail = array->length - start - count;
    if (added > count ? !resize(array, start + added + tail) : added < count && !may_resize(array))
        return false;
    if (tail && added != count)
        memmove(item_at(array, start + added), item_at(array, start + count), tail * array->format.size);
    text_copy(item_at(array, start), items);
    return resize(array, start + added + tail);
}

static Array *array_new(Type *type, char typecode) {
    Array *array = object_new(type);
    array->typecode = typecode;
    packed_native_format(typecode == 'u' ? 'w' : typecode, &array->format);
    return array;
}

static void array_clear(Value self) {
    Array *array = AS(Array, self);
    heap_free(array->items, array->capacity * array->format.size);
    array->items = NULL;
    array->length = array->capacity = 0;
}

static COLD bool refuse_item(const Array *array, PackResult result, Value value) {
    static const char *const c_types[] = {
        ['b'] = "signed char",    ['B'] = "unsigned byte integer", ['h'] = "signed short integer",
        ['H'] = "unsigned short", ['i'] = "signed integer",        ['I'] = "unsigned int"};
    bool is_low = result == PACK_TOO_LOW;
    if (result == PACK_RAISED)
        return false;
    if (holds_characters(array))
        return fail_with(&TypeError, "array item must be unicode character");
    if (result == PACK_WRONG_TYPE)
        return fail_with(&TypeError, "'%T' object cannot be interpreted as an integer", value);
    if (is_low && ascii_is_upper(array->typecode) && array->format.size >= sizeof(int))
        return fail_with(&OverflowError, array->typecode == 'Q'
                                             ? "can't convert negative int to unsigned"
                                             : "can't convert negative value to unsigned int");
    if (ascii_to_lower(array->typecode) == 'l')
        return fail_with(&OverflowError, "Python int too large to convert to C %slong",
                         array->typecode == 'L' ? "unsigned " : "");
    if (ascii_to_lower(array->typecode) == 'q')
        return fail_with(&OverflowError, "int too big to convert");
    return fail_with(&OverflowError, "%s is %s", c_types[(uint8_t)array->typecode],
                     is_low ? "less than minimum" : "greater than maximum");
}

/* An item is packed before its place is found, since that may run Python code. */
typedef struct {
    char bytes[sizeof(uint64_t)];
} Item;

static bool pack(const Array *array, Value value, Item *item) {
    PackResult result = packed_store(array->format, item->bytes, value);
    return result == PACK_DONE || (result == PACK_TOO_HIGH && array->typecode == 'f') ||
           refuse_item(array, result, value);
}

static bool insert(Array *array, ptrdiff_t index, Value value) {
    Item item;
    if (!pack(array, value, &item))
        return false;
    index = index < 0 ? MAX(index + array->length, 0) : MIN(index, array->length);
    return splice(array, index, 0, (Text){item.bytes, array->format.size});
}

static bool append_all(Array *array, Value iterable) {
    ITEM_READER(reader, iterable);
    while (item_reader_next(&reader))
        if (!insert(array, PTRDIFF_MAX, reader.item))
            return false;
    return reader.item != RAISED;
}

static bool append_memory(Array *array, ByteView view) {
    PINNED ByteView pinned = view_pin(view);
    if (view.length % array->format.size)
        return fail_with(&ValueError, "bytes length not a multiple of item size");
    return splice(array, array->length, 0, view_text(view));
}

static bool append_array(Array *array, const Array *other) {
    if (array->typecode != other->typecode)
        return fail_with(&TypeError, "can only extend with array of same kind");
    ptrdiff_t start = array->length, added = other->length;
    if (!resize(array, start + added))
        return false;
    text_copy(item_at(array, start), (Text){other->items, added * array->format.size});
    return true;
}

static Value copy_of(const Array *array) {
    OWNED Value copy = value_of(array_new(&array_type, array->typecode));
    return append_array(AS(Array, copy), array) ? value_move(&copy) : RAISED;
}

static bool fill(Array *array, Value source) {
    bool source_is_array = is_array(source);
    if (!holds_characters(array) &&
        (is_str(source) || (source_is_array && holds_characters(AS(Array, source)))))
        return fail_with(&TypeError, "cannot use a %s to initialize an array with typecode '%c'",
                         source_is_array ? "unicode array" : "str", array->typecode);
    ByteView view;
    if (is_bytes(source) || is_bytearray(source))
        return value_view_bytes(source, &view) && append_memory(array, view);
    return source_is_array && AS(Array, source)->typecode == array->typecode
               ? append_array(array, AS(Array, source))
               : append_all(array, source);
}

static bool read_typecode(Value argument, const char *function, char *typecode) {
    if (!is_str(argument) || AS(Str, argument)->length != 1)
        return fail_with(&TypeError, "%s must be a unicode character, not %T", function, argument);
    *typecode = str_chars(argument)[0];
    return (*typecode && strchr(TYPECODES, *typecode)) ||
           fail_with(&ValueError, "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)");
}

CONSTRUCTOR(Array, "array", POSITIONAL(VALUE, "typecode"), POSITIONAL_OR(VALUE, "initializer", ABSENT)) {
    char typecode = 0;
    if (!read_typecode(args[0].value, "array() argument 1", &typecode) ||
        (typecode == 'u' &&
         !error_warn(&DeprecationWarning,
                     "The 'u' type code is deprecated and will be removed in Python 3.16")))
        return RAISED;
    OWNED Value array = value_of(array_new(type, typecode));
    return !args[1].value || fill(AS(Array, array), args[1].value) ? value_move(&array) : RAISED;
}

static ptrdiff_t array_length(Value self) {
    return AS(Array, self)->length;
}

static bool array_view(Value self, ByteView *view) {
    Array *array = AS(Array, self);
    *view =
        (ByteView){item_at(array, 0), memory_of(array).length, true, array->format.letter, &array->exports};
    return true;
}

static Value get_slice(Array *array, Value slice) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return RAISED;
    slice_clip(&range, array->length);
    Array *part = array_new(&array_type, array->typecode);
    OWNED Value result = value_of(part);
    if (!resize(part, range.count))
        return RAISED;
    if (range.step == 1)
        text_copy(part->items, (Text){item_at(array, range.start), memory_of(part).length});
    for (ptrdiff_t i = 0; range.step != 1 && i < range.count; i++)
        text_copy(item_at(part, i), (Text){item_at(array, range.start + i * range.step), array->format.size});
    return value_move(&result);
}

static bool read_index(Value key, ptrdiff_t *index) {
    *index = small_int_value(key);
    return is_small_int(key) || (has_index(key) ? value_to_size(key, &IndexError, index)
                                                : fail_with(&TypeError, "array indices must be integers"));
}

static Value array_get_item(Value self, Value key) {
    Array *array = AS(Array, self);
    ptrdiff_t index;
    if (is_exact(key, &slice_type))
        return get_slice(array, key);
    if (!read_index(key, &index))
        return RAISED;
    return index_resolve(&index, array->length) ? load(array, index)
                                                : raise_error(&IndexError, "array index out of range");
}

static bool set_slice(Array *array, Value slice, Value value) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return false;
    if (value && !is_array(value))
        return fail_with(&TypeError, "can only assign array (not \"%T\") to array slice", value);
    if (value && AS(Array, value)->typecode != array->typecode)
        return fail_with(&TypeError, "bad argument type for built-in operation");
    SCRATCH(items);
    if (value)
        buffer_append(&items, memory_of(AS(Array, value)));
    slice_clip(&range, array->length);
    size_t size = array->format.size;
    if (range.step == 1)
        return splice(array, range.start, range.count, buffer_text(&items));
    if (!items.length)
        return may_resize(array) &&
               resize(array, (ptrdiff_t)export_delete_stepped(array->items, array->length, size, range));
    if (AS(Array, value)->length != range.count)
        return fail_with(&ValueError, "attempt to assign array of size %zd to extended slice of size %zd",
                         AS(Array, value)->length, range.count);
    for (ptrdiff_t i = 0; i < range.count; i++)
        memcpy(item_at(array, range.start + i * range.step), items.bytes + i * size, size);
    return true;
}

static bool array_set_item(Value self, Value key, Value value) {
    Array *array = AS(Array, self);
    ptrdiff_t index;
    Item item;
    if (is_exact(key, &slice_type))
        return set_slice(array, key, value);
    if (!read_index(key, &index))
        return false;
    bool in_range = index_resolve(&index, array->length);
    if (in_range && value && !pack(array, value, &item))
        return false;
    if (!in_range || index >= array->length)
        return fail_with(&IndexError, "array assignment index out of range");
    return value ? memcpy(item_at(array, index), item.bytes, array->format.size) != NULL
                 : splice(array, index, 1, TEXT(""));
}

static ptrdiff_t find(const Array *array, Value wanted, ptrdiff_t start, ptrdiff_t stop) {
    for (ptrdiff_t i = start; i < MIN(stop, array->length); i++) {
        OWNED Value item = load(array, i);
        Answer equal = item == RAISED ? ANSWER_RAISED : values_equal(item, wanted);
        if (equal)
            return equal == ANSWER_YES ? i : SEQUENCE_RAISED;
    }
    return SEQUENCE_MISSING;
}

static Answer array_contains(Value self, Value item) {
    ptrdiff_t index = find(AS(Array, self), item, 0, PTRDIFF_MAX);
    return index == SEQUENCE_RAISED ? ANSWER_RAISED : index >= 0;
}

static Value array_compare(Value self, Value other, Relation relation) {
    if (!is_array(other))
        return NOT_IMPLEMENTED;
    const Array *left = AS(Array, self), *right = AS(Array, other);
    for (ptrdiff_t i = 0; i < MIN(left->length, right->length); i++) {
        OWNED Value mine = load(left, i);
        OWNED Value theirs = mine == RAISED ? RAISED : load(right, i);
        Answer equal = theirs == RAISED ? ANSWER_RAISED : values_equal(mine, theirs);
        if (equal != ANSWER_YES)
            return equal == ANSWER_NO ? compare(mine, theirs, relation) : RAISED;
    }
    return bool_from(relation_holds(relation, left->length - right->length));
}

static Value array_concat(Value self, Value other) {
    if (!is_array(other))
        return raise_error(&TypeError, "can only append array (not \"%T\") to array", other);
    if (AS(Array, self)->typecode != AS(Array, other)->typecode)
        return raise_error(&TypeError, "bad argument type for built-in operation");
    OWNED Value sum = copy_of(AS(Array, self));
    return sum != RAISED && append_array(AS(Array, sum), AS(Array, other)) ? value_move(&sum) : RAISED;
}

static Value array_concat_in_place(Value self, Value other) {
    if (!is_array(other))
        return raise_error(&TypeError, "can only extend array with array (not \"%T\")", other);
    return append_array(AS(Array, self), AS(Array, other)) ? retain(self) : RAISED;
}

static Value array_repeat_in_place(Value self, ptrdiff_t times) {
    Array *array = AS(Array, self);
    size_t size = memory_of(array).length;
    times = size ? MAX(times, 0) : 0;
    if ((size && !heap_admits(times, size)) || !resize(array, array->length * times))
        return RAISED;
    text_repeat(array->items, (Text){array->items, size}, times);
    return retain(self);
}

static Value array_repeat(Value self, ptrdiff_t times) {
    OWNED Value copy = copy_of(AS(Array, self));
    return copy == RAISED ? RAISED : array_repeat_in_place(copy, times);
}

static Value to_list(const Array *array) {
    OWNED Value list = list_new();
    for (ptrdiff_t i = 0; i < array->length; i++) {
        Value item = load(array, i);
        if (item == RAISED)
            return RAISED;
        list_append_taking(list, item);
    }
    return value_move(&list);
}

static Value to_str(const Array *array) {
    OWNED Value list = to_list(array);
    return list == RAISED ? RAISED : str_concatenate(AS(List, list)->items, AS(List, list)->length);
}

static Value array_repr(Value self) {
    const Array *array = AS(Array, self);
    const char *name = type_short_name(type_of(self));
    if (!array->length)
        return str_from_format("%s('%c')", name, array->typecode);
    OWNED Value items = holds_characters(array) ? to_str(array) : to_list(array);
    return items == RAISED ? RAISED : str_from_format("%s('%c', %R)", name, array->typecode, items);
}

METHOD(Array, append, POSITIONAL(VALUE, "v")) {
    return none_or_raised(insert(self, PTRDIFF_MAX, args[0].value));
}

METHOD(Array, insert, POSITIONAL(INDEX, "i"), POSITIONAL(VALUE, "v")) {
    return none_or_raised(insert(self, args[0].index, args[1].value));
}

METHOD(Array, extend, POSITIONAL(VALUE, "bb")) {
    return none_or_raised(is_array(args[0].value) ? append_array(self, AS(Array, args[0].value))
                                                  : append_all(self, args[0].value));
}

METHOD(Array, pop, POSITIONAL_OR(INDEX, "i", -1)) {
    ptrdiff_t index = args[0].index;
    if (!index_resolve(&index, self->length))
        return raise_error(&IndexError, self->length ? "pop index out of range" : "pop from empty array");
    OWNED Value item = load(self, index);
    return item != RAISED && splice(self, index, 1, TEXT("")) ? value_move(&item) : RAISED;
}

METHOD(Array, remove, POSITIONAL(VALUE, "v")) {
    ptrdiff_t index = find(self, args[0].value, 0, PTRDIFF_MAX);
    if (index == SEQUENCE_MISSING)
        return raise_error(&ValueError, "array.remove(x): x not in array");
    return none_or_raised(index >= 0 && (index >= self->length || splice(self, index, 1, TEXT(""))));
}

METHOD(Array, index, POSITIONAL(VALUE, "v"), POSITIONAL_OR(VALUE, "start", ABSENT),
       POSITIONAL_OR(VALUE, "stop", ABSENT)) {
    ptrdiff_t start = 0, stop = PTRDIFF_MAX;
    if (!sequence_read_bound(args[1].value, self->length, &start) ||
        !sequence_read_bound(args[2].value, self->length, &stop))
        return RAISED;
    ptrdiff_t index = find(self, args[0].value, start, stop);
    if (index == SEQUENCE_MISSING)
        return raise_error(&ValueError, "array.index(x): x not in array");
    return index < 0 ? RAISED : small_int(index);
}

METHOD(Array, count, POSITIONAL(VALUE, "v")) {
    ptrdiff_t count = 0, index = -1;
    while ((index = find(self, args[0].value, index + 1, PTRDIFF_MAX)) >= 0)
        count++;
    return index == SEQUENCE_RAISED ? RAISED : small_int(count);
}

METHOD(Array, clear) {
    return none_or_raised(resize(self, 0));
}

METHOD(Array, reverse) {
    export_reverse(self->items, self->length, self->format.size);
    return NONE;
}

METHOD(Array, byteswap) {
    for (ptrdiff_t i = 0; i < self->length; i++)
        export_reverse(item_at(self, i), self->format.size, 1);
    return NONE;
}

METHOD(Array, buffer_info) {
    return TUPLE_TAKING(int_from((intptr_t)self->items), small_int(self->length));
}

METHOD(Array, tolist) {
    return to_list(self);
}

METHOD(Array, fromlist, POSITIONAL(VALUE, "list")) {
    Value list = args[0].value;
    if (!is_list(list))
        return raise_error(&TypeError, "arg must be list");
    OWNED Value items = value_of(array_new(&array_type, self->typecode));
    for (ptrdiff_t i = 0, length = sequence_length(list); i < length; i++) {
        OWNED Value item = retain(sequence_items(list)[i]);
        if (!insert(AS(Array, items), i, item))
            return RAISED;
        if (sequence_length(list) != length)
            return raise_error(&RuntimeError, "list changed size during iteration");
    }
    return none_or_raised(append_array(self, AS(Array, items)));
}

METHOD(Array, tobytes) {
    return bytes_from_text(memory_of(self));
}

METHOD(Array, frombytes, POSITIONAL(BYTES, "buffer")) {
    PackedFormat format;
    if (packed_native_format(args[0].bytes.item_format, &format) && format.size != 1)
        return raise_error(&TypeError, "a bytes-like object is required");
    return none_or_raised(append_memory(self, args[0].bytes));
}

static bool check_characters(const Array *array, const char *method) {
    return holds_characters(array) ||
           fail_with(&ValueError, "%s() may only be called on unicode type arrays ('u' or 'w')", method);
}

METHOD(Array, tounicode) {
    return check_characters(self, "tounicode") ? to_str(self) : RAISED;
}

METHOD(Array, fromunicode, POSITIONAL(STR, "ustr")) {
    OWNED Value text = str_exact(args[0].value);
    return none_or_raised(check_characters(self, "fromunicode") && append_all(self, text));
}

METHOD(Array, tofile, POSITIONAL(VALUE, "f")) {
    enum { BLOCK_SIZE = 1 << 16 };
    for (size_t done = 0; done < memory_of(self).length; done += BLOCK_SIZE) {
        Text rest = text_from(memory_of(self), done);
        OWNED Value block = bytes_from_text((Text){rest.bytes, MIN(rest.length, BLOCK_SIZE)});
        OWNED Value result = call_method(args[0].value, NAME("write"), ARGUMENTS(block));
        if (result == RAISED)
            return RAISED;
    }
    return NONE;
}

METHOD(Array, fromfile, POSITIONAL(VALUE, "f"), POSITIONAL(INDEX, "n")) {
    ptrdiff_t size;
    if (args[1].index < 0)
        return raise_error(&ValueError, "negative count");
    if (__builtin_mul_overflow(args[1].index, self->format.size, &size))
        return raise_with_value(&MemoryError, ABSENT);
    OWNED Value wanted = int_from(size);
    OWNED Value data = call_method(args[0].value, NAME("read"), ARGUMENTS(wanted));
    ByteView view;
    if (data != RAISED && !is_bytes(data))
        return raise_error(&TypeError, "read() didn't return bytes");
    if (data == RAISED || !value_view_bytes(data, &view) || !append_memory(self, view))
        return RAISED;
    return view.length == (size_t)size ? NONE : raise_error(&EOFError, "read() didn't return enough bytes");
}

METHOD(Array, __copy__) {
    return copy_of(self);
}

METHOD(Array, __deepcopy__, POSITIONAL(VALUE, "memo")) {
    return copy_of(self);
}

METHOD(Array, __sizeof__) {
    return small_int(object_type_of(self)->size + self->capacity * self->format.size);
}

/* A pickle names the layout of its items by an index into this, so that another machine can convert them. */
static const PackedFormat machine_formats[] = {
    {'B', PACKED_UNSIGNED, 1, false},  {'b', PACKED_SIGNED, 1, false},   {'H', PACKED_UNSIGNED, 2, false},
    {'H', PACKED_UNSIGNED, 2, true},   {'h', PACKED_SIGNED, 2, false},   {'h', PACKED_SIGNED, 2, true},
    {'I', PACKED_UNSIGNED, 4, false},  {'I', PACKED_UNSIGNED, 4, true},  {'i', PACKED_SIGNED, 4, false},
    {'i', PACKED_SIGNED, 4, true},     {'Q', PACKED_UNSIGNED, 8, false}, {'Q', PACKED_UNSIGNED, 8, true},
    {'q', PACKED_SIGNED, 8, false},    {'q', PACKED_SIGNED, 8, true},    {'f', PACKED_FLOAT, 4, false},
    {'f', PACKED_FLOAT, 4, true},      {'d', PACKED_FLOAT, 8, false},    {'d', PACKED_FLOAT, 8, true},
    {'w', PACKED_CHARACTER, 2, false}, {'w', PACKED_CHARACTER, 2, true}, {'w', PACKED_CHARACTER, 4, false},
    {'w', PACKED_CHARACTER, 4, true},
};

static int machine_format_of(const Array *array) {
    int code = 0;
    while (machine_formats[code].kind != array->format.kind ||
           machine_formats[code].size != array->format.size)
        code++;
    return code;
}

METHOD(Array, __reduce_ex__, POSITIONAL(INDEX, "value")) {
    OWNED Value dict = attribute_find(value_of(self), NAME("__dict__"));
    if (dict == RAISED)
        return RAISED;
    Value type = value_of(object_type_of(self)), typecode = ascii_characters[(uint8_t)self->typecode],
          state = dict ? dict : NONE;
    if (args[0].index < 3)
        return TUPLE_TAKING(retain(type), TUPLE_TAKING(retain(typecode), to_list(self)), retain(state));
    OWNED Value bytes = bytes_from_text(memory_of(self));
    return TUPLE_TAKING(import_attribute("array", "_array_reconstructor"),
                        TUPLE_OF(type, typecode, small_int(machine_format_of(self)), bytes), retain(state));
}

static Value foreign_items(PackedFormat format, Text bytes) {
    static const char *const encodings[2][2] = {{"utf-16-le", "utf-16-be"}, {"utf-32-le", "utf-32-be"}};
    if (format.kind == PACKED_CHARACTER)
        return str_decode(bytes, encodings[format.size == 4][format.big_endian], "surrogatepass");
    if (bytes.length % format.size)
        return raise_error(&ValueError, "string length is not a multiple of itemsize");
    Value items = list_new();
    for (size_t at = 0; at < bytes.length; at += format.size)
        list_append_taking(items, packed_load(format, bytes.bytes + at));
    return items;
}

FUNCTION(Array, _array_reconstructor, POSITIONAL(VALUE, "arraytype"), POSITIONAL(VALUE, "typecode"),
         POSITIONAL(INDEX, "mformat_code"), POSITIONAL(VALUE, "items")) {
    Value type = args[0].value, bytes = args[3].value;
    char typecode = 0;
    if (!is_type(type))
        return raise_error(&TypeError, "first argument must be a type object, not %T", type);
    if (!type_is_subtype(AS(Type, type), &array_type))
        return raise_error(&TypeError, "%s is not a subtype of array.array", AS(Type, type)->name);
    if (!read_typecode(args[1].value, "_array_reconstructor() argument 2", &typecode))
        return RAISED;
    if ((size_t)args[2].index >= COUNT_OF(machine_formats))
        return raise_error(&ValueError, "third argument must be a valid machine format code.");
    if (!is_bytes(bytes))
        return raise_error(&TypeError, "fourth argument should be bytes, not %T", bytes);
    OWNED Value array = value_of(array_new(AS(Type, type), typecode));
    if (machine_format_of(AS(Array, array)) == args[2].index)
        return fill(AS(Array, array), bytes) ? value_move(&array) : RAISED;
    PackedFormat format = machine_formats[args[2].index];
    if (format.kind <= PACKED_UNSIGNED)
        replace_taking(&array, value_of(array_new(AS(Type, type), format.letter)));
    OWNED Value items = foreign_items(format, bytes_text(bytes));
    return items != RAISED && fill(AS(Array, array), items) ? value_move(&array) : RAISED;
}

static Value get_typecode(Value self) {
    return str_from_code_point(AS(Array, self)->typecode);
}

static Value get_itemsize(Value self) {
    return small_int(AS(Array, self)->format.size);
}

typedef SequenceIterator ArrayIterator;

static Value iterator_next(Value self) {
    ArrayIterator *iterator = AS(ArrayIterator, self);
    if (iterator->sequence && iterator->next < array_length(iterator->sequence))
        return load(AS(Array, iterator->sequence), iterator->next++);
    replace_taking(&iterator->sequence, ABSENT);
    return EXHAUSTED;
}

METHOD(ArrayIterator, __reduce__) {
    Value iter = sequence_rebuilder(NAME("iter"));
    if (!self->sequence)
        return TUPLE_TAKING(iter, TUPLE_OF(value_of(&empty_tuple)));
    return TUPLE_TAKING(iter, TUPLE_OF(self->sequence), small_int(self->next));
}

METHOD(ArrayIterator, __setstate__, POSITIONAL(INDEX, "state")) {
    if (self->sequence)
        self->next = MIN(MAX(args[0].index, 0), array_length(self->sequence));
    return NONE;
}

static const Member iterator_members[] = {
    NATIVE(ArrayIterator, __reduce__), NATIVE(ArrayIterator, __setstate__), {0}};

BUILTIN_TYPE(array_iterator_type, "array.arrayiterator", .size = sizeof(ArrayIterator),
             .references = REFERENCES(ArrayIterator, sequence, sequence), .members = iterator_members,
             .slots = {.iter = iter_self, .next = iterator_next});

static Value array_iter(Value self) {
    return sequence_iterator_new(&array_iterator_type, self, 0);
}

static const Member array_members[] = {
    NATIVE(Array, append),
    NATIVE(Array, insert),
    NATIVE(Array, extend),
    NATIVE(Array, pop),
    NATIVE(Array, remove),
    NATIVE(Array, index),
    NATIVE(Array, count),
    NATIVE(Array, clear),
    NATIVE(Array, reverse),
    NATIVE(Array, byteswap),
    NATIVE(Array, buffer_info),
    NATIVE(Array, tolist),
    NATIVE(Array, fromlist),
    NATIVE(Array, tobytes),
    NATIVE(Array, frombytes),
    NATIVE(Array, tounicode),
    NATIVE(Array, fromunicode),
    NATIVE(Array, tofile),
    NATIVE(Array, fromfile),
    NATIVE(Array, __copy__),
    NATIVE(Array, __deepcopy__),
    NATIVE(Array, __sizeof__),
    NATIVE(Array, __reduce_ex__),
    COMPUTED("typecode", get_typecode, NULL),
    COMPUTED("itemsize", get_itemsize, NULL),
    MORE_MEMBERS(export_members),
    MORE_MEMBERS(export_release_members),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(array_type, "array.array", .size = sizeof(Array),
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE | TYPE_MATCHES_SEQUENCE,
             .doc = "A mutable sequence of numbers or characters of one machine type.", .clear = array_clear,
             .members = array_members,
             .slots = {
                 .construct = Array_construct,
                 .repr = array_repr,
                 .hash = value_unhashable,
                 .compare = array_compare,
                 .iter = array_iter,
                 .length = array_length,
                 .get_item = array_get_item,
                 .set_item = array_set_item,
                 .contains = array_contains,
                 .concat = array_concat,
                 .concat_in_place = array_concat_in_place,
                 .repeat = array_repeat,
                 .repeat_in_place = array_repeat_in_place,
                 .view_bytes = array_view,
             });

static const Member members[] = {TYPE_MEMBER("array", array_type),
                                 TYPE_MEMBER("ArrayType", array_type),
                                 NATIVE(Array, _array_reconstructor),
                                 {0}};

static bool initialize(Value module) {
    module_add_taking(module, "typecodes", str_from_string(TYPECODES));
    OWNED Value abstract = import_attribute("_collections_abc", "MutableSequence");
    if (abstract == RAISED)
        return error_catch(&ImportError); /* without the library there is nothing to register with */
    OWNED Value registered = call_method(abstract, NAME("register"), ARGUMENTS(value_of(&array_type)));
    return registered != RAISED;
}

NATIVE_MODULE(array, members, initialize);
