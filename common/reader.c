/* Each call goes either to the scanner or to the loaded tree. Only the tree words errors: a complaint about
 * scanned text might just mean that the text is spelled another way, so it too leads to loading. */
#include "common/document.h"

#include "common/scanner.h"
#include "common/unicode.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORD_MEMO_BITS = 9, WORD_MEMO_SIZE = 1 << WORD_MEMO_BITS, SHOWN_STEPS = 12, SHOWN_CHARACTERS = 40 };

/* One step of the path from the root to the current value. */
typedef struct {
    const Datum *collection;
    size_t next_item;
    Text key;
} Step;

/* A word that has been looked up. */
typedef struct {
    WordHead head;
    const Vocabulary *vocabulary;
    uint32_t index;
} KnownWord;

struct Reader {
    Scanner scanner;
    const Datum *value; /* NULL while scanning */
    LIST(Step) path;
    Unit *unit;
    Document document;
    jmp_buf escape;
    uint32_t known_word_count;
    KnownWord known_words[WORD_MEMO_SIZE];
};

static ALWAYS_INLINE bool is_scanning(const Reader *reader) {
    return LIKELY(!reader->value);
}

Unit *reader_unit(const Reader *reader) {
    return reader->unit;
}

/* Errors. */

/* Keeps the arena's blocks, among which the document may be. */
static void drop_products(Unit *unit) {
    *unit = (Unit){.arena = unit->arena, .options = unit->options};
}

static void refuse(Reader *reader, size_t line, const char *message) {
    drop_products(reader->unit);
    reader->unit->file = reader->document.input;
    Span at = {MIN(reader->document.line + line + 1, INT32_MAX), NO_POSITION, NO_POSITION, NO_POSITION};
    unit_fail(reader->unit, STREAM_ERROR, at, "%s", message);
}

static Step *last_step(Reader *reader) {
    return &reader->path.items[reader->path.count - 1];
}

/* As jq would write it, without the first steps of a long one. */
static void append_path(Buffer *out, Reader *reader) {
    uint32_t count = reader->path.count;
    if (count && last_step(reader)->collection == reader->value)
        count--;
    if (count > SHOWN_STEPS)
        buffer_append_string(out, "..");
    for (uint32_t i = count - MIN(count, SHOWN_STEPS); i < count; i++) {
        const Step *step = &reader->path.items[i];
        if (step->collection->kind == DATUM_LIST)
            buffer_printf(out, "[%zu]", step->next_item - 1);
        else
            buffer_printf(out, ".%.*s", (int)step->key.length, step->key.bytes);
    }
    if (count)
        buffer_append_string(out, ": ");
}

void reader_fail(Reader *reader, const char *format, ...) {
    if (!is_scanning(reader)) {
        SCOPED_BUFFER(message);
        append_path(&message, reader);
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(&message, format, arguments);
        va_end(arguments);
        refuse(reader, reader->value->line, message.bytes);
    }
    longjmp(reader->escape, 1);
}

void reader_expected(Reader *reader, const char *what) {
    const Datum *value = reader->value;
    if (!value)
        scanner_give_up(&reader->scanner);
    if (value->kind >= DATUM_LIST)
        reader_fail(reader, "expected %s, not a %s", what, value->kind == DATUM_LIST ? "list" : "mapping");
    if (value->kind == DATUM_NULL)
        reader_fail(reader, "expected %s, not null", what);
    int shown = MIN(utf8_offset(value->text, SHOWN_CHARACTERS), strcspn(value->text.bytes, "\r\n"));
    const char *quote = value->kind == DATUM_TEXT ? "\"" : "";
    reader_fail(reader, "expected %s, not %s%.*s%s%s", what, quote, shown, value->text.bytes,
                (size_t)shown < value->text.length ? "..." : "", quote);
}

/* Collections. */

static NEVER_INLINE void enter(Reader *reader, DatumKind kind) {
    if (reader->value->kind != kind)
        reader_expected(reader, kind == DATUM_LIST ? "a list" : "a mapping");
    LIST_PUSH(&reader->unit->arena, &reader->path, (Step){.collection = reader->value});
}

static NEVER_INLINE void leave(Reader *reader) {
    reader->value = reader->path.items[--reader->path.count].collection;
}

static NEVER_INLINE bool step_to_key(Reader *reader, Text key) {
    Step *step = last_step(reader);
    const Datum *value = datum_find(step->collection, key);
    step->key = key;
    reader->value = value ? value : step->collection;
    return value;
}

static NEVER_INLINE bool step_to_item(Reader *reader) {
    Step *step = last_step(reader);
    if (step->next_item == step->collection->count) {
        leave(reader);
        return false;
    }
    reader->value = &step->collection->items[step->next_item++];
    return true;
}

