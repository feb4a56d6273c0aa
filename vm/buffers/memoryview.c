/* The type memoryview. */
#include "vm/buffers/memoryview.h"

#include "vm/text/binary.h"
#include "vm/text/scratch.h"

enum { MOST_DIMENSIONS = 64 };

bool memoryview_check_held(const MemoryView *view) {
    return view->loan || fail_with(&ValueError, "operation forbidden on released memoryview object");
}

MemoryView *memoryview_copy(const MemoryView *view) {
    MemoryView *copy = object_new(&memoryview_type);
    Object header = copy->object;
    *copy = *view;
    copy->object = header;
    copy->exports = copy->hash = 0;
    retain(copy->loan);
    retain(copy->shape);
    return copy;
}

bool memoryview_release(MemoryView *view) {
    if (view->exports)
        return fail_with(&BufferError, "memoryview has %zu exported buffer%s", view->exports,
                         view->exports == 1 ? "" : "s");
    replace_taking(&view->loan, ABSENT);
    return true;
}

void memoryview_append(Buffer *out, const MemoryView *view) {
    if (memoryview_is_contiguous(view))
        buffer_append(out, (Text){view->first_row, memoryview_size(view)});
    for (ptrdiff_t i = 0; !memoryview_is_contiguous(view) && i < view->rows; i++)
        buffer_append(out, (Text){view->first_row + i * view->stride, view->row_size});
}

static ptrdiff_t dimensions(const MemoryView *view) {
    return view->shape ? tuple_length(view->shape) : 1;
}

static ptrdiff_t extent(const MemoryView *view, ptrdiff_t dimension) {
    return dimension ? small_int_value(tuple_items(view->shape)[dimension]) : view->rows;
}

static ptrdiff_t stride(const MemoryView *view, ptrdiff_t dimension) {
    ptrdiff_t size = view->format.size;
    for (ptrdiff_t inner = dimension + 1; inner < dimensions(view); inner++)
        size *= extent(view, inner);
    return dimension ? size : view->stride;
}

static bool is_byte_format(PackedFormat format) {
    return format.size == 1 && format.kind != PACKED_BOOL;
}

static bool check_usable(const MemoryView *view) {
    return memoryview_check_held(view) &&
           (view->format.kind != PACKED_CHARACTER ||
            fail_with(&NotImplementedError, "memoryview: format w not supported"));
}

static bool memoryview_view(Value self, ByteView *memory) {
    MemoryView *view = AS(MemoryView, self);
    *memory = (ByteView){view->first_row, memoryview_size(view), view->writable, view->format.letter,
                         &view->exports};
    return memoryview_check_held(view) &&
           (memoryview_is_contiguous(view) || !view->rows ||
            fail_with(&BufferError, "memoryview: underlying buffer is not C-contiguous"));
}

CONSTRUCTOR(MemoryView, "memoryview", NAMED(VALUE, "object")) {
    return memoryview_from_object(args[0].value);
}

static ptrdiff_t memoryview_length(Value self) {
    MemoryView *view = AS(MemoryView, self);
    bool has_length = memoryview_check_held(view) &&
                      (dimensions(view) || fail_with(&TypeError, "0-dim memory has no length"));
    return has_length ? view->rows : -1;
}

/* The item at one index for each dimension, or NULL. */
static char *locate(const MemoryView *view, const Value *indexes, ptrdiff_t count) {
    if (count != dimensions(view)) {
        if (count < dimensions(view))
            raise_error(&NotImplementedError, count == 1 ? "multi-dimensional sub-views are not implemented"
                                                         : "sub-views are not implemented");
        else
            raise_error(&TypeError, "cannot index %zd-dimension view with %zd-element tuple",
                        dimensions(view), count);
        return NULL;
    }
    char *item = view->first_row;
    for (ptrdiff_t dimension = 0, index; dimension < count; dimension++) {
        if (!value_to_size(indexes[dimension], &IndexError, &index))
            return NULL;
        if (!index_resolve(&index, extent(view, dimension))) {
            raise_error(&IndexError, "index out of bounds on dimension %zd", dimension + 1);
            return NULL;
        }
        item += index * stride(view, dimension);
    }
    return check_usable(view) ? item : NULL;
}

static bool all_items_are(Value tuple, bool (*test)(Value)) {
    for (ptrdiff_t i = 0; i < tuple_length(tuple); i++)
        if (!test(tuple_items(tuple)[i]))
            return false;
    return true;
}

static bool is_slice(Value value) {
    return is_exact(value, &slice_type);
}

