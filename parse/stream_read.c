/* Reads the `ast` stream. It validates each node as it goes, so that a refusal can say where the node is, and
 * supplies what a tree typed by hand may leave out. */
#include "parse/stream.h"

#include "parse/validate.h"

static const Text class_names[] = {
#define NODE(name, ...) TEXT(#name),
#include "parse/node_table.h"
};
static const Vocabulary classes = VOCABULARY(class_names, "a class of Python's ast module");

#define WORD(name) TEXT(#name),
static const Text contexts[] = {CONTEXTS(WORD)}, boolean_operators[] = {BOOLEAN_OPERATORS(WORD)},
                  binary_operators[] = {BINARY_OPERATORS(WORD)}, unary_operators[] = {UNARY_OPERATORS(WORD)},
                  comparisons[] = {COMPARISONS(WORD)};
#undef WORD

static const Vocabulary vocabularies[FIELD_TYPE_COUNT] = {
    [FIELD_expr_context] = VOCABULARY(contexts, "Load, Store or Del"),
    [FIELD_boolop] = VOCABULARY(boolean_operators, "And or Or"),
    [FIELD_operator] = VOCABULARY(binary_operators, "a binary operator such as Add"),
    [FIELD_unaryop] = VOCABULARY(unary_operators, "Invert, Not, UAdd or USub"),
    [FIELD_cmpop] = VOCABULARY(comparisons, "a comparison such as Eq"),
};

/* Where a node stands. */
typedef struct {
    const Node *parent;
    FieldType category;
    uint8_t context;
    uint32_t depth;
} Place;

static Node *read_node(Reader *reader, Arena *arena, Place place);

/* Later stages take a name for a C string. */
static const Name *read_identifier(Reader *reader) {
    const Name *name = reader_name(reader);
    if (UNLIKELY(strlen(name->bytes) != name->length))
        reader_fail(reader, "an identifier cannot contain a null character");
    return name;
}

static void read_nodes(Reader *reader, Arena *arena, NodeList *list, bool is_sparse, Place place) {
    for (reader_open_list(reader); reader_next_item(reader);)
        LIST_PUSH(arena, list, is_sparse && reader_null(reader) ? NULL : read_node(reader, arena, place));
}

static NEVER_INLINE uint32_t read_word(Reader *reader, FieldType type) {
    return reader_word(reader, &vocabularies[type]);
}

static void read_scalars(Reader *reader, Arena *arena, Node *node, NodeField field) {
    for (reader_open_list(reader); reader_next_item(reader);) {
        if (field.type == FIELD_identifier)
            LIST_PUSH(arena, &NODE_FIELD(node, &field, NameList), read_identifier(reader));
        else
            LIST_PUSH(arena, &NODE_FIELD(node, &field, ComparisonList), read_word(reader, field.type));
    }
}

static Context read_context(Reader *reader, Context needed) {
    Context stated =
        reader_given(reader, TEXT("ctx")) ? reader_word(reader, &vocabularies[FIELD_expr_context]) : needed;
    if (UNLIKELY(stated != needed))
        reader_fail(reader, "expression must have %s context but has %s instead", contexts[needed].bytes,
                    contexts[stated].bytes);
    return stated;
}

static ALWAYS_INLINE int32_t read_int(Reader *reader, const Node *node, const NodeField *field) {
    if (reader_given(reader, field->name))
        return reader_integer(reader, INT32_MIN, INT32_MAX);
    if (node->kind == NODE_AnnAssign)
        return node->AnnAssign.target->kind == NODE_Name;
    return node->kind == NODE_FormattedValue || node->kind == NODE_Interpolation ? -1 : 0;
}

static ALWAYS_INLINE void read_value(Reader *reader, Arena *arena, NodeKind kind, Node *node,
                                     const NodeField *field, Place place) {
    Place inside = {node, field->type, CONTEXT_Load, place.depth + 1};
    if (field->type == FIELD_expr)
        inside.context = validate_field_context(kind, field, place.context);
    if (field_is_list(field) && field_holds_nodes(field))
        read_nodes(reader, arena, &NODE_FIELD(node, field, NodeList), field->count == COUNT_SPARSE, inside);
    else if (field_is_list(field))
        read_scalars(reader, arena, node, *field);
    else if (field_holds_nodes(field))
        NODE_FIELD(node, field, Node *) = read_node(reader, arena, inside);
    else if (field->type == FIELD_identifier)
        NODE_FIELD(node, field, const Name *) = read_identifier(reader);
    else if (field->type == FIELD_string)
        NODE_FIELD(node, field, const Name *) = reader_name(reader);
    else if (field->type == FIELD_constant)
        NODE_FIELD(node, field, const Constant *) = reader_constant(reader, NULL);
    else
        NODE_FIELD(node, field, int32_t) = read_word(reader, field->type);
}

