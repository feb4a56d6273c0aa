/* Operations on the items of containers. */
#pragma once

#include "vm/containers/slice.h"
#include "vm/operations/operation.h"

SLOW_PATH load_item_of_object(Step *step, Frame *frame) {
    frame->step = step;
    Value container = left_operand(step, frame), key = right_operand(step, frame, step->mode);
    Type *type = type_of(container);
    Value method = python_method(type, NAME("__getitem__"));
    if (method)
        return control_call(step, frame, method, container, ARGUMENTS(key), EXIT_TO_OPERATOR);
    return conclude(step, frame, step->mode,
                    (type->slots.get_item ? type->slots.get_item : item_get)(container, key));
}

/* The item at a small index of a list, a tuple or an ASCII string, borrowed; otherwise ABSENT. */
static ALWAYS_INLINE Value item_at(Value container, ptrdiff_t index) {
    if (LIKELY(is_exact(container, &list_type)))
        return LIKELY(index_resolve(&index, AS(List, container)->length)) ? AS(List, container)->items[index]
                                                                          : ABSENT;
    if (is_exact(container, &tuple_type))
        return LIKELY(index_resolve(&index, tuple_length(container))) ? tuple_items(container)[index]
                                                                      : ABSENT;
    if (is_exact(container, &str_type) && str_is_ascii(AS(Str, container)) &&
        index_resolve(&index, (ptrdiff_t)AS(Str, container)->length))
        return ascii_characters[(uint8_t)str_chars(container)[index]];
    return ABSENT;
}

/* target = left[right] */
OPERATION(load_item) {
    Value container = left_operand(step, frame), key = right_operand(step, frame, mode);
    Value item = LIKELY(is_small_int(key)) ? item_at(container, small_int_value(key)) : ABSENT;
    if (LIKELY(item)) {
        retain(item);
        if (mode & OWNS_LEFT)
            release_object(object_of(container));
        return produce(step, frame, mode, item);
    }
    if (!is_exact(container, &dict_type))
        return load_item_of_object(step, frame);
    frame->step = step;
    item = dict_lookup(container, key);
    return conclude(step, frame, mode, LIKELY(item) ? retain(item) : raise_with_value(&KeyError, key));
}

SLOW_PATH store_item_of_object(Step *step, Frame *frame) {
    frame->step = step;
    Value container = left_operand(step, frame), key = right_operand(step, frame, step->mode);
    Value value = *frame_register(frame, step->target);
    bool stored =
        is_exact(container, &dict_type) ? dict_store(container, key, value) : item_set(container, key, value);
    return conclude_store(step, frame, step->mode, stored);
}

/* left[right] = target */
OPERATION(store_item) {
    Value container = left_operand(step, frame), key = right_operand(step, frame, mode);
    ptrdiff_t index = small_int_value(key);
    if (UNLIKELY(!is_small_int(key) || !is_exact(container, &list_type) ||
                 !index_resolve(&index, AS(List, container)->length)))
        return store_item_of_object(step, frame);
    replace_taking(&AS(List, container)->items[index], take_stored_value(step, frame, mode));
    if (mode & OWNS_LEFT)
        release_object(object_of(container));
    return proceed(step, frame);
}

/* target = a tuple of the `argument` registers from `left` */
OPERATION(build_tuple) {
    size_t count = step->argument;
    Tuple *tuple = tuple_allocate(count);
    for (size_t i = 0; i < count; i++) {
        Value item = frame_register(frame, step->left)[i];
        KEEP_SCALAR(item);
        tuple->items[i] = item;
    }
    return produce(step, frame, mode, value_of(tuple));
}

OPERATION(build_list) {
    return produce(step, frame, mode,
                   list_from_values_taking(frame_register(frame, step->left), step->argument));
}

/* left.append(target) */
OPERATION(append) {
    Value list = left_operand(step, frame);
    if (UNLIKELY(!is_exact(list, &list_type)))
        return wrong_operand(step, frame, "list", list);
    list_append_taking(list, take_stored_value(step, frame, mode));
    return proceed(step, frame);
}

static ALWAYS_INLINE Cursor finish_unpacking(Step *step, Frame *frame, Value sequence) {
    if (step->mode & OWNS_LEFT)
        release(sequence);
    const Value *first = frame_register(frame, step->target) + step->argument - 1;
    for (size_t i = 0; i < step->variant; i++)
        replace_taking(frame_register(frame, step->locals[i]), first[-(ptrdiff_t)i]);
    return proceed(step, frame);
}

SLOW_PATH unpack_iterable(Step *step, Frame *frame) {
    frame->step = step;
    Value iterable = left_operand(step, frame);
    if (general_unpack(iterable, frame_register(frame, step->target), step->argument, -1))
        return finish_unpacking(step, frame, iterable);
    return control_unwind(step, frame);
}

static ALWAYS_INLINE bool unpacks_pair_into_locals(const Step *step) {
    return step->argument == 2 && step->variant == 2;
}

/* Does the rest of such a step. */
static ALWAYS_INLINE Cursor store_pair_taking(Step *step, Frame *frame, Value first, Value second) {
    replace_taking(frame_register(frame, step->locals[0]), first);
    replace_taking(frame_register(frame, step->locals[1]), second);
    return proceed(step, frame);
}

/* Spreads the `argument` items of `left` over the stack from `target`, last first. The first `variant` of
 * them then go to `locals`. */
OPERATION(unpack) {
    Value sequence = left_operand(step, frame);
    ptrdiff_t count = step->argument;
    const Value *items;
    if (LIKELY(is_exact(sequence, &tuple_type) && tuple_length(sequence) == count))
        items = tuple_items(sequence);
    else if (is_exact(sequence, &list_type) && AS(List, sequence)->length == count)
        items = AS(List, sequence)->items;
    else
        return unpack_iterable(step, frame);
    if (LIKELY(unpacks_pair_into_locals(step))) {
        Value first = retain(items[0]), second = retain(items[1]);
        if (mode & OWNS_LEFT)
            release_object(object_of(sequence));
        return store_pair_taking(step, frame, first, second);
    }
    Value *outputs = frame_register(frame, step->target);
    for (ptrdiff_t i = 0; i < count; i++)
        outputs[count - 1 - i] = retain(items[i]);
    return finish_unpacking(step, frame, sequence);
}
