/* Reads marshal data, which may be damaged, as values. Code is verified when it first runs.
 *
 * Once something is raised, every read gives nothing and every value is RAISED, so few need a check. */
#include "compile/stored/marshal.h"
#include "vm/containers/set.h"
#include "vm/load/code.h"
#include "vm/marshal/marshal.h"
#include "vm/runtime.h"

typedef struct {
    Text rest;
    Value file, chunk; /* a file's latest bytes */
    Value referents;   /* a list, with None for an immutable value that is still being read */
    bool allows_code;
    int depth;
} Loader;

enum { UNNUMBERED = -1 };

static Value refuse(const char *reason) {
    return vm.raised ? RAISED : raise_error(&ValueError, "bad marshal data (%s)", reason);
}

static void read_chunk(Loader *loader, size_t length) {
    replace_taking(&loader->chunk,
                   call_method(loader->file, NAME("read"), ARGUMENTS(small_int((int64_t)length))));
    if (loader->chunk == RAISED)
        return;
    if (!is_bytes(loader->chunk))
        raise_error(&TypeError, "file.read() returned not bytes but %T", loader->chunk);
    else if ((loader->rest = bytes_text(loader->chunk)).length > length)
        raise_error(&ValueError, "read() returned too much data: %zu bytes requested, %zu returned", length,
                    loader->rest.length);
}

static Text take_or_fail(Loader *loader, size_t length, const char *complaint) {
    if (loader->file && !vm.raised)
        read_chunk(loader, length);
    if (!vm.raised && length > loader->rest.length)
        raise_error(&EOFError, "%s", complaint);
    if (vm.raised)
        return TEXT("");
    loader->rest = (Text){loader->rest.bytes + length, loader->rest.length - length};
    return (Text){loader->rest.bytes - length, length};
}

static Text take(Loader *loader, size_t length) {
    return take_or_fail(loader, length,
                        loader->file ? "EOF read where not expected" : "marshal data too short");
}

static uint8_t take_byte(Loader *loader) {
    return take_or_fail(loader, 1, "EOF read where object expected").bytes[0];
}

static int32_t take_int32(Loader *loader) {
    int32_t number = 0;
    Text bytes = take(loader, sizeof number);
    memcpy(&number, bytes.bytes, bytes.length);
    return number;
}

static size_t take_count(Loader *loader) {
    int32_t count = take_int32(loader);
    if (count < 0)
        refuse("size out of range");
    return MAX(count, 0);
}

static double take_real(Loader *loader, bool is_binary) {
    double number = 0;
    Text bytes = take(loader, is_binary ? sizeof number : take_byte(loader));
    if (is_binary || vm.raised) {
        memcpy(&number, bytes.bytes, bytes.length);
        return number;
    }
    OWNED Value text = str_from_system(bytes);
    OWNED Value real = float_parse(text);
    return real == RAISED ? 0 : float_value(real);
}

static Value take_long(Loader *loader) {
    int64_t count = take_int32(loader);
    Text digits = take(loader, (count < 0 ? -count : count) * MARSHAL_DIGIT_SIZE);
    for (size_t i = 1; i < digits.length; i += MARSHAL_DIGIT_SIZE) {
        if ((uint8_t)digits.bytes[i] > INT8_MAX)
            return refuse("digit out of range in long");
    }
    if (digits.length && !digits.bytes[digits.length - 1] && !digits.bytes[digits.length - 2])
        return refuse("unnormalized long data");
    SCOPED_MPZ(number);
    mpz_import(number, digits.length / MARSHAL_DIGIT_SIZE, -1, MARSHAL_DIGIT_SIZE, -1, 1, digits.bytes);
    if (count < 0)
        mpz_neg(number, number);
    return int_from_mpz(number);
}

static Value take_str(Loader *loader, size_t length, bool interned) {
    OWNED Value str = str_decode(take(loader, length), NULL, "surrogatepass");
    return interned && str != RAISED ? str_intern(str) : value_move(&str);
}

static Value take_value_or_end(Loader *loader);

static Value take_value(Loader *loader) {
    Value value = take_value_or_end(loader);
    return value ? value : raise_error(&TypeError, "NULL object in marshal data");
}

/* A mutable container can be referred to from inside itself. */
static Value register_referent(const Loader *loader, ptrdiff_t number, Value value) {
    if (number != UNNUMBERED && value != RAISED && value)
        replace_taking(&AS(List, loader->referents)->items[number], retain(value));
    return value;
}

static Value take_items(Loader *loader, size_t count, Value list) {
    for (Value item; count-- && (item = take_value(loader)) != RAISED;)
        list_append_taking(list, item);
    return list;
}

static Value take_tuple(Loader *loader, size_t count) {
    OWNED Value items = take_items(loader, count, list_new());
    return tuple_from_values(AS(List, items)->items, AS(List, items)->length);
}

static Value take_set(Loader *loader, Value set) {
    OWNED Value members = take_tuple(loader, take_count(loader));
    if (!vm.raised)
        set_update(set, members);
    return set;
}

static Value take_dict(Loader *loader, Value dict) {
    for (;;) {
        OWNED Value key = take_value_or_end(loader);
        OWNED Value value = key ? take_value_or_end(loader) : ABSENT;
        if (!value || value == RAISED || !dict_store(dict, key, value))
            return dict;
    }
}

static Value slots_of_kind(Value names, Value kinds, SlotKind kind) {
    OWNED Value chosen = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(names); i++) {
        if (bytes_text(kinds).bytes[i] & kind)
            list_append(chosen, tuple_items(names)[i]);
    }
    return tuple_from_iterable(chosen);
}

