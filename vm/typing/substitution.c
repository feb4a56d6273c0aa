/* Type parameters are known by their methods alone, so that the library can define more kinds of them. */
#include "vm/typing/substitution.h"

#include "vm/runtime.h"

static ptrdiff_t index_among(const Value *items, ptrdiff_t count, Value item) {
    for (ptrdiff_t i = 0; i < count; i++)
        if (items[i] == item)
            return i;
    return -1;
}

static void add_once(Value list, Value item) {
    if (index_among(AS(List, list)->items, AS(List, list)->length, item) < 0)
        list_append(list, item);
}

static bool is_group(Value argument) {
    return is_tuple(argument) || is_list(argument);
}

static bool collect_parameters(Value found, Value group) {
    OWNED Value arguments = stack_has_room("") ? tuple_from_iterable(group) : RAISED;
    for (ptrdiff_t i = 0; arguments != RAISED && i < tuple_length(arguments); i++) {
        Value argument = tuple_items(arguments)[i];
        if (is_type(argument))
            continue;
        OWNED Value hook = attribute_find(argument, NAME("__typing_subst__"));
        OWNED Value inner =
            hook ? hook == RAISED ? RAISED : ABSENT : attribute_find(argument, NAME("__parameters__"));
        if (inner == RAISED ||
            (!hook && !inner && is_group(argument) && !collect_parameters(found, argument)))
            return false;
        if (hook)
            add_once(found, argument);
        for (ptrdiff_t j = 0; is_tuple(inner) && j < tuple_length(inner); j++)
            add_once(found, tuple_items(inner)[j]);
    }
    return arguments != RAISED;
}

Value substitution_parameters(Value arguments, Value *cache) {
    if (!*cache) {
        OWNED Value found = list_new();
        if (!collect_parameters(found, arguments))
            return RAISED;
        replace_taking(cache, tuple_from_iterable(found));
    }
    return retain(*cache);
}

static Value as_tuple(Value value) {
    return is_tuple(value) ? retain(value) : TUPLE_OF(value);
}

/* `*tuple[int, str]` stands for `int, str`, whereas `*tuple[int, ...]` stays as it is. */
static Value spread_unpacked_tuples(Value key) {
    OWNED Value items = as_tuple(key);
    OWNED Value spread = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(items); i++) {
        Value item = tuple_items(items)[i];
        OWNED Value inner =
            is_type(item) ? ABSENT : attribute_find(item, NAME("__typing_unpacked_tuple_args__"));
        if (inner == RAISED)
            return RAISED;
        if (!is_tuple(inner) ||
            (tuple_length(inner) && tuple_items(inner)[tuple_length(inner) - 1] == ELLIPSIS))
            list_append(spread, item);
        else if (!list_extend(spread, inner))
            return RAISED;
    }
    return tuple_from_iterable(spread);
}

/* A tuple with one value for each parameter. Each parameter may regroup the values or add its default. */
static Value match_values(Value generic, const Tuple *parameters, Value key) {
    OWNED Value values = spread_unpacked_tuples(key);
    for (ptrdiff_t i = 0; values != RAISED && i < parameters->length; i++) {
        OWNED Value prepare = attribute_find(parameters->items[i], NAME("__typing_prepare_subst__"));
        if (!prepare || prepare == NONE)
            continue;
        OWNED Value prepared = prepare == RAISED ? RAISED : call_value(prepare, ARGUMENTS(generic, values));
        replace_taking(&values, prepared == RAISED ? RAISED : as_tuple(prepared));
    }
    if (values == RAISED || tuple_length(values) == parameters->length)
        return value_move(&values);
    return raise_error(&TypeError, "Too %s arguments for %R; actual %zd, expected %zd",
                       tuple_length(values) > parameters->length ? "many" : "few", generic,
                       tuple_length(values), parameters->length);
}

typedef struct {
    const Tuple *parameters, *values;
} Binding;

/* Borrowed. */
static Value value_for(const Binding *binding, Value parameter) {
    ptrdiff_t index = index_among(binding->parameters->items, binding->parameters->length, parameter);
    return index < 0 ? parameter : binding->values->items[index];
}

