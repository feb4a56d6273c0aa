/* Unparses constants, docstrings, f-strings and t-strings. Most of the work is choosing quotes that need no
 * backslashes. */
#include "parse/unparser.h"

#include "common/repr.h"
#include "common/unicode.h"

/* Infinity has no literal, but 1e309 overflows to it. */
static void emit_float(Unparser *unparser, const Constant *value) {
    SCOPED_BUFFER(repr);
    repr_constant(&repr, value);
    for (size_t i = 0; i < repr.length; i++) {
        if (repr.bytes[i] != 'i' && repr.bytes[i] != 'n') {
            buffer_append_byte(unparser->out, repr.bytes[i]);
            continue;
        }
        emit(unparser, repr.bytes[i] == 'i' ? "1e309" : "(1e309-1e309)");
        i += strlen("inf") - 1;
    }
}

static void emit_kind(Unparser *unparser, const Name *kind) {
    if (kind && !strcmp(kind->bytes, "u"))
        emit(unparser, "u");
}

void unparse_constant(Unparser *unparser, const Constant *value, const Name *kind) {
    if (value->kind == CONSTANT_TUPLE) {
        emit(unparser, "(");
        FOR_EACH (member, value->members) {
            emit(unparser, member == value->members.items ? "" : ", ");
            unparse_constant(unparser, *member, NULL);
        }
        emit(unparser, value->members.count == 1 ? ",)" : ")");
    } else if (value->kind == CONSTANT_ELLIPSIS) {
        emit(unparser, "...");
    } else if (value->kind == CONSTANT_FLOAT || value->kind == CONSTANT_COMPLEX) {
        emit_float(unparser, value);
    } else {
        emit_kind(unparser, value->kind == CONSTANT_STR ? kind : NULL);
        repr_constant(unparser->out, value);
    }
}

/* The quotes that could still enclose a string, best first. */
typedef struct {
    const char *items[4];
    int count;
} Quotes;

static const Quotes any_quotes = {{"'", "\"", "\"\"\"", "'''"}, 4};

static bool contains(Text text, const char *part) {
    return text.length && memmem(text.bytes, text.length, part, strlen(part));
}

static Quotes quotes_around(Quotes quotes, Text text) {
    Quotes fitting = {.count = 0};
    for (int i = 0; i < quotes.count; i++)
        if (!contains(text, quotes.items[i]) && (quotes.items[i][1] || !contains(text, "\n")))
            fitting.items[fitting.count++] = quotes.items[i];
    return fitting;
}

static Quotes move_to_back(Quotes quotes, char mark) {
    Quotes sorted = {.count = 0};
    for (int is_marked = 0; is_marked < 2; is_marked++)
        for (int i = 0; i < quotes.count; i++)
            if ((quotes.items[i][0] == mark) == is_marked)
                sorted.items[sorted.count++] = quotes.items[i];
    return sorted;
}

static void append_escaped(Buffer *out, Text text, bool keeps_layout) {
    static const char plain[] = "\\\n\t\r", escaped[] = "\\ntr";
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;) {
        uint32_t point = utf8_decode(&cursor);
        bool is_plain = point >= ' ' && point < 0x7F ? point != '\\' : unicode_is(point, UNICODE_PRINTABLE);
        if (is_plain || (keeps_layout && (point == '\n' || point == '\t')))
            utf8_append(out, point);
        else if (point && point < 0x80 && strchr(plain, point))
            buffer_printf(out, "\\%c", escaped[strchr(plain, point) - plain]);
        else
            repr_escape(out, point);
    }
}

/* Appends what repr puts between its quotes, and returns that quote. */
static char append_repr_body(Buffer *out, Text text, size_t skipped) {
    SCOPED_BUFFER(repr);
    repr_str(&repr, text);
    buffer_append(out, (Text){repr.bytes + 1 + skipped, repr.length - 2 - skipped});
    return repr.bytes[0];
}

/* Appends the inside of a string literal, and returns the quotes that can enclose it, which may be none. */
static Quotes append_body(Buffer *out, Text text, Quotes quotes, bool keeps_layout) {
    size_t start = out->length;
    append_escaped(out, text, keeps_layout);
    if (out->length == start)
        return quotes;
    Quotes fitting = quotes_around(quotes, (Text){out->bytes + start, out->length - start});
    if (!fitting.count) {
        out->length = start;
        char mark = append_repr_body(out, text, 0);
        for (int i = 0; i < quotes.count; i++)
            if (quotes.items[i][0] == mark)
                return (Quotes){{quotes.items[i]}, 1};
        return fitting;
    }
    /* A quote just before a triple one of its kind would end the string early. */
    char last = out->bytes[out->length - 1];
    fitting = move_to_back(fitting, last);
    if (fitting.items[0][0] == last) {
        out->bytes[out->length - 1] = '\\';
        buffer_append_byte(out, last);
    }
    return fitting;
}

static void emit_quoted(Unparser *unparser, const char *quote, const Buffer *body) {
    emit(unparser, quote);
    buffer_append(unparser->out, buffer_text(body));
    emit(unparser, quote);
}

