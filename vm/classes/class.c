/* Making a class: the `class` statement, and type.__new__ beneath it. */
#include "vm/classes/class.h"

#include "vm/classes/descriptor.h"
#include "vm/classes/special.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime.h"

Type *class_choose_metatype(Type *metatype, Value bases) {
    for (ptrdiff_t i = 0; i < tuple_length(bases); i++) {
        Type *other = type_of(tuple_items(bases)[i]);
        if (type_is_subtype(metatype, other))
            continue;
        if (!type_is_subtype(other, metatype)) {
            raise_error(&TypeError,
                        "metaclass conflict: the metaclass of a derived class must be a (non-strict) "
                        "subclass of the metaclasses of all its bases");
            return NULL;
        }
        metatype = other;
    }
    return metatype;
}

static bool check_encodable(Value text) {
    OWNED Value encoded = str_is_ascii(AS(Str, text)) ? NONE : str_encode(text, NULL, NULL);
    return encoded != RAISED;
}

bool class_set_name(Type *type, Value name) {
    if (!check_encodable(name))
        return false;
    if (strlen(str_chars(name)) != AS(Str, name)->size)
        return fail_with(&ValueError, "type name must not contain null characters");
    type->name = str_chars(name);
    replace_taking(&type->class_name, retain(name));
    return true;
}

/* A class that so far behaves as its base does, which is how a metaclass's mro() may see it. */
static Type *allocate(Type *metatype, Value bases, Type *base, Value namespace) {
    Type *type = object_new(metatype);
    type->shape.type = type;
    type->instance_shape = &type->shape;
    type->flags = TYPE_CLASS | TYPE_SUBCLASSABLE | TYPE_TRACKED |
                  (base->flags & (TYPE_INHERITED_FLAGS | TYPE_WEAKLY_REFERABLE));
    type->size = base->size;
    type->attributes_offset = base->attributes_offset;
    type->references = base->references;
    type->class_slots = base->class_slots;
    type->slot_names = retain(base->slot_names);
    type->traverse = base->traverse;
    type->clear = base->clear;
    type->slots = base->slots;
    type->name = "";
    type->base = base;
    type->bases = retain(bases);
    type->dict = dict_copy(namespace);
    class_link_to_bases(type);
    return type;
}

/* Removes what the class body left for type.__new__ alone, or gives ABSENT. */
static Value take_from_namespace(Type *type, Value name) {
    return dict_find_name(type->dict, name) ? dict_pop(type->dict, name) : ABSENT;
}

static bool set_qualname(Type *type) {
    OWNED Value qualname = take_from_namespace(type, NAME("__qualname__"));
    if (qualname && !is_str(qualname))
        return qualname != RAISED &&
               fail_with(&TypeError, "type __qualname__ must be a str, not %T", qualname);
    type->qualname = retain(qualname ? qualname : type->class_name);
    return true;
}

static bool fill_cell(Value cell, const char *name, Value contents) {
    if (!cell || cell == RAISED)
        return !cell;
    if (!is_exact(cell, &cell_type))
        return fail_with(&TypeError, "%s must be a nonlocal cell, not %R", name, value_of(type_of(cell)));
    replace_taking(&AS(Cell, cell)->contents, retain(contents));
    return true;
}

static void wrap_if_function(Type *type, Value name, Value (*wrap)(Value)) {
    Value function = dict_lookup_name(type->dict, name);
    if (is_function(function))
        dict_store_name_taking(type->dict, name, wrap(function));
}

static void set_default(Type *type, Value name, Value value) {
    if (value && !dict_find_name(type->dict, name))
        dict_store_name(type->dict, name, value);
}

static bool complete_namespace(Type *type) {
    OWNED Value class_cell = take_from_namespace(type, NAME("__classcell__"));
    OWNED Value dict_cell = take_from_namespace(type, NAME("__classdictcell__"));
    if (vm.frame)
        set_default(type, NAME("__module__"),
                    dict_lookup_name(frame_function(vm.frame)->globals, NAME("__name__")));
    Value doc = dict_lookup_name(type->dict, NAME("__doc__"));
    if (!set_qualname(type) || (is_str(doc) && !check_encodable(doc)) || !layout_define(type))
        return false;
    wrap_if_function(type, NAME("__new__"), staticmethod_new);
    wrap_if_function(type, NAME("__init_subclass__"), classmethod_new);
    wrap_if_function(type, NAME("__class_getitem__"), classmethod_new);
    set_default(type, NAME("__doc__"), NONE);
    if (dict_find_name(type->dict, NAME("__eq__")))
        set_default(type, NAME("__hash__"), NONE);
    return fill_cell(class_cell, "__classcell__", value_of(type)) &&
           fill_cell(dict_cell, "__classdictcell__", type->dict);
}

