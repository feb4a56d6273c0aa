/* Types, and the shapes through which objects point at them.
 *
 * A builtin type is a static Type that gives its behaviour as C slots and a member table. Slots that it
 * leaves NULL are inherited from its base. Its `__add__` and the like are derived from the slots; in a class
 * it is the other way round. A builtin type's namespace and MRO are built when first looked into. */
#pragma once

#include "vm/core/value.h"

typedef struct Type Type;
typedef struct Tuple Tuple;
typedef struct Member Member;

/* An object's type, and where it keeps its own attributes.
 *
 * Each Type has one shape built in, whose objects keep their attributes, if any, in a dict. Instances of
 * classes start with inline attributes instead: their shape is a node in a tree of attribute names, and
 * gives the order of the Values that they store from `attributes_offset` on. Such an instance moves to the
 * built-in shape for good when it outgrows its capacity, loses an attribute or has its __dict__ taken. */
typedef struct Shape {
    Type *type;
    /* Unique while attribute lookups on the shape give the same answers, and 0 until a cache needs it. */
    uint32_t version;
    uint16_t count;    /* of inline attributes */
    uint16_t capacity; /* 0 in the built-in shape */
    Value name;        /* of the last attribute; interned */
    struct Shape *parent, *first_child, *next_sibling;
} Shape;

/* A call's arguments. `values` has the positional ones and then one for each name in `keywords`. */
typedef struct {
    const Value *values;
    size_t count;          /* of the positional ones */
    const Tuple *keywords; /* of str; NULL rather than empty */
} Arguments;

/* In the order of BINARY_OP's argument, with the stem of each special method and the symbol in messages. */
#define AUGMENTED_OPERATORS(OPERATOR)                                                                        \
    OPERATOR(ADD, add, "+")                                                                                  \
    OPERATOR(AND, and, "&")                                                                                  \
    OPERATOR(FLOOR_DIVIDE, floordiv, "//")                                                                   \
    OPERATOR(LSHIFT, lshift, "<<")                                                                           \
    OPERATOR(MATRIX_MULTIPLY, matmul, "@")                                                                   \
    OPERATOR(MULTIPLY, mul, "*")                                                                             \
    OPERATOR(REMAINDER, mod, "%")                                                                            \
    OPERATOR(OR, or, "|")                                                                                    \
    OPERATOR(POWER, pow, "** or pow()")                                                                      \
    OPERATOR(RSHIFT, rshift, ">>")                                                                           \
    OPERATOR(SUBTRACT, sub, "-")                                                                             \
    OPERATOR(TRUE_DIVIDE, truediv, "/")                                                                      \
    OPERATOR(XOR, xor, "^")
#define NUMBER_OPERATORS(OPERATOR) AUGMENTED_OPERATORS(OPERATOR) OPERATOR(DIVMOD, divmod, "divmod()")

typedef enum {
#define OPERATOR(name, stem, symbol) NUMBER_##name,
    NUMBER_OPERATORS(OPERATOR)
#undef OPERATOR
        NUMBER_OPERATOR_COUNT
} NumberOperator;

/* In the order of COMPARE_OP's argument. */
typedef enum { RELATION_LT, RELATION_LE, RELATION_EQ, RELATION_NE, RELATION_GT, RELATION_GE } Relation;

typedef int64_t Hash;
enum { HASH_RAISED = -1 };

typedef Value (*UnarySlot)(Value self);
typedef Value (*BinarySlot)(Value left, Value right);
typedef Value (*CallSlot)(Value self, const Arguments *call);
typedef bool (*StoreSlot)(Value self, Value key, Value value); /* an ABSENT value deletes */
typedef void (*Visitor)(Value value);                          /* accepts any Value */

/* Contiguous bytes that an object lends. They stay valid only until Python code next runs. */
typedef struct {
    char *bytes;
    size_t length;
    bool writable;
    char item_format; /* a letter of the struct module, or 0 for plain bytes */
    size_t *exports;  /* while this count is above zero the bytes stay put; NULL if they always do */
} ByteView;

