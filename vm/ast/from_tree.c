/* The parser's tree as objects. */
#include "vm/ast/ast.h"
#include "vm/load/code.h"
#include "vm/runtime.h"

typedef struct {
    Unit *unit;
    const AstClasses *classes;
} Exporter;

static Value export_node(const Exporter *exporter, const Node *node);

/* `place` holds one value of the type. */
static Value export_item(const Exporter *exporter, FieldType type, const void *place) {
    if (type == FIELD_int)
        return small_int(*(const int32_t *)place);
    if (field_types[type].word_count)
        return retain(exporter->classes->words[type][*(const int32_t *)place]);
    const void *item = *(const void *const *)place;
    if (!item)
        return NONE;
    if (type == FIELD_identifier || type == FIELD_string)
        return str_intern_text(name_text(item));
    return type == FIELD_constant ? code_value_from_constant(exporter->unit, item, NONE)
                                  : export_node(exporter, item);
}

static Value export_field(const Exporter *exporter, const Node *node, const NodeField *field) {
    if (!field_is_list(field))
        return export_item(exporter, field->type, &NODE_FIELD(node, field, char));
    NodeList items = NODE_FIELD(node, field, NodeList);
    size_t stride = field->type == FIELD_cmpop ? sizeof(Comparison) : sizeof(void *);
    OWNED Value list = list_new();
    for (uint32_t i = 0; i < items.count; i++) {
        Value item = export_item(exporter, field->type, (const char *)items.items + i * stride);
        if (item == RAISED)
            return RAISED;
        list_append_taking(list, item);
    }
    return value_move(&list);
}

static Value export_node(const Exporter *exporter, const Node *node) {
    if (!stack_has_room(" during ast construction"))
        return RAISED;
    const AstClasses *classes = exporter->classes;
    Value names = classes->field_names[node->kind];
    size_t position_count = node_has_position(node) ? POSITION_COUNT : 0;
    OWNED Value dict = dict_new_sized(tuple_length(names) + position_count);
    for (ptrdiff_t i = 0; i < tuple_length(names); i++) {
        Value value = export_field(exporter, node, &node_classes[node->kind].fields[i]);
        if (value == RAISED)
            return RAISED;
        dict_store_name_taking(dict, tuple_items(names)[i], value);
    }
    const int32_t position[] = {node->at.line, node->at.column, node->at.end_line, node->at.end_column};
    for (size_t i = 0; i < position_count; i++)
        dict_store_name_taking(dict, tuple_items(classes->position_names)[i], small_int(position[i]));
    AstObject *object = object_new(object_of(classes->nodes[node->kind]));
    replace_taking(&object->dict, value_move(&dict));
    return value_of(object);
}

Value ast_from_tree(Unit *unit) {
    return export_node(&(Exporter){unit, ast_classes()}, unit->tree);
}
