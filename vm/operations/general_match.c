/* Instructions of the `match` statement. Those that take values apart give a tuple, or None for no match. */
#include "vm/operations/general.h"

INSTRUCTION(GET_LEN) {
    ptrdiff_t length = value_length(inputs[0]);
    return length < 0 ? RAISED : int_from(length);
}

INSTRUCTION(MATCH_SEQUENCE) {
    return bool_from(has_type_flag(inputs[0], TYPE_MATCHES_SEQUENCE));
}

INSTRUCTION(MATCH_MAPPING) {
    return bool_from(has_type_flag(inputs[0], TYPE_MATCHES_MAPPING));
}

static Answer repeats_earlier(const Value *values, ptrdiff_t index) {
    Answer repeats = ANSWER_NO;
    for (ptrdiff_t i = 0; i < index && !repeats; i++)
        repeats = values_equal(values[i], values[index]);
    return repeats;
}

/* By get(), so that a defaultdict gains no key. */
static Value find_key(Value mapping, Value key) {
    if (is_exact(mapping, &dict_type))
        return retain(dict_lookup(mapping, key));
    OWNED Value missing = value_of(object_new(&object_type));
    OWNED Value value = call_method(mapping, NAME("get"), ARGUMENTS(key, missing));
    return value == missing ? ABSENT : value_move(&value);
}

INSTRUCTION(MATCH_KEYS) {
    Value keys = inputs[1];
    if (!is_tuple(keys))
        return general_wrong_operand("tuple", keys);
    OWNED Value values = tuple_new(tuple_length(keys));
    for (ptrdiff_t i = 0; i < tuple_length(keys); i++) {
        Value key = tuple_items(keys)[i];
        Answer repeats = repeats_earlier(tuple_items(keys), i);
        if (repeats)
            return repeats == ANSWER_YES
                       ? raise_error(&ValueError, "mapping pattern checks duplicate key (%R)", key)
                       : RAISED;
        Value value = find_key(inputs[0], key);
        if (!value || value == RAISED)
            return value ? RAISED : NONE;
        tuple_items(values)[i] = value;
    }
    return value_move(&values);
}

/* The names that `count` positional sub-patterns stand for, as a tuple of at least that many; or NONE if the
 * one sub-pattern matches the subject itself. */
static Value positional_names(Type *type, ptrdiff_t count) {
    OWNED Value names = count ? attribute_find(value_of(type), NAME("__match_args__")) : ABSENT;
    if (names == RAISED)
        return RAISED;
    if (names && !is_exact(names, &tuple_type))
        return raise_error(&TypeError, "%s.__match_args__ must be a tuple (got %T)", type->name, names);
    ptrdiff_t allowed = names ? tuple_length(names) : (type->flags & TYPE_MATCHES_SELF) != 0;
    if (count > allowed)
        return raise_error(&TypeError, "%s() accepts %zd positional sub-pattern%s (%zd given)", type->name,
                           allowed, allowed == 1 ? "" : "s", count);
    return names ? value_move(&names) : count ? NONE : tuple_new(0);
}

/* The subject's attribute, or ABSENT. `seen` lists the names that the pattern has asked for. */
static Value match_attribute(Value subject, const Type *type, Value name, Value seen) {
    if (!is_exact(name, &str_type))
        return raise_error(&TypeError, "__match_args__ elements must be strings (got %T)", name);
    list_append_taking(seen, str_intern(name));
    const List *names = AS(List, seen);
    if (repeats_earlier(names->items, names->length - 1))
        return raise_error(&TypeError, "%s() got multiple sub-patterns for attribute %R", type->name, name);
    return attribute_find(subject, names->items[names->length - 1]);
}

INSTRUCTION(MATCH_CLASS) {
    Value subject = inputs[0], pattern = inputs[1], keywords = inputs[2];
    if (!is_tuple(keywords))
        return general_wrong_operand("tuple", keywords);
    if (!is_type(pattern))
        return raise_error(&TypeError, "called match pattern must be a class");
    Answer is_instance = value_is_instance(subject, pattern);
    if (is_instance != ANSWER_YES)
        return none_or_raised(is_instance == ANSWER_NO);
    ptrdiff_t count = step->argument;
    OWNED Value names = positional_names(AS(Type, pattern), count);
    if (names == RAISED)
        return RAISED;
    OWNED Value values = tuple_new(count + tuple_length(keywords));
    OWNED Value seen = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(values); i++) {
        Value name = i >= count      ? tuple_items(keywords)[i - count]
                     : names == NONE ? ABSENT
                                     : tuple_items(names)[i];
        Value value = name ? match_attribute(subject, AS(Type, pattern), name, seen) : retain(subject);
        if (!value || value == RAISED)
            return value ? RAISED : NONE;
        tuple_items(values)[i] = value;
    }
    return value_move(&values);
}
