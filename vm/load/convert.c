/* The compiler's constants and code objects as runtime values, and back. */
#include "compile/compile.h"
#include "vm/containers/set.h"
#include "vm/load/code.h"
#include "vm/runtime.h"

/* A string that could be a name is interned, so that it is found by identity in namespaces. */
static Value str_constant(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (c != '_' && (unsigned)(c - '0') > 9 && (unsigned)((c | ' ') - 'a') > 25)
            return str_from_text(text);
    }
    return str_intern_text(text);
}

static Value tuple_constant(Unit *unit, ConstantList members, Value filename) {
    OWNED Value tuple = tuple_new(members.count);
    for (uint32_t i = 0; i < members.count; i++) {
        Value member = code_value_from_constant(unit, members.items[i], filename);
        if (member == RAISED)
            return RAISED;
        tuple_items(tuple)[i] = member;
    }
    return value_move(&tuple);
}

static Value frozenset_constant(Unit *unit, ConstantList members, Value filename) {
    OWNED Value tuple = tuple_constant(unit, members, filename);
    OWNED Value set = set_new(&frozenset_type);
    return tuple != RAISED && set_update(set, tuple) ? value_move(&set) : RAISED;
}

static Value names_tuple(NameList names) {
    Value tuple = tuple_new(names.count);
    for (uint32_t i = 0; i < names.count; i++)
        tuple_items(tuple)[i] = str_intern_text(name_text(names.items[i]));
    return tuple;
}

static Value code_constant(Unit *unit, Code *code, Value filename) {
    Value consts = tuple_constant(unit, code->consts, filename);
    if (consts == RAISED)
        return RAISED;
    if (!code->bytecode.code.length)
        code_assemble(&unit->arena, code);
    CodeObject *object = object_new(&code_type);
    *object = (CodeObject){
        .object = object->object,
        .name = str_intern_text(name_text(code->name)),
        .qualname = str_intern_text(name_text(code->qualname)),
        .filename = retain(filename),
        .consts = consts,
        .names = names_tuple(code->names),
        .varnames = names_tuple(code->varnames),
        .cellvars = names_tuple(code->cellvars),
        .freevars = names_tuple(code->freevars),
        .bytecode = bytes_from_text(code->bytecode.code),
        .line_table = bytes_from_text(code->bytecode.line_table),
        .exception_table = bytes_from_text(code->bytecode.exception_table),
        .first_line = code->firstlineno,
        .flags = code->flags,
        .stack_size = code->stacksize,
        .argument_count = code->argcount,
        .positional_only_count = code->posonlyargcount,
        .keyword_only_count = code->kwonlyargcount,
    };
    bool has_only_varnames = !code->cellvars.count && !code->freevars.count;
    object->slot_names =
        has_only_varnames ? retain(object->varnames) : names_tuple(code_slot_names(&unit->arena, code));
    return value_of(object);
}

Value code_value_from_constant(Unit *unit, const Constant *constant, Value filename) {
    if (!stack_has_room(" while loading a constant"))
        return RAISED;
    switch (constant->kind) {
    case CONSTANT_NONE:
        return NONE;
    case CONSTANT_BOOL:
        return bool_from(constant->truth);
    case CONSTANT_ELLIPSIS:
        return ELLIPSIS;
    case CONSTANT_INT:
        return int_from(constant->integer);
    case CONSTANT_BIG_INT:
        return int_from_mpz(constant->big);
    case CONSTANT_FLOAT:
        return float_from(constant->real);
    case CONSTANT_COMPLEX:
        return complex_from(constant->complex_number);
    case CONSTANT_STR:
        return str_constant(constant->text);
    case CONSTANT_BYTES:
        return bytes_from_text(constant->text);
    case CONSTANT_TUPLE:
        return tuple_constant(unit, constant->members, filename);
    case CONSTANT_FROZENSET:
        return frozenset_constant(unit, constant->members, filename);
    case CONSTANT_CODE:
        return code_constant(unit, constant->code, filename);
    }
    __builtin_unreachable();
}

Value code_from_unit(Unit *unit, Value filename) {
    return code_constant(unit, unit->code, filename);
}

static NameList name_list(Unit *unit, Value tuple) {
    NameList names = {0};
    for (ptrdiff_t i = 0; i < tuple_length(tuple); i++)
        LIST_PUSH(&unit->arena, &names, unit_name(unit, str_text(tuple_items(tuple)[i])));
    return names;
}

Code *code_object_outline(Unit *unit, const CodeObject *object) {
    Code *code = ARENA_NEW(&unit->arena, Code, 1);
    *code = (Code){
        .name = unit_name(unit, str_text(object->name)),
        .qualname = unit_name(unit, str_text(object->qualname)),
        .firstlineno = object->first_line,
        .argcount = object->argument_count,
        .posonlyargcount = object->positional_only_count,
        .kwonlyargcount = object->keyword_only_count,
        .stacksize = object->stack_size,
        .flags = object->flags,
        .names = name_list(unit, object->names),
        .varnames = name_list(unit, object->varnames),
        .cellvars = name_list(unit, object->cellvars),
        .freevars = name_list(unit, object->freevars),
        .bytecode = {bytes_text(object->bytecode), bytes_text(object->line_table),
                     bytes_text(object->exception_table)},
    };
    for (ptrdiff_t i = 0; i < tuple_length(object->consts); i++)
        LIST_PUSH(&unit->arena, &code->consts, &constant_none);
    return code;
}

void code_name_slots(CodeObject *object) {
    SCOPED_UNIT(unit);
    object->slot_names = names_tuple(code_slot_names(&unit.arena, code_object_outline(&unit, object)));
}
