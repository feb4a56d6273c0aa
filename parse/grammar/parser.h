/* What the parser's files share.
 *
 * There is one function for each rule of the grammar. It returns NULL or false if the rule does not match,
 * and leaves the cursor on the token that it could not take. As in CPython's PEG, a rule matches as much as
 * it can: given `a + )`, an expression is `a`. Valid code is read twice only in the head of a `with` or
 * `match`.
 *
 * A few mistakes, such as a dictionary's key without a value, are refused at once. Otherwise a file that does
 * not match is parsed again with `explains` set. The rules then call the checks in mistakes/, the first of
 * which to recognise its mistake ends the parse. If none does, the error is "invalid syntax" at the furthest
 * token that the first pass looked at. */
#pragma once

#include "parse/parse.h"
#include "tokenize/tokenize.h"

#include <setjmp.h>

typedef struct Recollection Recollection;

typedef struct {
    const Token *token; /* the cursor, which never passes the last token */
    Arena *arena;
    Unit *unit;
    const ParserTokens *tokens;
    const Token *furthest;    /* the furthest place from which the cursor has gone back */
    const Token *last_warned; /* a string that is read twice warns once */
    const Token *line_start;
    int32_t depth;                    /* of the rules that can nest without brackets */
    bool may_be_too_deep;             /* the tree's height must be measured */
    bool spells_not_equal_as_diamond; /* from __future__ import barry_as_FLUFL */
    bool explains;                    /* the checks are on */
    bool reads_after_name;            /* see check_former_statement */
    Recollection *memory;             /* NULL while no mistake has been met */
    jmp_buf escape;                   /* where a refusal lands */
} Parser;

typedef Node *Rule(Parser *parser);

/* The cursor. */

static inline bool sees(const Parser *parser, TokenType type) {
    return parser->token->type == type;
}

static inline bool sees_pair(const Parser *parser, TokenType first, TokenType second) {
    return parser->token[0].type == first && parser->token[1].type == second;
}

static inline bool sees_soft(const Parser *parser, SoftKeyword keyword) {
    return sees(parser, TOKEN_NAME) && parser->token->soft == keyword;
}

static inline bool token_starts_string(const Token *token) {
    return token->type == TOKEN_STRING || token->type == TOKEN_FSTRING_START ||
           token->type == TOKEN_TSTRING_START;
}

static inline bool sees_string(const Parser *parser) {
    return token_starts_string(parser->token);
}

static inline bool sees_template_text(const Parser *parser) {
    return sees(parser, TOKEN_FSTRING_MIDDLE) || sees(parser, TOKEN_TSTRING_MIDDLE);
}

static inline bool take(Parser *parser, TokenType type) {
    if (!sees(parser, type))
        return false;
    parser->token++;
    return true;
}

static inline const Token *last_looked_at(const Parser *parser) {
    return MAX(parser->furthest, parser->token);
}

static inline void retreat(Parser *parser, const Token *mark) {
    parser->furthest = last_looked_at(parser);
    parser->token = mark;
}

/* [rule] */
static inline Node *optional(Parser *parser, Rule *rule) {
    const Token *mark = parser->token;
    Node *node = rule(parser);
    if (!node)
        retreat(parser, mark);
    return node;
}

/* [introducer rule] */
static inline Node *optional_after(Parser *parser, TokenType introducer, Rule *rule) {
    const Token *mark = parser->token;
    if (!take(parser, introducer))
        return NULL;
    Node *node = rule(parser);
    if (!node)
        retreat(parser, mark);
    return node;
}

/* Whether the syntax that came with Python 3.`minor` is taken. */
static inline bool allows_version(const Parser *parser, int minor) {
    return !parser->unit->options.python_minor || parser->unit->options.python_minor >= minor;
}

static inline Text spelling_of(const Parser *parser, const Token *token) {
    return token_text(&parser->tokens->list, token);
}

/* Only in mode exec does CPython end a last line that has no line end. */
static inline bool is_implied_newline(const Parser *parser, const Token *token) {
    return token->type == TOKEN_NEWLINE && !token->length && parser->unit->options.mode != MODE_EXEC;
}

/* Takes a NEWLINE. */
bool parser_end_line(Parser *parser);

COLD const Name *parser_normalized_name(Parser *parser, const Token *token);

/* NULL if the token is not a NAME. */
static inline const Name *take_name(Parser *parser) {
    const Token *token = parser->token;
    if (!take(parser, TOKEN_NAME))
        return NULL;
    return LIKELY(token->is_ascii) ? unit_name(parser->unit, spelling_of(parser, token))
                                   : parser_normalized_name(parser, token);
}

/* [TYPE_COMMENT] */
static inline const Name *take_type_comment(Parser *parser) {
    if (LIKELY(!sees(parser, TOKEN_TYPE_COMMENT)))
        return NULL;
    return unit_name(parser->unit, spelling_of(parser, parser->token++));
}

/* Making nodes. */

static inline Span span_joining(Span first, Span last) {
    return (Span){first.line, first.column, last.end_line, last.end_column};
}

/* From `start` through the last token taken. */
static inline Span span_from(const Parser *parser, const Token *start) {
    return span_joining(start->at, parser->token[-1].at);
}

/* False if the node is in parentheses that `token` opens. */
static inline bool node_starts_at(const Node *node, const Token *token) {
    return node->at.line == token->at.line && node->at.column == token->at.column;
}

