/* _tokenize: the tokenizer as an iterator. It calls `readline` only when it has no token left to give, since
 * programs such as style checkers count on that. */
#include "compile/compile.h"
#include "tokenize/columns.h"
#include "tokenize/lines.h"
#include "vm/load/code.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value readline; /* ABSENT once the source has ended */
    Value encoding; /* or ABSENT, if lines are strs */
    Value ready;    /* a list of the tokens that have been made, from `next` on */
    Value error;    /* to be raised after them */
    ptrdiff_t next;
    bool has_extra_tokens; /* the `tokenize` module's tokens, and not the parser's */

    Buffer lines;   /* that have been read and not finished */
    uint32_t given; /* how many of their tokens were made ready before */
    size_t tried;   /* their length then */
    LinePlace place;
    Unit unit;
} Tokenizer;

/* The number that the `token` module has for it. */
static int64_t token_number(TokenType type, bool is_exact) {
    enum { FSTRING_START = 59, COMMENT = 62 };
    if (type >= TOKEN_FIRST_KEYWORD)
        return TOKEN_NAME;
    if (type >= TOKEN_COMMENT)
        return COMMENT + type - TOKEN_COMMENT;
    if (type >= TOKEN_FSTRING_START)
        return FSTRING_START + type - TOKEN_FSTRING_START;
    return !is_exact && token_type_spelling(type).length ? TOKEN_OP : type;
}

/* The whole lines that hold a token. The tokens at the end of the file have none. */
static Text lines_of(const TokenList *list, const Token *token, Text previous) {
    if (token->offset == list->text.length && (token->type == TOKEN_DEDENT || token->type == TOKEN_ENDMARKER))
        return TEXT("");
    const char *text = list->text.bytes, *start = text + token->offset, *end = text + list->text.length;
    if (previous.length && start - MAX(token->at.column, 0) == previous.bytes &&
        token->at.line == token->at.end_line)
        return previous;
    const char *last = start + (token->type == TOKEN_NEWLINE || token->type == TOKEN_NL ? 0 : token->length);
    const char *before = memrchr(text, '\n', start - text), *after = memchr(last, '\n', end - last);
    start = before ? before + 1 : text;
    return (Text){start, (after ? after + 1 : end) - start};
}

static Value token_value(const Tokenizer *self, const TokenList *list, const Token *token, Span at,
                         Value line) {
    Text text = token_text(list, token);
    if (!self->has_extra_tokens && token->at.column < 0) {
        text = TEXT("");
        at = token->at;
    } else if (!self->has_extra_tokens && token->type == TOKEN_NEWLINE) { /* it holds the comment before it */
        size_t length = token->at.end_column - 1 - token->at.column;
        text = (Text){text.bytes - length, length};
        at.column = --at.end_column - utf8_count(text);
    }
    return TUPLE_TAKING(small_int(token_number(token->type, !self->has_extra_tokens)), str_from_text(text),
                        tuple_pair_taking(small_int(at.line), small_int(at.column)),
                        tuple_pair_taking(small_int(at.end_line), small_int(at.end_column)), retain(line));
}

static void make_ready(Tokenizer *self, const TokenList *list) {
    Columns columns = columns_start(list);
    Text shown = {0};
    OWNED Value line = retain(empty_str);
    for (; self->given < list->count && list->items[self->given].type != TOKEN_ERRORTOKEN; self->given++) {
        const Token *token = &list->items[self->given];
        Text lines = lines_of(list, token, shown);
        if (lines.bytes != shown.bytes || lines.length != shown.length)
            replace_taking(&line, str_from_text(lines));
        shown = token->at.line == token->at.end_line ? lines : (Text){0};
        list_append_taking(
            self->ready, token_value(self, list, token, columns_in_characters(&columns, list, token), line));
    }
}

/* Keeps the unit's error for when the tokens before it have been given. */
static void defer_error(Tokenizer *self, const TokenList *list) {
    Text text = list->text;
    text.length -= text.length && text.bytes[text.length - 1] == '\n';
    const char *before = memrchr(text.bytes, '\n', text.length),
               *last_line = before ? before + 1 : text.bytes;
    OWNED Value quoted = str_from_text((Text){last_line, text.bytes + text.length - last_line});
    Diagnostic error = *self->unit.error;
    if (list->fault == FAULT_IN_TOKEN)
        error.message = list->error->message; /* tokenize.py does its own rewording */
    Unit failed = {.file = "<string>", .error = &error};
    code_raise_diagnostics(&failed);
    replace_taking(&self->error, error_take());
    if (!attribute_set(self->error, NAME("text"), quoted))
        error_clear();
    replace_taking(&self->readline, ABSENT);
}

