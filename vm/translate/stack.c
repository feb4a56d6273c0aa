/* The translator's model of the value stack, and the steps that move values. */
#include "vm/translate/translator.h"

static uint32_t slot_bit(uint32_t slot) {
    return slot < DEFERRABLE_SLOTS ? UINT32_C(1) << slot : 0;
}

static Register home_of(const Translator *translator, uint32_t slot) {
    return register_of_slot(translator->local_count + slot);
}

Register stack_home(const Translator *translator, uint32_t position) {
    return home_of(translator, translator->depth - position);
}

const Deferred *stack_deferred(const Translator *translator, uint32_t position) {
    uint32_t slot = translator->depth - position;
    return translator->deferred_slots & slot_bit(slot) ? &translator->deferred[slot] : NULL;
}

static bool is_plain_copy(const Step *step) {
    return step && step->operation == OPERATION_copy && !step->mode;
}

static void emit_load(Translator *translator, Register target, Deferred value, unsigned mode) {
    Step *last = translator_open_step(translator);
    if (!value.source) {
        translator_emit(translator, OPERATION_load_constant,
                        (Step){.target = target, .constant = value.constant, .mode = mode});
    } else if (!mode && is_plain_copy(last) && last->target + (Register)sizeof(Value) == target) {
        last->operation = OPERATION_copy_pair;
        last->right = value.source;
        translator->entry = -1;
    } else {
        translator_emit(translator, OPERATION_copy,
                        (Step){.target = target, .left = value.source, .mode = mode});
    }
}

static void fill_slots(Translator *translator, uint32_t slots) {
    for (slots &= translator->deferred_slots; slots; slots &= slots - 1) {
        uint32_t slot = __builtin_ctz(slots);
        emit_load(translator, home_of(translator, slot), translator->deferred[slot], 0);
        translator->deferred_slots &= ~slot_bit(slot);
    }
}

static uint32_t slots_below(const Translator *translator, uint32_t count) {
    return slot_bit(translator->depth - count) - 1;
}

void stack_fill_at(Translator *translator, uint32_t position) {
    fill_slots(translator, slot_bit(translator->depth - position));
}

void stack_fill_top(Translator *translator, uint32_t count) {
    fill_slots(translator, ~slots_below(translator, count));
}

void stack_fill_below(Translator *translator, uint32_t count) {
    fill_slots(translator, slots_below(translator, count));
}

/* The deferred slots that read a register from `first` to `last`. */
static uint32_t slots_reading(const Translator *translator, Register first, Register last) {
    uint32_t readers = 0;
    for (uint32_t slots = translator->deferred_slots; slots; slots &= slots - 1) {
        uint32_t slot = __builtin_ctz(slots);
        if (translator->deferred[slot].source >= first && translator->deferred[slot].source <= last)
            readers |= slot_bit(slot);
    }
    return readers;
}

void stack_push_held(Translator *translator, uint32_t count) {
    translator->depth += count;
}

void stack_push_deferred(Translator *translator, Deferred value) {
    if (translator->depth < DEFERRABLE_SLOTS) {
        translator->deferred[translator->depth] = value;
        translator->deferred_slots |= slot_bit(translator->depth);
    } else {
        emit_load(translator, stack_home(translator, 0), value, 0);
    }
    translator->depth++;
}

void stack_pop(Translator *translator, uint32_t count) {
    translator->deferred_slots &= slots_below(translator, count);
    translator->depth -= count;
}

Register stack_operand(Translator *translator, Step *step, uint32_t position, unsigned owns) {
    const Deferred *deferred = stack_deferred(translator, position);
    if (deferred && deferred->source)
        return deferred->source;
    stack_fill_at(translator, position);
    step->mode |= owns;
    return stack_home(translator, position);
}

void stack_right_operand(Translator *translator, Step *step, uint32_t position) {
    const Deferred *deferred = stack_deferred(translator, position);
    if (deferred && !deferred->source) {
        step->constant = deferred->constant;
        step->mode |= CONSTANT_RIGHT;
    } else {
        step->right = stack_operand(translator, step, position, OWNS_RIGHT);
    }
}

void stack_emit_result(Translator *translator, Operation operation, Step step, uint32_t count,
                       ResultUse use) {
    step.target = stack_home(translator, count);
    translator_emit(translator, operation, step);
    translator->last_result = use;
    stack_pop(translator, count);
    stack_push_held(translator, 1);
}

