/* code. */
#include "vm/load/code.h"

#include "compile/compile.h"
#include "vm/runtime.h"
#include "vm/translate/step.h"

#include <math.h>

static PositionReader open_positions(const CodeObject *code) {
    return positions_open(bytes_text(code->line_table), code->first_line);
}

Span code_position(const CodeObject *code, int32_t offset) {
    PositionReader reader = open_positions(code);
    return positions_at(&reader, offset);
}

void code_move_to_file(CodeObject *code, Value filename) {
    if (str_equal(code->filename, filename))
        return;
    for (ptrdiff_t i = 0; i < tuple_length(code->consts); i++) {
        Value inner = tuple_items(code->consts)[i];
        if (is_exact(inner, &code_type) && str_equal(AS(CodeObject, inner)->filename, code->filename))
            code_move_to_file(AS(CodeObject, inner), filename);
    }
    replace_taking(&code->filename, retain(filename));
}

/* The constructor's parameters, in its order. */
typedef enum {
    PART_ARGCOUNT,
    PART_POSONLYARGCOUNT,
    PART_KWONLYARGCOUNT,
    PART_NLOCALS,
    PART_STACKSIZE,
    PART_FLAGS,
    PART_CODE,
    PART_CONSTS,
    PART_NAMES,
    PART_VARNAMES,
    PART_FILENAME,
    PART_NAME,
    PART_QUALNAME,
    PART_FIRSTLINENO,
    PART_LINETABLE,
    PART_EXCEPTIONTABLE,
    PART_FREEVARS,
    PART_CELLVARS,
    PART_COUNT
} Part;

#define CODE_PARTS(PART)                                                                                     \
    PART("co_argcount"), PART("co_posonlyargcount"), PART("co_kwonlyargcount"), PART("co_nlocals"),          \
        PART("co_stacksize"), PART("co_flags"), PART("co_code"), PART("co_consts"), PART("co_names"),        \
        PART("co_varnames"), PART("co_filename"), PART("co_name"), PART("co_qualname"),                      \
        PART("co_firstlineno"), PART("co_linetable"), PART("co_exceptiontable"), PART("co_freevars"),        \
        PART("co_cellvars")

static Type *const part_types[PART_COUNT] = {
    &int_type,   &int_type,   &int_type,   &int_type,   &int_type,   &int_type,
    &bytes_type, &tuple_type, &tuple_type, &tuple_type, &str_type,   &str_type,
    &str_type,   &int_type,   &bytes_type, &bytes_type, &tuple_type, &tuple_type,
};

/* Borrowed. */
static void code_parts(const CodeObject *code, Value parts[PART_COUNT]) {
    const Value all[PART_COUNT] = {
        small_int(code->argument_count),
        small_int(code->positional_only_count),
        small_int(code->keyword_only_count),
        small_int(tuple_length(code->varnames)),
        small_int(code->stack_size),
        small_int(code->flags),
        code->bytecode,
        code->consts,
        code->names,
        code->varnames,
        code->filename,
        code->name,
        code->qualname,
        small_int(code->first_line),
        code->line_table,
        code->exception_table,
        code->freevars,
        code->cellvars,
    };
    memcpy(parts, all, sizeof all);
}

static bool check_part(Part part, Value value, int32_t *number) {
#define PART(name) name
    static const char *const names[] = {CODE_PARTS(PART)};
#undef PART
    if (!has_type(value, part_types[part]))
        return fail_with(&TypeError, "argument '%s' must be %s, not %T", names[part], part_types[part]->name,
                         value);
    int64_t wide = 0;
    if (part_types[part] == &int_type && (!int_to_int64(value, &wide) || wide > INT32_MAX))
        return fail_with(&OverflowError, "Python int too large to convert to C int");
    *number = (int32_t)wide;
    return wide >= 0 || fail_with(&ValueError, "%s must be a positive integer", names[part]);
}

static bool intern_names(Value *field, Value names) {
    *field = tuple_new(tuple_length(names));
    for (ptrdiff_t i = 0; i < tuple_length(names); i++) {
        if (!is_str(tuple_items(names)[i]))
            return fail_with(&TypeError, "name tuples must contain only strings, not '%T'",
                             tuple_items(names)[i]);
        tuple_items(*field)[i] = str_intern(tuple_items(names)[i]);
    }
    return true;
}