static void inherit_pattern_kind(Type *type) {
    uint32_t kinds = TYPE_MATCHES_SEQUENCE | TYPE_MATCHES_MAPPING;
    type->flags &= ~kinds;
    for (ptrdiff_t i = 1; i < tuple_length(type->mro) && !(type->flags & kinds); i++)
        type->flags |= AS(Type, tuple_items(type->mro)[i])->flags & kinds;
}

static bool warn_of_other_keys(const Type *type) {
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(type->dict, &position));)
        if (!is_str(entry->key))
            return error_warn(&RuntimeWarning, "non-string key in the __dict__ of class %s", type->name);
    return true;
}

static bool announce_names(Type *type) {
    OWNED Value pending = list_new();
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(type->dict, &position));) {
        if (!is_function(entry->value) && type_lookup(type_of(entry->value), NAME("__set_name__"))) {
            list_append(pending, entry->key);
            list_append(pending, entry->value);
        }
    }
    for (ptrdiff_t i = 0; i < AS(List, pending)->length; i += 2) {
        const Value *pair = &AS(List, pending)->items[i];
        OWNED Value result =
            attribute_call_special(pair[1], NAME("__set_name__"), ARGUMENTS(value_of(type), pair[0]));
        if (result == RAISED) {
            error_add_note("Error calling __set_name__ on '%T' instance %R in '%s'", pair[1], pair[0],
                           type->name);
            return false;
        }
    }
    return true;
}

static bool announce_subclass(Type *type, const Arguments *call) {
    OWNED Value super = call_value(value_of(&super_type), ARGUMENTS(value_of(type), value_of(type)));
    Arguments keywords = {call->values + call->count, 0, call->keywords};
    OWNED Value result = super == RAISED ? RAISED : call_method(super, NAME("__init_subclass__"), &keywords);
    return result != RAISED;
}

static bool define(Type *type, Value name) {
    if (!class_set_name(type, name) || !complete_namespace(type) || !mro_update(type))
        return false;
    inherit_pattern_kind(type);
    layout_reserve_attributes(type);
    slots_initialize(type);
    return warn_of_other_keys(type);
}

static bool check_arguments(const Arguments *call) {
    static const Type *const expected[] = {&str_type, &tuple_type, &dict_type};
    if (call->count != COUNT_OF(expected))
        return fail_with(&TypeError, "type.__new__() takes exactly 3 arguments (%zu given)", call->count);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (!has_type(call->values[i], expected[i]))
            return fail_with(&TypeError, "type.__new__() argument %zu must be %s, not %s", i + 1,
                             expected[i]->name,
                             call->values[i] == NONE ? "None" : type_of(call->values[i])->name);
    for (ptrdiff_t i = 0; i < tuple_length(call->values[1]); i++) {
        Value base = tuple_items(call->values[1])[i];
        OWNED Value hook = is_type(base) ? ABSENT : attribute_find(base, NAME("__mro_entries__"));
        if (hook)
            return hook != RAISED &&
                   fail_with(&TypeError,
                             "type() doesn't support MRO entry resolution; use types.new_class()");
    }
    return true;
}

/* A subclass of dict that iterates in its own way, as OrderedDict does, gives the order of the namespace. */
static Value plain_namespace(Value namespace) {
    if (type_of(namespace)->slots.iter == dict_type.slots.iter)
        return retain(namespace);
    OWNED Value copy = dict_new();
    return dict_merge(copy, namespace, true) ? value_move(&copy) : RAISED;
}

Value class_construct(Value metatype, const Arguments *call) {
    if (!check_arguments(call))
        return RAISED;
    Type *chosen = class_choose_metatype(AS(Type, metatype), call->values[1]);
    if (!chosen)
        return RAISED;
    if (chosen != AS(Type, metatype) && chosen->slots.construct != class_construct)
        return chosen->slots.construct(value_of(chosen), call);
    OWNED Value bases =
        tuple_length(call->values[1]) ? retain(call->values[1]) : TUPLE_OF(value_of(&object_type));
    Type *base = layout_choose_base(bases);
    OWNED Value namespace = base ? plain_namespace(call->values[2]) : RAISED;
    if (namespace == RAISED)
        return RAISED;
    Type *type = allocate(chosen, bases, base, namespace);
    OWNED Value class = value_of(type);
    if (!define(type, call->values[0])) {
        class_unlink_from_bases(type);
        return RAISED;
    }
    return announce_names(type) && announce_subclass(type, call) ? value_move(&class) : RAISED;
}

