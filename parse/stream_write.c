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

static void write_scalar_list(Writer *writer, const Node *node, const NodeField *field) {
    writer_open_list(writer, LAYOUT_FLOW);
    for (uint32_t i = 0; i < NODE_FIELD(node, field, NameList).count; i++) {
        writer_item(writer);
        if (field->type == FIELD_identifier)
            writer_text(writer, name_text(NODE_FIELD(node, field, NameList).items[i]));
        else
            writer_word(writer,
                        field_types[field->type].words[NODE_FIELD(node, field, ComparisonList).items[i]]);
    }
    writer_close_list(writer);
}

void tree_write_scalars(Writer *writer, const Node *node, const NodeField *field) {
    if (field_is_list(field))
        write_scalar_list(writer, node, field);
    else if (field->type == FIELD_identifier || field->type == FIELD_string)
        writer_text(writer, name_text(NODE_FIELD(node, field, const Name *)));
    else if (field->type == FIELD_constant)
        writer_constant(writer, NODE_FIELD(node, field, const Constant *), NULL);
    else if (field->type == FIELD_int)
        writer_integer(writer, NODE_FIELD(node, field, int32_t));
    else
        writer_word(writer, field_types[field->type].words[NODE_FIELD(node, field, int32_t)]);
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

static Layout layout_of(const Node *node) {
    FOR_EACH_FIELD (field, node->kind)
        if (holds_mapping(node, field))
            return LAYOUT_BLOCK;
    return LAYOUT_FLOW;
}

static void write_node(Writer *writer, const Node *node) {
    writer_open_mapping(writer, layout_of(node));
    writer_key(writer, TEXT("node"));
    writer_word(writer, node_classes[node->kind].name);
    if (node_has_position(node)) {
        writer_key(writer, TEXT("at"));
        writer_span(writer, node->at);
    }
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_is_present(node, field))
            continue;
        writer_key(writer, field->name);
        if (!field_holds_nodes(field))
            tree_write_scalars(writer, node, field);
        else if (field_is_list(field))
            write_nodes(writer, NODE_FIELD(node, field, NodeList));
        else
            write_node(writer, NODE_FIELD(node, field, Node *));
    }
    writer_close_mapping(writer);
}

void tree_write(Writer *writer, const Unit *unit) {
    writer_key(writer, TEXT("tree"));
    write_node(writer, unit->tree);
}
