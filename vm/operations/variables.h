/* Operations that move values between registers, cells and namespaces. */
#pragma once

#include "vm/operations/operation.h"

/* target = left */
OPERATION(copy) {
    return produce(step, frame, mode, take_left_operand(step, frame, mode));
}

/* Two neighbouring stack slots from `target` = left, right */
OPERATION(copy_pair) {
    Value *targets = frame_register(frame, step->target);
    targets[0] = retain(left_operand(step, frame));
    targets[1] = retain(right_operand(step, frame, 0));
    return proceed(step, frame);
}

OPERATION(load_constant) {
    return produce(step, frame, mode, retain(step->constant));
}

/* target = left, which is left unbound */
OPERATION(take_local) {
    return produce(step, frame, 0, value_move(frame_register(frame, step->left)));
}

SLOW_PATH unbound_variable(Step *step, Frame *frame) {
    frame->step = step;
    general_raise_unbound(frame, slot_of_register(step->left));
    return control_unwind(step, frame);
}

OPERATION(check_bound) {
    return LIKELY(left_operand(step, frame)) ? proceed(step, frame) : unbound_variable(step, frame);
}

OPERATION(drop) {
    frame->step = step;
    release(left_operand(step, frame));
    return proceed(step, frame);
}

OPERATION(swap) {
    Value left = left_operand(step, frame);
    *frame_register(frame, step->left) = right_operand(step, frame, 0);
    *frame_register(frame, step->right) = left;
    return proceed(step, frame);
}

/* Puts the function's `argument` cells in the locals from `target`. */
OPERATION(copy_closure) {
    if (UNLIKELY(!frame->function->closure))
        return wrong_operand(step, frame, "closure", NONE);
    Value *locals = frame_register(frame, step->target);
    for (size_t i = 0; i < step->argument; i++)
        locals[i] = retain_object(object_of(tuple_items(frame->function->closure)[i]));
    return proceed(step, frame);
}

/* target = the contents of the cell in `left` */
OPERATION(load_cell) {
    Value cell = left_operand(step, frame);
    if (UNLIKELY(!is_exact(cell, &cell_type)))
        return wrong_operand(step, frame, "cell", cell);
    Value contents = AS(Cell, cell)->contents;
    return LIKELY(contents) ? produce(step, frame, mode, retain(contents)) : unbound_variable(step, frame);
}

OPERATION(store_cell) {
    Value cell = left_operand(step, frame);
    if (UNLIKELY(!is_exact(cell, &cell_type)))
        return wrong_operand(step, frame, "cell", cell);
    replace_taking(&AS(Cell, cell)->contents, take_stored_value(step, frame, mode));
    return proceed(step, frame);
}

/* For globals, `constant` is the name and `cache` points at its value in the dict whose version is `version`.
 */

static ALWAYS_INLINE bool globals_match(const Step *step, const Frame *frame, unsigned mode) {
    Value globals = frame->function->globals;
    return LIKELY(AS(Dict, globals)->version == step->version) &&
           (!(mode & IN_NAMESPACE) || frame->namespace == globals);
}

static uint32_t namespace_version(Value namespace) {
    static uint32_t last_version;
    Dict *dict = AS(Dict, namespace);
    if (!dict->version && last_version < NO_VERSION - 1)
        dict->version = ++last_version;
    return dict->version ? dict->version : NO_VERSION;
}

static bool can_cache_globals(const Step *step, const Frame *frame) {
    Value globals = frame->function->globals;
    return is_exact(globals, &dict_type) && (!(step->mode & IN_NAMESPACE) || frame->namespace == globals);
}

static bool cache_name(Step *step, const Frame *frame, Value namespace) {
    DictEntry *entry = dict_find_name(namespace, step->constant);
    if (entry) {
        step->version = namespace_version(frame->function->globals);
        step->cache = &entry->value;
    }
    return entry;
}

SLOW_PATH load_global_uncached(Step *step, Frame *frame) {
    frame->step = step;
    if (can_cache_globals(step, frame)) {
        Value builtins = frame->function->builtins;
        if (cache_name(step, frame, frame->function->globals)) {
            step_become(step, OPERATION_load_global);
        } else if (builtins == vm.builtins && cache_name(step, frame, builtins)) {
            step->right = (Register)namespace_version(builtins);
            step_become(step, OPERATION_load_builtin);
        }
    }
    return conclude(step, frame, step->mode,
                    general_load_name(frame, step->constant, step->mode & IN_NAMESPACE));
}

OPERATION(load_global) {
    if (UNLIKELY(!globals_match(step, frame, mode)))
        return load_global_uncached(step, frame);
    return produce(step, frame, mode, retain(*(Value *)step->cache));
}

/* `right` is the version of the builtins. */
OPERATION(load_builtin) {
    if (UNLIKELY(!globals_match(step, frame, mode)) || UNLIKELY(frame->function->builtins != vm.builtins) ||
        UNLIKELY(AS(Dict, vm.builtins)->version != (uint32_t)step->right))
        return load_global_uncached(step, frame);
    return produce(step, frame, mode, retain(*(Value *)step->cache));
}

SLOW_PATH store_global_uncached(Step *step, Frame *frame) {
    frame->step = step;
    if (can_cache_globals(step, frame))
        cache_name(step, frame, frame->function->globals);
    Value value = *frame_register(frame, step->target);
    return conclude_store(step, frame, step->mode,
                          general_store_name(frame, step->constant, value, step->mode & IN_NAMESPACE));
}

OPERATION(store_global) {
    if (UNLIKELY(!globals_match(step, frame, mode)))
        return store_global_uncached(step, frame);
    replace_taking(step->cache, take_stored_value(step, frame, mode));
    return proceed(step, frame);
}
