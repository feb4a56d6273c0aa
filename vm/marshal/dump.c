/* Writes values as marshal data. An object that may be met again is numbered, and then only referred to. */
#include "compile/stored/marshal.h"
#include "vm/containers/set.h"
#include "vm/load/code.h"
#include "vm/marshal/marshal.h"
#include "vm/runtime.h"

typedef struct {
    Buffer *out;
    Value numbers; /* a dict from an object's address to its number */
    Value kept;    /* a list of those objects, so that no address is used twice */
    ptrdiff_t version;
    bool allows_code;
    int depth;
} Dumper;

static bool put_value(Dumper *dumper, Value value);

static void put_short(Buffer *out, MarshalType type, size_t count) {
    buffer_append_byte(out, (char)type);
    buffer_append_byte(out, (char)count);
}

static void put_real(const Dumper *dumper, double number) {
    if (dumper->version >= MARSHAL_HAS_BINARY_FLOATS) {
        marshal_put_double(dumper->out, number);
        return;
    }
    OWNED Value real = float_from(number);
    OWNED Value text = value_format(real, NAME(".17g"));
    buffer_append_byte(dumper->out, (char)str_text(text).length);
    buffer_append(dumper->out, str_text(text));
}

static void put_str(const Dumper *dumper, const Str *str) {
    bool interned = dumper->version >= MARSHAL_HAS_REFERENCES && (str->object.spare & STR_INTERNED);
    if (dumper->version < MARSHAL_HAS_SHORT_FORMS || !str_is_ascii(str))
        marshal_put_tagged(dumper->out, interned ? MARSHAL_STR_INTERNED : MARSHAL_STR, str->size);
    else if (str->size > UINT8_MAX)
        marshal_put_tagged(dumper->out, interned ? MARSHAL_ASCII_INTERNED : MARSHAL_ASCII, str->size);
    else
        put_short(dumper->out, interned ? MARSHAL_SHORT_ASCII_INTERNED : MARSHAL_SHORT_ASCII, str->size);
    buffer_append(dumper->out, (Text){str->bytes, str->size});
}

static bool put_values(Dumper *dumper, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!put_value(dumper, values[i]))
            return false;
    }
    return true;
}

static bool put_sequence(Dumper *dumper, MarshalType type, Value sequence) {
    OWNED Value items = tuple_from_iterable(sequence);
    size_t count = tuple_length(items);
    if (type == MARSHAL_TUPLE && count <= UINT8_MAX && dumper->version >= MARSHAL_HAS_SHORT_FORMS)
        put_short(dumper->out, MARSHAL_SHORT_TUPLE, count);
    else
        marshal_put_tagged(dumper->out, type, count);
    return put_values(dumper, tuple_items(items), count);
}

/* Members go in the order of their own marshalled forms, so that equal sets give equal bytes. */
static bool put_set(Dumper *dumper, MarshalType type, Value set) {
    OWNED Value members = tuple_from_iterable(set);
    OWNED Value order = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(members); i++) {
        Value form = marshal_dump(tuple_items(members)[i], dumper->version, dumper->allows_code);
        if (form == RAISED)
            return false;
        list_append_taking(order, tuple_pair_taking(form, small_int(i)));
    }
    bool succeeded = list_sort(order, NONE, false);
    marshal_put_tagged(dumper->out, type, tuple_length(members));
    for (ptrdiff_t i = 0; succeeded && i < tuple_length(members); i++) {
        Value position = tuple_items(AS(List, order)->items[i])[1];
        succeeded = put_value(dumper, tuple_items(members)[small_int_value(position)]);
    }
    return succeeded;
}

static bool put_dict(Dumper *dumper, Value dict) {
    buffer_append_byte(dumper->out, MARSHAL_DICT);
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(dict, &position));) {
        OWNED Value pair = TUPLE_OF(entry->key, entry->value);
        if (!put_values(dumper, tuple_items(pair), 2))
            return false;
    }
    buffer_append_byte(dumper->out, MARSHAL_END);
    return true;
}

