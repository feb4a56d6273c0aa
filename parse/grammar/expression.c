/* Expressions, down to their primaries. All the infix operators but `**` are read by precedence climbing. */
#include "parse/grammar/parser.h"

#include "parse/mistakes/mistake.h"

typedef enum __attribute__((packed)) {
    NOT_AN_OPERATOR,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_TERM,
    PRECEDENCE_FACTOR,
} Precedence;

typedef struct {
    Precedence precedence;
    uint8_t operation; /* a BooleanOperator, Comparison or BinaryOperator, by the precedence */
} Infix;

static const Infix infixes[TOKEN_TYPE_COUNT] = {
    [TOKEN_OR] = {PRECEDENCE_OR, OPERATOR_Or},
    [TOKEN_AND] = {PRECEDENCE_AND, OPERATOR_And},
    [TOKEN_EQEQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_Eq},
    [TOKEN_NOTEQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_NotEq},
    [TOKEN_LESS] = {PRECEDENCE_COMPARISON, OPERATOR_Lt},
    [TOKEN_LESSEQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_LtE},
    [TOKEN_GREATER] = {PRECEDENCE_COMPARISON, OPERATOR_Gt},
    [TOKEN_GREATEREQUAL] = {PRECEDENCE_COMPARISON, OPERATOR_GtE},
    [TOKEN_IS] = {PRECEDENCE_COMPARISON, OPERATOR_Is},
    [TOKEN_IN] = {PRECEDENCE_COMPARISON, OPERATOR_In},
    [TOKEN_NOT] = {PRECEDENCE_COMPARISON, OPERATOR_NotIn},
    [TOKEN_VBAR] = {PRECEDENCE_BIT_OR, OPERATOR_BitOr},
    [TOKEN_CIRCUMFLEX] = {PRECEDENCE_BIT_XOR, OPERATOR_BitXor},
    [TOKEN_AMPER] = {PRECEDENCE_BIT_AND, OPERATOR_BitAnd},
    [TOKEN_LEFTSHIFT] = {PRECEDENCE_SHIFT, OPERATOR_LShift},
    [TOKEN_RIGHTSHIFT] = {PRECEDENCE_SHIFT, OPERATOR_RShift},
    [TOKEN_PLUS] = {PRECEDENCE_SUM, OPERATOR_Add},
    [TOKEN_MINUS] = {PRECEDENCE_SUM, OPERATOR_Sub},
    [TOKEN_STAR] = {PRECEDENCE_TERM, OPERATOR_Mult},
    [TOKEN_SLASH] = {PRECEDENCE_TERM, OPERATOR_Div},
    [TOKEN_DOUBLESLASH] = {PRECEDENCE_TERM, OPERATOR_FloorDiv},
    [TOKEN_PERCENT] = {PRECEDENCE_TERM, OPERATOR_Mod},
    [TOKEN_AT] = {PRECEDENCE_TERM, OPERATOR_MatMult},
};

static Node *parse_operation(Parser *parser, Precedence loosest);
static Rule parse_factor;

static Node *parse_nested_factor(Parser *parser) {
    return parser_descend(parser, parse_factor);
}

static Node *parse_nested_expression(Parser *parser) {
    return parser_descend(parser, parse_expression);
}

/* ('+' | '-' | '~') factor */
static Node *parse_signed(Parser *parser, UnaryOperator operation) {
    const Token *start = parser->token++;
    Node *operand = parse_nested_factor(parser);
    return operand ? NEW_NODE(parser, UnaryOp, span_from(parser, start), operation, operand) : NULL;
}

/* factor: ('+' | '-' | '~') factor | ['await'] primary ['**' factor] */
static Node *parse_factor(Parser *parser) {
    const Token *start = parser->token;
    if (start->type != TOKEN_NAME) {
        if (start->type == TOKEN_MINUS)
            return parse_signed(parser, OPERATOR_USub);
        if (start->type == TOKEN_PLUS)
            return parse_signed(parser, OPERATOR_UAdd);
        if (start->type == TOKEN_TILDE)
            return parse_signed(parser, OPERATOR_Invert);
    }
    bool is_awaited = take(parser, TOKEN_AWAIT);
    Node *base = parse_primary(parser);
    if (!base)
        return NULL;
    if (is_awaited)
        base = NEW_NODE(parser, Await, span_from(parser, start), base);
    Node *exponent = optional_after(parser, TOKEN_DOUBLESTAR, parse_nested_factor);
    return exponent ? NEW_NODE(parser, BinOp, span_from(parser, start), base, OPERATOR_Pow, exponent) : base;
}

/* 'not' inversion */
static Node *parse_negation(Parser *parser) {
    const Token *start = parser->token++;
    Node *operand = parser_descend(parser, parse_inversion);
    return operand ? NEW_NODE(parser, UnaryOp, span_from(parser, start), OPERATOR_Not, operand) : NULL;
}

/* The tokenizer sees `<>` as two tokens. */
static bool sees_diamond(const Parser *parser) {
    return sees_pair(parser, TOKEN_LESS, TOKEN_GREATER) &&
           parser->token[0].offset + 1 == parser->token[1].offset;
}