static Value subscript_nested(const Binding *binding, Value generic) {
    OWNED Value own = attribute_find(generic, NAME("__parameters__"));
    if (!is_tuple(own) || !tuple_length(own))
        return own == RAISED ? RAISED : retain(generic);
    OWNED Value values = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(own); i++) {
        Value parameter = tuple_items(own)[i];
        Value value = value_for(binding, parameter);
        bool is_variadic = type_of(parameter)->slots.iter && is_tuple(value);
        if (!is_variadic)
            list_append(values, value);
        else if (!list_extend(values, value))
            return RAISED;
    }
    OWNED Value key = tuple_from_iterable(values);
    return item_get(generic, key);
}

static Value substitute_group(const Binding *binding, Value group);

static Value substitute(const Binding *binding, Value argument) {
    if (is_group(argument))
        return substitute_group(binding, argument);
    OWNED Value hook = attribute_find(argument, NAME("__typing_subst__"));
    if (!hook)
        return subscript_nested(binding, argument);
    return hook == RAISED ? RAISED : call_value(hook, ARGUMENTS(value_for(binding, argument)));
}

static bool append_substituted(const Binding *binding, Value results, Value argument) {
    OWNED Value mark = attribute_find(argument, NAME("__typing_is_unpacked_typevartuple__"));
    Answer spreads = mark == RAISED ? ANSWER_RAISED : mark ? value_truth(mark) : ANSWER_NO;
    OWNED Value result = spreads == ANSWER_RAISED ? RAISED : substitute(binding, argument);
    if (result == RAISED)
        return false;
    if (spreads && !is_tuple(result))
        return fail_with(&TypeError, "expected __typing_subst__ of %T objects to return a tuple, not %T",
                         argument, result);
    if (spreads)
        return list_extend(results, result);
    list_append(results, result);
    return true;
}

static Value substitute_group(const Binding *binding, Value group) {
    OWNED Value arguments = stack_has_room("") ? tuple_from_iterable(group) : RAISED;
    if (arguments == RAISED)
        return RAISED;
    OWNED Value results = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(arguments); i++) {
        Value argument = tuple_items(arguments)[i];
        if (is_type(argument))
            list_append(results, argument);
        else if (!append_substituted(binding, results, argument))
            return RAISED;
    }
    return is_list(group) ? value_move(&results) : tuple_from_iterable(results);
}

Value substitution_apply(Value generic, Value arguments, Value *parameters, Value key) {
    OWNED Value own = substitution_parameters(arguments, parameters);
    if (own != RAISED && !tuple_length(own))
        return raise_error(&TypeError, "%R is not a generic class", generic);
    OWNED Value values = own == RAISED ? RAISED : match_values(generic, AS(Tuple, own), key);
    return values == RAISED ? RAISED
                            : substitute_group(&(Binding){AS(Tuple, own), AS(Tuple, values)}, arguments);
}

/* "module.qualname" for what looks like a class or function; otherwise ABSENT. */
static Value find_dotted_name(Value argument) {
    OWNED Value origin = attribute_find(argument, NAME("__origin__"));
    OWNED Value arguments = origin && origin != RAISED ? attribute_find(argument, NAME("__args__")) : origin;
    if (arguments)
        return arguments == RAISED ? RAISED : ABSENT;
    OWNED Value qualname = attribute_find(argument, NAME("__qualname__"));
    OWNED Value module =
        qualname && qualname != RAISED ? attribute_find(argument, NAME("__module__")) : qualname;
    if (!module || module == NONE || module == RAISED)
        return module == RAISED ? RAISED : ABSENT;
    bool is_builtin = is_str(module) && str_equal(module, NAME("builtins"));
    return is_builtin ? value_str(qualname) : str_from_format("%S.%S", module, qualname);
}

bool substitution_append_argument(Buffer *out, Value argument) {
    OWNED Value name = argument == ELLIPSIS ? retain(NAME("...")) : find_dotted_name(argument);
    if (!name)
        return value_append_repr(out, argument);
    if (name != RAISED)
        buffer_append(out, str_text(name));
    return name != RAISED;
}
