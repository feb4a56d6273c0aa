/* Simple statements, other than imports. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"
#include "parse/validate.h"

bool parse_sees_augmented_operator(const Parser *parser, BinaryOperator *operation) {
    static const struct {
        bool exists;
        uint8_t operation;
    } operators[TOKEN_TYPE_COUNT] = {
        [TOKEN_PLUSEQUAL] = {true, OPERATOR_Add},
        [TOKEN_MINEQUAL] = {true, OPERATOR_Sub},
        [TOKEN_STAREQUAL] = {true, OPERATOR_Mult},
        [TOKEN_ATEQUAL] = {true, OPERATOR_MatMult},
        [TOKEN_SLASHEQUAL] = {true, OPERATOR_Div},
        [TOKEN_PERCENTEQUAL] = {true, OPERATOR_Mod},
        [TOKEN_DOUBLESTAREQUAL] = {true, OPERATOR_Pow},
        [TOKEN_LEFTSHIFTEQUAL] = {true, OPERATOR_LShift},
        [TOKEN_RIGHTSHIFTEQUAL] = {true, OPERATOR_RShift},
        [TOKEN_VBAREQUAL] = {true, OPERATOR_BitOr},
        [TOKEN_CIRCUMFLEXEQUAL] = {true, OPERATOR_BitXor},
        [TOKEN_AMPEREQUAL] = {true, OPERATOR_BitAnd},
        [TOKEN_DOUBLESLASHEQUAL] = {true, OPERATOR_FloorDiv},
    };
    *operation = operators[parser->token->type].operation;
    return operators[parser->token->type].exists;
}

/* CPython takes the `(a)` of `(a).b: int` for the whole target, and so refuses the statement. */
static bool starts_with_enclosed_target(const Node *node, const Token *start) {
    if (start->type != TOKEN_LPAR)
        return false;
    const Node *whole = node;
    for (const Token *token = start + 1; token->level >= start->level || token->type != TOKEN_COLON; token++)
        if (token[-1].level < start->level && (token->type == TOKEN_DOT || token->level >= start->level))
            node = node->Attribute.value; /* the first field of a Subscript and a Call too */
    return node != whole && validate_is_single_target(node->kind);
}

/* single_target ':' expression ['=' (yield | star_expressions)] */
static Node *finish_annotated(Parser *parser, const Token *start, Node *target) {
    if (!validate_is_single_target(target->kind) || starts_with_enclosed_target(target, start))
        return NULL;
    target_convert(target, CONTEXT_Store);
    parser->token++;
    Node *annotation = parse_expression(parser);
    if (!annotation)
        return NULL;
    Node *value = optional_after(parser, TOKEN_EQUAL, parse_yield_or_star_expressions);
    bool is_simple = target->kind == NODE_Name && start->type == TOKEN_NAME;
    return NEW_NODE(parser, AnnAssign, span_from(parser, start), target, annotation, value, is_simple);
}

/* (star_targets '=')+ (yield | star_expressions) [TYPE_COMMENT] */
static Node *finish_assignment(Parser *parser, const Token *start, Node *first) {
    NodeList targets = {0};
    Node *value = first;
    while (sees(parser, TOKEN_EQUAL)) {
        if (target_convert(value, CONTEXT_Store))
            return NULL;
        append(parser, &targets, value);
        parser->token++;
        if (!(value = parse_yield_or_star_expressions(parser)))
            return NULL;
    }
    return NEW_NODE(parser, Assign, span_from(parser, start), targets, value, take_type_comment(parser));
}

/* single_target augmented_operator (yield | star_expressions) */
static Node *finish_augmented(Parser *parser, const Token *start, Node *target, BinaryOperator operation) {
    target_convert(target, CONTEXT_Store);
    parser->token++;
    Node *value = parse_yield_or_star_expressions(parser);
    return value ? NEW_NODE(parser, AugAssign, span_from(parser, start), target, operation, value) : NULL;
}

/* An expression, or an assignment of any kind. */
static Node *parse_expression_statement(Parser *parser) {
    const Token *start = parser->token;
    Node *first = parse_yield_or_star_expressions(parser), *statement = NULL;
    BinaryOperator operation;
    if (!first)
        return NULL;
    if (sees(parser, TOKEN_EQUAL))
        statement = finish_assignment(parser, start, first);
    else if (sees(parser, TOKEN_COLON))
        statement = finish_annotated(parser, start, first);
    else if (parse_sees_augmented_operator(parser, &operation) && validate_is_single_target(first->kind))
        return finish_augmented(parser, start, first, operation);
    else
        statement = NEW_NODE(parser, Expr, span_from(parser, start), first);
    if (UNLIKELY(parser->explains) && (!statement || statement->kind == NODE_Expr))
        EXPLAIN_FROM(parser, start, mistake_in_assignment);
    return statement;
}

