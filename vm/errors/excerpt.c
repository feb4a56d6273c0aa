/* Quotes the source of a traceback's entry, and underlines the expression with `~` and its operator with `^`.
 */
#include "vm/errors/excerpt.h"

#include "common/unicode.h"
#include "parse/parse.h"
#include "vm/runtime.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

#define SCOPED_UNIT(name) __attribute__((cleanup(unit_free))) Unit name = {.file = ""}

static Value registered_sources;

void error_register_source(Value filename, Value source) {
    if (!registered_sources)
        registered_sources = dict_new();
    dict_store_name(registered_sources, filename, source);
}

/* Only a regular file: reading a pipe or a terminal would take the program's input, or wait for ever. */
static bool read_file(const char *path, Buffer *contents) {
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    contents->length = fread(buffer_reserve(contents, status.st_size + 1), 1, status.st_size, file);
    contents->bytes[contents->length] = '\0';
    fclose(file);
    return true;
}

static Value with_plain_line_ends(Text text) {
    SCOPED_BUFFER(plain);
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != '\n' || !i || text.bytes[i - 1] != '\r')
            buffer_append_byte(&plain, text.bytes[i] == '\r' ? '\n' : text.bytes[i]);
    return str_from_buffer(&plain);
}

Value excerpt_read_source(Value filename) {
    Value registered = registered_sources ? dict_lookup_name(registered_sources, filename) : ABSENT;
    if (registered)
        return with_plain_line_ends(str_text(registered));
    OWNED Value path = str_encode(filename, NULL, "surrogateescape");
    SCOPED_BUFFER(contents);
    if (path == RAISED)
        error_clear();
    if (path == RAISED || !read_file(bytes_text(path).bytes, &contents))
        return ABSENT;
    SCOPED_UNIT(unit);
    unit.raw_source = buffer_text(&contents);
    stage_run(&unit, NULL, parse_stage.previous); /* which decodes it */
    return unit.source.length && utf8_validate(unit.source, UTF8_WITH_SURROGATES, NULL)
               ? with_plain_line_ends(unit.source)
               : ABSENT;
}

static bool is_blank(char byte) {
    return isspace((uint8_t)byte);
}

static size_t indentation_of(Text line) {
    size_t count = 0;
    while (count < line.length && is_blank(line.bytes[count]))
        count++;
    return count;
}

/* Takes the first line off a text. The result has no white space at its end. */
static Text take_line(Text *text) {
    const char *end = text->length ? memchr(text->bytes, '\n', text->length) : NULL;
    Text line = {text->bytes, end ? (size_t)(end - text->bytes) : text->length};
    text->bytes += line.length + (end != NULL);
    text->length -= line.length + (end != NULL);
    while (line.length && is_blank(line.bytes[line.length - 1]))
        line.length--;
    return line;
}

static Text from_line(Text source, int32_t line) {
    for (int32_t i = 1; i < line && source.length; i++)
        take_line(&source);
    return (Text){source.bytes, line < 1 ? 0 : source.length};
}

Text excerpt_line(Text source, int32_t line) {
    source = from_line(source, line);
    Text text = take_line(&source);
    size_t indentation = indentation_of(text);
    return (Text){text.bytes + indentation, text.length - indentation};
}

/* The lines of a span without their common indentation. Places in it are byte offsets. */
typedef struct {
    Buffer text;
    size_t line_count;
    size_t start, end;                   /* of the span */
    size_t operator_start, operator_end; /* equal if it has no operator */
    bool marked;
    const Style *style;
} Excerpt;

static size_t common_indentation(Text lines, size_t count) {
    Text common = {NULL, SIZE_MAX};
    for (size_t i = 0; i < count; i++) {
        Text line = take_line(&lines);
        if (!line.length)
            continue;
        size_t shared = 0;
        while (shared < MIN(common.length, indentation_of(line)) &&
               (!common.bytes || common.bytes[shared] == line.bytes[shared]))
            shared++;
        common = (Text){line.bytes, shared};
    }
    return common.length;
}

