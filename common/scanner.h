/* The tuned scanner: reads exactly the YAML and the JSON that the writer writes, in place.
 *
 * It is told what comes next and only confirms it. It never guesses: at any other byte it gives up by
 * longjmp, and a library reads the document. A value does not check what follows it, since the next call
 * does. Like the writer it needs no stack. Only reader.c includes this file, so that it is inlined into the
 * decoders. */
#pragma once

#include "common/datum.h"
#include "common/layout.h"

#include <setjmp.h>

typedef struct {
    const char *at;
    const char *line_content; /* where `at` stands when it is past a line's indentation or a dash */
    uint32_t indent;          /* the column of that place */
    uint32_t depth;           /* open block mappings below the document's own */
    uint32_t flow_depth;
    bool json;
    bool first; /* no comma comes before the next key or item of a flow collection */
    /* A span mostly has the line of the one before, which is then known by its bytes. */
    struct {
        uint64_t spelling, mask;
        size_t length;
        int32_t number;
    } line;
    jmp_buf *escape;
} Scanner;

static inline _Noreturn COLD void scanner_give_up(Scanner *scanner) {
    longjmp(*scanner->escape, 1);
}

static ALWAYS_INLINE void scanner_require(Scanner *scanner, bool condition) {
    if (UNLIKELY(!condition))
        scanner_give_up(scanner);
}

static ALWAYS_INLINE bool scanner_sees(const char *at, Text text) {
    if (text_suits_one_vector(text))
        return simd_first(simd_load(at) != simd_load_short(text.bytes, text.length)) >= text.length;
    return memcmp(at, text.bytes, text.length) == 0;
}

static ALWAYS_INLINE bool scanner_take(Scanner *scanner, Text text) {
    if (!scanner_sees(scanner->at, text))
        return false;
    scanner->at += text.length;
    return true;
}

/* Returns the end of the comma at `at`, or NULL if there is none. */
static ALWAYS_INLINE const char *scanner_after_comma(const char *at, bool json) {
    if (json)
        return *at == ',' ? at + 1 : NULL;
    return scanner_sees(at, TEXT(", ")) ? at + 2 : NULL;
}

static ALWAYS_INLINE size_t scanner_word_length(const char *at) {
    for (size_t length = 0;; length += SIMD_SIZE) {
        Simd bytes = simd_load(at + length);
        Simd in_word = simd_between(bytes | 0x20, 'a', 'z') | simd_between(bytes, '0', '9') | (bytes == '_');
        unsigned run = simd_first(~in_word);
        if (LIKELY(run < SIMD_SIZE))
            return length + run;
    }
}

/* Moves to the content of the next line, unless it is there already. */
static ALWAYS_INLINE void scanner_reach_line(Scanner *scanner) {
    const char *start = scanner->at;
    if (start == scanner->line_content)
        return;
    scanner_require(scanner, *start++ == '\n');
    const char *at = start;
    for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; at += run)
        run = simd_first(simd_load(at) != ' ');
    scanner->indent = at - start;
    scanner->at = scanner->line_content = at;
}

static inline void scanner_open_document(Scanner *scanner) {
    scanner->json = scanner_take(scanner, TEXT("{"));
    scanner_require(scanner, scanner->json || scanner_take(scanner, TEXT("---")));
    scanner->flow_depth = scanner->first = scanner->json;
    scanner->line.spelling = 1; /* which nothing matches under an empty mask */
}

static inline void scanner_close_document(Scanner *scanner, const char *end) {
    if (!scanner->json)
        scanner_reach_line(scanner);
    bool closed = scanner_take(scanner, scanner->json ? TEXT("}") : TEXT("...\n"));
    scanner_require(scanner, closed && scanner->indent == 0 && scanner->at == end);
}

static ALWAYS_INLINE bool scanner_is_too_deep(const Scanner *scanner) {
    return scanner->flow_depth > DATUM_DEPTH_LIMIT;
}

static ALWAYS_INLINE bool scanner_open_flow(Scanner *scanner, char bracket) {
    if (*scanner->at != bracket)
        return false;
    scanner->at++;
    scanner->first = true;
    scanner->flow_depth++;
    scanner_require(scanner, !scanner_is_too_deep(scanner));
    return true;
}

static ALWAYS_INLINE void scanner_close_flow(Scanner *scanner) {
    scanner->at++;
    scanner->first = false;
    scanner->flow_depth--;
}

