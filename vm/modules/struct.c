/* The _struct module. A format is compiled to a list of runs, each of some items of one kind at an offset. */
#include "vm/buffers/export.h"
#include "vm/buffers/packed.h"
#include "vm/load/module.h"
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

typedef struct {
    PackedFormat format; /* for 's' and 'p' it has only the letter */
    size_t offset, count;
} Run;

/* Immutable, so that it can be used while Python code initialises its Struct again. */
typedef struct {
    Object object;
    size_t size, values, run_count;
    bool is_native;
    Run runs[];
} Layout;

typedef struct {
    Object object;
    Value format, layout; /* ABSENT until it is initialised */
} Struct;

BUILTIN_TYPE(layout_type, "_struct.layout", .size = sizeof(Layout), .flags = TYPE_VARIABLE_SIZE);

static Type *struct_error;

static bool is_string_run(const Run *run) {
    return run->format.letter == 's' || run->format.letter == 'p';
}

static bool add_run(Layout *layout, char order, char letter, size_t count) {
    Run run = {{letter, PACKED_BYTE, 1, false}, layout->size, count};
    bool is_known =
        is_string_run(&run) || letter == 'x' ||
        (layout->is_native ? packed_native_format(letter, &run.format)
                           : packed_standard_format(letter, order == '>' || order == '!', &run.format));
    if (!is_known || run.format.kind == PACKED_CHARACTER)
        return fail_with(struct_error, "bad char in struct format");
    if (layout->is_native)
        run.offset += -run.offset % run.format.size;
    if (run.offset > PTRDIFF_MAX || count > (PTRDIFF_MAX - run.offset) / run.format.size)
        return fail_with(struct_error, "total struct size too long");
    layout->size = run.offset + count * run.format.size;
    if (letter != 'x') {
        layout->values += is_string_run(&run) ? 1 : count;
        layout->runs[layout->run_count++] = run;
    }
    return true;
}

static Value compile(Text format) {
    if (memchr(format.bytes, 0, format.length))
        return raise_error(struct_error, "embedded null character");
    const char *at = format.bytes;
    char order = *at && strchr("@=<>!", *at) ? *at++ : '@';
    Layout *layout = object_new_sized(&layout_type, format.length * sizeof(Run));
    OWNED Value result = value_of(layout);
    layout->is_native = order == '@';
    for (; *at; at++) {
        if (ascii_is_space(*at))
            continue;
        ptrdiff_t count = !ascii_is_digit(*at);
        for (; ascii_is_digit(*at); at++)
            if (__builtin_mul_overflow(count, 10, &count) || __builtin_add_overflow(count, *at - '0', &count))
                return raise_error(struct_error, "total struct size too long");
        if (!*at)
            return raise_error(struct_error, "repeat count given without format specifier");
        if (!add_run(layout, order, *at, count))
            return RAISED;
    }
    return value_move(&result);
}

static Value format_as_bytes(Value format) {
    if (is_str(format))
        return str_encode(format, "ascii", NULL);
    return is_bytes(format)
               ? retain(format)
               : raise_error(&TypeError, "Struct() argument 1 must be a str or bytes object, not %T", format);
}

static Value layouts;

static Value cached_layout(Value format) {
    enum { CACHE_LIMIT = 100 };
    if (!layouts)
        layouts = dict_new();
    Value known = dict_lookup(layouts, format);
    if (known)
        return retain(known);
    OWNED Value bytes = format_as_bytes(format);
    OWNED Value layout = bytes == RAISED ? RAISED : compile(bytes_text(bytes));
    if (dict_length(layouts) >= CACHE_LIMIT)
        dict_clear(layouts);
    return layout != RAISED && dict_store(layouts, format, layout) ? value_move(&layout) : RAISED;
}

static bool pack_string(const Run *run, char *out, Value value) {
    if (!is_bytes(value) && !is_bytearray(value))
        return fail_with(struct_error, "argument for '%c' must be a bytes object", run->format.letter);
    bool is_counted = run->format.letter == 'p' && run->count;
    Text text = strand_of(value).text;
    text.length = MIN(text.length, run->count - is_counted);
    memmove(out + is_counted, text.bytes, text.length);
    if (is_counted)
        *out = (char)MIN(text.length, UINT8_MAX);
    return true;
}

static COLD bool refuse_item(PackedFormat format, PackResult result, Value value) {
    if (format.kind == PACKED_BYTE)
        return fail_with(struct_error, "char format requires a bytes object of length 1");
    if (format.kind == PACKED_FLOAT && result == PACK_TOO_HIGH)
        return is_int(value)
                   ? fail_with(struct_error, "int too large to convert")
                   : fail_with(&OverflowError, "float too large to pack with %c format", format.letter);
    if (format.kind == PACKED_FLOAT)
        return error_catch(&BaseException) && fail_with(struct_error, "required argument is not a float");
    if (result == PACK_WRONG_TYPE)
        return fail_with(struct_error, "required argument is not an integer");
    return result != PACK_RAISED && fail_with(struct_error, "'%c' format requires %ld <= number <= %lu",
                                              format.letter, packed_lowest(format), packed_highest(format));
}

