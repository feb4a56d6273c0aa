/* A tree as flat rows for analysis, and as a Graphviz graph. Both number the nodes, parents first. */
#include "parse/stream.h"

#include "common/dot.h"
#include "common/unicode.h"

/* How a node hangs from its parent. The root has no field. */
typedef struct {
    uint32_t parent;
    const NodeField *field;
    uint32_t index;
} Link;

typedef struct Walk {
    Unit *unit;
    Writer *writer;
    void (*visit)(struct Walk *walk, const Node *node, Link link);
    uint32_t id;      /* of the node that is being visited */
    Buffer scope;     /* the qualified name of the definition around it */
    bool in_function; /* rather than in a class */
} Walk;

static void walk_node(Walk *walk, const Node *node, Link link);

static void walk_field(Walk *walk, const Node *node, Link link) {
    NodeList children = field_is_list(link.field)
                            ? NODE_FIELD(node, link.field, NodeList)
                            : (NodeList){&NODE_FIELD(node, link.field, Node *), .count = 1};
    for (; link.index < children.count; link.index++)
        if (children.items[link.index])
            walk_node(walk, children.items[link.index], link);
}

static void walk_body(Walk *walk, const Node *definition, Link link) {
    size_t outer_length = walk->scope.length;
    bool outer_is_function = walk->in_function;
    if (outer_length)
        buffer_append(&walk->scope, outer_is_function ? TEXT(".<locals>.") : TEXT("."));
    buffer_append(&walk->scope, definition->kind == NODE_Lambda ? TEXT("<lambda>")
                                                                : name_text(definition->FunctionDef.name));
    walk->in_function = definition->kind != NODE_ClassDef;
    walk_field(walk, definition, link);
    walk->scope.length = outer_length;
    walk->in_function = outer_is_function;
}

static void walk_node(Walk *walk, const Node *node, Link link) {
    walk->visit(walk, node, link);
    uint32_t id = walk->id++;
    bool is_definition = node->kind == NODE_FunctionDef || node->kind == NODE_AsyncFunctionDef ||
                         node->kind == NODE_ClassDef || node->kind == NODE_Lambda;
    FOR_EACH_FIELD (field, node->kind) {
        if (is_definition && text_equal(field->name, TEXT("body")))
            walk_body(walk, node, (Link){id, field, 0});
        else if (field_holds_nodes(field))
            walk_field(walk, node, (Link){id, field, 0});
    }
}

static void walk_tree(Walk walk) {
    walk_node(&walk, walk.unit->tree, (Link){0});
    buffer_free(&walk.scope);
}

static void write_optional_number(Writer *writer, Text key, bool is_present, uint32_t number) {
    writer_key(writer, key);
    if (is_present)
        writer_integer(writer, number);
    else
        writer_null(writer);
}

static void write_row(Walk *walk, const Node *node, Link link) {
    Writer *writer = walk->writer;
    writer_open_row(writer, walk->unit);
    writer_key(writer, TEXT("node"));
    writer_word(writer, node_classes[node->kind].name);
    write_optional_number(writer, TEXT("id"), true, walk->id);
    write_optional_number(writer, TEXT("parent"), link.field, link.parent);
    writer_key(writer, TEXT("field"));
    if (link.field)
        writer_word(writer, link.field->name);
    else
        writer_null(writer);
    write_optional_number(writer, TEXT("index"), link.field && field_is_list(link.field), link.index);
    writer_key(writer, TEXT("scope"));
    writer_text(writer, walk->scope.length ? buffer_text(&walk->scope) : TEXT("<module>"));
    writer_position(writer, node_has_position(node) ? node->at : NO_SPAN);
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_holds_nodes(field) && field_is_present(node, field)) {
            writer_key(writer, node->kind == NODE_Name && field->type == FIELD_identifier ? TEXT("name")
                                                                                          : field->name);
            tree_write_scalars(writer, node, field);
        }
    }
    writer_close_row(writer);
}

bool tree_view_rows(Unit *unit, Writer *writer) {
    walk_tree((Walk){unit, writer, .visit = write_row});
    return true;
}

/* One line of a node's label. */
static void draw_scalars(Buffer *out, const Node *node, const NodeField *field) {
    enum { MAX_CHARACTERS = 40 };
    SCOPED_BUFFER(value);
    for (uint32_t i = 0; i < (field_is_list(field) ? NODE_FIELD(node, field, NameList).count : 1); i++) {
        buffer_append(&value, i ? TEXT(", ") : TEXT(""));
        tree_dump_scalar(&value, node, field, i, TEXT(""));
    }
    size_t shown = utf8_offset(buffer_text(&value), MAX_CHARACTERS);
    buffer_printf(out, "<br/>%s: ", field->name.bytes);
    dot_append_html(out, (Text){value.bytes, shown});
    buffer_append(out, shown < value.length ? TEXT("...") : TEXT(""));
}

static void draw_node(Walk *walk, const Node *node, Link link) {
    Buffer *out = &walk->writer->out;
    FieldType category = node_classes[node->kind].category;
    buffer_printf(out, "  n%u [fillcolor=\"%s\", label=<<b>%s</b>", walk->id,
                  category == FIELD_stmt   ? "#d5e8ff"
                  : category == FIELD_expr ? "#fff3d6"
                                           : "#eeeeee",
                  node_classes[node->kind].name.bytes);
    FOR_EACH_FIELD (field, node->kind)
        if (!field_holds_nodes(field) && field_is_present(node, field))
            draw_scalars(out, node, field);
    buffer_append(out, TEXT(">];\n"));
    if (!link.field)
        return;
    buffer_printf(out, "  n%u -> n%u [label=\" %s", link.parent, walk->id, link.field->name.bytes);
    if (field_is_list(link.field))
        buffer_printf(out, "[%u]", link.index);
    buffer_append(out, TEXT("\"];\n"));
}

bool tree_view_dot(Unit *unit, Writer *writer) {
    buffer_append(&writer->out,
                  TEXT("digraph tree {\n  ordering=out;\n"
                       "  node [shape=box, style=\"rounded,filled\", fontname=\"monospace\", fontsize=11];\n"
                       "  edge [fontname=\"sans-serif\", fontsize=9, arrowsize=0.6];\n"));
    walk_tree((Walk){unit, writer, .visit = draw_node});
    buffer_append(&writer->out, TEXT("}\n"));
    return true;
}
