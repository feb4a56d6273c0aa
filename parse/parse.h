/* The syntax tree and its parser. All that is known about nodes follows from node_table.h, in two forms:
 * typed members such as `node->BinOp.left`, and descriptions for code that treats every class alike. */
#pragma once

#include "common/stage.h"

/* The vocabularies: classes without fields, which are stored as numbers. */
/* clang-format off */
#define CONTEXTS(WORD) WORD(Load) WORD(Store) WORD(Del)
#define BOOLEAN_OPERATORS(WORD) WORD(And) WORD(Or)
#define BINARY_OPERATORS(WORD) WORD(Add) WORD(Sub) WORD(Mult) WORD(MatMult) WORD(Div) WORD(Mod) WORD(Pow) \
    WORD(LShift) WORD(RShift) WORD(BitOr) WORD(BitXor) WORD(BitAnd) WORD(FloorDiv)
#define UNARY_OPERATORS(WORD) WORD(Invert) WORD(Not) WORD(UAdd) WORD(USub)
#define COMPARISONS(WORD) WORD(Eq) WORD(NotEq) WORD(Lt) WORD(LtE) WORD(Gt) WORD(GtE) WORD(Is) WORD(IsNot) \
    WORD(In) WORD(NotIn)
/* clang-format on */

#define WORD(name) CONTEXT_##name,
typedef enum { CONTEXTS(WORD) } Context;
#undef WORD
#define WORD(name) OPERATOR_##name,
typedef enum { BOOLEAN_OPERATORS(WORD) } BooleanOperator;
typedef enum { BINARY_OPERATORS(WORD) } BinaryOperator;
typedef enum { UNARY_OPERATORS(WORD) } UnaryOperator;
typedef enum { COMPARISONS(WORD) } Comparison;
#undef WORD

/* name, whether its nodes have a position */
#define CATEGORIES(CATEGORY)                                                                                 \
    CATEGORY(mod, false)                                                                                     \
    CATEGORY(stmt, true)                                                                                     \
    CATEGORY(expr, true)                                                                                     \
    CATEGORY(comprehension, false)                                                                           \
    CATEGORY(excepthandler, true)                                                                            \
    CATEGORY(arguments, false)                                                                               \
    CATEGORY(arg, true)                                                                                      \
    CATEGORY(keyword, true)                                                                                  \
    CATEGORY(alias, true)                                                                                    \
    CATEGORY(withitem, false)                                                                                \
    CATEGORY(match_case, false)                                                                              \
    CATEGORY(pattern, true)                                                                                  \
    CATEGORY(type_ignore, false)                                                                             \
    CATEGORY(type_param, true)

/* The types of field that are not nodes, with their C types. The vocabularies come last. */
#define SCALAR_TYPES(SCALAR)                                                                                 \
    SCALAR(identifier, const Name *)                                                                         \
    SCALAR(string, const Name *)                                                                             \
    SCALAR(constant, const Constant *)                                                                       \
    SCALAR(int, int32_t)                                                                                     \
    SCALAR(expr_context, Context)                                                                            \
    SCALAR(boolop, BooleanOperator)                                                                          \
    SCALAR(operator, BinaryOperator)                                                                         \
    SCALAR(unaryop, UnaryOperator)                                                                           \
    SCALAR(cmpop, Comparison)

typedef enum __attribute__((packed)) {
#define TYPE(name, ...) FIELD_##name,
    CATEGORIES(TYPE) SCALAR_TYPES(TYPE)
#undef TYPE
        FIELD_TYPE_COUNT,
} FieldType;

typedef enum __attribute__((packed)) {
    COUNT_ONE,
    COUNT_OPTIONAL, /* NULL when absent; an absent int is 0, and is shown all the same */
    COUNT_ADDED,    /* an int that came after 3.13, and is shown only when it is not 0 */
    COUNT_MANY,
    COUNT_SPARSE, /* many, of which any may be NULL */
} FieldCount;

