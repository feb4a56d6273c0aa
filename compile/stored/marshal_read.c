/* Reads marshal data, which may be damaged, as constants and code objects.
 *
 * The first fault fails the unit and empties the input. Every read after that gives a harmless value at once,
 * so the functions here need not check each other's results. */
#include "common/unicode.h"
#include "compile/stored/marshal.h"

#include <endian.h>

/* References let a few bytes stand for a value of any size or depth, so both are counted as if written out.
 */
enum { EXPANSION_ALLOWANCE = 1 << 28, EXPANSION_FACTOR = 64 };

typedef struct {
    const Constant *value; /* NULL while it is being read */
    uint64_t expanded_size;
    int height;
} Referent;

typedef struct {
    Unit *unit;
    Arena *arena;
    int minor;
    Text rest;
    size_t size;
    bool failed;
    LIST(Referent) referents;
    uint64_t expanded_size;
    int depth, deepest;
    Text file;
} Unmarshaller;

static const Constant *refuse(Unmarshaller *input, const char *expected) {
    if (!input->failed)
        unit_fail(input->unit, "ValueError", NO_SPAN, "bad marshal data at byte %zu: expected %s",
                  input->size - input->rest.length, expected);
    input->failed = true;
    input->rest.length = 0;
    return &constant_none;
}

static Text take(Unmarshaller *input, size_t length) {
    if (length > input->rest.length) {
        if (!input->failed)
            unit_fail(input->unit, "EOFError", NO_SPAN, "marshal data too short");
        input->failed = true;
        length = input->rest.length = 0;
    }
    Text taken = {input->rest.bytes, length};
    input->rest = (Text){taken.bytes + length, input->rest.length - length};
    input->expanded_size += length;
    return taken;
}

static uint64_t take_number(Unmarshaller *input, size_t size) {
    uint64_t value = 0;
    Text bytes = take(input, size);
    if (bytes.length)
        memcpy(&value, bytes.bytes, size);
    return le64toh(value);
}

static uint32_t take_count(Unmarshaller *input) {
    uint32_t count = take_number(input, 4);
    if (count <= INT32_MAX)
        return count;
    refuse(input, "a number that is not negative");
    return 0;
}

