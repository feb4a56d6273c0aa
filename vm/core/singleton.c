/* The types of None, NotImplemented and Ellipsis. */
#include "common/number.h"
#include "vm/runtime.h"

static Value construct_singleton(Value singleton, const char *name, const Arguments *call) {
    if (call->count || call->keywords)
        return raise_error(&TypeError, "%s takes no arguments", name);
    return singleton;
}

static Value none_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    return construct_singleton(NONE, "NoneType", call);
}

static Value not_implemented_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    return construct_singleton(NOT_IMPLEMENTED, "NotImplementedType", call);
}

static Value ellipsis_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    return construct_singleton(ELLIPSIS, "EllipsisType", call);
}

static Value singleton_repr(Value self) {
    return retain(self == NONE ? NAME("None") : self == ELLIPSIS ? NAME("Ellipsis") : NAME("NotImplemented"));
}

static Hash none_hash(Value self MAYBE_UNUSED) {
    return HASH_OF_NONE;
}

static Answer none_truth(Value self MAYBE_UNUSED) {
    return ANSWER_NO;
}

static Answer not_implemented_truth(Value self MAYBE_UNUSED) {
    bool allowed = error_warn(&DeprecationWarning, "NotImplemented should not be used in a boolean context");
    return allowed ? ANSWER_YES : ANSWER_RAISED;
}

VALUE_METHOD(Singleton, __reduce__) {
    return singleton_repr(self);
}

static const Member named_singleton_members[] = {NATIVE(Singleton, __reduce__), {0}};

BUILTIN_TYPE(
    none_type, "NoneType", .doc = "The type of the None singleton.",
    .slots = {.construct = none_construct, .repr = singleton_repr, .hash = none_hash, .truth = none_truth});

BUILTIN_TYPE(not_implemented_type, "NotImplementedType", .members = named_singleton_members,
             .slots = {.construct = not_implemented_construct,
                       .repr = singleton_repr,
                       .truth = not_implemented_truth});

BUILTIN_TYPE(ellipsis_type, "ellipsis", .members = named_singleton_members,
             .slots = {.construct = ellipsis_construct, .repr = singleton_repr});

/* Hand-written bytecode can pass an unbound value anywhere, so the signals have a type that does nothing. */
BUILTIN_TYPE(unbound_type, "unbound", .size = sizeof(Object));

Type *const singleton_types[8] = {&unbound_type, &unbound_type, &unbound_type,         &none_type,
                                  &bool_type,    &bool_type,    &not_implemented_type, &ellipsis_type};
