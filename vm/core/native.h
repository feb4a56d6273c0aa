/* Functions, methods and attributes written in C.
 *
 * A native function declares its parameters, and one binder checks counts, keywords and types, fills in the
 * defaults and words the TypeError. The body sees the result as `args`, and borrows what is in it:
 *
 *     METHOD(List, pop, POSITIONAL_OR(INDEX, "index", -1)) { ... self->length ... args[0].index ... }
 *
 * The common case, positional arguments that need no conversion, is bound inline. The parameter table is a
 * constant there, so the C compiler reduces that to a few tests. */
#pragma once

#include "vm/core/type.h"

/* What a parameter accepts, and the member of Argument that receives it. */
typedef enum {
    ACCEPT_VALUE, /* value: anything */
    ACCEPT_STR,   /* value: a str */
    ACCEPT_INT,   /* value: anything with __index__, as an exact int */
    ACCEPT_INDEX, /* index: likewise, with an OverflowError beyond ptrdiff_t */
    ACCEPT_BOUND, /* index: likewise but clamped, as in a slice; None gives the default */
    ACCEPT_REAL,  /* real: anything with __float__ or __index__ */
    ACCEPT_TRUTH, /* truth: anything */
    ACCEPT_BYTES, /* bytes: a bytes-like object */
    ACCEPT_REST,  /* rest: the remaining positional arguments */
} Accepted;

typedef union {
    Value value;
    ptrdiff_t index;
    double real;
    bool truth;
    ByteView bytes;
    struct {
        const Value *values;
        size_t count;
    } rest;
} Argument;

typedef struct {
    const char *name; /* NULL ends the table */
    uint8_t accepts;
    bool by_position, by_keyword, optional;
    union {
        Value VALUE, STR, INT, BYTES; /* ABSENT for BYTES, whose `bytes.bytes` is then NULL */
        ptrdiff_t INDEX, BOUND;
        double REAL;
        bool TRUTH;
    } fallback;
} Parameter;

#define POSITIONAL(kind, name)                                                                               \
    {                                                                                                        \
        name, ACCEPT_##kind, true, false, false, {                                                           \
            0                                                                                                \
        }                                                                                                    \
    }
#define POSITIONAL_OR(kind, name, value)                                                                     \
    {                                                                                                        \
        name, ACCEPT_##kind, true, false, true, {                                                            \
            .kind = value                                                                                    \
        }                                                                                                    \
    }
#define NAMED(kind, name)                                                                                    \
    {                                                                                                        \
        name, ACCEPT_##kind, true, true, false, {                                                            \
            0                                                                                                \
        }                                                                                                    \
    }
#define NAMED_OR(kind, name, value)                                                                          \
    {                                                                                                        \
        name, ACCEPT_##kind, true, true, true, {                                                             \
            .kind = value                                                                                    \
        }                                                                                                    \
    }
#define KEYWORD(kind, name)                                                                                  \
    {                                                                                                        \
        name, ACCEPT_##kind, false, true, false, {                                                           \
            0                                                                                                \
        }                                                                                                    \
    }
#define KEYWORD_OR(kind, name, value)                                                                        \
    {                                                                                                        \
        name, ACCEPT_##kind, false, true, true, {                                                            \
            .kind = value                                                                                    \
        }                                                                                                    \
    }
#define REST(name)                                                                                           \
    {                                                                                                        \
        name, ACCEPT_REST, true, false, true, {                                                              \
            0                                                                                                \
        }                                                                                                    \
    }

enum { NATIVE_PARAMETER_LIMIT = 24 };

typedef enum {
    NATIVE_FUNCTION,
    NATIVE_METHOD,
    NATIVE_CLASS_METHOD,
    NATIVE_STATIC_METHOD,
    NATIVE_CONSTRUCTOR, /* the `construct` or `initialize` slot */
} NativeKind;

typedef struct {
    const char *name;
    NativeKind kind;
    CallSlot entry;              /* `self` is the receiver, the class, or a function's bound value */
    const Parameter *parameters; /* NULL if the entry takes its arguments as they come */
} Native;

typedef Value (*NativeBody)(Value self, const Argument *args);

