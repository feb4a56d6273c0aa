/* Instructions on variables, namespaces and imports. */
#include "compile/compile.h"
#include "vm/load/import.h"
#include "vm/operations/general.h"

Value general_wrong_operand(const char *expected, Value found) {
    return raise_error(&SystemError, "bad bytecode: expected a %s, found %T", expected, found);
}

static Value raise_undefined(Value name) {
    return raise_name_error(&NameError, name, "name '%S' is not defined");
}

Value general_raise_unbound(const Frame *frame, uint32_t slot) {
    const CodeObject *code = frame_code(frame);
    Value name = tuple_items(code->slot_names)[slot];
    if (slot < tuple_length(code->slot_names) - tuple_length(code->freevars))
        return raise_error(&UnboundLocalError,
                           "cannot access local variable '%S' where it is not associated with a value", name);
    return raise_name_error(
        &NameError, name,
        "cannot access free variable '%S' where it is not associated with a value in enclosing scope");
}

static Value find_in(Value mapping, Value name) {
    return is_exact(mapping, &dict_type) ? retain(dict_lookup_name(mapping, name)) : item_find(mapping, name);
}

/* A module's code that is called as a function has its globals as its locals. */
static Value namespace_of(const Frame *frame) {
    if (frame->namespace)
        return frame->namespace;
    return frame_code(frame)->flags & CODE_OPTIMIZED ? raise_error(&SystemError, "no locals found")
                                                     : frame->function->globals;
}

/* `namespace` may be ABSENT. */
static Value load_through(const Frame *frame, Value namespace, Value name) {
    Value value = namespace ? find_in(namespace, name) : ABSENT;
    if (!value)
        value = find_in(frame->function->globals, name);
    if (!value)
        value = find_in(frame->function->builtins, name);
    if (!value)
        value = import_late_attribute(frame->function->globals, name);
    return value ? value : raise_undefined(name);
}

Value general_load_name(Frame *frame, Value name, bool in_namespace) {
    Value namespace = in_namespace ? namespace_of(frame) : ABSENT;
    return namespace == RAISED ? RAISED : load_through(frame, namespace, name);
}

bool general_store_name(Frame *frame, Value name, Value value, bool in_namespace) {
    Value namespace = in_namespace ? namespace_of(frame) : frame->function->globals;
    if (namespace == RAISED)
        return false;
    if (in_namespace && !is_exact(namespace, &dict_type))
        return item_set(namespace, name, value);
    dict_store_name(namespace, name, value);
    return true;
}

INSTRUCTION(MAKE_CELL) {
    Value *local = &frame->registers[step->argument];
    *local = cell_new_taking(*local);
    return NONE;
}

static Value unbind(Frame *frame, Value *variable, uint32_t slot) {
    if (!*variable)
        return general_raise_unbound(frame, slot);
    release(value_move(variable));
    return NONE;
}

INSTRUCTION(DELETE_FAST) {
    return unbind(frame, &frame->registers[step->argument], step->argument);
}

INSTRUCTION(DELETE_DEREF) {
    Value cell = frame->registers[step->argument];
    if (!is_exact(cell, &cell_type))
        return general_wrong_operand("cell", cell);
    return unbind(frame, &AS(Cell, cell)->contents, step->argument);
}

INSTRUCTION(DELETE_GLOBAL) {
    OWNED Value former = dict_pop(frame->function->globals, step->constant);
    return former ? none_or_raised(former != RAISED) : raise_undefined(step->constant);
}

INSTRUCTION(DELETE_NAME) {
    if (namespace_of(frame) == RAISED)
        return RAISED;
    if (item_set(namespace_of(frame), step->constant, ABSENT))
        return NONE;
    error_clear();
    return raise_undefined(step->constant);
}

INSTRUCTION(LOAD_LOCALS) {
    return retain(namespace_of(frame));
}

INSTRUCTION(LOAD_FROM_DICT_OR_DEREF) {
    Value value = find_in(inputs[0], tuple_items(frame_code(frame)->slot_names)[step->argument]);
    if (value)
        return value;
    Value cell = frame->registers[step->argument];
    if (!is_exact(cell, &cell_type))
        return general_wrong_operand("cell", cell);
    value = AS(Cell, cell)->contents;
    return value ? retain(value) : general_raise_unbound(frame, step->argument);
}

INSTRUCTION(LOAD_FROM_DICT_OR_GLOBALS) {
    return load_through(frame, inputs[0], step->constant);
}

INSTRUCTION(LOAD_BUILD_CLASS) {
    Value builder = find_in(frame->function->builtins, NAME("__build_class__"));
    return builder ? builder : raise_error(&NameError, "__build_class__ not found");
}

INSTRUCTION(SETUP_ANNOTATIONS) {
    if (namespace_of(frame) == RAISED)
        return RAISED;
    OWNED Value existing = find_in(namespace_of(frame), NAME("__annotations__"));
    if (existing)
        return none_or_raised(existing != RAISED);
    OWNED Value annotations = dict_new();
    return none_or_raised(item_set(namespace_of(frame), NAME("__annotations__"), annotations));
}

INSTRUCTION(IMPORT_NAME) {
    Value level = inputs[0], from_list = inputs[1], globals = frame->function->globals;
    OWNED Value importer = find_in(frame->function->builtins, NAME("__import__"));
    if (!importer || importer == RAISED)
        return importer ? RAISED : raise_error(&ImportError, "__import__ not found");
    Value locals = frame->namespace ? frame->namespace : NONE;
    return call_value(importer, ARGUMENTS(step->constant, globals, locals, from_list, level));
}

INSTRUCTION(IMPORT_FROM) {
    return import_from(inputs[0], step->constant);
}
