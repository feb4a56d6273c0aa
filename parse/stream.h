/* The `ast` stream, and the other ways to show a tree. */
#pragma once

#include "common/options.h"
#include "parse/parse.h"

void tree_read(Reader *reader, Unit *unit);
void tree_write(Writer *writer, const Unit *unit);

/* These classes make up more than nine nodes in ten. For them the stream's reader and writer expand their
 * general code once for each field, with its description as a constant, so that no test of it is left. */
#define IS_COMMON_CLASS(kind)                                                                                \
    ((kind) == NODE_Name || (kind) == NODE_Constant || (kind) == NODE_Attribute || (kind) == NODE_Call ||    \
     (kind) == NODE_Assign || (kind) == NODE_Expr || (kind) == NODE_arg || (kind) == NODE_arguments ||       \
     (kind) == NODE_keyword || (kind) == NODE_Compare || (kind) == NODE_If || (kind) == NODE_Return ||       \
     (kind) == NODE_BinOp || (kind) == NODE_Tuple || (kind) == NODE_Subscript || (kind) == NODE_FunctionDef)

#define FIELD_CONSTANT(class, name, type, count)                                                             \
    (&(const NodeField){TEXT(#name), FIELD_##type, COUNT_##count, offsetof(Node, class.name)})

/* Whether the field is shown: it is not an empty list or None, unless None is its constant. */
static ALWAYS_INLINE bool field_is_present(const Node *node, const NodeField *field) {
    if (field_is_list(field))
        return NODE_FIELD(node, field, NodeList).count;
    if (field->type >= FIELD_int)
        return field->count != COUNT_ADDED || NODE_FIELD(node, field, int32_t);
    return NODE_FIELD(node, field, void *);
}

/* Writes the value of a field that holds no nodes. */
void tree_write_scalars(Writer *writer, const Node *node, const NodeField *field);

typedef struct {
    int indent;
    bool shows_positions;
} DumpStyle;

/* As ast.dump. */
void tree_dump(Buffer *out, const Node *node, DumpStyle style);
/* The repr of a field that holds no nodes, or of its item at `index`. A word such as Add gets `suffix`. */
void tree_dump_scalar(Buffer *out, const Node *node, const NodeField *field, uint32_t index, Text suffix);

View tree_view_rows, tree_view_dot;
