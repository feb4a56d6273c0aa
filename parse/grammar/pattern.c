/* The patterns of a `case`. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

static Rule parse_pattern;

/* A name that is followed by one of these is the start of something longer. */
static bool sees_name_continue(const Parser *parser) {
    return sees(parser, TOKEN_DOT) || sees(parser, TOKEN_LPAR) || sees(parser, TOKEN_EQUAL);
}

/* capture: !"_" NAME !('.' | '(' | '=') */
static const Name *parse_capture(Parser *parser) {
    const Name *name = sees_soft(parser, SOFT_UNDERSCORE) ? NULL : take_name(parser);
    return sees_name_continue(parser) ? NULL : name;
}

static bool is_imaginary(const Node *number) {
    return number->Constant.value->kind == CONSTANT_COMPLEX;
}

/* ['-' | '+'] NUMBER [('+' | '-') NUMBER]. The leading plus came with 3.15. */
static Node *parse_number(Parser *parser) {
    const Token *start = parser->token;
    bool is_signed = take(parser, TOKEN_MINUS) || (allows_version(parser, 15) && take(parser, TOKEN_PLUS));
    if (!sees(parser, TOKEN_NUMBER))
        return NULL;
    Node *number = parse_atom(parser), *left = number;
    if (is_signed)
        left = NEW_NODE(parser, UnaryOp, span_from(parser, start),
                        start->type == TOKEN_MINUS ? OPERATOR_USub : OPERATOR_UAdd, number);
    if (!sees(parser, TOKEN_PLUS) && !sees(parser, TOKEN_MINUS))
        return left;
    if (is_imaginary(number))
        refuse(parser, number->at, "real number required in complex literal");
    BinaryOperator operation = parser->token++->type == TOKEN_PLUS ? OPERATOR_Add : OPERATOR_Sub;
    if (!sees(parser, TOKEN_NUMBER))
        return NULL;
    Node *right = parse_atom(parser);
    if (!is_imaginary(right)) {
        parser->token--;
        refuse(parser, right->at, "imaginary number required in complex literal");
    }
    return NEW_NODE(parser, BinOp, span_from(parser, start), left, operation, right);
}

static bool sees_singleton(const Parser *parser) {
    return sees(parser, TOKEN_NONE) || sees(parser, TOKEN_TRUE) || sees(parser, TOKEN_FALSE);
}

/* literal: number | strings | 'None' | 'True' | 'False' */
static Node *parse_literal(Parser *parser) {
    return sees_string(parser) || sees_singleton(parser) ? parse_atom(parser) : parse_number(parser);
}

/* dotted: NAME ('.' NAME)* */
static Node *parse_dotted(Parser *parser) {
    const Token *start = parser->token;
    Node *node = NEW_NODE(parser, Name, start->at, take_name(parser), CONTEXT_Load);
    while (take(parser, TOKEN_DOT)) {
        const Name *name = take_name(parser);
        if (!name)
            return NULL;
        node = NEW_NODE(parser, Attribute, span_from(parser, start), node, name, CONTEXT_Load);
    }
    return node;
}

/* sequence_item: '*' ("_" | capture) | pattern */
static Node *parse_sequence_item(Parser *parser) {
    const Token *start = parser->token;
    if (!take(parser, TOKEN_STAR))
        return parse_pattern(parser);
    const Name *name = NULL;
    if (sees_soft(parser, SOFT_UNDERSCORE))
        parser->token++;
    else if (!(name = parse_capture(parser)))
        return NULL;
    return NEW_NODE(parser, MatchStar, span_from(parser, start), name);
}

/* '(' pattern ')' | '(' [sequence_item ',' [sequence_items]] ')' | '[' [sequence_items] ']' */
static Node *parse_sequence(Parser *parser) {
    const Token *opening = parser->token++;
    Node *first = optional(parser, parse_sequence_item);
    if (first && opening->type == TOKEN_LPAR && !sees(parser, TOKEN_COMMA))
        return first->kind != NODE_MatchStar && take(parser, TOKEN_RPAR) ? first : NULL;
    NodeList items = items_after(parser, first, parse_sequence_item);
    return take(parser, opening->type + 1)
               ? NEW_NODE(parser, MatchSequence, span_from(parser, opening), items)
               : NULL;
}

/* key: literal | NAME ('.' NAME)+ */
static Node *parse_key(Parser *parser) {
    Node *key = sees(parser, TOKEN_NAME) ? parse_dotted(parser) : parse_literal(parser);
    return key && key->kind != NODE_Name ? key : NULL;
}