static bool put_code(Dumper *dumper, const CodeObject *code) {
    if (!dumper->allows_code)
        return fail_with(&ValueError, "marshalling code objects is disallowed");
    SCOPED_UNIT(unit);
    const uint8_t *slot_kinds = code_slot_kinds(&unit.arena, code_object_outline(&unit, code));
    OWNED Value kinds = bytes_from_text((Text){(const char *)slot_kinds, tuple_length(code->slot_names)});
    marshal_put_tagged(dumper->out, MARSHAL_CODE, code->argument_count);
    marshal_put_int32(dumper->out, code->positional_only_count);
    marshal_put_int32(dumper->out, code->keyword_only_count);
    marshal_put_int32(dumper->out, code->stack_size);
    marshal_put_int32(dumper->out, code->flags);
    const Value parts[] = {code->bytecode, code->consts,   code->names, code->slot_names,
                           kinds,          code->filename, code->name,  code->qualname};
    if (!put_values(dumper, parts, COUNT_OF(parts)))
        return false;
    marshal_put_int32(dumper->out, code->first_line);
    return put_value(dumper, code->line_table) && put_value(dumper, code->exception_table);
}

static bool put_scalar(Dumper *dumper, Value value) {
    Buffer *out = dumper->out;
    bool is_binary = dumper->version >= MARSHAL_HAS_BINARY_FLOATS;
    const Type *type = type_of(value);
    ByteView view;
    if (value == NONE || value == ELLIPSIS) {
        buffer_append_byte(out, value == NONE ? MARSHAL_NONE : MARSHAL_ELLIPSIS);
    } else if (value == value_of(&StopIteration)) {
        buffer_append_byte(out, MARSHAL_STOP_ITERATION);
    } else if (is_bool(value)) {
        buffer_append_byte(out, value == TRUE ? MARSHAL_TRUE : MARSHAL_FALSE);
    } else if (is_small_int(value)) {
        marshal_put_int(out, small_int_value(value));
    } else if (type == &int_type) {
        marshal_put_long(out, int_view(value, &(IntView){0}));
    } else if (type == &float_type) {
        buffer_append_byte(out, is_binary ? MARSHAL_FLOAT : MARSHAL_FLOAT_TEXT);
        put_real(dumper, float_value(value));
    } else if (type == &complex_type) {
        buffer_append_byte(out, is_binary ? MARSHAL_COMPLEX : MARSHAL_COMPLEX_TEXT);
        put_real(dumper, AS(ComplexObject, value)->number.real);
        put_real(dumper, AS(ComplexObject, value)->number.imaginary);
    } else if (type == &str_type && str_text(value).length <= INT32_MAX) {
        put_str(dumper, AS(Str, value));
    } else if (is_bytes_like(value) && value_view_bytes(value, &view) && view.length <= INT32_MAX) {
        marshal_put_bytes(out, view_text(view));
    } else {
        return fail_with(&ValueError, "unmarshallable object");
    }
    return true;
}

static bool put_by_type(Dumper *dumper, Value value) {
    const Type *type = type_of(value);
    if (type == &tuple_type || type == &list_type)
        return put_sequence(dumper, type == &tuple_type ? MARSHAL_TUPLE : MARSHAL_LIST, value);
    if (type == &set_type || type == &frozenset_type)
        return put_set(dumper, type == &set_type ? MARSHAL_SET : MARSHAL_FROZENSET, value);
    if (type == &dict_type)
        return put_dict(dumper, value);
    return type == &code_type ? put_code(dumper, AS(CodeObject, value)) : put_scalar(dumper, value);
}

static bool put_value(Dumper *dumper, Value value) {
    if (dumper->depth == MARSHAL_DEPTH_LIMIT)
        return fail_with(&ValueError, "object too deeply nested to marshal");
    if (!stack_has_room(" while marshalling"))
        return false;
    bool is_numbered = dumper->version >= MARSHAL_HAS_REFERENCES && is_object(value) && !is_type(value);
    if (is_numbered) {
        Value address = small_int((int64_t)value_bits(value)), number = dict_lookup(dumper->numbers, address);
        if (number) {
            marshal_put_tagged(dumper->out, MARSHAL_REFERENCE, small_int_value(number));
            return true;
        }
        dict_store(dumper->numbers, address, small_int(dict_length(dumper->numbers)));
        list_append(dumper->kept, value);
    }
    size_t start = dumper->out->length;
    dumper->depth++;
    if (!put_by_type(dumper, value))
        return false;
    dumper->depth--;
    if (is_numbered)
        dumper->out->bytes[start] |= (char)MARSHAL_NUMBERED;
    return true;
}

Value marshal_dump(Value value, ptrdiff_t version, bool allows_code) {
    SCOPED_BUFFER(out);
    OWNED Value numbers = dict_new();
    OWNED Value kept = list_new();
    Dumper dumper = {&out, numbers, kept, version, allows_code, 0};
    return put_value(&dumper, value) ? bytes_from_buffer(&out) : RAISED;
}
