/* Searching, comparing, copying and showing lists and tuples. */
#include "vm/containers/sequence.h"

#include "vm/containers/key.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

Value sequence_from_iterable(Value iterable) {
    return is_exact_sequence(iterable) ? retain(iterable) : list_from_iterable(iterable);
}

void sequence_copy_slice(Value *out, const Value *items, const SliceRange *range) {
    ptrdiff_t start = range->start, step = range->step, count = range->count;
    for (ptrdiff_t i = 0; i < count; i++)
        out[i] = retain(items[start + i * step]);
}

void sequence_copy_repeated(Value *out, const Value *items, size_t count, size_t times) {
    size_t total = count * times;
    if (!total)
        return;
    for (size_t i = 0; i < count; i++) {
        out[i] = items[i];
        if (is_object(items[i]))
            AS(Object, items[i])->references += times;
    }
    for (size_t done = count; done < total; done *= 2)
        memcpy(out + done, out, MIN(done, total - done) * sizeof(Value));
}

bool sequence_admits_repeat(Value sequence, ptrdiff_t times) {
    return times <= 0 || !sequence_length(sequence) ||
           heap_admits(times, sequence_length(sequence) * sizeof(Value));
}

bool sequence_read_index(Value key, const char *kind, ptrdiff_t *index) {
    if (LIKELY(is_small_int(key))) {
        *index = small_int_value(key);
        return true;
    }
    if (!has_index(key))
        return fail_with(&TypeError, "%s indices must be integers or slices, not %T", kind, key);
    return value_to_size(key, &IndexError, index);
}

ptrdiff_t sequence_find(Value sequence, Value item, ptrdiff_t start, ptrdiff_t stop) {
    for (ptrdiff_t i = start;; i++) {
        const Value *items = sequence_items(sequence);
        ptrdiff_t end = MIN(stop, sequence_length(sequence));
        KeyMatch match = KEYS_DIFFER;
        while (i < end && (match = key_match(items[i], item)) == KEYS_DIFFER)
            i++;
        if (match != KEYS_UNDECIDED)
            return match == KEYS_MATCH ? i : SEQUENCE_MISSING;
        Answer equal = key_compare_held(items[i], item, RELATION_EQ);
        if (equal)
            return equal == ANSWER_YES ? i : SEQUENCE_RAISED;
    }
}

bool sequence_read_bound(Value value, ptrdiff_t length, ptrdiff_t *bound) {
    if (!value)
        return true;
    if (!has_index(value))
        return fail_with(&TypeError, "slice indices must be integers or have an __index__ method");
    if (!value_to_size(value, NULL, bound))
        return false;
    if (*bound < 0)
        *bound = MAX(*bound + length, 0);
    return true;
}

Value sequence_repr(Value sequence, char opening, char closing) {
    if (!repr_enter(sequence))
        return str_from_format("%c...%c", opening, closing);
    SCRATCH(out);
    buffer_append_byte(&out, opening);
    bool appended = true;
    for (ptrdiff_t i = 0; appended && i < sequence_length(sequence); i++) {
        OWNED Value item = retain(sequence_items(sequence)[i]);
        if (i)
            buffer_append(&out, TEXT(", "));
        appended = value_append_repr(&out, item);
    }
    if (is_tuple(sequence) && tuple_length(sequence) == 1)
        buffer_append_byte(&out, ',');
    buffer_append_byte(&out, closing);
    repr_leave(sequence);
    return appended ? str_from_buffer(&out) : RAISED;
}

ptrdiff_t sequence_length_slot(Value sequence) {
    return sequence_length(sequence);
}

Answer sequence_contains(Value sequence, Value item) {
    ptrdiff_t at = sequence_find(sequence, item, 0, PTRDIFF_MAX);
    return at == SEQUENCE_RAISED ? ANSWER_RAISED : at >= 0;
}

Value sequence_compare(Value left, Value right, Relation relation) {
    bool are_lists = is_list(left), tests_equality = relation == RELATION_EQ || relation == RELATION_NE;
    if (!has_type_flag(right, are_lists ? TYPE_IS_LIST : TYPE_IS_TUPLE))
        return NOT_IMPLEMENTED;
    if (are_lists && tests_equality && sequence_length(left) != sequence_length(right))
        return bool_from(relation == RELATION_NE);
    ptrdiff_t at = 0;
    for (; at < sequence_length(left) && at < sequence_length(right); at++) {
        Answer equal = key_equal(sequence_items(left)[at], sequence_items(right)[at]);
        if (equal == ANSWER_RAISED)
            return RAISED;
        if (!equal)
            break;
    }
    if (at >= sequence_length(left) || at >= sequence_length(right))
        return bool_from(relation_holds(relation, sequence_length(left) - sequence_length(right)));
    if (tests_equality)
        return bool_from(relation == RELATION_NE);
    OWNED Value first = retain(sequence_items(left)[at]);
    OWNED Value second = retain(sequence_items(right)[at]);
    if (are_small_ints(first, second))
        return bool_from(relation_holds(relation, small_int_value(first) - small_int_value(second)));
    return compare(first, second, relation);
}

void sequence_traverse(Value sequence, Visitor visit) {
    const Value *items = sequence_items(sequence);
    for (ptrdiff_t i = 0, length = sequence_length(sequence); i < length; i++)
        if (is_object(items[i]))
            visit(items[i]);
}

VALUE_METHOD(Sequence, index, POSITIONAL(VALUE, "value"), POSITIONAL_OR(VALUE, "start", ABSENT),
             POSITIONAL_OR(VALUE, "stop", ABSENT)) {
    ptrdiff_t start = 0, stop = PTRDIFF_MAX;
    if (!sequence_read_bound(args[1].value, sequence_length(self), &start) ||
        !sequence_read_bound(args[2].value, sequence_length(self), &stop))
        return RAISED;
    ptrdiff_t at = sequence_find(self, args[0].value, start, stop);
    if (at != SEQUENCE_MISSING)
        return at == SEQUENCE_RAISED ? RAISED : small_int(at);
    return is_list(self) ? raise_error(&ValueError, "%R is not in list", args[0].value)
                         : raise_error(&ValueError, "tuple.index(x): x not in tuple");
}

VALUE_METHOD(Sequence, count, POSITIONAL(VALUE, "value")) {
    ptrdiff_t count = 0;
    for (ptrdiff_t i = 0; i < sequence_length(self); i++) {
        Answer equal = key_equal(sequence_items(self)[i], args[0].value);
        if (equal == ANSWER_RAISED)
            return RAISED;
        count += equal;
    }
    return small_int(count);
}

const Member sequence_members[] = {
    NATIVE(Sequence, index), NATIVE(Sequence, count), MORE_MEMBERS(generic_alias_members), {0}};
