/* Compound statements and their blocks. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

/* A compound statement ends at its last token that is not layout, which may be a semicolon. */
static Span span_through_block(const Parser *parser, const Token *start) {
    const Token *last = parser->token - 1;
    while (last->type == TOKEN_DEDENT || last->type == TOKEN_NEWLINE)
        last--;
    return span_joining(start->at, last->at);
}

static Node *with_kind(NodeKind kind, Node *node) {
    node->kind = kind;
    return node;
}

/* The ':' that ends a heading. */
static bool take_colon(Parser *parser) {
    if (UNLIKELY(parser->explains) && sees(parser, TOKEN_NEWLINE))
        refuse_here(parser, "expected ':'");
    return take(parser, TOKEN_COLON);
}

/* A token without which nothing could match. */
static void demand(Parser *parser, TokenType type) {
    if (!take(parser, type))
        refuse(parser, parser->token->at, "expected '%s'", token_type_spelling(type).bytes);
}

/* NEWLINE INDENT. `keyword` starts the heading. */
static bool open_block(Parser *parser, const Token *keyword) {
    if (!parser_end_line(parser))
        return false;
    if (UNLIKELY(parser->explains) && !sees(parser, TOKEN_INDENT))
        mistake_missing_block(parser, keyword);
    return take(parser, TOKEN_INDENT);
}

/* block: NEWLINE INDENT statement+ DEDENT | simple_statements */
static bool parse_block(Parser *parser, const Token *keyword, NodeList *body) {
    if (!sees(parser, TOKEN_NEWLINE))
        return parse_simple_statements(parser, body);
    if (!open_block(parser, keyword))
        return false;
    do {
        if (!parse_statement(parser, body))
            return false;
    } while (!take(parser, TOKEN_DEDENT));
    return true;
}

/* [keyword ':' block], for `else` and `finally`. */
static bool parse_plain_clause(Parser *parser, TokenType keyword, NodeList *body) {
    const Token *start = parser->token;
    if (!take(parser, keyword))
        return true;
    demand(parser, TOKEN_COLON);
    return parse_block(parser, start, body);
}

/* keyword named_expression ':' block. Returns the test. */
static Node *parse_tested_block(Parser *parser, NodeList *body) {
    const Token *start = parser->token++;
    Node *test = parse_named_expression(parser);
    return test && take_colon(parser) && parse_block(parser, start, body) ? test : NULL;
}

/* ('if' | 'elif') named_expression ':' block [elif | else] */
static Node *parse_if(Parser *parser) {
    const Token *start = parser->token;
    NodeList body = {0}, otherwise = {0};
    Node *test = parse_tested_block(parser, &body);
    if (!test)
        return NULL;
    if (sees(parser, TOKEN_ELIF)) {
        Node *next = parser_descend(parser, parse_if);
        if (!next)
            return NULL;
        append(parser, &otherwise, next);
    } else if (!parse_plain_clause(parser, TOKEN_ELSE, &otherwise)) {
        return NULL;
    }
    return NEW_NODE(parser, If, span_through_block(parser, start), test, body, otherwise);
}

/* 'while' named_expression ':' block [else] */
static Node *parse_while(Parser *parser) {
    const Token *start = parser->token;
    NodeList body = {0}, otherwise = {0};
    Node *test = parse_tested_block(parser, &body);
    if (!test || !parse_plain_clause(parser, TOKEN_ELSE, &otherwise))
        return NULL;
    return NEW_NODE(parser, While, span_through_block(parser, start), test, body, otherwise);
}

