/* The tokenizer. A TokenList holds what the `tokenize` module sees, comments and mistakes included, whether
 * it came from source or from a stream. The parser works on the stricter view that tokens_for_parser takes.
 */
#pragma once

#include "common/stage.h"

/* name, spelling. Operators are the types that have a spelling. */
#define TOKEN_TYPES(TOKEN)                                                                                   \
    TOKEN(ENDMARKER, "")                                                                                     \
    TOKEN(NAME, "")                                                                                          \
    TOKEN(NUMBER, "")                                                                                        \
    TOKEN(STRING, "")                                                                                        \
    TOKEN(NEWLINE, "")                                                                                       \
    TOKEN(INDENT, "")                                                                                        \
    TOKEN(DEDENT, "")                                                                                        \
    TOKEN(LPAR, "(")                                                                                         \
    TOKEN(RPAR, ")")                                                                                         \
    TOKEN(LSQB, "[")                                                                                         \
    TOKEN(RSQB, "]")                                                                                         \
    TOKEN(COLON, ":")                                                                                        \
    TOKEN(COMMA, ",")                                                                                        \
    TOKEN(SEMI, ";")                                                                                         \
    TOKEN(PLUS, "+")                                                                                         \
    TOKEN(MINUS, "-")                                                                                        \
    TOKEN(STAR, "*")                                                                                         \
    TOKEN(SLASH, "/")                                                                                        \
    TOKEN(VBAR, "|")                                                                                         \
    TOKEN(AMPER, "&")                                                                                        \
    TOKEN(LESS, "<")                                                                                         \
    TOKEN(GREATER, ">")                                                                                      \
    TOKEN(EQUAL, "=")                                                                                        \
    TOKEN(DOT, ".")                                                                                          \
    TOKEN(PERCENT, "%")                                                                                      \
    TOKEN(LBRACE, "{")                                                                                       \
    TOKEN(RBRACE, "}")                                                                                       \
    TOKEN(EQEQUAL, "==")                                                                                     \
    TOKEN(NOTEQUAL, "!=")                                                                                    \
    TOKEN(LESSEQUAL, "<=")                                                                                   \
    TOKEN(GREATEREQUAL, ">=")                                                                                \
    TOKEN(TILDE, "~")                                                                                        \
    TOKEN(CIRCUMFLEX, "^")                                                                                   \
    TOKEN(LEFTSHIFT, "<<")                                                                                   \
    TOKEN(RIGHTSHIFT, ">>")                                                                                  \
    TOKEN(DOUBLESTAR, "**")                                                                                  \
    TOKEN(PLUSEQUAL, "+=")                                                                                   \
    TOKEN(MINEQUAL, "-=")                                                                                    \
    TOKEN(STAREQUAL, "*=")                                                                                   \
    TOKEN(SLASHEQUAL, "/=")                                                                                  \
    TOKEN(PERCENTEQUAL, "%=")                                                                                \
    TOKEN(AMPEREQUAL, "&=")                                                                                  \
    TOKEN(VBAREQUAL, "|=")                                                                                   \
    TOKEN(CIRCUMFLEXEQUAL, "^=")                                                                             \
    TOKEN(LEFTSHIFTEQUAL, "<<=")                                                                             \
    TOKEN(RIGHTSHIFTEQUAL, ">>=")                                                                            \
    TOKEN(DOUBLESTAREQUAL, "**=")                                                                            \
    TOKEN(DOUBLESLASH, "//")                                                                                 \
    TOKEN(DOUBLESLASHEQUAL, "//=")                                                                           \
    TOKEN(AT, "@")                                                                                           \
    TOKEN(ATEQUAL, "@=")                                                                                     \
    TOKEN(RARROW, "->")                                                                                      \
    TOKEN(ELLIPSIS, "...")                                                                                   \
    TOKEN(COLONEQUAL, ":=")                                                                                  \
    TOKEN(EXCLAMATION, "!")                                                                                  \
    TOKEN(OP, "") /* `$`, `?` or a backquote */                                                              \
    TOKEN(TYPE_COMMENT, "")                                                                                  \
    TOKEN(FSTRING_START, "")                                                                                 \
    TOKEN(FSTRING_MIDDLE, "")                                                                                \
    TOKEN(FSTRING_END, "")                                                                                   \
    TOKEN(TSTRING_START, "")                                                                                 \
    TOKEN(TSTRING_MIDDLE, "")                                                                                \
    TOKEN(TSTRING_END, "")                                                                                   \
    TOKEN(COMMENT, "")                                                                                       \
    TOKEN(NL, "")                                                                                            \
    TOKEN(ERRORTOKEN, "")

