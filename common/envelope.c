#include "common/envelope.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1 };

static const Text kind_names[] = {TEXT("error"), TEXT("tokens"), TEXT("ast"), TEXT("symbols"), TEXT("code")};
static const char *const kind_takers[] = {NULL, "pyparse", "pysym", "pycomp", "pydis or pyvm"};
static const Vocabulary kinds = VOCABULARY(kind_names, "tokens, ast, symbols, code or error");
enum { KIND_ERROR };

bool envelope_has_key(Text key) {
    static const char *const keys[] = {"kind",   "format", "file",  "end",  "encoding",
                                       "tokens", "tree",   "scope", "code", "error"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (text_equal(key, text_from_string(keys[i])))
            return true;
    return false;
}

/* Writing. */

static void write_error_span(Writer *writer, Span at) {
    if (at.line != NO_POSITION || at.end_column == NO_POSITION) {
        writer_span(writer, at);
        return;
    }
    writer_open_list(writer, LAYOUT_FLOW);
    for (int i = 0; i < 4; i++) {
        writer_item(writer);
        writer_null(writer);
    }
    writer_close_list(writer);
}

static void write_error(Writer *writer, const Diagnostic *error) {
    writer_key(writer, TEXT("error"));
    writer_open_mapping(writer, LAYOUT_FLOW);
    writer_key(writer, TEXT("type"));
    writer_word(writer, text_from_string(error->type));
    writer_key(writer, TEXT("message"));
    writer_text(writer, error->message);
    writer_key(writer, TEXT("at"));
    write_error_span(writer, error->at);
    writer_close_mapping(writer);
}

void envelope_write(Writer *writer, const Stage *stage, const Unit *unit) {
    writer_open_document(writer);
    writer_key(writer, TEXT("kind"));
    writer_word(writer, unit->error ? kind_names[KIND_ERROR] : text_from_string(stage->kind));
    writer_key(writer, TEXT("format"));
    writer_integer(writer, FORMAT_VERSION);
    writer_key(writer, TEXT("file"));
    writer_text(writer, text_from_string(unit->file));
    if (!unit->error || (!stage->previous && unit->tokens))
        stage->write(writer, unit);
    if (unit->error)
        write_error(writer, unit->error);
    writer_key(writer, TEXT("end"));
    writer_boolean(writer, true);
    writer_close_document(writer);
}

/* Reading. */

typedef struct {
    const char *input;
    const Stage *target, *found;
} Request;

static const char *read_string(Reader *reader) {
    return arena_copy_text(&reader_unit(reader)->arena, reader_text(reader)).bytes;
}

/* The name is written back without quotes. */
static const char *read_class_name(Reader *reader) {
    const char *name = read_string(reader);
    if (!*name || name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_")])
        reader_expected(reader, "the name of an exception class");
    return name;
}

static void read_error(Reader *reader, const Stage *tokenizer) {
    Unit *unit = reader_unit(reader);
    Diagnostic *error = ARENA_NEW(&unit->arena, Diagnostic, 1);
    *error = (Diagnostic){"SyntaxError", TEXT(""), NO_SPAN};
    unit->error = error;
    unit->error_is_reported = true;
    if (reader_sees_key(reader, TEXT("encoding")) || reader_sees_key(reader, TEXT("tokens")))
        tokenizer->read(reader, unit);

    reader_need(reader, TEXT("error"));
    reader_open_mapping(reader);
    reader_need(reader, TEXT("type"));
    error->type = read_class_name(reader);
    reader_need(reader, TEXT("message"));
    error->message = reader_text(reader);
    if (reader_given(reader, TEXT("at"))) {
        Span at = reader_span(reader);
        error->at = at.line == NO_POSITION ? SPAN_OF_NONES : at;
    }
    reader_close_mapping(reader);
}

/* An error document counts as the tokenizer's, since it may hold tokens. */
static const Stage *find_stage(Reader *reader, const Stage *target, uint32_t kind) {
    for (const Stage *stage = target; stage; stage = stage->previous)
        if (kind == KIND_ERROR ? !stage->previous
                               : text_equal(text_from_string(stage->kind), kind_names[kind]))
            return stage;
    reader_fail(reader, "this tool takes streams up to '%s'; give a stream of kind '%s' to %s", target->kind,
                kind_names[kind].bytes, kind_takers[kind]);
}

static void read_format(Reader *reader) {
    reader_need(reader, TEXT("format"));
    int64_t format = reader_integer(reader, INT64_MIN, INT64_MAX);
    if (format != FORMAT_VERSION)
        reader_fail(reader, "format %" PRId64 " is unknown; this version reads format %d", format,
                    FORMAT_VERSION);
}

static void decode(Reader *reader, void *context) {
    Request *request = context;
    Unit *unit = reader_unit(reader);
    reader_need(reader, TEXT("kind"));
    uint32_t kind = reader_word(reader, &kinds);
    request->found = find_stage(reader, request->target, kind);
    read_format(reader);
    unit->file = reader_has(reader, TEXT("file")) ? read_string(reader) : request->input;
    if (reader_lacks_key(reader, TEXT("end")))
        reader_fail(reader, "the document is cut short: it has no 'end: true'");
    if (kind == KIND_ERROR)
        read_error(reader, request->found);
    else
        request->found->read(reader, unit);
    reader_need(reader, TEXT("end"));
    if (!reader_boolean(reader))
        reader_expected(reader, "true");
}

const Stage *envelope_read(Document document, const Stage *target, Unit *unit) {
    Request request = {document.input, target, NULL};
    document_decode(document, unit, decode, &request);
    return request.found;
}
