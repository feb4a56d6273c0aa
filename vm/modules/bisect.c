/* The _bisect module: binary search of a sorted sequence. */
#include "vm/containers/key.h"
#include "vm/containers/sequence.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

#define PARAMETERS                                                                                           \
    NAMED(VALUE, "a"), NAMED(VALUE, "x"), NAMED_OR(INDEX, "lo", 0), NAMED_OR(VALUE, "hi", NONE),             \
        KEYWORD_OR(VALUE, "key", NONE)

enum { SEQUENCE, ITEM, LOW, HIGH, KEY };

/* Where among equal items to stop. */
typedef enum { BEFORE_EQUALS, AFTER_EQUALS } Side;

static ALWAYS_INLINE Value item_at(Value sequence, ptrdiff_t position) {
    if (is_exact_sequence(sequence) && position < sequence_length(sequence))
        return retain(sequence_items(sequence)[position]);
    if (is_dict(sequence))
        return raise_error(&TypeError, "%T is not a sequence", sequence);
    OWNED Value index = int_from(position);
    return item_get(sequence, index);
}

static ALWAYS_INLINE Value apply_key(Value key, Value item) {
    return key == NONE || item == RAISED ? retain(item) : call_value(key, ARGUMENTS(item));
}

static bool read_high(const Argument *args, ptrdiff_t *high) {
    Value given = args[HIGH].value;
    *high = -1;
    if (given != NONE && !has_index(given))
        return fail_with(&TypeError, "argument should be integer or None, not '%T'", given);
    if (given != NONE && !value_to_size(given, &OverflowError, high))
        return false;
    return *high != -1 || (*high = value_length(args[SEQUENCE].value)) >= 0;
}

static ALWAYS_INLINE Value bisect(const Argument *args, Value wanted, Side side) {
    ptrdiff_t low = args[LOW].index, high;
    if (low < 0)
        return raise_error(&ValueError, "lo must be non-negative");
    if (!read_high(args, &high))
        return RAISED;
    while (low < high) {
        ptrdiff_t middle = low + (high - low) / 2;
        OWNED Value item = item_at(args[SEQUENCE].value, middle);
        OWNED Value key = apply_key(args[KEY].value, item);
        Answer less = key == RAISED           ? ANSWER_RAISED
                      : side == BEFORE_EQUALS ? key_less(key, wanted)
                                              : key_less(wanted, key);
        if (less == ANSWER_RAISED)
            return RAISED;
        bool is_beyond = less == (side == BEFORE_EQUALS);
        low = is_beyond ? middle + 1 : low;
        high = is_beyond ? high : middle;
    }
    return int_from(low);
}

static Value insert_in_order(const Argument *args, Side side) {
    Value sequence = args[SEQUENCE].value;
    OWNED Value key = apply_key(args[KEY].value, args[ITEM].value);
    OWNED Value position = key == RAISED ? RAISED : bisect(args, key, side);
    if (position == RAISED)
        return RAISED;
    if (is_exact(sequence, &list_type) && is_small_int(position)) {
        list_insert(sequence, MIN(small_int_value(position), sequence_length(sequence)), args[ITEM].value);
        return NONE;
    }
    OWNED Value result = call_method(sequence, NAME("insert"), ARGUMENTS(position, args[ITEM].value));
    return none_or_raised(result != RAISED);
}

FUNCTION(Bisect, bisect_left, PARAMETERS) {
    return bisect(args, args[ITEM].value, BEFORE_EQUALS);
}

FUNCTION(Bisect, bisect_right, PARAMETERS) {
    return bisect(args, args[ITEM].value, AFTER_EQUALS);
}

FUNCTION(Bisect, insort_left, PARAMETERS) {
    return insert_in_order(args, BEFORE_EQUALS);
}

FUNCTION(Bisect, insort_right, PARAMETERS) {
    return insert_in_order(args, AFTER_EQUALS);
}

static const Member members[] = {
    NATIVE(Bisect, bisect_left),
    NATIVE(Bisect, bisect_right),
    NATIVE(Bisect, insort_left),
    NATIVE(Bisect, insort_right),
    {0},
};

NATIVE_MODULE(_bisect, members, NULL);
