/* Bound methods, classmethod and staticmethod. */
#include "vm/classes/descriptor.h"
#include "vm/load/import.h"
#include "vm/runtime.h"

Value bound_method_new(Value function, Value self) {
    BoundMethod *method = object_allocate(&bound_method_type.shape, sizeof *method, true);
    method->function = retain(function);
    method->self = retain(self);
    return value_of(method);
}

CONSTRUCTOR(BoundMethod, "method", POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "instance")) {
    if (!type_of(args[0].value)->slots.call)
        return raise_error(&TypeError, "first argument must be callable");
    if (args[1].value == NONE)
        return raise_error(&TypeError, "instance must not be None");
    return bound_method_new(args[0].value, args[1].value);
}

static Value bound_call(Value self, const Arguments *call) {
    if (!stack_has_room(" while calling a Python object"))
        return RAISED;
    return call_with_self(AS(BoundMethod, self)->function, AS(BoundMethod, self)->self, call);
}

static Value bound_get_attribute(Value self, Value name) {
    Value found = type_lookup(&bound_method_type, name);
    return found ? descriptor_bind(found, self, &bound_method_type)
                 : attribute_get(AS(BoundMethod, self)->function, name);
}

static Value bound_repr(Value self) {
    const BoundMethod *method = AS(BoundMethod, self);
    OWNED Value name = attribute_find(method->function, NAME("__qualname__"));
    if (!name)
        name = attribute_find(method->function, NAME("__name__"));
    if (name == RAISED)
        return RAISED;
    return str_from_format("<bound method %S of %R>", is_str(name) ? name : NAME("?"), method->self);
}

static Value bound_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &bound_method_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    const BoundMethod *left = AS(BoundMethod, self);
    const BoundMethod *right = AS(BoundMethod, other);
    Answer equal = values_equal(left->function, right->function);
    return equal == ANSWER_RAISED
               ? RAISED
               : bool_from((equal && left->self == right->self) == (relation == RELATION_EQ));
}

static Hash bound_hash(Value self) {
    Hash hash = value_hash(AS(BoundMethod, self)->function);
    return hash == HASH_RAISED ? hash : (hash ^ value_identity_hash(AS(BoundMethod, self)->self)) & INT64_MAX;
}

static Value stay_bound(Value self, Value instance MAYBE_UNUSED, Value owner MAYBE_UNUSED) {
    return retain(self);
}

static Value bound_get_doc(Value self) {
    return attribute_get(AS(BoundMethod, self)->function, NAME("__doc__"));
}

METHOD(BoundMethod, __reduce__) {
    Value arguments = TUPLE_TAKING(retain(self->self), attribute_get(self->function, NAME("__name__")));
    return arguments == RAISED ? RAISED : TUPLE_TAKING(import_attribute("builtins", "getattr"), arguments);
}

static const Member bound_members[] = {
    FIELD("__func__", BoundMethod, function),
    FIELD("__self__", BoundMethod, self),
    COMPUTED("__doc__", bound_get_doc, NULL),
    NATIVE(BoundMethod, __reduce__),
    {0},
};

BUILTIN_TYPE(bound_method_type, "method", .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(BoundMethod),
             .references = REFERENCES(BoundMethod, function, self), .members = bound_members,
             .slots = {.construct = BoundMethod_construct,
                       .call = bound_call,
                       .repr = bound_repr,
                       .hash = bound_hash,
                       .compare = bound_compare,
                       .get_attribute = bound_get_attribute,
                       .descriptor_get = stay_bound});

static Value wrap(Type *type, Value function) {
    MethodWrapper *wrapper = object_new(type);
    wrapper->function = retain(function);
    return value_of(wrapper);
}

Value classmethod_new(Value function) {
    return wrap(&classmethod_type, function);
}

Value staticmethod_new(Value function) {
    return wrap(&staticmethod_type, function);
}

static Value wrapper_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return wrap(AS(Type, type), NONE);
}

static Value wrapper_initialize(Value self, const Arguments *call) {
    const char *name = type_builtin_base(type_of(self))->name;
    if (!native_check_no_keywords(name, call) || !native_check_count(name, call->count, 1, 1))
        return RAISED;
    Value function = call->values[0];
    /* A cache may have looked through this wrapper to its function. */
    OWNED Value old = AS(MethodWrapper, self)->function;
    AS(MethodWrapper, self)->function = retain(function);
    if (old != NONE)
        type_modified(&object_type);
    Value copied[] = {NAME("__module__"), NAME("__name__"), NAME("__qualname__"), NAME("__doc__"),
                      NAME("__annotations__")};
    for (size_t i = 0; i < COUNT_OF(copied); i++) {
        OWNED Value value = attribute_find(function, copied[i]);
        if (value == RAISED || (value && !attribute_set(self, copied[i], value)))
            return RAISED;
    }
    return NONE;
}

static Value wrapper_repr(Value self) {
    OWNED Value function = retain(AS(MethodWrapper, self)->function);
    return str_from_format("<%s(%R)>", type_builtin_base(type_of(self))->name, function);
}

static Value wrapper_is_abstract(Value self) {
    OWNED Value function = retain(AS(MethodWrapper, self)->function);
    return bool_from_answer(descriptor_is_abstract(function));
}

static Value classmethod_bind(Value self, Value instance, Value owner) {
    return bound_method_new(AS(MethodWrapper, self)->function, owner ? owner : value_of(type_of(instance)));
}

static Value staticmethod_bind(Value self, Value instance MAYBE_UNUSED, Value owner MAYBE_UNUSED) {
    return retain(AS(MethodWrapper, self)->function);
}

static Value staticmethod_call(Value self, const Arguments *call) {
    OWNED Value function = retain(AS(MethodWrapper, self)->function);
    return stack_has_room(" while calling a Python object") ? call_value(function, call) : RAISED;
}

static const Member wrapper_members[] = {
    FIELD("__func__", MethodWrapper, function),
    FIELD("__wrapped__", MethodWrapper, function),
    COMPUTED("__isabstractmethod__", wrapper_is_abstract, NULL),
    MORE_MEMBERS(instance_dict_members),
    {0},
};

#define WRAPPER_LAYOUT                                                                                       \
    .flags = TYPE_SUBCLASSABLE, .size = sizeof(MethodWrapper),                                               \
    .attributes_offset = offsetof(MethodWrapper, dict),                                                      \
    .references = REFERENCES(MethodWrapper, function, dict), .members = wrapper_members

BUILTIN_TYPE(classmethod_type, "classmethod", WRAPPER_LAYOUT,
             .slots = {.construct = wrapper_construct,
                       .initialize = wrapper_initialize,
                       .repr = wrapper_repr,
                       .descriptor_get = classmethod_bind});

BUILTIN_TYPE(staticmethod_type, "staticmethod", WRAPPER_LAYOUT,
             .slots = {.construct = wrapper_construct,
                       .initialize = wrapper_initialize,
                       .repr = wrapper_repr,
                       .descriptor_get = staticmethod_bind,
                       .call = staticmethod_call});
