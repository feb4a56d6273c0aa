/* types.GenericAlias, as in `list[int]`. It stands in for its origin wherever it has nothing to say itself.
 */
#include "vm/containers/set.h"
#include "vm/load/import.h"
#include "vm/runtime.h"
#include "vm/typing/substitution.h"
#include "vm/typing/typing.h"

static Value make(Type *type, Value origin, Value arguments, bool starred) {
    GenericAlias *alias = object_new(type);
    alias->origin = retain(origin);
    alias->arguments = is_tuple(arguments) ? retain(arguments) : TUPLE_OF(arguments);
    alias->starred = starred;
    return value_of(alias);
}

Value generic_alias_new(Value origin, Value arguments) {
    return make(&generic_alias_type, origin, arguments, false);
}

CLASS_METHOD(Generic, __class_getitem__, POSITIONAL(VALUE, "key")) {
    return generic_alias_new(value_of(type), args[0].value);
}

const Member generic_alias_members[] = {NATIVE(Generic, __class_getitem__), {0}};

CONSTRUCTOR(GenericAlias, "GenericAlias", POSITIONAL(VALUE, "origin"), POSITIONAL(VALUE, "args")) {
    return make(type, args[0].value, args[1].value, false);
}

/* A list among the arguments gives the parameters of a Callable. */
static bool append_bracketed(Buffer *out, Value group, bool shows_lists) {
    OWNED Value items = tuple_from_iterable(group);
    bool appended = items != RAISED;
    buffer_append_byte(out, '[');
    for (ptrdiff_t i = 0; appended && i < tuple_length(items); i++) {
        Value item = tuple_items(items)[i];
        buffer_append_string(out, i ? ", " : "");
        appended = shows_lists && is_exact(item, &list_type) ? append_bracketed(out, item, false)
                                                             : substitution_append_argument(out, item);
    }
    buffer_append_byte(out, ']');
    return appended;
}

static Value repr(Value self) {
    const GenericAlias *alias = AS(GenericAlias, self);
    SCOPED_BUFFER(text);
    buffer_append_string(&text, alias->starred ? "*" : "");
    if (!substitution_append_argument(&text, alias->origin))
        return RAISED;
    if (!tuple_length(alias->arguments))
        buffer_append_string(&text, "[()]");
    else if (!append_bracketed(&text, alias->arguments, true))
        return RAISED;
    return str_from_buffer(&text);
}

static Value subscript(Value self, Value key) {
    GenericAlias *alias = AS(GenericAlias, self);
    OWNED Value arguments = substitution_apply(self, alias->arguments, &alias->parameters, key);
    return arguments == RAISED ? RAISED : make(&generic_alias_type, alias->origin, arguments, alias->starred);
}

static Hash hash(Value self) {
    Hash origin = stack_has_room("") ? value_hash(AS(GenericAlias, self)->origin) : HASH_RAISED;
    Hash arguments = origin == HASH_RAISED ? HASH_RAISED : value_hash(AS(GenericAlias, self)->arguments);
    return arguments == HASH_RAISED ? HASH_RAISED : (origin ^ arguments) & INT64_MAX;
}

