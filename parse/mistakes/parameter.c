/* Mistakes in the parameters of a function or a lambda. */
#include "parse/mistakes/mistake.h"

/* Returns the parameter's name, or NULL with the cursor unmoved. */
static Node *take_parameter(Parser *parser, TokenType closer, DefaultRule rule) {
    const Token *mark = parser->token;
    Parameter parameter;
    if (parse_parameter(parser, closer, rule, &parameter))
        return parameter.name;
    retreat(parser, mark);
    return NULL;
}

/* Returns whether there were any. */
static bool skip_parameters(Parser *parser, TokenType closer, DefaultRule rule) {
    const Token *start = parser->token;
    while (take_parameter(parser, closer, rule))
        continue;
    return parser->token != start;
}

static bool take_slash(Parser *parser, TokenType closer) {
    const Token *mark = parser->token;
    if (take(parser, TOKEN_SLASH) && ends_parameter(parser, closer))
        return true;
    retreat(parser, mark);
    return false;
}

typedef enum { NO_SLASH, SLASH_AFTER_PLAIN, SLASH_AFTER_DEFAULT } PositionalOnly;

/* Skips the positional-only parameters and their slash, if there are any. */
static PositionalOnly skip_positional_only(Parser *parser, TokenType closer) {
    const Token *start = parser->token;
    bool has_plain = skip_parameters(parser, closer, WITHOUT_DEFAULT);
    bool has_default = skip_parameters(parser, closer, WITH_DEFAULT);
    if ((has_plain || has_default) && take_slash(parser, closer))
        return has_default ? SLASH_AFTER_DEFAULT : SLASH_AFTER_PLAIN;
    retreat(parser, start);
    return NO_SLASH;
}

/* '*' (',' | parameter) parameter* */
static bool skip_keyword_only(Parser *parser, TokenType closer) {
    if (!take(parser, TOKEN_STAR) ||
        (!take(parser, TOKEN_COMMA) && !take_parameter(parser, closer, WITHOUT_DEFAULT)))
        return false;
    skip_parameters(parser, closer, EITHER_WAY);
    return true;
}

/* def f(/, a) and def f(a, /, b, /) */
static void check_slash_count(Parser *parser, TokenType closer) {
    if (sees_pair(parser, TOKEN_SLASH, TOKEN_COMMA))
        refuse_next(parser, "at least one argument must precede /");
    if (!skip_positional_only(parser, closer))
        return;
    skip_parameters(parser, closer, EITHER_WAY);
    if (sees(parser, TOKEN_SLASH))
        refuse_next(parser, "/ may appear only once");
}

/* def f(a=1, b) */
static void check_missing_default(Parser *parser, TokenType closer) {
    if (skip_positional_only(parser, closer) != SLASH_AFTER_DEFAULT) {
        skip_parameters(parser, closer, WITHOUT_DEFAULT);
        if (!skip_parameters(parser, closer, WITH_DEFAULT))
            return;
    }
    Node *plain = take_parameter(parser, closer, WITHOUT_DEFAULT);
    if (plain)
        refuse(parser, plain->at, "parameter without a default follows parameter with a default");
}

/* def f(a, (b, c)) */
static void check_parenthesized(Parser *parser, TokenType closer) {
    skip_parameters(parser, closer, WITHOUT_DEFAULT);
    const Token *opening = parser->token;
    if (!take(parser, TOKEN_LPAR) || !skip_parameters(parser, TOKEN_RPAR, WITHOUT_DEFAULT))
        return;
    take(parser, TOKEN_COMMA);
    if (sees(parser, TOKEN_RPAR))
        refuse(parser, span_joining(opening->at, parser->token->at), "%s parameters cannot be parenthesized",
               closer == TOKEN_RPAR ? "Function" : "Lambda expression");
}

/* def f(*a, /) */
static void check_late_slash(Parser *parser, TokenType closer) {
    skip_positional_only(parser, closer);
    skip_parameters(parser, closer, EITHER_WAY);
    if (skip_keyword_only(parser, closer) && sees(parser, TOKEN_SLASH))
        refuse_next(parser, "/ must be ahead of *");
}

/* A slash and a star with no comma between them. */
static void check_slash_before_star(Parser *parser, TokenType closer) {
    if (skip_parameters(parser, closer, EITHER_WAY) && take(parser, TOKEN_SLASH) && sees(parser, TOKEN_STAR))
        refuse_next(parser, "expected comma between / and *");
}

/* def f(*) */
static void check_bare_star(Parser *parser, TokenType closer) {
    const Token *star = parser->token++;
    bool has_comma = take(parser, TOKEN_COMMA);
    if (has_comma && sees(parser, TOKEN_TYPE_COMMENT) && closer == TOKEN_RPAR)
        refuse_here(parser, "bare * has associated type comment");
    if (!sees(parser, closer) && !(has_comma && sees(parser, TOKEN_DOUBLESTAR)))
        return;
    if (closer == TOKEN_RPAR)
        refuse(parser, star->at, "named arguments must follow bare *");
    refuse_here(parser, "named arguments must follow bare *");
}

/* def f(*a=1) and def f(**a=1) */
static void check_collector_default(Parser *parser, TokenType closer) {
    const char *kind = parser->token++->type == TOKEN_STAR ? "positional" : "keyword";
    if (parse_parameter_name(parser, closer) && sees(parser, TOKEN_EQUAL))
        refuse_next(parser, "var-%s argument cannot have default value", kind);
}

/* def f(*a, *b) */
static void check_second_star(Parser *parser, TokenType closer) {
    if (!skip_keyword_only(parser, closer))
        return;
    const Token *star = parser->token;
    if (take(parser, TOKEN_STAR) &&
        (sees(parser, TOKEN_COMMA) || take_parameter(parser, closer, WITHOUT_DEFAULT)))
        refuse(parser, star->at, "* argument may appear only once");
}

/* def f(**a, b) */
static void check_after_double_star(Parser *parser, TokenType closer) {
    parser->token++;
    if (!parse_parameter_name(parser, closer) || !take(parser, TOKEN_COMMA))
        return;
    Node *name = parse_parameter_name(parser, closer);
    if (name || sees(parser, TOKEN_STAR) || sees(parser, TOKEN_DOUBLESTAR) || sees(parser, TOKEN_SLASH))
        refuse(parser, name ? name->at : parser->token->at, "arguments cannot follow var-keyword argument");
}

typedef void ParameterCheck(Parser *parser, TokenType closer);

/* `checks` ends with NULL. */
static void run_checks(Parser *parser, TokenType closer, ParameterCheck *const *checks) {
    for (const Token *start = parser->token; *checks; checks++) {
        (*checks)(parser, closer);
        retreat(parser, start);
    }
}

void mistake_in_parameters(Parser *parser, TokenType closer) {
    run_checks(parser, closer,
               (ParameterCheck *[]){check_slash_count, check_missing_default, check_parenthesized,
                                    check_late_slash, check_slash_before_star, NULL});
}

void mistake_in_star_parameter(Parser *parser, TokenType closer) {
    run_checks(parser, closer,
               (ParameterCheck *[]){check_bare_star, check_collector_default, check_second_star, NULL});
}

void mistake_in_double_star_parameter(Parser *parser, TokenType closer) {
    run_checks(parser, closer, (ParameterCheck *[]){check_collector_default, check_after_double_star, NULL});
}
