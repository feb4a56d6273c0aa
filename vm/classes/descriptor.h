/* The descriptors and bound methods whose insides the interpreter's caches know. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Object object;
    Value function, self;
} BoundMethod;

typedef struct {
    Object object;
    Value getter, setter, deleter, doc, name; /* ABSENT where there is none */
    bool doc_from_getter;
} Property;

/* classmethod and staticmethod. */
typedef struct {
    Object object;
    Value function, dict;
} MethodWrapper;

/* A Value at a fixed offset in instances of `owner`: a FIELD member, or one of a class's __slots__. */
typedef struct {
    Object object;
    Value owner, name;
    uint32_t offset;
    bool writable;
    bool absent_is_none; /* otherwise reading it while ABSENT is an AttributeError */
} FieldDescriptor;

extern Type bound_method_type, property_type, classmethod_type, staticmethod_type, field_descriptor_type;
extern Type super_type;

/* What a value that was found in the namespace of `owner` gives for `instance`, which may be ABSENT. */
static inline Value descriptor_bind(Value found, Value instance, Type *owner) {
    Value (*get)(Value, Value, Value) = type_of(found)->slots.descriptor_get;
    if (!get)
        return retain(found);
    OWNED Value held = retain(found);
    return get(found, instance, value_of(owner));
}

/* Calls a value that was found on the type of `self` as a method, without binding it if that can be avoided.
 */
Value descriptor_call(Value found, Value self, const Arguments *call);

/* Whether a descriptor of `owner` may be used on `instance`. False with a TypeError. */
bool descriptor_applies(const char *name, const Type *owner, Value instance);

Value descriptor_qualname(const char *name, const Type *owner);
Value descriptor_reduce(Value owner, const char *name); /* pickles as getattr(owner, name) */

/* The `__isabstractmethod__` of something that wraps `function`, which may be ABSENT. */
Answer descriptor_is_abstract(Value function);

/* A descriptor for a COMPUTED member, and one for a name in __slots__. */
Value computed_descriptor_new(Type *owner, const Member *member);
Value field_descriptor_new(Type *owner, Value name, size_t offset);

/* The slots of a FieldDescriptor, given the way to find its field. */
typedef Value *(*FieldLocator)(Value instance, size_t offset);
Value field_descriptor_get(Value self, Value instance, FieldLocator locate);
bool field_descriptor_set(Value self, Value instance, Value value, FieldLocator locate);

Value classmethod_new(Value function);
Value staticmethod_new(Value function);
Value bound_method_new(Value function, Value self);

/* What `super(type, self).name` finds in the MRO after `type`, unbound and borrowed; ABSENT; or RAISED. */
Value super_lookup(Type *type, Value self, Value name);
