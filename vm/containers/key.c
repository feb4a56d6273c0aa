/* The comparisons of key.h that are too long to inline. */
#include "vm/containers/key.h"

#include "vm/runtime.h"

Answer key_compare_held(Value left, Value right, Relation relation) {
    OWNED Value held_left = retain(left);
    OWNED Value held_right = retain(right);
    return compare_truth(left, right, relation);
}

/* False unless both are small ints, both unboxed floats or both strs. */
static ALWAYS_INLINE bool order_scalars(Value left, Value right, int *order) {
    if (are_small_ints(left, right)) {
        int64_t first = small_int_value(left), second = small_int_value(right);
        *order = (first > second) - (first < second);
    } else if (is_small_float(left) && is_small_float(right)) {
        double first = small_float_value(left), second = small_float_value(right);
        *order = (first > second) - (first < second);
    } else if (is_exact(left, &str_type) && is_exact(right, &str_type)) {
        *order = left == right ? 0 : text_compare(str_text(left), str_text(right));
    } else {
        return false;
    }
    return true;
}

static ALWAYS_INLINE bool order_flat_tuples(const Tuple *left, const Tuple *right, int *order) {
    for (ptrdiff_t i = 0; i < MIN(left->length, right->length); i++) {
        if (left->items[i] == right->items[i])
            continue;
        if (!order_scalars(left->items[i], right->items[i], order))
            return false;
        if (*order)
            return true;
    }
    *order = (left->length > right->length) - (left->length < right->length);
    return true;
}

Answer key_less_in_general(Value left, Value right) {
    int order;
    bool ordered = is_exact(left, &tuple_type) && is_exact(right, &tuple_type)
                       ? order_flat_tuples(AS(Tuple, left), AS(Tuple, right), &order)
                       : order_scalars(left, right, &order);
    return ordered ? order < 0 : key_compare_held(left, right, RELATION_LT);
}
