/* Syntax errors, worded and placed as CPython does.
 *
 * A mistake_ function is a check that runs in the second pass or, for a few, in both. It reads on from the
 * cursor with the grammar's own rules, and refuses the file if it finds the mistake that it knows. Where
 * several could fit, their order is part of CPython's behaviour. */
#pragma once

#include "parse/grammar/parser.h"

/* The refusals end the parse. The token at the cursor counts as looked at, and `at` is a span of the tree. */

#define REFUSAL _Noreturn COLD void

PRINTF_LIKE(3) REFUSAL refuse(Parser *parser, Span at, const char *format, ...);
/* At the furthest token looked at. */
PRINTF_LIKE(2) REFUSAL refuse_here(Parser *parser, const char *format, ...);
PRINTF_LIKE(2) REFUSAL refuse_indentation(Parser *parser, const char *format, ...);
/* At the cursor's own token. */
PRINTF_LIKE(2) REFUSAL refuse_next(Parser *parser, const char *format, ...);
/* From the start of `from` to the furthest token looked at. */
PRINTF_LIKE(3) REFUSAL refuse_onward(Parser *parser, Span from, const char *format, ...);
/* At the furthest token looked at, whatever the tokenizer finds after it. */
PRINTF_LIKE(3) REFUSAL refuse_finally(Parser *parser, const char *type, const char *format, ...);
/* For what CPython raises that is not a SyntaxError. */
REFUSAL refuse_without_place(Parser *parser, const char *message);
/* No check has found a mistake. `furthest` is as far as the first pass looked. */
REFUSAL refuse_unexplained(Parser *parser, const Token *furthest);

typedef void Check(Parser *parser);

/* Runs a check from `start`, and puts the cursor back. */
COLD void mistake_check(Parser *parser, const Token *start, Check *check);

#define EXPLAIN_FROM(parser, start, check)                                                                   \
    (UNLIKELY((parser)->explains) ? mistake_check((parser), (start), (check)) : (void)0)
#define EXPLAIN(parser, check) EXPLAIN_FROM(parser, (parser)->token, check)

/* expression.c */

/* "function call", "literal" and so on. */
COLD const char *mistake_describe(const Node *expression);
COLD Check mistake_in_expression, mistake_in_named_expression, mistake_in_starred_expression;
/* After the operator. */
COLD Check mistake_not_after_operator;
/* At the sign. */
COLD Check mistake_not_after_sign;
/* At the opening bracket. */
COLD Check mistake_in_brackets, mistake_in_comprehension;
/* At the colon. */
COLD Check mistake_in_dictionary_value;
_Noreturn COLD void mistake_key_without_value(Parser *parser, const Node *key);

typedef enum {
    AFTER_BRACE,
    AFTER_VALUE,
    AFTER_EQUAL,
    AFTER_EXCLAMATION,
    AFTER_CONVERSION,
    AFTER_SPECIFICATION,
} FieldPart;

/* A replacement field cannot go on with the token at the cursor. */
_Noreturn COLD void mistake_in_field(Parser *parser, char letter, FieldPart place);

/* version.c */

COLD void mistake_in_version(Parser *parser, Node *tree);

/* call.c */

COLD Check mistake_in_arguments, mistake_in_keyword_argument;

/* parameter.c. These put the cursor back themselves. */

COLD void mistake_in_parameters(Parser *parser, TokenType closer);
COLD void mistake_in_star_parameter(Parser *parser, TokenType closer);
COLD void mistake_in_double_star_parameter(Parser *parser, TokenType closer);

/* statement.c */

/* At the start of the statement or clause. */
COLD Check mistake_in_assignment, mistake_in_import, mistake_in_handler;
/* After `del`, `for`, `as` or `with`. */
COLD Check mistake_in_delete_target, mistake_in_loop_target, mistake_in_clause_target, mistake_in_with_target,
    mistake_in_pattern_target, mistake_in_with_items;
COLD Check mistake_in_function_type_comment;
/* `keyword` is an `except` whose heading does not match. */
COLD void mistake_mixed_handlers(Parser *parser, const Token *keyword, bool others_have_star);
_Noreturn COLD void mistake_missing_block(Parser *parser, const Token *keyword);
