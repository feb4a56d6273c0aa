/* Mistakes in expressions, displays and replacement fields. */
#include "parse/mistakes/mistake.h"

static const char *describe_constant(const Constant *value) {
    switch (value->kind) {
    case CONSTANT_NONE:
        return "None";
    case CONSTANT_BOOL:
        return value->truth ? "True" : "False";
    case CONSTANT_ELLIPSIS:
        return "ellipsis";
    default:
        return "literal";
    }
}

const char *mistake_describe(const Node *expression) {
    static const char *const descriptions[NODE_KIND_COUNT] = {
        [NODE_Attribute] = "attribute",
        [NODE_Await] = "await expression",
        [NODE_BinOp] = "expression",
        [NODE_BoolOp] = "expression",
        [NODE_Call] = "function call",
        [NODE_Compare] = "comparison",
        [NODE_Dict] = "dict literal",
        [NODE_DictComp] = "dict comprehension",
        [NODE_GeneratorExp] = "generator expression",
        [NODE_IfExp] = "conditional expression",
        [NODE_JoinedStr] = "f-string expression",
        [NODE_Lambda] = "lambda",
        [NODE_List] = "list",
        [NODE_ListComp] = "list comprehension",
        [NODE_Name] = "name",
        [NODE_NamedExpr] = "named expression",
        [NODE_Set] = "set display",
        [NODE_SetComp] = "set comprehension",
        [NODE_Starred] = "starred",
        [NODE_Subscript] = "subscript",
        [NODE_TemplateStr] = "t-string expression",
        [NODE_Tuple] = "tuple",
        [NODE_UnaryOp] = "expression",
        [NODE_Yield] = "yield expression",
        [NODE_YieldFrom] = "yield expression",
    };
    return expression->kind == NODE_Constant ? describe_constant(expression->Constant.value)
                                             : descriptions[expression->kind];
}

/* The statements of Python 2 that are functions now. */
static bool is_former_statement(Text name) {
    return text_equal(name, TEXT("print")) || text_equal(name, TEXT("exec"));
}

static bool sees_soft_keyword(const Parser *parser) {
    return sees(parser, TOKEN_NAME) && parser->token->soft && !sees_soft(parser, SOFT_LAZY);
}

/* f(a b) */
static void check_missing_comma(Parser *parser) {
    if (sees_soft_keyword(parser) || sees_pair(parser, TOKEN_NAME, TOKEN_STRING))
        return;
    Node *first = parse_disjunction(parser);
    if (!first)
        return;
    parser->explains = false;
    Node *second = parse_fresh_expression(parser);
    parser->explains = true;
    if (!second || !parser->token[-1].level ||
        (first->kind == NODE_Name && is_former_statement(name_text(first->Name.id))))
        return;
    refuse(parser, span_joining(first->at, second->at), "invalid syntax. Perhaps you forgot a comma?");
}

/* a if b */
static void check_missing_else(Parser *parser) {
    Node *body = parse_disjunction(parser);
    Node *test = body ? optional_after(parser, TOKEN_IF, parse_disjunction) : NULL;
    if (test && !sees(parser, TOKEN_ELSE) && !sees(parser, TOKEN_COLON))
        refuse(parser, span_joining(body->at, test->at), "expected 'else' after 'if' expression");
}

/* print "text". CPython reads on after any name, and so finds the mistakes in what follows it. In the valid
 * `a[0], a[1], ...` that would nest as deep as the list is long, so there it is done for the first name only.
 */
static void check_former_statement(Parser *parser) {
    const Token *name = parser->token;
    if (!sees(parser, TOKEN_NAME) || name[1].type == TOKEN_LPAR)
        return;
    Text spelling = spelling_of(parser, name);
    bool is_nested = parser->reads_after_name;
    if (is_nested && !is_former_statement(spelling) && parse_disjunction(parser) && parser->token > name + 1)
        return;
    retreat(parser, name + 1);
    parser->reads_after_name = true;
    Node *operand = parse_star_expressions(parser);
    parser->reads_after_name = is_nested;
    if (operand && is_former_statement(spelling))
        refuse(parser, span_joining(name->at, operand->at),
               "Missing parentheses in call to '%.*s'. Did you mean %.*s(...)?", (int)spelling.length,
               spelling.bytes, (int)spelling.length, spelling.bytes);
}

void mistake_in_expression(Parser *parser) {
    EXPLAIN(parser, check_missing_comma);
    EXPLAIN(parser, check_missing_else);
    EXPLAIN(parser, check_former_statement);
}

/* bitwise_or !('=' | ':=') */
static Node *parse_last_operand(Parser *parser) {
    Node *operand = parse_bitwise_or(parser);
    return sees(parser, TOKEN_EQUAL) || sees(parser, TOKEN_COLONEQUAL) ? NULL : operand;
}

/* Whether the cursor is at a list, a tuple, a generator, True, False or None. */
static bool sees_unlikely_operand(Parser *parser) {
    const Token *start = parser->token;
    if (!sees(parser, TOKEN_LPAR) && !sees(parser, TOKEN_LSQB))
        return sees(parser, TOKEN_TRUE) || sees(parser, TOKEN_FALSE) || sees(parser, TOKEN_NONE);
    Node *atom = parse_atom(parser);
    return atom && node_starts_at(atom, start) && atom->kind != NODE_ListComp;
}