/* '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not' 'in' | 'is' ['not'] */
static bool take_comparison(Parser *parser, Comparison *comparison) {
    const Token *token = parser->token;
    if (infixes[token->type].precedence != PRECEDENCE_COMPARISON)
        return false;
    if (UNLIKELY(sees_diamond(parser))) {
        parser->token++;
        if (!parser->spells_not_equal_as_diamond && parser->explains)
            refuse(parser, span_joining(token[0].at, token[1].at),
                   "invalid syntax.  Maybe you meant '!=' instead of '<>'?");
        *comparison = OPERATOR_NotEq;
        return parser->spells_not_equal_as_diamond && take(parser, TOKEN_GREATER);
    }
    if (UNLIKELY(parser->spells_not_equal_as_diamond) && token->type == TOKEN_NOTEQUAL)
        refuse_here(parser, "with Barry as BDFL, use '<>' instead of '!='");
    parser->token++;
    bool is_negated = token->type == TOKEN_IS && take(parser, TOKEN_NOT);
    *comparison = is_negated ? OPERATOR_IsNot : infixes[token->type].operation;
    return token->type != TOKEN_NOT || take(parser, TOKEN_IN);
}

/* Each of the next three extends `left`, which begins at `start`, or returns NULL. */

/* (comparison_operator bitwise_or)+ */
static Node *extend_comparison(Parser *parser, const Token *start, Node *left) {
    ComparisonList comparisons = {0};
    NodeList operands = {0};
    for (;;) {
        const Token *mark = parser->token;
        Comparison comparison;
        Node *operand = take_comparison(parser, &comparison) ? parse_bitwise_or(parser) : NULL;
        if (!operand) {
            retreat(parser, mark);
            break;
        }
        LIST_PUSH(parser->arena, &comparisons, comparison);
        append(parser, &operands, operand);
    }
    return operands.count ? NEW_NODE(parser, Compare, span_from(parser, start), left, comparisons, operands)
                          : NULL;
}

static Node *parse_conjunction(Parser *parser) {
    return parse_operation(parser, PRECEDENCE_AND);
}

/* ('or' conjunction)+ | ('and' inversion)+ */
static Node *extend_boolean(Parser *parser, const Token *start, Node *left) {
    TokenType word = parser->token->type;
    Rule *rule = word == TOKEN_OR ? parse_conjunction : parse_inversion;
    NodeList values = {0};
    for (Node *value = left; value; value = optional_after(parser, word, rule))
        append(parser, &values, value);
    return values.count > 1
               ? NEW_NODE(parser, BoolOp, span_from(parser, start), infixes[word].operation, values)
               : NULL;
}

/* binary_operator operation */
static Node *extend_binary(Parser *parser, const Token *start, Node *left) {
    Infix infix = infixes[parser->token++->type];
    Node *right = parse_operation(parser, infix.precedence + 1);
    return right ? NEW_NODE(parser, BinOp, span_from(parser, start), left, infix.operation, right) : NULL;
}

/* Applies the operators from `loosest` to `tightest`. A tighter one can only be met if a rule below has
 * already failed to read what follows it. */
static NEVER_INLINE Node *climb(Parser *parser, const Token *start, Node *left, Precedence loosest,
                                Precedence tightest) {
    for (;;) {
        const Token *mark = parser->token;
        Precedence precedence = infixes[mark->type].precedence;
        if (precedence < loosest || precedence > tightest)
            return left;
        Node *extended = precedence > PRECEDENCE_COMPARISON    ? extend_binary(parser, start, left)
                         : precedence == PRECEDENCE_COMPARISON ? extend_comparison(parser, start, left)
                                                               : extend_boolean(parser, start, left);
        if (!extended) {
            if (precedence >= PRECEDENCE_SUM && loosest <= PRECEDENCE_SHIFT)
                EXPLAIN_FROM(parser, mark + 1, mistake_not_after_operator);
            retreat(parser, mark);
            return left;
        }
        left = extended;
        tightest = precedence - (precedence <= PRECEDENCE_COMPARISON);
        if (precedence == PRECEDENCE_SUM && loosest <= PRECEDENCE_SHIFT &&
            infixes[parser->token->type].precedence == PRECEDENCE_TERM)
            EXPLAIN_FROM(parser, parser->token + 1, mistake_not_after_operator);
    }
}

/* An operand, and the operators after it that bind at least as tightly as `loosest`. */
static Node *parse_operation(Parser *parser, Precedence loosest) {
    const Token *start = parser->token;
    bool is_negation = start->type == TOKEN_NOT && loosest <= PRECEDENCE_NOT;
    Node *left = is_negation ? parse_negation(parser) : parse_factor(parser);
    if (!left && loosest <= PRECEDENCE_TERM)
        EXPLAIN_FROM(parser, start, mistake_not_after_sign);
    if (!left || infixes[parser->token->type].precedence < loosest)
        return left;
    return climb(parser, start, left, loosest, is_negation ? PRECEDENCE_NOT : PRECEDENCE_TERM);
}

Node *parse_bitwise_or(Parser *parser) {
    return parse_operation(parser, PRECEDENCE_BIT_OR);
}

