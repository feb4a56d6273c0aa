/* The table of weak references, the type weakref.ref and the _weakref module. */
#include "vm/classes/weakref.h"

#include "vm/load/module.h"
#include "vm/runtime.h"

/* The first reference to each target, in open addressing by the target's address. At most half full. */
static struct {
    WeakReference **places;
    size_t size, count;
} table;

static size_t home_of(Value target) {
    return value_bits(target) * UINT64_C(0x9E3779B97F4A7C15) >> 32 & (table.size - 1);
}

static WeakReference **place_of(Value target) {
    size_t i = home_of(target);
    while (table.places[i] && table.places[i]->target != target)
        i = (i + 1) & (table.size - 1);
    return &table.places[i];
}

static void grow_table(void) {
    WeakReference **old = table.places;
    size_t old_size = table.size;
    table.size = MAX(2 * old_size, 64);
    table.places = memset(heap_allocate(table.size * sizeof *old), 0, table.size * sizeof *old);
    for (size_t i = 0; i < old_size; i++)
        if (old[i])
            *place_of(old[i]->target) = old[i];
    heap_free(old, old_size * sizeof *old);
}

/* Closes the gap by moving up the later entries whose search passes through it. */
static void remove_from_table(Value target) {
    size_t mask = table.size - 1;
    size_t gap = place_of(target) - table.places;
    for (size_t i = (gap + 1) & mask; table.places[i]; i = (i + 1) & mask) {
        if (((i - home_of(table.places[i]->target)) & mask) >= ((i - gap) & mask)) {
            table.places[gap] = table.places[i];
            gap = i;
        }
    }
    table.places[gap] = NULL;
    table.count--;
    AS(Object, target)->flags &= ~OBJECT_WEAKLY_REFERENCED;
}

static WeakReference *first_reference(Value target) {
    return is_object(target) && (AS(Object, target)->flags & OBJECT_WEAKLY_REFERENCED) ? *place_of(target)
                                                                                       : NULL;
}

/* Where a reference belongs in its list. Those of the first two ranks are shared by all who ask for one. */
typedef enum { RANK_PLAIN_REF, RANK_PLAIN_PROXY, RANK_OTHER } Rank;

static Rank rank_of(const Type *type, Value callback) {
    if (callback || (type->flags & TYPE_CLASS))
        return RANK_OTHER;
    return type == &weakref_type ? RANK_PLAIN_REF : RANK_PLAIN_PROXY;
}

static Rank rank_of_reference(const WeakReference *reference) {
    return rank_of(object_type_of(reference), reference->callback);
}

static void link_between(WeakReference *reference, WeakReference *previous, WeakReference *next) {
    reference->previous = previous;
    reference->next = next;
    if (next)
        next->previous = reference;
    if (previous) {
        previous->next = reference;
        return;
    }
    if (!next && 2 * ++table.count > table.size)
        grow_table();
    *place_of(reference->target) = reference;
    AS(Object, reference->target)->flags |= OBJECT_WEAKLY_REFERENCED;
}

static Value make(Type *type, Value target, Value callback) {
    if (!has_type_flag(target, TYPE_WEAKLY_REFERABLE))
        return raise_error(&TypeError, "cannot create weak reference to '%T' object", target);
    callback = callback == NONE ? ABSENT : callback;
    Rank rank = rank_of(type, callback);
    WeakReference *previous = NULL;
    WeakReference *next = first_reference(target);
    for (; next && rank_of_reference(next) < rank; next = next->next)
        previous = next;
    if (rank != RANK_OTHER && next && rank_of_reference(next) == rank && next->object.references)
        return retain_object(next);
    WeakReference *reference = object_new(type);
    reference->target = target;
    reference->hash = HASH_RAISED;
    reference->callback = retain(callback);
    link_between(reference, previous, next);
    return value_of(reference);
}

Value weakref_new(Value object, Value callback) {
    return make(&weakref_type, object, callback);
}

Value weakref_target(Value reference) {
    return AS(WeakReference, reference)->target;
}

Value weakref_first(Value object) {
    WeakReference *first = first_reference(object);
    return first && first->object.references ? retain_object(first) : NONE;
}

void weakref_unlink(Value self) {
    WeakReference *reference = AS(WeakReference, self);
    if (!reference->target)
        return;
    if (reference->next)
        reference->next->previous = reference->previous;
    if (reference->previous)
        reference->previous->next = reference->next;
    else if (reference->next)
        *place_of(reference->target) = reference->next;
    else
        remove_from_table(reference->target);
    reference->target = ABSENT;
}

void weakref_detach(Object *object, Value due) {
    WeakReference *reference = first_reference(value_of(object));
    remove_from_table(value_of(object));
    for (; reference; reference = reference->next) {
        reference->target = ABSENT;
        if (reference->callback && reference->object.references &&
            !(reference->object.flags & OBJECT_UNREACHED))
            list_append(due, value_of(reference));
    }
}

void weakref_run_callbacks(Value due) {
    Value pending = error_take();
    for (ptrdiff_t i = 0; i < AS(List, due)->length; i++) {
        Value reference = AS(List, due)->items[i];
        OWNED Value callback = value_move(&AS(WeakReference, reference)->callback);
        OWNED Value result = call_value(callback, ARGUMENTS(reference));
        if (result == RAISED)
            error_report_unraisable(callback);
    }
    error_restore_taking(pending);
}