static char *locate_key(const MemoryView *view, Value key) {
    if (!dimensions(view) && (key == ELLIPSIS || key == value_of(&empty_tuple)))
        return locate(view, NULL, 0);
    if (!dimensions(view))
        raise_error(&TypeError, "invalid indexing of 0-dim memory");
    else if (has_index(key))
        return locate(view, &key, 1);
    else if (is_tuple(key) && all_items_are(key, has_index))
        return locate(view, tuple_items(key), tuple_length(key));
    else if (is_tuple(key) && all_items_are(key, is_slice))
        raise_error(&NotImplementedError, "multi-dimensional slicing is not implemented");
    else
        raise_error(&TypeError, "memoryview: invalid slice key");
    return NULL;
}

static Value slice_of(const MemoryView *view, Value slice) {
    OWNED Value result = value_of(memoryview_copy(view));
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return RAISED;
    MemoryView *part = AS(MemoryView, result);
    slice_clip(&range, part->rows);
    part->first_row += range.count ? range.start * part->stride : 0;
    part->rows = range.count;
    part->stride = (ptrdiff_t)((size_t)part->stride * range.step);
    return value_move(&result);
}

static Value memoryview_get_item(Value self, Value key) {
    MemoryView *view = AS(MemoryView, self);
    if (!memoryview_check_held(view))
        return RAISED;
    if (is_slice(key) && dimensions(view))
        return slice_of(view, key);
    if (key == ELLIPSIS && !dimensions(view))
        return retain(self);
    const char *item = locate_key(view, key);
    return item ? packed_load(view->format, item) : RAISED;
}

static bool store_item(MemoryView *view, char *item, Value value) {
    char packed[sizeof(uint64_t)];
    PackResult result = packed_store(view->format, packed, value);
    if (result == PACK_WRONG_TYPE || (result == PACK_RAISED && error_catch(&TypeError)))
        return fail_with(&TypeError, "memoryview: invalid type for format '%c'", view->format.letter);
    if (result == PACK_RAISED && !error_catch(&OverflowError) && !error_catch(&ValueError))
        return false;
    if (result != PACK_DONE && !(result == PACK_TOO_HIGH && view->format.letter == 'f'))
        return fail_with(&ValueError, "memoryview: invalid value for format '%c'", view->format.letter);
    return memoryview_check_held(view) && memcpy(item, packed, view->format.size);
}

static bool store_slice(MemoryView *view, Value slice, Value value) {
    if (dimensions(view) > 1)
        return fail_with(&NotImplementedError,
                         "memoryview slice assignments are currently restricted to ndim = 1");
    if (!is_bytes_like(value))
        return fail_with(&TypeError, "a bytes-like object is required, not '%T'", value);
    OWNED Value source_view = memoryview_from_object(value);
    OWNED Value target_view = source_view == RAISED ? RAISED : slice_of(view, slice);
    if (target_view == RAISED || !memoryview_check_held(view))
        return false;
    const MemoryView *source = AS(MemoryView, source_view), *target = AS(MemoryView, target_view);
    if (source->format.letter != target->format.letter || source->shape || source->rows != target->rows)
        return fail_with(&ValueError, "memoryview assignment: lvalue and rvalue have different structures");
    if (memoryview_is_contiguous(source) && memoryview_is_contiguous(target))
        return memmove(target->first_row, source->first_row, memoryview_size(source));
    SCRATCH(items);
    memoryview_append(&items, source);
    for (ptrdiff_t i = 0; i < target->rows; i++)
        memcpy(target->first_row + i * target->stride, items.bytes + i * target->row_size, target->row_size);
    return true;
}

static bool memoryview_set_item(Value self, Value key, Value value) {
    MemoryView *view = AS(MemoryView, self);
    if (!memoryview_check_held(view))
        return false;
    if (!view->writable || !value)
        return fail_with(&TypeError,
                         view->writable ? "cannot delete memory" : "cannot modify read-only memory");
    if (is_slice(key) && dimensions(view))
        return store_slice(view, key, value);
    char *item = locate_key(view, key);
    return item && store_item(view, item, value);
}

static Value nested_lists(const MemoryView *view, const char *start, ptrdiff_t dimension) {
    if (dimension == dimensions(view))
        return packed_load(view->format, start);
    Value list = list_new();
    for (ptrdiff_t i = 0, step = stride(view, dimension); i < extent(view, dimension); i++)
        list_append_taking(list, nested_lists(view, start + i * step, dimension + 1));
    return list;
}

