/* What all descriptors share, and the two kinds that stand for a piece of C: a field and a computed
 * attribute. */
#include "vm/classes/descriptor.h"

#include "vm/load/import.h"
#include "vm/runtime.h"

Value descriptor_call(Value found, Value self, const Arguments *call) {
    if (LIKELY(has_type_flag(found, TYPE_BINDS_SELF))) {
        OWNED Value held = retain(found);
        return call_with_self(found, self, call);
    }
    if (!stack_has_room(" while calling a Python object"))
        return RAISED;
    OWNED Value bound = descriptor_bind(found, self, type_of(self));
    return bound == RAISED ? RAISED : call_value(bound, call);
}

bool descriptor_applies(const char *name, const Type *owner, Value instance) {
    return LIKELY(has_type(instance, owner)) ||
           fail_with(&TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%T' object", name,
                     owner->name, instance);
}

Value descriptor_qualname(const char *name, const Type *owner) {
    OWNED Value qualname = type_qualname(owner);
    return str_from_format("%S.%s", qualname, name);
}

Value descriptor_reduce(Value owner, const char *name) {
    return TUPLE_TAKING(import_attribute("builtins", "getattr"),
                        TUPLE_TAKING(retain(owner), str_from_string(name)));
}

Answer descriptor_is_abstract(Value function) {
    OWNED Value mark = function ? attribute_find(function, NAME("__isabstractmethod__")) : ABSENT;
    if (!mark || mark == RAISED)
        return mark ? ANSWER_RAISED : ANSWER_NO;
    return value_truth(mark);
}

/* It starts as a FieldDescriptor does, so that the two can share their attributes. */
typedef struct {
    Object object;
    Value owner, name;
    const Member *member;
} ComputedDescriptor;

static bool applies(Value self, Value instance) {
    const FieldDescriptor *descriptor = AS(FieldDescriptor, self);
    return descriptor_applies(str_chars(descriptor->name), AS(Type, descriptor->owner), instance);
}

static Value get_qualname(Value self) {
    const FieldDescriptor *descriptor = AS(FieldDescriptor, self);
    return descriptor_qualname(str_chars(descriptor->name), AS(Type, descriptor->owner));
}

static Value descriptor_repr(Value self) {
    const FieldDescriptor *descriptor = AS(FieldDescriptor, self);
    return str_from_format("<%s '%S' of '%s' objects>",
                           has_type(self, &field_descriptor_type) ? "member" : "attribute", descriptor->name,
                           AS(Type, descriptor->owner)->name);
}

static const Member shared_members[] = {
    FIELD("__objclass__", FieldDescriptor, owner),
    FIELD("__name__", FieldDescriptor, name),
    COMPUTED("__qualname__", get_qualname, NULL),
    {0},
};

Value field_descriptor_new(Type *owner, Value name, size_t offset) {
    FieldDescriptor *field = object_new(&field_descriptor_type);
    field->owner = retain_object(owner);
    field->name = retain(name);
    field->offset = offset;
    field->writable = true;
    return value_of(field);
}

Value field_descriptor_get(Value self, Value instance, FieldLocator locate) {
    const FieldDescriptor *field = AS(FieldDescriptor, self);
    if (!instance)
        return retain(self);
    if (!applies(self, instance))
        return RAISED;
    Value value = *locate(instance, field->offset);
    if (value || field->absent_is_none)
        return value ? retain(value) : NONE;
    OWNED Value module = type_module_name(type_of(instance));
    bool in_main = is_str(module) && str_equal(module, NAME("__main__"));
    OWNED Value name = in_main ? type_qualname(type_of(instance)) : type_full_name(type_of(instance));
    return raise_error(&AttributeError, "'%S' object has no attribute '%S'", name, field->name);
}

bool field_descriptor_set(Value self, Value instance, Value value, FieldLocator locate) {
    const FieldDescriptor *field = AS(FieldDescriptor, self);
    if (!applies(self, instance))
        return false;
    if (!field->writable)
        return fail_with(&AttributeError, "readonly attribute");
    Value *place = locate(instance, field->offset);
    if (!value && !*place && !field->absent_is_none)
        return fail_with(&AttributeError, "%S", field->name);
    replace_taking(place, retain(value));
    return true;
}

static Value *field_at(Value instance, size_t offset) {
    return (Value *)(AS(char, instance) + offset);
}

static Value field_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    return field_descriptor_get(self, instance, field_at);
}

static bool field_set(Value self, Value instance, Value value) {
    return field_descriptor_set(self, instance, value, field_at);
}

METHOD(FieldDescriptor, __reduce__) {
    return descriptor_reduce(self->owner, str_chars(self->name));
}

static const Member field_members[] = {
    MORE_MEMBERS(shared_members), NATIVE(FieldDescriptor, __reduce__), {0}};

BUILTIN_TYPE(field_descriptor_type, "member_descriptor", .size = sizeof(FieldDescriptor),
             .references = REFERENCES(FieldDescriptor, owner, name), .members = field_members,
             .slots = {.repr = descriptor_repr, .descriptor_get = field_get, .descriptor_set = field_set});

static Value computed_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    if (!instance)
        return retain(self);
    return applies(self, instance) ? AS(ComputedDescriptor, self)->member->get(instance) : RAISED;
}

static bool computed_set(Value self, Value instance, Value value) {
    const ComputedDescriptor *descriptor = AS(ComputedDescriptor, self);
    if (!applies(self, instance))
        return false;
    if (!descriptor->member->set)
        return fail_with(&AttributeError, "attribute '%S' of '%s' objects is not writable", descriptor->name,
                         AS(Type, descriptor->owner)->name);
    return descriptor->member->set(instance, value);
}

BUILTIN_TYPE(computed_descriptor_type, "getset_descriptor", .size = sizeof(ComputedDescriptor),
             .references = REFERENCES(ComputedDescriptor, owner, name), .members = shared_members,
             .slots = {
                 .repr = descriptor_repr, .descriptor_get = computed_get, .descriptor_set = computed_set});

Value computed_descriptor_new(Type *owner, const Member *member) {
    ComputedDescriptor *descriptor = object_new(&computed_descriptor_type);
    descriptor->owner = retain_object(owner);
    descriptor->name = str_intern_text(text_from_string(member->name));
    descriptor->member = member;
    return value_of(descriptor);
}
