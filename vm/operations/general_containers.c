/* Instructions that build, slice and unpack containers. */
#include "vm/containers/set.h"
#include "vm/containers/slice.h"
#include "vm/operations/general.h"

INSTRUCTION(BUILD_SET) {
    OWNED Value set = set_new(&set_type);
    for (size_t i = 0; i < step->argument; i++) {
        if (!set_add(set, inputs[i]))
            return RAISED;
    }
    return value_move(&set);
}

static Value build_dict(const Value *keys, const Value *values, size_t stride, size_t count) {
    OWNED Value dict = dict_new_sized(count);
    for (size_t i = 0; i < count; i++) {
        if (!dict_store(dict, keys[i * stride], values[i * stride]))
            return RAISED;
    }
    return value_move(&dict);
}

INSTRUCTION(BUILD_MAP) {
    return build_dict(inputs, inputs + 1, 2, step->argument);
}

INSTRUCTION(BUILD_CONST_KEY_MAP) {
    Value keys = inputs[step->argument];
    if (!is_tuple(keys) || tuple_length(keys) != step->argument)
        return general_wrong_operand("tuple with a key for each value", keys);
    return build_dict(tuple_items(keys), inputs, 1, step->argument);
}

INSTRUCTION(BUILD_SLICE) {
    return slice_new(inputs[0], inputs[1], step->argument == 3 ? inputs[2] : NONE);
}

INSTRUCTION(BINARY_SLICE) {
    /* These types keep no reference to the slice, so it need not be on the heap. */
    if (is_exact(inputs[0], &list_type) || is_exact(inputs[0], &str_type) ||
        is_exact(inputs[0], &tuple_type)) {
        Slice slice = {{.references = IMMORTAL, .shape = &slice_type.shape}, inputs[1], inputs[2], NONE};
        return type_of(inputs[0])->slots.get_item(inputs[0], value_of(&slice));
    }
    OWNED Value slice = slice_new(inputs[1], inputs[2], NONE);
    return item_get(inputs[0], slice);
}

INSTRUCTION(STORE_SLICE) {
    OWNED Value slice = slice_new(inputs[2], inputs[3], NONE);
    return none_or_raised(item_set(inputs[1], slice, inputs[0]));
}

INSTRUCTION(DELETE_SUBSCR) {
    return none_or_raised(item_set(inputs[0], inputs[1], ABSENT));
}

static bool is_iterable(Value value) {
    return type_of(value)->slots.iter || (type_of(value)->slots.get_item && !is_dict(value));
}

/* These add the top of the stack to the container that is `argument` slots below it. */

INSTRUCTION(LIST_EXTEND) {
    Value iterable = inputs[step->argument];
    if (!is_exact(inputs[0], &list_type))
        return general_wrong_operand("list", inputs[0]);
    if (!is_iterable(iterable))
        return raise_error(&TypeError, "Value after * must be an iterable, not %T", iterable);
    return none_or_raised(list_extend(inputs[0], iterable));
}

INSTRUCTION(SET_ADD) {
    if (!is_exact(inputs[0], &set_type))
        return general_wrong_operand("set", inputs[0]);
    return none_or_raised(set_add(inputs[0], inputs[step->argument]));
}

INSTRUCTION(SET_UPDATE) {
    if (!is_exact(inputs[0], &set_type))
        return general_wrong_operand("set", inputs[0]);
    return none_or_raised(set_update(inputs[0], inputs[step->argument]));
}

INSTRUCTION(MAP_ADD) {
    if (!is_exact(inputs[0], &dict_type))
        return general_wrong_operand("dict", inputs[0]);
    return none_or_raised(dict_store(inputs[0], inputs[step->argument], inputs[step->argument + 1]));
}

INSTRUCTION(DICT_UPDATE) {
    Value mapping = inputs[step->argument];
    if (!is_exact(inputs[0], &dict_type))
        return general_wrong_operand("dict", inputs[0]);
    if (dict_merge(inputs[0], mapping, true))
        return NONE;
    return error_catch(&AttributeError) ? raise_error(&TypeError, "'%T' object is not a mapping", mapping)
                                        : RAISED;
}

/* Arguments */

