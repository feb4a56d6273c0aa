/* The type `type`: calling a class, and the attributes that every class has. */
#include "vm/classes/class.h"
#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/runtime.h"
#include "vm/typing/typing.h"

static Value type_call(Value self, const Arguments *call) {
    Type *type = AS(Type, self);
    if (type == &type_type && call->count != 3) {
        if (call->count != 1)
            return raise_error(&TypeError, "type() takes 1 or 3 arguments");
        return native_check_no_keywords("type", call) ? retain_object(type_of(call->values[0])) : RAISED;
    }
    if (UNLIKELY(!type->slots.construct))
        return raise_error(&TypeError, "cannot create '%s' instances", type->name);
    Value instance = type->slots.construct(self, call);
    CallSlot initialize = type_of(instance)->slots.initialize;
    /* object.__init__ does nothing, and object.__new__ has made its complaints. */
    if (initialize == object_type.slots.initialize || !has_type(instance, type) ||
        initialize(instance, call) != RAISED)
        return instance;
    release(instance);
    return RAISED;
}

static Value type_initialize(Value self MAYBE_UNUSED, const Arguments *call) {
    if (call->keywords && call->count == 1)
        return raise_error(&TypeError, "type.__init__() takes no keyword arguments");
    if (call->count != 1 && call->count != 3)
        return raise_error(&TypeError, "type.__init__() takes 1 or 3 arguments");
    return NONE;
}

static Value type_repr(Value self) {
    Type *type = AS(Type, self);
    OWNED Value module = type_module_name(type);
    if (!is_str(module) || str_equal(module, NAME("builtins")))
        return str_from_format("<class '%s'>", type->name);
    OWNED Value name = type_full_name(type);
    return str_from_format("<class '%S'>", name);
}

static Type *ready(Value self) {
    type_ready(AS(Type, self));
    return AS(Type, self);
}

static bool is_class(Value self) {
    return AS(Type, self)->flags & TYPE_CLASS;
}

bool class_check_settable(const Type *type, const char *attribute, Value value) {
    if (!(type->flags & TYPE_CLASS))
        return fail_with(&TypeError, "cannot set '%s' attribute of immutable type '%s'", attribute,
                         type->name);
    return value || fail_with(&TypeError, "cannot delete '%s' attribute of immutable type '%s'", attribute,
                              type->name);
}

/* What a class has in its own namespace, borrowed; or ABSENT. That of `type` holds these very descriptors. */
static Value own_entry(Value self, Value name) {
    return is_class(self) ? dict_lookup_name(AS(Type, self)->dict, name) : ABSENT;
}

static bool set_own_entry(Value self, Value name, Value value) {
    OWNED Value old = retain(own_entry(self, name));
    if (!class_check_settable(AS(Type, self), str_chars(name), NONE))
        return false;
    if (value)
        dict_store_name(AS(Type, self)->dict, name, value);
    else if (!shape_delete(object_of(self), name))
        return fail_with(&AttributeError, "%S", name);
    type_modified(AS(Type, self));
    return true;
}

static bool replace_own_entry(Value self, Value name, Value value) {
    return class_check_settable(AS(Type, self), str_chars(name), value) && set_own_entry(self, name, value);
}

static bool check_new_name(const Type *type, const char *attribute, Value name) {
    return class_check_settable(type, attribute, name) &&
           (is_str(name) ||
            fail_with(&TypeError, "can only assign string to %s.%s, not '%T'", type->name, attribute, name));
}

static Value get_name(Value self) {
    return is_class(self) ? retain(AS(Type, self)->class_name)
                          : str_from_string(type_short_name(AS(Type, self)));
}

static bool set_name(Value self, Value name) {
    return check_new_name(AS(Type, self), "__name__", name) && class_set_name(AS(Type, self), name);
}

static Value get_qualname(Value self) {
    return type_qualname(AS(Type, self));
}

static bool set_qualname(Value self, Value name) {
    if (!check_new_name(AS(Type, self), "__qualname__", name))
        return false;
    replace_taking(&AS(Type, self)->qualname, retain(name));
    return true;
}

static Value get_module(Value self) {
    Value name = type_module_name(AS(Type, self));
    return name ? name : raise_error(&AttributeError, "__module__");
}

static bool set_module(Value self, Value name) {
    if (name && own_entry(self, NAME("__firstlineno__")))
        set_own_entry(self, NAME("__firstlineno__"), ABSENT);
    return replace_own_entry(self, NAME("__module__"), name);
}