typedef enum __attribute__((packed)) {
#define NODE(name, ...) NODE_##name,
#include "parse/node_table.h"
    NODE_KIND_COUNT,
} NodeKind;

typedef struct Node Node;
typedef LIST(Node *) NodeList;
typedef LIST(Comparison) ComparisonList;

#include "parse/node_layout.h"

/* A node is only as large as its kind needs. Classes with the same fields, such as For and AsyncFor or List
 * and Tuple, may be read through each other's member. */
struct Node {
    NodeKind kind;
    Span at; /* columns in UTF-8 bytes; meaningless if the category has no position */
    union {
#define NODE(name, category, ...)                                                                            \
    struct {                                                                                                 \
        EACH_FIELD(DECLARE_FIELD, name, ##__VA_ARGS__)                                                       \
    } name;
#include "parse/node_table.h"
    };
};

typedef struct {
    Text name;
    FieldType type;
    FieldCount count;
    uint16_t offset; /* from the start of the node */
} NodeField;

enum { MAX_NODE_FIELDS = 7 };

typedef struct {
    Text name;
    FieldType category;
    uint8_t size; /* of a node */
    uint8_t field_count;
    const NodeField *fields;
} NodeClass;

typedef struct {
    Text name;
    bool has_position;
    uint8_t word_count; /* 0 unless it is a vocabulary */
    const Text *words;  /* "Add" at OPERATOR_Add */
} FieldTypeInfo;

extern const NodeClass node_classes[NODE_KIND_COUNT];
extern const FieldTypeInfo field_types[FIELD_TYPE_COUNT];

static inline bool field_holds_nodes(const NodeField *field) {
    return field->type < FIELD_identifier;
}

static inline bool field_is_list(const NodeField *field) {
    return field->count >= COUNT_MANY;
}

/* A field as an lvalue: NODE_FIELD(node, field, NodeList). A word of any vocabulary reads as an int32_t. */
#define NODE_FIELD(node, field, Type) (*(Type *)((char *)(node) + (field)->offset))

/* Points `field` at the description of each of a class's fields in turn. */
#define FOR_EACH_FIELD(field, kind)                                                                          \
    for (const NodeField *field = node_classes[kind].fields,                                                 \
                         *field##_end = field + node_classes[kind].field_count;                              \
         field < field##_end; field++)

static inline bool node_has_position(const Node *node) {
    return field_types[node_classes[node->kind].category].has_position;
}

/* With a constant `kind` this is a constant. */
static ALWAYS_INLINE size_t node_size(NodeKind kind) {
    static const uint8_t sizes[] = {
#define NODE(name, ...) NODE_SIZE(name),
#include "parse/node_table.h"
    };
    return sizes[kind];
}

/* Its fields are zero. */
static ALWAYS_INLINE Node *node_new(Arena *arena, NodeKind kind, Span at) {
    Node *node = arena_allocate_zeroed(arena, node_size(kind));
    node->kind = kind;
    node->at = at;
    return node;
}

/* The Constant that is the body's docstring, or NULL. */
static inline const Node *node_docstring(NodeList body) {
    const Node *value = body.count && body.items[0]->kind == NODE_Expr ? body.items[0]->Expr.value : NULL;
    return value && value->kind == NODE_Constant && value->Constant.value->kind == CONSTANT_STR ? value
                                                                                                : NULL;
}

/* May replace the child. Returning false stops the walk. */
typedef bool NodeVisitor(void *context, Node **child);

/* Visits the children that are present, in the order of the fields. Returns false if it was stopped. */
bool node_visit_children(Node *node, NodeVisitor *visit, void *context);

/* Makes unit->tree from unit->tokens. It also runs on the tokens before a tokenizer's error, and leaves the
 * error that CPython would report. */
bool parse_unit(Unit *unit);

extern const Stage parse_stage;