static void cut_out(Excerpt *excerpt, Text lines, Span span) {
    size_t margin = common_indentation(lines, excerpt->line_count);
    for (size_t i = 0; i < excerpt->line_count; i++) {
        Text line = take_line(&lines);
        size_t skipped = MIN(margin, line.length);
        size_t line_start = excerpt->text.length;
        if (i == 0)
            excerpt->start = MAX(MIN((size_t)span.column, line.length), skipped) - skipped;
        excerpt->end = line_start + MAX(MIN((size_t)span.end_column, line.length), skipped) - skipped;
        buffer_append(&excerpt->text, (Text){line.bytes + skipped, line.length - skipped});
        buffer_append_byte(&excerpt->text, '\n');
    }
    excerpt->end = MAX(excerpt->start, excerpt->end);
}

/* The first statement of some source, or NULL. */
static const Node *parse_statement(Unit *unit, const char *before, Text text, const char *after) {
    SCOPED_BUFFER(source);
    buffer_append_string(&source, before);
    buffer_append(&source, text);
    buffer_append_string(&source, after);
    unit->raw_source = arena_copy_text(&unit->arena, buffer_text(&source));
    unit->options.source_is_decoded = true;
    return stage_run(unit, NULL, &parse_stage) && unit->tree->Module.body.count
               ? unit->tree->Module.body.items[0]
               : NULL;
}

static size_t offset_in(Text text, int32_t line, int32_t column) {
    return from_line(text, line).bytes - text.bytes + column;
}

/* The first byte from `at` on that is neither white space, a closing parenthesis nor in a comment. */
static size_t skip_to_operator(Text text, size_t at) {
    for (bool in_comment = false; at < text.length; at++) {
        char byte = text.bytes[at];
        in_comment = byte != '\n' && (in_comment || byte == '#');
        if (!in_comment && !is_blank(byte) && byte != ')' && byte != '\\')
            break;
    }
    return at;
}

static void find_operator(Excerpt *excerpt) {
    SCOPED_UNIT(unit);
    Text segment = {excerpt->text.bytes + excerpt->start, excerpt->end - excerpt->start};
    const Node *statement = parse_statement(&unit, "(\n", segment, "\n)");
    const Node *node = statement && statement->kind == NODE_Expr ? statement->Expr.value : NULL;
    if (!node || (node->kind != NODE_BinOp && node->kind != NODE_Subscript && node->kind != NODE_Call))
        return;
    const Node *left = node->kind == NODE_BinOp  ? node->BinOp.left
                       : node->kind == NODE_Call ? node->Call.func
                                                 : node->Subscript.value;
    size_t start = skip_to_operator(segment, offset_in(segment, left->at.end_line - 1, left->at.end_column));
    size_t end = offset_in(segment, node->at.end_line - 1, node->at.end_column);
    if (node->kind == NODE_BinOp) {
        size_t right = offset_in(segment, node->BinOp.right->at.line - 1, node->BinOp.right->at.column);
        end = start + 1;
        end += end < right && !is_blank(segment.bytes[end]) && !strchr("\\#", segment.bytes[end]);
    }
    excerpt->operator_start = excerpt->start + start;
    excerpt->operator_end = excerpt->start + end;
}

/* In `return f(x)` and `y = f(x)` it is plain what failed. */
static bool is_evident_call(const Excerpt *excerpt) {
    SCOPED_UNIT(unit);
    Text text = buffer_text(&excerpt->text);
    const Node *statement = parse_statement(&unit, "", text, "");
    const Node *call = NULL;
    if (statement && statement->kind == NODE_Return)
        call = statement->Return.value;
    else if (statement && statement->kind == NODE_Assign && statement->Assign.targets.count == 1 &&
             statement->Assign.targets.items[0]->kind == NODE_Name)
        call = statement->Assign.value;
    return call && call->kind == NODE_Call &&
           (statement->kind == NODE_Assign || call->Call.func->kind == NODE_Name) &&
           offset_in(text, call->at.line, call->at.column) == excerpt->start &&
           offset_in(text, call->at.end_line, call->at.end_column) == excerpt->end;
}

static bool needs_marks(const Excerpt *excerpt) {
    bool is_all = excerpt->start <= indentation_of(buffer_text(&excerpt->text)) &&
                  excerpt->end + 1 == excerpt->text.length;
    return excerpt->operator_end > excerpt->operator_start ? !is_evident_call(excerpt) : !is_all;
}