static Value get_doc(Value self) {
    if (!is_class(self))
        return AS(Type, self)->doc ? str_from_string(AS(Type, self)->doc) : NONE;
    Value doc = own_entry(self, NAME("__doc__"));
    return doc ? descriptor_bind(doc, ABSENT, AS(Type, self)) : NONE;
}

static bool set_doc(Value self, Value doc) {
    return replace_own_entry(self, NAME("__doc__"), doc);
}

static Value get_annotations(Value self) {
    if (!is_class(self))
        return attribute_raise_missing(self, NAME("__annotations__"));
    Value found = own_entry(self, NAME("__annotations__"));
    if (found)
        return descriptor_bind(found, ABSENT, AS(Type, self));
    Value annotations = dict_new();
    set_own_entry(self, NAME("__annotations__"), annotations);
    return annotations;
}

static bool set_annotations(Value self, Value annotations) {
    return set_own_entry(self, NAME("__annotations__"), annotations);
}

static Value get_type_parameters(Value self) {
    Value parameters = own_entry(self, NAME("__type_params__"));
    return retain(parameters ? parameters : value_of(&empty_tuple));
}

static bool set_type_parameters(Value self, Value parameters) {
    return replace_own_entry(self, NAME("__type_params__"), parameters);
}

static Value get_abstract_methods(Value self) {
    Value methods = own_entry(self, NAME("__abstractmethods__"));
    return methods ? retain(methods) : raise_error(&AttributeError, "__abstractmethods__");
}

static bool set_abstract_methods(Value self, Value methods) {
    Answer abstract = methods ? value_truth(methods) : ANSWER_NO;
    if (abstract == ANSWER_RAISED || !set_own_entry(self, NAME("__abstractmethods__"), methods))
        return false;
    AS(Type, self)->flags = (AS(Type, self)->flags & ~TYPE_ABSTRACT) | (abstract ? TYPE_ABSTRACT : 0);
    return true;
}

static Value get_dict(Value self) {
    return mapping_proxy_new(ready(self)->dict);
}

static Value get_bases(Value self) {
    return retain(ready(self)->bases);
}

static Value get_base(Value self) {
    return AS(Type, self)->base ? retain_object(AS(Type, self)->base) : NONE;
}

static Value get_mro(Value self) {
    return ready(self)->mro ? retain(AS(Type, self)->mro) : NONE;
}

/* The standard library reads some of these bits, so they have CPython's places. */
static Value get_flags(Value self) {
    static const struct {
        uint32_t flag;
        int bit;
    } bits[] = {
        {TYPE_MATCHES_SEQUENCE, 5}, {TYPE_MATCHES_MAPPING, 6}, {TYPE_SUBCLASSABLE, 10}, {TYPE_TRACKED, 14},
        {TYPE_BINDS_SELF, 17},      {TYPE_ABSTRACT, 20},       {TYPE_MATCHES_SELF, 22}, {TYPE_IS_INT, 24},
        {TYPE_IS_LIST, 25},         {TYPE_IS_TUPLE, 26},       {TYPE_IS_BYTES, 27},     {TYPE_IS_STR, 28},
        {TYPE_IS_DICT, 29},         {TYPE_IS_EXCEPTION, 30},   {TYPE_IS_TYPE, 31},
    };
    enum { NOT_INSTANTIABLE = 1 << 7, IMMUTABLE = 1 << 8, MADE_AT_RUN_TIME = 1 << 9, READY = 1 << 12 };
    const Type *type = AS(Type, self);
    int64_t flags = READY | (is_class(self) ? 0 : IMMUTABLE) | (type->slots.construct ? 0 : NOT_INSTANTIABLE);
    /* copyreg takes the first base without this bit for the one that holds the state, and Generic holds none.
     */
    if (is_class(self) || type == &generic_type)
        flags |= MADE_AT_RUN_TIME;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        if (type->flags & bits[i].flag)
            flags |= INT64_C(1) << bits[i].bit;
    return small_int(flags);
}

static Value get_basic_size(Value self) {
    return small_int(AS(Type, self)->size);
}

static Value get_item_size(Value self) {
    uint32_t flags = AS(Type, self)->flags;
    bool has_items = (flags & TYPE_VARIABLE_SIZE) && !(flags & TYPE_IS_STR);
    return small_int(!has_items ? 0 : flags & TYPE_IS_BYTES ? 1 : sizeof(Value));
}

