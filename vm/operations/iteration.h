/* Loops and generators.
 *
 * The `next` operations put the next item of the iterator `left` in `target` and go on at `right`, a distance
 * like `jump`, which is where they go when there is none. They are safe points. */
#pragma once

#include "vm/builtins/iterators.h"
#include "vm/containers/dict_view.h"
#include "vm/containers/range.h"
#include "vm/containers/sequence.h"
#include "vm/interpreter/generator.h"
#include "vm/operations/items.h"

/* target = iter(left) */
OPERATION(open_iterator) {
    Value iterable = left_operand(step, frame);
    if (is_exact(iterable, &list_type))
        return conclude(step, frame, mode, sequence_iterator_new(&list_iterator_type, iterable, 0));
    if (is_exact(iterable, &tuple_type))
        return conclude(step, frame, mode, sequence_iterator_new(&tuple_iterator_type, iterable, 0));
    frame->step = step;
    return conclude(step, frame, mode, iter_open(iterable));
}

static ALWAYS_INLINE Cursor continue_with(Step *step, Frame *frame, unsigned mode, Value item) {
    step_store_result(step, frame, mode, item);
    return (Cursor){step_at(step, step->right), frame};
}

static ALWAYS_INLINE Cursor end_loop(Step *step, Frame *frame) {
    return (Cursor){step_at(step, step->jump), frame};
}

/* Whether the loop starts `for a, b in`, so that an iterator of pairs need make no tuples. */
static bool wants_pairs(Step *step) {
    const Step *body = step_at(step, step->right);
    return body->operation == OPERATION_unpack && unpacks_pair_into_locals(body) &&
           (body->mode & OWNS_LEFT) && body->left == step->target;
}

static bool is_zip_of_two(Value iterator) {
    return is_exact(iterator, &zip_type) && tuple_length(AS(Zip, iterator)->iterators) == 2 &&
           !AS(Zip, iterator)->strict;
}

static Operation operation_for_iterator(Step *step, Value iterator) {
    if (is_exact(iterator, &dict_item_iterator_type) && wants_pairs(step))
        return OPERATION_next_pair_in_dict;
    if (is_exact(iterator, &enumerate_type) && wants_pairs(step))
        return OPERATION_next_pair_in_enumerate;
    if (is_zip_of_two(iterator) && wants_pairs(step))
        return OPERATION_next_pair_in_zip;
    if (is_exact(iterator, &range_iterator_type))
        return OPERATION_next_in_range;
    if (is_exact(iterator, &list_iterator_type))
        return OPERATION_next_in_list;
    if (is_exact(iterator, &tuple_iterator_type))
        return OPERATION_next_in_tuple;
    return is_exact(iterator, &generator_type) ? OPERATION_next_in_generator : OPERATION_next;
}

static ALWAYS_INLINE Cursor next_by_slot(Step *step, Frame *frame, unsigned mode) {
    frame->step = step;
    Value iterator = left_operand(step, frame);
    UnarySlot next = type_of(iterator)->slots.next;
    Value item =
        LIKELY(next) ? next(iterator) : raise_error(&TypeError, "'%T' object is not an iterator", iterator);
    if (LIKELY(is_item(item)))
        return continue_with(step, frame, mode, item);
    return item == EXHAUSTED || iter_next_failed() == EXHAUSTED ? end_loop(step, frame)
                                                                : control_unwind(step, frame);
}

/* Takes all that the step's own operation does not: pending work, another kind of iterator, or its end. */
SLOW_PATH next_otherwise(Step *step, Frame *frame) {
    if (vm.pending)
        return control_interrupt(step, frame);
    Value iterator = left_operand(step, frame);
    step_become(step, operation_for_iterator(step, iterator));
    step->cache = shape_of(iterator);
    return next_by_slot(step, frame, step->mode);
}

/* `cache` is only compared: it is a shape that is known to have no operation of its own. */
OPERATION(next) {
    if (UNLIKELY(vm.pending || shape_of(left_operand(step, frame)) != step->cache)) {
        Operation suited = operation_for_iterator(step, left_operand(step, frame));
        return suited == OPERATION_next ? next_otherwise(step, frame) : retry_as(step, frame, suited);
    }
    return next_by_slot(step, frame, mode);
}

OPERATION(next_in_range) {
    Value iterator = left_operand(step, frame);
    if (UNLIKELY(vm.pending || !is_exact(iterator, &range_iterator_type)))
        return next_otherwise(step, frame);
    RangeIterator *range = AS(RangeIterator, iterator);
    if (UNLIKELY(range->remaining <= 0))
        return end_loop(step, frame);
    int64_t item = range->next;
    range->remaining--;
    range->next = (int64_t)((uint64_t)item + range->step);
    return continue_with(step, frame, mode, small_int(item));
}

static ALWAYS_INLINE Cursor next_in_sequence(Step *step, Frame *frame, unsigned mode,
                                             const Type *iterator_type) {
    Value value = left_operand(step, frame);
    SequenceIterator *iterator = AS(SequenceIterator, value);
    if (UNLIKELY(vm.pending || !is_exact(value, iterator_type) || !iterator->sequence))
        return next_otherwise(step, frame);
    Value sequence = iterator->sequence;
    bool in_list = iterator_type == &list_iterator_type;
    if (UNLIKELY((size_t)iterator->next >=
                 (size_t)(in_list ? AS(List, sequence)->length : tuple_length(sequence)))) {
        release(value_move(&iterator->sequence));
        return end_loop(step, frame);
    }
    const Value *items = in_list ? AS(List, sequence)->items : tuple_items(sequence);
    return continue_with(step, frame, mode, retain(items[iterator->next++]));
}

