/* What follows from the token table: names, spellings and keywords. */
#include "tokenize/tokenize.h"

#include "common/unicode.h"

#include <endian.h>

#define TEXT_INITIALIZER(literal)                                                                            \
    { literal, sizeof(literal) - 1 }

static const struct {
    Text name, spelling;
} token_table[TOKEN_TYPE_COUNT] = {
#define TOKEN(name, spelling) {TEXT_INITIALIZER(#name), TEXT_INITIALIZER(spelling)},
    TOKEN_TYPES(TOKEN) KEYWORDS(TOKEN)
#undef TOKEN
};

Text token_type_name(TokenType type) {
    return token_table[type].name;
}

Text token_type_spelling(TokenType type) {
    return token_table[type].spelling;
}

enum { LONGEST_KEYWORD = 8, KEYWORD_SLOTS = 256 };

/* Every keyword fits a word, so one comparison tells whether a name is the one in its slot. */
typedef struct {
    uint64_t word;
    TokenType type;
    SoftKeyword soft;
} KeywordSlot;

static KeywordSlot keyword_slots[KEYWORD_SLOTS];

static uint64_t word_of(Text name) {
    uint64_t word = 0;
    memcpy(&word, name.bytes, name.length);
    return le64toh(word);
}

/* The multiplier gives each keyword a slot of its own. */
static KeywordSlot *slot_of(uint64_t word) {
    return &keyword_slots[word * UINT64_C(0xE901E35CD47D380D) >> 56];
}

static void add_keyword(Text spelling, TokenType type, SoftKeyword soft) {
    uint64_t word = word_of(spelling);
    assert(!slot_of(word)->word);
    *slot_of(word) = (KeywordSlot){word, type, soft};
}

__attribute__((constructor)) static void fill_keyword_slots(void) {
    for (int type = TOKEN_FIRST_KEYWORD; type < TOKEN_TYPE_COUNT; type++)
        add_keyword(token_type_spelling(type), type, SOFT_NONE);
#define KEYWORD(name, spelling) add_keyword(TEXT(spelling), TOKEN_NAME, SOFT_##name);
    SOFT_KEYWORDS(KEYWORD)
#undef KEYWORD
}

void token_recognize_keyword(const TokenList *list, Token *token) {
    if (token->length > LONGEST_KEYWORD)
        return;
    Text name = token_text(list, token);
    uint64_t word;
    if (LIKELY(token->offset + sizeof word <= list->text.length)) {
        memcpy(&word, name.bytes, sizeof word);
        word = le64toh(word) & UINT64_MAX >> (64 - 8 * name.length);
    } else {
        word = word_of(name);
    }
    const KeywordSlot *slot = slot_of(word);
    bool found = slot->word == word;
    token->type = found ? slot->type : TOKEN_NAME;
    token->soft = found ? slot->soft : SOFT_NONE;
}

static bool is_line_end(const char *byte) {
    return *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
}

/* Starts from the nearest token, so that the cost does not grow with the file. */
static const char *line_start(const TokenList *list, int32_t line) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].at.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    const char *cursor = list->text.bytes + (low ? list->items[low - 1].offset : 0);
    const char *end = list->text.bytes + list->text.length;
    for (int32_t reached = low ? list->items[low - 1].at.line : 1; reached < line && cursor < end; cursor++)
        reached += is_line_end(cursor);
    return cursor;
}

Text tokens_line(const TokenList *list, int32_t line) {
    const char *start = line_start(list, line);
    return (Text){start, strcspn(start, "\r\n")};
}

int32_t tokens_character_column(const TokenList *list, int32_t line, int32_t byte_column) {
    const char *cursor = line_start(list, line), *end = list->text.bytes + list->text.length;
    int32_t column = byte_column;
    for (int32_t i = 0; i < byte_column && cursor < end && !is_line_end(cursor); i++)
        column -= utf8_is_continuation(*cursor++);
    return column;
}

Span tokens_warning_place(const TokenList *list, int32_t line, int32_t byte_column) {
    enum { FURTHEST_COLUMN = 1000 };
    if (byte_column > FURTHEST_COLUMN)
        return (Span){line, NO_POSITION, NO_POSITION, NO_POSITION};
    int32_t column = tokens_character_column(list, line, byte_column);
    return (Span){line, column, line, column + 1};
}
