/* Docstrings are stored with tabs expanded and without the indentation of the code around them. */
#include "common/unicode.h"
#include "compile/generate/generator.h"

enum { TAB_STOP = 8 };

NodeList docstring_skip(NodeList body) {
    if (!node_docstring(body))
        return body;
    body.items++;
    body.count--;
    return body;
}

static Text expand_tabs(Arena *arena, Text text) {
    SCOPED_BUFFER(expanded);
    size_t column = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        if (byte == '\t') {
            buffer_append_repeated(&expanded, ' ', TAB_STOP - column % TAB_STOP);
            column = 0;
        } else {
            buffer_append_byte(&expanded, byte);
            column = byte == '\n' || byte == '\r' ? 0 : column + !utf8_is_continuation(byte);
        }
    }
    return arena_copy_text(arena, buffer_text(&expanded));
}

/* Takes the next line, with its end, off the text. */
static Text take_line(Text *rest) {
    const char *newline = memchr(rest->bytes, '\n', rest->length);
    Text line = {rest->bytes, newline ? (size_t)(newline + 1 - rest->bytes) : rest->length};
    *rest = (Text){rest->bytes + line.length, rest->length - line.length};
    return line;
}

static size_t leading_spaces(Text line, size_t limit) {
    size_t count = 0;
    while (count < line.length && count < limit && line.bytes[count] == ' ')
        count++;
    return count;
}

/* The least indentation after the first line. Blank lines have no say. */
static size_t margin_of(Text text) {
    size_t margin = SIZE_MAX;
    for (take_line(&text); text.length;) {
        Text line = take_line(&text);
        size_t indent = leading_spaces(line, margin);
        if (indent < line.length && line.bytes[indent] != '\n')
            margin = indent;
    }
    return margin == SIZE_MAX ? 0 : margin;
}

static Text remove_indentation(Arena *arena, Text text) {
    size_t margin = margin_of(text), length = 0;
    char *cleaned = arena_allocate(arena, text.length);
    for (size_t limit = SIZE_MAX; text.length; limit = margin) {
        Text line = take_line(&text);
        size_t indent = leading_spaces(line, limit);
        memcpy(cleaned + length, line.bytes + indent, line.length - indent);
        length += line.length - indent;
    }
    return (Text){cleaned, length};
}

/* CPython cleans a docstring as UTF-8, and passes on the error of its encoder. */
static void refuse_surrogates(Unit *unit, Text text) {
    size_t position = 0, count = 0;
    uint32_t first = 0;
    for (const char *next = text.bytes; next < text.bytes + text.length;) {
        uint32_t point = utf8_decode(&next);
        if (unicode_is_surrogate(point))
            first = count++ ? first : point;
        else if (count)
            break;
        else
            position++;
    }
    SCOPED_BUFFER(culprit);
    if (count == 1)
        buffer_printf(&culprit, "character '\\u%x' in position %zu", first, position);
    else
        buffer_printf(&culprit, "characters in position %zu-%zu", position, position + count - 1);
    unit_fail(unit, "SyntaxError", NO_SPAN, "'utf-8' codec can't encode %.*s: surrogates not allowed",
              (int)culprit.length, culprit.bytes);
}

const Constant *docstring_as_stored(Generator *generator, NodeList body) {
    if (!node_docstring(body) || generator->unit->options.optimize >= 2)
        return NULL;
    const Node *literal = body.items[0]->Expr.value;
    Text text = literal->Constant.value->text;
    if (!text.length)
        return literal->Constant.value;
    if (memchr(text.bytes, '\t', text.length))
        text = expand_tabs(generator->arena, text);
    if (utf8_has_surrogate(text) && !generator->unit->error)
        refuse_surrogates(generator->unit, text);
    return constant_str(generator->arena, remove_indentation(generator->arena, text));
}