static double take_double(Unmarshaller *input) {
    uint64_t bits = take_number(input, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const Constant *take_long(Unmarshaller *input) {
    int64_t count = (int32_t)take_number(input, 4);
    Text digits = take(input, (count < 0 ? -count : count) * MARSHAL_DIGIT_SIZE);
    mpz_t value;
    mpz_init(value);
    mpz_import(value, digits.length / MARSHAL_DIGIT_SIZE, -1, MARSHAL_DIGIT_SIZE, -1, 1, digits.bytes);
    if (count < 0)
        mpz_neg(value, value);
    const Constant *constant = constant_big_int(input->arena, value);
    mpz_clear(value);
    return constant;
}

static const Constant *take_str(Unmarshaller *input, size_t length) {
    Text text = take(input, length);
    if (!utf8_validate(text, UTF8_WITH_SURROGATES, NULL))
        return refuse(input, "a string in UTF-8");
    return constant_str(input->arena, arena_copy_text(input->arena, text));
}

static const Constant *take_value(Unmarshaller *input);

static const Constant *take_members(Unmarshaller *input, ConstantKind kind, uint32_t count) {
    Constant *constant = ARENA_NEW(input->arena, Constant, 1);
    constant->kind = kind;
    for (uint32_t i = 0; i < count && !input->failed; i++)
        LIST_PUSH(input->arena, &constant->members, take_value(input));
    return constant;
}

static const Constant *require(Unmarshaller *input, const Constant *value, ConstantKind kind) {
    static const Constant empty_text = {.text = {"", 0}}, empty_tuple;
    if (value->kind == kind)
        return value;
    refuse(input, kind == CONSTANT_TUPLE ? "a tuple" : kind == CONSTANT_STR ? "a string" : "bytes");
    return kind == CONSTANT_TUPLE ? &empty_tuple : &empty_text;
}

static const Constant *take_kind(Unmarshaller *input, ConstantKind kind) {
    return require(input, take_value(input), kind);
}

static const Name *as_name(Unmarshaller *input, const Constant *value) {
    return unit_name(input->unit, require(input, value, CONSTANT_STR)->text);
}

static NameList take_names(Unmarshaller *input) {
    ConstantList members = take_kind(input, CONSTANT_TUPLE)->members;
    NameList names = {0};
    FOR_EACH (member, members)
        LIST_PUSH(input->arena, &names, as_name(input, *member));
    return names;
}

/* From 3.11 on, the three lists of variables are stored as one, with each slot's kind. */
static void take_slots(Unmarshaller *input, Code *code) {
    NameList slots = take_names(input);
    Text kinds = take_kind(input, CONSTANT_BYTES)->text;
    for (uint32_t i = 0; i < slots.count && i < kinds.length; i++) {
        if (kinds.bytes[i] & SLOT_LOCAL)
            LIST_PUSH(input->arena, &code->varnames, slots.items[i]);
        if (kinds.bytes[i] & SLOT_CELL)
            LIST_PUSH(input->arena, &code->cellvars, slots.items[i]);
        if (kinds.bytes[i] & SLOT_FREE)
            LIST_PUSH(input->arena, &code->freevars, slots.items[i]);
    }
    NameList derived = code_slot_names(input->arena, code);
    if (kinds.length != slots.count || derived.count != slots.count ||
        (slots.count && memcmp(derived.items, slots.items, slots.count * sizeof *slots.items) != 0))
        refuse(input, "a kind for each slot: local, then cell, then free variables");
}

static const Constant *take_code(Unmarshaller *input) {
    bool is_old = input->minor < 11;
    Code *code = ARENA_NEW(input->arena, Code, 1);
    code->argcount = take_count(input);
    code->posonlyargcount = input->minor < 8 ? 0 : take_count(input);
    code->kwonlyargcount = take_count(input);
    if (is_old)
        take_count(input); /* the number of varnames */
    code->stacksize = take_count(input);
    code->flags = take_count(input);
    code->bytecode.code = take_kind(input, CONSTANT_BYTES)->text;
    code->consts = take_kind(input, CONSTANT_TUPLE)->members;
    code->names = take_names(input);
    if (is_old) {
        code->varnames = take_names(input);
        code->freevars = take_names(input);
        code->cellvars = take_names(input);
    } else {
        take_slots(input, code);
    }
    input->file = take_kind(input, CONSTANT_STR)->text;
    code->name = as_name(input, take_value(input));
    code->qualname = is_old ? code->name : as_name(input, take_value(input));
    code->firstlineno = (int32_t)take_count(input);
    code->bytecode.line_table = take_kind(input, CONSTANT_BYTES)->text;
    if (!is_old)
        code->bytecode.exception_table = take_kind(input, CONSTANT_BYTES)->text;
    return constant_code(input->arena, code);
}

static const Constant *take_reference(Unmarshaller *input) {
    uint32_t number = take_count(input);
    if (number >= input->referents.count || !input->referents.items[number].value)
        return refuse(input, "a reference to an earlier value");
    Referent referent = input->referents.items[number];
    input->expanded_size += referent.expanded_size;
    input->deepest = MAX(input->deepest, input->depth + referent.height);
    if (input->expanded_size > EXPANSION_ALLOWANCE + EXPANSION_FACTOR * (uint64_t)input->size)
        return refuse(input, "references that stand for less than 256 MB plus 64 times the file's size");
    return referent.value;
}

static const Constant *take_by_type(Unmarshaller *input, MarshalType type) {
    switch (type) {
    case MARSHAL_NONE:
        return &constant_none;
    case MARSHAL_FALSE:
    case MARSHAL_TRUE:
        return constant_bool(type == MARSHAL_TRUE);
    case MARSHAL_ELLIPSIS:
        return &constant_ellipsis;
    case MARSHAL_INT:
        return constant_int(input->arena, (int32_t)take_number(input, 4));
    case MARSHAL_LONG:
        return take_long(input);
    case MARSHAL_FLOAT:
        return constant_float(input->arena, take_double(input));
    case MARSHAL_COMPLEX: {
        double real = take_double(input);
        return constant_complex(input->arena, (Complex){real, take_double(input)});
    }
    case MARSHAL_BYTES:
        return constant_bytes(input->arena, arena_copy_text(input->arena, take(input, take_count(input))));
    case MARSHAL_STR:
    case MARSHAL_STR_INTERNED:
    case MARSHAL_ASCII:
    case MARSHAL_ASCII_INTERNED:
        return take_str(input, take_count(input));
    case MARSHAL_SHORT_ASCII:
    case MARSHAL_SHORT_ASCII_INTERNED:
        return take_str(input, take_number(input, 1));
    case MARSHAL_TUPLE:
        return take_members(input, CONSTANT_TUPLE, take_count(input));
    case MARSHAL_SHORT_TUPLE:
        return take_members(input, CONSTANT_TUPLE, take_number(input, 1));
    case MARSHAL_FROZENSET:
        return take_members(input, CONSTANT_FROZENSET, take_count(input));
    case MARSHAL_CODE:
        return take_code(input);
    case MARSHAL_REFERENCE:
        return take_reference(input);
    default:
        if (type == MARSHAL_SLICE && input->minor > PYTHON_MINOR)
            return take_members(input, CONSTANT_SLICE, 3);
        return refuse(input, "the type of a constant");
    }
}

static const Constant *take_value(Unmarshaller *input) {
    uint64_t size_before = input->expanded_size;
    int deepest_before = input->deepest;
    uint32_t type = take_number(input, 1), number = input->referents.count;
    if (type & MARSHAL_NUMBERED)
        LIST_PUSH(input->arena, &input->referents, (Referent){0});

    input->deepest = ++input->depth;
    const Constant *value =
        input->depth > MARSHAL_DEPTH_LIMIT ? NULL : take_by_type(input, type & ~MARSHAL_NUMBERED);
    if (input->deepest > MARSHAL_DEPTH_LIMIT)
        value = refuse(input, "at most 2000 levels of nesting");
    if (type & MARSHAL_NUMBERED)
        input->referents.items[number] =
            (Referent){value, input->expanded_size - size_before, input->deepest - input->depth};
    input->depth--;
    input->deepest = MAX(input->deepest, deepest_before);
    return value;
}

const Constant *marshal_read(Unit *unit, Text *bytes, int minor, Text *file) {
    Unmarshaller input = {
        .unit = unit, .arena = &unit->arena, .minor = minor, .rest = *bytes, .size = bytes->length};
    const Constant *value = take_value(&input);
    *bytes = input.rest;
    *file = input.file;
    return input.failed ? NULL : value;
}
