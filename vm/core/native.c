/* Native functions and methods as values, and the member tables that put them into namespaces. */
#include "vm/classes/descriptor.h"
#include "vm/classes/struct_sequence.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

static Value make(Type *type, const Native *native, Value self, Type *owner) {
    NativeFunction *function = object_allocate(&type->shape, sizeof *function, type == &native_function_type);
    function->self = retain(self);
    function->module_name = ABSENT;
    function->native = native;
    function->owner = owner;
    return value_of(function);
}

Value native_function_new(const Native *native, Value self) {
    Value function = make(&native_function_type, native, self, NULL);
    if (native->kind == NATIVE_FUNCTION && is_module(self))
        AS(NativeFunction, function)->module_name =
            retain(dict_lookup_name(module_dict(self), NAME("__name__")));
    return function;
}

Value native_method_new(const Native *native, Type *owner) {
    if (native->kind == NATIVE_METHOD)
        return make(&native_method_type, native, ABSENT, owner);
    if (native->kind == NATIVE_CLASS_METHOD)
        return make(&native_class_method_type, native, ABSENT, owner);
    OWNED Value function = native_function_new(native, value_of(owner));
    return staticmethod_new(function);
}

static Value make_field(Type *owner, Value name, const Member *member) {
    Value field = field_descriptor_new(owner, name, member->offset);
    AS(FieldDescriptor, field)->writable = member->kind == MEMBER_WRITABLE_FIELD;
    AS(FieldDescriptor, field)->absent_is_none = true;
    return field;
}

static Value make_member(Value owner, Value name, const Member *member) {
    switch (member->kind) {
    case MEMBER_NATIVE:
        return is_type(owner) ? native_method_new(member->native, AS(Type, owner))
                              : native_function_new(member->native, owner);
    case MEMBER_COMPUTED:
        return computed_descriptor_new(AS(Type, owner), member);
    case MEMBER_TYPE:
        return retain_object(member->type);
    case MEMBER_INTEGER:
        return int_from(member->integer);
    default:
        return make_field(AS(Type, owner), name, member);
    }
}

void native_add_members(Value owner, Value dict, const Member *members) {
    for (const Member *member = members; member->kind != MEMBER_END; member++) {
        if (member->kind == MEMBER_TABLE) {
            native_add_members(owner, dict, member->table);
            continue;
        }
        if (member->kind == MEMBER_STRUCT_SEQUENCE) {
            struct_sequence_add_members(AS(Type, owner));
            continue;
        }
        OWNED Value name =
            str_intern_text(text_from_string(member->name ? member->name : member->native->name));
        dict_store_name_taking(dict, name, make_member(owner, name, member));
    }
}

static Value get_name(Value self) {
    return str_from_string(AS(NativeFunction, self)->native->name);
}

static Value get_doc(Value self MAYBE_UNUSED) {
    return NONE;
}

static bool append_default(Buffer *text, const Parameter *parameter) {
    buffer_append_byte(text, '=');
    switch (parameter->accepts) {
    case ACCEPT_INDEX:
    case ACCEPT_BOUND:
        buffer_append_integer(text, parameter->fallback.INDEX);
        return true;
    case ACCEPT_REAL: {
        OWNED Value number = float_from(parameter->fallback.REAL);
        return value_append_repr(text, number);
    }
    case ACCEPT_TRUTH:
        return value_append_repr(text, bool_from(parameter->fallback.TRUTH));
    default:
        if (parameter->fallback.VALUE)
            return value_append_repr(text, parameter->fallback.VALUE);
        buffer_append_string(text, "<unrepresentable>");
        return true;
    }
}

/* What inspect.signature() reads. */
static Value get_text_signature(Value self) {
    static const char *const receivers[] = {[NATIVE_FUNCTION] = "$module",
                                            [NATIVE_METHOD] = "$self",
                                            [NATIVE_CLASS_METHOD] = "$type",
                                            [NATIVE_STATIC_METHOD] = "$type",
                                            [NATIVE_CONSTRUCTOR] = "$type"};
    const Native *native = AS(NativeFunction, self)->native;
    if (!native->parameters)
        return str_from_format("(%s, /, *args, **kwargs)", receivers[native->kind]);
    SCOPED_BUFFER(text);
    buffer_printf(&text, "(%s", receivers[native->kind]);
    bool slashed = false;
    bool starred = false;
    for (const Parameter *parameter = native->parameters; parameter->name; parameter++) {
        bool rest = parameter->accepts == ACCEPT_REST;
        if (!slashed && (rest || parameter->by_keyword))
            buffer_append_string(&text, ", /");
        if (!starred && !parameter->by_position)
            buffer_append_string(&text, ", *");
        slashed |= rest || parameter->by_keyword;
        starred |= rest || !parameter->by_position;
        buffer_printf(&text, ", %s%s", rest ? "*" : "", parameter->name);
        if (parameter->optional && !rest && !append_default(&text, parameter))
            return RAISED;
    }
    buffer_append_string(&text, slashed ? ")" : ", /)");
    return str_from_buffer(&text);
}

static const Member shared_members[] = {
    COMPUTED("__name__", get_name, NULL),
    COMPUTED("__doc__", get_doc, NULL),
    COMPUTED("__text_signature__", get_text_signature, NULL),
    {0},
};

static Value function_call(Value self, const Arguments *call) {
    const NativeFunction *function = AS(NativeFunction, self);
    return function->native->entry(function->self, call);
}

static bool is_method(const NativeFunction *function) {
    return function->self && (function->native->kind == NATIVE_METHOD || !is_module(function->self));
}

