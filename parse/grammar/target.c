/* Targets are read as expressions, and then checked and given their context. */
#include "parse/grammar/parser.h"

const Node *target_convert(Node *node, Context context) {
    switch (node->kind) {
    case NODE_Name:
        node->Name.ctx = context;
        return NULL;
    case NODE_Attribute:
        node->Attribute.ctx = context;
        return NULL;
    case NODE_Subscript:
        node->Subscript.ctx = context;
        return NULL;
    case NODE_Starred:
        node->Starred.ctx = context;
        return context == CONTEXT_Del ? node : target_convert(node->Starred.value, context);
    case NODE_List:
    case NODE_Tuple:
        node->Tuple.ctx = context;
        FOR_EACH (item, node->Tuple.elts) {
            const Node *fault = target_convert(*item, context);
            if (fault)
                return fault;
        }
        return NULL;
    default:
        return node;
    }
}

static Node *parse_target(Parser *parser, Context context) {
    Node *node = parse_primary(parser);
    return node && !target_convert(node, context) ? node : NULL;
}

Node *parse_delete_target(Parser *parser) {
    return parse_target(parser, CONTEXT_Del);
}

/* star_target: ['*'] primary */
Node *parse_star_target(Parser *parser) {
    const Token *start = parser->token;
    bool is_starred = take(parser, TOKEN_STAR);
    Node *target = parse_target(parser, CONTEXT_Store);
    return target && is_starred ? NEW_NODE(parser, Starred, span_from(parser, start), target, CONTEXT_Store)
                                : target;
}

/* star_targets: ','.star_target+ [','] */
Node *parse_star_targets(Parser *parser) {
    return one_or_tuple(parser, parse_star_target, CONTEXT_Store);
}
