/* What the unparser's files share. */
#pragma once

#include "parse/unparse.h"

/* How tightly an expression binds. One that binds less tightly than its place asks gets parentheses. */
typedef enum {
    BINDS_ASSIGNMENT,
    BINDS_TUPLE,
    BINDS_YIELD,
    BINDS_CONDITIONAL,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_AWAIT,
    BINDS_ATOM,
} Strength;

typedef struct {
    Buffer *out;
    bool is_annotation;
    size_t start; /* of this tree's text in `out` */
    uint32_t indent;
    NodeList type_ignores; /* in order of line */
} Unparser;

static inline void emit(Unparser *unparser, const char *text) {
    buffer_append_string(unparser->out, text);
}

/* Any node but a statement or a root. */
void unparse_in(Unparser *unparser, const Node *node, Strength place);

/* Emits the prefix and then the node in an ordinary place, if there is a node. */
void unparse_after(Unparser *unparser, const char *prefix, const Node *node);

/* With commas between. */
void unparse_items(Unparser *unparser, NodeList nodes);
/* What stands between the parentheses of a call or a class statement. */
void unparse_arguments(Unparser *unparser, NodeList positional, NodeList keywords);

const char *unparse_operator(BinaryOperator operator);

void unparse_constant(Unparser *unparser, const Constant *value, const Name *kind);
void unparse_docstring(Unparser *unparser, const Node *constant);
/* A JoinedStr or TemplateStr. */
void unparse_template(Unparser *unparser, const Node *node);
/* A FormattedValue or Interpolation. */
void unparse_field(Unparser *unparser, const Node *node);