#define KEYWORDS(KEYWORD)                                                                                    \
    KEYWORD(FALSE, "False")                                                                                  \
    KEYWORD(NONE, "None")                                                                                    \
    KEYWORD(TRUE, "True")                                                                                    \
    KEYWORD(AND, "and")                                                                                      \
    KEYWORD(AS, "as")                                                                                        \
    KEYWORD(ASSERT, "assert")                                                                                \
    KEYWORD(ASYNC, "async")                                                                                  \
    KEYWORD(AWAIT, "await")                                                                                  \
    KEYWORD(BREAK, "break")                                                                                  \
    KEYWORD(CLASS, "class")                                                                                  \
    KEYWORD(CONTINUE, "continue")                                                                            \
    KEYWORD(DEF, "def")                                                                                      \
    KEYWORD(DEL, "del")                                                                                      \
    KEYWORD(ELIF, "elif")                                                                                    \
    KEYWORD(ELSE, "else")                                                                                    \
    KEYWORD(EXCEPT, "except")                                                                                \
    KEYWORD(FINALLY, "finally")                                                                              \
    KEYWORD(FOR, "for")                                                                                      \
    KEYWORD(FROM, "from")                                                                                    \
    KEYWORD(GLOBAL, "global")                                                                                \
    KEYWORD(IF, "if")                                                                                        \
    KEYWORD(IMPORT, "import")                                                                                \
    KEYWORD(IN, "in")                                                                                        \
    KEYWORD(IS, "is")                                                                                        \
    KEYWORD(LAMBDA, "lambda")                                                                                \
    KEYWORD(NONLOCAL, "nonlocal")                                                                            \
    KEYWORD(NOT, "not")                                                                                      \
    KEYWORD(OR, "or")                                                                                        \
    KEYWORD(PASS, "pass")                                                                                    \
    KEYWORD(RAISE, "raise")                                                                                  \
    KEYWORD(RETURN, "return")                                                                                \
    KEYWORD(TRY, "try")                                                                                      \
    KEYWORD(WHILE, "while")                                                                                  \
    KEYWORD(WITH, "with")                                                                                    \
    KEYWORD(YIELD, "yield")

#define SOFT_KEYWORDS(KEYWORD)                                                                               \
    KEYWORD(UNDERSCORE, "_")                                                                                 \
    KEYWORD(CASE, "case")                                                                                    \
    KEYWORD(LAZY, "lazy")                                                                                    \
    KEYWORD(MATCH, "match")                                                                                  \
    KEYWORD(TYPE, "type")

/* Only the parser's view has keyword types; elsewhere a keyword is a TOKEN_NAME. */
typedef enum __attribute__((packed)) {
#define TOKEN(name, spelling) TOKEN_##name,
    TOKEN_TYPES(TOKEN) KEYWORDS(TOKEN)
#undef TOKEN
        TOKEN_TYPE_COUNT,
    TOKEN_FIRST_KEYWORD = TOKEN_FALSE,
} TokenType;

typedef enum __attribute__((packed)) {
    SOFT_NONE,
#define KEYWORD(name, spelling) SOFT_##name,
    SOFT_KEYWORDS(KEYWORD)
#undef KEYWORD
} SoftKeyword;

