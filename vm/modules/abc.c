/* The _abc module: the registry and the caches behind isinstance() for abstract base classes. */
#include "vm/classes/descriptor.h"
#include "vm/classes/weakref.h"
#include "vm/containers/set.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

/* Each set of classes is a dict from a class's address to a weak reference, so no lookup runs Python code. */
typedef struct {
    Object object;
    Value registry, subclasses, others;
    int64_t others_version; /* the value of `registrations` when `others` was last emptied */
} AbstractState;

static int64_t registrations;

BUILTIN_TYPE(abstract_state_type, "_abc._abc_data", .size = sizeof(AbstractState),
             .references = REFERENCES(AbstractState, registry, others));

static bool includes(Value classes, Value class) {
    Value reference = dict_lookup(classes, small_int(value_identity_hash(class)));
    return reference && weakref_target(reference) == class;
}

static Value live_references(Value classes) {
    Value references = list_new();
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(classes, &position));)
        if (weakref_target(entry->value))
            list_append(references, entry->value);
    return references;
}

static void store(Value classes, Value reference) {
    dict_store(classes, small_int(value_identity_hash(weakref_target(reference))), reference);
}

static bool include(Value classes, Value class) {
    OWNED Value reference = weakref_new(class, ABSENT);
    if (reference == RAISED)
        return false;
    /* Dead classes are dropped when the dict would otherwise grow, if they are most of it. */
    if (AS(Dict, classes)->used == AS(Dict, classes)->capacity) {
        OWNED Value live = live_references(classes);
        if (AS(List, live)->length < dict_length(classes) / 2) {
            dict_clear(classes);
            for (ptrdiff_t i = 0; i < AS(List, live)->length; i++)
                store(classes, AS(List, live)->items[i]);
        }
    }
    store(classes, reference);
    return true;
}

static Value state_of(Value class) {
    Value found = is_type(class) ? type_lookup(AS(Type, class), NAME("_abc_impl")) : ABSENT;
    if (LIKELY(is_exact(found, &abstract_state_type)))
        return retain(found);
    OWNED Value state = attribute_get(class, NAME("_abc_impl"));
    if (state == RAISED || is_exact(state, &abstract_state_type))
        return value_move(&state);
    return raise_error(&TypeError, "_abc_impl is set to a wrong type");
}

static bool add_if_abstract(Value names, Value name, Value value) {
    Answer abstract = value == RAISED ? ANSWER_RAISED : descriptor_is_abstract(value);
    return abstract == ANSWER_YES ? set_add(names, name) : abstract == ANSWER_NO;
}

/* A tuple of the items of an attribute, or of none if the object lacks it. */
static Value items_of(Value object, Value name) {
    OWNED Value iterable = attribute_find(object, name);
    return iterable == RAISED ? RAISED : tuple_from_iterable(iterable ? iterable : value_of(&empty_tuple));
}

static bool add_own_abstract(Value names, Value class) {
    OWNED Value namespace = attribute_get(class, NAME("__dict__"));
    OWNED Value copy = dict_new();
    bool added = namespace != RAISED && dict_merge(copy, namespace, true);
    size_t position = 0;
    for (const DictEntry *entry; added && (entry = dict_next(copy, &position));)
        added = add_if_abstract(names, entry->key, entry->value);
    return added;
}

static bool add_inherited_abstract(Value names, Value class, Value base) {
    OWNED Value inherited = items_of(base, NAME("__abstractmethods__"));
    bool added = inherited != RAISED;
    for (ptrdiff_t i = 0; added && i < tuple_length(inherited); i++) {
        OWNED Value name = attribute_name(tuple_items(inherited)[i]);
        OWNED Value value = name == RAISED ? RAISED : attribute_find(class, name);
        added = add_if_abstract(names, name, value);
    }
    return added;
}

static bool set_abstract_methods(Value class) {
    OWNED Value names = set_new(&frozenset_type);
    OWNED Value bases = add_own_abstract(names, class) ? items_of(class, NAME("__bases__")) : RAISED;
    bool added = bases != RAISED;
    for (ptrdiff_t i = 0; added && i < tuple_length(bases); i++)
        added = add_inherited_abstract(names, class, tuple_items(bases)[i]);
    return added && attribute_set(class, NAME("__abstractmethods__"), names);
}