static Value function_repr(Value self) {
    const NativeFunction *function = AS(NativeFunction, self);
    if (!is_method(function))
        return str_from_format("<built-in function %s>", function->native->name);
    return str_from_format("<built-in method %s of %T object at %p>", function->native->name, function->self,
                           function->self);
}

static Value function_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &native_function_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    const NativeFunction *left = AS(NativeFunction, self);
    const NativeFunction *right = AS(NativeFunction, other);
    return bool_from((left->self == right->self && left->native == right->native) ==
                     (relation == RELATION_EQ));
}

static Hash function_hash(Value self) {
    const NativeFunction *function = AS(NativeFunction, self);
    return value_identity_hash(function->self) ^ value_identity_hash(value_of(function->native));
}

static Value function_get_qualname(Value self) {
    const NativeFunction *function = AS(NativeFunction, self);
    if (!is_method(function))
        return get_name(self);
    Value receiver = function->self;
    return descriptor_qualname(function->native->name,
                               is_type(receiver) ? AS(Type, receiver) : type_of(receiver));
}

static Value function_get_self(Value self) {
    const NativeFunction *function = AS(NativeFunction, self);
    return function->self && function->native->kind != NATIVE_STATIC_METHOD ? retain(function->self) : NONE;
}

METHOD(NativeFunction, __reduce__) {
    return is_method(self) ? descriptor_reduce(self->self, self->native->name) : get_name(value_of(self));
}

static const Member function_members[] = {
    MORE_MEMBERS(shared_members),
    COMPUTED("__qualname__", function_get_qualname, NULL),
    COMPUTED("__self__", function_get_self, NULL),
    WRITABLE_FIELD("__module__", NativeFunction, module_name),
    NATIVE(NativeFunction, __reduce__),
    {0},
};

BUILTIN_TYPE(native_function_type, "builtin_function_or_method", .flags = TYPE_WEAKLY_REFERABLE,
             .size = sizeof(NativeFunction), .references = REFERENCES(NativeFunction, self, module_name),
             .members = function_members,
             .slots = {.call = function_call,
                       .repr = function_repr,
                       .hash = function_hash,
                       .compare = function_compare});

static Value method_call(Value self, const Arguments *call) {
    const NativeFunction *method = AS(NativeFunction, self);
    if (!call->count)
        return raise_error(&TypeError, "unbound method %s.%s() needs an argument",
                           type_short_name(method->owner), method->native->name);
    if (!descriptor_applies(method->native->name, method->owner, call->values[0]))
        return RAISED;
    Arguments rest = arguments_after_first(call);
    return method->native->entry(call->values[0], &rest);
}

static Value method_bind(Value self, Value instance, Value owner MAYBE_UNUSED) {
    const NativeFunction *method = AS(NativeFunction, self);
    if (!instance)
        return retain(self);
    if (!descriptor_applies(method->native->name, method->owner, instance))
        return RAISED;
    return make(&native_function_type, method->native, instance, NULL);
}

static Value method_repr(Value self) {
    const NativeFunction *method = AS(NativeFunction, self);
    return str_from_format("<method '%s' of '%s' objects>", method->native->name, method->owner->name);
}

static Value method_get_qualname(Value self) {
    return descriptor_qualname(AS(NativeFunction, self)->native->name, AS(NativeFunction, self)->owner);
}

static Value method_get_owner(Value self) {
    return retain_object(AS(NativeFunction, self)->owner);
}

VALUE_METHOD(NativeMethod, __reduce__) {
    const NativeFunction *method = AS(NativeFunction, self);
    return descriptor_reduce(value_of(method->owner), method->native->name);
}

static const Member class_method_members[] = {
    MORE_MEMBERS(shared_members),
    COMPUTED("__qualname__", method_get_qualname, NULL),
    COMPUTED("__objclass__", method_get_owner, NULL),
    {0},
};

static const Member method_members[] = {
    MORE_MEMBERS(class_method_members), NATIVE(NativeMethod, __reduce__), {0}};

BUILTIN_TYPE(native_method_type, "method_descriptor", .flags = TYPE_BINDS_SELF,
             .size = sizeof(NativeFunction), .members = method_members,
             .slots = {.call = method_call, .repr = method_repr, .descriptor_get = method_bind});

static bool class_method_applies(const NativeFunction *method, Value type) {
    const char *name = method->native->name;
    if (!is_type(type))
        return fail_with(&TypeError, "descriptor '%s' for type '%s' needs a type, not a '%T' as arg 2", name,
                         method->owner->name, type);
    return type_is_subtype(AS(Type, type), method->owner) ||
           fail_with(&TypeError, "descriptor '%s' requires a subtype of '%s' but received '%s'", name,
                     method->owner->name, AS(Type, type)->name);
}

static Value class_method_call(Value self, const Arguments *call) {
    const NativeFunction *method = AS(NativeFunction, self);
    if (!call->count)
        return raise_error(&TypeError, "descriptor '%s' of '%s' object needs an argument",
                           method->native->name, method->owner->name);
    Arguments rest = arguments_after_first(call);
    return class_method_applies(method, call->values[0]) ? method->native->entry(call->values[0], &rest)
                                                         : RAISED;
}

static Value class_method_bind(Value self, Value instance, Value owner) {
    const NativeFunction *method = AS(NativeFunction, self);
    Value type = owner ? owner : value_of(type_of(instance));
    return class_method_applies(method, type) ? make(&native_function_type, method->native, type, NULL)
                                              : RAISED;
}

BUILTIN_TYPE(native_class_method_type, "classmethod_descriptor", .size = sizeof(NativeFunction),
             .members = class_method_members,
             .slots = {.call = class_method_call, .repr = method_repr, .descriptor_get = class_method_bind});
