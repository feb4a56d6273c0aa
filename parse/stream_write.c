/* Writes the `ast` stream. */
#include "parse/stream.h"

#include "tokenize/tokenize.h"

const Stage parse_stage = {
    .kind = "ast",
    .previous = &tokenize_stage,
    .run = parse_unit,
    .refines_errors = true,
    .read = tree_read,
    .write = tree_write,
};

static bool has_any_node(NodeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i])
            return true;
    return false;
}

static ALWAYS_INLINE bool holds_mapping(const Node *node, const NodeField *field) {
    if (field->type == FIELD_constant)
        return writer_constant_is_mapping(NODE_FIELD(node, field, const Constant *));
    if (!field_holds_nodes(field))
        return false;
    return field_is_list(field) ? has_any_node(NODE_FIELD(node, field, NodeList))
                                : NODE_FIELD(node, field, Node *) != NULL;
}

static void write_name(Writer *writer, const Name *name) {
    writer_text(writer, name_text(name));
}

static void write_scalar_list(Writer *writer, const Node *node, const NodeField *field) {
    writer_open_list(writer, LAYOUT_FLOW);
    for (uint32_t i = 0; i < NODE_FIELD(node, field, NameList).count; i++) {
        writer_item(writer);
        if (field->type == FIELD_identifier)
            write_name(writer, NODE_FIELD(node, field, NameList).items[i]);
        else
            writer_word(writer,
                        field_types[field->type].words[NODE_FIELD(node, field, ComparisonList).items[i]]);
    }
    writer_close_list(writer);
}

static ALWAYS_INLINE void write_scalars(Writer *writer, const Node *node, const NodeField *field) {
    if (field_is_list(field))
        write_scalar_list(writer, node, field);
    else if (field->type == FIELD_identifier || field->type == FIELD_string)
        write_name(writer, NODE_FIELD(node, field, const Name *));
    else if (field->type == FIELD_constant)
        writer_constant(writer, NODE_FIELD(node, field, const Constant *), NULL);
    else if (field->type == FIELD_int)
        writer_integer(writer, NODE_FIELD(node, field, int32_t));
    else
        writer_word(writer, field_types[field->type].words[NODE_FIELD(node, field, int32_t)]);
}

void tree_write_scalars(Writer *writer, const Node *node, const NodeField *field) {
    write_scalars(writer, node, field);
}

static void write_node(Writer *writer, const Node *node);

static void write_nodes(Writer *writer, NodeList list) {
    writer_open_list(writer, has_any_node(list) ? LAYOUT_BLOCK : LAYOUT_FLOW);
    for (uint32_t i = 0; i < list.count; i++) {
        writer_item(writer);
        if (list.items[i])
            write_node(writer, list.items[i]);
        else
            writer_null(writer);
    }
    writer_close_list(writer);
}

static NEVER_INLINE void open_node(Writer *writer, const Node *node, bool holds_mappings) {
    writer_open_mapping(writer, holds_mappings ? LAYOUT_BLOCK : LAYOUT_FLOW);
    writer_key(writer, TEXT("node"));
    writer_word(writer, node_classes[node->kind].name);
    if (node_has_position(node)) {
        writer_key(writer, TEXT("at"));
        writer_span(writer, node->at);
    }
}

static ALWAYS_INLINE void write_field(Writer *writer, const Node *node, const NodeField *field) {
    if (!field_is_present(node, field))
        return;
    writer_key(writer, field->name);
    if (!field_holds_nodes(field))
        write_scalars(writer, node, field);
    else if (field_is_list(field))
        write_nodes(writer, NODE_FIELD(node, field, NodeList));
    else
        write_node(writer, NODE_FIELD(node, field, Node *));
}

static void write_any_class(Writer *writer, const Node *node) {
    bool holds_mappings = false;
    FOR_EACH_FIELD (field, node->kind)
        holds_mappings |= holds_mapping(node, field);
    open_node(writer, node, holds_mappings);
    FOR_EACH_FIELD (field, node->kind)
        write_field(writer, node, field);
    writer_close_mapping(writer);
}

#define OR_HOLDS_MAPPING(...) || holds_mapping(node, FIELD_CONSTANT(__VA_ARGS__))
#define WRITE_FIELD(...) write_field(writer, node, FIELD_CONSTANT(__VA_ARGS__));
#define NODE(class, category, ...)                                                                           \
    static inline void write_##class(Writer * writer, const Node *node) {                                    \
        open_node(writer, node, false EACH_FIELD(OR_HOLDS_MAPPING, class, ##__VA_ARGS__));                   \
        EACH_FIELD(WRITE_FIELD, class, ##__VA_ARGS__)                                                        \
        writer_close_mapping(writer);                                                                        \
    }
#include "parse/node_table.h"

static void write_node(Writer *writer, const Node *node) {
    static void (*const writers[])(Writer *, const Node *) = {
#define NODE(class, ...) IS_COMMON_CLASS(NODE_##class) ? write_##class : write_any_class,
#include "parse/node_table.h"
    };
    writers[node->kind](writer, node);
}

void tree_write(Writer *writer, const Unit *unit) {
    writer_key(writer, TEXT("tree"));
    write_node(writer, unit->tree);
}
