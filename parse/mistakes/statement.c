/* Mistakes in statements and in their targets. */
#include "parse/mistakes/mistake.h"

static void refuse_if_not_target(Parser *parser, Node *node, Context context) {
    const Node *fault = node ? target_convert(node, context) : NULL;
    if (fault)
        refuse(parser, fault->at, "cannot %s %s", context == CONTEXT_Del ? "delete" : "assign to",
               mistake_describe(fault));
}

static bool sees_annotation(Parser *parser) {
    return take(parser, TOKEN_COLON) && parse_expression(parser);
}

/* [a, b]: int */
static void check_annotated_sequence(Parser *parser) {
    Node *target = sees(parser, TOKEN_LPAR) || sees(parser, TOKEN_LSQB) ? parse_atom(parser) : NULL;
    if (target && (target->kind == NODE_List || target->kind == NODE_Tuple) && sees_annotation(parser))
        refuse(parser, target->at, "only single target (not %s) can be annotated", mistake_describe(target));
}

/* a, b: int */
static void check_annotated_items(Parser *parser) {
    Node *first = parse_star_named_expression(parser);
    if (!first || !take(parser, TOKEN_COMMA))
        return;
    while (optional(parser, parse_star_named_expression))
        take(parser, TOKEN_COMMA);
    if (sees_annotation(parser))
        refuse(parser, first->at, "only single target (not tuple) can be annotated");
}

/* f(): int */
static void check_annotated_expression(Parser *parser) {
    Node *target = parse_expression(parser);
    if (target && sees_annotation(parser))
        refuse(parser, target->at, "illegal target for annotation");
}

/* a = f() = 1 */
static void check_assigned_targets(Parser *parser) {
    for (;;) {
        bool is_yield = sees(parser, TOKEN_YIELD);
        Node *target = parse_yield_or_star_expressions(parser);
        if (!target || !sees(parser, TOKEN_EQUAL))
            return;
        if (is_yield)
            refuse(parser, target->at, "assignment to yield expression not possible");
        refuse_if_not_target(parser, target, CONTEXT_Store);
        parser->token++;
    }
}

/* f() += 1 */
static void check_augmented_target(Parser *parser) {
    Node *target = parse_star_expressions(parser);
    if (!target || !parse_sees_augmented_operator(parser, &(BinaryOperator){0}))
        return;
    parser->token++;
    if (parse_yield_or_star_expressions(parser))
        refuse(parser, target->at, "'%s' is an illegal expression for augmented assignment",
               mistake_describe(target));
}

void mistake_in_assignment(Parser *parser) {
    EXPLAIN(parser, check_annotated_sequence);
    EXPLAIN(parser, check_annotated_items);
    EXPLAIN(parser, check_annotated_expression);
    EXPLAIN(parser, check_assigned_targets);
    EXPLAIN(parser, check_augmented_target);
}

void mistake_in_delete_target(Parser *parser) {
    refuse_if_not_target(parser, parse_star_expressions(parser), CONTEXT_Del);
}

/* Read as an expression, what follows `for` takes in the `in` and the iterable too. */
static void check_loop_target(Parser *parser, Node *node) {
    if (node->kind == NODE_Tuple || node->kind == NODE_List) {
        FOR_EACH (item, node->Tuple.elts)
            check_loop_target(parser, *item);
    } else if (node->kind == NODE_Starred) {
        check_loop_target(parser, node->Starred.value);
    } else if (node->kind != NODE_Compare) {
        refuse_if_not_target(parser, node, CONTEXT_Store);
    } else if (node->Compare.ops.items[0] == OPERATOR_In) {
        check_loop_target(parser, node->Compare.left);
    }
}

void mistake_in_loop_target(Parser *parser) {
    Node *target = parse_star_expressions(parser);
    if (target)
        check_loop_target(parser, target);
}

static void check_missing_in(Parser *parser) {
    if (items_after(parser, parse_bitwise_or(parser), parse_bitwise_or).count && !sees(parser, TOKEN_IN))
        refuse_here(parser, "'in' expected after for-loop variables");
}

void mistake_in_clause_target(Parser *parser) {
    parser_start_remembering(parser);
    mistake_check(parser, parser->token, check_missing_in);
    EXPLAIN(parser, mistake_in_loop_target);
}

void mistake_in_with_target(Parser *parser) {
    Node *target = parse_expression(parser);
    if (sees_end_of_with_item(parser))
        refuse_if_not_target(parser, target, CONTEXT_Store);
}