/* ['async'] 'for' star_targets 'in' star_expressions ':' [TYPE_COMMENT] block [else] */
static Node *parse_for(Parser *parser) {
    const Token *start = parser->token;
    NodeKind kind = take(parser, TOKEN_ASYNC) ? NODE_AsyncFor : NODE_For;
    const Token *keyword = parser->token++;
    Node *target = parse_star_targets(parser);
    if (!target || !take(parser, TOKEN_IN)) {
        EXPLAIN_FROM(parser, keyword + 1, mistake_in_loop_target);
        return NULL;
    }
    Node *iterable = parse_star_expressions(parser);
    if (!iterable || !take_colon(parser))
        return NULL;
    const Name *comment = take_type_comment(parser);
    NodeList body = {0}, otherwise = {0};
    if (!parse_block(parser, keyword, &body) || !parse_plain_clause(parser, TOKEN_ELSE, &otherwise))
        return NULL;
    return with_kind(kind, NEW_NODE(parser, For, span_through_block(parser, start), target, iterable, body,
                                    otherwise, comment));
}

/* with_item: expression ['as' star_target &(',' | ')' | ':')] */
static Node *parse_with_item(Parser *parser) {
    Node *manager = parse_expression(parser), *target = NULL;
    if (!manager)
        return NULL;
    if (take(parser, TOKEN_AS)) {
        const Token *start = parser->token;
        if (!(target = parse_star_target(parser)) || !sees_end_of_with_item(parser)) {
            EXPLAIN_FROM(parser, start, mistake_in_with_target);
            return NULL;
        }
    }
    return NEW_NODE(parser, withitem, NO_SPAN, manager, target);
}

/* '(' ','.with_item+ [','] ')' ':' | ','.with_item+ ':'. Empty if they do not match. */
static NodeList parse_with_items(Parser *parser, bool is_async) {
    const Token *start = parser->token;
    if (take(parser, TOKEN_LPAR)) {
        NodeList items = items_after(parser, parse_with_item(parser), parse_with_item);
        /* CPython's grammar has no place for a type comment after `async with (...):`. */
        if (items.count && take(parser, TOKEN_RPAR) && take(parser, TOKEN_COLON) &&
            !(is_async && sees(parser, TOKEN_TYPE_COMMENT)))
            return items;
        retreat(parser, start);
    }
    NodeList items = separated(parser, parse_with_item);
    if (items.count && take(parser, TOKEN_COLON))
        return items;
    EXPLAIN_FROM(parser, start, mistake_in_with_items);
    return (NodeList){0};
}

/* ['async'] 'with' with_items [TYPE_COMMENT] block */
static Node *parse_with(Parser *parser) {
    const Token *start = parser->token;
    NodeKind kind = take(parser, TOKEN_ASYNC) ? NODE_AsyncWith : NODE_With;
    const Token *keyword = parser->token++;
    NodeList items = parse_with_items(parser, kind == NODE_AsyncWith), body = {0};
    if (!items.count)
        return NULL;
    const Name *comment = take_type_comment(parser);
    if (!parse_block(parser, keyword, &body))
        return NULL;
    return with_kind(kind, NEW_NODE(parser, With, span_through_block(parser, start), items, body, comment));
}

/* [expression ['as' NAME] | expressions], of which the last came with 3.14 */
static bool parse_caught(Parser *parser, Node **type, const Name **name) {
    const Token *start = parser->token;
    if (!(*type = parse_expression(parser)))
        return false;
    if (sees(parser, TOKEN_COMMA) && allows_version(parser, 14)) {
        *type = NEW_NODE(parser, Tuple, span_from(parser, start),
                         items_after(parser, *type, parse_expression), CONTEXT_Load);
        return true;
    }
    return !take(parser, TOKEN_AS) || (*name = take_name(parser));
}

/* handler: 'except' [caught] ':' block | 'except' '*' caught ':' block */
static Node *parse_handler(Parser *parser, bool is_star) {
    const Token *start = parser->token++;
    Node *type = NULL;
    const Name *name = NULL;
    bool is_bare = !is_star && sees(parser, TOKEN_COLON);
    if ((is_star && !take(parser, TOKEN_STAR)) || (!is_bare && !parse_caught(parser, &type, &name)) ||
        !take(parser, TOKEN_COLON)) {
        EXPLAIN_FROM(parser, start, mistake_in_handler);
        if (parser->explains)
            mistake_mixed_handlers(parser, start, is_star);
        return NULL;
    }
    NodeList body = {0};
    if (!parse_block(parser, start, &body))
        return NULL;
    return NEW_NODE(parser, ExceptHandler, span_through_block(parser, start), type, name, body);
}