METHOD(MemoryView, tolist) {
    return check_usable(self) ? nested_lists(self, self->first_row, 0) : RAISED;
}

static bool have_equal_items(const MemoryView *left, const MemoryView *right) {
    if (dimensions(left) != dimensions(right))
        return false;
    for (ptrdiff_t dimension = 0; dimension < dimensions(left); dimension++)
        if (extent(left, dimension) != extent(right, dimension))
            return false;
    if (left->format.kind == PACKED_CHARACTER || right->format.kind == PACKED_CHARACTER)
        return false;
    if (left->format.letter == right->format.letter && left->format.kind <= PACKED_UNSIGNED &&
        memoryview_is_contiguous(left) && memoryview_is_contiguous(right))
        return !memcmp(left->first_row, right->first_row, memoryview_size(left));
    OWNED Value left_items = nested_lists(left, left->first_row, 0);
    OWNED Value right_items = nested_lists(right, right->first_row, 0);
    return values_equal(left_items, right_items) == ANSWER_YES;
}

static Value memoryview_compare(Value self, Value other, Relation relation) {
    if ((relation != RELATION_EQ && relation != RELATION_NE) || !is_bytes_like(other))
        return NOT_IMPLEMENTED;
    bool other_is_released = is_exact(other, &memoryview_type) && !AS(MemoryView, other)->loan;
    OWNED Value view = other_is_released ? ABSENT : memoryview_from_object(other);
    if (view == RAISED) {
        error_clear();
        return NOT_IMPLEMENTED;
    }
    bool equal = view && AS(MemoryView, self)->loan
                     ? have_equal_items(AS(MemoryView, self), AS(MemoryView, view))
                     : self == other;
    return bool_from(equal == (relation == RELATION_EQ));
}

static Hash memoryview_hash(Value self) {
    MemoryView *view = AS(MemoryView, self);
    if (view->hash)
        return view->hash;
    if (!memoryview_check_held(view))
        return HASH_RAISED;
    if (view->writable || !is_byte_format(view->format)) {
        raise_error(&ValueError, view->writable
                                     ? "cannot hash writable memoryview object"
                                     : "memoryview: hashing is restricted to formats 'B', 'b' or 'c'");
        return HASH_RAISED;
    }
    PINNED ByteView held = view_pin((ByteView){.exports = &view->exports});
    if (value_hash(AS(Loan, view->loan)->exporter) == HASH_RAISED)
        return HASH_RAISED;
    SCRATCH(bytes);
    memoryview_append(&bytes, view);
    return view->hash = text_python_hash(buffer_text(&bytes));
}

/* With the first index moving fastest. */
static void append_by_columns(Buffer *out, const MemoryView *view, const char *start, ptrdiff_t dimension) {
    if (dimension < 0)
        buffer_append(out, (Text){start, view->format.size});
    for (ptrdiff_t i = 0; dimension >= 0 && i < extent(view, dimension); i++)
        append_by_columns(out, view, start + i * stride(view, dimension), dimension - 1);
}

METHOD(MemoryView, tobytes, NAMED_OR(VALUE, "order", NONE)) {
    Value order = args[0].value == NONE ? NAME("C") : args[0].value;
    if (!is_str(order))
        return raise_error(&TypeError, "tobytes() argument 'order' must be str or None, not %T", order);
    if (!memoryview_check_held(self))
        return RAISED;
    bool by_columns = str_equal(order, NAME("F"));
    if (!by_columns && !str_equal(order, NAME("C")) && !str_equal(order, NAME("A")))
        return raise_error(&ValueError, "order must be 'C', 'F' or 'A'");
    if (!by_columns && memoryview_is_contiguous(self))
        return bytes_from_text((Text){self->first_row, memoryview_size(self)});
    SCRATCH(bytes);
    if (by_columns)
        append_by_columns(&bytes, self, self->first_row, dimensions(self) - 1);
    else
        memoryview_append(&bytes, self);
    return bytes_from_buffer(&bytes);
}

METHOD(MemoryView, hex, HEX_PARAMETERS) {
    SCRATCH(bytes);
    if (!export_append(&bytes, value_of(self)))
        return RAISED;
    return binary_to_hex((ByteView){.bytes = bytes.bytes, .length = bytes.length, .exports = &self->exports},
                         args);
}

