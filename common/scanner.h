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

/* Returns where the value starts if the next key is `key`, or else NULL. */
static ALWAYS_INLINE const char *scanner_find_key(Scanner *scanner, Text key) {
    if (!scanner->flow_depth) {
        scanner_reach_line(scanner);
        const char *colon = scanner->at + key.length;
        if (scanner->indent != 2 * scanner->depth || *colon != ':' || !scanner_sees(scanner->at, key))
            return NULL;
        return colon[1] == ' ' ? colon + 2 : colon[1] == '\n' ? colon + 1 : NULL;
    }
    const char *at = scanner->first ? scanner->at : scanner_after_comma(scanner->at, scanner->json);
    if (!at || (scanner->json && *at++ != '"'))
        return NULL;
    const char *end = at + key.length;
    bool ends_there = scanner->json ? scanner_sees(end, TEXT("\":")) : scanner_sees(end, TEXT(": "));
    return ends_there && scanner_sees(at, key) ? end + 2 : NULL;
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

/* Reads up to four digits without a branch on their number. Returns their end, or NULL for anything else. */
static ALWAYS_INLINE const char *scanner_small_integer(const char *at, int32_t *value) {
    uint64_t digits;
    memcpy(&digits, at, sizeof digits);
    digits ^= 0x3030303030;
    uint64_t others = ((digits + 0x0606060606) | digits) & 0xf0f0f0f0f0;
    unsigned count = __builtin_ctzll(others | UINT64_C(1) << 40) / 8;
    if (UNLIKELY((count - 1 > 3) | ((count > 1) & (*at == '0'))))
        return NULL;
    uint32_t aligned = (uint32_t)digits << (32 - 8 * count);
    uint32_t pairs = (aligned * 10 + (aligned >> 8)) & 0x00ff00ff;
    *value = (pairs * (100 << 16 | 1)) >> 16;
    return at + count;
}

int64_t scanner_any_integer(Scanner *scanner);

static ALWAYS_INLINE int64_t scanner_integer(Scanner *scanner) {
    int32_t value;
    const char *end = scanner_small_integer(scanner->at, &value);
    if (UNLIKELY(!end))
        return scanner_any_integer(scanner);
    scanner->at = end;
    return value;
}

/* Takes a list of four small numbers, which nearly every span is, or else takes nothing. */
static ALWAYS_INLINE bool scanner_take_span(Scanner *scanner, Span *span) {
    const char *at = scanner->at;
    bool json = scanner->json;
    bool taken = *at == '[' && (at = scanner_small_integer(at + 1, &span->line)) &&
                 (at = scanner_after_comma(at, json)) && (at = scanner_small_integer(at, &span->column)) &&
                 (at = scanner_after_comma(at, json)) && (at = scanner_small_integer(at, &span->end_line)) &&
                 (at = scanner_after_comma(at, json)) &&
                 (at = scanner_small_integer(at, &span->end_column)) && *at == ']';
    if (taken)
        scanner->at = at + 1;
    return taken;
}

static ALWAYS_INLINE const char *scanner_plain_end(const char *at) {
    for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; at += run)
        run = layout_plain_prefix(simd_load(at));
    return at;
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
        return scanner_escaped_text(scanner, arena);
    scanner->at = end + 1;
    return (Text){start, end - start};
}