OPERATION(next_in_list) {
    return next_in_sequence(step, frame, mode, &list_iterator_type);
}

OPERATION(next_in_tuple) {
    return next_in_sequence(step, frame, mode, &tuple_iterator_type);
}

/* These three also do the work of the `unpack` step that starts the loop's body. */

OPERATION(next_pair_in_dict) {
    Value iterator = left_operand(step, frame);
    if (UNLIKELY(vm.pending) || !is_exact(iterator, &dict_item_iterator_type))
        return next_otherwise(step, frame);
    const DictEntry *entry = dict_iterator_step(AS(DictIterator, iterator));
    if (UNLIKELY(!entry))
        return next_otherwise(step, frame);
    return store_pair_taking(step_at(step, step->right), frame, retain(entry->key), retain(entry->value));
}

static ALWAYS_INLINE Value next_item(Value iterator) {
    SequenceIterator *over_list = AS(SequenceIterator, iterator);
    if (is_exact(iterator, &list_iterator_type) && LIKELY(over_list->sequence) &&
        LIKELY((size_t)over_list->next < (size_t)AS(List, over_list->sequence)->length))
        return retain(AS(List, over_list->sequence)->items[over_list->next++]);
    return iter_next(iterator);
}

static ALWAYS_INLINE Cursor end_loop_or_raise(Step *step, Frame *frame, Value signal) {
    return signal == EXHAUSTED ? end_loop(step, frame) : control_unwind(step, frame);
}

OPERATION(next_pair_in_enumerate) {
    Value iterator = left_operand(step, frame);
    if (UNLIKELY(vm.pending) || !is_exact(iterator, &enumerate_type))
        return next_otherwise(step, frame);
    frame->step = step;
    Value item = next_item(AS(Enumerate, iterator)->iterator);
    if (UNLIKELY(!is_item(item)))
        return end_loop_or_raise(step, frame, item);
    return store_pair_taking(step_at(step, step->right), frame, enumerate_take_count(AS(Enumerate, iterator)),
                             item);
}

OPERATION(next_pair_in_zip) {
    Value iterator = left_operand(step, frame);
    if (UNLIKELY(vm.pending || !is_zip_of_two(iterator)))
        return next_otherwise(step, frame);
    frame->step = step;
    const Value *iterators = tuple_items(AS(Zip, iterator)->iterators);
    Value first = next_item(iterators[0]), second = is_item(first) ? next_item(iterators[1]) : first;
    if (LIKELY(is_item(second)))
        return store_pair_taking(step_at(step, step->right), frame, first, second);
    release(first);
    return end_loop_or_raise(step, frame, second);
}

static ALWAYS_INLINE bool can_resume_inline(Value generator, Value sent) {
    return generator_can_resume(AS(Generator, generator), sent) && vm.calls_left > 0;
}

static ALWAYS_INLINE Cursor resume_taking(Step *step, Frame *frame, Value generator, Value sent,
                                          FrameExit exit) {
    frame->step = step;
    Frame *resumed = generator_enter(AS(Generator, generator), frame, exit);
    step_deliver(resumed->step, resumed, sent);
    return proceed(resumed->step, resumed);
}

OPERATION(next_in_generator) {
    Value iterator = left_operand(step, frame);
    if (UNLIKELY(vm.pending || !is_exact(iterator, &generator_type) || !can_resume_inline(iterator, NONE)))
        return next_otherwise(step, frame);
    return resume_taking(step, frame, iterator, NONE, EXIT_GENERATOR_TO_LOOP);
}

SLOW_PATH send_to_iterator(Step *step, Frame *frame) {
    frame->step = step;
    Value sent = *frame_register(frame, step->target), returned = ABSENT;
    Value yielded = generator_send_to(left_operand(step, frame), sent, &returned);
    release(sent);
    if (yielded == RAISED)
        return control_unwind(step, frame);
    if (yielded != EXHAUSTED)
        return continue_with(step, frame, 0, yielded);
    step_store_result(step, frame, 0, returned);
    return end_loop(step, frame);
}

/* Like `next`, but sends the value in `target`, and leaves there what the receiver returns. */
OPERATION(send) {
    Value receiver = left_operand(step, frame), sent = *frame_register(frame, step->target);
    if (UNLIKELY(!is_generator_or_coroutine(receiver) || !can_resume_inline(receiver, sent)))
        return send_to_iterator(step, frame);
    return resume_taking(step, frame, receiver, sent, EXIT_GENERATOR_TO_SEND);
}

/* Yields `left`; `target` gets what is sent. `variant` is the argument of the RESUME that follows. */
OPERATION(yield_value) {
    Value yielded = take_left_operand(step, frame, mode);
    frame->step = step;
    generator_leave(generator_of_frame(frame), GENERATOR_SUSPENDED);
    if (frame->exit == EXIT_GENERATOR_TO_C)
        return control_leave(frame, yielded);
    Frame *caller = frame->caller;
    return continue_with(caller->step, caller, caller->step->mode, yielded);
}

OPERATION(return_generator) {
    frame->step = step;
    frame_unlink(frame);
    Value generator = generator_new(frame);
    vm.frames_top = (char *)frame;
    return control_deliver_taking(frame, generator);
}
