/* Keeps slots and special methods in step: wrappers for a builtin type, and slots for a class. */
#include "vm/classes/class.h"
#include "vm/classes/special.h"
#include "vm/runtime.h"

typedef uint64_t SlotSet;

static Value name_of(const SpecialMethod *method) {
    static Value names[2 * SLOT_COUNT];
    Value *name = &names[method - special_methods];
    if (!*name)
        *name = str_intern_text(text_from_string(method->name));
    return *name;
}

static bool has_slot(SlotSet set, size_t slot) {
    return set >> slot & 1;
}

static Value make_wrapper(Type *type, const SpecialMethod *method) {
    if (method->slot == SLOT_INDEX(construct))
        return type->base && type->slots.construct == object_construct ? ABSENT
                                                                       : slot_wrapper_for_constructor(type);
    if (method->slot == SLOT_INDEX(hash) && type->slots.hash == value_unhashable)
        return NONE;
    return method->wrapping == WRAP_NOTHING ? ABSENT : slot_wrapper_new(type, method);
}

void slots_add_wrappers(Type *type) {
    for (const SpecialMethod *method = special_methods; method < special_methods + special_method_count;
         method++) {
        if (!has_slot(type->own_slots, method->slot) || dict_find_name(type->dict, name_of(method)))
            continue;
        Value wrapper = make_wrapper(type, method);
        if (wrapper)
            dict_store_name_taking(type->dict, name_of(method), wrapper);
    }
}

/* The slot that does what calling `found` would do. That is a builtin type's own where `found` only wraps it.
 */
static AnySlot slot_for(Type *type, const SpecialMethod *method, Value found) {
    if (is_exact(found, &slot_wrapper_type)) {
        const SlotWrapper *wrapper = AS(SlotWrapper, found);
        bool is_setter = method->slot == SLOT_INDEX(set_attribute);
        if (name_of(wrapper->method) == name_of(method) && type_is_subtype(type, wrapper->owner))
            return slots_of(is_setter && wrapper->owner == &object_type ? type_builtin_base(type)
                                                                        : wrapper->owner)[method->slot];
    } else if (is_exact(found, &native_method_type)) {
        const NativeFunction *native = AS(NativeFunction, found);
        AnySlot slot = slots_of(native->owner)[method->slot];
        if (slot && !strcmp(native->native->name, method->name) && type_is_subtype(type, native->owner))
            return slot;
    } else if (method->slot == SLOT_INDEX(construct) && slot_wrapper_is_constructor(found)) {
        return (AnySlot)type_builtin_base(type)->slots.construct;
    } else if (method->slot == SLOT_INDEX(hash) && found == NONE) {
        return (AnySlot)value_unhashable;
    }
    return method->dispatcher;
}

/* Sets the slot whose rows start at `method`, and returns the row after them. */
static const SpecialMethod *derive_slot(Type *type, const SpecialMethod *method) {
    size_t index = method->slot;
    AnySlot slot = NULL;
    bool defined = false;
    for (; method < special_methods + special_method_count && method->slot == index; method++) {
        Value found = type_lookup(type, name_of(method));
        if (!found)
            continue;
        AnySlot candidate = slot_for(type, method, found);
        if (slot == (AnySlot)attribute_get_generic)
            slot = (AnySlot)attribute_get_with_fallback; /* this row is __getattr__ */
        else
            slot = !defined || candidate == slot ? candidate : method->dispatcher;
        defined = true;
    }
    /* The collector may have emptied the MRO, and what every object can do must stay possible. */
    slots_of(type)[index] = defined ? slot : slots_of(&object_type)[index];
    return method;
}

static void derive_slots(Type *type, SlotSet set) {
    for (const SpecialMethod *method = special_methods; method < special_methods + special_method_count;)
        method = has_slot(set, method->slot) ? derive_slot(type, method) : method + 1;
}

static SlotSet slots_named(Value name) {
    if (!is_str(name) || !is_dunder(str_chars(name), AS(Str, name)->size))
        return 0;
    SlotSet set = 0;
    const char *chars = str_chars(name);
    for (const SpecialMethod *method = special_methods; method < special_methods + special_method_count;
         method++)
        if (method->name[2] == chars[2] && method->name[3] == chars[3] && str_equal(name_of(method), name))
            set |= UINT64_C(1) << method->slot;
    return set;
}

void slots_initialize(Type *type) {
    bool follows_base = tuple_length(type->bases) == 1 && is_exact(value_of(type), &type_type);
    SlotSet set = follows_base ? 0 : UINT64_MAX;
    size_t position = 0;
    for (const DictEntry *entry; follows_base && (entry = dict_next(type->dict, &position));)
        set |= slots_named(entry->key);
    derive_slots(type, set);
}

static void derive_in_hierarchy(Type *type, SlotSet set) {
    derive_slots(type, set);
    for (size_t i = 0; i < type->subclasses.count; i++)
        derive_in_hierarchy(type->subclasses.items[i], set);
}

void slots_update_all(Type *type) {
    derive_in_hierarchy(type, UINT64_MAX);
}

void slots_update(Type *type, Value name) {
    SlotSet set = slots_named(name);
    if (set)
        derive_in_hierarchy(type, set);
}