static void tokenize_pending(Tokenizer *self) {
    Unit *unit = &self->unit;
    unit_reset(unit);
    TokenList list = {.text = arena_copy_text(&unit->arena, buffer_text(&self->lines))};
    LinesResult result = lines_tokenize(unit, &list, &self->place, !self->readline);
    if (!self->has_extra_tokens) {
        unit->tokens = &list;
        list = tokens_for_parser(unit)->list;
        unit->error = list.error;
    }
    make_ready(self, &list);
    if (unit->error)
        defer_error(self, &list);
    if (result == LINES_DONE)
        self->lines.length = self->given = 0;
    self->tried = self->lines.length;
}

static Value read_line(Tokenizer *self) {
    OWNED Value readline = retain(self->readline);
    OWNED Value line = call_value(readline, NO_ARGUMENTS);
    if (line == RAISED)
        return error_catch(&StopIteration) ? retain(empty_str) : RAISED;
    if (self->encoding)
        return is_bytes(line) ? str_decode(bytes_text(line), str_chars(self->encoding), "replace")
                              : raise_error(&TypeError, "readline() returned a non-bytes object");
    if (!is_str(line))
        return raise_error(&TypeError, "readline() returned a non-string object");
    OWNED Value checked = str_is_ascii(AS(Str, line)) ? NONE : str_encode(line, NULL, NULL);
    return checked == RAISED ? RAISED : value_move(&line);
}

/* Unfinished lines are tokenized again with each new one. For a long string that would take quadratic time,
 * so from some size on they are left until they have grown by a quarter or may hold the string's end. */
static bool is_worth_a_try(const Tokenizer *self, Text line) {
    enum { SHORT = 4096 };
    return self->tried < SHORT || self->lines.length > self->tried + self->tried / 4 ||
           strstr(line.bytes, "\"\"\"") || strstr(line.bytes, "'''");
}

static bool read_more(Tokenizer *self) {
    OWNED Value line = read_line(self);
    if (line == RAISED || !self->readline)
        return line != RAISED;
    Text text = str_text(line);
    if (!text.length)
        replace_taking(&self->readline, ABSENT);
    else if (self->lines.length && self->lines.bytes[self->lines.length - 1] != '\n')
        buffer_append_byte(&self->lines, '\n');
    buffer_append(&self->lines, text);
    if (self->lines.length > MAX_SOURCE_SIZE)
        return fail_with(&MemoryError, "a token is too long");
    if (!self->readline || (self->has_extra_tokens && is_worth_a_try(self, text)))
        tokenize_pending(self);
    return true;
}

static Value tokenizer_next(Value value) {
    Tokenizer *self = AS(Tokenizer, value);
    while (self->next == AS(List, self->ready)->length) {
        list_clear(self->ready);
        self->next = 0;
        OWNED Value error = value_move(&self->error);
        if (error)
            return raise_exception(error);
        if (!self->readline)
            return EXHAUSTED;
        if (!read_more(self))
            return RAISED;
    }
    return retain(AS(List, self->ready)->items[self->next++]);
}

CONSTRUCTOR(Tokenizer, "tokenizeriter", POSITIONAL(VALUE, "readline"), KEYWORD(TRUTH, "extra_tokens"),
            KEYWORD_OR(STR, "encoding", ABSENT)) {
    Tokenizer *self = object_new(type);
    self->readline = retain(args[0].value);
    self->has_extra_tokens = args[1].truth;
    self->encoding = retain(args[2].value);
    self->ready = list_new();
    self->unit.options.python_minor = PYTHON_MINOR;
    return value_of(self);
}

static void tokenizer_clear(Value value) {
    buffer_free(&AS(Tokenizer, value)->lines);
    unit_free(&AS(Tokenizer, value)->unit);
}

BUILTIN_TYPE(tokenizer_type, "_tokenize.TokenizerIter", .size = sizeof(Tokenizer),
             .references = REFERENCES(Tokenizer, readline, error), .clear = tokenizer_clear,
             .slots = {.construct = Tokenizer_construct, .iter = iter_self, .next = tokenizer_next});

static const Member members[] = {TYPE_MEMBER("TokenizerIter", tokenizer_type), {0}};

NATIVE_MODULE(_tokenize, members, NULL);