/* NEW_NODE(parser, BinOp, span, left, op, right). The span is evaluated after the fields. */
#define NEW_NODE(parser, class, span, ...)                                                                   \
    ({                                                                                                       \
        __typeof__(((Node *)0)->class) fields_ = {__VA_ARGS__};                                              \
        Node *node_ = arena_allocate((parser)->arena, NODE_SIZE(class));                                     \
        node_->kind = NODE_##class;                                                                          \
        node_->at = (span);                                                                                  \
        node_->class = fields_;                                                                              \
        node_;                                                                                               \
    })

static inline void append(Parser *parser, NodeList *list, Node *node) {
    LIST_PUSH(parser->arena, list, node);
}

/* (',' rule)* */
static inline void append_after_commas(Parser *parser, NodeList *list, Rule *rule) {
    for (Node *item; (item = optional_after(parser, TOKEN_COMMA, rule));)
        append(parser, list, item);
}

/* ','.rule+, which is empty if it does not match. */
static inline NodeList separated(Parser *parser, Rule *rule) {
    NodeList list = {0};
    Node *first = optional(parser, rule);
    if (first) {
        append(parser, &list, first);
        append_after_commas(parser, &list, rule);
    }
    return list;
}

/* (',' rule)* [','], after the first item. */
static inline NodeList items_after(Parser *parser, Node *first, Rule *rule) {
    NodeList list = {0};
    for (Node *item = first; item; item = take(parser, TOKEN_COMMA) ? optional(parser, rule) : NULL)
        append(parser, &list, item);
    return list;
}

/* rule [(',' rule)* [',']], as a tuple if there is a comma. */
static inline Node *one_or_tuple(Parser *parser, Rule *rule, Context context) {
    const Token *start = parser->token;
    Node *first = rule(parser);
    if (!first || !sees(parser, TOKEN_COMMA))
        return first;
    return NEW_NODE(parser, Tuple, span_from(parser, start), items_after(parser, first, rule), context);
}

/* parser.c */

void parser_start(Parser *parser, Unit *unit);
/* Applies the mode's start rule from the first token. */
Rule parser_run_pass;

/* Applies a rule that can nest without end, and refuses the file if it goes too deep. */
Node *parser_descend(Parser *parser, Rule *rule);

typedef enum { RECALL_EXPRESSION, RECALL_PRIMARY, RECALL_COUNT } RecalledRule;

/* The checks read the same tokens many times. From this call on, expressions and primaries go through
 * parser_recall, which applies a rule once at each place, so that time stays linear. */
COLD void parser_start_remembering(Parser *parser);
COLD Node *parser_recall(Parser *parser, RecalledRule which, Rule *rule);

/* expression.c */

Rule parse_expression, parse_expressions, parse_fresh_expression, parse_named_expression,
    parse_star_expression, parse_star_expressions, parse_star_named_expression, parse_starred_expression,
    parse_yield, parse_yield_or_star_expressions, parse_disjunction, parse_inversion, parse_bitwise_or;

/* primary.c */

typedef struct {
    NodeList positional, keywords;
} Arguments;

Rule parse_primary;
/* Without a trailing comma. Returns false if there are none. */
bool parse_argument_list(Parser *parser, Arguments *arguments);
/* With their parentheses. */
bool parse_class_arguments(Parser *parser, Arguments *arguments);

/* atom.c */

Rule parse_atom;
/* Empty if there are none. */
NodeList parse_comprehension_clauses(Parser *parser);
/* After the element, through the closing parenthesis. */
Node *parse_generator(Parser *parser, const Token *opening, Node *element);

static inline bool sees_comprehension(const Parser *parser) {
    return sees(parser, TOKEN_FOR) || sees(parser, TOKEN_ASYNC);
}

/* target.c */

Rule parse_star_target, parse_star_targets, parse_delete_target;
/* Gives an expression the context, and returns NULL, or returns the part of it that cannot be a target. */
const Node *target_convert(Node *node, Context context);

/* parameter.c */

typedef struct {
    Node *name, *fallback;
} Parameter;

/* `closer` is ')' in a function and ':' in a lambda. */
Node *parse_parameters(Parser *parser, TokenType closer);
/* With its annotation. */
Node *parse_parameter_name(Parser *parser, TokenType closer);
typedef enum { WITHOUT_DEFAULT = 1, WITH_DEFAULT = 2, EITHER_WAY = 3 } DefaultRule;
/* With its default and comma. */
bool parse_parameter(Parser *parser, TokenType closer, DefaultRule rule, Parameter *parameter);
/* Takes a comma, or sees the closer. */
static inline bool ends_parameter(Parser *parser, TokenType closer) {
    return take(parser, TOKEN_COMMA) || sees(parser, closer);
}
/* Empty if there are none. */
NodeList parse_type_parameters(Parser *parser);

/* statement.c, import.c, compound.c, pattern.c */

/* Each appends to `body`. */
bool parse_statement(Parser *parser, NodeList *body);
bool parse_simple_statements(Parser *parser, NodeList *body);
Rule parse_import, parse_case_pattern;
/* NULL if there is none. */
const Name *parse_dotted_name(Parser *parser);

static inline bool sees_end_of_with_item(const Parser *parser) {
    return sees(parser, TOKEN_COMMA) || sees(parser, TOKEN_RPAR) || sees(parser, TOKEN_COLON);
}

/* The operator of a token such as `+=`. */
bool parse_sees_augmented_operator(const Parser *parser, BinaryOperator *operation);
