/* Syntax that 3.13 has and an earlier version lacks. It is looked for in the finished tree, so that the rules
 * pay nothing for it. */
#include "parse/mistakes/mistake.h"

typedef struct {
    int minor; /* the first version that has it; 0 if all do */
    const char *subject;
} Feature;

static bool has_default(const Node *parameter) {
    return parameter->kind == NODE_TypeVar ? parameter->TypeVar.default_value
                                           : parameter->ParamSpec.default_value;
}

static Feature feature_of(const Node *node) {
    switch (node->kind) {
    case NODE_NamedExpr:
        return (Feature){8, "Assignment expressions are"};
    case NODE_arguments:
        return (Feature){node->arguments.posonlyargs.count ? 8 : 0, "Positional-only parameters are"};
    case NODE_Match:
        return (Feature){10, "Pattern matching is"};
    case NODE_TryStar:
        return (Feature){11, "Exception groups are"};
    case NODE_TypeAlias:
        return (Feature){12, "Type statement is"};
    case NODE_TypeVar:
    case NODE_ParamSpec:
    case NODE_TypeVarTuple:
        return has_default(node) ? (Feature){13, "Type parameter defaults are"}
                                 : (Feature){12, "Type parameter lists are"};
    default:
        return (Feature){0};
    }
}

static bool check_version(void *parser, Node **place) {
    Node *node = *place;
    node_visit_children(node, check_version, parser);
    Feature feature = feature_of(node);
    if (!allows_version(parser, feature.minor))
        refuse(parser, node->kind == NODE_arguments ? node->arguments.posonlyargs.items[0]->at : node->at,
               "%s only supported in Python 3.%d and greater", feature.subject, feature.minor);
    return true;
}

void mistake_in_version(Parser *parser, Node *tree) {
    check_version(parser, &tree);
}