/* if a = b: */
static void check_assignment_as_test(Parser *parser) {
    const Token *start = parser->token;
    Node *left = parse_bitwise_or(parser);
    const Token *equal = parser->token;
    if (!left || !sees(parser, TOKEN_EQUAL))
        return;
    retreat(parser, start);
    if (sees_unlikely_operand(parser))
        return;
    retreat(parser, equal + 1);
    Node *right = parse_last_operand(parser);
    if (right && start->type == TOKEN_NAME && equal == start + 1)
        refuse(parser, span_joining(left->at, right->at),
               "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
    if (right)
        refuse(parser, left->at, "cannot assign to %s here. Maybe you meant '==' instead of '='?",
               mistake_describe(left));
}

void mistake_in_named_expression(Parser *parser) {
    const Token *start = parser->token;
    Node *target = parse_expression(parser);
    if (target && take(parser, TOKEN_COLONEQUAL) && parse_expression(parser))
        refuse(parser, target->at, "cannot use assignment expressions with %s", mistake_describe(target));
    EXPLAIN_FROM(parser, start, check_assignment_as_test);
}

void mistake_in_starred_expression(Parser *parser) {
    const Token *star = parser->token++;
    Node *value = parse_expression(parser) ? optional_after(parser, TOKEN_EQUAL, parse_expression) : NULL;
    if (value)
        refuse(parser, span_joining(star->at, value->at), "cannot assign to iterable argument unpacking");
}

void mistake_not_after_operator(Parser *parser) {
    const Token *start = parser->token;
    Node *operand = take(parser, TOKEN_NOT) ? parse_inversion(parser) : NULL;
    if (operand)
        refuse(parser, span_joining(start->at, operand->at), "'not' after an operator must be parenthesized");
}

void mistake_not_after_sign(Parser *parser) {
    if (take(parser, TOKEN_PLUS) || take(parser, TOKEN_MINUS) || take(parser, TOKEN_TILDE))
        mistake_not_after_operator(parser);
}

/* [*a for a in b] */
static void check_starred_element(Parser *parser) {
    parser->token++;
    Node *element = parse_starred_expression(parser);
    if (element && parse_comprehension_clauses(parser).count && !allows_version(parser, 15))
        refuse(parser, element->at, "iterable unpacking cannot be used in comprehension");
}

/* [a, b for a in c] */
static void check_tuple_as_element(Parser *parser) {
    parser->token++;
    Node *first = parse_star_named_expression(parser);
    const Token *comma = parser->token;
    if (!first || !sees(parser, TOKEN_COMMA))
        return;
    NodeList items = items_after(parser, first, parse_star_named_expression);
    if (parse_comprehension_clauses(parser).count)
        refuse(parser,
               span_joining(first->at, items.count > 1 ? items.items[items.count - 1]->at : comma->at),
               "did you forget parentheses around the comprehension target?");
}

void mistake_in_comprehension(Parser *parser) {
    EXPLAIN(parser, check_starred_element);
    if (!sees(parser, TOKEN_LPAR))
        EXPLAIN(parser, check_tuple_as_element);
}

/* (*a) and (**a) */
static void check_starred_group(Parser *parser) {
    const Token *star = ++parser->token;
    Node *starred = parse_starred_expression(parser);
    if (starred && sees(parser, TOKEN_RPAR))
        refuse(parser, starred->at, "cannot use starred expression here");
    if (!starred && take(parser, TOKEN_DOUBLESTAR) && parse_expression(parser) && sees(parser, TOKEN_RPAR))
        refuse(parser, star->at, "cannot use double starred expression here");
}

/* {**a for a in b} */
static void check_unpacking_dictionary(Parser *parser) {
    const Token *stars = ++parser->token;
    if (take(parser, TOKEN_DOUBLESTAR) && parse_bitwise_or(parser) &&
        parse_comprehension_clauses(parser).count && sees(parser, TOKEN_RBRACE))
        refuse(parser, stars->at, "dict unpacking cannot be used in dict comprehension");
}

void mistake_in_brackets(Parser *parser) {
    if (sees(parser, TOKEN_LPAR))
        EXPLAIN(parser, check_starred_group);
    if (sees(parser, TOKEN_LBRACE))
        EXPLAIN(parser, check_unpacking_dictionary);
    mistake_in_comprehension(parser);
}

void mistake_key_without_value(Parser *parser, const Node *key) {
    refuse(parser, (Span){key->at.line, key->at.end_column - 1, key->at.end_line, -1},
           "':' expected after dictionary key");
}

void mistake_in_dictionary_value(Parser *parser) {
    const Token *colon = parser->token++;
    if (sees(parser, TOKEN_RBRACE) || sees(parser, TOKEN_COMMA))
        refuse(parser, colon->at, "expression expected after dictionary key and ':'");
    if (take(parser, TOKEN_STAR) && parse_bitwise_or(parser))
        refuse_onward(parser, colon[1].at, "cannot use a starred expression in a dictionary value");
}

void mistake_in_field(Parser *parser, char letter, FieldPart place) {
    static const char *const complaints[] = {
        [AFTER_BRACE] = "expecting a valid expression after '{'",
        [AFTER_VALUE] = "expecting '=', or '!', or ':', or '}'",
        [AFTER_EQUAL] = "expecting '!', or ':', or '}'",
        [AFTER_EXCLAMATION] = "invalid conversion character",
        [AFTER_CONVERSION] = "expecting ':' or '}'",
        [AFTER_SPECIFICATION] = "expecting '}', or format specs",
    };
    bool sees_end = sees(parser, TOKEN_COLON) || sees(parser, TOKEN_RBRACE);
    if (place == AFTER_BRACE && (sees_end || sees(parser, TOKEN_EQUAL) || sees(parser, TOKEN_EXCLAMATION)))
        refuse_next(parser, "%c-string: valid expression required before '%s'", letter,
                    token_type_spelling(parser->token->type).bytes);
    if (place == AFTER_EXCLAMATION && sees_end)
        refuse_next(parser, "%c-string: missing conversion character", letter);
    refuse_next(parser, "%c-string: %s", letter, complaints[place]);
}
