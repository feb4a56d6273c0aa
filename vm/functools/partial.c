/* functools.partial. */
#include "vm/containers/sequence.h"
#include "vm/functools/functools.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

typedef struct {
    Object object;
    Value function, arguments, keywords; /* the last two are an exact tuple and an exact dict */
    Value attributes;
} Partial;

static Value join(Value tuple, const Value *values, size_t count) {
    Value joined = tuple_new(tuple_length(tuple) + count);
    sequence_copy(tuple_items(joined), tuple_items(tuple), tuple_length(tuple));
    sequence_copy(tuple_items(joined) + tuple_length(tuple), values, count);
    return joined;
}

static Value merge_keywords(Value stored, const Arguments *call) {
    OWNED Value merged = stored ? dict_copy(stored) : dict_new();
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++)
        if (!dict_store(merged, call->keywords->items[i], call->values[call->count + i]))
            return RAISED;
    return value_move(&merged);
}

static Value partial_call(Value value, const Arguments *call) {
    const Partial *self = AS(Partial, value);
    if (!stack_has_room(" while calling a Python object"))
        return RAISED;
    OWNED Value function = retain(self->function);
    if (dict_length(self->keywords)) {
        OWNED Value arguments = join(self->arguments, call->values, call->count);
        OWNED Value keywords = merge_keywords(self->keywords, call);
        return keywords == RAISED ? RAISED : call_unpacked(function, arguments, keywords);
    }
    size_t named = call->keywords ? call->keywords->length : 0;
    OWNED Value values = join(self->arguments, call->values, call->count + named);
    return call_value(function,
                      &(Arguments){tuple_items(values), tuple_length(values) - named, call->keywords});
}

/* A partial of a plain partial takes its place. */
static Value partial_construct(Value type, const Arguments *call) {
    if (!call->count)
        return raise_error(&TypeError, "type 'partial' takes at least one argument");
    Value function = call->values[0];
    if (!type_of(function)->slots.call)
        return raise_error(&TypeError, "the first argument must be callable");
    bool is_plain = type_of(function)->slots.call == partial_call && !AS(Partial, function)->attributes;
    const Partial *inner = is_plain ? AS(Partial, function)
                                    : &(Partial){.function = function, .arguments = value_of(&empty_tuple)};
    Value keywords = merge_keywords(inner->keywords, call);
    if (keywords == RAISED)
        return RAISED;
    Partial *self = object_new(AS(Type, type));
    self->function = retain(inner->function);
    self->arguments = join(inner->arguments, call->values + 1, call->count - 1);
    self->keywords = keywords;
    return value_of(self);
}

static Value partial_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    if (instance && instance != NONE &&
        !error_warn(&FutureWarning,
                    "functools.partial will be a method descriptor in future Python versions; wrap it in "
                    "staticmethod() if you want to preserve the old behavior"))
        return RAISED;
    return retain(self);
}

static void append_separator(Buffer *out) {
    if (out->length && out->bytes[out->length - 1] != '(')
        buffer_append(out, TEXT(", "));
}

bool functools_append_arguments(Buffer *out, Value args, Value keywords) {
    for (ptrdiff_t i = 0; i < tuple_length(args); i++) {
        append_separator(out);
        if (!value_append_repr(out, tuple_items(args)[i]))
            return false;
    }
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(keywords, &position));) {
        OWNED Value name = retain(entry->key);
        OWNED Value value = retain(entry->value);
        OWNED Value text = str_from_format("%S=%R", name, value);
        if (text == RAISED)
            return false;
        append_separator(out);
        buffer_append(out, str_text(text));
    }
    return true;
}

static Value describe(const Partial *self) {
    Value type = value_of(object_type_of(self));
    OWNED Value arguments = retain(self->arguments);
    OWNED Value function = retain(self->function);
    OWNED Value keywords = retain(self->keywords);
    OWNED Value module = attribute_get(type, NAME("__module__"));
    OWNED Value name = module == RAISED ? RAISED : attribute_get(type, NAME("__qualname__"));
    SCRATCH(out);
    if (name == RAISED || !value_append_repr(&out, function) ||
        !functools_append_arguments(&out, arguments, keywords))
        return RAISED;
    OWNED Value inside = str_from_buffer(&out);
    return str_from_format("%S.%S(%S)", module, name, inside);
}

static Value partial_repr(Value self) {
    if (!repr_enter(self))
        return str_from_string("...");
    Value text = describe(AS(Partial, self));
    repr_leave(self);
    return text;
}

METHOD(Partial, __reduce__) {
    return TUPLE_TAKING(retain_object(object_type_of(self)), TUPLE_OF(self->function),
                        TUPLE_OF(self->function, self->arguments, self->keywords,
                                 self->attributes ? self->attributes : NONE));
}

METHOD(Partial, __setstate__, POSITIONAL(VALUE, "state")) {
    const Value *state =
        is_tuple(args[0].value) && tuple_length(args[0].value) == 4 ? tuple_items(args[0].value) : NULL;
    if (!state || !type_of(state[0])->slots.call || !is_tuple(state[1]) ||
        (state[2] != NONE && !is_dict(state[2])) || (state[3] != NONE && !is_dict(state[3])))
        return raise_error(&TypeError, "invalid partial state");
    replace_taking(&self->function, retain(state[0]));
    replace_taking(&self->arguments,
                   is_exact(state[1], &tuple_type) ? retain(state[1]) : join(state[1], NULL, 0));
    replace_taking(&self->keywords, state[2] == NONE                 ? dict_new()
                                    : is_exact(state[2], &dict_type) ? retain(state[2])
                                                                     : dict_copy(state[2]));
    replace_taking(&self->attributes, state[3] == NONE ? ABSENT : retain(state[3]));
    return NONE;
}

static const Member members[] = {
    FIELD("func", Partial, function),     FIELD("args", Partial, arguments),
    FIELD("keywords", Partial, keywords), NATIVE(Partial, __reduce__),
    NATIVE(Partial, __setstate__),        MORE_MEMBERS(instance_dict_members),
    MORE_MEMBERS(generic_alias_members),  {0},
};

BUILTIN_TYPE(partial_type, "functools.partial", .doc = "A function with some of its arguments already given.",
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE, .size = sizeof(Partial),
             .attributes_offset = offsetof(Partial, attributes),
             .references = REFERENCES(Partial, function, attributes),
             .slots = {.construct = partial_construct,
                       .call = partial_call,
                       .repr = partial_repr,
                       .descriptor_get = partial_get},
             .members = members);