static ALWAYS_INLINE void scanner_open_mapping(Scanner *scanner) {
    if (scanner_open_flow(scanner, '{'))
        return;
    scanner_require(scanner, !scanner->flow_depth);
    scanner_reach_line(scanner);
    scanner_require(scanner, scanner->indent == 2 * ++scanner->depth && scanner->depth <= BLOCK_DEPTH_LIMIT);
}

static ALWAYS_INLINE const char *scanner_find_flow_key(const Scanner *scanner, Text key, Text before_first,
                                                       Text before, Text after) {
    const char *at = scanner->at;
    if (scanner->first ? !scanner_sees(at, before_first) : !scanner_sees(at, before))
        return NULL;
    at += scanner->first ? before_first.length : before.length;
    return scanner_sees(at, key) && scanner_sees(at + key.length, after) ? at + key.length + after.length
                                                                         : NULL;
}

/* Returns where the value starts if the next key is `key`, or else NULL. */
static ALWAYS_INLINE const char *scanner_find_key(Scanner *scanner, Text key) {
    if (!scanner->flow_depth) {
        scanner_reach_line(scanner);
        const char *colon = scanner->at + key.length;
        if (scanner->indent != 2 * scanner->depth || *colon != ':' || !scanner_sees(scanner->at, key))
            return NULL;
        return colon[1] == ' ' ? colon + 2 : colon[1] == '\n' ? colon + 1 : NULL;
    }
    if (scanner->json)
        return scanner_find_flow_key(scanner, key, TEXT("\""), TEXT(",\""), TEXT("\":"));
    return scanner_find_flow_key(scanner, key, TEXT(""), TEXT(", "), TEXT(": "));
}

static ALWAYS_INLINE bool scanner_take_key(Scanner *scanner, Text key) {
    const char *value = scanner_find_key(scanner, key);
    if (!value)
        return false;
    scanner->at = value;
    scanner->first = false;
    return true;
}

static ALWAYS_INLINE void scanner_close_mapping(Scanner *scanner) {
    if (scanner->flow_depth) {
        scanner_require(scanner, *scanner->at == '}');
        scanner_close_flow(scanner);
        return;
    }
    scanner_reach_line(scanner);
    scanner_require(scanner, scanner->indent < 2 * scanner->depth--);
}

static ALWAYS_INLINE bool scanner_at_dash(Scanner *scanner) {
    scanner_reach_line(scanner);
    return scanner->indent == 2 * scanner->depth && scanner_sees(scanner->at, TEXT("- "));
}

static ALWAYS_INLINE void scanner_open_list(Scanner *scanner) {
    if (!scanner_open_flow(scanner, '['))
        scanner_require(scanner, !scanner->flow_depth && scanner->at[-1] == ':' && scanner_at_dash(scanner));
}

static ALWAYS_INLINE bool scanner_next_item(Scanner *scanner) {
    if (!scanner->flow_depth) {
        if (!scanner_at_dash(scanner))
            return false;
        scanner->line_content = scanner->at += 2;
        scanner->indent += 2;
        return true;
    }
    if (*scanner->at == ']') {
        scanner_close_flow(scanner);
        return false;
    }
    if (!scanner->first) {
        const char *item = scanner_after_comma(scanner->at, scanner->json);
        scanner_require(scanner, item);
        scanner->at = item;
    }
    scanner->first = false;
    return true;
}

/* The kind that the value has if it is in the layout. Reading it finds out whether it is. */
static inline DatumKind scanner_peek(const Scanner *scanner) {
    const char *at = scanner->at;
    if (*at == '"')
        return DATUM_TEXT;
    if (*at == '{' || *at == '\n' || (at == scanner->line_content && at[scanner_word_length(at)] == ':'))
        return DATUM_MAPPING;
    return *at == 'n' ? DATUM_NULL : *at == 't' || *at == 'f' ? DATUM_BOOLEAN : DATUM_INTEGER;
}

static ALWAYS_INLINE bool scanner_take_null(Scanner *scanner) {
    return scanner_sees(scanner->at, TEXT("null")) && scanner_word_length(scanner->at) == strlen("null") &&
           scanner_take(scanner, TEXT("null"));
}