/* The last step, if it made the held value at `position` and allows this use of it. */
static Step *producer_of(Translator *translator, uint32_t position, ResultUse use) {
    Step *last = translator_open_step(translator);
    bool made_it = last && translator->last_result >= use && last->target == stack_home(translator, position);
    return made_it ? last : NULL;
}

/* Has an `unpack` step put its next item straight into a local. */
static bool unpack_into(Translator *translator, Register local) {
    Step *last = translator_open_step(translator);
    if (!last || last->operation != OPERATION_unpack || last->variant == UNPACKED_LOCALS_LIMIT)
        return false;
    Register next = last->target + (Register)((last->argument - 1 - last->variant) * sizeof(Value));
    if (last->variant == last->argument || next != stack_home(translator, 1))
        return false;
    last->locals[last->variant++] = local;
    return true;
}

void stack_store_local(Translator *translator, uint32_t slot) {
    Register local = register_of_slot(slot);
    fill_slots(translator, slots_reading(translator, local, local) & slots_below(translator, 1));
    const Deferred *deferred = stack_deferred(translator, 1);
    Step *producer = producer_of(translator, 1, RESULT_MOVABLE);
    if (deferred) {
        emit_load(translator, local, *deferred, STORES_LOCAL);
    } else if (producer) {
        producer->target = local;
        producer->mode |= STORES_LOCAL;
        translator->last_result = RESULT_FIXED;
    } else if (!unpack_into(translator, local)) {
        Step move = {.target = local, .left = stack_home(translator, 1), .mode = STORES_LOCAL | OWNS_LEFT};
        translator_emit(translator, OPERATION_copy, move);
    }
    translator->entry = -1;
    stack_pop(translator, 1);
}

void stack_discard(Translator *translator) {
    if (!stack_deferred(translator, 1)) {
        Step *producer = producer_of(translator, 1, RESULT_DISCARDABLE);
        if (producer)
            producer->mode |= DISCARDS_RESULT;
        else
            translator_emit(translator, OPERATION_drop, (Step){.left = stack_home(translator, 1)});
        translator->last_result = RESULT_FIXED;
        translator->entry = -1;
    }
    stack_pop(translator, 1);
}

void stack_copy(Translator *translator, uint32_t position) {
    const Deferred *deferred = stack_deferred(translator, position);
    if (deferred) {
        stack_push_deferred(translator, *deferred);
        return;
    }
    /* The copy reads the original's register, so the original must get there. */
    translator->last_result = RESULT_FIXED;
    translator->first_open_step = translator->steps.count;
    stack_push_deferred(translator, (Deferred){.source = stack_home(translator, position)});
}

/* Exchanges a held slot with a deferred one. */
static void move_held(Translator *translator, uint32_t from, uint32_t to) {
    uint32_t from_slot = translator->depth - from, to_slot = translator->depth - to;
    Step *producer = producer_of(translator, from, RESULT_MOVABLE);
    if (producer) {
        producer->target = stack_home(translator, to);
        translator->entry = -1;
    } else {
        Step move = {
            .target = stack_home(translator, to), .left = stack_home(translator, from), .mode = OWNS_LEFT};
        translator_emit(translator, OPERATION_copy, move);
    }
    translator->deferred[from_slot] = translator->deferred[to_slot];
    translator->deferred_slots ^= slot_bit(from_slot) | slot_bit(to_slot);
}

void stack_swap(Translator *translator, uint32_t position) {
    fill_slots(translator, slots_reading(translator, home_of(translator, 0), INT32_MAX));
    if (translator->depth > DEFERRABLE_SLOTS)
        stack_fill_top(translator, position);
    const Deferred *top = stack_deferred(translator, 1), *other = stack_deferred(translator, position);
    if (top && other) {
        Deferred former_top = *top;
        translator->deferred[translator->depth - 1] = *other;
        translator->deferred[translator->depth - position] = former_top;
    } else if (top) {
        move_held(translator, position, 1);
    } else if (other) {
        move_held(translator, 1, position);
    } else {
        Step swap = {.left = stack_home(translator, 1), .right = stack_home(translator, position)};
        translator_emit(translator, OPERATION_swap, swap);
    }
}
