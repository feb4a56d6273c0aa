/* A tree as ast.dump shows it. */
#include "parse/stream.h"

#include "common/repr.h"

/* A node stays on one line if it has at most this many arguments and none has arguments of its own. */
enum { MAX_INLINE_ARGUMENTS = 3 };

typedef struct {
    Buffer *out;
    DumpStyle style;
    size_t level;
} Dumper;

static void append_word(Buffer *out, FieldType type, int32_t word, Text suffix) {
    buffer_append(out, field_types[type].words[word]);
    buffer_append(out, suffix);
}

void tree_dump_scalar(Buffer *out, const Node *node, const NodeField *field, uint32_t index, Text suffix) {
    if (field->type == FIELD_cmpop)
        append_word(out, field->type, NODE_FIELD(node, field, ComparisonList).items[index], suffix);
    else if (field_is_list(field))
        repr_str(out, name_text(NODE_FIELD(node, field, NameList).items[index]));
    else if (field->type == FIELD_identifier || field->type == FIELD_string)
        repr_str(out, name_text(NODE_FIELD(node, field, const Name *)));
    else if (field->type == FIELD_constant)
        repr_constant(out, NODE_FIELD(node, field, const Constant *));
    else if (field->type == FIELD_int)
        buffer_append_integer(out, NODE_FIELD(node, field, int32_t));
    else
        append_word(out, field->type, NODE_FIELD(node, field, int32_t), suffix);
}

static bool shows_position(const Dumper *dumper, const Node *node) {
    return dumper->style.shows_positions && node_has_position(node);
}

static bool has_arguments(const Dumper *dumper, const Node *node) {
    FOR_EACH_FIELD (field, node->kind)
        if (field_is_present(node, field))
            return true;
    return shows_position(dumper, node);
}

static bool fits_one_line(const Dumper *dumper, const Node *node) {
    int count = 0;
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_is_present(node, field))
            continue;
        if (field_is_list(field) ||
            (field_holds_nodes(field) && has_arguments(dumper, NODE_FIELD(node, field, Node *))))
            return false;
        count++;
    }
    return count <= MAX_INLINE_ARGUMENTS && !shows_position(dumper, node);
}

static void start_line(Dumper *dumper, bool is_first) {
    if (!is_first)
        buffer_append_byte(dumper->out, ',');
    buffer_append_byte(dumper->out, '\n');
    buffer_append_repeated(dumper->out, ' ', dumper->level * dumper->style.indent);
}

static void dump_node(Dumper *dumper, const Node *node);

static void dump_list(Dumper *dumper, const Node *node, const NodeField *field) {
    NodeList list = NODE_FIELD(node, field, NodeList);
    buffer_append_byte(dumper->out, '[');
    dumper->level++;
    for (uint32_t i = 0; i < list.count; i++) {
        start_line(dumper, !i);
        if (!field_holds_nodes(field))
            tree_dump_scalar(dumper->out, node, field, i, TEXT("()"));
        else if (list.items[i])
            dump_node(dumper, list.items[i]);
        else
            buffer_append(dumper->out, TEXT("None"));
    }
    dumper->level--;
    buffer_append_byte(dumper->out, ']');
}

static void dump_position(Dumper *dumper, Span at, bool is_first) {
    const Text names[] = {TEXT("lineno="), TEXT("col_offset="), TEXT("end_lineno="), TEXT("end_col_offset=")};
    const int32_t values[] = {at.line, at.column, at.end_line, at.end_column};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        start_line(dumper, is_first && !i);
        buffer_append(dumper->out, names[i]);
        buffer_append_integer(dumper->out, values[i]);
    }
}

static void dump_node(Dumper *dumper, const Node *node) {
    Buffer *out = dumper->out;
    bool is_inline = fits_one_line(dumper, node), is_first = true;
    buffer_append(out, node_classes[node->kind].name);
    buffer_append_byte(out, '(');
    dumper->level++;
    FOR_EACH_FIELD (field, node->kind) {
        if (!field_is_present(node, field))
            continue;
        if (!is_inline)
            start_line(dumper, is_first);
        else if (!is_first)
            buffer_append(out, TEXT(", "));
        is_first = false;
        buffer_append(out, field->name);
        buffer_append_byte(out, '=');
        if (field_is_list(field))
            dump_list(dumper, node, field);
        else if (field_holds_nodes(field))
            dump_node(dumper, NODE_FIELD(node, field, Node *));
        else
            tree_dump_scalar(out, node, field, 0, TEXT("()"));
    }
    if (shows_position(dumper, node))
        dump_position(dumper, node->at, is_first);
    dumper->level--;
    buffer_append_byte(out, ')');
}

void tree_dump(Buffer *out, const Node *node, DumpStyle style) {
    dump_node(&(Dumper){out, style, 0}, node);
}
