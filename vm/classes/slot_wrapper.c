/* A builtin type's slots as methods: `int.__add__`, `(1).__add__` and `int.__new__`. */
#include "vm/classes/descriptor.h"
#include "vm/classes/special.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value wrapper, self;
} BoundSlot;

Value slot_wrapper_new(Type *owner, const SpecialMethod *method) {
    SlotWrapper *wrapper = object_allocate(&slot_wrapper_type.shape, sizeof *wrapper, false);
    wrapper->owner = owner;
    wrapper->method = method;
    return value_of(wrapper);
}

static bool is_power(const SpecialMethod *method) {
    return method->slot == SLOT_INDEX(binary[NUMBER_POWER]) ||
           method->slot == SLOT_INDEX(in_place[NUMBER_POWER]);
}

static bool check_arguments(const SpecialMethod *method, const Arguments *call) {
    if (call->keywords)
        return fail_with(&TypeError, "wrapper %s() takes no keyword arguments", method->name);
    if (method->wrapping == WRAP_DESCRIPTOR_GET || is_power(method))
        return native_check_count(method->wrapping == WRAP_DESCRIPTOR_GET ? method->name : "", call->count, 1,
                                  2);
    if (method->wrapping == WRAP_SET_ATTRIBUTE || method->wrapping == WRAP_STORE)
        return native_check_count(method->wrapping == WRAP_STORE ? method->name : "", call->count, 2, 2);
    size_t count = method->wrapping >= WRAP_BINARY;
    return call->count == count || fail_with(&TypeError, "expected %zu argument%s, got %zu", count,
                                             count == 1 ? "" : "s", call->count);
}

static Value call_number_slot(const SlotWrapper *wrapper, BinarySlot slot, Value self,
                              const Arguments *call) {
    bool reflected = wrapper->method->wrapping == WRAP_REFLECTED;
    Value left = reflected ? call->values[0] : self;
    Value right = reflected ? self : call->values[0];
    if (call->count == 2 && call->values[1] != NONE && wrapper->owner->slots.power_modulo)
        return wrapper->owner->slots.power_modulo(left, right, call->values[1]);
    return slot(left, right);
}

static Value call_attribute_setter(const SlotWrapper *wrapper, Value self, Value name, Value value) {
    /* object.__setattr__(int, ...) would get round what `type` forbids. */
    StoreSlot slot = wrapper->owner->slots.set_attribute;
    if (is_type(self) && slot != attribute_set_of_type)
        return raise_error(&TypeError, "can't apply this %s to %T object", wrapper->method->name, self);
    OWNED Value interned = attribute_name(name);
    return none_or_raised(interned != RAISED && slot(self, interned, value));
}

static Value call_descriptor_getter(const Slots *slots, Value self, const Arguments *call) {
    Value instance = call->values[0] == NONE ? ABSENT : call->values[0];
    Value owner = call->count < 2 || call->values[1] == NONE ? ABSENT : call->values[1];
    if (!instance && !owner)
        return raise_error(&TypeError, "__get__(None, None) is invalid");
    return slots->descriptor_get(self, instance, owner);
}

static Value int_or_raised(int64_t number) {
    return number == -1 ? RAISED : int_from(number);
}