ALWAYS_INLINE void reader_open_mapping(Reader *reader) {
    if (is_scanning(reader))
        scanner_open_mapping(&reader->scanner);
    else
        enter(reader, DATUM_MAPPING);
}

ALWAYS_INLINE bool reader_has(Reader *reader, Text key) {
    return is_scanning(reader) ? scanner_take_key(&reader->scanner, key) : step_to_key(reader, key);
}

ALWAYS_INLINE bool reader_given(Reader *reader, Text key) {
    return reader_has(reader, key) && !reader_null(reader);
}

ALWAYS_INLINE void reader_need(Reader *reader, Text key) {
    if (UNLIKELY(!reader_has(reader, key)))
        reader_fail(reader, "expected the key '%.*s'", (int)key.length, key.bytes);
}

bool reader_sees_key(Reader *reader, Text key) {
    if (is_scanning(reader))
        return scanner_find_key(&reader->scanner, key);
    return datum_find(last_step(reader)->collection, key);
}

bool reader_lacks_key(Reader *reader, Text key) {
    return !is_scanning(reader) && !step_to_key(reader, key);
}

ALWAYS_INLINE void reader_close_mapping(Reader *reader) {
    if (is_scanning(reader))
        scanner_close_mapping(&reader->scanner);
    else
        leave(reader);
}

ALWAYS_INLINE void reader_open_list(Reader *reader) {
    if (is_scanning(reader))
        scanner_open_list(&reader->scanner);
    else
        enter(reader, DATUM_LIST);
}

ALWAYS_INLINE bool reader_next_item(Reader *reader) {
    return is_scanning(reader) ? scanner_next_item(&reader->scanner) : step_to_item(reader);
}

/* Values. */

DatumKind reader_peek(Reader *reader) {
    return is_scanning(reader) ? scanner_peek(&reader->scanner) : reader->value->kind;
}

ALWAYS_INLINE bool reader_null(Reader *reader) {
    return is_scanning(reader) ? scanner_take_null(&reader->scanner) : reader->value->kind == DATUM_NULL;
}

bool reader_boolean(Reader *reader) {
    if (is_scanning(reader))
        return scanner_boolean(&reader->scanner);
    if (reader->value->kind != DATUM_BOOLEAN)
        reader_expected(reader, "true or false");
    return datum_truth(reader->value);
}

static const char *loaded_digits(Reader *reader, int *base) {
    if (reader->value->kind != DATUM_INTEGER)
        reader_expected(reader, "an integer");
    const char *digits = datum_digits(reader->value, base);
    if (!digits)
        reader_expected(reader, "an integer without leading zeros");
    return digits;
}

static _Noreturn COLD void refuse_range(Reader *reader, int64_t least, int64_t most) {
    char what[80];
    snprintf(what, sizeof what, "an integer from %" PRId64 " to %" PRId64, least, most);
    reader_expected(reader, what);
}

static NEVER_INLINE int64_t loaded_integer(Reader *reader, int64_t least, int64_t most) {
    int base;
    const char *digits = loaded_digits(reader, &base);
    errno = 0;
    int64_t value = strtoll(digits, NULL, base);
    if (errno)
        refuse_range(reader, least, most);
    return value;
}

int64_t reader_integer(Reader *reader, int64_t least, int64_t most) {
    int64_t value =
        is_scanning(reader) ? scanner_integer(&reader->scanner) : loaded_integer(reader, least, most);
    if (UNLIKELY(value < least || value > most))
        refuse_range(reader, least, most);
    return value;
}

const Constant *reader_integer_constant(Reader *reader) {
    if (is_scanning(reader))
        return constant_int(&reader->unit->arena, scanner_integer(&reader->scanner));
    int base;
    const char *digits = loaded_digits(reader, &base);
    mpz_t value;
    mpz_init_set_str(value, digits, base);
    const Constant *constant = constant_big_int(&reader->unit->arena, value);
    mpz_clear(value);
    return constant;
}

ALWAYS_INLINE Text reader_text(Reader *reader) {
    if (is_scanning(reader))
        return scanner_text(&reader->scanner, &reader->unit->arena);
    if (reader->value->kind >= DATUM_LIST)
        reader_expected(reader, "text");
    return reader->value->text;
}

const Name *reader_name(Reader *reader) {
    return unit_name(reader->unit, reader_text(reader));
}

static NEVER_INLINE uint32_t search_vocabulary(Reader *reader, const Vocabulary *vocabulary, Text word) {
    for (uint32_t i = 0; word.length && i < vocabulary->count; i++)
        if (text_equal(vocabulary->words[i], word))
            return i;
    reader_expected(reader, vocabulary->what);
}

static ALWAYS_INLINE bool is_known(const KnownWord *known, const Vocabulary *vocabulary, WordHead head) {
    return !simd_bits((known->head.halves[0] != head.halves[0]) |
                      (known->head.halves[1] != head.halves[1])) &&
           known->vocabulary == vocabulary;
}

