/* The parameters of functions and lambdas, which differ in their closing token and in that a lambda's have no
 * annotations; and type parameters. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

/* NAME [':' annotation] */
static Node *parse_annotated_name(Parser *parser, TokenType closer, Rule *rule) {
    const Token *start = parser->token;
    const Name *name = take_name(parser);
    if (!name)
        return NULL;
    Node *annotation = closer == TOKEN_RPAR ? optional_after(parser, TOKEN_COLON, rule) : NULL;
    return NEW_NODE(parser, arg, span_from(parser, start), name, annotation, NULL);
}

Node *parse_parameter_name(Parser *parser, TokenType closer) {
    return parse_annotated_name(parser, closer, parse_expression);
}

/* ',' [TYPE_COMMENT] | [TYPE_COMMENT] &closer */
static bool finish_parameter(Parser *parser, TokenType closer, Node *name) {
    bool has_comma = take(parser, TOKEN_COMMA);
    if (closer == TOKEN_RPAR)
        name->arg.type_comment = take_type_comment(parser);
    return has_comma || sees(parser, closer);
}

/* parameter: NAME [':' expression] ['=' expression] (',' | &closer) */
bool parse_parameter(Parser *parser, TokenType closer, DefaultRule rule, Parameter *parameter) {
    *parameter = (Parameter){parse_parameter_name(parser, closer), NULL};
    if (!parameter->name)
        return false;
    if (rule & WITH_DEFAULT && take(parser, TOKEN_EQUAL)) {
        if (parser->explains && (sees(parser, TOKEN_RPAR) || sees(parser, TOKEN_COMMA)))
            refuse(parser, parser->token[-1].at, "expected default value expression");
        if (!(parameter->fallback = parse_expression(parser)))
            return false;
    }
    return (parameter->fallback || rule & WITHOUT_DEFAULT) &&
           finish_parameter(parser, closer, parameter->name);
}

/* parameter*, where one with a default may be followed only by others with one. */
static bool parse_positional(Parser *parser, TokenType closer, Node *all) {
    while (sees(parser, TOKEN_NAME)) {
        Parameter parameter;
        if (!parse_parameter(parser, closer, all->arguments.defaults.count ? WITH_DEFAULT : EITHER_WAY,
                             &parameter))
            return false;
        append(parser, &all->arguments.args, parameter.name);
        if (parameter.fallback)
            append(parser, &all->arguments.defaults, parameter.fallback);
    }
    return true;
}

/* '*' NAME [':' star_expression] parameter* | '*' ',' parameter+ */
static bool parse_keyword_only(Parser *parser, TokenType closer, Node *all) {
    if (parser->explains)
        mistake_in_star_parameter(parser, closer);
    parser->token++;
    if (!take(parser, TOKEN_COMMA)) {
        Node *name = all->arguments.vararg = parse_annotated_name(parser, closer, parse_star_expression);
        if (!name || !finish_parameter(parser, closer, name))
            return false;
    }
    while (sees(parser, TOKEN_NAME)) {
        Parameter parameter;
        if (!parse_parameter(parser, closer, EITHER_WAY, &parameter))
            return false;
        append(parser, &all->arguments.kwonlyargs, parameter.name);
        append(parser, &all->arguments.kw_defaults, parameter.fallback);
    }
    return all->arguments.vararg || all->arguments.kwonlyargs.count;
}

/* '**' parameter */
static bool parse_keyword_collector(Parser *parser, TokenType closer, Node *all) {
    if (parser->explains)
        mistake_in_double_star_parameter(parser, closer);
    parser->token++;
    Parameter parameter;
    bool matches = parse_parameter(parser, closer, WITHOUT_DEFAULT, &parameter);
    all->arguments.kwarg = parameter.name;
    return matches;
}

/* parameters: [parameter+ '/'] parameter* [keyword_only] [keyword_collector] */
Node *parse_parameters(Parser *parser, TokenType closer) {
    if (parser->explains)
        mistake_in_parameters(parser, closer);
    Node *all = node_new(parser->arena, NODE_arguments, NO_SPAN);
    if (!parse_positional(parser, closer, all))
        return NULL;
    if (all->arguments.args.count && take(parser, TOKEN_SLASH)) {
        all->arguments.posonlyargs = all->arguments.args;
        all->arguments.args = (NodeList){0};
        if (!ends_parameter(parser, closer) || !parse_positional(parser, closer, all))
            return NULL;
    }
    if (sees(parser, TOKEN_STAR) && !parse_keyword_only(parser, closer, all))
        return NULL;
    if (sees(parser, TOKEN_DOUBLESTAR) && !parse_keyword_collector(parser, closer, all))
        return NULL;
    return all;
}

/* NAME [':' expression] ['=' expression] | '*' NAME ['=' star_expression] | '**' NAME ['=' expression] */
static Node *parse_type_parameter(Parser *parser) {
    const Token *start = parser->token;
    bool is_tuple = take(parser, TOKEN_STAR), is_specification = !is_tuple && take(parser, TOKEN_DOUBLESTAR);
    const Name *name = take_name(parser);
    if (!name)
        return NULL;
    const Token *colon = parser->token;
    Node *bound = optional_after(parser, TOKEN_COLON, parse_expression);
    if (bound && (is_tuple || is_specification))
        refuse_onward(parser, colon->at, "cannot use %s with %s",
                      bound->kind == NODE_Tuple ? "constraints" : "bound",
                      is_tuple ? "TypeVarTuple" : "ParamSpec");
    Node *fallback = optional_after(parser, TOKEN_EQUAL, is_tuple ? parse_star_expression : parse_expression);
    Span at = span_from(parser, start);
    if (is_tuple)
        return NEW_NODE(parser, TypeVarTuple, at, name, fallback);
    if (is_specification)
        return NEW_NODE(parser, ParamSpec, at, name, fallback);
    return NEW_NODE(parser, TypeVar, at, name, bound, fallback);
}

/* ['[' ','.type_parameter+ [','] ']'] */
NodeList parse_type_parameters(Parser *parser) {
    const Token *start = parser->token;
    if (!take(parser, TOKEN_LSQB))
        return (NodeList){0};
    if (parser->explains && sees(parser, TOKEN_RSQB))
        refuse_onward(parser, parser->token->at, "Type parameter list cannot be empty");
    NodeList parameters = items_after(parser, parse_type_parameter(parser), parse_type_parameter);
    if (parameters.count && take(parser, TOKEN_RSQB))
        return parameters;
    retreat(parser, start);
    return (NodeList){0};
}