static Value call_slot(const SlotWrapper *wrapper, Value self, const Arguments *call) {
    const SpecialMethod *method = wrapper->method;
    const Slots *slots = &wrapper->owner->slots;
    AnySlot slot = slots_of(wrapper->owner)[method->slot];
    if (method->wrapping == WRAP_CALL)
        return ((CallSlot)slot)(self, call);
    if (!check_arguments(method, call))
        return RAISED;
    const Value *values = call->values;
    switch (method->wrapping) {
    case WRAP_FINALIZE:
        slots->finalize(self);
        return NONE;
    case WRAP_NEXT: {
        Value item = slots->next(self);
        return item == EXHAUSTED ? raise_with_value(&StopIteration, ABSENT) : item;
    }
    case WRAP_HASH:
        return int_or_raised(slots->hash(self));
    case WRAP_LENGTH:
        return int_or_raised(slots->length(self));
    case WRAP_TRUTH:
        return bool_from_answer(slots->truth(self));
    case WRAP_BINARY:
    case WRAP_REFLECTED:
        return call_number_slot(wrapper, (BinarySlot)slot, self, call);
    case WRAP_COMPARE:
        return slots->compare(self, values[0], method->relation);
    case WRAP_CONTAINS:
        return bool_from_answer(slots->contains(self, values[0]));
    case WRAP_REPEAT: {
        ptrdiff_t times;
        return value_to_size(values[0], &OverflowError, &times)
                   ? ((Value(*)(Value, ptrdiff_t))slot)(self, times)
                   : RAISED;
    }
    case WRAP_GET_ATTRIBUTE: {
        OWNED Value name = attribute_name(values[0]);
        return name == RAISED ? RAISED : slots->get_attribute(self, name);
    }
    case WRAP_SET_ATTRIBUTE:
    case WRAP_DELETE_ATTRIBUTE:
        return call_attribute_setter(wrapper, self, values[0], call->count == 2 ? values[1] : ABSENT);
    case WRAP_STORE:
    case WRAP_DELETE:
        return none_or_raised(((StoreSlot)slot)(self, values[0], call->count == 2 ? values[1] : ABSENT));
    case WRAP_DESCRIPTOR_GET:
        return call_descriptor_getter(slots, self, call);
    default:
        return ((UnarySlot)slot)(self);
    }
}

static Value wrapper_call(Value self, const Arguments *call) {
    const SlotWrapper *wrapper = AS(SlotWrapper, self);
    const char *name = wrapper->method->name;
    if (!call->count)
        return raise_error(&TypeError, "descriptor '%s' of '%s' object needs an argument", name,
                           wrapper->owner->name);
    if (wrapper->owner != &object_type && !has_type(call->values[0], wrapper->owner))
        return raise_error(&TypeError, "descriptor '%s' requires a '%s' object but received a '%T'", name,
                           wrapper->owner->name, call->values[0]);
    Arguments rest = arguments_after_first(call);
    return call_slot(wrapper, call->values[0], &rest);
}

static Value wrapper_bind(Value self, Value instance, Value owner MAYBE_UNUSED) {
    const SlotWrapper *wrapper = AS(SlotWrapper, self);
    if (!instance)
        return retain(self);
    if (!descriptor_applies(wrapper->method->name, wrapper->owner, instance))
        return RAISED;
    BoundSlot *bound = object_allocate(&bound_slot_type.shape, sizeof *bound, true);
    bound->wrapper = retain(self);
    bound->self = retain(instance);
    return value_of(bound);
}

/* The attributes below serve both the bound and the unbound form. */
static const SlotWrapper *wrapper_in(Value self) {
    return AS(SlotWrapper, is_exact(self, &bound_slot_type) ? AS(BoundSlot, self)->wrapper : self);
}

static Value get_name(Value self) {
    return str_from_string(wrapper_in(self)->method->name);
}

static Value get_qualname(Value self) {
    return descriptor_qualname(wrapper_in(self)->method->name, wrapper_in(self)->owner);
}

static Value get_owner(Value self) {
    return retain_object(wrapper_in(self)->owner);
}

static Value get_text_signature(Value self) {
    static const char *const signatures[] = {
        [WRAP_CALL] = "($self, /, *args, **kwargs)",
        [WRAP_FINALIZE... WRAP_TRUTH] = "($self, /)",
        [WRAP_BINARY... WRAP_REPEAT] = "($self, value, /)",
        [WRAP_GET_ATTRIBUTE] = "($self, name, /)",
        [WRAP_SET_ATTRIBUTE] = "($self, name, value, /)",
        [WRAP_DELETE_ATTRIBUTE] = "($self, name, /)",
        [WRAP_STORE] = "($self, key, value, /)",
        [WRAP_DELETE] = "($self, key, /)",
        [WRAP_DESCRIPTOR_GET] = "($self, instance, owner=None, /)",
    };
    return str_from_string(signatures[wrapper_in(self)->method->wrapping]);
}

