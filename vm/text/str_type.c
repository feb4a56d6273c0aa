/* The type str and its iterators. Most of its methods are those of strands. */
#include "common/repr.h"
#include "vm/codecs/codec.h"
#include "vm/containers/sequence.h"
#include "vm/text/binary.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"
#include "vm/text/strand.h"

static Value decode_object(Value source, const char *encoding, const char *errors) {
    if (is_str(source))
        return raise_error(&TypeError, "decoding str is not supported");
    if (!is_bytes_like(source))
        return raise_error(&TypeError, "decoding to str: need a bytes-like object, %T found", source);
    ByteView view;
    if (!value_view_bytes(source, &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    return str_decode(view_text(view), encoding, errors);
}

CONSTRUCTOR(Str, "str", NAMED_OR(VALUE, "object", ABSENT), CODEC_PARAMETERS) {
    CodecNames names;
    if (!codec_read_names(&args[1], &names))
        return RAISED;
    OWNED Value plain = !args[0].value ? retain(empty_str)
                        : names.encoding || names.errors
                            ? decode_object(args[0].value, names.encoding, names.errors)
                            : value_str(args[0].value);
    if (plain == RAISED || type == &str_type)
        return value_move(&plain);
    const Str *source = AS(Str, plain);
    Str *str = object_new_sized(type, str_storage_size(source->size, source->length));
    str->length = source->length;
    str->size = source->size;
    memcpy(str->bytes, source->bytes, source->size);
    return value_of(str);
}

static Value str_construct(Value type, const Arguments *call) {
    if (type == value_of(&str_type) && !call->keywords) {
        if (call->count == 1)
            return value_str(call->values[0]);
        if (!native_check_count("str", call->count, 0, 3))
            return RAISED;
    }
    return Str_construct(type, call);
}

static void str_clear(Value self) {
    Str *str = AS(Str, self);
    if (str->object.spare & STR_INTERNED)
        str_forget_interned(str);
    if (str->object.spare & STR_INDEXED)
        str_drop_index(str);
}

static Value str_repr(Value self) {
    SCRATCH(out);
    repr_str(&out, str_text(self));
    return str_from_buffer(&out);
}

static Value str_compare(Value self, Value other, Relation relation) {
    if (!is_str(other))
        return NOT_IMPLEMENTED;
    if (relation == RELATION_EQ || relation == RELATION_NE)
        return bool_from(str_equal(self, other) == (relation == RELATION_EQ));
    return bool_from(relation_holds(relation, text_compare(str_text(self), str_text(other))));
}

static Value str_concat(Value self, Value other) {
    if (!is_str(other))
        return raise_error(&TypeError, "can only concatenate str (not \"%T\") to str", other);
    return str_concatenate((Value[]){self, other}, 2);
}

static Value stepped_slice(Value self, SliceRange range) {
    Strand strand = strand_of(self);
    if (strand.kind == STRAND_ASCII)
        return binary_stepped_slice(&strand, range);
    SCRATCH(out);
    const char *at = strand.text.bytes + str_offset_of(AS(Str, self), range.start + (range.count > 0));
    for (ptrdiff_t i = 0; i < range.count; i++)
        utf8_append(&out, range.step == -1 ? strand_previous(&strand, &at)
                                           : str_code_point_at(AS(Str, self), range.start + i * range.step));
    return str_from_counted(buffer_text(&out), range.count);
}

static Value str_get_item(Value self, Value key) {
    Str *str = AS(Str, self);
    if (is_exact(key, &slice_type)) {
        SliceRange range;
        if (!slice_unpack(key, &range))
            return RAISED;
        slice_clip(&range, (ptrdiff_t)str->length);
        if (!range.count)
            return retain(empty_str);
        return range.step == 1 ? str_substring(self, range.start, range.start + range.count)
                               : stepped_slice(self, range);
    }
    ptrdiff_t index = small_int_value(key);
    if (!is_small_int(key) && !has_index(key))
        return raise_error(&TypeError, "string indices must be integers, not '%T'", key);
    if (!is_small_int(key) && !value_to_size(key, &IndexError, &index))
        return RAISED;
    if (!index_resolve(&index, (ptrdiff_t)str->length))
        return raise_error(&IndexError, "string index out of range");
    return str_from_code_point(str_code_point_at(str, index));
}

static Value str_iter(Value self) {
    Type *type = str_is_ascii(AS(Str, self)) ? &str_ascii_iterator_type : &str_iterator_type;
    StrIterator *iterator = object_allocate(&type->shape, sizeof *iterator, !is_exact(self, &str_type));
    iterator->str = retain(self);
    iterator->offset = 0;
    return value_of(iterator);
}

VALUE_METHOD(Str, encode, CODEC_PARAMETERS) {
    CodecNames names;
    return codec_read_names(args, &names) ? str_encode(self, names.encoding, names.errors) : RAISED;
}

VALUE_METHOD(Str, __getnewargs__) {
    return TUPLE_TAKING(str_from_counted(str_text(self), AS(Str, self)->length));
}

METHOD(Str, __sizeof__) {
    return small_int((ptrdiff_t)(sizeof(Str) + str_storage_size(self->size, self->length)));
}

static const Member str_members[] = {
    STRAND_MEMBERS,
    MORE_MEMBERS(str_replace_members),
    MORE_MEMBERS(str_case_members),
    MORE_MEMBERS(str_translate_members),
    MORE_MEMBERS(str_format_members),
    MORE_MEMBERS(format_template_members),
    NATIVE(Str, encode),
    NATIVE(Str, __getnewargs__),
    NATIVE(Str, __sizeof__),
    {0},
};

static Value str_remainder(Value left, Value right) {
    return is_str(left) ? format_percent(left, right) : NOT_IMPLEMENTED;
}

BUILTIN_TYPE(str_type, "str", .size = sizeof(Str),
             .flags = TYPE_SUBCLASSABLE | TYPE_VARIABLE_SIZE | TYPE_IS_STR | TYPE_MATCHES_SELF,
             .doc = "An immutable sequence of Unicode code points.", .clear = str_clear,
             .members = str_members,
             .slots = {
                 .construct = str_construct,
                 .repr = str_repr,
                 .str = str_exact,
                 .hash = str_hash,
                 .compare = str_compare,
                 .iter = str_iter,
                 .length = strand_length,
                 .get_item = str_get_item,
                 .contains = strand_contains,
                 .concat = str_concat,
                 .repeat = strand_repeat,
                 .binary[NUMBER_REMAINDER] = str_remainder,
             });

static Value iterator_next(Value self) {
    StrIterator *iterator = AS(StrIterator, self);
    if (!iterator->str || iterator->offset == AS(Str, iterator->str)->size) {
        replace_taking(&iterator->str, ABSENT);
        return EXHAUSTED;
    }
    const char *start = str_chars(iterator->str) + iterator->offset;
    size_t size = utf8_sequence_length(*start);
    iterator->offset += size;
    return size == 1 ? retain(ascii_characters[(uint8_t)*start]) : str_from_counted((Text){start, size}, 1);
}

static size_t iterator_index(const StrIterator *iterator) {
    return iterator->str ? str_index_at(AS(Str, iterator->str), iterator->offset) : 0;
}

METHOD(StrIterator, __length_hint__) {
    return small_int(self->str ? (ptrdiff_t)(AS(Str, self->str)->length - iterator_index(self)) : 0);
}

METHOD(StrIterator, __reduce__) {
    OWNED Value iter = sequence_rebuilder(NAME("iter"));
    if (iter == RAISED)
        return RAISED;
    if (!self->str)
        return TUPLE_TAKING(retain(iter), TUPLE_OF(empty_str));
    return TUPLE_TAKING(retain(iter), TUPLE_OF(self->str), small_int((ptrdiff_t)iterator_index(self)));
}

METHOD(StrIterator, __setstate__, POSITIONAL(INDEX, "index")) {
    if (self->str) {
        Str *str = AS(Str, self->str);
        self->offset = str_offset_of(str, MIN((size_t)MAX(args[0].index, 0), str->length));
    }
    return NONE;
}

static const Member iterator_members[] = {NATIVE(StrIterator, __length_hint__),
                                          NATIVE(StrIterator, __reduce__),
                                          NATIVE(StrIterator, __setstate__),
                                          {0}};

#define ITERATOR_TYPE(variable, name)                                                                        \
    BUILTIN_TYPE(variable, name, .size = sizeof(StrIterator),                                                \
                 .references = REFERENCES(StrIterator, str, str), .members = iterator_members,               \
                 .slots = {.iter = iter_self, .next = iterator_next})

ITERATOR_TYPE(str_ascii_iterator_type, "str_ascii_iterator");
ITERATOR_TYPE(str_iterator_type, "str_iterator");
