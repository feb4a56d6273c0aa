/* The type bytes. Most of its behaviour is shared with bytearray, in binary.c. */
#include "common/repr.h"
#include "vm/codecs/codec.h"
#include "vm/text/binary.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"

Value bytes_from_text(Text text) {
    /* Those of no byte and of one are shared, and made when first needed. */
    static Value short_ones[1 + UINT8_MAX + 1];
    Value *shared = text.length > 1 ? NULL : &short_ones[text.length ? 1 + (uint8_t)text.bytes[0] : 0];
    if (shared && *shared)
        return retain(*shared);
    Bytes *bytes = bytes_allocate(text.length);
    text_copy(bytes->bytes, text);
    if (shared)
        *shared = retain_object(bytes);
    return value_of(bytes);
}

Value bytes_shorten_taking(Bytes *bytes, size_t size) {
    if (size < bytes->size - bytes->size / 8) {
        OWNED Value consumed = value_of(bytes);
        return bytes_from_text((Text){bytes->bytes, size});
    }
    bytes->size = size;
    bytes->bytes[size] = 0;
    return value_of(bytes);
}

/* The result of __bytes__, or ABSENT if there is no such method. */
static Value call_bytes_method(Value source) {
    if (is_exact(source, &bytes_type))
        return retain(source);
    OWNED Value result = attribute_call_special(source, NAME("__bytes__"), NO_ARGUMENTS);
    if (result && result != RAISED && !is_bytes(result))
        return raise_error(&TypeError, "__bytes__ returned non-bytes (type %T)", result);
    return value_move(&result);
}

Value bytes_from_object(Value source) {
    Value converted = call_bytes_method(source);
    if (converted)
        return converted;
    SCRATCH(out);
    if (!binary_collect(&out, source, "cannot convert '%T' object to bytes",
                        "bytes must be in range(0, 256)"))
        return RAISED;
    return bytes_from_buffer(&out);
}

static Value plain_from_arguments(const Argument *args) {
    Value converted =
        args[0].value && !args[1].value && !args[2].value ? call_bytes_method(args[0].value) : ABSENT;
    if (converted)
        return converted;
    SCRATCH(out);
    return binary_collect_arguments(&out, args, "bytes") ? bytes_from_buffer(&out) : RAISED;
}

CONSTRUCTOR(Bytes, "bytes", NAMED_OR(VALUE, "source", ABSENT), CODEC_PARAMETERS) {
    OWNED Value plain = plain_from_arguments(args);
    if (plain == RAISED || type == &bytes_type)
        return value_move(&plain);
    Text text = bytes_text(plain);
    Bytes *bytes = object_new_sized(type, text.length + 1);
    bytes->size = text.length;
    text_copy(bytes->bytes, text);
    return value_of(bytes);
}

static Value bytes_repr(Value self) {
    SCRATCH(out);
    repr_bytes(&out, bytes_text(self));
    return str_from_ascii(buffer_text(&out));
}

static Hash bytes_hash(Value self) {
    Bytes *bytes = AS(Bytes, self);
    return bytes->hash ? bytes->hash : (bytes->hash = text_python_hash(bytes_text(self)));
}

static bool bytes_view(Value self, ByteView *view) {
    *view = (ByteView){.bytes = AS(Bytes, self)->bytes, .length = AS(Bytes, self)->size};
    return true;
}

static Value bytes_remainder(Value left, Value right) {
    return is_bytes(left) ? format_percent(left, right) : NOT_IMPLEMENTED;
}

VALUE_METHOD(Bytes, __bytes__) {
    Strand strand = strand_of(self);
    return strand_unchanged(&strand);
}

VALUE_METHOD(Bytes, __getnewargs__) {
    return TUPLE_TAKING(bytes_from_text(bytes_text(self)));
}

METHOD(Bytes, __sizeof__) {
    return small_int((ptrdiff_t)(sizeof(Bytes) + self->size + 1));
}

static const Member bytes_members[] = {
    MORE_MEMBERS(binary_members),
    NATIVE(Bytes, __bytes__),
    NATIVE(Bytes, __getnewargs__),
    NATIVE(Bytes, __sizeof__),
    {0},
};

BUILTIN_TYPE(bytes_type, "bytes", .size = sizeof(Bytes),
             .flags = TYPE_SUBCLASSABLE | TYPE_VARIABLE_SIZE | TYPE_IS_BYTES | TYPE_MATCHES_SELF,
             .doc = "bytes(source, encoding, errors)\n\nAn immutable sequence of bytes.",
             .members = bytes_members,
             .slots = {
                 .construct = Bytes_construct,
                 .repr = bytes_repr,
                 .str = bytes_repr,
                 .hash = bytes_hash,
                 .compare = binary_compare,
                 .iter = binary_iter,
                 .length = strand_length,
                 .get_item = binary_get_item,
                 .contains = strand_contains,
                 .concat = binary_concat,
                 .repeat = strand_repeat,
                 .binary[NUMBER_REMAINDER] = bytes_remainder,
                 .view_bytes = bytes_view,
             });
