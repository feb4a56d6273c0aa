#include "vm/classes/namespace.h"

#include "vm/runtime.h"

typedef struct {
    Object object;
    Value dict;
} Namespace;

extern Type namespace_type;

static Value dict_of(Value self) {
    return AS(Namespace, self)->dict;
}

Value namespace_new(Value dict) {
    Namespace *namespace = object_new(&namespace_type);
    namespace->dict = retain(dict);
    return value_of(namespace);
}

static Value namespace_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    Namespace *namespace = object_new(AS(Type, type));
    namespace->dict = dict_new();
    return value_of(namespace);
}

static Value namespace_initialize(Value self, const Arguments *call) {
    if (!native_check_count(type_short_name(type_of(self)), call->count, 0, 1))
        return RAISED;
    OWNED Value attributes = call_value(value_of(&dict_type), call);
    if (attributes == RAISED)
        return RAISED;
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(attributes, &position));) {
        if (!is_str(entry->key))
            return raise_error(&TypeError, "keywords must be strings");
    }
    return none_or_raised(dict_merge(dict_of(self), attributes, true));
}

static bool append_attributes(Buffer *text, Value dict) {
    OWNED Value attributes = dict_copy(dict);
    const DictEntry *entry;
    const char *separator = "";
    for (size_t position = 0; (entry = dict_next(attributes, &position));) {
        if (!is_str(entry->key) || !str_text(entry->key).length)
            continue;
        buffer_printf(text, "%s%s=", separator, str_chars(entry->key));
        if (!value_append_repr(text, entry->value))
            return false;
        separator = ", ";
    }
    return true;
}

static Value namespace_repr(Value self) {
    const char *name = type_of(self) == &namespace_type ? "namespace" : type_of(self)->name;
    if (!repr_enter(self))
        return str_from_format("%s(...)", name);
    SCOPED_BUFFER(text);
    buffer_printf(&text, "%s(", name);
    bool shown = append_attributes(&text, dict_of(self));
    repr_leave(self);
    buffer_append_byte(&text, ')');
    return shown ? str_from_buffer(&text) : RAISED;
}

static Value namespace_compare(Value self, Value other, Relation relation) {
    if (!has_type(other, &namespace_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    return compare(dict_of(self), dict_of(other), relation);
}

METHOD(Namespace, __reduce__) {
    return TUPLE_OF(value_of(object_type_of(self)), value_of(&empty_tuple), self->dict);
}

UNBOUND_NATIVE(Namespace, __replace__, NATIVE_METHOD) {
    if (call->count)
        return raise_error(&TypeError, "__replace__() takes no positional arguments");
    OWNED Value copy = call_value(value_of(type_of(self)), NO_ARGUMENTS);
    if (copy != RAISED && !has_type(copy, &namespace_type))
        return raise_error(&TypeError, "expect types.SimpleNamespace type, but %T() returned '%T' object",
                           self, copy);
    bool copied = copy != RAISED && dict_merge(dict_of(copy), dict_of(self), true) &&
                  namespace_initialize(copy, call) != RAISED;
    return copied ? value_move(&copy) : RAISED;
}

static const Member namespace_members[] = {
    NATIVE(Namespace, __reduce__),
    NATIVE(Namespace, __replace__),
    FIELD("__dict__", Namespace, dict),
    {0},
};

BUILTIN_TYPE(namespace_type, "types.SimpleNamespace", .flags = TYPE_SUBCLASSABLE, .size = sizeof(Namespace),
             .attributes_offset = offsetof(Namespace, dict), .references = REFERENCES(Namespace, dict, dict),
             .members = namespace_members,
             .slots = {.construct = namespace_construct,
                       .initialize = namespace_initialize,
                       .repr = namespace_repr,
                       .hash = value_unhashable,
                       .compare = namespace_compare});
