/* The type `object`. */
#include "vm/classes/class.h"
#include "vm/runtime.h"

static Value object_initialize(Value self, const Arguments *call);

static COLD Value raise_abstract(Type *type) {
    OWNED Value methods = attribute_get(value_of(type), NAME("__abstractmethods__"));
    OWNED Value names = methods == RAISED ? RAISED : list_from_iterable(methods);
    if (names == RAISED || !list_sort(names, NONE, false))
        return RAISED;
    OWNED Value joined = call_method(NAME("', '"), NAME("join"), ARGUMENTS(names));
    if (joined == RAISED)
        return RAISED;
    return raise_error(
        &TypeError,
        "Can't instantiate abstract class %s without an implementation for abstract method%s '%S'",
        type->name, AS(List, names)->length > 1 ? "s" : "", joined);
}

/* Each of __new__ and __init__ lets arguments pass only if it is the other that a class has overridden. */
Value object_construct(Value self, const Arguments *call) {
    Type *type = AS(Type, self);
    if (call->count || call->keywords) {
        if (type->slots.construct != object_construct)
            return raise_error(&TypeError,
                               "object.__new__() takes exactly one argument (the type to instantiate)");
        if (type->slots.initialize == object_initialize)
            return raise_error(&TypeError, "%s() takes no arguments", type->name);
    }
    return UNLIKELY(type->flags & TYPE_ABSTRACT) ? raise_abstract(type) : value_of(object_new(type));
}

static Value object_initialize(Value self, const Arguments *call) {
    const Type *type = type_of(self);
    bool overridden = type->slots.initialize != object_initialize;
    if ((call->count || call->keywords) && (overridden || type->slots.construct == object_construct))
        return raise_error(&TypeError,
                           "%s.__init__() takes exactly one argument (the instance to initialize)",
                           overridden ? "object" : type->name);
    return NONE;
}

static Value object_repr(Value self) {
    OWNED Value name = type_full_name(type_of(self));
    return str_from_format("<%S object at %p>", name, self);
}

static Value object_str(Value self) {
    return type_of(self)->slots.repr(self);
}

static Value object_compare(Value self, Value other, Relation relation) {
    if (relation != RELATION_NE)
        return relation == RELATION_EQ && self == other ? TRUE : NOT_IMPLEMENTED;
    OWNED Value equal = type_of(self)->slots.compare(self, other, RELATION_EQ);
    if (equal == RAISED || equal == NOT_IMPLEMENTED)
        return equal;
    Answer truth = value_truth(equal);
    return truth == ANSWER_RAISED ? RAISED : bool_from(!truth);
}

static Value get_class(Value self) {
    return retain_object(type_of(self));
}

VALUE_METHOD(Object, __format__, POSITIONAL(STR, "format_spec")) {
    if (AS(Str, args[0].value)->size)
        return raise_error(&TypeError, "unsupported format string passed to %T.__format__", self);
    return value_str(self);
}

VALUE_METHOD(Object, __sizeof__) {
    size_t size = is_object(self) ? object_block_size(object_of(self)) : sizeof(Value);
    return small_int(size ? size : type_of(self)->size);
}

VALUE_METHOD(Object, __dir__) {
    OWNED Value own = attribute_find(self, NAME("__dict__"));
    OWNED Value class = own == RAISED ? RAISED : attribute_find(self, NAME("__class__"));
    OWNED Value names = is_dict(own) ? dict_copy(own) : dict_new();
    if (class == RAISED || (class && !class_collect_names(names, class)))
        return RAISED;
    return list_from_iterable(names);
}

CLASS_METHOD(Object, __init_subclass__) {
    return NONE;
}

CLASS_METHOD(Object, __subclasshook__, POSITIONAL(VALUE, "subclass")) {
    return NOT_IMPLEMENTED;
}

static const Member members[] = {
    MORE_MEMBERS(object_pickling_members),
    NATIVE(Object, __subclasshook__),
    NATIVE(Object, __init_subclass__),
    NATIVE(Object, __format__),
    NATIVE(Object, __sizeof__),
    NATIVE(Object, __dir__),
    COMPUTED("__class__", get_class, class_set_of_instance),
    {0},
};

BUILTIN_TYPE(object_type, "object", .flags = TYPE_SUBCLASSABLE, .size = sizeof(Object), .members = members,
             .doc = "The base class of the class hierarchy.",
             .slots = {.construct = object_construct,
                       .initialize = object_initialize,
                       .repr = object_repr,
                       .str = object_str,
                       .hash = value_identity_hash,
                       .compare = object_compare,
                       .get_attribute = attribute_get_generic,
                       .set_attribute = attribute_set_generic});
