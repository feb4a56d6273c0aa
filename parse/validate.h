/* What compile() asks of a tree that its parser did not make, beyond the types of the fields. */
#pragma once

#include "parse/parse.h"

/* The context in which the expressions in a field are used, given that of the node itself. */
static ALWAYS_INLINE Context validate_field_context(NodeKind kind, const NodeField *field, Context own) {
    switch (kind) {
    case NODE_Delete:
        return CONTEXT_Del;
    case NODE_Starred:
    case NODE_List:
    case NODE_Tuple:
        return own;
    case NODE_Assign: /* these have the target first */
    case NODE_TypeAlias:
    case NODE_AugAssign:
    case NODE_AnnAssign:
    case NODE_For:
    case NODE_AsyncFor:
    case NODE_NamedExpr:
    case NODE_comprehension:
        return field->offset == offsetof(Node, For.target) ? CONTEXT_Store : CONTEXT_Load;
    case NODE_withitem:
        return field->offset == offsetof(Node, withitem.optional_vars) ? CONTEXT_Store : CONTEXT_Load;
    default:
        return CONTEXT_Load;
    }
}

/* Whether an expression of this class can be assigned to or deleted. */
bool validate_is_target(NodeKind kind);
/* The same, without unpacking. */
bool validate_is_single_target(NodeKind kind);

/* What is wrong with a node whose children are sound, or NULL. The root has no parent. */
const char *validate_node(Arena *arena, const Node *node, const Node *parent);