Value type_new_class(const char *name, Value bases) {
    const char *dot = strrchr(name, '.');
    OWNED Value namespace = dict_new();
    dict_store_name_taking(namespace, NAME("__module__"), str_from_text((Text){name, dot - name}));
    OWNED Value short_name = str_from_string(dot + 1);
    return class_construct(value_of(&type_type), ARGUMENTS(short_name, bases, namespace));
}

/* Replaces each base that is no class by its __mro_entries__. Gives the same tuple if there is none. */
static Value resolve_bases(Value written) {
    OWNED Value resolved = list_new();
    bool changed = false;
    for (ptrdiff_t i = 0; i < tuple_length(written); i++) {
        Value base = tuple_items(written)[i];
        OWNED Value hook = is_type(base) ? ABSENT : attribute_find(base, NAME("__mro_entries__"));
        if (!hook) {
            list_append(resolved, base);
            continue;
        }
        OWNED Value entries = hook == RAISED ? RAISED : call_value(hook, ARGUMENTS(written));
        if (entries != RAISED && !is_tuple(entries))
            return raise_error(&TypeError, "__mro_entries__ must return a tuple");
        if (entries == RAISED || !list_extend(resolved, entries))
            return RAISED;
        changed = true;
    }
    return changed ? tuple_from_iterable(resolved) : retain(written);
}

/* Takes `metaclass` out of the statement's keywords. It may be any callable. */
static Value choose_metaclass(Value keywords, Value bases) {
    OWNED Value given = keywords ? dict_pop(keywords, NAME("metaclass")) : ABSENT;
    if (given && !is_type(given))
        return value_move(&given);
    Type *first = given ? AS(Type, given) : tuple_length(bases) ? type_of(tuple_items(bases)[0]) : &type_type;
    Type *chosen = class_choose_metatype(first, bases);
    return chosen ? retain_object(chosen) : RAISED;
}

static Value prepare_namespace(Value metaclass, Value name, Value bases, Value keywords) {
    OWNED Value prepare =
        metaclass == value_of(&type_type) ? ABSENT : attribute_find(metaclass, NAME("__prepare__"));
    if (!prepare)
        return dict_new();
    OWNED Value arguments = TUPLE_OF(name, bases);
    OWNED Value namespace = prepare == RAISED ? RAISED : call_unpacked(prepare, arguments, keywords);
    if (namespace == RAISED || type_of(namespace)->slots.get_item)
        return value_move(&namespace);
    return raise_error(&TypeError, "%s.__prepare__() must return a mapping, not %T",
                       is_type(metaclass) ? AS(Type, metaclass)->name : "<metaclass>", namespace);
}

static bool check_class_cell(Value cell, Value name, Value class) {
    if (!is_type(class) || !is_exact(cell, &cell_type) || AS(Cell, cell)->contents == class)
        return true;
    OWNED Value contents = retain(AS(Cell, cell)->contents);
    if (contents)
        return fail_with(&TypeError, "__class__ set to %R defining %R as %R", contents, name, class);
    return fail_with(&RuntimeError,
                     "__class__ not set defining %R as %R. Was __classcell__ propagated to type.__new__?",
                     name, class);
}

static Value build(Value body, Value name, Value written_bases, Value keywords) {
    OWNED Value bases = resolve_bases(written_bases);
    OWNED Value metaclass = bases == RAISED ? RAISED : choose_metaclass(keywords, bases);
    OWNED Value namespace =
        metaclass == RAISED ? RAISED : prepare_namespace(metaclass, name, bases, keywords);
    OWNED Value cell = namespace == RAISED ? RAISED : interpreter_run_body(body, namespace);
    if (cell == RAISED ||
        (bases != written_bases && !item_set(namespace, NAME("__orig_bases__"), written_bases)))
        return RAISED;
    OWNED Value arguments = TUPLE_OF(name, bases, namespace);
    OWNED Value class = call_unpacked(metaclass, arguments, keywords);
    return check_class_cell(cell, name, class) ? value_move(&class) : RAISED;
}

Value type_build_class(Value self MAYBE_UNUSED, const Arguments *call) {
    if (call->count < 2)
        return raise_error(&TypeError, "__build_class__: not enough arguments");
    if (!is_function(call->values[0]))
        return raise_error(&TypeError, "__build_class__: func must be a function");
    if (!is_str(call->values[1]))
        return raise_error(&TypeError, "__build_class__: name is not a string");
    OWNED Value bases = tuple_from_values(call->values + 2, call->count - 2);
    OWNED Value keywords = call->keywords ? call_keywords_as_dict(call) : ABSENT;
    return keywords == RAISED ? RAISED : build(call->values[0], call->values[1], bases, keywords);
}
