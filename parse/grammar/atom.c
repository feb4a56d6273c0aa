/* Atoms other than names: literals, and the displays and comprehensions in brackets. A bracket's first item
 * is read once, and the token after it decides what the bracket holds. */
#include "parse/grammar/parser.h"

#include "parse/literals/literal.h"
#include "parse/mistakes/mistake.h"

/* clause: ['async'] 'for' star_targets 'in' disjunction ('if' disjunction)* */
static Node *parse_clause(Parser *parser) {
    const Token *start = parser->token;
    bool is_async = take(parser, TOKEN_ASYNC);
    if (!take(parser, TOKEN_FOR))
        return NULL;
    Node *target = parse_star_targets(parser);
    if (!target || !take(parser, TOKEN_IN)) {
        mistake_check(parser, start + is_async + 1, mistake_in_clause_target);
        return NULL;
    }
    Node *iterable = parse_disjunction(parser);
    if (!iterable)
        return NULL;
    NodeList conditions = {0};
    for (Node *condition; (condition = optional_after(parser, TOKEN_IF, parse_disjunction));)
        append(parser, &conditions, condition);
    return NEW_NODE(parser, comprehension, NO_SPAN, target, iterable, conditions, is_async);
}

NodeList parse_comprehension_clauses(Parser *parser) {
    NodeList clauses = {0};
    for (Node *clause; (clause = optional(parser, parse_clause));)
        append(parser, &clauses, clause);
    return clauses;
}

/* clause+ closer, for the three kinds of comprehension that have one element. */
static Node *finish_comprehension(Parser *parser, NodeKind kind, const Token *opening, Node *element) {
    if (element->kind == NODE_Starred && !allows_version(parser, 15)) {
        EXPLAIN_FROM(parser, opening, mistake_in_comprehension);
        return NULL;
    }
    NodeList clauses = parse_comprehension_clauses(parser);
    if (!clauses.count || !take(parser, opening->type + 1))
        return NULL;
    Node *node = NEW_NODE(parser, ListComp, span_from(parser, opening), element, clauses);
    node->kind = kind;
    return node;
}

Node *parse_generator(Parser *parser, const Token *opening, Node *element) {
    return finish_comprehension(parser, NODE_GeneratorExp, opening, element);
}

/* In `(*a or b for a in c)` the star takes more than it would in a tuple, so the parser must know beforehand.
 */
static bool sees_unpacking_comprehension(const Parser *parser) {
    if (!allows_version(parser, 15))
        return false;
    uint8_t level = parser->token->level;
    for (const Token *token = parser->token; token->level >= level && token->type != TOKEN_ERRORTOKEN;
         token++) {
        if (token->level == level && (token->type == TOKEN_FOR || token->type == TOKEN_COMMA))
            return token->type == TOKEN_FOR;
    }
    return false;
}

/* '(' [yield | named_expression | star_named_expression ',' [star_named_expressions]] ')' | generator */
static Node *parse_parenthesized(Parser *parser) {
    const Token *opening = parser->token++;
    if (take(parser, TOKEN_RPAR))
        return NEW_NODE(parser, Tuple, span_from(parser, opening), .ctx = CONTEXT_Load);
    if (sees(parser, TOKEN_YIELD)) {
        Node *node = parse_yield(parser);
        return take(parser, TOKEN_RPAR) ? node : NULL;
    }
    bool unpacks = sees(parser, TOKEN_STAR) && sees_unpacking_comprehension(parser);
    Node *first = unpacks ? parse_starred_expression(parser) : parse_star_named_expression(parser);
    if (!first)
        return NULL;
    if (sees_comprehension(parser))
        return parse_generator(parser, opening, first);
    if (!sees(parser, TOKEN_COMMA))
        return first->kind != NODE_Starred && take(parser, TOKEN_RPAR) ? first : NULL;
    NodeList items = items_after(parser, first, parse_star_named_expression);
    return take(parser, TOKEN_RPAR) ? NEW_NODE(parser, Tuple, span_from(parser, opening), items, CONTEXT_Load)
                                    : NULL;
}

/* '[' [star_named_expressions | star_named_expression clause+] ']' */
static Node *parse_list(Parser *parser) {
    const Token *opening = parser->token++;
    Node *first = sees(parser, TOKEN_RSQB) ? NULL : optional(parser, parse_star_named_expression);
    if (first && sees_comprehension(parser))
        return finish_comprehension(parser, NODE_ListComp, opening, first);
    NodeList items = items_after(parser, first, parse_star_named_expression);
    return take(parser, TOKEN_RSQB) ? NEW_NODE(parser, List, span_from(parser, opening), items, CONTEXT_Load)
                                    : NULL;
}