void unparse_docstring(Unparser *unparser, const Node *constant) {
    SCOPED_BUFFER(body);
    Quotes quotes = append_body(&body, constant->Constant.value->text, (Quotes){{"\"\"\"", "'''"}, 2}, true);
    emit_kind(unparser, constant->Constant.kind);
    emit_quoted(unparser, quotes.items[0], &body);
}

static bool is_text(const Node *node) {
    return node->kind == NODE_Constant && node->Constant.value->kind == CONSTANT_STR;
}

static void emit_template_text(Unparser *unparser, Text text, bool in_format_spec) {
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        bool is_escaped = in_format_spec && !unparser->is_annotation && byte && strchr("\\'\"\n", byte);
        if (is_escaped || byte == '{' || byte == '}')
            buffer_append_byte(unparser->out, is_escaped ? '\\' : byte);
        buffer_append_byte(unparser->out, is_escaped && byte == '\n' ? 'n' : byte);
    }
}

static void emit_braced(Unparser *unparser, const Node *value, const Constant *source) {
    Buffer *out = unparser->out;
    emit(unparser, "{");
    size_t start = out->length;
    if (source && source->kind == CONSTANT_STR)
        buffer_append(out, source->text);
    else
        unparse_in(unparser, value, BINDS_OR);
    /* Two braces in a row would be a literal one. */
    if (out->length > start && out->bytes[start] == '{') {
        emit(unparser, " ");
        memmove(out->bytes + start + 1, out->bytes + start, out->length - start - 1);
        out->bytes[start] = ' ';
    }
}

static void emit_template_part(Unparser *unparser, const Node *node, bool in_format_spec) {
    if (is_text(node)) {
        emit_template_text(unparser, node->Constant.value->text, in_format_spec);
    } else if (node->kind == NODE_JoinedStr) {
        FOR_EACH (part, node->JoinedStr.values)
            emit_template_part(unparser, *part, in_format_spec);
    } else if (node->kind == NODE_FormattedValue || node->kind == NODE_Interpolation) {
        unparse_field(unparser, node);
    } else { /* only an edited tree has a bare expression here */
        emit_braced(unparser, node, NULL);
        emit(unparser, "}");
    }
}

void unparse_field(Unparser *unparser, const Node *node) {
    bool has_source = node->kind == NODE_Interpolation;
    int32_t conversion = has_source ? node->Interpolation.conversion : node->FormattedValue.conversion;
    const Node *format_spec = has_source ? node->Interpolation.format_spec : node->FormattedValue.format_spec;
    emit_braced(unparser, node->FormattedValue.value, has_source ? node->Interpolation.str : NULL);
    if (conversion != -1)
        buffer_printf(unparser->out, "!%c", conversion);
    if (format_spec) {
        emit(unparser, ":");
        emit_template_part(unparser, format_spec, true);
    }
    emit(unparser, "}");
}

/* Narrows the quotes part by part. The result has none if the literal parts leave none. */
static Quotes append_parts(Buffer *body, const Buffer *parts, const size_t *ends, NodeList nodes) {
    Quotes quotes = any_quotes;
    for (uint32_t i = 0; i < nodes.count && quotes.count; i++) {
        Text part = {parts->bytes + ends[i], ends[i + 1] - ends[i]};
        if (is_text(nodes.items[i])) {
            quotes = append_body(body, part, quotes, false);
            continue;
        }
        /* Since 3.12 a field may repeat the quote, so it only expresses a preference. */
        Quotes fitting = quotes_around(quotes, part);
        quotes = fitting.count ? fitting : quotes;
        buffer_append(body, part);
    }
    return quotes;
}

/* A double quote put in front makes repr choose single ones and escape them. */
static void append_parts_escaped(Buffer *body, const Buffer *parts, const size_t *ends, NodeList nodes) {
    for (uint32_t i = 0; i < nodes.count; i++) {
        SCOPED_BUFFER(part);
        buffer_append(&part, is_text(nodes.items[i]) ? TEXT("\"") : TEXT(""));
        buffer_append(&part, (Text){parts->bytes + ends[i], ends[i + 1] - ends[i]});
        if (is_text(nodes.items[i]))
            append_repr_body(body, buffer_text(&part), 1);
        else
            buffer_append(body, buffer_text(&part));
    }
}

void unparse_template(Unparser *unparser, const Node *node) {
    NodeList nodes = node->JoinedStr.values;
    SCOPED_BUFFER(parts);
    SCOPED_BUFFER(storage);
    size_t *ends = (size_t *)buffer_reserve(&storage, (nodes.count + 1) * sizeof *ends);
    ends[0] = 0;
    buffer_reserve(&parts, 1);
    for (uint32_t i = 0; i < nodes.count; i++) {
        emit_template_part(&(Unparser){&parts, .is_annotation = unparser->is_annotation}, nodes.items[i],
                           false);
        ends[i + 1] = parts.length;
    }
    emit(unparser, node->kind == NODE_JoinedStr ? "f" : "t");
    if (unparser->is_annotation)
        return repr_str(unparser->out, buffer_text(&parts));

    SCOPED_BUFFER(body);
    Quotes quotes = append_parts(&body, &parts, ends, nodes);
    if (!quotes.count) {
        body.length = 0;
        append_parts_escaped(&body, &parts, ends, nodes);
    }
    emit_quoted(unparser, quotes.count ? quotes.items[0] : "'''", &body);
}