/* The general case: binds, calls the body, and releases whatever the conversions made. */
Value native_bind_and_call(const Native *native, NativeBody body, Value self, const Arguments *call);

static ALWAYS_INLINE bool native_accept_quickly(Accepted accepts, Value value, Argument *argument) {
    argument->value = value;
    switch (accepts) {
    case ACCEPT_VALUE:
        return true;
    case ACCEPT_STR:
        return is_exact(value, &str_type);
    case ACCEPT_INT:
        return is_small_int(value);
    case ACCEPT_INDEX:
    case ACCEPT_BOUND:
        argument->index = small_int_value(value);
        return is_small_int(value);
    case ACCEPT_REAL:
        argument->real = is_small_int(value) ? (double)small_int_value(value) : small_float_value(value);
        return is_small_int(value) || is_small_float(value);
    case ACCEPT_TRUTH:
        argument->truth = value == TRUE;
        return is_bool(value);
    default:
        return false;
    }
}

static ALWAYS_INLINE bool native_bind_quickly(const Parameter *parameters, size_t count,
                                              const Arguments *call, Argument *args) {
    size_t used = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const Parameter *parameter = &parameters[i];
        if (parameter->accepts == ACCEPT_REST) {
            args[i].rest.values = call->values + used;
            args[i].rest.count = call->count - used;
            used = call->count;
        } else if (parameter->by_position && used < call->count) {
            if (!native_accept_quickly(parameter->accepts, call->values[used++], &args[i]))
                return false;
        } else if (parameter->optional && parameter->accepts != ACCEPT_BYTES) {
            memcpy(&args[i], &parameter->fallback, sizeof parameter->fallback);
        } else {
            return false;
        }
    }
    return used == call->count && !call->keywords;
}

#define MAYBE_UNUSED __attribute__((unused))

/* Defines `symbol`, a CallSlot, and `symbol_native`, and opens the body. The body's first parameter is
 * `receiver`, which `convert` makes from a Value. */