static Value code_from_parts(const Value parts[PART_COUNT]) {
    int32_t numbers[PART_COUNT];
    for (Part part = 0; part < PART_COUNT; part++) {
        if (!check_part(part, parts[part], &numbers[part]))
            return RAISED;
    }
    if (numbers[PART_NLOCALS] != tuple_length(parts[PART_VARNAMES]))
        return raise_error(&ValueError, "code: co_nlocals != len(co_varnames)");
    if (bytes_text(parts[PART_CODE]).length % CODE_UNIT_SIZE)
        return raise_error(&ValueError, "code: co_code is malformed");
    int64_t collectors = __builtin_popcount(numbers[PART_FLAGS] & (CODE_VARARGS | CODE_VARKEYWORDS));
    if (collectors + numbers[PART_ARGCOUNT] + numbers[PART_KWONLYARGCOUNT] > numbers[PART_NLOCALS])
        return raise_error(&ValueError, "code: co_varnames is too small");
    CodeObject *code = object_new(&code_type);
    OWNED Value result = value_of(code);
    *code = (CodeObject){
        .object = code->object,
        .name = retain(parts[PART_NAME]),
        .qualname = retain(parts[PART_QUALNAME]),
        .filename = retain(parts[PART_FILENAME]),
        .consts = retain(parts[PART_CONSTS]),
        .bytecode = retain(parts[PART_CODE]),
        .line_table = retain(parts[PART_LINETABLE]),
        .exception_table = retain(parts[PART_EXCEPTIONTABLE]),
        .first_line = numbers[PART_FIRSTLINENO],
        .flags = numbers[PART_FLAGS],
        .stack_size = numbers[PART_STACKSIZE],
        .argument_count = numbers[PART_ARGCOUNT],
        .positional_only_count = numbers[PART_POSONLYARGCOUNT],
        .keyword_only_count = numbers[PART_KWONLYARGCOUNT],
    };
    if (!intern_names(&code->names, parts[PART_NAMES]) ||
        !intern_names(&code->varnames, parts[PART_VARNAMES]) ||
        !intern_names(&code->cellvars, parts[PART_CELLVARS]) ||
        !intern_names(&code->freevars, parts[PART_FREEVARS]))
        return RAISED;
    code_name_slots(code);
    return value_move(&result);
}

static Value code_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    if (!native_check_no_keywords("code", call) ||
        !native_check_count("code", call->count, PART_FREEVARS, PART_COUNT))
        return RAISED;
    Value parts[PART_COUNT];
    for (Part part = 0; part < PART_COUNT; part++)
        parts[part] = part < call->count ? call->values[part] : value_of(&empty_tuple);
    return code_from_parts(parts);
}

#define PART(name) KEYWORD_OR(VALUE, name, ABSENT)
METHOD(CodeObject, replace, CODE_PARTS(PART)) {
    Value parts[PART_COUNT];
    code_parts(self, parts);
    for (Part part = 0; part < PART_COUNT; part++)
        parts[part] = args[part].value ? args[part].value : parts[part];
    return code_from_parts(parts);
}
#undef PART

/* Unlike ==, this keeps 1 from 1.0 and 0.0 from -0.0. */
static Answer same_part(Value left, Value right) {
    if (type_of(left) != type_of(right))
        return ANSWER_NO;
    if (is_float(left) && signbit(float_value(left)) != signbit(float_value(right)))
        return ANSWER_NO;
    if (!is_exact(left, &tuple_type))
        return values_equal(left, right);
    Answer same =
        stack_has_room(" in comparison") ? tuple_length(left) == tuple_length(right) : ANSWER_RAISED;
    for (ptrdiff_t i = 0; same == ANSWER_YES && i < tuple_length(left); i++)
        same = same_part(tuple_items(left)[i], tuple_items(right)[i]);
    return same;
}

/* What equality and hashing look at. */
static Value identity_of(Value code) {
    Value parts[PART_COUNT];
    code_parts(AS(CodeObject, code), parts);
    parts[PART_FILENAME] = parts[PART_QUALNAME] = parts[PART_STACKSIZE] = NONE;
    return tuple_from_values(parts, PART_COUNT);
}

static Value code_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &code_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    OWNED Value left = identity_of(self);
    OWNED Value right = identity_of(other);
    Answer same = same_part(left, right);
    return same == ANSWER_RAISED ? RAISED : bool_from(same == (relation == RELATION_EQ));
}

static Hash code_hash(Value self) {
    OWNED Value identity = identity_of(self);
    return value_hash(identity);
}

static Value code_repr(Value self) {
    const CodeObject *code = AS(CodeObject, self);
    return str_from_format("<code object %S at %p, file \"%S\", line %d>", code->name, (void *)code,
                           code->filename, code->first_line);
}

