/* Rich comparison of any values. */
#include "vm/runtime.h"

static const char *const symbols[] = {"<", "<=", "==", "!=", ">", ">="};
static const Relation mirrored[] = {RELATION_GT, RELATION_GE, RELATION_EQ,
                                    RELATION_NE, RELATION_LT, RELATION_LE};

static ALWAYS_INLINE Value ask(Value self, Value other, Relation relation) {
    return type_of(self)->slots.compare(self, other, relation);
}

Value compare(Value left, Value right, Relation relation) {
    if (!stack_has_room(" in comparison"))
        return RAISED;
    bool right_leads = type_of(left) != type_of(right) && type_is_subtype(type_of(right), type_of(left));
    Value result = right_leads ? ask(right, left, mirrored[relation]) : ask(left, right, relation);
    if (result == NOT_IMPLEMENTED)
        result = right_leads ? ask(left, right, relation) : ask(right, left, mirrored[relation]);
    if (result != NOT_IMPLEMENTED)
        return result;
    if (relation == RELATION_EQ || relation == RELATION_NE)
        return bool_from((left == right) == (relation == RELATION_EQ));
    return raise_error(&TypeError, "'%s' not supported between instances of '%T' and '%T'", symbols[relation],
                       left, right);
}

Answer compare_truth(Value left, Value right, Relation relation) {
    if (are_small_ints(left, right))
        return relation_holds(relation, small_int_value(left) - small_int_value(right));
    if (relation == RELATION_EQ || relation == RELATION_NE) {
        if (left == right)
            return relation == RELATION_EQ;
        if (is_exact(left, &str_type) && is_exact(right, &str_type))
            return str_equal(left, right) == (relation == RELATION_EQ);
    }
    OWNED Value result = compare(left, right, relation);
    if (LIKELY(is_bool(result)))
        return result == TRUE;
    return result == RAISED ? ANSWER_RAISED : value_truth(result);
}
