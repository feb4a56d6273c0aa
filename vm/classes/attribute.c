/* Getting and setting attributes, of instances and of types. */
#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/classes/special.h"
#include "vm/errors/fields.h"
#include "vm/runtime.h"

Value attribute_name(Value name) {
    if (!is_str(name))
        return raise_error(&TypeError, "attribute name must be string, not '%T'", name);
    return AS(Object, name)->spare & STR_INTERNED ? retain(name) : str_intern(name);
}

/* Tells a pending AttributeError what was looked for, unless it knows: that is where suggestions come from.
 */
static COLD Value note_failed_lookup(Value object, Value name) {
    if (error_matches(&AttributeError)) {
        AttributeErrorObject *error = AS(AttributeErrorObject, vm.raised);
        if (!error->name && !error->owner) {
            error->name = retain(name);
            error->owner = retain(object);
        }
    }
    return RAISED;
}

Value attribute_raise_missing(Value object, Value name) {
    if (is_type(object))
        raise_error(&AttributeError, "type object '%s' has no attribute '%S'", AS(Type, object)->name, name);
    else
        raise_error(&AttributeError, "'%T' object has no attribute '%S'", object, name);
    return note_failed_lookup(object, name);
}

static bool overrides_instance(Value found) {
    const Slots *slots = &type_of(found)->slots;
    return slots->descriptor_set && slots->descriptor_get;
}

Value attribute_find_generic(Value object, Value name) {
    Type *type = type_of(object);
    Value found = type_lookup(type, name);
    if (type->attributes_offset && !(found && overrides_instance(found))) {
        Value own = shape_load(object_of(object), name);
        if (own)
            return retain(own);
    }
    return found ? descriptor_bind(found, object, type) : ABSENT;
}

Value attribute_get_generic(Value object, Value name) {
    Value value = attribute_find_generic(object, name);
    return LIKELY(value) ? value : attribute_raise_missing(object, name);
}

Value attribute_get_with_fallback(Value object, Value name) {
    Value value = attribute_find_generic(object, name);
    if (value && (value != RAISED || !error_catch(&AttributeError)))
        return value;
    value = attribute_call_special(object, NAME("__getattr__"), ARGUMENTS(name));
    return value ? value : attribute_raise_missing(object, name);
}

static Value find_on_type(Value type, Value name) {
    Type *metatype = type_of(type);
    Value on_metatype = type_lookup(metatype, name);
    if (!on_metatype || !overrides_instance(on_metatype)) {
        Value found = type_lookup(AS(Type, type), name);
        if (found)
            return descriptor_bind(found, ABSENT, AS(Type, type));
    }
    return on_metatype ? descriptor_bind(on_metatype, type, metatype) : ABSENT;
}

Value attribute_get_of_type(Value type, Value name) {
    Value value = find_on_type(type, name);
    return LIKELY(value) ? value : attribute_raise_missing(type, name);
}

Value attribute_get(Value object, Value name) {
    Value value = type_of(object)->slots.get_attribute(object, name);
    return LIKELY(value != RAISED) ? value : note_failed_lookup(object, name);
}

Value attribute_find(Value object, Value name) {
    BinarySlot get = type_of(object)->slots.get_attribute;
    if (get == attribute_get_generic)
        get = attribute_find_generic;
    else if (get == attribute_get_of_type)
        get = find_on_type;
    Value value = get(object, name);
    return value == RAISED && error_catch(&AttributeError) ? ABSENT : value;
}

Value attribute_find_special(Value object, Value name) {
    Value found = type_lookup(type_of(object), name);
    return found ? descriptor_bind(found, object, type_of(object)) : ABSENT;
}

Value attribute_call_special(Value object, Value name, const Arguments *call) {
    Value found = type_lookup(type_of(object), name);
    return found ? descriptor_call(found, object, call) : ABSENT;
}

bool attribute_set(Value object, Value name, Value value) {
    return type_of(object)->slots.set_attribute(object, name, value);
}

static COLD bool fail_to_set(Value object, Value name, Value found) {
    if (found)
        return fail_with(&AttributeError, "'%T' object attribute '%S' is read-only", object, name);
    if (type_of(object)->slots.set_attribute != attribute_set_generic) {
        attribute_raise_missing(object, name);
        return false;
    }
    raise_error(&AttributeError,
                "'%T' object has no attribute '%S' and no __dict__ for setting new attributes", object, name);
    note_failed_lookup(object, name);
    return false;
}

static bool set_through_descriptor(Value descriptor, Value object, Value value) {
    OWNED Value held = retain(descriptor);
    return type_of(descriptor)->slots.descriptor_set(descriptor, object, value);
}

bool attribute_set_generic(Value object, Value name, Value value) {
    Type *type = type_of(object);
    Value found = type_lookup(type, name);
    if (found && type_of(found)->slots.descriptor_set)
        return set_through_descriptor(found, object, value);
    if (!type->attributes_offset)
        return fail_to_set(object, name, found);
    if (value)
        shape_store(object_of(object), name, value);
    else if (!shape_delete(object_of(object), name))
        return attribute_raise_missing(object, name) != RAISED;
    return true;
}

/* Whether a cache that found this value on a class can go on reading its place after it is replaced. */
static bool is_inert(Value value) {
    const Type *type = type_of(value);
    return value && !(type->flags & TYPE_CLASS) && !type->slots.descriptor_get && !type->slots.descriptor_set;
}

bool attribute_set_of_type(Value type, Value name, Value value) {
    Type *class = AS(Type, type);
    if (!(class->flags & TYPE_CLASS))
        return fail_with(&TypeError, "cannot set %R attribute of immutable type '%s'", name, class->name);
    Value on_metatype = type_lookup(type_of(type), name);
    if (on_metatype && type_of(on_metatype)->slots.descriptor_set)
        return set_through_descriptor(on_metatype, type, value);

    /* The old value is released last, when the caches and slots are right again. */
    OWNED Value old = retain(dict_lookup_name(class->dict, name));
    if (!old && !value)
        return attribute_raise_missing(type, name) != RAISED;
    bool is_special = is_dunder(str_chars(name), AS(Str, name)->size);
    if (value)
        dict_store_name(class->dict, name, value);
    else
        shape_delete(&class->object, name);
    if (is_special || !is_inert(old) || !is_inert(value))
        type_modified(class);
    if (is_special)
        slots_update(class, name);
    return true;
}
