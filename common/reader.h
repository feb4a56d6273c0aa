/* Pulls values out of one stream document, however it is spelled.
 *
 * A decoder mirrors its encoder: it asks for each key once, in the order in which the tools write them.
 *
 *     reader_open_mapping(reader);
 *     reader_need(reader, TEXT("type"));
 *     token.type = reader_word(reader, &token_types);
 *     if (reader_given(reader, TEXT("at")))
 *         token.at = reader_span(reader);
 *     reader_close_mapping(reader);
 *
 * The tools' own layout is scanned in place. At the first surprise the unit is reset, a library loads the
 * document, and the decoder runs again with its keys looked up by name. So a decoder never sees another key
 * order, an unknown key, a repeated key or an alias.
 *
 * A call that fails does not return. A decoder therefore checks no results, and allocates only from the
 * unit's arena. The reader bounds the depth of a decoder's recursion. */
#pragma once

#include "common/constant.h"
#include "common/unit.h"

typedef struct Reader Reader;

/* The words that may stand in some place: up to 32 letters, digits and underscores each. Entries of length 0
 * match nothing. */
typedef struct {
    const Text *words;
    uint32_t count;
    const char *what; /* completes "expected ...", as in "a token type" */
} Vocabulary;

#define VOCABULARY(words, what)                                                                              \
    { (words), COUNT_OF(words), (what) }

Unit *reader_unit(const Reader *reader);

/* Refuses the document. The message is put after the input's name, the line and the path to the value. */
_Noreturn COLD PRINTF_LIKE(2) void reader_fail(Reader *reader, const char *format, ...);

/* Collections. After a key or an item has been found, exactly one value must be read. */

void reader_open_mapping(Reader *reader);
bool reader_has(Reader *reader, Text key);
/* As reader_has, but a null value counts as absent. */
bool reader_given(Reader *reader, Text key);
void reader_need(Reader *reader, Text key);
void reader_close_mapping(Reader *reader);

/* for (reader_open_list(reader); reader_next_item(reader);) ... The loop must run to its end. */
void reader_open_list(Reader *reader);
bool reader_next_item(Reader *reader);

/* Values. */

/* Reads the value only if it is null. */
bool reader_null(Reader *reader);
bool reader_boolean(Reader *reader);
int64_t reader_integer(Reader *reader, int64_t least, int64_t most);
/* Any scalar's text: valid UTF-8, not terminated, and lasting as long as the unit's products. */
Text reader_text(Reader *reader);
const Name *reader_name(Reader *reader);
/* The word's index in the vocabulary. */
uint32_t reader_word(Reader *reader, const Vocabulary *vocabulary);
/* Four numbers, each of which may be null. Null as a whole is NO_SPAN. */
Span reader_span(Reader *reader);

/* Reads the value of `{code: ...}`. */
typedef struct Code *CodeReader(Reader *reader);

/* Without `read_code`, a code object is refused. */
const Constant *reader_constant(Reader *reader, CodeReader *read_code);