enum { PATTERN_KINDS = TYPE_MATCHES_SEQUENCE | TYPE_MATCHES_MAPPING };

static void set_pattern_kind(Type *type, uint32_t kind) {
    if (!(type->flags & TYPE_CLASS) || (type->flags & PATTERN_KINDS) == kind)
        return;
    type->flags = (type->flags & ~PATTERN_KINDS) | kind;
    for (size_t i = 0; i < type->subclasses.count; i++)
        set_pattern_kind(type->subclasses.items[i], kind);
}

/* collections.abc marks Sequence and Mapping for `match` with CPython's bits. */
static bool read_pattern_kind(Value class) {
    enum { SEQUENCE = 1 << 5, MAPPING = 1 << 6 };
    Value mark = is_type(class) && AS(Type, class)->dict
                     ? dict_lookup_name(AS(Type, class)->dict, NAME("__abc_tpflags__"))
                     : ABSENT;
    int64_t bits = is_small_int(mark) ? small_int_value(mark) & (SEQUENCE | MAPPING) : 0;
    if (bits == (SEQUENCE | MAPPING))
        return fail_with(&TypeError,
                         "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING");
    if (bits)
        set_pattern_kind(AS(Type, class), bits == SEQUENCE ? TYPE_MATCHES_SEQUENCE : TYPE_MATCHES_MAPPING);
    return !mark || attribute_set_of_type(class, NAME("__abc_tpflags__"), ABSENT);
}

FUNCTION(abc, _abc_init, POSITIONAL(VALUE, "self")) {
    AbstractState *state = object_new(&abstract_state_type);
    OWNED Value held = value_of(state);
    state->registry = dict_new();
    state->subclasses = dict_new();
    state->others = dict_new();
    Value class = args[0].value;
    return none_or_raised(set_abstract_methods(class) && attribute_set(class, NAME("_abc_impl"), held) &&
                          read_pattern_kind(class));
}

FUNCTION(abc, _abc_register, POSITIONAL(VALUE, "self"), POSITIONAL(VALUE, "subclass")) {
    Value class = args[0].value;
    Value subclass = args[1].value;
    if (!is_type(subclass))
        return raise_error(&TypeError, "Can only register classes");
    Answer already = value_is_subclass(subclass, class);
    if (already != ANSWER_NO)
        return already == ANSWER_YES ? retain(subclass) : RAISED;
    Answer cyclic = value_is_subclass(class, subclass);
    if (cyclic != ANSWER_NO)
        return cyclic == ANSWER_YES ? raise_error(&RuntimeError, "Refusing to create an inheritance cycle")
                                    : RAISED;
    OWNED Value state = state_of(class);
    if (state == RAISED || !include(AS(AbstractState, state)->registry, subclass))
        return RAISED;
    registrations++;
    if (is_type(class) && (AS(Type, class)->flags & PATTERN_KINDS))
        set_pattern_kind(AS(Type, subclass), AS(Type, class)->flags & PATTERN_KINDS);
    return retain(subclass);
}

/* TRUE, FALSE, or ABSENT if neither cache knows. */
static Value cached_verdict(AbstractState *state, Value class) {
    if (includes(state->subclasses, class))
        return TRUE;
    if (state->others_version != registrations) {
        dict_clear(state->others);
        state->others_version = registrations;
    }
    return includes(state->others, class) ? FALSE : ABSENT;
}

static Answer derives_from_any(Value subclass, Value classes, bool are_weak) {
    Answer answer = ANSWER_NO;
    for (ptrdiff_t i = 0; answer == ANSWER_NO && i < AS(List, classes)->length; i++) {
        Value item = AS(List, classes)->items[i];
        OWNED Value class = retain(are_weak ? weakref_target(item) : item);
        answer = class ? value_is_subclass(subclass, class) : ANSWER_NO;
    }
    return answer;
}