static bool pack_values(const Layout *layout, char *out, const Value *values) {
    memset(out, 0, layout->size);
    for (const Run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        if (is_string_run(run)) {
            if (!pack_string(run, out + run->offset, *values++))
                return false;
            continue;
        }
        for (size_t i = 0; i < run->count; i++, values++) {
            PackResult result = packed_store(run->format, out + run->offset + i * run->format.size, *values);
            bool is_infinite_float =
                result == PACK_TOO_HIGH && run->format.letter == 'f' && layout->is_native;
            if (result != PACK_DONE && !is_infinite_float)
                return refuse_item(run->format, result, *values);
        }
    }
    return true;
}

static Value unpack_string(const Run *run, const char *bytes) {
    if (run->format.letter == 's' || !run->count)
        return bytes_from_text((Text){bytes, run->count});
    return bytes_from_text((Text){bytes + 1, MIN((uint8_t)bytes[0], run->count - 1)});
}

static Value unpack_values(const Layout *layout, const char *bytes) {
    Value tuple = tuple_new(layout->values), *out = tuple_items(tuple);
    for (const Run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        if (is_string_run(run))
            *out++ = unpack_string(run, bytes + run->offset);
        for (size_t i = 0; !is_string_run(run) && i < run->count; i++)
            *out++ = packed_load(run->format, bytes + run->offset + i * run->format.size);
    }
    return tuple;
}

/* Each operation serves as a method of Struct and as a function that takes the format first. */

static Value pack(Layout *layout, const Argument *args) {
    if (args[0].rest.count != layout->values)
        return raise_error(struct_error, "pack expected %zu items for packing (got %zu)", layout->values,
                           args[0].rest.count);
    if (!text_admits(layout->size))
        return RAISED;
    OWNED Value bytes = value_of(bytes_allocate(layout->size));
    return pack_values(layout, AS(Bytes, bytes)->bytes, args[0].rest.values) ? value_move(&bytes) : RAISED;
}

static bool resolve_offset(const Layout *layout, size_t length, ptrdiff_t *offset, bool packing) {
    ptrdiff_t size = (ptrdiff_t)layout->size;
    if (*offset < 0 && *offset + size > 0)
        return fail_with(struct_error, "%s %zd bytes at offset %zd",
                         packing ? "no space to pack" : "not enough data to unpack", size, *offset);
    if (*offset < -(ptrdiff_t)length)
        return fail_with(struct_error, "offset %zd out of range for %zu-byte buffer", *offset, length);
    if (*offset < 0)
        *offset += (ptrdiff_t)length;
    return (ptrdiff_t)length - *offset >= size ||
           fail_with(
               struct_error,
               "%s requires a buffer of at least %zu bytes for %s %zd bytes at offset %zd (actual buffer size is %zu)",
               packing ? "pack_into" : "unpack_from", layout->size + *offset,
               packing ? "packing" : "unpacking", size, *offset, length);
}