static Value construct(Value type, const Arguments *call) {
    if (!native_check_count("__new__", call->count, 1, 2))
        return RAISED;
    return make(AS(Type, type), call->values[0], call->count == 2 ? call->values[1] : ABSENT);
}

static Value initialize(Value self MAYBE_UNUSED, const Arguments *call) {
    return none_or_raised(native_check_no_keywords("ref", call) &&
                          native_check_count("__init__", call->count, 1, 2));
}

static Value dereference(Value self, const Arguments *call) {
    if (UNLIKELY(call->count || call->keywords) &&
        !(native_check_no_keywords("weakref", call) && native_check_count("weakref", call->count, 0, 0)))
        return RAISED;
    return weakref_target(self) ? retain(weakref_target(self)) : NONE;
}

static Hash hash(Value self) {
    WeakReference *reference = AS(WeakReference, self);
    if (reference->hash != HASH_RAISED)
        return reference->hash;
    OWNED Value target = retain(reference->target);
    if (!target) {
        raise_error(&TypeError, "weak object has gone away");
        return HASH_RAISED;
    }
    return reference->hash = value_hash(target);
}

static Value compare_targets(Value self, Value other, Relation relation) {
    if ((relation != RELATION_EQ && relation != RELATION_NE) || !has_type(other, &weakref_type))
        return NOT_IMPLEMENTED;
    OWNED Value left = retain(weakref_target(self));
    OWNED Value right = retain(weakref_target(other));
    return left && right ? compare(left, right, relation)
                         : bool_from((self == other) == (relation == RELATION_EQ));
}

static Value repr(Value self) {
    OWNED Value target = retain(weakref_target(self));
    if (!target)
        return str_from_format("<weakref at %p; dead>", self);
    OWNED Value class = type_full_name(type_of(target));
    OWNED Value name = attribute_find_special(target, NAME("__name__"));
    if (name == RAISED)
        return RAISED;
    const char *class_name = str_chars(class) + (strncmp(str_chars(class), "__main__.", 9) ? 0 : 9);
    return str_from_format(is_str(name) ? "<weakref at %p; to '%s' at %p (%S)>"
                                        : "<weakref at %p; to '%s' at %p>",
                           self, class_name, target, name);
}

static const Member members[] = {
    FIELD("__callback__", WeakReference, callback), MORE_MEMBERS(generic_alias_members), {0}};

BUILTIN_TYPE(weakref_type, "weakref.ReferenceType", .flags = TYPE_SUBCLASSABLE, .size = sizeof(WeakReference),
             .references = REFERENCES(WeakReference, callback, callback), .clear = weakref_unlink,
             .members = members,
             .slots = {.construct = construct,
                       .initialize = initialize,
                       .call = dereference,
                       .hash = hash,
                       .compare = compare_targets,
                       .repr = repr});

static Value list_references(Value target) {
    Value references = list_new();
    for (WeakReference *reference = first_reference(target); reference; reference = reference->next)
        if (reference->object.references)
            list_append(references, value_of(reference));
    return references;
}

FUNCTION(weakref, getweakrefs, POSITIONAL(VALUE, "object")) {
    return list_references(args[0].value);
}

FUNCTION(weakref, getweakrefcount, POSITIONAL(VALUE, "object")) {
    OWNED Value references = list_references(args[0].value);
    return small_int(AS(List, references)->length);
}

FUNCTION(weakref, proxy, POSITIONAL(VALUE, "object"), POSITIONAL_OR(VALUE, "callback", NONE)) {
    bool callable = type_of(args[0].value)->slots.call;
    return make(callable ? &weak_callable_proxy_type : &weak_proxy_type, args[0].value, args[1].value);
}

FUNCTION(weakref, _remove_dead_weakref, POSITIONAL(VALUE, "dct"), POSITIONAL(VALUE, "key")) {
    if (!is_dict(args[0].value))
        return raise_error(&TypeError, "_remove_dead_weakref() argument 1 must be dict, not %T",
                           args[0].value);
    Value reference = dict_lookup(args[0].value, args[1].value);
    if (!reference || reference == RAISED)
        return none_or_raised(!reference);
    if (type_of(reference)->clear != weakref_unlink)
        return raise_error(&TypeError, "not a weakref");
    OWNED Value removed = weakref_target(reference) ? ABSENT : dict_pop(args[0].value, args[1].value);
    return none_or_raised(removed != RAISED);
}

static const Member module_members[] = {
    NATIVE(weakref, getweakrefs),
    NATIVE(weakref, getweakrefcount),
    NATIVE(weakref, proxy),
    NATIVE(weakref, _remove_dead_weakref),
    TYPE_MEMBER("ref", weakref_type),
    TYPE_MEMBER("ReferenceType", weakref_type),
    TYPE_MEMBER("ProxyType", weak_proxy_type),
    TYPE_MEMBER("CallableProxyType", weak_callable_proxy_type),
    {0},
};

NATIVE_MODULE(_weakref, module_members, NULL);