static ALWAYS_INLINE void read_field(Reader *reader, Arena *arena, NodeKind kind, Node *node,
                                     const NodeField *field, Place place) {
    if (field->type == FIELD_expr_context) {
        NODE_FIELD(node, field, Context) = read_context(reader, place.context);
    } else if (field->type == FIELD_int) {
        NODE_FIELD(node, field, int32_t) = read_int(reader, node, field);
    } else if (field->count == COUNT_ONE) {
        reader_need(reader, field->name);
        read_value(reader, arena, kind, node, field, place);
    } else if (reader_given(reader, field->name)) {
        read_value(reader, arena, kind, node, field, place);
    }
}

static NEVER_INLINE Node *finish_node(Reader *reader, Arena *arena, Node *node, Place place) {
    const char *fault = validate_node(arena, node, place.parent);
    if (UNLIKELY(fault))
        reader_fail(reader, "%s", fault);
    reader_close_mapping(reader);
    return node;
}

static Node *read_any_class(Reader *reader, Arena *arena, NodeKind kind, Span at, Place place) {
    Node *node = node_new(arena, kind, at);
    FOR_EACH_FIELD (field, kind)
        read_field(reader, arena, kind, node, field, place);
    return finish_node(reader, arena, node, place);
}

#define READ_FIELD(...) read_field(reader, arena, kind, node, FIELD_CONSTANT(__VA_ARGS__), place);
#define NODE(class, category, ...)                                                                           \
    static inline Node *read_##class(Reader * reader, Arena * arena, NodeKind kind, Span at, Place place) {  \
        Node *node = node_new(arena, kind = NODE_##class, at);                                               \
        EACH_FIELD(READ_FIELD, class, ##__VA_ARGS__)                                                         \
        return finish_node(reader, arena, node, place);                                                      \
    }
#include "parse/node_table.h"

static Node *(*const readers[])(Reader *, Arena *, NodeKind, Span, Place) = {
#define NODE(class, ...) IS_COMMON_CLASS(NODE_##class) ? read_##class : read_any_class,
#include "parse/node_table.h"
};

/* No position is wrong enough to refuse, since none changes what a program means. */
static Span read_position(Reader *reader, Span inherited) {
    enum { MAX_POSITION = 1 << 30 };
    Span at = reader_span(reader);
    if ((uint32_t)(at.line | at.column) >= MAX_POSITION)
        return inherited;
    if ((uint32_t)(at.end_line | at.end_column) >= MAX_POSITION)
        return (Span){at.line, at.column, at.line, at.column};
    return at;
}

static void check_place(Reader *reader, NodeKind kind, Place place) {
    if (UNLIKELY(node_classes[kind].category != place.category))
        reader_fail(reader, "expected some sort of %s, but got %s", field_types[place.category].name.bytes,
                    class_names[kind].bytes);
    if (UNLIKELY(place.context != CONTEXT_Load && !validate_is_target(kind)))
        reader_fail(reader, "expression which can't be assigned to in %s context",
                    contexts[place.context].bytes);
    if (UNLIKELY(place.depth > NESTING_LIMIT))
        reader_fail(reader, "the tree is more than %d levels deep", NESTING_LIMIT);
}

static Node *read_node(Reader *reader, Arena *arena, Place place) {
    reader_open_mapping(reader);
    reader_need(reader, TEXT("node"));
    NodeKind kind = reader_word(reader, &classes);
    check_place(reader, kind, place);
    Span at = place.parent ? place.parent->at : (Span){1, 0, 1, 0};
    if (field_types[place.category].has_position && reader_has(reader, TEXT("at")))
        at = read_position(reader, at);
    return readers[kind](reader, arena, kind, at, place);
}

void tree_read(Reader *reader, Unit *unit) {
    reader_need(reader, TEXT("tree"));
    unit->tree = read_node(reader, &unit->arena, (Place){.category = FIELD_mod});
}
