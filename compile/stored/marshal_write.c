/* Writes constants and code objects as marshal data. Equal strings are written once. */
#include "common/unicode.h"
#include "compile/pool.h"
#include "compile/stored/marshal.h"

#include <endian.h>

typedef struct {
    Unit *unit;
    Buffer *out;
    const Name *file;
    Pool strings; /* of Name, in the order of their reference numbers */
    int depth;
} Marshaller;

void marshal_put_int32(Buffer *out, uint32_t value) {
    value = htole32(value);
    buffer_append(out, (Text){(const char *)&value, sizeof value});
}

void marshal_put_double(Buffer *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    marshal_put_int32(out, bits);
    marshal_put_int32(out, bits >> 32);
}

void marshal_put_tagged(Buffer *out, MarshalType type, uint32_t value) {
    buffer_append_byte(out, (char)type);
    marshal_put_int32(out, value);
}

void marshal_put_bytes(Buffer *out, Text bytes) {
    marshal_put_tagged(out, MARSHAL_BYTES, bytes.length);
    buffer_append(out, bytes);
}

void marshal_put_long(Buffer *out, mpz_srcptr value) {
    size_t digits = (mpz_sizeinbase(value, 2) + MARSHAL_DIGIT_BITS - 1) / MARSHAL_DIGIT_BITS;
    marshal_put_tagged(out, MARSHAL_LONG, digits * mpz_sgn(value));
    mpz_export(buffer_reserve(out, digits * MARSHAL_DIGIT_SIZE), NULL, -1, MARSHAL_DIGIT_SIZE, -1, 1, value);
    out->length += digits * MARSHAL_DIGIT_SIZE;
}

void marshal_put_int(Buffer *out, int64_t value) {
    if (value == (int32_t)value) {
        marshal_put_tagged(out, MARSHAL_INT, value);
        return;
    }
    mpz_t big;
    mpz_init_set_si(big, value);
    marshal_put_long(out, big);
    mpz_clear(big);
}

static void put_string(Marshaller *marshaller, const Name *string, bool interned) {
    Buffer *out = marshaller->out;
    uint32_t known = marshaller->strings.entries.count;
    uint32_t number = pool_add(&marshaller->unit->arena, &marshaller->strings, string);
    if (number < known) {
        marshal_put_tagged(out, MARSHAL_REFERENCE, number);
        return;
    }
    if (string->length <= UINT8_MAX && utf8_is_ascii(name_text(string))) {
        buffer_append_byte(out, MARSHAL_NUMBERED |
                                    (interned ? MARSHAL_SHORT_ASCII_INTERNED : MARSHAL_SHORT_ASCII));
        buffer_append_byte(out, (char)string->length);
    } else {
        marshal_put_tagged(out, MARSHAL_NUMBERED | (interned ? MARSHAL_STR_INTERNED : MARSHAL_STR),
                           string->length);
    }
    buffer_append(out, name_text(string));
}

static void open_tuple(Buffer *out, uint32_t count) {
    if (count > UINT8_MAX) {
        marshal_put_tagged(out, MARSHAL_TUPLE, count);
    } else {
        buffer_append_byte(out, MARSHAL_SHORT_TUPLE);
        buffer_append_byte(out, (char)count);
    }
}

static void put_names(Marshaller *marshaller, NameList names) {
    open_tuple(marshaller->out, names.count);
    FOR_EACH (name, names)
        put_string(marshaller, *name, true);
}

/* A path need not be UTF-8. Python holds its stray bytes as lone surrogates. */
static const Name *decode_path(Unit *unit, Text path) {
    SCOPED_BUFFER(decoded);
    for (Utf8Fault fault; !utf8_validate(path, UTF8_STRICT, &fault);) {
        buffer_append(&decoded, (Text){path.bytes, fault.start});
        utf8_append(&decoded, 0xDC00 + (uint8_t)path.bytes[fault.start]);
        path = (Text){path.bytes + fault.start + 1, path.length - fault.start - 1};
    }
    buffer_append(&decoded, path);
    return unit_name(unit, buffer_text(&decoded));
}

