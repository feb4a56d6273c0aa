/* mappingproxy: a read-only view of any mapping. */
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value mapping;
} MappingProxy;

Value mapping_proxy_new(Value mapping) {
    MappingProxy *proxy = object_allocate(&mapping_proxy_type.shape, sizeof *proxy, true);
    proxy->mapping = retain(mapping);
    return value_of(proxy);
}

static Value unwrap(Value value) {
    return is_exact(value, &mapping_proxy_type) ? AS(MappingProxy, value)->mapping : value;
}

CONSTRUCTOR(MappingProxy, "mappingproxy", NAMED(VALUE, "mapping")) {
    Value mapping = args[0].value;
    if (!type_of(mapping)->slots.get_item || is_list(mapping) || is_tuple(mapping))
        return raise_error(&TypeError, "mappingproxy() argument must be a mapping, not %T", mapping);
    /* Every operation recurses through a chain of proxies, so none is built. */
    return mapping_proxy_new(unwrap(mapping));
}

static Value proxy_repr(Value self) {
    return str_from_format("mappingproxy(%R)", unwrap(self));
}

static Value proxy_str(Value self) {
    return value_str(unwrap(self));
}

static Hash proxy_hash(Value self) {
    return value_hash(unwrap(self));
}

static Value proxy_compare(Value self, Value other, Relation relation) {
    return compare(unwrap(self), other, relation);
}

static Value proxy_iter(Value self) {
    return iter_open(unwrap(self));
}

static ptrdiff_t proxy_length(Value self) {
    return value_length(unwrap(self));
}

static Value proxy_get_item(Value self, Value key) {
    return item_get(unwrap(self), key);
}

static Answer proxy_contains(Value self, Value key) {
    return item_contains(unwrap(self), key);
}

static Value proxy_or(Value left, Value right) {
    return operate(NUMBER_OR, unwrap(left), unwrap(right));
}

static Value proxy_or_in_place(Value self, Value other MAYBE_UNUSED) {
    return raise_error(&TypeError, "'|=' is not supported by %T; use '|' instead", self);
}

METHOD(MappingProxy, get, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    return call_method(self->mapping, NAME("get"), ARGUMENTS(args[0].value, args[1].value));
}

METHOD(MappingProxy, keys) {
    return call_method(self->mapping, NAME("keys"), NO_ARGUMENTS);
}

METHOD(MappingProxy, values) {
    return call_method(self->mapping, NAME("values"), NO_ARGUMENTS);
}

METHOD(MappingProxy, items) {
    return call_method(self->mapping, NAME("items"), NO_ARGUMENTS);
}

METHOD(MappingProxy, copy) {
    return call_method(self->mapping, NAME("copy"), NO_ARGUMENTS);
}

METHOD(MappingProxy, __reversed__) {
    return call_method(self->mapping, NAME("__reversed__"), NO_ARGUMENTS);
}

static const Member members[] = {
    NATIVE(MappingProxy, get),           NATIVE(MappingProxy, keys),
    NATIVE(MappingProxy, values),        NATIVE(MappingProxy, items),
    NATIVE(MappingProxy, copy),          NATIVE(MappingProxy, __reversed__),
    MORE_MEMBERS(generic_alias_members), {0},
};

BUILTIN_TYPE(mapping_proxy_type, "mappingproxy", .doc = "A read-only view of a mapping.",
             .flags = TYPE_MATCHES_MAPPING, .size = sizeof(MappingProxy),
             .references = REFERENCES(MappingProxy, mapping, mapping),
             .slots = {.construct = MappingProxy_construct,
                       .repr = proxy_repr,
                       .str = proxy_str,
                       .hash = proxy_hash,
                       .compare = proxy_compare,
                       .iter = proxy_iter,
                       .length = proxy_length,
                       .get_item = proxy_get_item,
                       .contains = proxy_contains,
                       .binary[NUMBER_OR] = proxy_or,
                       .in_place[NUMBER_OR] = proxy_or_in_place},
             .members = members);