/* clause+ '}' */
static Node *finish_dictionary_comprehension(Parser *parser, const Token *opening, Node *key, Node *value) {
    NodeList clauses = parse_comprehension_clauses(parser);
    if (!clauses.count || !take(parser, TOKEN_RBRACE))
        return NULL;
    return NEW_NODE(parser, DictComp, span_from(parser, opening), key, value, clauses);
}

/* ':' expression */
static Node *parse_dictionary_value(Parser *parser) {
    const Token *start = parser->token;
    Node *value = take(parser, TOKEN_COLON) ? parse_expression(parser) : NULL;
    if (!value)
        mistake_check(parser, start, mistake_in_dictionary_value);
    return value;
}

/* entry: expression ':' expression | '**' bitwise_or. Returns the value. */
static Node *parse_entry(Parser *parser, Node **key) {
    *key = NULL;
    if (take(parser, TOKEN_DOUBLESTAR))
        return parse_bitwise_or(parser);
    if (!(*key = parse_expression(parser)))
        return NULL;
    if (!sees(parser, TOKEN_COLON))
        mistake_key_without_value(parser, *key);
    return parse_dictionary_value(parser);
}

/* (',' entry)* [','] '}', after the first entry. */
static Node *finish_dictionary(Parser *parser, const Token *opening, Node *key, Node *value) {
    NodeList keys = {0}, values = {0};
    for (; value; value = parse_entry(parser, &key)) {
        append(parser, &keys, key);
        append(parser, &values, value);
        bool has_comma = take(parser, TOKEN_COMMA);
        if (take(parser, TOKEN_RBRACE))
            return NEW_NODE(parser, Dict, span_from(parser, opening), keys, values);
        if (!has_comma)
            break;
    }
    return NULL;
}

/* '{' '**' expression clause+ '}' | '{' '**' bitwise_or (',' entry)* [','] '}' */
static Node *parse_unpacking_dictionary(Parser *parser, const Token *opening) {
    bool is_comprehension = sees_unpacking_comprehension(parser);
    parser->token++;
    if (!is_comprehension)
        return finish_dictionary(parser, opening, NULL, parse_bitwise_or(parser));
    Node *mapping = parse_expression(parser);
    return mapping ? finish_dictionary_comprehension(parser, opening, mapping, NULL) : NULL;
}

/* A dictionary, a set or a comprehension of either. */
static Node *parse_braced(Parser *parser) {
    const Token *opening = parser->token++;
    if (take(parser, TOKEN_RBRACE))
        return NEW_NODE(parser, Dict, span_from(parser, opening), .keys = {0});
    if (sees(parser, TOKEN_DOUBLESTAR))
        return parse_unpacking_dictionary(parser, opening);
    bool can_be_key = !sees(parser, TOKEN_STAR) && !sees_pair(parser, TOKEN_NAME, TOKEN_COLONEQUAL);
    Node *first = parse_star_named_expression(parser);
    if (!first)
        return NULL;
    if (can_be_key && sees(parser, TOKEN_COLON)) {
        Node *value = parse_dictionary_value(parser);
        if (value && sees_comprehension(parser))
            return finish_dictionary_comprehension(parser, opening, first, value);
        return finish_dictionary(parser, opening, first, value);
    }
    if (sees_comprehension(parser))
        return finish_comprehension(parser, NODE_SetComp, opening, first);
    NodeList items = items_after(parser, first, parse_star_named_expression);
    return take(parser, TOKEN_RBRACE) ? NEW_NODE(parser, Set, span_from(parser, opening), items) : NULL;
}

static Node *parse_bracketed(Parser *parser, Rule *rule) {
    const Token *opening = parser->token;
    Node *node = rule(parser);
    if (!node)
        EXPLAIN_FROM(parser, opening, mistake_in_brackets);
    return node;
}

static Node *take_constant(Parser *parser, const Constant *value) {
    return NEW_NODE(parser, Constant, parser->token++->at, value, NULL);
}

Node *parse_atom(Parser *parser) {
    switch (parser->token->type) {
    case TOKEN_STRING:
    case TOKEN_FSTRING_START:
    case TOKEN_TSTRING_START:
        return literal_strings(parser);
    case TOKEN_NUMBER:
        return take_constant(parser, literal_number(parser));
    case TOKEN_NONE:
        return take_constant(parser, &constant_none);
    case TOKEN_TRUE:
        return take_constant(parser, &constant_true);
    case TOKEN_FALSE:
        return take_constant(parser, &constant_false);
    case TOKEN_ELLIPSIS:
        return take_constant(parser, &constant_ellipsis);
    case TOKEN_LPAR:
        return parse_bracketed(parser, parse_parenthesized);
    case TOKEN_LSQB:
        return parse_bracketed(parser, parse_list);
    case TOKEN_LBRACE:
        return parse_bracketed(parser, parse_braced);
    default:
        return NULL;
    }
}