static Value compare_aliases(Value self, Value other, Relation relation) {
    if (!has_type(other, &generic_alias_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    const GenericAlias *left = AS(GenericAlias, self);
    const GenericAlias *right = AS(GenericAlias, other);
    Answer equal = left->starred == right->starred ? values_equal(left->origin, right->origin) : ANSWER_NO;
    if (equal == ANSWER_YES)
        equal = values_equal(left->arguments, right->arguments);
    return equal == ANSWER_RAISED ? RAISED : bool_from(equal == (relation == RELATION_EQ));
}

static Value instantiate(Value self, const Arguments *call) {
    OWNED Value instance = stack_has_room("") ? call_value(AS(GenericAlias, self)->origin, call) : RAISED;
    if (instance != RAISED && !attribute_set(instance, NAME("__orig_class__"), self) &&
        !error_catch(&AttributeError) && !error_catch(&TypeError))
        return RAISED;
    return value_move(&instance);
}

static Value get_attribute(Value self, Value name) {
    static const char *const own_names[] = {
        "__class__",
        "__bases__",
        "__origin__",
        "__args__",
        "__unpacked__",
        "__parameters__",
        "__typing_unpacked_tuple_args__",
        "__mro_entries__",
        "__reduce_ex__",
        "__reduce__",
        "__copy__",
        "__deepcopy__",
    };
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        if (!strcmp(own_names[i], str_chars(name)))
            return attribute_get_generic(self, name);
    return stack_has_room("") ? attribute_get(AS(GenericAlias, self)->origin, name) : RAISED;
}

/* `*tuple[int]` iterates over the alias, which gives its starred form once. */
typedef struct {
    Object object;
    Value alias; /* ABSENT once exhausted */
} AliasIterator;

static Value iterator_next(Value self) {
    OWNED Value held = value_move(&AS(AliasIterator, self)->alias);
    if (!held)
        return EXHAUSTED;
    const GenericAlias *alias = AS(GenericAlias, held);
    return make(&generic_alias_type, alias->origin, alias->arguments, true);
}

METHOD(AliasIterator, __reduce__) {
    OWNED Value iter = import_attribute("builtins", "iter");
    return TUPLE_TAKING(retain(iter), TUPLE_OF(self->alias ? self->alias : value_of(&empty_tuple)));
}

static const Member iterator_members[] = {NATIVE(AliasIterator, __reduce__), {0}};

BUILTIN_TYPE(alias_iterator_type, "generic_alias_iterator", .size = sizeof(AliasIterator),
             .references = REFERENCES(AliasIterator, alias, alias), .members = iterator_members,
             .slots = {.iter = iter_self, .next = iterator_next});

static Value iterate(Value self) {
    AliasIterator *iterator = object_new(&alias_iterator_type);
    iterator->alias = retain(self);
    return value_of(iterator);
}

static Value get_parameters(Value self) {
    return substitution_parameters(AS(GenericAlias, self)->arguments, &AS(GenericAlias, self)->parameters);
}

static Value get_unpacked(Value self) {
    return bool_from(AS(GenericAlias, self)->starred);
}

static Value get_unpacked_tuple_arguments(Value self) {
    const GenericAlias *alias = AS(GenericAlias, self);
    return alias->starred && alias->origin == value_of(&tuple_type) ? retain(alias->arguments) : NONE;
}

METHOD(GenericAlias, __mro_entries__, POSITIONAL(VALUE, "bases")) {
    return TUPLE_OF(self->origin);
}

METHOD(GenericAlias, __instancecheck__, POSITIONAL(VALUE, "instance")) {
    return raise_error(&TypeError, "isinstance() argument 2 cannot be a parameterized generic");
}

METHOD(GenericAlias, __subclasscheck__, POSITIONAL(VALUE, "subclass")) {
    return raise_error(&TypeError, "issubclass() argument 2 cannot be a parameterized generic");
}

METHOD(GenericAlias, __reduce__) {
    if (self->starred) {
        OWNED Value plain = generic_alias_new(self->origin, self->arguments);
        return TUPLE_TAKING(import_attribute("builtins", "next"), TUPLE_TAKING(iterate(plain)));
    }
    return TUPLE_TAKING(retain_object(object_type_of(self)), TUPLE_OF(self->origin, self->arguments));
}

METHOD(GenericAlias, __dir__) {
    OWNED Value inherited = attribute_call_special(self->origin, NAME("__dir__"), NO_ARGUMENTS);
    OWNED Value names = inherited == RAISED ? RAISED : set_from_iterable(&set_type, inherited);
    OWNED Value own =
        TUPLE_OF(NAME("__origin__"), NAME("__args__"), NAME("__unpacked__"), NAME("__parameters__"),
                 NAME("__mro_entries__"), NAME("__typing_unpacked_tuple_args__"));
    return names != RAISED && set_update(names, own) ? list_from_iterable(names) : RAISED;
}

static const Member members[] = {
    FIELD("__origin__", GenericAlias, origin),
    FIELD("__args__", GenericAlias, arguments),
    COMPUTED("__parameters__", get_parameters, NULL),
    COMPUTED("__unpacked__", get_unpacked, NULL),
    COMPUTED("__typing_unpacked_tuple_args__", get_unpacked_tuple_arguments, NULL),
    NATIVE(GenericAlias, __mro_entries__),
    NATIVE(GenericAlias, __instancecheck__),
    NATIVE(GenericAlias, __subclasscheck__),
    NATIVE(GenericAlias, __reduce__),
    NATIVE(GenericAlias, __dir__),
    {0},
};

BUILTIN_TYPE(generic_alias_type, "types.GenericAlias", .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE,
             .size = sizeof(GenericAlias), .references = REFERENCES(GenericAlias, origin, parameters),
             .members = members,
             .slots = {.construct = GenericAlias_construct,
                       .call = instantiate,
                       .repr = repr,
                       .hash = hash,
                       .compare = compare_aliases,
                       .get_attribute = get_attribute,
                       .iter = iterate,
                       .get_item = subscript,
                       .binary[NUMBER_OR] = union_join});