/* Adds the part of a line up to `end`, and the marks for it. */
static void append_marked(Buffer *out, Buffer *marks, const Excerpt *excerpt, const char **cursor,
                          const char *end, char mark) {
    if (*cursor >= end)
        return;
    const char *colour = mark == ' ' ? "" : mark == '~' ? excerpt->style->operand : excerpt->style->fault;
    const char *reset = mark == ' ' ? "" : excerpt->style->reset;
    const char *start = *cursor;
    buffer_append_string(marks, colour);
    while (*cursor < end)
        buffer_append_repeated(marks, mark, 1 + unicode_is(utf8_decode(cursor), UNICODE_WIDE));
    buffer_append_string(marks, reset);
    buffer_append_string(out, colour);
    buffer_append(out, (Text){start, *cursor - start});
    buffer_append_string(out, reset);
}

static void append_line(Buffer *out, const Excerpt *excerpt, Text line) {
    SCOPED_BUFFER(marks);
    const char *cursor = line.bytes;
    buffer_append_string(out, "    ");
    if (excerpt->marked) {
        const char *text = excerpt->text.bytes;
        const char *first = MAX(line.bytes + indentation_of(line), text + excerpt->start);
        const char *end = MIN(line.bytes + line.length, text + excerpt->end);
        buffer_append_string(&marks, "\n    ");
        append_marked(out, &marks, excerpt, &cursor, MIN(first, end), ' ');
        if (excerpt->operator_end > excerpt->operator_start) {
            append_marked(out, &marks, excerpt, &cursor, MIN(text + excerpt->operator_start, end), '~');
            append_marked(out, &marks, excerpt, &cursor, MIN(text + excerpt->operator_end, end), '^');
        }
        append_marked(out, &marks, excerpt, &cursor, end,
                      excerpt->operator_end > excerpt->operator_start ? '~' : '^');
    }
    buffer_append(out, (Text){cursor, line.bytes + line.length - cursor});
    buffer_append(out, buffer_text(&marks));
    buffer_append_byte(out, '\n');
}

static size_t line_of(const Excerpt *excerpt, size_t offset) {
    size_t line = 0;
    for (size_t i = 0; i < offset; i++)
        line += excerpt->text.bytes[i] == '\n';
    return line;
}

/* Shows the first and last lines and those around each end of the operator, and counts the others. */
static void append_lines(Buffer *out, const Excerpt *excerpt) {
    bool has_operator = excerpt->operator_end > excerpt->operator_start;
    size_t opening = line_of(excerpt, excerpt->operator_start);
    size_t closing = line_of(excerpt, excerpt->operator_end);
    Text rest = buffer_text(&excerpt->text);
    Text previous = {0};
    size_t skipped = 0;
    for (size_t i = 0; i < excerpt->line_count; i++) {
        Text line = take_line(&rest);
        bool shown = !i || i + 1 == excerpt->line_count ||
                     (has_operator && (i + 1 - opening <= 2 || i + 1 - closing <= 2));
        if (shown && skipped == 1)
            append_line(out, excerpt, previous);
        else if (shown && skipped)
            buffer_printf(out, "    ...<%zu lines>...\n", skipped);
        if (shown)
            append_line(out, excerpt, line);
        skipped = shown ? 0 : skipped + 1;
        previous = line;
    }
}

void excerpt_append(Buffer *out, Text source, Span span, const Style *style) {
    Text first = excerpt_line(source, span.line);
    if (!first.length)
        return;
    Excerpt excerpt = {.style = style};
    if (!style->marks || span.column < 0 || span.end_column < 0 || span.end_line < span.line ||
        !from_line(source, span.end_line).length) {
        append_line(out, &excerpt, first);
        return;
    }
    excerpt.line_count = span.end_line - span.line + 1;
    cut_out(&excerpt, from_line(source, span.line), span);
    find_operator(&excerpt);
    excerpt.marked = needs_marks(&excerpt);
    append_lines(out, &excerpt);
    buffer_free(&excerpt.text);
}