static NEVER_INLINE uint32_t learn_word(Reader *reader, KnownWord *slot, const Vocabulary *vocabulary,
                                        Text word) {
    scanner_require(&reader->scanner, ++reader->known_word_count < WORD_MEMO_SIZE);
    *slot = (KnownWord){.vocabulary = vocabulary, .index = search_vocabulary(reader, vocabulary, word)};
    memcpy(&slot->head, word.bytes, word.length);
    return slot->index;
}

/* Vocabularies are plain constant arrays, so the hash table over them is built here, as words are met. */
static ALWAYS_INLINE uint32_t scan_word(Reader *reader, const Vocabulary *vocabulary) {
    WordHead head;
    Text word = scanner_word(&reader->scanner, &head);
    SimdWords start = (SimdWords)head.halves[0];
    size_t at = (start[0] + 3 * start[1]) * 0x9e3779b97f4a7c15 >> (64 - WORD_MEMO_BITS);
    for (; UNLIKELY(!is_known(&reader->known_words[at], vocabulary, head)); at = (at + 1) % WORD_MEMO_SIZE)
        if (!reader->known_words[at].vocabulary)
            return learn_word(reader, &reader->known_words[at], vocabulary, word);
    return reader->known_words[at].index;
}

static NEVER_INLINE uint32_t loaded_word(Reader *reader, const Vocabulary *vocabulary) {
    if (reader->value->kind >= DATUM_LIST)
        reader_expected(reader, vocabulary->what);
    return search_vocabulary(reader, vocabulary, reader->value->text);
}

ALWAYS_INLINE uint32_t reader_word(Reader *reader, const Vocabulary *vocabulary) {
    return is_scanning(reader) ? scan_word(reader, vocabulary) : loaded_word(reader, vocabulary);
}

static NEVER_INLINE Span read_any_span(Reader *reader) {
    if (reader_null(reader))
        return NO_SPAN;
    int32_t numbers[4];
    size_t count = 0;
    for (reader_open_list(reader); reader_next_item(reader); count++)
        numbers[count % 4] =
            reader_null(reader) ? NO_POSITION : reader_integer(reader, -INT32_MAX, INT32_MAX);
    if (count != 4)
        reader_fail(reader, "expected four numbers: line, column, end line and end column");
    return (Span){numbers[0], numbers[1], numbers[2], numbers[3]};
}

ALWAYS_INLINE Span reader_span(Reader *reader) {
    Span span;
    return is_scanning(reader) && scanner_take_span(&reader->scanner, &span) ? span : read_any_span(reader);
}

/* Documents. */

static NEVER_INLINE bool scan(Reader *reader, Decoder *decode, void *context) {
    Text text = reader->document.text;
    reader->scanner = (Scanner){.at = text.bytes, .escape = &reader->escape};
    if (setjmp(reader->escape))
        return false;
    scanner_open_document(&reader->scanner);
    decode(reader, context);
    scanner_close_document(&reader->scanner, text.bytes + text.length);
    return true;
}

/* YAML in flow style may open as JSON does, and Jansson stops at a smaller depth than ours. */
static const Datum *load(Reader *reader) {
    Arena *arena = &reader->unit->arena;
    Text text = reader->document.text;
    DatumFault json_fault, yaml_fault;
    bool json = datum_opens_as_json(text.bytes);
    const Datum *root = json ? datum_load_json(arena, text, &json_fault) : NULL;
    if (root || (root = datum_load_yaml(arena, text, &yaml_fault)))
        return root;
    const DatumFault *fault = json ? &json_fault : &yaml_fault;
    refuse(reader, fault->line, fault->message);
    return NULL;
}

static NEVER_INLINE bool walk(Reader *reader, Decoder *decode, void *context) {
    if (setjmp(reader->escape))
        return false;
    enter(reader, DATUM_MAPPING);
    decode(reader, context);
    return true;
}

DocumentOutcome document_decode(Document document, Unit *unit, Decoder *decode, void *context) {
    Reader reader = {.unit = unit, .document = document};
    if (scan(&reader, decode, context))
        return DOCUMENT_SCANNED;
    if (scanner_is_too_deep(&reader.scanner)) { /* libyaml would take seconds to find the same */
        char message[80];
        snprintf(message, sizeof message, DATUM_TOO_DEEP);
        refuse(&reader,
               text_count_lines((Text){document.text.bytes, reader.scanner.at - document.text.bytes}),
               message);
        return DOCUMENT_REFUSED;
    }
    drop_products(unit);
    reader.value = load(&reader);
    return reader.value && walk(&reader, decode, context) ? DOCUMENT_LOADED : DOCUMENT_REFUSED;
}