#define DEFINE_NATIVE(symbol, python_name, kind, receiver, convert, ...)                                     \
    static Value symbol##_body(receiver, const Argument *args);                                              \
    static Value symbol(Value self, const Arguments *call);                                                  \
    static const Parameter symbol##_parameters[] = {__VA_ARGS__ __VA_OPT__(, ){0}};                          \
    static const Native symbol##_native = {python_name, kind, symbol, symbol##_parameters};                  \
    static Value symbol##_bound(Value self, const Argument *args) {                                          \
        return symbol##_body(convert(self), args);                                                           \
    }                                                                                                        \
    static Value symbol(Value self, const Arguments *call) {                                                 \
        Argument args[COUNT_OF(symbol##_parameters)];                                                        \
        if (LIKELY(native_bind_quickly(symbol##_parameters, COUNT_OF(args) - 1, call, args)))                \
            return symbol##_bound(self, COUNT_OF(args) > 1 ? args : NULL);                                   \
        return native_bind_and_call(&symbol##_native, symbol##_bound, self, call);                           \
    }                                                                                                        \
    static Value symbol##_body(receiver MAYBE_UNUSED, const Argument *args MAYBE_UNUSED)

/* The body has `Struct *self`. */
#define METHOD(Struct, name, ...)                                                                            \
    DEFINE_NATIVE(Struct##_##name, #name, NATIVE_METHOD, Struct *self, object_of, __VA_ARGS__)
/* The body has `Value self`: for ints and floats, and for methods that several types share. */
#define VALUE_METHOD(Prefix, name, ...)                                                                      \
    DEFINE_NATIVE(Prefix##_##name, #name, NATIVE_METHOD, Value self, , __VA_ARGS__)
/* The body has `Type *type`. */
#define CLASS_METHOD(Prefix, name, ...)                                                                      \
    DEFINE_NATIVE(Prefix##_##name, #name, NATIVE_CLASS_METHOD, Type *type, object_of, __VA_ARGS__)
#define STATIC_METHOD(Prefix, name, ...)                                                                     \
    DEFINE_NATIVE(Prefix##_##name, #name, NATIVE_STATIC_METHOD, Value self, , __VA_ARGS__)
/* The body has `Value self`, which is the module or what was given to native_function_new. */
#define FUNCTION(Prefix, name, ...)                                                                          \
    DEFINE_NATIVE(Prefix##_##name, #name, NATIVE_FUNCTION, Value self, , __VA_ARGS__)
/* `Prefix_construct`, with `Type *type`, and `Struct_initialize`, with `Struct *self`, for those slots. */
#define CONSTRUCTOR(Prefix, name, ...)                                                                       \
    DEFINE_NATIVE(Prefix##_construct, name, NATIVE_CONSTRUCTOR, Type *type, object_of, __VA_ARGS__)
#define INITIALIZER(Struct, name, ...)                                                                       \
    DEFINE_NATIVE(Struct##_initialize, name, NATIVE_CONSTRUCTOR, Struct *self, object_of, __VA_ARGS__)

/* For what takes arbitrary keywords. The body has `Value self` and `const Arguments *call`. */
#define UNBOUND_NATIVE(Prefix, name, kind)                                                                   \
    static Value Prefix##_##name(Value self, const Arguments *call);                                         \
    static const Native Prefix##_##name##_native = {#name, kind, Prefix##_##name, NULL};                     \
    static Value Prefix##_##name(Value self MAYBE_UNUSED, const Arguments *call MAYBE_UNUSED)

typedef enum {
    MEMBER_END,
    MEMBER_NATIVE,
    MEMBER_COMPUTED,
    MEMBER_FIELD,
    MEMBER_WRITABLE_FIELD,
    MEMBER_TYPE,
    MEMBER_INTEGER,
    MEMBER_TABLE,
    MEMBER_STRUCT_SEQUENCE,
} MemberKind;

/* A row of the table that fills a type's or a module's namespace. The table ends with {0}. */
struct Member {
    MemberKind kind;
    const char *name;
    union {
        const Native *native;
        UnarySlot get;
        size_t offset;
        Type *type;
        int64_t integer;
        const Member *table;
        const struct StructSequence *struct_sequence;
    };
    bool (*set)(Value self, Value value); /* an ABSENT value deletes */
};

#define NATIVE(Prefix, method)                                                                               \
    { MEMBER_NATIVE, .native = &Prefix##_##method##_native }
#define NATIVE_AS(name, Prefix, method)                                                                      \
    { MEMBER_NATIVE, name, .native = &Prefix##_##method##_native }
#define COMPUTED(name, getter, setter)                                                                       \
    { MEMBER_COMPUTED, name, .get = getter, .set = setter } /* or NULL */
/* A Value field, which reads as None while it is ABSENT. */
#define FIELD(name, Struct, field)                                                                           \
    { MEMBER_FIELD, name, .offset = offsetof(Struct, field) }
#define WRITABLE_FIELD(name, Struct, field)                                                                  \
    { MEMBER_WRITABLE_FIELD, name, .offset = offsetof(Struct, field) }
#define TYPE_MEMBER(name, variable)                                                                          \
    { MEMBER_TYPE, name, .type = &variable }
#define INTEGER_MEMBER(name, value)                                                                          \
    { MEMBER_INTEGER, name, .integer = value }
#define MORE_MEMBERS(other_table)                                                                            \
    { MEMBER_TABLE, .table = other_table }

/* Members that many types have. */
extern const Member instance_dict_members[]; /* __dict__ */
extern const Member generic_alias_members[]; /* __class_getitem__, as in list[int] */

/* A Native as a value: a function or bound method, or an unbound method of `owner`. */
typedef struct {
    Object object;
    Value self;
    Value module_name;
    const Native *native;
    Type *owner;
} NativeFunction;

extern Type native_function_type, native_method_type, native_class_method_type;

Value native_function_new(const Native *native, Value self);

/* An unbound method, class method or static method of `owner`, as its namespace holds it. */
Value native_method_new(const Native *native, Type *owner);

/* For what takes its arguments as they come. Both are false with a TypeError that names `function`. */
bool native_check_no_keywords(const char *function, const Arguments *call);
bool native_check_count(const char *function, size_t given, size_t least, size_t most);

/* Adds a table's members to the namespace of a type or a module. */
void native_add_members(Value owner, Value dict, const Member *members);
