/* What every type has: inherited slots, a namespace made on demand, and cached lookup along the MRO. */
#include "vm/classes/class.h"
#include "vm/classes/shape.h"
#include "vm/classes/special.h"
#include "vm/runtime.h"

static_assert(SLOT_COUNT <= 64, "own_slots has a bit for each slot");

Type *builtin_types;

void type_register(Type *type) {
    type->next_builtin = builtin_types;
    builtin_types = type;
}

static void inherit_layout(Type *type, const Type *base) {
    type->flags |= base->flags & (TYPE_INHERITED_FLAGS | TYPE_WEAKLY_REFERABLE);
    if (!type->size)
        type->size = base->size;
    if (!type->attributes_offset)
        type->attributes_offset = base->attributes_offset;
    if (!type->references.count)
        type->references = base->references;
    if (!type->traverse)
        type->traverse = base->traverse;
    if (!type->clear)
        type->clear = base->clear;
    if (type->references.count || type->traverse)
        type->flags |= TYPE_TRACKED;
}

static void inherit_slots(Type *type, Type *base) {
    if (type->slots.compare && !type->slots.hash)
        type->slots.hash = value_unhashable;
    CallSlot construct = type->slots.construct;
    AnySlot *slots = slots_of(type);
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        if (slots[i])
            type->own_slots |= UINT64_C(1) << i;
        else
            slots[i] = slots_of(base)[i];
    }
    if (base == &object_type)
        type->slots.construct = construct;
}

static void complete(Type *type) {
    if (type->flags & TYPE_COMPLETE)
        return;
    type->flags |= TYPE_COMPLETE;
    if (type == &object_type) {
        inherit_slots(type, &(Type){0});
        return;
    }
    if (!type->base)
        type->base = &object_type;
    complete(type->base);
    inherit_layout(type, type->base);
    inherit_slots(type, type->base);
}

void types_initialize(void) {
    for (Type *type = builtin_types; type; type = type->next_builtin)
        complete(type);
}

bool type_is_subtype(const Type *type, const Type *base) {
    if (type->mro) {
        const Tuple *mro = AS(Tuple, type->mro);
        for (ptrdiff_t i = 0; i < mro->length; i++)
            if (mro->items[i] == value_of(base))
                return true;
        return false;
    }
    for (; type; type = type->base)
        if (type == base || (type->mixin && type_is_subtype(type->mixin, base)))
            return true;
    return false;
}

const char *type_short_name(const Type *type) {
    const char *dot = type->flags & TYPE_CLASS ? NULL : strrchr(type->name, '.');
    return dot ? dot + 1 : type->name;
}

Value type_qualname(const Type *type) {
    return type->qualname ? retain(type->qualname) : str_from_string(type_short_name(type));
}

Value type_module_name(Type *type) {
    if (type->flags & TYPE_CLASS)
        return type->dict ? retain(dict_lookup_name(type->dict, NAME("__module__"))) : ABSENT;
    const char *dot = strrchr(type->name, '.');
    return dot ? str_intern_text((Text){type->name, dot - type->name}) : retain(NAME("builtins"));
}

Value type_full_name(Type *type) {
    OWNED Value module = type_module_name(type);
    OWNED Value qualname = type_qualname(type);
    if (!is_str(module) || str_equal(module, NAME("builtins")))
        return value_move(&qualname);
    return str_concatenate((Value[]){module, NAME("."), qualname}, 3);
}

void type_ready(Type *type) {
    if (type->dict || (type->flags & TYPE_CLASS))
        return;
    type->dict = dict_new();
    Value bases[] = {value_of(type->base), value_of(type->mixin)};
    size_t base_count = (type->base != NULL) + (type->mixin != NULL);
    for (size_t i = 0; i < base_count; i++)
        type_ready(AS(Type, bases[i]));
    type->bases = tuple_from_values(bases, base_count);
    OWNED Value mro = mro_linearize(type);
    type->mro = tuple_from_values(AS(List, mro)->items, AS(List, mro)->length);

    slots_add_wrappers(type);
    if (type->members)
        native_add_members(value_of(type), type->dict, type->members);
    if (!dict_find_name(type->dict, NAME("__doc__")))
        dict_store_name_taking(type->dict, NAME("__doc__"), type->doc ? str_from_string(type->doc) : NONE);
}

/* An entry holds its name, so that no other string can come to have the same address. */
typedef struct {
    Value name;
    Value *place;
    uint32_t version;
} LookupEntry;

static LookupEntry lookup_cache[2048];

static inline LookupEntry *lookup_entry(uint32_t version, Value name) {
    return &lookup_cache[(value_bits(name) / HEAP_GRAIN ^ version * 37) % COUNT_OF(lookup_cache)];
}

static Value *search_mro(Type *type, Value name) {
    type_ready(type);
    if (!type->mro)
        return NULL;
    const Tuple *mro = AS(Tuple, type->mro);
    for (ptrdiff_t i = 0; i < mro->length; i++) {
        Value dict = mro->items[i] ? AS(Type, mro->items[i])->dict : ABSENT;
        DictEntry *entry = dict ? dict_find_name(dict, name) : NULL;
        if (entry)
            return &entry->value;
    }
    return NULL;
}

static NEVER_INLINE Value *search_and_remember(Type *type, Value name) {
    Value *place = search_mro(type, name);
    uint32_t version = shape_version(&type->shape);
    if (version) {
        LookupEntry *entry = lookup_entry(version, name);
        replace_taking(&entry->name, retain(name));
        entry->place = place;
        entry->version = version;
    }
    return place;
}

Value *type_lookup_place(Type *type, Value name) {
    const LookupEntry *entry = lookup_entry(type->shape.version, name);
    if (LIKELY(entry->name == name && entry->version == type->shape.version))
        return entry->place;
    return search_and_remember(type, name);
}

Value type_lookup(Type *type, Value name) {
    Value *place = type_lookup_place(type, name);
    return place ? *place : ABSENT;
}

void type_modified(Type *type) {
    /* shape_version gives versions to the bases first, so there are none below a type that has none. */
    if (!type->shape.version)
        return;
    shape_clear_versions(&type->shape);
    for (size_t i = 0; i < type->subclasses.count; i++)
        type_modified(type->subclasses.items[i]);
}
