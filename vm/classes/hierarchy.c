/* A class's place among other classes: its MRO, its subclasses, and changes to __bases__ and __class__. */
#include "vm/classes/class.h"
#include "vm/classes/shape.h"
#include "vm/classes/special.h"
#include "vm/runtime.h"

static void type_list_append(TypeList *list, Type *type) {
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? list->capacity * 2 : 2;
        list->items = heap_resize(list->items, list->capacity * sizeof(Type *), capacity * sizeof(Type *));
        list->capacity = capacity;
    }
    list->items[list->count++] = type;
}

static void type_list_remove(TypeList *list, const Type *type) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == type) {
            memmove(&list->items[i], &list->items[i + 1], (--list->count - i) * sizeof(Type *));
            return;
        }
    }
}

/* A bit of a class's Object.spare: it is among the subclasses of its bases. */
enum { CLASS_LINKED = 1 };

static void mark_unlinked(Type *type) {
    type_modified(type);
    type->object.spare &= ~CLASS_LINKED;
    type->flags |= TYPE_FOREIGN_MRO; /* it no longer hears of changes */
}

void class_unlink_from_bases(Type *type) {
    for (size_t i = 0; (type->object.spare & CLASS_LINKED) && i < type->superclasses.count; i++)
        type_list_remove(&type->superclasses.items[i]->subclasses, type);
    mark_unlinked(type);
}

/* Unlinks the garbage classes that have only this base in one pass, since a search for each would take
 * quadratic time. */
static void unlink_garbage_subclasses(Type *base) {
    TypeList *list = &base->subclasses;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        Type *type = list->items[i];
        if ((type->object.flags & OBJECT_UNREACHED) && type->superclasses.count == 1)
            mark_unlinked(type);
        else
            list->items[kept++] = type;
    }
    list->count = kept;
}

static void release_superclasses(TypeList superclasses) {
    for (size_t i = 0; i < superclasses.count; i++)
        release_object(superclasses.items[i]);
    heap_free(superclasses.items, superclasses.capacity * sizeof(Type *));
}

void class_link_to_bases(Type *type) {
    class_unlink_from_bases(type);
    TypeList old = type->superclasses;
    type->superclasses = (TypeList){0};
    for (ptrdiff_t i = 0; i < tuple_length(type->bases); i++) {
        Type *base = AS(Type, retain(tuple_items(type->bases)[i]));
        type_ready(base);
        type_list_append(&type->superclasses, base);
        type_list_append(&base->subclasses, type);
    }
    type->object.spare |= CLASS_LINKED;
    release_superclasses(old);
}

void class_traverse(Value self, Visitor visit) {
    const Type *type = AS(Type, self);
    visit(type->class_name);
    visit(type->qualname);
    visit(type->slot_names);
    for (size_t i = 0; i < type->superclasses.count; i++)
        visit(value_of(type->superclasses.items[i]));
}

/* The collector clears a class while its instances and subclasses remain, and they need all of this. */
void class_clear(Value self) {
    Type *type = AS(Type, self);
    if ((type->object.spare & CLASS_LINKED) && type->superclasses.count == 1 && type->object.references)
        unlink_garbage_subclasses(type->base);
    class_unlink_from_bases(type);
    if (type->object.references)
        return;
    shape_free_children(&type->shape);
    heap_free(type->subclasses.items, type->subclasses.capacity * sizeof(Type *));
    release(type->class_name);
    release(type->qualname);
    release(type->slot_names);
    release_superclasses(type->superclasses);
}

Value class_subclasses(Type *type) {
    Value subclasses = list_new();
    for (Type *builtin = builtin_types; builtin && !(type->flags & TYPE_CLASS);
         builtin = builtin->next_builtin)
        if (builtin->base == type || builtin->mixin == type)
            list_append(subclasses, value_of(builtin));
    for (size_t i = 0; i < type->subclasses.count; i++)
        if (type->subclasses.items[i]->object.references && type->subclasses.items[i]->mro)
            list_append(subclasses, value_of(type->subclasses.items[i]));
    return subclasses;
}

/* What remains of one of the sequences that C3 merges. */
typedef struct {
    const Value *next, *end;
} Remainder;

static Remainder remainder_of(Value tuple) {
    return (Remainder){tuple_items(tuple), tuple_items(tuple) + tuple_length(tuple)};
}

