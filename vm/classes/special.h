/* Special methods, and the slots that stand for them.
 *
 * One table pairs each name with a slot. Read one way it gives a builtin type its `__add__`, which wraps the
 * slot. Read the other way it gives a class its slots, which dispatch to the methods. */
#pragma once

#include "vm/core/type.h"

/* How a wrapper turns its arguments into a call of the slot. Those from WRAP_BINARY on need an argument. */
typedef enum {
    WRAP_NOTHING, /* the name has no wrapper */
    WRAP_CALL,
    WRAP_FINALIZE,
    WRAP_UNARY,
    WRAP_NEXT,
    WRAP_HASH,
    WRAP_LENGTH,
    WRAP_TRUTH,
    WRAP_BINARY,
    WRAP_REFLECTED,
    WRAP_COMPARE,
    WRAP_CONTAINS,
    WRAP_REPEAT,
    WRAP_GET_ATTRIBUTE,
    WRAP_SET_ATTRIBUTE,
    WRAP_DELETE_ATTRIBUTE,
    WRAP_STORE,
    WRAP_DELETE,
    WRAP_DESCRIPTOR_GET,
} Wrapping;

typedef void (*AnySlot)(void);

enum { SLOT_COUNT = sizeof(Slots) / sizeof(AnySlot) };

#define SLOT_INDEX(field) (offsetof(Slots, field) / sizeof(AnySlot))

static inline AnySlot *slots_of(Type *type) {
    return (AnySlot *)&type->slots;
}

typedef struct {
    const char *name;
    size_t slot;
    Wrapping wrapping;
    AnySlot dispatcher; /* the slot of a class that defines the method */
    Relation relation;  /* for WRAP_COMPARE */
} SpecialMethod;

/* The rows of one slot are adjacent. */
extern const SpecialMethod special_methods[];
extern const size_t special_method_count;

typedef struct {
    Object object;
    Type *owner;
    const SpecialMethod *method;
} SlotWrapper;

extern Type slot_wrapper_type, bound_slot_type;

Value slot_wrapper_new(Type *owner, const SpecialMethod *method);

/* The `__new__` of every builtin type, as a function whose `self` is that type. */
Value slot_wrapper_for_constructor(Type *owner);
bool slot_wrapper_is_constructor(Value value);

/* Adds to a builtin type's namespace a wrapper for each slot of its own. */
void slots_add_wrappers(Type *type);

/* Derives a class's slots from its MRO. The first is for a new class, and spares the work for what it
 * inherits. */
void slots_initialize(Type *type);
void slots_update_all(Type *type);

/* Follows a change to one attribute of a class, in it and its subclasses. */
void slots_update(Type *type, Value name);

static inline bool is_dunder(const char *name, size_t length) {
    return length > 4 && !memcmp(name, "__", 2) && !memcmp(name + length - 2, "__", 2);
}