typedef struct {
    TokenType type;
    bool is_ascii;    /* for a TOKEN_NAME: it needs no normalisation */
    SoftKeyword soft; /* in the parser's view: the soft keyword that a TOKEN_NAME spells */
    uint8_t level;    /* in the parser's view: how many brackets are open after this token */
    uint32_t offset, length;
    Span at; /* columns in UTF-8 bytes */
} Token;

/* What kind of mistake stopped the tokenizer. It decides whether a parser's earlier error is kept. */
typedef enum { FAULT_IN_TOKEN, FAULT_IN_LAYOUT, FAULT_AT_END_OF_FILE } TokenFault;

typedef struct TokenList {
    Token *items; /* ends with TOKEN_ENDMARKER, unless there is an error */
    uint32_t count, capacity;
    Text text; /* the decoded source, with its own line ends, followed by a NUL */
    const char *encoding;
    const Diagnostic *error; /* what stopped the tokenizer, as compile() words it */
    TokenFault fault;
} TokenList;

static inline Text token_text(const TokenList *list, const Token *token) {
    return (Text){list->text.bytes + token->offset, token->length};
}

/* "LPAR" and "(". A type with no fixed spelling has "". */
Text token_type_name(TokenType type);
Text token_type_spelling(TokenType type);

/* Gives a TOKEN_NAME of the list its keyword's type, or marks it as a soft keyword, if it spells one. */
void token_recognize_keyword(const TokenList *list, Token *token);

/* Makes unit->tokens and unit->source from unit->raw_source. When it fails, unit->tokens still holds the
 * tokens before the error, and the parser should be run on them; it is NULL if the bytes cannot be decoded.
 */
bool tokenize_unit(Unit *unit);

extern const Stage tokenize_stage;

/* A comment `# type: ignore...`. */
typedef struct {
    int32_t line;
    Text tag;
} TypeIgnoreComment;

/* The tokens as CPython's parser meets them:
 * - There is no COMMENT or NL. With options.type_comments there are TYPE_COMMENTs, whose text is the type.
 * - Keywords have their own types. Names are valid identifiers, numbers are well formed and brackets match.
 * - INDENT, DEDENT and ENDMARKER have -1 for columns; CPython's cursor is then at offset + length.
 * - A NEWLINE starts at the comment before it.
 * - The text of an FSTRING_MIDDLE has one brace where the source doubles it. Strings keep CR and CRLF.
 * - The last token is TOKEN_ENDMARKER, or TOKEN_ERRORTOKEN at the first mistake. list.error is then what
 *   compile() raises when its parser asks for that token. */
typedef struct {
    TokenList list;
    LIST(TypeIgnoreComment) type_ignores;
    enum { ERROR_STANDS_BACK, ERROR_TAKES_OVER, ERROR_IN_BRACKET } error_rank; /* see tokens_later_error */
    Diagnostic unclosed_bracket;
} ParserTokens;

/* Takes the view of unit->tokens, and adds the tokenizer's warnings to the unit. */
const ParserTokens *tokens_for_parser(Unit *unit);

/* After a syntax error CPython tokenizes the rest of the file, and some mistakes found there replace the
 * parser's. Returns that replacement or NULL. `last` is the furthest token that the parser has looked at. */
const Diagnostic *tokens_later_error(const ParserTokens *tokens, const Token *last);

/* The source from the end of `before` to the start of `after`, without comments and with LF for line ends:
 * what `f"{x = }"` prints and what a t-string keeps of an expression. Both are tokens of the parser's view.
 */
Text tokens_source_between(Unit *unit, const Token *before, const Token *after);

/* The characters in the first `byte_column` bytes of a line. A column past the line's end counts on in ones.
 */
int32_t tokens_character_column(const TokenList *list, int32_t line, int32_t byte_column);

/* Without its line end. */
Text tokens_line(const TokenList *list, int32_t line);

/* The character that ends at `byte_column`. Counting takes time, so far into a line only the line is given.
 */
Span tokens_warning_place(const TokenList *list, int32_t line, int32_t byte_column);