Node *parse_inversion(Parser *parser) {
    return parse_operation(parser, PRECEDENCE_NOT);
}

Node *parse_disjunction(Parser *parser) {
    return parse_operation(parser, PRECEDENCE_OR);
}

/* 'lambda' parameters ':' expression */
static Node *parse_lambda(Parser *parser) {
    const Token *start = parser->token++;
    Node *parameters = parse_parameters(parser, TOKEN_COLON);
    if (!parameters || !take(parser, TOKEN_COLON))
        return NULL;
    if (parser->explains && sees_template_text(parser))
        refuse(parser, span_from(parser, start),
               "%c-string: lambda expressions are not allowed without parentheses",
               sees(parser, TOKEN_FSTRING_MIDDLE) ? 'f' : 't');
    Node *body = parse_expression(parser);
    return body ? NEW_NODE(parser, Lambda, span_from(parser, start), parameters, body) : NULL;
}

/* ['if' disjunction 'else' expression] */
static NEVER_INLINE Node *extend_conditional(Parser *parser, const Token *start, Node *body) {
    const Token *mark = parser->token++;
    Node *test = parse_disjunction(parser);
    Node *otherwise = test && take(parser, TOKEN_ELSE) ? parse_nested_expression(parser) : NULL;
    if (otherwise)
        return NEW_NODE(parser, IfExp, span_from(parser, start), test, body, otherwise);
    retreat(parser, mark);
    return body;
}

/* expression: disjunction ['if' disjunction 'else' expression] | lambda */
Node *parse_fresh_expression(Parser *parser) {
    const Token *start = parser->token;
    if (start->type == TOKEN_LAMBDA)
        return parser_descend(parser, parse_lambda);
    Node *node = parse_disjunction(parser);
    return node && sees(parser, TOKEN_IF) ? extend_conditional(parser, start, node) : node;
}

static COLD Node *parse_explained_expression(Parser *parser) {
    EXPLAIN(parser, mistake_in_expression);
    return parse_fresh_expression(parser);
}

Node *parse_expression(Parser *parser) {
    if (UNLIKELY(parser->memory))
        return parser_recall(parser, RECALL_EXPRESSION, parse_explained_expression);
    return parse_fresh_expression(parser);
}

/* expressions: ','.expression+ [','] */
Node *parse_expressions(Parser *parser) {
    return one_or_tuple(parser, parse_expression, CONTEXT_Load);
}

/* named_expression: NAME ':=' expression | expression !':=' */
Node *parse_named_expression(Parser *parser) {
    const Token *start = parser->token;
    if (UNLIKELY(sees_pair(parser, TOKEN_NAME, TOKEN_COLONEQUAL))) {
        Node *target = NEW_NODE(parser, Name, start->at, take_name(parser), CONTEXT_Store);
        parser->token++;
        Node *value = parse_expression(parser);
        return value ? NEW_NODE(parser, NamedExpr, span_from(parser, start), target, value) : NULL;
    }
    EXPLAIN(parser, mistake_in_named_expression);
    Node *node = parse_expression(parser);
    return sees(parser, TOKEN_COLONEQUAL) ? NULL : node;
}

/* '*' rule */
static Node *parse_starred(Parser *parser, Rule *rule) {
    const Token *start = parser->token++;
    Node *value = rule(parser);
    return value ? NEW_NODE(parser, Starred, span_from(parser, start), value, CONTEXT_Load) : NULL;
}

/* starred_expression: '*' expression */
Node *parse_starred_expression(Parser *parser) {
    if (!sees(parser, TOKEN_STAR))
        return NULL;
    EXPLAIN(parser, mistake_in_starred_expression);
    Node *starred = parse_starred(parser, parse_expression);
    if (!starred)
        refuse_here(parser, "Invalid star expression");
    return starred;
}

/* star_named_expression: '*' bitwise_or | named_expression */
Node *parse_star_named_expression(Parser *parser) {
    return sees(parser, TOKEN_STAR) ? parse_starred(parser, parse_bitwise_or)
                                    : parse_named_expression(parser);
}

/* star_expression: '*' bitwise_or | expression */
Node *parse_star_expression(Parser *parser) {
    return sees(parser, TOKEN_STAR) ? parse_starred(parser, parse_bitwise_or) : parse_expression(parser);
}

/* star_expressions: ','.star_expression+ [','] */
Node *parse_star_expressions(Parser *parser) {
    return one_or_tuple(parser, parse_star_expression, CONTEXT_Load);
}

/* yield: 'yield' 'from' expression | 'yield' [star_expressions] */
Node *parse_yield(Parser *parser) {
    const Token *start = parser->token++;
    Node *source = optional_after(parser, TOKEN_FROM, parse_expression);
    if (source)
        return NEW_NODE(parser, YieldFrom, span_from(parser, start), source);
    return NEW_NODE(parser, Yield, span_from(parser, start), optional(parser, parse_star_expressions));
}

Node *parse_yield_or_star_expressions(Parser *parser) {
    return sees(parser, TOKEN_YIELD) ? parse_yield(parser) : parse_star_expressions(parser);
}
