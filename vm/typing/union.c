/* types.UnionType, as in `int | str`. */
#include "vm/containers/set.h"
#include "vm/runtime.h"
#include "vm/typing/substitution.h"
#include "vm/typing/typing.h"

static bool can_join(Value value) {
    return value == NONE || is_type(value) || has_type(value, &generic_alias_type) ||
           is_exact(value, &union_type) || is_exact(value, &type_alias_type);
}

static bool add_member(Value members, Value member) {
    if (member == NONE)
        member = value_of(&none_type);
    for (ptrdiff_t i = 0; i < AS(List, members)->length; i++) {
        Value earlier = AS(List, members)->items[i];
        bool both_generic = has_type(earlier, &generic_alias_type) && has_type(member, &generic_alias_type);
        Answer repeated = both_generic ? values_equal(earlier, member) : earlier == member;
        if (repeated != ANSWER_NO)
            return repeated == ANSWER_YES;
    }
    list_append(members, member);
    return true;
}

static bool add_operand(Value members, Value operand) {
    if (!is_exact(operand, &union_type))
        return add_member(members, operand);
    Value arguments = AS(Union, operand)->arguments;
    bool added = true;
    for (ptrdiff_t i = 0; added && i < tuple_length(arguments); i++)
        added = add_member(members, tuple_items(arguments)[i]);
    return added;
}

Value union_join(Value left, Value right) {
    if (!can_join(left) || !can_join(right))
        return NOT_IMPLEMENTED;
    OWNED Value members = list_new();
    if (!add_operand(members, left) || !add_operand(members, right))
        return RAISED;
    if (AS(List, members)->length == 1)
        return retain(AS(List, members)->items[0]);
    Union *joined = object_new(&union_type);
    joined->arguments = tuple_from_iterable(members);
    return value_of(joined);
}

static Value member_set(Value self) {
    return set_from_iterable(&frozenset_type, AS(Union, self)->arguments);
}

static Hash hash(Value self) {
    OWNED Value members = member_set(self);
    return members == RAISED ? HASH_RAISED : value_hash(members);
}

static Value compare_unions(Value self, Value other, Relation relation) {
    if (!is_exact(other, &union_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    OWNED Value left = member_set(self);
    OWNED Value right = left == RAISED ? RAISED : member_set(other);
    return right == RAISED ? RAISED : compare(left, right, relation);
}

static Value repr(Value self) {
    const Tuple *members = AS(Tuple, AS(Union, self)->arguments);
    SCOPED_BUFFER(text);
    for (ptrdiff_t i = 0; i < members->length; i++) {
        buffer_append_string(&text, i ? " | " : "");
        if (!substitution_append_argument(
                &text, members->items[i] == value_of(&none_type) ? NONE : members->items[i]))
            return RAISED;
    }
    return str_from_buffer(&text);
}

static Value subscript(Value self, Value key) {
    OWNED Value members =
        substitution_apply(self, AS(Union, self)->arguments, &AS(Union, self)->parameters, key);
    if (members == RAISED || !tuple_length(members))
        return members == RAISED ? RAISED : raise_error(&TypeError, "Cannot take a Union of no types.");
    Value joined = retain(tuple_items(members)[0]);
    for (ptrdiff_t i = 1; joined != RAISED && i < tuple_length(members); i++)
        replace_taking(&joined, operate(NUMBER_OR, joined, tuple_items(members)[i]));
    return joined;
}

static Value get_attribute(Value self, Value name) {
    return name == NAME("__module__") ? type_module_name(&union_type) : attribute_get_generic(self, name);
}

static Value get_parameters(Value self) {
    return substitution_parameters(AS(Union, self)->arguments, &AS(Union, self)->parameters);
}

static const Member members[] = {
    FIELD("__args__", Union, arguments), COMPUTED("__parameters__", get_parameters, NULL), {0}};

BUILTIN_TYPE(union_type, "types.UnionType", .size = sizeof(Union),
             .references = REFERENCES(Union, arguments, parameters), .members = members,
             .slots = {.repr = repr,
                       .hash = hash,
                       .compare = compare_unions,
                       .get_attribute = get_attribute,
                       .get_item = subscript,
                       .binary[NUMBER_OR] = union_join});