/* 'try' ':' block (handler+ [else] [finally] | finally) */
static Node *parse_try(Parser *parser) {
    const Token *start = parser->token;
    NodeList body = {0}, handlers = {0}, otherwise = {0}, finally = {0};
    if (!parse_plain_clause(parser, TOKEN_TRY, &body)) {
        if (start[2].type == TOKEN_EXCEPT)
            EXPLAIN_FROM(parser, start + 2, mistake_in_handler);
        return NULL;
    }
    if (!sees(parser, TOKEN_EXCEPT) && !sees(parser, TOKEN_FINALLY)) {
        if (parser->explains)
            refuse_here(parser, "expected 'except' or 'finally' block");
        return NULL;
    }
    bool is_star = sees_pair(parser, TOKEN_EXCEPT, TOKEN_STAR);
    while (sees(parser, TOKEN_EXCEPT)) {
        Node *handler = parse_handler(parser, is_star);
        if (!handler)
            return NULL;
        append(parser, &handlers, handler);
    }
    if (!parse_plain_clause(parser, TOKEN_ELSE, &otherwise) ||
        !parse_plain_clause(parser, TOKEN_FINALLY, &finally))
        return NULL;
    return with_kind(
        is_star ? NODE_TryStar : NODE_Try,
        NEW_NODE(parser, Try, span_through_block(parser, start), body, handlers, otherwise, finally));
}

/* [TYPE_COMMENT | NEWLINE TYPE_COMMENT &(NEWLINE INDENT)] */
static const Name *take_function_type_comment(Parser *parser) {
    if (LIKELY(!parser->unit->options.type_comments))
        return NULL;
    const Token *start = parser->token;
    if (take(parser, TOKEN_NEWLINE)) {
        const Name *comment = take_type_comment(parser);
        if (comment && sees_pair(parser, TOKEN_NEWLINE, TOKEN_INDENT))
            return comment;
        parser->token += comment && sees(parser, TOKEN_NEWLINE);
        retreat(parser, start);
    }
    EXPLAIN(parser, mistake_in_function_type_comment);
    return take_type_comment(parser);
}

/* In a function's heading CPython asks for the token by name, but only once nothing else explains the error.
 */
static bool take_expected(Parser *parser, TokenType type) {
    if (!parser->explains)
        return take(parser, type);
    demand(parser, type);
    return true;
}

/* ['async'] 'def' NAME [type_parameters] '(' parameters ')' ['->' expression] ':' [type_comment] block */
static Node *parse_function(Parser *parser, NodeList decorators) {
    const Token *start = parser->token;
    NodeKind kind = take(parser, TOKEN_ASYNC) ? NODE_AsyncFunctionDef : NODE_FunctionDef;
    const Token *keyword = parser->token;
    const Name *name = take(parser, TOKEN_DEF) ? take_name(parser) : NULL;
    if (!name)
        return NULL;
    NodeList type_parameters = parse_type_parameters(parser), body = {0};
    Node *parameters = take_expected(parser, TOKEN_LPAR) ? parse_parameters(parser, TOKEN_RPAR) : NULL;
    if (!parameters || !take(parser, TOKEN_RPAR))
        return NULL;
    Node *returns = optional_after(parser, TOKEN_RARROW, parse_expression);
    if (!take_expected(parser, TOKEN_COLON))
        return NULL;
    const Name *comment = take_function_type_comment(parser);
    if (!parse_block(parser, keyword, &body))
        return NULL;
    return with_kind(kind, NEW_NODE(parser, FunctionDef, span_through_block(parser, start), name, parameters,
                                    body, decorators, returns, comment, type_parameters));
}

