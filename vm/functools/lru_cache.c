/* What functools.lru_cache wraps a function in. The order of its dict is the order of use. */
#include "vm/classes/descriptor.h"
#include "vm/containers/key.h"
#include "vm/functools/functools.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value function, results, info_type, attributes;
    ptrdiff_t limit; /* or UNLIMITED */
    ptrdiff_t hits, misses;
    bool typed;
} LruCache;

enum { UNLIMITED = -1 };

CONSTRUCTOR(LruCache, "lru_cache", NAMED(VALUE, "user_function"), NAMED(VALUE, "maxsize"),
            NAMED(TRUTH, "typed"), NAMED(VALUE, "cache_info_type")) {
    ptrdiff_t limit = 0;
    if (!type_of(args[0].value)->slots.call)
        return raise_error(&TypeError, "the first argument must be callable");
    if (args[1].value != NONE && !has_index(args[1].value))
        return raise_error(&TypeError, "maxsize should be integer or None");
    if (args[1].value != NONE && !value_to_size(args[1].value, &OverflowError, &limit))
        return RAISED;
    LruCache *self = object_new(type);
    self->function = retain(args[0].value);
    self->results = dict_new();
    self->info_type = retain(args[3].value);
    self->limit = args[1].value == NONE ? UNLIMITED : MAX(limit, 0);
    self->typed = args[2].truth;
    return value_of(self);
}

/* The values, then if there are keywords a mark that no caller has and their names, then any types. */
static Value make_key(const LruCache *self, const Arguments *call) {
    if (!self->typed && !call->keywords) {
        bool stands_alone = call->count == 1 &&
                            (type_of(call->values[0]) == &int_type || is_exact(call->values[0], &str_type));
        return stands_alone ? retain(call->values[0]) : tuple_from_values(call->values, call->count);
    }
    static Object mark = {.references = IMMORTAL, .shape = &object_type.shape};
    size_t named = call->keywords ? call->keywords->length : 0, count = call->count + named;
    Value key = tuple_new(count + (named ? 2 : 0) + (self->typed ? count : 0)), *out = tuple_items(key);
    for (size_t i = 0; i < count; i++)
        *out++ = retain(call->values[i]);
    if (named) {
        *out++ = retain_object(&mark);
        *out++ = retain(value_of(call->keywords));
    }
    for (size_t i = 0; self->typed && i < count; i++)
        *out++ = retain_object(type_of(call->values[i]));
    return key;
}

/* The call may have stored the same key, in which case that result stays. */
static bool remember(LruCache *self, Value key, Hash hash, Value result) {
    DictEntry *entry;
    if (!dict_find(self->results, key, hash, &entry))
        return false;
    if (!entry)
        dict_insert_new_taking(self->results, key, hash, retain(result));
    if (self->limit != UNLIMITED && dict_length(self->results) > self->limit) {
        DictEntry oldest = dict_remove_entry(self->results, dict_first_entry(self->results));
        release(oldest.key);
        release(oldest.value);
    }
    return true;
}

static Value lru_cache_call(Value value, const Arguments *call) {
    LruCache *self = AS(LruCache, value);
    if (!self->limit) {
        self->misses++;
        return call_value(self->function, call);
    }
    OWNED Value key = make_key(self, call);
    Hash hash = key_hash(key);
    DictEntry *entry;
    if (hash == HASH_RAISED || !dict_find(self->results, key, hash, &entry))
        return RAISED;
    if (entry) {
        Value result = retain(entry->value);
        self->hits++;
        if (self->limit != UNLIMITED)
            dict_move_to_back(self->results, entry);
        return result;
    }
    self->misses++;
    OWNED Value result = call_value(self->function, call);
    return result != RAISED && remember(self, key, hash, result) ? value_move(&result) : RAISED;
}

static Value lru_cache_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    return instance && instance != NONE ? bound_method_new(self, instance) : retain(self);
}

METHOD(LruCache, cache_info) {
    OWNED Value limit = self->limit == UNLIMITED ? NONE : int_from(self->limit);
    return call_value(self->info_type, ARGUMENTS(small_int(self->hits), small_int(self->misses), limit,
                                                 small_int(dict_length(self->results))));
}

METHOD(LruCache, cache_clear) {
    self->hits = self->misses = 0;
    dict_clear(self->results);
    return NONE;
}

VALUE_METHOD(LruCache, __reduce__) {
    return attribute_get(self, NAME("__qualname__"));
}

VALUE_METHOD(LruCache, __copy__, POSITIONAL_OR(VALUE, "memo", NONE)) {
    return retain(self);
}

static const Member members[] = {
    NATIVE(LruCache, cache_info),
    NATIVE(LruCache, cache_clear),
    NATIVE(LruCache, __reduce__),
    NATIVE(LruCache, __copy__),
    NATIVE_AS("__deepcopy__", LruCache, __copy__),
    MORE_MEMBERS(instance_dict_members),
    {0},
};

BUILTIN_TYPE(
    lru_cache_type, "functools._lru_cache_wrapper", .doc = "A function that remembers its latest results.",
    .flags = TYPE_WEAKLY_REFERABLE | TYPE_BINDS_SELF, .size = sizeof(LruCache),
    .attributes_offset = offsetof(LruCache, attributes),
    .references = REFERENCES(LruCache, function, attributes),
    .slots = {.construct = LruCache_construct, .call = lru_cache_call, .descriptor_get = lru_cache_get},
    .members = members);