static bool is_in_a_tail(Value type, const Remainder *remainders, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (const Value *item = remainders[i].next + 1; item < remainders[i].end; item++)
            if (*item == type)
                return true;
    return false;
}

static COLD bool fail_inconsistent(const Remainder *remainders, size_t count) {
    SCOPED_BUFFER(names);
    for (size_t i = 0; i < count; i++) {
        bool is_new = remainders[i].next < remainders[i].end;
        for (size_t j = 0; j < i && is_new; j++)
            is_new = remainders[j].next == remainders[j].end || *remainders[j].next != *remainders[i].next;
        if (is_new)
            buffer_printf(&names, "%s%s", names.length ? ", " : "",
                          type_short_name(AS(Type, *remainders[i].next)));
    }
    return fail_with(&TypeError, "Cannot create a consistent method resolution order (MRO) for bases %.*s",
                     (int)names.length, names.bytes);
}

static bool merge(Value mro, Remainder *remainders, size_t count) {
    for (;;) {
        Value head = ABSENT;
        bool finished = true;
        for (size_t i = 0; i < count && !head; i++) {
            if (remainders[i].next == remainders[i].end)
                continue;
            finished = false;
            if (!is_in_a_tail(*remainders[i].next, remainders, count))
                head = *remainders[i].next;
        }
        if (!head)
            return finished || fail_inconsistent(remainders, count);
        list_append(mro, head);
        for (size_t i = 0; i < count; i++)
            remainders[i].next += remainders[i].next < remainders[i].end && *remainders[i].next == head;
    }
}

static bool check_bases(const Tuple *bases) {
    for (ptrdiff_t i = 0; i < bases->length; i++) {
        const Type *base = AS(Type, bases->items[i]);
        if (!base->mro)
            return fail_with(&TypeError, "Cannot extend an incomplete type '%s'", base->name);
        for (ptrdiff_t j = i + 1; j < bases->length; j++)
            if (bases->items[j] == bases->items[i])
                return fail_with(&TypeError, "duplicate base class %s", type_short_name(base));
    }
    return true;
}

Value mro_linearize(Type *type) {
    const Tuple *bases = AS(Tuple, type->bases);
    if (!check_bases(bases))
        return RAISED;
    OWNED Value mro = list_from_values((Value[]){value_of(type)}, 1);
    if (bases->length == 1)
        return list_extend(mro, AS(Type, bases->items[0])->mro) ? value_move(&mro) : RAISED;
    size_t count = bases->length + 1;
    Remainder *remainders = heap_allocate(count * sizeof *remainders);
    for (ptrdiff_t i = 0; i < bases->length; i++)
        remainders[i] = remainder_of(AS(Type, bases->items[i])->mro);
    remainders[bases->length] = remainder_of(type->bases);
    bool merged = merge(mro, remainders, count);
    heap_free(remainders, count * sizeof *remainders);
    return merged ? value_move(&mro) : RAISED;
}

static bool derives_from(const Type *type, const Type *base) {
    if (!(type->flags & TYPE_CLASS))
        return type_is_subtype(type, base);
    for (size_t i = 0; i < type->superclasses.count && type != base; i++)
        if (derives_from(type->superclasses.items[i], base))
            return true;
    return type == base;
}

static bool is_known_to_a_base(const Type *type, const Type *ancestor) {
    for (size_t i = 0; i < type->superclasses.count; i++)
        if (type_is_subtype(type->superclasses.items[i], ancestor))
            return true;
    return false;
}

static bool check_custom_mro(Type *type, const Tuple *mro, bool *foreign) {
    if (!mro->length)
        return fail_with(&TypeError, "type MRO must not be empty");
    for (ptrdiff_t i = 0; i < mro->length; i++) {
        if (!is_type(mro->items[i]))
            return fail_with(&TypeError, "mro() returned a non-class ('%T')", mro->items[i]);
        Type *ancestor = AS(Type, mro->items[i]);
        if (!layout_extends(type, ancestor))
            return fail_with(&TypeError, "mro() returned base with unsuitable layout ('%s')", ancestor->name);
        type_ready(ancestor);
        *foreign |= ancestor != type && !is_known_to_a_base(type, ancestor);
    }
    return true;
}

