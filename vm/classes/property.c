/* property. */
#include "vm/classes/descriptor.h"
#include "vm/runtime.h"

static Value property_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

static void set_unless_none(Value *field, Value value) {
    replace_taking(field, value == NONE ? ABSENT : retain(value));
}

/* A subclass has a __doc__ of its own, which would hide the field, so its instances keep theirs in their
 * dict. */
static bool set_doc(Property *self, Value doc) {
    if (is_exact(value_of(self), &property_type)) {
        set_unless_none(&self->doc, doc);
        return true;
    }
    return attribute_set(value_of(self), NAME("__doc__"), doc) ||
           (!self->doc_from_getter && error_catch(&AttributeError));
}

INITIALIZER(Property, "property", NAMED_OR(VALUE, "fget", NONE), NAMED_OR(VALUE, "fset", NONE),
            NAMED_OR(VALUE, "fdel", NONE), NAMED_OR(VALUE, "doc", NONE)) {
    if (self->getter || self->setter)
        type_modified(&object_type); /* a cache may have looked through to the functions */
    set_unless_none(&self->getter, args[0].value);
    set_unless_none(&self->setter, args[1].value);
    set_unless_none(&self->deleter, args[2].value);
    set_unless_none(&self->name, NONE);
    set_unless_none(&self->doc, NONE);
    bool asks_getter = args[3].value == NONE && args[0].value != NONE;
    OWNED Value doc = asks_getter ? attribute_find(args[0].value, NAME("__doc__")) : retain(args[3].value);
    self->doc_from_getter = asks_getter && doc && doc != NONE;
    return none_or_raised(doc != RAISED && set_doc(self, doc ? doc : NONE));
}

/* Or ABSENT. */
static Value find_name(const Property *property) {
    if (property->name || !property->getter)
        return retain(property->name);
    OWNED Value getter = retain(property->getter);
    return attribute_find(getter, NAME("__name__"));
}

static COLD Value raise_missing(Value self, Value instance, const char *role) {
    OWNED Value name = find_name(AS(Property, self));
    OWNED Value owner = type_qualname(type_of(instance));
    if (name == RAISED)
        return RAISED;
    if (!name)
        return raise_error(&AttributeError, "property of %R object has no %s", owner, role);
    return raise_error(&AttributeError, "property %R of %R object has no %s", name, owner, role);
}

static Value property_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    if (!instance)
        return retain(self);
    OWNED Value getter = retain(AS(Property, self)->getter);
    return getter ? call_value(getter, ARGUMENTS(instance)) : raise_missing(self, instance, "getter");
}

static bool property_set(Value self, Value instance, Value value) {
    OWNED Value function = retain(value ? AS(Property, self)->setter : AS(Property, self)->deleter);
    OWNED Value result = function
                             ? call_value(function, value ? ARGUMENTS(instance, value) : ARGUMENTS(instance))
                             : raise_missing(self, instance, value ? "setter" : "deleter");
    return result != RAISED;
}

static Value new_or_old(Value new, Value old) {
    return new != NONE || !old ? new : old;
}

/* Functions given as NONE stay as they are. */
static Value copy_with(const Property *self, Value getter, Value setter, Value deleter) {
    getter = new_or_old(getter, self->getter);
    Value doc = self->doc_from_getter && getter != NONE ? NONE : new_or_old(NONE, self->doc);
    OWNED Value arguments =
        TUPLE_OF(getter, new_or_old(setter, self->setter), new_or_old(deleter, self->deleter), doc);
    Value copy = call_unpacked(value_of(object_type_of(self)), arguments, ABSENT);
    if (has_type(copy, &property_type))
        replace_taking(&AS(Property, copy)->name, retain(self->name));
    return copy;
}

METHOD(Property, getter, POSITIONAL(VALUE, "function")) {
    return copy_with(self, args[0].value, NONE, NONE);
}

METHOD(Property, setter, POSITIONAL(VALUE, "function")) {
    return copy_with(self, NONE, args[0].value, NONE);
}

METHOD(Property, deleter, POSITIONAL(VALUE, "function")) {
    return copy_with(self, NONE, NONE, args[0].value);
}

METHOD(Property, __set_name__, REST("args")) {
    if (args[0].rest.count != 2)
        return raise_error(&TypeError, "__set_name__() takes 2 positional arguments but %zu were given",
                           args[0].rest.count);
    replace_taking(&self->name, retain(args[0].rest.values[1]));
    return NONE;
}

static Value get_name(Value self) {
    Value name = find_name(AS(Property, self));
    return name ? name : raise_error(&AttributeError, "'property' object has no attribute '__name__'");
}

static bool set_name(Value self, Value name) {
    replace_taking(&AS(Property, self)->name, retain(name));
    return true;
}

static Value get_is_abstract(Value self) {
    const Property *property = AS(Property, self);
    const Value *functions[] = {&property->getter, &property->setter, &property->deleter};
    Answer answer = ANSWER_NO;
    for (size_t i = 0; i < COUNT_OF(functions) && answer == ANSWER_NO; i++) {
        OWNED Value function = retain(*functions[i]);
        answer = descriptor_is_abstract(function);
    }
    return bool_from_answer(answer);
}

static const Member members[] = {
    NATIVE(Property, getter),
    NATIVE(Property, setter),
    NATIVE(Property, deleter),
    NATIVE(Property, __set_name__),
    FIELD("fget", Property, getter),
    FIELD("fset", Property, setter),
    FIELD("fdel", Property, deleter),
    WRITABLE_FIELD("__doc__", Property, doc),
    COMPUTED("__name__", get_name, set_name),
    COMPUTED("__isabstractmethod__", get_is_abstract, NULL),
    {0},
};

BUILTIN_TYPE(property_type, "property", .flags = TYPE_SUBCLASSABLE, .size = sizeof(Property),
             .references = REFERENCES(Property, getter, name), .members = members,
             .slots = {.construct = property_construct,
                       .initialize = Property_initialize,
                       .descriptor_get = property_get,
                       .descriptor_set = property_set});
