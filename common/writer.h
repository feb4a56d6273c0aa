/* Writes stream documents into a buffer, as YAML in the tools' layout or as JSON lines.
 *
 *     writer_key(writer, TEXT("tokens"));
 *     writer_open_list(writer, LAYOUT_BLOCK);
 *     FOR_EACH (token, tokens) {
 *         writer_item(writer);
 *         writer_open_mapping(writer, LAYOUT_FLOW);
 *         writer_key(writer, TEXT("type"));
 *         writer_word(writer, token_names[token->type]);
 *         writer_close_mapping(writer);
 *     }
 *     writer_close_list(writer);
 */
#pragma once

#include "common/constant.h"
#include "common/unit.h"

/* Ask for LAYOUT_BLOCK where a collection holds a mapping and is not a row. The writer turns it into flow
 * style inside a flow collection, from 32 levels down, and for an empty list. */
typedef enum { LAYOUT_FLOW, LAYOUT_BLOCK } Layout;

/* A zeroed Writer writes YAML. */
typedef struct {
    Buffer out; /* a text view appends to this directly */
    bool json;
    bool first;          /* the next key or item needs no separator */
    uint32_t depth;      /* open block mappings below the document's own */
    uint32_t flow_depth; /* open flow collections */
} Writer;

/* A document is a mapping. */
void writer_open_document(Writer *writer);
void writer_close_document(Writer *writer);

/* A row of --rows is a JSON line whose first key is `file`. */
void writer_open_row(Writer *writer, const Unit *unit);
void writer_close_row(Writer *writer);

void writer_open_mapping(Writer *writer, Layout layout);
void writer_key(Writer *writer, Text key);
void writer_close_mapping(Writer *writer);

void writer_open_list(Writer *writer, Layout layout);
/* Comes before each value of a list. */
void writer_item(Writer *writer);
void writer_close_list(Writer *writer);

void writer_null(Writer *writer);
void writer_boolean(Writer *writer, bool truth);
void writer_integer(Writer *writer, int64_t value);
/* Free text, which is quoted. Bytes that are not UTF-8, lone surrogates among them, become U+FFFD. */
void writer_text(Writer *writer, Text text);
/* A word of a fixed vocabulary, which YAML takes without quotes. */
void writer_word(Writer *writer, Text word);
/* NO_POSITION is written as null, and so is a whole span whose line is NO_POSITION. */
void writer_span(Writer *writer, Span at);

/* Writes the value of `{code: ...}`. */
typedef void CodeWriter(Writer *writer, const struct Code *code);

/* `write_code` may be NULL where there are no code objects. */
void writer_constant(Writer *writer, const Constant *constant, CodeWriter *write_code);
/* Whether the constant is written as a mapping, which puts its holder in block layout. */
bool writer_constant_is_mapping(const Constant *constant);

/* A row's position: the flat keys `line`, `column`, `end_line` and `end_column`. */
static inline void writer_position(Writer *writer, Span at) {
    const Text keys[] = {TEXT("line"), TEXT("column"), TEXT("end_line"), TEXT("end_column")};
    const int32_t values[] = {at.line, at.column, at.end_line, at.end_column};
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        writer_key(writer, keys[i]);
        if (values[i] == NO_POSITION)
            writer_null(writer);
        else
            writer_integer(writer, values[i]);
    }
}
