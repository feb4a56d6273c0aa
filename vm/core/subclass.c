/* isinstance() and issubclass(). Anything whose __bases__ is a tuple counts as a class here. */
#include "vm/runtime.h"
#include "vm/typing/typing.h"

typedef Answer (*Test)(Value subject, Value classes);

/* The object's __bases__ if that is a tuple, or ABSENT, or RAISED. */
static Value find_bases(Value class) {
    OWNED Value bases = attribute_find(class, NAME("__bases__"));
    return bases == RAISED || is_tuple(bases) ? value_move(&bases) : ABSENT;
}

static bool check_class(Value class, const char *complaint) {
    OWNED Value bases = find_bases(class);
    return bases ? bases != RAISED : fail_with(&TypeError, "%s", complaint);
}

static Answer derives_by_bases(Value derived, Value class) {
    if (derived == class)
        return ANSWER_YES;
    OWNED Value bases = stack_has_room(" in __issubclass__") ? find_bases(derived) : RAISED;
    if (!bases || bases == RAISED)
        return bases ? ANSWER_RAISED : ANSWER_NO;
    Answer answer = ANSWER_NO;
    for (ptrdiff_t i = 0; i < tuple_length(bases) && answer == ANSWER_NO; i++)
        answer = derives_by_bases(tuple_items(bases)[i], class);
    return answer;
}

/* Whether the `__class__` of the type's instances can only be the type. */
static bool reports_true_class(Type *type) {
    return type->slots.get_attribute == attribute_get_generic &&
           (!(type->flags & TYPE_CLASS) ||
            type_lookup(type, NAME("__class__")) == type_lookup(&object_type, NAME("__class__")));
}

Answer value_is_plain_instance(Value value, Value class) {
    if (is_type(class)) {
        if (has_type(value, AS(Type, class)))
            return ANSWER_YES;
        if (reports_true_class(type_of(value)))
            return ANSWER_NO;
    } else if (!check_class(class, "isinstance() arg 2 must be a type, a tuple of types, or a union")) {
        return ANSWER_RAISED;
    }
    OWNED Value claimed = attribute_find(value, NAME("__class__"));
    if (!claimed || claimed == RAISED)
        return claimed ? ANSWER_RAISED : ANSWER_NO;
    if (!is_type(class))
        return derives_by_bases(claimed, class);
    return is_type(claimed) && type_is_subtype(AS(Type, claimed), AS(Type, class));
}

Answer value_is_plain_subclass(Value type, Value class) {
    if (is_type(type) && is_type(class))
        return type_is_subtype(AS(Type, type), AS(Type, class));
    if (!check_class(type, "issubclass() arg 1 must be a class") ||
        !check_class(class, "issubclass() arg 2 must be a class, a tuple of classes, or a union"))
        return ANSWER_RAISED;
    return derives_by_bases(type, class);
}

/* `test` is for each member of a tuple or union, and `plain` for a class that has no `hook`. */
static ALWAYS_INLINE Answer test_classes(Value subject, Value classes, Test test, Value hook, Test plain) {
    if (!stack_has_room(test == value_is_instance ? " in __instancecheck__" : " in __subclasscheck__"))
        return ANSWER_RAISED;
    if (is_exact(classes, &union_type))
        classes = AS(Union, classes)->arguments;
    if (is_tuple(classes)) {
        Answer answer = ANSWER_NO;
        for (ptrdiff_t i = 0; i < tuple_length(classes) && answer == ANSWER_NO; i++) {
            Value class = tuple_items(classes)[i];
            answer = is_exact(class, &type_type) ? plain(subject, class) : test(subject, class);
        }
        return answer;
    }
    OWNED Value verdict = attribute_call_special(classes, hook, ARGUMENTS(subject));
    if (!verdict)
        return plain(subject, classes);
    return verdict == RAISED ? ANSWER_RAISED : value_truth(verdict);
}

Answer value_is_instance(Value value, Value classes) {
    if (value_of(type_of(value)) == classes)
        return ANSWER_YES;
    if (is_exact(classes, &type_type))
        return value_is_plain_instance(value, classes);
    return test_classes(value, classes, value_is_instance, NAME("__instancecheck__"),
                        value_is_plain_instance);
}

Answer value_is_subclass(Value type, Value classes) {
    if (is_exact(classes, &type_type))
        return value_is_plain_subclass(type, classes);
    return test_classes(type, classes, value_is_subclass, NAME("__subclasscheck__"), value_is_plain_subclass);
}