static bool reshape(MemoryView *view, Value shape) {
    size_t size = view->format.size;
    for (ptrdiff_t i = 0; i < tuple_length(shape); i++) {
        Value count = tuple_items(shape)[i];
        if (!is_int(count))
            return fail_with(&TypeError, "memoryview.cast(): elements of shape must be integers");
        if (int_sign(count) <= 0)
            return fail_with(&ValueError, "memoryview.cast(): elements of shape must be integers > 0");
        if (!is_small_int(count) || __builtin_mul_overflow(size, small_int_value(count), &size))
            return fail_with(&ValueError, "memoryview.cast(): product(shape) > SSIZE_MAX");
    }
    if (size != memoryview_size(view))
        return fail_with(&TypeError, "memoryview: product(shape) * itemsize != buffer size");
    view->shape = tuple_length(shape) == 1 ? ABSENT : retain(shape);
    view->rows = tuple_length(shape) ? small_int_value(tuple_items(shape)[0]) : 1;
    view->stride = (ptrdiff_t)(view->row_size = size / view->rows);
    return true;
}

static bool check_cast(const MemoryView *view, Value shape) {
    if (!memoryview_check_held(view))
        return false;
    if (!memoryview_is_contiguous(view))
        return fail_with(&TypeError, "memoryview: casts are restricted to C-contiguous views");
    if ((shape || view->shape) && !view->rows)
        return fail_with(&TypeError, "memoryview: cannot cast view with zeros in shape or strides");
    if (shape && tuple_length(shape) > MOST_DIMENSIONS)
        return fail_with(&ValueError, "memoryview: number of dimensions must not exceed %d", MOST_DIMENSIONS);
    return !shape || !view->shape || tuple_length(shape) == 1 ||
           fail_with(&TypeError, "memoryview: cast must be 1D -> ND or ND -> 1D");
}

METHOD(MemoryView, cast, NAMED(STR, "format"), NAMED_OR(VALUE, "shape", ABSENT)) {
    if (args[1].value && !is_list(args[1].value) && !is_tuple(args[1].value))
        return raise_error(&TypeError, "shape must be a list or a tuple");
    OWNED Value shape = args[1].value ? tuple_from_iterable(args[1].value) : ABSENT;
    if (shape == RAISED || !check_cast(self, shape))
        return RAISED;
    Text text = str_text(args[0].value);
    bool marked = text_starts_with(text, TEXT("@"));
    PackedFormat format;
    if (text.length != 1U + marked || !packed_native_format(text.bytes[marked], &format) ||
        format.kind == PACKED_CHARACTER)
        return raise_error(
            &ValueError,
            "memoryview: destination format must be a native single character format prefixed with an optional '@'");
    if (!is_byte_format(format) && !is_byte_format(self->format))
        return raise_error(&TypeError, "memoryview: cannot cast between two non-byte formats");
    if (memoryview_size(self) % format.size)
        return raise_error(&TypeError, "memoryview: length is not a multiple of itemsize");
    OWNED Value result = value_of(memoryview_copy(self));
    MemoryView *view = AS(MemoryView, result);
    replace_taking(&view->shape, ABSENT);
    view->format = format;
    view->has_native_mark = marked;
    view->rows = (ptrdiff_t)(memoryview_size(self) / format.size);
    view->stride = (ptrdiff_t)(view->row_size = format.size);
    return !shape || reshape(view, shape) ? value_move(&result) : RAISED;
}

METHOD(MemoryView, toreadonly) {
    if (!memoryview_check_held(self))
        return RAISED;
    MemoryView *view = memoryview_copy(self);
    view->writable = false;
    return value_of(view);
}

METHOD(MemoryView, release) {
    return none_or_raised(memoryview_release(self));
}

METHOD(MemoryView, __enter__) {
    return memoryview_check_held(self) ? retain_object(self) : RAISED;
}

METHOD(MemoryView, __exit__, REST("exception")) {
    return none_or_raised(memoryview_release(self));
}

static Value for_each_dimension(const MemoryView *view, ptrdiff_t (*measure)(const MemoryView *, ptrdiff_t)) {
    Value tuple = tuple_new(dimensions(view));
    for (ptrdiff_t i = 0; i < dimensions(view); i++)
        tuple_items(tuple)[i] = int_from(measure(view, i));
    return tuple;
}

static bool is_contiguous_by_columns(const MemoryView *view) {
    int long_dimensions = 0;
    for (ptrdiff_t i = 0; i < dimensions(view); i++)
        long_dimensions += extent(view, i) > 1;
    return memoryview_is_contiguous(view) && long_dimensions <= 1;
}