static Value get_dict_offset(Value self) {
    Type *type = AS(Type, self);
    return small_int(type_builtin_base(type)->attributes_offset || !type->attributes_offset
                         ? type->attributes_offset
                         : -1);
}

/* Weak references are not kept in the object, which a negative offset says. */
static Value get_weakref_offset(Value self) {
    return small_int(AS(Type, self)->flags & TYPE_WEAKLY_REFERABLE ? -1 : 0);
}

static Value get_text_signature(Value self MAYBE_UNUSED) {
    return NONE;
}

METHOD(Type, mro) {
    return mro_linearize(ready(value_of(self)));
}

METHOD(Type, __subclasses__) {
    return class_subclasses(self);
}

UNBOUND_NATIVE(Type, __prepare__, NATIVE_CLASS_METHOD) {
    return dict_new();
}

METHOD(Type, __instancecheck__, POSITIONAL(VALUE, "instance")) {
    return bool_from_answer(value_is_plain_instance(args[0].value, value_of(self)));
}

METHOD(Type, __subclasscheck__, POSITIONAL(VALUE, "subclass")) {
    return bool_from_answer(value_is_plain_subclass(args[0].value, value_of(self)));
}

bool class_collect_names(Value names, Value class) {
    OWNED Value namespace = stack_has_room("") ? attribute_find(class, NAME("__dict__")) : RAISED;
    if (namespace == RAISED || (namespace && !dict_merge(names, namespace, true)))
        return false;
    OWNED Value found = attribute_find(class, NAME("__bases__"));
    if (!found)
        return true;
    OWNED Value bases = found == RAISED ? RAISED : tuple_from_iterable(found);
    if (bases == RAISED)
        return false;
    for (ptrdiff_t i = 0; i < tuple_length(bases); i++)
        if (!class_collect_names(names, tuple_items(bases)[i]))
            return false;
    return true;
}

METHOD(Type, __dir__) {
    OWNED Value names = dict_new();
    return class_collect_names(names, value_of(self)) ? list_from_iterable(names) : RAISED;
}

METHOD(Type, __sizeof__) {
    return small_int(sizeof(Type) + self->shape_count * sizeof(Shape));
}

static const Member members[] = {
    NATIVE(Type, mro),
    NATIVE(Type, __subclasses__),
    NATIVE(Type, __prepare__),
    NATIVE(Type, __instancecheck__),
    NATIVE(Type, __subclasscheck__),
    NATIVE(Type, __dir__),
    NATIVE(Type, __sizeof__),
    COMPUTED("__name__", get_name, set_name),
    COMPUTED("__qualname__", get_qualname, set_qualname),
    COMPUTED("__module__", get_module, set_module),
    COMPUTED("__doc__", get_doc, set_doc),
    COMPUTED("__annotations__", get_annotations, set_annotations),
    COMPUTED("__type_params__", get_type_parameters, set_type_parameters),
    COMPUTED("__abstractmethods__", get_abstract_methods, set_abstract_methods),
    COMPUTED("__dict__", get_dict, NULL),
    COMPUTED("__bases__", get_bases, class_set_bases),
    COMPUTED("__base__", get_base, NULL),
    COMPUTED("__mro__", get_mro, NULL),
    COMPUTED("__flags__", get_flags, NULL),
    COMPUTED("__basicsize__", get_basic_size, NULL),
    COMPUTED("__itemsize__", get_item_size, NULL),
    COMPUTED("__dictoffset__", get_dict_offset, NULL),
    COMPUTED("__weakrefoffset__", get_weakref_offset, NULL),
    COMPUTED("__text_signature__", get_text_signature, NULL),
    {0},
};

BUILTIN_TYPE(type_type, "type", .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE | TYPE_IS_TYPE,
             .size = sizeof(Type), .attributes_offset = offsetof(Type, dict),
             .references = REFERENCES(Type, dict, mro), .traverse = class_traverse, .clear = class_clear,
             .members = members,
             .slots = {.construct = class_construct,
                       .initialize = type_initialize,
                       .call = type_call,
                       .repr = type_repr,
                       .get_attribute = attribute_get_of_type,
                       .set_attribute = attribute_set_of_type,
                       .binary[NUMBER_OR] = union_join});