static inline bool scanner_boolean(Scanner *scanner) {
    bool truth = scanner_take(scanner, TEXT("true"));
    scanner_require(scanner, truth || scanner_take(scanner, TEXT("false")));
    return truth;
}

static ALWAYS_INLINE uint32_t scanner_digit(char byte) {
    return (uint8_t)byte - (uint32_t)'0';
}

/* Reads a number below 100, which has one digit or two at random, without a branch. Returns its end, or NULL
 * for anything else. */
static ALWAYS_INLINE const char *scanner_short_number(const char *at, int32_t *value) {
    uint32_t first = scanner_digit(at[0]), second = scanner_digit(at[1]);
    uint32_t has_second = (second <= 9) & (first != 0);
    at += 1 + has_second;
    *value = first + ((9 * first + second) & -has_second);
    return LIKELY(first <= 9 && scanner_digit(*at) > 9) ? at : NULL;
}

int64_t scanner_any_integer(Scanner *scanner);

static ALWAYS_INLINE int64_t scanner_integer(Scanner *scanner) {
    int32_t value;
    const char *end = scanner_short_number(scanner->at, &value);
    if (UNLIKELY(!end))
        return scanner_any_integer(scanner);
    scanner->at = end;
    return value;
}

/* Reads a line number and the comma after it into scanner->line, if it is short enough for that. */
bool scanner_learn_line(Scanner *scanner, const char *at);

static ALWAYS_INLINE const char *scanner_place(Scanner *scanner, const char *at, int32_t *line,
                                               int32_t *column) {
    uint64_t spelling;
    memcpy(&spelling, at, sizeof spelling);
    if ((spelling & scanner->line.mask) != scanner->line.spelling && !scanner_learn_line(scanner, at))
        return NULL;
    *line = scanner->line.number;
    return scanner_short_number(at + scanner->line.length, column);
}

/* Takes a list of four ordinary numbers, which nearly every span is, or else takes nothing. */
static ALWAYS_INLINE bool scanner_take_span(Scanner *scanner, Span *span) {
    const char *at = scanner->at;
    bool taken = *at == '[' && (at = scanner_place(scanner, at + 1, &span->line, &span->column)) &&
                 (at = scanner_after_comma(at, scanner->json)) &&
                 (at = scanner_place(scanner, at, &span->end_line, &span->end_column)) && *at == ']';
    if (LIKELY(taken))
        scanner->at = at + 1;
    return taken;
}

static ALWAYS_INLINE const char *scanner_plain_end(const char *at) {
    for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; at += run)
        run = layout_plain_prefix(simd_load(at));
    return at;
}

/* The first bytes of a word, with zeros after it. */
typedef struct {
    Simd halves[2];
} WordHead;

/* Takes what stands up to the next punctuation, which the caller must find in a vocabulary. */
static ALWAYS_INLINE Text scanner_word(Scanner *scanner, WordHead *head) {
    const char *start = scanner->at + scanner->json;
    Simd low = simd_load(start), high = simd_load(start + SIMD_SIZE);
    uint64_t ends = simd_bits((low < '0') | ((low | 0x20) == '}')) |
                    simd_bits((high < '0') | ((high | 0x20) == '}')) << SIMD_SIZE |
                    UINT64_C(1) << sizeof *head;
    size_t length = __builtin_ctzll(ends);
    static const uint64_t window[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const char *mask = (const char *)window + sizeof *head - length;
    *head = (WordHead){{low & simd_load(mask), high & simd_load(mask + SIMD_SIZE)}};
    scanner_require(scanner, !scanner->json || (start[-1] == '"' && start[length] == '"'));
    scanner->at = start + length + scanner->json;
    return (Text){start, length};
}

Text scanner_escaped_text(Scanner *scanner, Arena *arena);

/* Quoted text or a bare word. */
static ALWAYS_INLINE Text scanner_text(Scanner *scanner, Arena *arena) {
    const char *start = scanner->at;
    if (*start != '"') {
        size_t length = scanner_word_length(start);
        scanner_require(scanner, length && !scanner->json);
        scanner->at = start + length;
        return (Text){start, length};
    }
    const char *end = scanner_plain_end(++start);
    if (*end != '"')
        return scanner_take(scanner, TEXT("\"\\n\"")) ? TEXT("\n") : scanner_escaped_text(scanner, arena);
    scanner->at = end + 1;
    return (Text){start, end - start};
}
