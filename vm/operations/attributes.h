/* target = left.constant, and left.constant = target.
 *
 * Each operation is right for objects whose shape has the step's `version`; attribute_cache.c chooses it. */
#pragma once

#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/collections/collections.h"
#include "vm/operations/attribute_cache.h"
#include "vm/operations/operation.h"

static ALWAYS_INLINE bool shape_matches(const Step *step, Value receiver) {
    return shape_of(receiver)->version == step->version;
}

/* For operations that only ever suit an Object. */
static ALWAYS_INLINE bool object_matches(const Step *step, Value receiver) {
    return LIKELY(is_object(receiver)) && LIKELY(AS(Object, receiver)->shape->version == step->version);
}

static ALWAYS_INLINE Value *field_of(const Step *step, Value receiver) {
    return (Value *)((char *)object_of(receiver) + step->right);
}

SLOW_PATH load_from_other_shape(Step *step, Frame *frame) {
    attribute_cache_prepare_load(step, shape_of(left_operand(step, frame)));
    return (Cursor){step, frame};
}

/* Ends a load whose result, which is owned, takes no `self`. */
static ALWAYS_INLINE Cursor conclude_load(Step *step, Frame *frame, unsigned mode, Value result) {
    if (mode & FOR_CALL)
        frame_register(frame, step->target)[1] = ABSENT;
    return conclude(step, frame, mode & ~OWNS_RIGHT, result);
}

/* Ends a load for a call with a borrowed function, and the receiver as `self`. */
static ALWAYS_INLINE Cursor conclude_method(Step *step, Frame *frame, unsigned mode, Value function) {
    Value *targets = frame_register(frame, step->target);
    targets[1] = take_left_operand(step, frame, mode);
    targets[0] = retain_object(object_of(function));
    return proceed(step, frame);
}

SLOW_PATH load_uncached(Step *step, Frame *frame) {
    frame->step = step;
    return conclude_load(step, frame, step->mode, attribute_get(left_operand(step, frame), step->constant));
}

OPERATION(load_attribute) {
    return shape_matches(step, left_operand(step, frame)) ? load_uncached(step, frame)
                                                          : load_from_other_shape(step, frame);
}

/* An inline attribute or a slot, at offset `right`. */
OPERATION(load_field) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return load_from_other_shape(step, frame);
    Value value = *field_of(step, receiver);
    if (UNLIKELY(!value))
        return load_uncached(step, frame);
    retain(value);
    if (mode & OWNS_LEFT)
        release_object(object_of(receiver));
    if (mode & FOR_CALL)
        frame_register(frame, step->target)[1] = ABSENT;
    return produce(step, frame, mode, value);
}

/* In the next five, `cache` is the attribute's place in a class. */

OPERATION(load_method) {
    if (UNLIKELY(!shape_matches(step, left_operand(step, frame))))
        return load_from_other_shape(step, frame);
    return conclude_method(step, frame, mode, *(Value *)step->cache);
}

static ALWAYS_INLINE Cursor conclude_from_class(Step *step, Frame *frame, unsigned mode, Value found) {
    const Type *type = type_of(found);
    if (!type->slots.descriptor_get)
        return conclude_load(step, frame, mode, retain(found));
    if ((mode & FOR_CALL) && (type->flags & TYPE_BINDS_SELF))
        return conclude_method(step, frame, mode, found);
    if (type == &function_type)
        return conclude_load(step, frame, mode, bound_method_new(found, left_operand(step, frame)));
    return load_uncached(step, frame);
}

OPERATION(load_class_value) {
    if (UNLIKELY(!shape_matches(step, left_operand(step, frame))))
        return load_from_other_shape(step, frame);
    return conclude_from_class(step, frame, mode, *(Value *)step->cache);
}

/* The dict is at offset `right`, and `jump` is the entry at which the name was last found. */
OPERATION(load_from_dict) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return load_from_other_shape(step, frame);
    Value attributes = *field_of(step, receiver);
    if (attributes) {
        const Dict *dict = AS(Dict, attributes);
        uint32_t guess = step->jump;
        if (LIKELY(guess < dict->used && dict->entries[guess].key == step->constant))
            return conclude_load(step, frame, mode, retain(dict->entries[guess].value));
        const DictEntry *entry = dict_find_name(attributes, step->constant);
        if (entry) {
            step->jump = (int32_t)(entry - dict->entries);
            return conclude_load(step, frame, mode, retain(entry->value));
        }
    }
    return step->cache ? conclude_from_class(step, frame, mode, *(Value *)step->cache)
                       : load_uncached(step, frame);
}

OPERATION(load_property) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return load_from_other_shape(step, frame);
    Value getter = AS(Property, *(Value *)step->cache)->getter;
    if (UNLIKELY(!is_function(getter)))
        return load_uncached(step, frame);
    if (mode & FOR_CALL)
        frame_register(frame, step->target)[1] = ABSENT;
    return control_call(step, frame, getter, receiver, NO_ARGUMENTS, EXIT_TO_OPERATOR);
}

