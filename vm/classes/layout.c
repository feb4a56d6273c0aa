/* The layout of a class's instances: the builtin base's struct, then every __slots__, then the attributes. */
#include "common/unicode.h"
#include "vm/classes/class.h"
#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/classes/weakref.h"
#include "vm/runtime.h"

/* The nearest ancestor that adds fields, which may be the type itself. */
static Type *layout_owner(Type *type) {
    while (type->base && type->size == type->base->size)
        type = type->base;
    return type;
}

bool layout_extends(Type *type, Type *other) {
    const Type *wanted = layout_owner(other);
    while (type && type != wanted)
        type = type->base;
    return type;
}

Type *layout_choose_base(Value bases) {
    Type *chosen = NULL;
    for (ptrdiff_t i = 0; i < tuple_length(bases); i++) {
        if (!is_type(tuple_items(bases)[i])) {
            raise_error(&TypeError, "bases must be types");
            return NULL;
        }
        Type *base = AS(Type, tuple_items(bases)[i]);
        if (!(base->flags & TYPE_SUBCLASSABLE)) {
            raise_error(&TypeError, "type '%s' is not an acceptable base type", base->name);
            return NULL;
        }
        if (chosen && layout_extends(chosen, base))
            continue;
        if (chosen && !layout_extends(base, chosen)) {
            raise_error(&TypeError, "multiple bases have instance lay-out conflict");
            return NULL;
        }
        chosen = base;
    }
    return chosen;
}

/* What a class adds to its base. */
typedef struct {
    Value names; /* a list */
    bool dict, weak_references;
} Additions;

static bool may_add_weak_references(const Type *base) {
    bool has_items = (base->flags & TYPE_VARIABLE_SIZE) && !(base->flags & TYPE_IS_STR);
    return !(base->flags & TYPE_WEAKLY_REFERABLE) && !has_items;
}

/* `__x` in class `_C` is `_C__x`. */
static Value mangle(const Type *type, Value name) {
    const char *chars = str_chars(name);
    size_t size = AS(Str, name)->size;
    const char *class_name = type->name + strspn(type->name, "_");
    if (strncmp(chars, "__", 2) != 0 || !strcmp(chars + size - 2, "__") || !*class_name)
        return str_intern(name);
    OWNED Value mangled = str_from_format("_%s%s", class_name, chars);
    return str_intern(mangled);
}

static bool read_slot_name(const Type *type, Value name, Additions *additions) {
    if (!is_str(name))
        return fail_with(&TypeError, "__slots__ items must be strings, not '%T'", name);
    if (!unicode_is_identifier(str_text(name)))
        return fail_with(&TypeError, "__slots__ must be identifiers");
    if (str_equal(name, NAME("__dict__"))) {
        if (additions->dict || type->base->attributes_offset)
            return fail_with(&TypeError, "__dict__ slot disallowed: we already got one");
        return additions->dict = true;
    }
    if (str_equal(name, NAME("__weakref__"))) {
        if (additions->weak_references || !may_add_weak_references(type->base))
            return fail_with(&TypeError, "__weakref__ slot disallowed: we already got one");
        return additions->weak_references = true;
    }
    Value mangled = mangle(type, name);
    list_append_taking(additions->names, mangled);
    bool is_bookkeeping = mangled == NAME("__qualname__") || mangled == NAME("__classcell__") ||
                          mangled == NAME("__classdictcell__");
    if (!is_bookkeeping && dict_find_name(type->dict, mangled))
        return fail_with(&ValueError, "%R in __slots__ conflicts with class variable", mangled);
    return true;
}

static bool read_slots(const Type *type, Value declared, Additions *additions) {
    OWNED Value names = is_str(declared) ? TUPLE_OF(declared) : tuple_from_iterable(declared);
    if (names == RAISED)
        return false;
    const Type *base = type->base;
    if (tuple_length(names) && (base->flags & TYPE_VARIABLE_SIZE) && !(base->flags & TYPE_IS_STR))
        return fail_with(&TypeError, "nonempty __slots__ not supported for subtype of '%s'", base->name);
    for (ptrdiff_t i = 0; i < tuple_length(names); i++)
        if (!read_slot_name(type, tuple_items(names)[i], additions))
            return false;
    if (base->size + AS(List, additions->names)->length * sizeof(Value) > UINT16_MAX * sizeof(Value))
        return fail_with(&OverflowError, "too many names in __slots__");
    for (ptrdiff_t i = 0; i < tuple_length(type->bases); i++) {
        const Type *other = AS(Type, tuple_items(type->bases)[i]);
        additions->dict |= other->attributes_offset && !base->attributes_offset;
        additions->weak_references |= (other->flags & TYPE_WEAKLY_REFERABLE) && may_add_weak_references(base);
    }
    return list_sort(additions->names, NONE, false);
}