VALUE_METHOD(SlotWrapper, __reduce__) {
    Value owner =
        is_exact(self, &bound_slot_type) ? AS(BoundSlot, self)->self : value_of(wrapper_in(self)->owner);
    return descriptor_reduce(owner, wrapper_in(self)->method->name);
}

static Value wrapper_repr(Value self) {
    return str_from_format("<slot wrapper '%s' of '%s' objects>", wrapper_in(self)->method->name,
                           wrapper_in(self)->owner->name);
}

static const Member wrapper_members[] = {
    COMPUTED("__name__", get_name, NULL),      COMPUTED("__qualname__", get_qualname, NULL),
    COMPUTED("__objclass__", get_owner, NULL), COMPUTED("__text_signature__", get_text_signature, NULL),
    NATIVE(SlotWrapper, __reduce__),           {0},
};

BUILTIN_TYPE(slot_wrapper_type, "wrapper_descriptor", .flags = TYPE_BINDS_SELF, .size = sizeof(SlotWrapper),
             .members = wrapper_members,
             .slots = {.call = wrapper_call, .repr = wrapper_repr, .descriptor_get = wrapper_bind});

static Value bound_call(Value self, const Arguments *call) {
    return call_slot(wrapper_in(self), AS(BoundSlot, self)->self, call);
}

static Value bound_repr(Value self) {
    Value receiver = AS(BoundSlot, self)->self;
    return str_from_format("<method-wrapper '%s' of %T object at %p>", wrapper_in(self)->method->name,
                           receiver, receiver);
}

static Value bound_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &bound_slot_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    bool same =
        wrapper_in(self) == wrapper_in(other) && AS(BoundSlot, self)->self == AS(BoundSlot, other)->self;
    return bool_from(same == (relation == RELATION_EQ));
}

static Hash bound_hash(Value self) {
    return value_identity_hash(AS(BoundSlot, self)->self) ^ value_identity_hash(AS(BoundSlot, self)->wrapper);
}

static const Member bound_members[] = {
    MORE_MEMBERS(wrapper_members), FIELD("__self__", BoundSlot, self), {0}};

BUILTIN_TYPE(bound_slot_type, "method-wrapper", .size = sizeof(BoundSlot),
             .references = REFERENCES(BoundSlot, wrapper, self), .members = bound_members,
             .slots = {.call = bound_call, .repr = bound_repr, .hash = bound_hash, .compare = bound_compare});

UNBOUND_NATIVE(Builtin, __new__, NATIVE_FUNCTION) {
    Type *owner = AS(Type, self);
    if (!call->count)
        return raise_error(&TypeError, "%s.__new__(): not enough arguments", owner->name);
    if (!is_type(call->values[0]))
        return raise_error(&TypeError, "%s.__new__(X): X is not a type object (%T)", owner->name,
                           call->values[0]);
    Type *type = AS(Type, call->values[0]);
    if (type != owner && !type_is_subtype(type, owner))
        return raise_error(&TypeError, "%s.__new__(%s): %s is not a subtype of %s", owner->name, type->name,
                           type->name, owner->name);
    /* object.__new__(dict) would make a dict that nothing has set up. */
    if (type_builtin_base(type)->slots.construct != owner->slots.construct)
        return raise_error(&TypeError, "%s.__new__(%s) is not safe, use %s.__new__()", owner->name,
                           type->name, type_builtin_base(type)->name);
    Arguments rest = arguments_after_first(call);
    return owner->slots.construct(call->values[0], &rest);
}

Value slot_wrapper_for_constructor(Type *owner) {
    return native_function_new(&Builtin___new___native, value_of(owner));
}

bool slot_wrapper_is_constructor(Value value) {
    return is_exact(value, &native_function_type) &&
           AS(NativeFunction, value)->native == &Builtin___new___native;
}
