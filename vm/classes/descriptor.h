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

Value bound_method_new(Value function, Value self);

/* What `super(type, self).name` finds in the MRO after `type`, unbound and borrowed; ABSENT; or RAISED. */
Value super_lookup(Type *type, Value self, Value name);