/* "type" NAME [type_parameters] '=' expression */
static Node *parse_type_alias(Parser *parser) {
    EXPLAIN(parser, mistake_in_assignment);
    const Token *start = parser->token++;
    Node *name = NEW_NODE(parser, Name, start[1].at, take_name(parser), CONTEXT_Store);
    NodeList parameters = parse_type_parameters(parser);
    Node *value = take(parser, TOKEN_EQUAL) ? parse_expression(parser) : NULL;
    return value ? NEW_NODE(parser, TypeAlias, span_from(parser, start), name, parameters, value) : NULL;
}

/* 'return' [star_expressions] */
static Node *parse_return(Parser *parser) {
    const Token *start = parser->token++;
    return NEW_NODE(parser, Return, span_from(parser, start), optional(parser, parse_star_expressions));
}

/* 'raise' [expression ['from' expression]] */
static Node *parse_raise(Parser *parser) {
    const Token *start = parser->token++;
    Node *exception = optional(parser, parse_expression);
    Node *cause = exception ? optional_after(parser, TOKEN_FROM, parse_expression) : NULL;
    return NEW_NODE(parser, Raise, span_from(parser, start), exception, cause);
}

/* 'assert' expression [',' expression] */
static Node *parse_assert(Parser *parser) {
    const Token *start = parser->token++;
    Node *test = parse_expression(parser);
    if (!test)
        return NULL;
    return NEW_NODE(parser, Assert, span_from(parser, start), test,
                    optional_after(parser, TOKEN_COMMA, parse_expression));
}

/* 'del' ','.target+ [','] &(';' | NEWLINE) */
static Node *parse_delete(Parser *parser) {
    const Token *start = parser->token++;
    NodeList targets = items_after(parser, parse_delete_target(parser), parse_delete_target);
    if (targets.count && (sees(parser, TOKEN_NEWLINE) || sees(parser, TOKEN_SEMI)))
        return NEW_NODE(parser, Delete, span_from(parser, start), targets);
    EXPLAIN_FROM(parser, start + 1, mistake_in_delete_target);
    return NULL;
}

/* ('global' | 'nonlocal') ','.NAME+ */
static Node *parse_declaration(Parser *parser, NodeKind kind) {
    const Token *start = parser->token++;
    NameList names = {0};
    do {
        const Name *name = take_name(parser);
        if (!name)
            return NULL;
        LIST_PUSH(parser->arena, &names, name);
    } while (take(parser, TOKEN_COMMA));
    Node *node = NEW_NODE(parser, Global, span_from(parser, start), names);
    node->kind = kind;
    return node;
}

static Node *take_lone_keyword(Parser *parser, NodeKind kind) {
    return node_new(parser->arena, kind, parser->token++->at);
}

/* A statement that starts with a soft keyword, which may be just a name. */
static Node *parse_soft_statement(Parser *parser) {
    TokenType next = parser->token[1].type;
    if (sees_soft(parser, SOFT_TYPE) && next == TOKEN_NAME)
        return parse_type_alias(parser);
    if (sees_soft(parser, SOFT_LAZY) && (next == TOKEN_IMPORT || next == TOKEN_FROM) &&
        allows_version(parser, 15))
        return parse_import(parser);
    return parse_expression_statement(parser);
}

static Node *parse_simple_statement(Parser *parser) {
    switch (parser->token->type) {
    case TOKEN_NAME:
        return parser->token->soft ? parse_soft_statement(parser) : parse_expression_statement(parser);
    case TOKEN_RETURN:
        return parse_return(parser);
    case TOKEN_RAISE:
        return parse_raise(parser);
    case TOKEN_IMPORT:
    case TOKEN_FROM:
        return parse_import(parser);
    case TOKEN_ASSERT:
        return parse_assert(parser);
    case TOKEN_DEL:
        return parse_delete(parser);
    case TOKEN_GLOBAL:
        return parse_declaration(parser, NODE_Global);
    case TOKEN_NONLOCAL:
        return parse_declaration(parser, NODE_Nonlocal);
    case TOKEN_PASS:
        return take_lone_keyword(parser, NODE_Pass);
    case TOKEN_BREAK:
        return take_lone_keyword(parser, NODE_Break);
    case TOKEN_CONTINUE:
        return take_lone_keyword(parser, NODE_Continue);
    default:
        return parse_expression_statement(parser);
    }
}

/* simple_statements: ';'.simple_statement+ [';'] NEWLINE */
bool parse_simple_statements(Parser *parser, NodeList *body) {
    do {
        Node *statement = parse_simple_statement(parser);
        if (!statement)
            return false;
        append(parser, body, statement);
    } while (take(parser, TOKEN_SEMI) && !sees(parser, TOKEN_NEWLINE));
    return parser_end_line(parser);
}