static Answer decide(Value class, const AbstractState *state, Value subclass) {
    OWNED Value verdict = call_method(class, NAME("__subclasshook__"), ARGUMENTS(subclass));
    if (is_bool(verdict))
        return verdict == TRUE;
    if (verdict != NOT_IMPLEMENTED) {
        if (verdict != RAISED)
            raise_error(&AssertionError,
                        "__subclasshook__ must return either False, True, or NotImplemented");
        return ANSWER_RAISED;
    }
    if ((is_type(class) && type_is_subtype(AS(Type, subclass), AS(Type, class))) ||
        includes(state->registry, subclass))
        return ANSWER_YES;
    OWNED Value registered = live_references(state->registry);
    Answer answer = derives_from_any(subclass, registered, true);
    if (answer != ANSWER_NO)
        return answer;
    OWNED Value children = call_method(class, NAME("__subclasses__"), NO_ARGUMENTS);
    if (is_list(children))
        return derives_from_any(subclass, children, false);
    if (children != RAISED)
        raise_error(&TypeError, "__subclasses__() must return a list");
    return ANSWER_RAISED;
}

FUNCTION(abc, _abc_subclasscheck, POSITIONAL(VALUE, "self"), POSITIONAL(VALUE, "subclass")) {
    Value subclass = args[1].value;
    if (!is_type(subclass))
        return raise_error(&TypeError, "issubclass() arg 1 must be a class");
    OWNED Value held = state_of(args[0].value);
    AbstractState *state = AS(AbstractState, held);
    Value known = held == RAISED ? RAISED : cached_verdict(state, subclass);
    if (known)
        return known;
    Answer answer = decide(args[0].value, state, subclass);
    return answer != ANSWER_RAISED && include(answer ? state->subclasses : state->others, subclass)
               ? bool_from(answer)
               : RAISED;
}

FUNCTION(abc, _abc_instancecheck, POSITIONAL(VALUE, "self"), POSITIONAL(VALUE, "instance")) {
    Value class = args[0].value;
    OWNED Value state = state_of(class);
    OWNED Value claimed = state == RAISED ? RAISED : attribute_get(args[1].value, NAME("__class__"));
    if (claimed == RAISED)
        return RAISED;
    OWNED Value actual = retain_object(type_of(args[1].value));
    Value known = cached_verdict(AS(AbstractState, state), claimed);
    if (known == TRUE || (known && claimed == actual))
        return known;
    OWNED Value verdict = call_method(class, NAME("__subclasscheck__"), ARGUMENTS(claimed));
    Answer truth = verdict == RAISED ? ANSWER_RAISED : claimed == actual ? ANSWER_YES : value_truth(verdict);
    if (truth == ANSWER_NO)
        return call_method(class, NAME("__subclasscheck__"), ARGUMENTS(actual));
    return truth == ANSWER_YES ? value_move(&verdict) : RAISED;
}

static Value dump(Value classes) {
    OWNED Value references = live_references(classes);
    return set_from_iterable(&set_type, references);
}

FUNCTION(abc, _get_dump, POSITIONAL(VALUE, "self")) {
    OWNED Value held = state_of(args[0].value);
    const AbstractState *state = AS(AbstractState, held);
    return held == RAISED ? RAISED
                          : TUPLE_TAKING(dump(state->registry), dump(state->subclasses), dump(state->others),
                                         int_from(state->others_version));
}

FUNCTION(abc, _reset_registry, POSITIONAL(VALUE, "self")) {
    OWNED Value state = state_of(args[0].value);
    if (state != RAISED)
        dict_clear(AS(AbstractState, state)->registry);
    return none_or_raised(state != RAISED);
}

FUNCTION(abc, _reset_caches, POSITIONAL(VALUE, "self")) {
    OWNED Value state = state_of(args[0].value);
    if (state == RAISED)
        return RAISED;
    dict_clear(AS(AbstractState, state)->subclasses);
    dict_clear(AS(AbstractState, state)->others);
    return NONE;
}

FUNCTION(abc, get_cache_token) {
    return int_from(registrations);
}

static const Member members[] = {
    NATIVE(abc, _abc_init),          NATIVE(abc, _abc_register),   NATIVE(abc, _abc_instancecheck),
    NATIVE(abc, _abc_subclasscheck), NATIVE(abc, _get_dump),       NATIVE(abc, _reset_registry),
    NATIVE(abc, _reset_caches),      NATIVE(abc, get_cache_token), {0},
};

NATIVE_MODULE(_abc, members, NULL);