typedef struct {
    CallSlot construct;  /* __new__: `self` is the type. Not inherited from `object` by builtin types. */
    CallSlot initialize; /* __init__: returns NONE */
    CallSlot call;
    void (*finalize)(Value self); /* __del__: reports its own errors */

    UnarySlot repr, str;
    Hash (*hash)(Value self); /* inherited only together with `compare` */
    Value (*compare)(Value self, Value other, Relation relation);
    Answer (*truth)(Value self);

    BinarySlot get_attribute; /* the name is an interned str */
    StoreSlot set_attribute;
    Value (*descriptor_get)(Value self, Value instance, Value owner); /* either may be ABSENT */
    StoreSlot descriptor_set;

    UnarySlot iter;
    UnarySlot next; /* ends with EXHAUSTED, or with RAISED and a StopIteration */
    UnarySlot await, async_iter, async_next;

    ptrdiff_t (*length)(Value self); /* -1 if raised */
    BinarySlot get_item;
    StoreSlot set_item;
    Answer (*contains)(Value self, Value item);
    /* A builtin sequence's + and *, which are tried after both operands' number slots. */
    BinarySlot concat, concat_in_place;
    Value (*repeat)(Value self, ptrdiff_t times);
    Value (*repeat_in_place)(Value self, ptrdiff_t times);

    /* Either operand may be of this type. NOT_IMPLEMENTED passes the turn. */
    BinarySlot binary[NUMBER_OPERATOR_COUNT];
    BinarySlot in_place[NUMBER_DIVMOD];
    Value (*power_modulo)(Value base, Value exponent, Value modulus);
    UnarySlot negative, positive, absolute, invert;
    UnarySlot to_index, to_int, to_float;

    bool (*view_bytes)(Value self, ByteView *view);
} Slots;

enum {
    TYPE_SUBCLASSABLE = 1 << 0,
    TYPE_WEAKLY_REFERABLE = 1 << 1,
    TYPE_CLASS = 1 << 2, /* made at run time: mutable, and its instances hold a reference to it */
    TYPE_ABSTRACT = 1 << 3,
    TYPE_BINDS_SELF = 1 << 4, /* a function-like descriptor: `x.f(a)` may be run as `f(x, a)` */
    TYPE_TRACKED = 1 << 5,    /* derived: it has references or `traverse`, or is a class */
    TYPE_FOREIGN_MRO =
        1 << 6,             /* its mro() names a class that it does not derive from, so nothing is cached */
    TYPE_COMPLETE = 1 << 7, /* derived: a builtin type has inherited from its base */

    /* The rest are inherited. */
    TYPE_VARIABLE_SIZE = 1 << 8,
    TYPE_MATCHES_SEQUENCE = 1 << 9,
    TYPE_MATCHES_MAPPING = 1 << 10,
    TYPE_MATCHES_SELF = 1 << 11, /* as in `case int(x)` */
    TYPE_IS_INT = 1 << 16,
    TYPE_IS_FLOAT = 1 << 17,
    TYPE_IS_STR = 1 << 18,
    TYPE_IS_BYTES = 1 << 19,
    TYPE_IS_TUPLE = 1 << 20,
    TYPE_IS_LIST = 1 << 21,
    TYPE_IS_DICT = 1 << 22,
    TYPE_IS_ANY_SET = 1 << 23,
    TYPE_IS_TYPE = 1 << 24,
    TYPE_IS_EXCEPTION = 1 << 25,
    TYPE_IS_MODULE = 1 << 26,
    TYPE_INHERITED_FLAGS = ~0xff,
};

/* A run of Value fields, which the runtime visits and releases without help from the type. */
typedef struct {
    uint16_t offset, count;
} References;

#define REFERENCES(Struct, first, last)                                                                      \
    { offsetof(Struct, first), (offsetof(Struct, last) - offsetof(Struct, first)) / sizeof(Value) + 1 }

/* The attributes_offset of a class whose builtin base has variable size: the last word of the block. */
enum { ATTRIBUTES_AT_END = -1 };

typedef struct {
    Type **items;
    size_t count, capacity;
} TypeList;

struct Type {
    Object object;
    Shape shape;
    Shape *instance_shape; /* what new instances start with */
    uint32_t flags;
    uint32_t shape_count; /* in the trees whose roots are the children of `shape` */

    /* The layout. A builtin type inherits each part that it leaves out. A class copies it from its base, adds
     * its __slots__ as `class_slots`, and after them its attributes unless the base has a dict field. */
    uint32_t size;             /* of the struct and any `class_slots` */
    int32_t attributes_offset; /* of the dict, which may be ABSENT, or of the inline attributes; else 0 */
    References references;     /* includes a builtin type's dict field */
    References class_slots;
    void (*traverse)(Value self, Visitor visit); /* the references that are not among the above */
    void (*clear)(Value self); /* releases those and any memory; runs first, and may run twice */