/* '{' [','.(key ':' pattern)+] [',' '**' capture] [','] '}' */
static Node *parse_mapping(Parser *parser) {
    const Token *opening = parser->token++;
    NodeList keys = {0}, patterns = {0};
    const Name *rest = NULL;
    while (!rest && !sees(parser, TOKEN_RBRACE)) {
        if (take(parser, TOKEN_DOUBLESTAR)) {
            if (!(rest = parse_capture(parser)))
                return NULL;
        } else {
            Node *key = parse_key(parser);
            Node *pattern = key && take(parser, TOKEN_COLON) ? parse_pattern(parser) : NULL;
            if (!pattern)
                return NULL;
            append(parser, &keys, key);
            append(parser, &patterns, pattern);
        }
        if (!take(parser, TOKEN_COMMA))
            break;
    }
    return take(parser, TOKEN_RBRACE)
               ? NEW_NODE(parser, MatchMapping, span_from(parser, opening), keys, patterns, rest)
               : NULL;
}

static COLD void explain_late_positional(Parser *parser) {
    NodeList late = separated(parser, parse_pattern);
    if (late.count)
        refuse(parser, span_joining(late.items[0]->at, late.items[late.count - 1]->at),
               "positional patterns follow keyword patterns");
}

/* pattern | NAME '=' pattern */
static bool parse_class_argument(Parser *parser, Node *class) {
    NodeList *positional = &class->MatchClass.patterns, *keywords = &class->MatchClass.kwd_patterns;
    /* CPython reads the `_` of `C(a, _=1)` as a wildcard. */
    bool is_wildcard = sees_soft(parser, SOFT_UNDERSCORE) && positional->count && !keywords->count;
    bool is_keyword = sees_pair(parser, TOKEN_NAME, TOKEN_EQUAL) && !is_wildcard;
    if (is_keyword) {
        LIST_PUSH(parser->arena, &class->MatchClass.kwd_attrs, take_name(parser));
        parser->token++;
    } else if (keywords->count) {
        EXPLAIN(parser, explain_late_positional);
        take(parser, TOKEN_NAME);
        return false;
    }
    Node *pattern = parse_pattern(parser);
    if (pattern)
        append(parser, is_keyword ? keywords : positional, pattern);
    return pattern;
}

/* '(' [','.class_argument+ [',']] ')', after the class's name. */
static Node *finish_class(Parser *parser, const Token *start, Node *name) {
    Node *class = NEW_NODE(parser, MatchClass, NO_SPAN, .cls = name);
    parser->token++;
    while (!sees(parser, TOKEN_RPAR)) {
        if (!parse_class_argument(parser, class))
            return NULL;
        if (!take(parser, TOKEN_COMMA))
            break;
    }
    if (!take(parser, TOKEN_RPAR))
        return NULL;
    class->at = span_from(parser, start);
    return class;
}

/* "_" | capture | dotted | class */
static Node *parse_named(Parser *parser) {
    const Token *start = parser->token;
    if (sees_soft(parser, SOFT_UNDERSCORE))
        return node_new(parser->arena, NODE_MatchAs, parser->token++->at);
    Node *name = parse_dotted(parser);
    if (!name || sees(parser, TOKEN_EQUAL))
        return NULL;
    if (sees(parser, TOKEN_LPAR))
        return finish_class(parser, start, name);
    if (name->kind == NODE_Name)
        return NEW_NODE(parser, MatchAs, name->at, NULL, name->Name.id);
    return NEW_NODE(parser, MatchValue, name->at, name);
}

/* closed: named | sequence | mapping | literal */
static Node *parse_closed(Parser *parser) {
    if (sees(parser, TOKEN_NAME))
        return parse_named(parser);
    if (sees(parser, TOKEN_LPAR) || sees(parser, TOKEN_LSQB))
        return parse_sequence(parser);
    if (sees(parser, TOKEN_LBRACE))
        return parse_mapping(parser);
    bool is_singleton = sees_singleton(parser);
    Node *literal = parse_literal(parser);
    if (!literal)
        return NULL;
    return is_singleton ? NEW_NODE(parser, MatchSingleton, literal->at, literal->Constant.value)
                        : NEW_NODE(parser, MatchValue, literal->at, literal);
}

/* pattern: '|'.closed+ ['as' capture] */
static Node *parse_pattern(Parser *parser) {
    const Token *start = parser->token;
    Node *pattern = parse_closed(parser);
    if (pattern && sees(parser, TOKEN_VBAR)) {
        NodeList choices = {0};
        for (Node *choice = pattern; choice; choice = optional_after(parser, TOKEN_VBAR, parse_closed))
            append(parser, &choices, choice);
        pattern = NEW_NODE(parser, MatchOr, span_from(parser, start), choices);
    }
    if (!pattern || !take(parser, TOKEN_AS))
        return pattern;
    EXPLAIN(parser, mistake_in_pattern_target);
    const Name *name = parse_capture(parser);
    return name ? NEW_NODE(parser, MatchAs, span_from(parser, start), pattern, name) : NULL;
}

/* patterns: sequence_item ',' [sequence_items] | pattern */
Node *parse_case_pattern(Parser *parser) {
    const Token *start = parser->token;
    Node *first = parse_sequence_item(parser);
    if (first && sees(parser, TOKEN_COMMA))
        return NEW_NODE(parser, MatchSequence, span_from(parser, start),
                        items_after(parser, first, parse_sequence_item));
    return first && first->kind != NODE_MatchStar ? first : NULL;
}