#define ATTRIBUTE(name, result)                                                                              \
    static Value get_##name(Value self) {                                                                    \
        const MemoryView *view = AS(MemoryView, self);                                                       \
        return memoryview_check_held(view) ? (result) : RAISED;                                              \
    }

ATTRIBUTE(obj, retain(AS(Loan, view->loan)->exporter))
ATTRIBUTE(nbytes, small_int((int64_t)memoryview_size(view)))
ATTRIBUTE(readonly, bool_from(!view->writable))
ATTRIBUTE(itemsize, small_int(view->format.size))
ATTRIBUTE(format, str_from_format(view->has_native_mark ? "@%c" : "%c", view->format.letter))
ATTRIBUTE(ndim, small_int(dimensions(view)))
ATTRIBUTE(shape, for_each_dimension(view, extent))
ATTRIBUTE(strides, for_each_dimension(view, stride))
ATTRIBUTE(suboffsets, tuple_new(0))
ATTRIBUTE(c_contiguous, bool_from(memoryview_is_contiguous(view)))
ATTRIBUTE(f_contiguous, bool_from(is_contiguous_by_columns(view)))

static Value memoryview_repr(Value self) {
    return str_from_format("<%smemory at %p>", AS(MemoryView, self)->loan ? "" : "released ",
                           object_of(self));
}

typedef struct {
    Object object;
    Value view; /* ABSENT once exhausted */
    ptrdiff_t next;
} MemoryIterator;

static Value iterator_next(Value self) {
    MemoryIterator *iterator = AS(MemoryIterator, self);
    if (iterator->view && iterator->next < AS(MemoryView, iterator->view)->rows) {
        const MemoryView *view = AS(MemoryView, iterator->view);
        return check_usable(view)
                   ? packed_load(view->format, view->first_row + iterator->next++ * view->stride)
                   : RAISED;
    }
    replace_taking(&iterator->view, ABSENT);
    return EXHAUSTED;
}

BUILTIN_TYPE(memory_iterator_type, "memory_iterator", .size = sizeof(MemoryIterator),
             .references = REFERENCES(MemoryIterator, view, view),
             .slots = {.iter = iter_self, .next = iterator_next});

static Value memoryview_iter(Value self) {
    const MemoryView *view = AS(MemoryView, self);
    if (!memoryview_check_held(view))
        return RAISED;
    if (view->shape)
        return dimensions(view)
                   ? raise_error(&NotImplementedError, "multi-dimensional sub-views are not implemented")
                   : raise_error(&TypeError, "invalid indexing of 0-dim memory");
    MemoryIterator *iterator = object_new(&memory_iterator_type);
    iterator->view = retain(self);
    return value_of(iterator);
}

static const Member members[] = {
    NATIVE(MemoryView, tolist),
    NATIVE(MemoryView, tobytes),
    NATIVE(MemoryView, hex),
    NATIVE(MemoryView, cast),
    NATIVE(MemoryView, toreadonly),
    NATIVE(MemoryView, release),
    NATIVE(MemoryView, __enter__),
    NATIVE(MemoryView, __exit__),
    MORE_MEMBERS(export_members),
    MORE_MEMBERS(export_release_members),
    COMPUTED("obj", get_obj, NULL),
    COMPUTED("nbytes", get_nbytes, NULL),
    COMPUTED("readonly", get_readonly, NULL),
    COMPUTED("itemsize", get_itemsize, NULL),
    COMPUTED("format", get_format, NULL),
    COMPUTED("ndim", get_ndim, NULL),
    COMPUTED("shape", get_shape, NULL),
    COMPUTED("strides", get_strides, NULL),
    COMPUTED("suboffsets", get_suboffsets, NULL),
    COMPUTED("contiguous", get_c_contiguous, NULL),
    COMPUTED("c_contiguous", get_c_contiguous, NULL),
    COMPUTED("f_contiguous", get_f_contiguous, NULL),
    {0},
};

BUILTIN_TYPE(memoryview_type, "memoryview", .size = sizeof(MemoryView),
             .flags = TYPE_WEAKLY_REFERABLE | TYPE_MATCHES_SEQUENCE,
             .doc = "A view of the memory of another object.",
             .references = REFERENCES(MemoryView, loan, shape), .members = members,
             .slots = {
                 .construct = MemoryView_construct,
                 .repr = memoryview_repr,
                 .hash = memoryview_hash,
                 .compare = memoryview_compare,
                 .iter = memoryview_iter,
                 .length = memoryview_length,
                 .get_item = memoryview_get_item,
                 .set_item = memoryview_set_item,
                 .view_bytes = memoryview_view,
             });