    Slots slots;
    uint64_t own_slots; /* derived: a bit for each slot that a builtin type did not inherit */

    const char *name; /* as in messages: "itertools.chain" for a builtin type, __name__ for a class */
    const char *doc;
    const Member *members;
    Type *base;  /* `object` if left out */
    Type *mixin; /* a builtin type's second base, which adds nothing to its layout or slots; or NULL */

    Value dict, bases, mro; /* ABSENT in a builtin type until type_ready */
    Value class_name, qualname;
    Value slot_names;      /* a tuple with the name of each of `class_slots`, or ABSENT */
    TypeList subclasses;   /* the classes among them; not counted */
    TypeList superclasses; /* a class's `bases`, counted, which last even after the collector clears it */
    Type *next_builtin;
};

extern Type type_type, object_type, int_type, bool_type, float_type, str_type;
extern Type none_type, not_implemented_type, ellipsis_type;

void type_register(Type *type);

/* Defines a builtin type: BUILTIN_TYPE(list_type, "list", .size = sizeof(List), ...); */
#define BUILTIN_TYPE(variable, type_name, ...)                                                               \
    extern Type variable;                                                                                    \
    __attribute__((constructor)) static void register_##variable(void) {                                     \
        type_register(&variable);                                                                            \
    }                                                                                                        \
    Type variable = {.object = {.references = IMMORTAL, .shape = &type_type.shape},                          \
                     .shape = {.type = &variable},                                                           \
                     .instance_shape = &variable.shape,                                                      \
                     .name = type_name,                                                                      \
                     __VA_ARGS__}

/* Completes the flags, layout and slots of every builtin type. It allocates nothing. */
void types_initialize(void);

extern Type *const singleton_types[8];

static inline Type *object_type_of(const void *object) {
    return ((const Object *)object)->shape->type;
}

static inline Type *type_of(Value value) {
    if (LIKELY(is_object(value)))
        return object_type_of(object_of(value));
    if (is_small_int(value))
        return &int_type;
    return is_small_float(value) ? &float_type : singleton_types[value_bits(value) >> 3];
}

static inline Shape *shape_of(Value value) {
    return LIKELY(is_object(value)) ? AS(Object, value)->shape : &type_of(value)->shape;
}

/* Whether the value is an Object of exactly this builtin type. Most callers guard a fast path with it. */
static ALWAYS_INLINE bool is_exact(Value value, const Type *type) {
    return LIKELY(is_object(value)) && LIKELY(AS(Object, value)->shape == &type->shape);
}

static inline bool has_type_flag(Value value, uint32_t flag) {
    return type_of(value)->flags & flag;
}
static inline bool is_type(Value value) {
    return has_type_flag(value, TYPE_IS_TYPE);
}

/* By the MRO alone, without __subclasscheck__. */
bool type_is_subtype(const Type *type, const Type *base);

static inline bool has_type(Value value, const Type *type) {
    return LIKELY(type_of(value) == type) || type_is_subtype(type_of(value), type);
}

/* The type itself if it is builtin, or else the builtin type whose layout it extends. */
static inline Type *type_builtin_base(Type *type) {
    while (type->flags & TYPE_CLASS)
        type = type->base;
    return type;
}

const char *type_short_name(const Type *type); /* __name__ */
Value type_qualname(const Type *type);
Value type_module_name(Type *type); /* __module__, or ABSENT */
Value type_full_name(Type *type);   /* "module.qualname", without "builtins." */

/* The list of all builtin types, linked by `next_builtin`. */
extern Type *builtin_types;

/* Builds a builtin type's dict, bases and mro if it has none yet. */
void type_ready(Type *type);

/* Finds an interned name along the MRO, through a cache. The result is borrowed, or ABSENT. */
Value type_lookup(Type *type, Value name);

/* Where that value is stored, or NULL. The place is good while the type's shapes keep their versions. */
Value *type_lookup_place(Type *type, Value name);

/* Clears the versions of the shapes of a type and its subclasses. Needed for any change to a class, except
 * replacing one value of a builtin non-descriptor type with another under a name that is not special. */
void type_modified(Type *type);

/* A new class, as `type(name, bases, {"__module__": module})` makes it. The name is "module.Name". */
Value type_new_class(const char *name, Value bases);

/* Calls `metatype(name, bases, namespace, **keywords)` as a class statement does: __build_class__. */
Value type_build_class(Value self, const Arguments *call);