bool mro_update(Type *type) {
    Value method = type_lookup(object_type_of(type), NAME("mro"));
    bool is_custom = method != type_lookup(&type_type, NAME("mro"));
    OWNED Value before = retain(type->mro);
    OWNED Value order =
        is_custom ? attribute_call_special(value_of(type), NAME("mro"), NO_ARGUMENTS) : mro_linearize(type);
    if (!order)
        return attribute_raise_missing(value_of(type), NAME("mro")) != RAISED;
    OWNED Value mro = order == RAISED ? RAISED : tuple_from_iterable(order);
    bool foreign = false;
    if (mro == RAISED || (is_custom && !check_custom_mro(type, AS(Tuple, mro), &foreign)))
        return false;
    if (type->mro != before)
        return true; /* mro() assigned __bases__, and what came of that stands */
    type_modified(type);
    type->flags = (type->flags & ~TYPE_FOREIGN_MRO) | (foreign ? TYPE_FOREIGN_MRO : 0);
    replace_taking(&type->mro, value_move(&mro));
    return true;
}

/* `changed` receives each class and the MRO that it had. */
static bool update_mros_below(Type *type, Value changed) {
    OWNED Value old = retain(type->mro);
    if (!stack_has_room("") || !mro_update(type))
        return false;
    list_append_taking(changed, TUPLE_OF(value_of(type), old ? old : NONE));
    OWNED Value subclasses = class_subclasses(type);
    for (ptrdiff_t i = 0; i < AS(List, subclasses)->length; i++)
        if (!update_mros_below(AS(Type, AS(List, subclasses)->items[i]), changed))
            return false;
    return true;
}

static void restore_mros(const List *changed) {
    for (ptrdiff_t i = changed->length; i-- > 0;) {
        const Value *pair = tuple_items(changed->items[i]);
        Type *type = AS(Type, pair[0]);
        type_modified(type);
        type->flags |= TYPE_FOREIGN_MRO; /* it may have been */
        replace_taking(&type->mro, pair[1] == NONE ? ABSENT : retain(pair[1]));
    }
}

static bool check_new_bases(const Type *type, Value bases) {
    if (!is_tuple(bases))
        return fail_with(&TypeError, "can only assign tuple to %s.__bases__, not %T", type->name, bases);
    if (!tuple_length(bases))
        return fail_with(&TypeError, "can only assign non-empty tuple to %s.__bases__, not ()", type->name);
    for (ptrdiff_t i = 0; i < tuple_length(bases); i++) {
        Value base = tuple_items(bases)[i];
        if (!is_type(base))
            return fail_with(&TypeError, "%s.__bases__ must be tuple of classes, not '%T'", type->name, base);
        if (derives_from(AS(Type, base), type) || type_is_subtype(AS(Type, base), type))
            return fail_with(&TypeError, "a __bases__ item causes an inheritance cycle");
    }
    return true;
}

static void rebase(Type *type, Value bases, Type *base) {
    OWNED Value old = type->bases;
    type->bases = retain(bases);
    type->base = base;
    class_link_to_bases(type);
}

bool class_set_bases(Value self, Value bases) {
    Type *type = AS(Type, self);
    if (!class_check_settable(type, "__bases__", bases) || !check_new_bases(type, bases))
        return false;
    Type *old_base = type->base;
    Type *base = layout_choose_base(bases);
    if (!base || !layout_check_interchangeable(old_base, base, "__bases__"))
        return false;
    OWNED Value old_bases = retain(type->bases);
    OWNED Value changed = list_new();
    rebase(type, bases, base);
    bool updated = update_mros_below(type, changed);
    if (!updated && type->bases == bases) {
        restore_mros(AS(List, changed));
        rebase(type, old_bases, old_base);
    }
    slots_update_all(type);
    return updated;
}

bool class_set_of_instance(Value self, Value class) {
    if (!class)
        return fail_with(&TypeError, "can't delete __class__ attribute");
    if (!is_type(class))
        return fail_with(&TypeError, "__class__ must be set to a class, not '%T' object", class);
    Type *old = type_of(self);
    Type *new = AS(Type, class);
    if (!(old->flags & new->flags &(TYPE_CLASS | TYPE_IS_MODULE)))
        return fail_with(&TypeError,
                         "__class__ assignment only supported for mutable types or ModuleType subclasses");
    if (!layout_check_interchangeable(old, new, "__class__"))
        return false;
    Object *object = object_of(self);
    if (object->shape->capacity)
        shape_dict_of(object);
    if (is_type(self))
        type_modified(AS(Type, self));
    object->shape = &new->shape;
    if (new->flags & TYPE_CLASS)
        retain(class);
    if (old->flags & TYPE_CLASS)
        release_object(old);
    return true;
}