/* ','.(rule ['as' star_target])+ */
static bool skip_with_items(Parser *parser, Rule *rule) {
    for (Node *item = rule(parser); item; item = optional_after(parser, TOKEN_COMMA, rule)) {
        optional_after(parser, TOKEN_AS, parse_star_target);
        if (!sees(parser, TOKEN_COMMA))
            return true;
    }
    return false;
}

/* The colon is missing. */
void mistake_in_with_items(Parser *parser) {
    const Token *start = parser->token;
    if (skip_with_items(parser, parse_expression) && sees(parser, TOKEN_NEWLINE))
        refuse_here(parser, "expected ':'");
    retreat(parser, start);
    if (!take(parser, TOKEN_LPAR) ||
        !(skip_with_items(parser, parse_expressions) || take(parser, TOKEN_COMMA)))
        return;
    if (take(parser, TOKEN_RPAR) && sees(parser, TOKEN_NEWLINE))
        refuse_here(parser, "expected ':'");
}

void mistake_in_pattern_target(Parser *parser) {
    if (sees_soft(parser, SOFT_UNDERSCORE))
        refuse_next(parser, "cannot use '_' as a target");
    Node *target = sees(parser, TOKEN_NAME) ? NULL : parse_expression(parser);
    if (target)
        refuse(parser, target->at, "invalid pattern target");
}

/* import a from b */
void mistake_in_import(Parser *parser) {
    const Token *start = parser->token++;
    do {
        if (!parse_dotted_name(parser))
            return;
    } while (take(parser, TOKEN_COMMA));
    if (take(parser, TOKEN_FROM) && parse_dotted_name(parser))
        refuse_onward(parser, start->at, "Did you mean to use 'from ... import ...' instead?");
}

/* ['as' NAME] */
static bool skip_handler_name(Parser *parser) {
    return !take(parser, TOKEN_AS) || take(parser, TOKEN_NAME);
}

void mistake_in_handler(Parser *parser) {
    parser->token++;
    bool has_star = take(parser, TOKEN_STAR);
    if (has_star && (sees(parser, TOKEN_NEWLINE) || sees(parser, TOKEN_COLON)))
        refuse_here(parser, "expected one or more exception types");
    if (sees(parser, TOKEN_NEWLINE))
        refuse_here(parser, "expected ':'");
    Node *first = parse_expression(parser);
    if (!first)
        return;
    if (take(parser, TOKEN_COMMA)) {
        if (parse_expressions(parser) && skip_handler_name(parser) && sees(parser, TOKEN_COLON))
            refuse_onward(parser, first->at, "multiple exception types must be parenthesized");
    } else if (skip_handler_name(parser) && sees(parser, TOKEN_NEWLINE)) {
        refuse_here(parser, "expected ':'");
    }
}

void mistake_mixed_handlers(Parser *parser, const Token *keyword, bool others_have_star) {
    retreat(parser, keyword + 1);
    bool has_star = take(parser, TOKEN_STAR);
    if (has_star == others_have_star)
        return;
    bool is_bare = !has_star && sees(parser, TOKEN_COLON);
    if (is_bare || (parse_expression(parser) && skip_handler_name(parser) && sees(parser, TOKEN_COLON)))
        refuse(parser, span_joining(keyword->at, keyword[has_star].at),
               "cannot have both 'except' and 'except*' on the same 'try'");
}

void mistake_in_function_type_comment(Parser *parser) {
    if (take(parser, TOKEN_TYPE_COMMENT) && take(parser, TOKEN_NEWLINE) && take(parser, TOKEN_TYPE_COMMENT) &&
        take(parser, TOKEN_NEWLINE) && sees(parser, TOKEN_INDENT))
        refuse_here(parser, "Cannot have two type comments on def");
}

void mistake_missing_block(Parser *parser, const Token *keyword) {
    int32_t line = keyword->at.line;
    if (parser->token[-2].type == TOKEN_TYPE_COMMENT)
        refuse_indentation(parser, "expected an indented block");
    if (keyword->type == TOKEN_DEF || keyword->type == TOKEN_CLASS)
        refuse_indentation(parser, "expected an indented block after %s definition on line %d",
                           keyword->type == TOKEN_DEF ? "function" : "class", line);
    Text word = spelling_of(parser, keyword);
    bool has_star = keyword->type == TOKEN_EXCEPT && keyword[1].type == TOKEN_STAR;
    refuse_indentation(parser, "expected an indented block after '%.*s%s' statement on line %d",
                       (int)word.length, word.bytes, has_star ? "*" : "", line);
}
