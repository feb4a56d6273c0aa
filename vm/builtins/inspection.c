/* The builtin functions that ask about objects and namespaces. */
#include "vm/builtins/builtins.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

FUNCTION(Builtin, ascii, POSITIONAL(VALUE, "obj")) {
    return value_ascii(args[0].value);
}

FUNCTION(Builtin, repr, POSITIONAL(VALUE, "obj")) {
    return value_repr(args[0].value);
}

FUNCTION(Builtin, callable, POSITIONAL(VALUE, "obj")) {
    return bool_from(type_of(args[0].value)->slots.call);
}

FUNCTION(Builtin, hash, POSITIONAL(VALUE, "obj")) {
    Hash hash = value_hash(args[0].value);
    return hash == HASH_RAISED ? RAISED : int_from(hash);
}

/* An object's address. The bits of any other value are no such address, and differ from each other's. */
FUNCTION(Builtin, id, POSITIONAL(VALUE, "obj")) {
    Value value = args[0].value;
    return int_from_wide(is_object(value) ? (uintptr_t)object_of(value) : value_bits(value));
}

FUNCTION(Builtin, isinstance, POSITIONAL(VALUE, "obj"), POSITIONAL(VALUE, "class_or_tuple")) {
    return bool_from_answer(value_is_instance(args[0].value, args[1].value));
}

FUNCTION(Builtin, issubclass, POSITIONAL(VALUE, "cls"), POSITIONAL(VALUE, "class_or_tuple")) {
    return bool_from_answer(value_is_subclass(args[0].value, args[1].value));
}

FUNCTION(Builtin, getattr, POSITIONAL(VALUE, "object"), POSITIONAL(VALUE, "name"),
         POSITIONAL_OR(VALUE, "default", ABSENT)) {
    OWNED Value name = attribute_name(args[1].value);
    if (name == RAISED)
        return RAISED;
    Value value = (args[2].value ? attribute_find : attribute_get)(args[0].value, name);
    return value ? value : retain(args[2].value);
}

FUNCTION(Builtin, hasattr, POSITIONAL(VALUE, "obj"), POSITIONAL(VALUE, "name")) {
    OWNED Value name = attribute_name(args[1].value);
    OWNED Value value = name == RAISED ? RAISED : attribute_find(args[0].value, name);
    return value == RAISED ? RAISED : bool_from(value);
}

static Value set_by_name(Value object, Value given_name, Value value) {
    OWNED Value name = attribute_name(given_name);
    return none_or_raised(name != RAISED && attribute_set(object, name, value));
}

FUNCTION(Builtin, setattr, POSITIONAL(VALUE, "obj"), POSITIONAL(VALUE, "name"), POSITIONAL(VALUE, "value")) {
    return set_by_name(args[0].value, args[1].value, args[2].value);
}

FUNCTION(Builtin, delattr, POSITIONAL(VALUE, "obj"), POSITIONAL(VALUE, "name")) {
    return set_by_name(args[0].value, args[1].value, ABSENT);
}

static Value raise_no_frame(void) {
    return raise_error(&SystemError, "frame does not exist");
}

static Value current_locals(void) {
    return vm.frame ? frame_locals(vm.frame) : raise_no_frame();
}

FUNCTION(Builtin, globals) {
    return vm.frame ? retain(frame_function(vm.frame)->globals) : raise_no_frame();
}

FUNCTION(Builtin, locals) {
    return current_locals();
}

FUNCTION(Builtin, vars, POSITIONAL_OR(VALUE, "object", ABSENT)) {
    Value namespace = args[0].value ? attribute_find(args[0].value, NAME("__dict__")) : current_locals();
    return namespace ? namespace : raise_error(&TypeError, "vars() argument must have __dict__ attribute");
}

static Value local_names(void) {
    OWNED Value locals = current_locals();
    return locals == RAISED ? RAISED : call_method(locals, NAME("keys"), NO_ARGUMENTS);
}

FUNCTION(Builtin, dir, POSITIONAL_OR(VALUE, "object", ABSENT)) {
    OWNED Value names =
        args[0].value ? attribute_call_special(args[0].value, NAME("__dir__"), NO_ARGUMENTS) : local_names();
    if (!names)
        return raise_error(&TypeError, "object does not provide __dir__");
    OWNED Value list = names == RAISED ? RAISED : list_from_iterable(names);
    return list != RAISED && list_sort(list, NONE, false) ? value_move(&list) : RAISED;
}

const Member inspection_functions[] = {
    NATIVE(Builtin, ascii),      NATIVE(Builtin, callable),
    NATIVE(Builtin, delattr),    NATIVE(Builtin, dir),
    NATIVE(Builtin, getattr),    NATIVE(Builtin, globals),
    NATIVE(Builtin, hasattr),    NATIVE(Builtin, hash),
    NATIVE(Builtin, id),         NATIVE(Builtin, isinstance),
    NATIVE(Builtin, issubclass), NATIVE(Builtin, locals),
    NATIVE(Builtin, repr),       NATIVE(Builtin, setattr),
    NATIVE(Builtin, vars),       {0},
};
