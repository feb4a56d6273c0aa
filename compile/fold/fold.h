/* Constant folding on the syntax tree, and what the generator shares with it. */
#pragma once

#include "compile/opcode.h"
#include "parse/parse.h"

/* Rewrites unit->tree in place. The nodes that open scopes stay where they are. Returns how many nodes it
 * had. */
int64_t fold_tree(Unit *unit);

/* `'%s and %r' % (a, b)` as an f-string, or NULL if the format needs more than that can do. */
Node *fold_percent_format(Arena *arena, const Node *operation);

Node *constant_node(Arena *arena, Span at, const Constant *value);

/* The values of the items, or NULL unless all are constants. */
const Constant *tuple_of_constants(Arena *arena, NodeList items);

BinaryOp binary_op_of(BinaryOperator op);
bool has_starred(NodeList items);