static Value take_code(Loader *loader) {
    enum {
        ARGUMENT_COUNT,
        POSITIONAL_ONLY,
        KEYWORD_ONLY,
        STACK_SIZE,
        FLAGS,
        BYTECODE,
        CONSTS,
        NAMES,
        SLOTS,
        KINDS,
        FILENAME,
        CODE_NAME,
        QUALNAME,
        FIRST_LINE,
        LINE_TABLE,
        EXCEPTION_TABLE,
        FIELD_COUNT
    };
    if (!loader->allows_code)
        return raise_error(&ValueError, "unmarshalling code objects is disallowed");
    OWNED Value holder = tuple_new(FIELD_COUNT);
    Value *fields = tuple_items(holder);
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] = i < BYTECODE || i == FIRST_LINE ? small_int(take_int32(loader)) : take_value(loader);
    if (vm.raised || !is_tuple(fields[SLOTS]) || !is_bytes(fields[KINDS]) ||
        bytes_text(fields[KINDS]).length != (size_t)tuple_length(fields[SLOTS]))
        return refuse("variables of a code object");
    OWNED Value locals = slots_of_kind(fields[SLOTS], fields[KINDS], SLOT_LOCAL);
    OWNED Value cells = slots_of_kind(fields[SLOTS], fields[KINDS], SLOT_CELL);
    OWNED Value frees = slots_of_kind(fields[SLOTS], fields[KINDS], SLOT_FREE);
    return call_value(value_of(&code_type),
                      ARGUMENTS(fields[ARGUMENT_COUNT], fields[POSITIONAL_ONLY], fields[KEYWORD_ONLY],
                                small_int(tuple_length(locals)), fields[STACK_SIZE], fields[FLAGS],
                                fields[BYTECODE], fields[CONSTS], fields[NAMES], locals, fields[FILENAME],
                                fields[CODE_NAME], fields[QUALNAME], fields[FIRST_LINE], fields[LINE_TABLE],
                                fields[EXCEPTION_TABLE], frees, cells));
}

static Value take_reference(Loader *loader) {
    size_t number = take_count(loader);
    const List *referents = AS(List, loader->referents);
    bool is_known = number < (size_t)referents->length && referents->items[number] != NONE;
    return is_known ? retain(referents->items[number]) : refuse("invalid reference");
}

/* What it gives while something is raised is incomplete, but owned all the same. */
static Value take_by_type(Loader *loader, MarshalType type, ptrdiff_t number) {
    switch (type) {
    case MARSHAL_END:
        return ABSENT;
    case MARSHAL_NONE:
        return NONE;
    case MARSHAL_FALSE:
    case MARSHAL_TRUE:
        return bool_from(type == MARSHAL_TRUE);
    case MARSHAL_ELLIPSIS:
        return ELLIPSIS;
    case MARSHAL_STOP_ITERATION:
        return retain_object(&StopIteration);
    case MARSHAL_INT:
        return small_int(take_int32(loader));
    case MARSHAL_LONG:
        return take_long(loader);
    case MARSHAL_FLOAT:
    case MARSHAL_FLOAT_TEXT:
        return float_from(take_real(loader, type == MARSHAL_FLOAT));
    case MARSHAL_COMPLEX:
    case MARSHAL_COMPLEX_TEXT: {
        double real = take_real(loader, type == MARSHAL_COMPLEX);
        return complex_from((Complex){real, take_real(loader, type == MARSHAL_COMPLEX)});
    }
    case MARSHAL_BYTES:
        return bytes_from_text(take(loader, take_count(loader)));
    case MARSHAL_STR:
    case MARSHAL_ASCII:
        return take_str(loader, take_count(loader), false);
    case MARSHAL_STR_INTERNED:
    case MARSHAL_ASCII_INTERNED:
        return take_str(loader, take_count(loader), true);
    case MARSHAL_SHORT_ASCII:
    case MARSHAL_SHORT_ASCII_INTERNED:
        return take_str(loader, take_byte(loader), type == MARSHAL_SHORT_ASCII_INTERNED);
    case MARSHAL_TUPLE:
        return take_tuple(loader, take_count(loader));
    case MARSHAL_SHORT_TUPLE:
        return take_tuple(loader, take_byte(loader));
    case MARSHAL_LIST:
        return take_items(loader, take_count(loader), register_referent(loader, number, list_new()));
    case MARSHAL_DICT:
        return take_dict(loader, register_referent(loader, number, dict_new()));
    case MARSHAL_SET:
        return take_set(loader, register_referent(loader, number, set_new(&set_type)));
    case MARSHAL_FROZENSET:
        return take_set(loader, set_new(&frozenset_type));
    case MARSHAL_CODE:
        return take_code(loader);
    case MARSHAL_REFERENCE:
        return take_reference(loader);
    default:
        return refuse("unknown type code");
    }
}

/* ABSENT for the mark that ends a dict. */
static Value take_value_or_end(Loader *loader) {
    uint8_t type = take_byte(loader);
    if (vm.raised || !stack_has_room(" while unmarshalling"))
        return RAISED;
    if (loader->depth == MARSHAL_DEPTH_LIMIT)
        return raise_error(&ValueError, "recursion limit exceeded");
    ptrdiff_t number = type & MARSHAL_NUMBERED ? AS(List, loader->referents)->length : UNNUMBERED;
    if (number != UNNUMBERED)
        list_append(loader->referents, NONE);
    loader->depth++;
    OWNED Value value = take_by_type(loader, type & ~MARSHAL_NUMBERED, number);
    loader->depth--;
    return vm.raised ? RAISED : register_referent(loader, number, value_move(&value));
}

Value marshal_load(Value file, Text bytes, bool allows_code) {
    OWNED Value referents = list_new();
    Loader loader = {.rest = bytes, .file = file, .referents = referents, .allows_code = allows_code};
    Value value = take_value(&loader);
    release(loader.chunk);
    return value;
}