static void code_clear(Value self) {
    translation_free(AS(CodeObject, self)->translations[false]);
    translation_free(AS(CodeObject, self)->translations[true]);
    Value *fields = &AS(CodeObject, self)->name;
    while (fields <= &AS(CodeObject, self)->exception_table)
        release(*fields++);
}

static Value optional_int(int32_t number) {
    return number == NO_POSITION ? NONE : small_int(number);
}

static uint32_t bytecode_size(const CodeObject *code) {
    return bytes_text(code->bytecode).length;
}

METHOD(CodeObject, co_positions) {
    OWNED Value rows = list_new();
    PositionReader reader = open_positions(self);
    for (uint32_t offset = 0;
         offset < bytecode_size(self) && (reader.rest.length || offset < reader.end_offset);
         offset += CODE_UNIT_SIZE) {
        Span at = positions_at(&reader, offset);
        list_append_taking(rows, TUPLE_OF(optional_int(at.line), optional_int(at.end_line),
                                          optional_int(at.column), optional_int(at.end_column)));
    }
    return iter_open(rows);
}

METHOD(CodeObject, co_lines) {
    OWNED Value rows = list_new();
    PositionReader reader = open_positions(self);
    for (uint32_t start = 0, end = 0;
         start < bytecode_size(self) && (reader.rest.length || start < reader.end_offset); start = end) {
        int32_t line = positions_at(&reader, start).line;
        do
            end += CODE_UNIT_SIZE;
        while (end < bytecode_size(self) && positions_at(&reader, end).line == line);
        list_append_taking(rows, TUPLE_OF(small_int(start), small_int(end), optional_int(line)));
    }
    return iter_open(rows);
}

METHOD(CodeObject, _varname_from_oparg, NAMED(INDEX, "oparg")) {
    if ((size_t)args[0].index >= (size_t)tuple_length(self->slot_names))
        return raise_error(&IndexError, "tuple index out of range");
    return retain(tuple_items(self->slot_names)[args[0].index]);
}

#define NUMBER_GETTER(name, expression)                                                                      \
    static Value get_##name(Value self) {                                                                    \
        const CodeObject *code = AS(CodeObject, self);                                                       \
        return small_int(expression);                                                                        \
    }

NUMBER_GETTER(argcount, code->argument_count)
NUMBER_GETTER(posonlyargcount, code->positional_only_count)
NUMBER_GETTER(kwonlyargcount, code->keyword_only_count)
NUMBER_GETTER(nlocals, tuple_length(code->varnames))
NUMBER_GETTER(stacksize, code->stack_size)
NUMBER_GETTER(flags, code->flags)
NUMBER_GETTER(firstlineno, code->first_line)

static const Member code_members[] = {
    NATIVE(CodeObject, _varname_from_oparg),
    NATIVE(CodeObject, co_lines),
    NATIVE(CodeObject, co_positions),
    NATIVE(CodeObject, replace),
    NATIVE_AS("__replace__", CodeObject, replace),
    FIELD("_co_code_adaptive", CodeObject, bytecode),
    COMPUTED("co_argcount", get_argcount, NULL),
    FIELD("co_cellvars", CodeObject, cellvars),
    FIELD("co_code", CodeObject, bytecode),
    FIELD("co_consts", CodeObject, consts),
    FIELD("co_exceptiontable", CodeObject, exception_table),
    FIELD("co_filename", CodeObject, filename),
    COMPUTED("co_firstlineno", get_firstlineno, NULL),
    COMPUTED("co_flags", get_flags, NULL),
    FIELD("co_freevars", CodeObject, freevars),
    COMPUTED("co_kwonlyargcount", get_kwonlyargcount, NULL),
    FIELD("co_linetable", CodeObject, line_table),
    FIELD("co_name", CodeObject, name),
    FIELD("co_names", CodeObject, names),
    COMPUTED("co_nlocals", get_nlocals, NULL),
    COMPUTED("co_posonlyargcount", get_posonlyargcount, NULL),
    FIELD("co_qualname", CodeObject, qualname),
    COMPUTED("co_stacksize", get_stacksize, NULL),
    FIELD("co_varnames", CodeObject, varnames),
    {0},
};

/* The collector does not look inside code, so a frame's code outlasts any collection that clears the frame.
 */
BUILTIN_TYPE(code_type, "code", .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(CodeObject),
             .clear = code_clear, .members = code_members,
             .slots = {
                 .construct = code_construct, .repr = code_repr, .hash = code_hash, .compare = code_compare});