static bool put_value(Marshaller *marshaller, const Constant *constant);

static bool put_code(Marshaller *marshaller, Code *code) {
    Unit *unit = marshaller->unit;
    Buffer *out = marshaller->out;
    if (!code->bytecode.code.length)
        code_assemble(&unit->arena, code);
    marshal_put_tagged(out, MARSHAL_CODE, code->argcount);
    marshal_put_int32(out, code->posonlyargcount);
    marshal_put_int32(out, code->kwonlyargcount);
    marshal_put_int32(out, code->stacksize);
    marshal_put_int32(out, code->flags);
    marshal_put_bytes(out, code->bytecode.code);
    if (!put_value(marshaller, &(Constant){CONSTANT_TUPLE, .members = code->consts}))
        return false;
    put_names(marshaller, code->names);
    NameList slots = code_slot_names(&unit->arena, code);
    put_names(marshaller, slots);
    marshal_put_bytes(out, (Text){(const char *)code_slot_kinds(&unit->arena, code), slots.count});
    put_string(marshaller, marshaller->file, true);
    put_string(marshaller, code->name, true);
    put_string(marshaller, code->qualname, true);
    marshal_put_int32(out, code->firstlineno);
    marshal_put_bytes(out, code->bytecode.line_table);
    marshal_put_bytes(out, code->bytecode.exception_table);
    return true;
}

static bool put_members(Marshaller *marshaller, ConstantList members) {
    FOR_EACH (member, members)
        if (!put_value(marshaller, *member))
            return false;
    return true;
}

static bool put_by_kind(Marshaller *marshaller, const Constant *constant) {
    Buffer *out = marshaller->out;
    switch (constant->kind) {
    case CONSTANT_NONE:
        buffer_append_byte(out, MARSHAL_NONE);
        break;
    case CONSTANT_BOOL:
        buffer_append_byte(out, constant->truth ? MARSHAL_TRUE : MARSHAL_FALSE);
        break;
    case CONSTANT_ELLIPSIS:
        buffer_append_byte(out, MARSHAL_ELLIPSIS);
        break;
    case CONSTANT_INT:
        marshal_put_int(out, constant->integer);
        break;
    case CONSTANT_BIG_INT:
        marshal_put_long(out, constant->big);
        break;
    case CONSTANT_FLOAT:
        buffer_append_byte(out, MARSHAL_FLOAT);
        marshal_put_double(out, constant->real);
        break;
    case CONSTANT_COMPLEX:
        buffer_append_byte(out, MARSHAL_COMPLEX);
        marshal_put_double(out, constant->complex_number.real);
        marshal_put_double(out, constant->complex_number.imaginary);
        break;
    case CONSTANT_STR:
        put_string(marshaller, unit_name(marshaller->unit, constant->text), false);
        break;
    case CONSTANT_BYTES:
        marshal_put_bytes(out, constant->text);
        break;
    case CONSTANT_TUPLE:
        open_tuple(out, constant->members.count);
        return put_members(marshaller, constant->members);
    case CONSTANT_FROZENSET:
        marshal_put_tagged(out, MARSHAL_FROZENSET, constant->members.count);
        return put_members(marshaller, constant->members);
    case CONSTANT_CODE:
        return put_code(marshaller, constant->code);
    }
    return true;
}

static bool put_value(Marshaller *marshaller, const Constant *constant) {
    /* A code object's names lie two levels below it. */
    if (marshaller->depth + (constant->kind == CONSTANT_CODE ? 2 : 0) >= MARSHAL_DEPTH_LIMIT)
        return unit_fail(marshaller->unit, "ValueError", NO_SPAN, "object too deeply nested to marshal");
    marshaller->depth++;
    bool written = put_by_kind(marshaller, constant);
    marshaller->depth--;
    return written;
}

bool marshal_write(Unit *unit, const Constant *constant, Buffer *out) {
    const Name *file = decode_path(unit, text_from_string(unit->file ? unit->file : ""));
    return put_value(&(Marshaller){.unit = unit, .out = out, .file = file}, constant);
}
