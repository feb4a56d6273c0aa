/* sum, min, max, any, all and sorted. */
#include "vm/builtins/iterators.h"
#include "vm/containers/item_reader.h"
#include "vm/numbers/double_double.h"
#include "vm/runtime.h"

/* These two add for as long as the total can stay in a register, and stop at the first item that it cannot
 * take. */

static ALWAYS_INLINE Value sum_ints(ItemReader *reader, int64_t total) {
    for (; is_item(reader->item); item_reader_next(reader)) {
        Value item = reader->item;
        int64_t sum;
        if ((!is_small_int(item) && !is_bool(item)) ||
            __builtin_add_overflow(total, is_small_int(item) ? small_int_value(item) : item == TRUE, &sum))
            break;
        total = sum;
    }
    return int_from(total);
}

static ALWAYS_INLINE Value sum_floats(ItemReader *reader, double start) {
    DoubleDouble total = {start, 0};
    for (int64_t whole; is_item(reader->item); item_reader_next(reader)) {
        if (is_small_float(reader->item) || is_exact(reader->item, &float_type))
            total = compensated_add(total, float_value(reader->item));
        else if (is_int(reader->item) && int_to_int64(reader->item, &whole))
            total.high += (double)whole;
        else
            break;
    }
    return float_from(total.low != 0 && isfinite(total.low) ? total.high + total.low : total.high);
}

static bool check_summable(Value start) {
    if (is_str(start))
        return fail_with(&TypeError, "sum() can't sum strings [use ''.join(seq) instead]");
    if (is_bytes(start) || has_type(start, &bytearray_type))
        return fail_with(&TypeError, "sum() can't sum %s [use b''.join(seq) instead]",
                         is_bytes(start) ? "bytes" : "bytearray");
    return true;
}

FUNCTION(Builtin, sum, POSITIONAL(VALUE, "iterable"), NAMED_OR(VALUE, "start", ABSENT)) {
    ITEM_READER(reader, args[0].value);
    if (reader.iterator == RAISED || (args[1].value && !check_summable(args[1].value)))
        return RAISED;
    OWNED Value total = args[1].value ? retain(args[1].value) : small_int(0);
    item_reader_next(&reader);
    if (is_small_int(total)) {
        total = sum_ints(&reader, small_int_value(total));
        if (is_item(reader.item)) {
            replace_taking(&total, operate(NUMBER_ADD, total, reader.item));
            if (total == RAISED)
                return RAISED;
            item_reader_next(&reader);
        }
    }
    if (type_of(total) == &float_type)
        replace_taking(&total, sum_floats(&reader, float_value(total)));
    for (; is_item(reader.item); item_reader_next(&reader)) {
        replace_taking(&total, operate(NUMBER_ADD, total, reader.item));
        if (total == RAISED)
            return RAISED;
    }
    return reader.item == RAISED ? RAISED : value_move(&total);
}

/* The relation is < or >, and the first operand is the one whose method is tried first. */
static ALWAYS_INLINE Answer is_better(Value candidate, Value best, Relation relation) {
    if (are_small_ints(candidate, best))
        return relation == RELATION_LT ? small_int_value(candidate) < small_int_value(best)
                                       : small_int_value(candidate) > small_int_value(best);
    if (is_small_float(candidate) && is_small_float(best))
        return relation == RELATION_LT ? small_float_value(candidate) < small_float_value(best)
                                       : small_float_value(candidate) > small_float_value(best);
    return compare_truth(candidate, best, relation);
}

static ALWAYS_INLINE Value best_argument(const Value *values, size_t count, Relation relation) {
    Value best = values[0];
    for (size_t i = 1; i < count; i++) {
        Answer better = is_better(values[i], best, relation);
        if (better == ANSWER_RAISED)
            return RAISED;
        best = better ? values[i] : best;
    }
    return retain(best);
}

/* ABSENT if there are no items. */
static NEVER_INLINE Value best_item(Value iterable, Value function, Relation relation) {
    OWNED Value best = ABSENT;
    OWNED Value best_key = ABSENT;
    ITEM_READER(reader, iterable);
    while (item_reader_next(&reader)) {
        OWNED Value key =
            function == NONE ? retain(reader.item) : call_value(function, ARGUMENTS(reader.item));
        Answer better = key == RAISED ? ANSWER_RAISED
                        : best        ? is_better(key, best_key, relation)
                                      : ANSWER_YES;
        if (better == ANSWER_RAISED)
            return RAISED;
        if (better) {
            replace_taking(&best, retain(reader.item));
            replace_taking(&best_key, value_move(&key));
        }
    }
    return reader.item == RAISED ? RAISED : value_move(&best);
}

static ALWAYS_INLINE Value extreme(const char *name, const Argument *args, Relation relation) {
    const Value *values = args[0].rest.values;
    size_t count = args[0].rest.count;
    Value key = args[1].value, fallback = args[2].value;
    if (count > 1 && key == NONE && !fallback)
        return best_argument(values, count, relation);
    if (!count)
        return raise_error(&TypeError, "%s expected at least 1 argument, got 0", name);
    if (count > 1 && fallback)
        return raise_error(&TypeError, "Cannot specify a default for %s() with multiple positional arguments",
                           name);
    OWNED Value candidates = count == 1 ? retain(values[0]) : tuple_from_values(values, count);
    Value best = best_item(candidates, key, relation);
    if (best)
        return best;
    return fallback ? retain(fallback) : raise_error(&ValueError, "%s() iterable argument is empty", name);
}

FUNCTION(Builtin, min, REST("args"), KEYWORD_OR(VALUE, "key", NONE), KEYWORD_OR(VALUE, "default", ABSENT)) {
    return extreme("min", args, RELATION_LT);
}

FUNCTION(Builtin, max, REST("args"), KEYWORD_OR(VALUE, "key", NONE), KEYWORD_OR(VALUE, "default", ABSENT)) {
    return extreme("max", args, RELATION_GT);
}

/* The first truth among the items that is not `usual`, or else that. */
static Value first_unusual_truth(Value iterable, Answer usual) {
    ITEM_READER(reader, iterable);
    while (item_reader_next(&reader)) {
        Answer truth = is_bool(reader.item) ? reader.item == TRUE : value_truth(reader.item);
        if (truth != usual)
            return bool_from_answer(truth);
    }
    return reader.item == RAISED ? RAISED : bool_from(usual);
}

FUNCTION(Builtin, any, POSITIONAL(VALUE, "iterable")) {
    return first_unusual_truth(args[0].value, ANSWER_NO);
}

FUNCTION(Builtin, all, POSITIONAL(VALUE, "iterable")) {
    return first_unusual_truth(args[0].value, ANSWER_YES);
}

FUNCTION(Builtin, sorted, POSITIONAL(VALUE, "iterable"), KEYWORD_OR(VALUE, "key", NONE),
         KEYWORD_OR(TRUTH, "reverse", false)) {
    OWNED Value list = list_from_iterable(args[0].value);
    return list != RAISED && list_sort(list, args[1].value, args[2].truth) ? value_move(&list) : RAISED;
}

const Member aggregate_functions[] = {
    NATIVE(Builtin, sum),
    NATIVE(Builtin, min),
    NATIVE(Builtin, max),
    NATIVE(Builtin, any),
    NATIVE(Builtin, all),
    NATIVE(Builtin, sorted),
    {0},
};
