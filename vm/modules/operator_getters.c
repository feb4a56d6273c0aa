/* itemgetter, attrgetter and methodcaller. */
#include "vm/modules/operator_getters.h"

#include "vm/containers/sequence.h"
#include "vm/functools/functools.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

typedef struct {
    Object object;
    Value arguments, keywords; /* as the type was called */
    Value prepared;            /* a tuple of whatever makes a call quick */
} Getter;

static Value getter_new(Type *type, const Arguments *call, Value prepared) {
    Value keywords = call->keywords ? call_keywords_as_dict(call) : dict_new();
    if (keywords == RAISED)
        return RAISED;
    Getter *self = object_new(type);
    *self = (Getter){self->object, tuple_from_values(call->values, call->count), keywords, retain(prepared)};
    return value_of(self);
}

static bool check_positional(const char *name, const Arguments *call, size_t most) {
    if (call->keywords)
        return fail_with(&TypeError, "%s() takes no keyword arguments", name);
    return (call->count && call->count <= most) ||
           fail_with(&TypeError, "%s expected 1 argument, got %zu", name, call->count);
}

/* One part of the subject, or a tuple of several. */
static ALWAYS_INLINE Value get_parts(Value self, const Arguments *call, const char *name, BinarySlot get) {
    if (!check_positional(name, call, 1))
        return RAISED;
    const Tuple *parts = AS(Tuple, AS(Getter, self)->prepared);
    if (parts->length == 1)
        return get(call->values[0], parts->items[0]);
    OWNED Value results = tuple_new(parts->length);
    for (ptrdiff_t i = 0; i < parts->length; i++) {
        Value result = get(call->values[0], parts->items[i]);
        if (result == RAISED)
            return RAISED;
        tuple_items(results)[i] = result;
    }
    return value_move(&results);
}

static Value item_getter_construct(Value type, const Arguments *call) {
    OWNED Value keys = tuple_from_values(call->values, call->count);
    return check_positional("itemgetter", call, SIZE_MAX) ? getter_new(AS(Type, type), call, keys) : RAISED;
}

static Value get_item(Value subject, Value key) {
    if (is_exact_sequence(subject) && is_small_int(key) &&
        (size_t)small_int_value(key) < (size_t)sequence_length(subject))
        return retain(sequence_items(subject)[small_int_value(key)]);
    return item_get(subject, key);
}

static Value item_getter_call(Value self, const Arguments *call) {
    return get_parts(self, call, "itemgetter", get_item);
}

/* A list of the interned names between the dots. */
static Value split_path(Text path) {
    Value names = list_new();
    for (size_t start = 0, end = 0; end <= path.length; end++) {
        if (end == path.length || path.bytes[end] == '.') {
            list_append_taking(names, str_intern_text((Text){path.bytes + start, end - start}));
            start = end + 1;
        }
    }
    return names;
}

static Value attribute_getter_construct(Value type, const Arguments *call) {
    if (!check_positional("attrgetter", call, SIZE_MAX))
        return RAISED;
    OWNED Value paths = tuple_new(call->count);
    for (size_t i = 0; i < call->count; i++) {
        if (!is_str(call->values[i]))
            return raise_error(&TypeError, "attribute name must be a string");
        OWNED Value names = split_path(str_text(call->values[i]));
        tuple_items(paths)[i] = tuple_from_iterable(names);
    }
    return getter_new(AS(Type, type), call, paths);
}

static Value follow_path(Value subject, Value names) {
    OWNED Value reached = attribute_get(subject, tuple_items(names)[0]);
    for (ptrdiff_t i = 1; i < tuple_length(names) && reached != RAISED; i++)
        replace_taking(&reached, attribute_get(reached, tuple_items(names)[i]));
    return value_move(&reached);
}

static Value attribute_getter_call(Value self, const Arguments *call) {
    return get_parts(self, call, "attrgetter", follow_path);
}

/* What is prepared is the interned name, the values of the arguments, and the keywords or None. */
static Value method_caller_construct(Value type, const Arguments *call) {
    if (!call->count)
        return raise_error(&TypeError, "methodcaller needs at least one argument, the method name");
    if (!is_str(call->values[0]))
        return raise_error(&TypeError, "method name must be a string");
    size_t named = call->keywords ? call->keywords->length : 0;
    OWNED Value prepared = TUPLE_TAKING(str_intern(call->values[0]),
                                        tuple_from_values(call->values + 1, call->count - 1 + named),
                                        named ? retain(value_of(call->keywords)) : NONE);
    return getter_new(AS(Type, type), call, prepared);
}

static Value method_caller_call(Value value, const Arguments *call) {
    const Getter *self = AS(Getter, value);
    const Value *prepared = tuple_items(self->prepared);
    Arguments stored = {tuple_items(prepared[1]), tuple_length(self->arguments) - 1,
                        prepared[2] == NONE ? NULL : AS(Tuple, prepared[2])};
    return check_positional("methodcaller", call, 1) ? call_method(call->values[0], prepared[0], &stored)
                                                     : RAISED;
}

static Value getter_repr(Value value) {
    const Getter *self = AS(Getter, value);
    if (!repr_enter(value))
        return str_from_format("%T(...)", value);
    SCRATCH(out);
    buffer_printf(&out, "%s(", type_of(value)->name);
    bool appended = functools_append_arguments(&out, self->arguments, self->keywords);
    buffer_append_byte(&out, ')');
    repr_leave(value);
    return appended ? str_from_buffer(&out) : RAISED;
}

/* A pickle passes no keywords, so a partial does. */
METHOD(Getter, __reduce__) {
    OWNED Value type = TUPLE_OF(value_of(object_type_of(self)));
    Value maker = dict_length(self->keywords) ? call_unpacked(value_of(&partial_type), type, self->keywords)
                                              : retain(tuple_items(type)[0]);
    return TUPLE_TAKING(maker, retain(self->arguments));
}

static Value getter_signature(Value self MAYBE_UNUSED) {
    return str_from_string("(obj, /)");
}

static const Member members[] = {
    NATIVE(Getter, __reduce__), COMPUTED("__text_signature__", getter_signature, NULL), {0}};

#define GETTER_TYPE(prefix, name, text)                                                                      \
    BUILTIN_TYPE(prefix##_type, name, .doc = text, .size = sizeof(Getter),                                   \
                 .references = REFERENCES(Getter, arguments, prepared),                                      \
                 .slots = {.construct = prefix##_construct, .call = prefix##_call, .repr = getter_repr},     \
                 .members = members)

GETTER_TYPE(item_getter, "operator.itemgetter", "A function that gives these items of its argument.");
GETTER_TYPE(attribute_getter, "operator.attrgetter",
            "A function that gives these attributes of its argument.");
GETTER_TYPE(method_caller, "operator.methodcaller", "A function that calls this method of its argument.");
