/* The state that the lexer's files share.
 *
 * The lexer reads a text in which every line ends with LF or CRLF and a NUL follows the last, so its loops
 * need no bounds checks. Each lex_ function takes a cursor and returns the one after what it read, or NULL
 * once it has recorded an error. */
#pragma once

#include "common/simd.h"
#include "tokenize/lines.h"

/* CPython's limits. */
enum { MAX_BRACKETS = 200, MAX_TEMPLATES = 150, MAX_FIELD_NESTING = 3 };

typedef struct {
    char quote;
    uint8_t size; /* 1 or 3 */
} Quote;

/* An f-string or t-string that is open. */
typedef struct {
    char letter; /* 'f' or 't' */
    Quote quote;
    bool is_raw;
    bool in_format_spec;
    int32_t brackets; /* open within it, of any shape */
    int32_t fields;   /* replacement fields open within it; they are its outermost brackets */
    int32_t line;
    const char *start;
} Template;

typedef struct {
    Unit *unit;
    TokenList *list;
    const char *text, *end;
    bool stops_at_null; /* `end` is the start of a line that holds a NUL */
    bool is_cut_short;  /* for that reason, or because more lines are to come */
    bool has_template_strings;

    int32_t line;
    const char *line_start;
    /* The start of the lines that CPython holds at once, from which some errors count their columns. The
     * `tokenize` module also holds on to them throughout a template. */
    const char *chunk_start, *module_chunk_start;
    bool line_is_blank;
    int32_t level; /* open brackets */

    int32_t indent_count;
    Indentation *indents;
    Template *template; /* the innermost, or NULL */
    Template *templates;
} Lexer;

/* Fills the list from its text. On an error it fails the unit as the `tokenize` module would. */
bool lexer_run(Unit *unit, TokenList *list);

/* Whether the text is one token of the type. It completes the token. */
bool lexer_confirm_token(Unit *unit, Token *token, Text text);

enum { BYTE_NAME = 1, BYTE_DIGIT = 2, BYTE_HEX_DIGIT = 4, BYTE_BLANK = 8 };
extern const uint8_t lexer_byte_classes[256];

static inline bool byte_is(char byte, int classes) {
    return lexer_byte_classes[(uint8_t)byte] & classes;
}

/* A byte of the source as the lexer must see it: a lone CR is an LF. */
static inline char lexer_byte_at(Text source, size_t offset) {
    bool is_lone =
        source.bytes[offset] == '\r' && (offset + 1 == source.length || source.bytes[offset + 1] != '\n');
    return is_lone ? '\n' : source.bytes[offset];
}

/* The next bytes. Those after the text's NUL mean nothing. */
static ALWAYS_INLINE Simd lexer_load(const Lexer *lexer, const char *cursor) {
    return simd_load_short(cursor, MIN(lexer->end + 1 - cursor, SIMD_SIZE));
}

/* How many of the bytes, from the first on, can be part of a name. */
static ALWAYS_INLINE unsigned lexer_name_run(Simd bytes) {
    return simd_first(~(simd_between(bytes | 0x20, 'a', 'z') | simd_between(bytes, '0', '9') |
                        (bytes == '_') | (bytes < 0)));
}

/* For the tokens after `cursor`. */
COLD void lexer_make_room(Lexer *lexer, const char *cursor);

/* Adds a token that lies within the current line. */
static inline Token *lexer_add(Lexer *lexer, TokenType type, const char *start, const char *end) {
    TokenList *list = lexer->list;
    if (UNLIKELY(list->count == list->capacity))
        lexer_make_room(lexer, start);
    Token *token = &list->items[list->count++];
    *token = (Token){.type = type,
                     .offset = start - lexer->text,
                     .length = end - start,
                     .at = {lexer->line, start - lexer->line_start, lexer->line, end - lexer->line_start}};
    return token;
}

/* `cursor` is just after a line's end. */
static inline void lexer_next_line(Lexer *lexer, const char *cursor) {
    lexer->line++;
    lexer->line_start = cursor;
}

/* `start` is at the prefix and `cursor` at the first quote. */
const char *lex_string(Lexer *lexer, const char *start, const char *cursor);
/* The same, but of a template it reads only the start. */
const char *lex_string_opening(Lexer *lexer, const char *start, const char *cursor);
/* Whether the name makes one token with a quote that follows it. */
bool lexer_is_string_prefix(const Lexer *lexer, Text name);
/* The literal text of the innermost template, up to a replacement field or through its end. */
const char *lex_template_text(Lexer *lexer, const char *cursor);
const char *lex_number(Lexer *lexer, const char *start);
int lexer_number_base(const char *start);
const char *lexer_base_name(int base);

/* The errors. All return NULL. */

/* A mistake in a token of the given line, whose last byte read is just before `cursor`. */
PRINTF_LIKE(4)
COLD const char *lexer_fail(Lexer *lexer, int32_t line, const char *cursor, const char *format, ...);
typedef enum { BAD_DEDENT, BAD_TABS, TOO_MANY_INDENTS } IndentationFault;
COLD const char *lexer_fail_indentation(Lexer *lexer, IndentationFault fault);
/* Something other than a line end is at `cursor`, after a backslash. */
COLD const char *lexer_fail_continuation(Lexer *lexer, const char *cursor);
/* The text ends inside brackets or after a backslash, or it is cut short. That is no error if more is
 * to come. */
COLD const char *lexer_fail_at_end(Lexer *lexer);
