/* locals(), and the proxy behind a function's f_locals, which reads and writes its variables in place. */
#include "vm/interpreter/frame.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value frame;
} LocalsProxy;

Value frame_locals_proxy_new(Value frame) {
    LocalsProxy *proxy = object_new(&frame_locals_proxy_type);
    proxy->frame = retain(frame);
    return value_of(proxy);
}

static Value snapshot(Frame *frame, Value extra_locals) {
    OWNED Value dict = dict_new();
    for (uint32_t slot = 0; slot < frame->translation->local_count; slot++) {
        Value name = tuple_items(frame_code(frame)->slot_names)[slot], value = *frame_variable(frame, slot);
        if (value && !dict_find_name(dict, name))
            dict_store_name(dict, name, value);
    }
    return !extra_locals || dict_merge(dict, extra_locals, true) ? value_move(&dict) : RAISED;
}

Value frame_locals(Frame *frame) {
    if (frame_uses_namespace(frame))
        return retain(frame->namespace);
    return snapshot(frame, frame->object ? frame->object->extra_locals : ABSENT);
}

static FrameObject *object_behind(Value proxy) {
    return AS(FrameObject, AS(LocalsProxy, proxy)->frame);
}

static Value proxy_snapshot(Value self) {
    return snapshot(object_behind(self)->frame, object_behind(self)->extra_locals);
}

/* The variable with this name, preferring one that is bound; or NULL. */
static Value *find_variable(Frame *frame, Value key) {
    Value *unbound = NULL;
    for (uint32_t slot = 0; is_str(key) && slot < frame->translation->local_count; slot++) {
        if (!str_equal(tuple_items(frame_code(frame)->slot_names)[slot], key))
            continue;
        Value *variable = frame_variable(frame, slot);
        if (*variable)
            return variable;
        unbound = unbound ? unbound : variable;
    }
    return unbound;
}

/* Borrowed, or ABSENT, or RAISED. */
static Value proxy_lookup(Value self, Value key) {
    FrameObject *object = object_behind(self);
    if (value_hash(key) == HASH_RAISED)
        return RAISED;
    Value *variable = find_variable(object->frame, key);
    return variable ? *variable : object->extra_locals ? dict_lookup(object->extra_locals, key) : ABSENT;
}

static Value proxy_get_item(Value self, Value key) {
    Value value = proxy_lookup(self, key);
    return value ? retain(value) : raise_with_value(&KeyError, key);
}

static Answer proxy_contains(Value self, Value key) {
    Value value = proxy_lookup(self, key);
    return value == RAISED ? ANSWER_RAISED : value != ABSENT;
}

/* The dict for a key that is no variable, borrowed. */
static Value extra_locals_for(Value self, Value key) {
    FrameObject *object = object_behind(self);
    if (find_variable(object->frame, key))
        return raise_error(&ValueError, "cannot remove local variables from FrameLocalsProxy");
    if (!object->extra_locals)
        object->extra_locals = dict_new();
    return object->extra_locals;
}

static bool proxy_set_item(Value self, Value key, Value value) {
    FrameObject *object = object_behind(self);
    Value *variable = value ? find_variable(object->frame, key) : NULL;
    if (!variable) {
        Value extra = extra_locals_for(self, key);
        return extra != RAISED && item_set(extra, key, value);
    }
    if (is_object(*variable) && *variable != value) {
        if (!object->displaced)
            object->displaced = list_new();
        list_append(object->displaced, *variable);
    }
    replace_taking(variable, retain(value));
    return true;
}

static Value list_of(Value self, Value view) {
    OWNED Value dict = proxy_snapshot(self);
    OWNED Value items = dict == RAISED ? RAISED : call_method(dict, view, NO_ARGUMENTS);
    return items == RAISED ? RAISED : list_from_iterable(items);
}

static Value proxy_iter(Value self) {
    OWNED Value keys = list_of(self, NAME("keys"));
    return keys == RAISED ? RAISED : iter_open(keys);
}

static ptrdiff_t proxy_length(Value self) {
    OWNED Value dict = proxy_snapshot(self);
    return dict == RAISED ? -1 : dict_length(dict);
}

static Value proxy_repr(Value self) {
    if (!repr_enter(self))
        return str_from_string("{...}");
    OWNED Value dict = proxy_snapshot(self);
    Value text = dict == RAISED ? RAISED : value_repr(dict);
    repr_leave(self);
    return text;
}

static bool is_proxy(Value value) {
    return is_exact(value, &frame_locals_proxy_type);
}