/* A field of a named tuple. */
OPERATION(load_tuple_field) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return load_from_other_shape(step, frame);
    size_t index = AS(TupleGetter, *(Value *)step->cache)->index;
    if (UNLIKELY(index >= (size_t)tuple_length(receiver)))
        return load_uncached(step, frame);
    return conclude_load(step, frame, mode, retain(tuple_items(receiver)[index]));
}

/* The receiver is a class whose metaclass has no such attribute. */
OPERATION(load_from_class) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return load_from_other_shape(step, frame);
    Value found = type_lookup(AS(Type, receiver), step->constant);
    if (found && (is_function(found) || !type_of(found)->slots.descriptor_get))
        return conclude_load(step, frame, mode, retain(found));
    if (is_exact(found, &staticmethod_type) && AS(MethodWrapper, found)->function)
        return conclude_load(step, frame, mode, retain(AS(MethodWrapper, found)->function));
    if ((mode & FOR_CALL) && is_exact(found, &classmethod_type) &&
        is_function(AS(MethodWrapper, found)->function))
        return conclude_method(step, frame, mode, AS(MethodWrapper, found)->function);
    return load_uncached(step, frame);
}

/* `jump` holds the version of the class that the step was last given. */
static ALWAYS_INLINE bool super_matches(const Step *step, const Value *inputs) {
    return inputs[0] == value_of(&super_type) && object_matches(step, inputs[2]) && is_type(inputs[1]) &&
           AS(Type, inputs[1])->shape.version == (uint32_t)step->jump;
}

SLOW_PATH load_super_method_uncached(Step *step, Frame *frame) {
    frame->step = step;
    Value *inputs = frame_register(frame, step->target), self = inputs[2];
    if (inputs[0] == value_of(&super_type) && is_type(inputs[1]) && is_object(self) && !is_type(self) &&
        has_type(self, AS(Type, inputs[1]))) {
        Value found = super_lookup(AS(Type, inputs[1]), self, step->constant);
        if (found == RAISED)
            return control_unwind(step, frame);
        step->jump = (int32_t)shape_version(&AS(Type, inputs[1])->shape);
        if (found && has_type_flag(found, TYPE_BINDS_SELF) && step->jump && shape_version(shape_of(self))) {
            step->version = shape_of(self)->version;
            step->cache = found;
            return (Cursor){step, frame};
        }
    }
    step->version = NO_VERSION;
    Value result = general_LOAD_SUPER_ATTR(frame, inputs,
                                           &(Step){.argument = step->variant, .constant = step->constant});
    if (result == RAISED)
        return control_unwind(step, frame);
    release(self);
    replace_taking(&inputs[1], ABSENT);
    replace_taking(&inputs[0], result);
    return proceed(step, frame);
}

/* Replaces `super`, the class and self, from `target`, with the method in `cache` and self. */
OPERATION(load_super_method) {
    Value *inputs = frame_register(frame, step->target);
    if (UNLIKELY(!super_matches(step, inputs)))
        return load_super_method_uncached(step, frame);
    replace_taking(&inputs[0], retain(step->cache));
    replace_taking(&inputs[1], inputs[2]);
    return proceed(step, frame);
}

SLOW_PATH store_in_other_shape(Step *step, Frame *frame) {
    attribute_cache_prepare_store(step, shape_of(left_operand(step, frame)));
    return (Cursor){step, frame};
}

SLOW_PATH store_uncached(Step *step, Frame *frame) {
    frame->step = step;
    bool stored =
        attribute_set(left_operand(step, frame), step->constant, *frame_register(frame, step->target));
    return conclude_store(step, frame, step->mode, stored);
}

OPERATION(store_attribute) {
    return shape_matches(step, left_operand(step, frame)) ? store_uncached(step, frame)
                                                          : store_in_other_shape(step, frame);
}

OPERATION(store_field) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return store_in_other_shape(step, frame);
    replace_taking(field_of(step, receiver), take_stored_value(step, frame, mode));
    if (mode & OWNS_LEFT)
        release_object(object_of(receiver));
    return proceed(step, frame);
}

/* `cache` is the shape that has the new attribute. */
OPERATION(store_new_field) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return store_in_other_shape(step, frame);
    *field_of(step, receiver) = take_stored_value(step, frame, mode);
    AS(Object, receiver)->shape = step->cache;
    if (mode & OWNS_LEFT)
        release_object(object_of(receiver));
    return proceed(step, frame);
}

OPERATION(store_property) {
    Value receiver = left_operand(step, frame);
    if (UNLIKELY(!object_matches(step, receiver)))
        return store_in_other_shape(step, frame);
    Value setter = AS(Property, *(Value *)step->cache)->setter;
    if (UNLIKELY(!is_function(setter)))
        return store_uncached(step, frame);
    Arguments value = {frame_register(frame, step->target), 1, NULL};
    return control_call(step, frame, setter, receiver, &value, EXIT_TO_STORE);
}