/* "module.function()" */
static Value describe_callable(Value callable) {
    OWNED Value name = attribute_find(callable, NAME("__qualname__"));
    if (!name || name == RAISED)
        return name ? RAISED : value_str(callable);
    OWNED Value module = attribute_find(callable, NAME("__module__"));
    if (module == RAISED)
        return RAISED;
    bool names_module = module && module != NONE && !(is_str(module) && str_equal(module, NAME("builtins")));
    return names_module ? str_from_format("%S.%S()", module, name) : str_from_format("%S()", name);
}

/* The format takes the callable's description and then `culprit`. */
static bool refuse_arguments(Value callable, const char *format, Value culprit) {
    OWNED Value description = describe_callable(callable);
    return description != RAISED && fail_with(&TypeError, format, description, culprit);
}

static Value repeated_keyword(Value keywords) {
    Value arguments = error_matches(&KeyError) ? AS(ExceptionObject, vm.raised)->arguments : ABSENT;
    if (!arguments || tuple_length(arguments) != 1 || AS(ExceptionObject, vm.raised)->traceback)
        return ABSENT;
    Value key = tuple_items(arguments)[0];
    return !is_str(key) || dict_lookup(keywords, key) ? retain(key) : ABSENT;
}

static bool merge_keywords(Value callable, Value keywords, Value mapping) {
    if (dict_merge(keywords, mapping, false))
        return true;
    if (error_catch(&AttributeError))
        return refuse_arguments(callable, "%S argument after ** must be a mapping, not %T", mapping);
    OWNED Value key = repeated_keyword(keywords);
    if (!key)
        return false;
    error_clear();
    return refuse_arguments(callable, "%S got multiple values for keyword argument '%S'", key);
}

/* The callable, self and the positional arguments lie under the dict. */
INSTRUCTION(DICT_MERGE) {
    if (!is_exact(inputs[3], &dict_type))
        return general_wrong_operand("dict", inputs[3]);
    return none_or_raised(merge_keywords(inputs[0], inputs[3], inputs[3 + step->argument]));
}

bool general_flatten_arguments(Value callable, Value *positional, Value *keywords, Arguments *call) {
    if (!is_exact(*positional, &tuple_type)) {
        if (!is_iterable(*positional))
            return refuse_arguments(callable, "%S argument after * must be an iterable, not %T", *positional);
        replace_taking(positional, tuple_from_iterable(*positional));
        if (*positional == RAISED)
            return false;
    }
    if (keywords && !is_dict(*keywords)) {
        general_wrong_operand("dict", *keywords);
        return false;
    }
    return call_flatten(positional, keywords, call);
}

/* Unpacking */

static bool refuse_count(Value items, ptrdiff_t before, ptrdiff_t after) {
    ptrdiff_t found = AS(List, items)->length;
    if (after >= 0)
        return fail_with(&ValueError, "not enough values to unpack (expected at least %zd, got %zd)",
                         before + after, found);
    if (found > before)
        return fail_with(&ValueError, "too many values to unpack (expected %zd)", before);
    return fail_with(&ValueError, "not enough values to unpack (expected %zd, got %zd)", before, found);
}

/* Without a starred target, it asks for just one item more than it needs. */
static bool collect(Value items, Value iterable, ptrdiff_t most) {
    if (!is_iterable(iterable))
        return fail_with(&TypeError, "cannot unpack non-iterable %T object", iterable);
    if (most < 0)
        return list_extend(items, iterable);
    OWNED Value iterator = iter_open(iterable);
    if (iterator == RAISED)
        return false;
    while (AS(List, items)->length <= most) {
        Value item = iter_next(iterator);
        if (!is_item(item))
            return item == EXHAUSTED;
        list_append_taking(items, item);
    }
    return true;
}

bool general_unpack(Value iterable, Value *outputs, ptrdiff_t before, ptrdiff_t after) {
    OWNED Value items = list_new();
    if (!collect(items, iterable, after < 0 ? before : -1))
        return false;
    List *list = AS(List, items);
    if (after < 0 ? list->length != before : list->length < before + after)
        return refuse_count(items, before, after);
    for (ptrdiff_t i = 0; i < after; i++)
        *outputs++ = list->items[--list->length];
    if (after >= 0) {
        *outputs++ = list_from_values_taking(list->items + before, list->length - before);
        list->length = before;
    }
    while (list->length)
        *outputs++ = list->items[--list->length];
    return true;
}

INSTRUCTION(UNPACK_EX) {
    Value iterable = inputs[0];
    if (!general_unpack(iterable, inputs, step->argument & 255, step->argument >> 8))
        return RAISED;
    release(iterable);
    return NONE;
}