static Value pack_into(Layout *layout, const Argument *args) {
    const Value *values = args[0].rest.values;
    size_t count = args[0].rest.count;
    if (count < 2)
        return raise_error(struct_error, "pack_into expected %s argument", count ? "offset" : "buffer");
    if (count - 2 != layout->values)
        return raise_error(struct_error, "pack_into expected %zu items for packing (got %zu)", layout->values,
                           count - 2);
    ByteView view;
    if (!export_view_writable(values[0], "pack_into", &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    ptrdiff_t offset;
    return none_or_raised(value_to_size(values[1], &IndexError, &offset) &&
                          resolve_offset(layout, view.length, &offset, true) &&
                          pack_values(layout, view.bytes + offset, values + 2));
}

static Value unpack(Layout *layout, const Argument *args) {
    if (args[0].bytes.length != layout->size)
        return raise_error(struct_error, "unpack requires a buffer of %zu bytes", layout->size);
    return unpack_values(layout, args[0].bytes.bytes);
}

static Value unpack_from(Layout *layout, const Argument *args) {
    ptrdiff_t offset = args[1].index;
    return resolve_offset(layout, args[0].bytes.length, &offset, false)
               ? unpack_values(layout, args[0].bytes.bytes + offset)
               : RAISED;
}

typedef struct {
    Object object;
    Value layout, view; /* the latter is ABSENT once exhausted */
    Text rest;
} UnpackIterator;

static Value iterator_next(Value self) {
    UnpackIterator *iterator = AS(UnpackIterator, self);
    if (!iterator->view || !iterator->rest.length) {
        replace_taking(&iterator->view, ABSENT);
        return EXHAUSTED;
    }
    const char *bytes = iterator->rest.bytes;
    iterator->rest = text_from(iterator->rest, AS(Layout, iterator->layout)->size);
    return unpack_values(AS(Layout, iterator->layout), bytes);
}

METHOD(UnpackIterator, __length_hint__) {
    return small_int(self->view ? (int64_t)(self->rest.length / AS(Layout, self->layout)->size) : 0);
}

static const Member iterator_members[] = {NATIVE(UnpackIterator, __length_hint__), {0}};

BUILTIN_TYPE(unpack_iterator_type, "_struct.unpack_iterator", .size = sizeof(UnpackIterator),
             .references = REFERENCES(UnpackIterator, layout, view), .members = iterator_members,
             .slots = {.iter = iter_self, .next = iterator_next});

static Value iter_unpack(Layout *layout, const Argument *args) {
    if (!layout->size)
        return raise_error(struct_error, "cannot iteratively unpack with a struct of length 0");
    OWNED Value view = memoryview_from_object(args[0].value);
    ByteView memory;
    if (view == RAISED || !value_view_bytes(view, &memory))
        return RAISED;
    if (memory.length % layout->size)
        return raise_error(struct_error, "iterative unpacking requires a buffer of a multiple of %zu bytes",
                           layout->size);
    UnpackIterator *iterator = object_new(&unpack_iterator_type);
    iterator->layout = retain_object(layout);
    iterator->view = value_move(&view);
    iterator->rest = view_text(memory);
    return value_of(iterator);
}

static Value layout_of(const Struct *self) {
    return self->layout ? retain(self->layout)
                        : raise_error(&RuntimeError, "Struct object is not initialized");
}

static Value apply_taking(Value layout, Value (*operation)(Layout *, const Argument *),
                          const Argument *args) {
    OWNED Value held = layout;
    return layout == RAISED ? RAISED : operation(AS(Layout, layout), args);
}

#define OPERATION(name, ...)                                                                                 \
    METHOD(Struct, name, __VA_ARGS__) {                                                                      \
        return apply_taking(layout_of(self), name, args);                                                    \
    }                                                                                                        \
    FUNCTION(Module, name, POSITIONAL(VALUE, "format"), __VA_ARGS__) {                                       \
        return apply_taking(cached_layout(args[0].value), name, args + 1);                                   \
    }

OPERATION(pack, REST("values"))
OPERATION(pack_into, REST("values"))
OPERATION(unpack, POSITIONAL(BYTES, "buffer"))
OPERATION(unpack_from, NAMED(BYTES, "buffer"), NAMED_OR(INDEX, "offset", 0))
OPERATION(iter_unpack, POSITIONAL(VALUE, "buffer"))

FUNCTION(Module, calcsize, POSITIONAL(VALUE, "format")) {
    OWNED Value layout = cached_layout(args[0].value);
    return layout == RAISED ? RAISED : int_from((int64_t)AS(Layout, layout)->size);
}

FUNCTION(Module, _clearcache) {
    replace_taking(&layouts, ABSENT);
    return NONE;
}

static Value struct_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

INITIALIZER(Struct, "Struct", NAMED(VALUE, "format")) {
    OWNED Value bytes = format_as_bytes(args[0].value);
    Value layout = bytes == RAISED ? RAISED : compile(bytes_text(bytes));
    if (layout == RAISED)
        return RAISED;
    replace_taking(&self->layout, layout);
    replace_taking(&self->format, str_from_ascii(bytes_text(bytes)));
    return NONE;
}

static Value get_format(Value self) {
    Value format = AS(Struct, self)->format;
    return format ? retain(format)
                  : raise_error(&AttributeError, "'%T' object has no attribute 'format'", self);
}

static Value get_size(Value self) {
    return int_from(AS(Struct, self)->layout ? (int64_t)AS(Layout, AS(Struct, self)->layout)->size : -1);
}

static Value struct_repr(Value self) {
    OWNED Value layout = layout_of(AS(Struct, self));
    return layout == RAISED
               ? RAISED
               : str_from_format("%s(%R)", type_short_name(type_of(self)), AS(Struct, self)->format);
}

static const Member struct_members[] = {
    NATIVE(Struct, pack),
    NATIVE(Struct, pack_into),
    NATIVE(Struct, unpack),
    NATIVE(Struct, unpack_from),
    NATIVE(Struct, iter_unpack),
    COMPUTED("format", get_format, NULL),
    COMPUTED("size", get_size, NULL),
    {0},
};

BUILTIN_TYPE(struct_type, "_struct.Struct", .size = sizeof(Struct),
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE, .doc = "A compiled format.",
             .references = REFERENCES(Struct, format, layout), .members = struct_members,
             .slots = {.construct = struct_construct, .initialize = Struct_initialize, .repr = struct_repr});

static const Member members[] = {
    NATIVE(Module, pack),        NATIVE(Module, pack_into),          NATIVE(Module, unpack),
    NATIVE(Module, unpack_from), NATIVE(Module, iter_unpack),        NATIVE(Module, calcsize),
    NATIVE(Module, _clearcache), TYPE_MEMBER("Struct", struct_type), {0},
};

static bool initialize(Value module) {
    module_add_taking(module, "__doc__",
                      str_from_string("Conversions between values and packed binary data."));
    module_add_error(module, &struct_error, "struct.error", &Exception);
    return true;
}

NATIVE_MODULE(_struct, members, initialize);