static void add_descriptor_taking(Type *type, Value name, Value descriptor) {
    if (dict_find_name(type->dict, name))
        release(descriptor);
    else
        dict_store_name_taking(type->dict, name, descriptor);
}

static Value add_slot(Type *type, Value name) {
    if (type->flags & TYPE_VARIABLE_SIZE)
        return trailing_slots_add(type, name);
    if (!type->class_slots.count++)
        type->class_slots.offset = type->size;
    type->size += sizeof(Value);
    return field_descriptor_new(type, name, type->size - sizeof(Value));
}

static void add_slots(Type *type, const List *names) {
    OWNED Value all = type->slot_names ? list_from_iterable(type->slot_names) : list_new();
    for (ptrdiff_t i = 0; i < names->length; i++) {
        add_descriptor_taking(type, names->items[i], add_slot(type, names->items[i]));
        list_append(all, names->items[i]);
    }
    replace_taking(&type->slot_names, tuple_from_iterable(all));
}

static bool has_dict_field(Type *type) {
    return type_builtin_base(type)->attributes_offset;
}

bool layout_define(Type *type) {
    static const Member weakref_member = COMPUTED("__weakref__", weakref_first, NULL);
    const Type *base = type->base;
    OWNED Value names = list_new();
    OWNED Value declared = retain(dict_lookup_name(type->dict, NAME("__slots__")));
    Additions additions = {names, !declared && !base->attributes_offset,
                           !declared && may_add_weak_references(base)};
    if (declared && !read_slots(type, declared, &additions))
        return false;

    if (AS(List, names)->length)
        add_slots(type, AS(List, names));
    if ((additions.dict || base->attributes_offset) && !has_dict_field(type))
        type->attributes_offset = type->flags & TYPE_VARIABLE_SIZE ? ATTRIBUTES_AT_END : (int32_t)type->size;
    if (additions.dict)
        add_descriptor_taking(type, NAME("__dict__"), computed_descriptor_new(type, instance_dict_members));
    if (additions.weak_references) {
        type->flags |= TYPE_WEAKLY_REFERABLE;
        add_descriptor_taking(type, NAME("__weakref__"), computed_descriptor_new(type, &weakref_member));
    }
    return true;
}

/* The names that a class's instances are likely to be given, as many as fit. */
typedef struct {
    Value names[64];
    size_t count;
} LikelyNames;

static void add_likely_name(LikelyNames *likely, Value name) {
    for (size_t i = 0; i < likely->count; i++)
        if (likely->names[i] == name)
            return;
    if (likely->count < COUNT_OF(likely->names))
        likely->names[likely->count++] = name;
}

/* Annotations count too, because a dataclass's __init__ is compiled after the class. */
static void add_likely_names(LikelyNames *likely, Value namespace) {
    Value assigned = dict_lookup_name(namespace, NAME("__static_attributes__"));
    for (ptrdiff_t i = 0; is_tuple(assigned) && i < tuple_length(assigned); i++)
        add_likely_name(likely, tuple_items(assigned)[i]);
    Value annotations = dict_lookup_name(namespace, NAME("__annotations__"));
    size_t position = 0;
    for (const DictEntry *entry; is_dict(annotations) && (entry = dict_next(annotations, &position));)
        add_likely_name(likely, entry->key);
}

void layout_reserve_attributes(Type *type) {
    if (type->attributes_offset <= 0 || has_dict_field(type))
        return;
    LikelyNames likely = {.count = 0};
    for (ptrdiff_t i = 0; i < tuple_length(type->mro); i++) {
        const Type *ancestor = AS(Type, tuple_items(type->mro)[i]);
        if (ancestor->flags & TYPE_CLASS)
            add_likely_names(&likely, ancestor->dict);
    }
    shape_reserve(type, MAX(likely.count, 1));
}

/* Either the fields come from one ancestor, or two classes add the same slots to one. */
static bool have_same_fields(Type *left, Type *right) {
    left = layout_owner(left);
    right = layout_owner(right);
    if (left == right || !left->slot_names || !right->slot_names)
        return left == right;
    return left->size == right->size && layout_owner(left->base) == layout_owner(right->base) &&
           values_equal(left->slot_names, right->slot_names) == ANSWER_YES;
}

bool layout_check_interchangeable(Type *old, Type *new, const char *attribute) {
    if ((old->flags ^ new->flags) & TYPE_TRACKED)
        return fail_with(&TypeError, "%s assignment: '%s' deallocator differs from '%s'", attribute,
                         new->name, old->name);
    if (!have_same_fields(old, new) || old->attributes_offset != new->attributes_offset ||
        ((old->flags ^ new->flags) & TYPE_WEAKLY_REFERABLE))
        return fail_with(&TypeError, "%s assignment: '%s' object layout differs from '%s'", attribute,
                         new->name, old->name);
    return true;
}