static Value as_dict(Value value) {
    return is_proxy(value) ? proxy_snapshot(value) : is_dict(value) ? retain(value) : NOT_IMPLEMENTED;
}

static Value proxy_compare(Value self, Value other, Relation relation) {
    if (is_proxy(other) && (relation == RELATION_EQ || relation == RELATION_NE))
        return bool_from((object_behind(self) == object_behind(other)) == (relation == RELATION_EQ));
    OWNED Value dict = is_dict(other) ? proxy_snapshot(self) : NOT_IMPLEMENTED;
    return is_dict(dict) ? compare(dict, other, relation) : dict;
}

static Value proxy_or(Value left, Value right) {
    OWNED Value first = as_dict(left);
    OWNED Value second = as_dict(right);
    if (first == RAISED || second == RAISED)
        return RAISED;
    return is_dict(first) && is_dict(second) ? operate(NUMBER_OR, first, second) : NOT_IMPLEMENTED;
}

static Value proxy_update(Value self, Value other) {
    OWNED Value source = as_dict(other);
    if (source == RAISED || source == NOT_IMPLEMENTED)
        return source;
    OWNED Value items = dict_copy(source);
    DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(items, &position));) {
        if (!proxy_set_item(self, entry->key, entry->value))
            return RAISED;
    }
    return retain(self);
}

CONSTRUCTOR(LocalsProxy, "FrameLocalsProxy", POSITIONAL(VALUE, "frame")) {
    if (!is_exact(args[0].value, &frame_type))
        return raise_error(&TypeError, "expect frame, not %T", args[0].value);
    return frame_locals_proxy_new(args[0].value);
}

VALUE_METHOD(LocalsProxy, keys) {
    return list_of(self, NAME("keys"));
}

VALUE_METHOD(LocalsProxy, values) {
    return list_of(self, NAME("values"));
}

VALUE_METHOD(LocalsProxy, items) {
    return list_of(self, NAME("items"));
}

VALUE_METHOD(LocalsProxy, __reversed__) {
    return list_of(self, NAME("__reversed__"));
}

VALUE_METHOD(LocalsProxy, copy) {
    return proxy_snapshot(self);
}

VALUE_METHOD(LocalsProxy, get, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    Value value = proxy_lookup(self, args[0].value);
    return retain(value ? value : args[1].value);
}

VALUE_METHOD(LocalsProxy, setdefault, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    Value value = proxy_lookup(self, args[0].value);
    if (value)
        return retain(value);
    return proxy_set_item(self, args[0].value, args[1].value) ? retain(args[1].value) : RAISED;
}

VALUE_METHOD(LocalsProxy, pop, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", ABSENT)) {
    Value extra = extra_locals_for(self, args[0].value);
    Value value = extra == RAISED ? RAISED : dict_pop(extra, args[0].value);
    return value ? value : args[1].value ? retain(args[1].value) : raise_with_value(&KeyError, args[0].value);
}

VALUE_METHOD(LocalsProxy, update, POSITIONAL(VALUE, "other")) {
    OWNED Value result = proxy_update(self, args[0].value);
    if (result == NOT_IMPLEMENTED)
        return raise_error(&TypeError, "update() argument must be dict or another FrameLocalsProxy");
    return none_or_raised(result != RAISED);
}

static const Member proxy_members[] = {
    NATIVE(LocalsProxy, __reversed__), NATIVE(LocalsProxy, copy),
    NATIVE(LocalsProxy, get),          NATIVE(LocalsProxy, items),
    NATIVE(LocalsProxy, keys),         NATIVE(LocalsProxy, pop),
    NATIVE(LocalsProxy, setdefault),   NATIVE(LocalsProxy, update),
    NATIVE(LocalsProxy, values),       {0},
};

BUILTIN_TYPE(frame_locals_proxy_type, "FrameLocalsProxy", .flags = TYPE_MATCHES_MAPPING,
             .size = sizeof(LocalsProxy), .references = REFERENCES(LocalsProxy, frame, frame),
             .members = proxy_members,
             .slots = {
                 .construct = LocalsProxy_construct,
                 .repr = proxy_repr,
                 .hash = value_unhashable,
                 .compare = proxy_compare,
                 .iter = proxy_iter,
                 .length = proxy_length,
                 .get_item = proxy_get_item,
                 .set_item = proxy_set_item,
                 .contains = proxy_contains,
                 .binary[NUMBER_OR] = proxy_or,
                 .in_place[NUMBER_OR] = proxy_update,
             });
