/* super. */
#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value type, self, self_type; /* the last two are ABSENT while it is unbound */
} Super;

/* The type whose MRO `super(type, self)` follows. */
static Value type_to_follow(Type *type, Value self) {
    if (is_type(self) && type_is_subtype(AS(Type, self), type))
        return retain(self);
    if (has_type(self, type))
        return retain_object(type_of(self));
    OWNED Value claimed = attribute_find(self, NAME("__class__"));
    if (claimed == RAISED || (is_type(claimed) && type_is_subtype(AS(Type, claimed), type)))
        return value_move(&claimed);
    return raise_error(&TypeError,
                       "super(type, obj): obj (%s %s) is not an instance or subtype of type (%s).",
                       is_type(self) ? "type" : "instance of",
                       (is_type(self) ? AS(Type, self) : type_of(self))->name, type->name);
}

static Value *search_after(const Type *type, Type *followed, Value name) {
    type_ready(followed);
    if (!followed->mro)
        return NULL;
    const Tuple *mro = AS(Tuple, followed->mro);
    ptrdiff_t i = 0;
    while (i < mro->length && mro->items[i] != value_of(type))
        i++;
    for (i++; i < mro->length; i++) {
        DictEntry *entry = dict_find_name(AS(Type, mro->items[i])->dict, name);
        if (entry)
            return &entry->value;
    }
    return NULL;
}

/* Only what was found is remembered: `type` is then in the MRO, which keeps it alive as long as the version.
 */
static Value find_after(const Type *type, Type *followed, Value name) {
    static struct {
        const Type *type;
        Value name, *place;
        uint32_t version;
    } cache[64];
    uint32_t version = shape_version(&followed->shape);
    __auto_type entry =
        &cache[(version + value_identity_hash(name) + value_identity_hash(value_of(type))) % COUNT_OF(cache)];
    if (version && entry->version == version && entry->type == type && entry->name == name)
        return *entry->place;
    Value *place = search_after(type, followed, name);
    if (!place)
        return ABSENT;
    replace_taking(&entry->name, retain(name));
    entry->type = type;
    entry->place = place;
    entry->version = version;
    return *place;
}

Value super_lookup(Type *type, Value self, Value name) {
    OWNED Value followed = type_to_follow(type, self);
    return followed == RAISED ? RAISED : find_after(type, AS(Type, followed), name);
}

static Value super_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

static bool read_arguments(const Arguments *call, Value *type, Value *instance) {
    if (!native_check_no_keywords("super", call))
        return false;
    if (call->count > 2)
        return fail_with(&TypeError, "super() expected at most 2 arguments, got %zu", call->count);
    if (!call->count)
        return vm.frame ? frame_super_arguments(vm.frame, type, instance)
                        : fail_with(&RuntimeError, "super(): no current frame");
    *type = call->values[0];
    *instance = call->count == 2 ? call->values[1] : NONE;
    return is_type(*type) || fail_with(&TypeError, "super() argument 1 must be a type, not %T", *type);
}

static Value super_initialize(Value self, const Arguments *call) {
    Value type = ABSENT;
    Value instance = ABSENT;
    if (!read_arguments(call, &type, &instance))
        return RAISED;
    Value followed = instance == NONE ? ABSENT : type_to_follow(AS(Type, type), instance);
    if (followed == RAISED)
        return RAISED;
    Super *super = AS(Super, self);
    OWNED Value old = super->type ? TUPLE_TAKING(super->type, super->self, super->self_type) : ABSENT;
    super->type = retain(type);
    super->self = followed ? retain(instance) : ABSENT;
    super->self_type = followed;
    return NONE;
}

static Value super_get_attribute(Value self, Value name) {
    const Super *super = AS(Super, self);
    Value found = super->self_type && name != NAME("__class__")
                      ? find_after(AS(Type, super->type), AS(Type, super->self_type), name)
                      : ABSENT;
    if (!found)
        return attribute_get_generic(self, name);
    return descriptor_bind(found, super->self == super->self_type ? ABSENT : super->self,
                           AS(Type, super->self_type));
}

static Value super_bind(Value self, Value instance, Value owner MAYBE_UNUSED) {
    const Super *super = AS(Super, self);
    if (!instance || super->self || !super->type)
        return retain(self);
    return call_value(value_of(type_of(self)), ARGUMENTS(super->type, instance));
}

static Value super_repr(Value self) {
    const Super *super = AS(Super, self);
    const char *name = super->type ? AS(Type, super->type)->name : "NULL";
    if (!super->self_type)
        return str_from_format("<super: <class '%s'>, NULL>", name);
    return str_from_format("<super: <class '%s'>, <%s object>>", name, AS(Type, super->self_type)->name);
}

static const Member members[] = {
    FIELD("__thisclass__", Super, type),
    FIELD("__self__", Super, self),
    FIELD("__self_class__", Super, self_type),
    {0},
};

BUILTIN_TYPE(super_type, "super", .flags = TYPE_SUBCLASSABLE, .size = sizeof(Super),
             .references = REFERENCES(Super, type, self_type), .members = members,
             .slots = {.construct = super_construct,
                       .initialize = super_initialize,
                       .repr = super_repr,
                       .get_attribute = super_get_attribute,
                       .descriptor_get = super_bind});
