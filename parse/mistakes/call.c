/* Mistakes in the arguments of a call or a class. */
#include "parse/mistakes/mistake.h"

static const Node *last_of(NodeList nodes) {
    return nodes.items[nodes.count - 1];
}

static _Noreturn void refuse_bare_generator(Parser *parser, const Node *element, NodeList clauses) {
    const Node *clause = last_of(clauses);
    const Node *end =
        clause->comprehension.ifs.count ? last_of(clause->comprehension.ifs) : clause->comprehension.iter;
    refuse(parser, span_joining(element->at, end->at), "Generator expression must be parenthesized");
}

/* f(a=) and f(a=b for b in c) */
static void check_keyword_value(Parser *parser) {
    const Token *name = parser->token;
    if (!sees_pair(parser, TOKEN_NAME, TOKEN_EQUAL))
        return;
    parser->token += 2;
    Span at = span_from(parser, name);
    if (sees(parser, TOKEN_COMMA) || sees(parser, TOKEN_RPAR))
        refuse(parser, at, "expected argument value expression");
    if (parse_expression(parser) && parse_comprehension_clauses(parser).count)
        refuse(parser, at, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
}

void mistake_in_keyword_argument(Parser *parser) {
    const Token *start = parser->token;
    if (sees_pair(parser, TOKEN_NAME, TOKEN_EQUAL)) {
        check_keyword_value(parser);
        return;
    }
    bool is_unpacked = take(parser, TOKEN_DOUBLESTAR);
    Node *left = parse_expression(parser);
    if (!left || !sees(parser, TOKEN_EQUAL))
        return;
    if (is_unpacked) {
        Node *value = optional_after(parser, TOKEN_EQUAL, parse_expression);
        if (value)
            refuse(parser, span_joining(start->at, value->at), "cannot assign to keyword argument unpacking");
        return;
    }
    Span at = span_joining(left->at, parser->token->at);
    if (parser->token == start + 1 && start->type >= TOKEN_FIRST_KEYWORD)
        refuse(parser, at, "cannot assign to %s", mistake_describe(left));
    refuse(parser, at, "expression cannot contain assignment, perhaps you meant \"==\"?");
}

/* '*' expression !'=' */
static Node *parse_unpacked_argument(Parser *parser) {
    Node *argument = parse_starred_expression(parser);
    return sees(parser, TOKEN_EQUAL) ? NULL : argument;
}

/* f(**a, *b) */
static void check_late_unpacking(Parser *parser) {
    Arguments arguments = {0};
    parse_argument_list(parser, &arguments);
    const Token *comma = parser->token;
    if (arguments.keywords.count && take(parser, TOKEN_COMMA) &&
        separated(parser, parse_unpacked_argument).count)
        refuse_onward(parser, comma->at, "iterable argument unpacking follows keyword argument unpacking");
}

/* f(a for a in b, c) */
static void check_leading_generator(Parser *parser) {
    Node *element = parse_expression(parser);
    NodeList clauses = element ? parse_comprehension_clauses(parser) : (NodeList){0};
    if (!clauses.count || !take(parser, TOKEN_COMMA))
        return;
    parse_argument_list(parser, &(Arguments){0});
    refuse_bare_generator(parser, element, clauses);
}

/* f(a=1, b for b in c) */
static void check_later_generator(Parser *parser) {
    Node *element = parse_expression(parser);
    NodeList clauses = element ? parse_comprehension_clauses(parser) : (NodeList){0};
    if (clauses.count)
        refuse_bare_generator(parser, element, clauses);
}

/* f(a=1, b) */
static void check_late_positional(Parser *parser, Arguments before) {
    if (!parse_argument_list(parser, &(Arguments){0}))
        return;
    FOR_EACH (keyword, before.keywords)
        if (!(*keyword)->keyword.arg)
            refuse_here(parser, "positional argument follows keyword argument unpacking");
    refuse_here(parser, "positional argument follows keyword argument");
}

void mistake_in_arguments(Parser *parser) {
    EXPLAIN(parser, check_late_unpacking);
    EXPLAIN(parser, check_leading_generator);
    Arguments arguments = {0};
    if (!parse_argument_list(parser, &arguments))
        return;
    NodeList clauses = parse_comprehension_clauses(parser);
    if (clauses.count && arguments.positional.count > 1)
        refuse_bare_generator(parser, last_of(arguments.positional), clauses);
    if (clauses.count || !take(parser, TOKEN_COMMA))
        return;
    EXPLAIN(parser, check_later_generator);
    check_late_positional(parser, arguments);
}