/* 'class' NAME [type_parameters] ['(' [arguments] ')'] ':' block */
static Node *parse_class(Parser *parser, NodeList decorators) {
    const Token *start = parser->token++;
    const Name *name = take_name(parser);
    if (!name)
        return NULL;
    NodeList type_parameters = parse_type_parameters(parser), body = {0};
    Arguments bases = {0};
    if (sees(parser, TOKEN_LPAR) && !parse_class_arguments(parser, &bases))
        return NULL;
    if (!take_colon(parser) || !parse_block(parser, start, &body))
        return NULL;
    return NEW_NODE(parser, ClassDef, span_through_block(parser, start), name, bases.positional,
                    bases.keywords, body, decorators, type_parameters);
}

/* ('@' named_expression NEWLINE)* (function | class) */
static Node *parse_definition(Parser *parser) {
    NodeList decorators = {0};
    while (take(parser, TOKEN_AT)) {
        Node *decorator = parse_named_expression(parser);
        if (!decorator || !parser_end_line(parser))
            return NULL;
        append(parser, &decorators, decorator);
    }
    return sees(parser, TOKEN_CLASS) ? parse_class(parser, decorators) : parse_function(parser, decorators);
}

/* case: "case" patterns ['if' named_expression] ':' block */
static Node *parse_case(Parser *parser) {
    if (!sees_soft(parser, SOFT_CASE))
        return NULL;
    const Token *start = parser->token++;
    Node *pattern = parse_case_pattern(parser);
    if (!pattern)
        return NULL;
    Node *guard = optional_after(parser, TOKEN_IF, parse_named_expression);
    NodeList body = {0};
    if (!take_colon(parser) || !parse_block(parser, start, &body))
        return NULL;
    return NEW_NODE(parser, match_case, NO_SPAN, pattern, guard, body);
}

/* "match" (named_expression | star_named_expression ',' [star_named_expressions]) ':' NEWLINE INDENT case+
 * DEDENT */
static Node *parse_match(Parser *parser) {
    const Token *start = parser->token++;
    Node *subject = one_or_tuple(parser, parse_star_named_expression, CONTEXT_Load);
    if (!subject || subject->kind == NODE_Starred || !take_colon(parser) || !open_block(parser, start))
        return NULL;
    NodeList cases = {0};
    do {
        Node *next = parse_case(parser);
        if (!next)
            return NULL;
        append(parser, &cases, next);
    } while (!take(parser, TOKEN_DEDENT));
    return NEW_NODE(parser, Match, span_through_block(parser, start), subject, cases);
}

/* The rule for the compound statement that may start at `token`, or NULL. */
static Rule *compound_rule(const Token *token) {
    switch (token->type) {
    case TOKEN_NAME:
        return token->soft == SOFT_MATCH ? parse_match : NULL;
    case TOKEN_IF:
        return parse_if;
    case TOKEN_AT:
    case TOKEN_DEF:
    case TOKEN_CLASS:
        return parse_definition;
    case TOKEN_FOR:
        return parse_for;
    case TOKEN_WHILE:
        return parse_while;
    case TOKEN_WITH:
        return parse_with;
    case TOKEN_TRY:
        return parse_try;
    case TOKEN_ASYNC:
        return token[1].type == TOKEN_FOR    ? parse_for
               : token[1].type == TOKEN_WITH ? parse_with
                                             : parse_definition;
    default:
        return NULL;
    }
}

/* statement: compound_statement | simple_statements */
bool parse_statement(Parser *parser, NodeList *body) {
    const Token *start = parser->token;
    Rule *rule = compound_rule(start);
    if (rule) {
        Node *statement = parser_descend(parser, rule);
        if (statement)
            append(parser, body, statement);
        if (statement || rule != parse_match)
            return statement;
        retreat(parser, start); /* `match` is also a name */
    }
    return parse_simple_statements(parser, body);
}
