/* Pattern.sub and Match.expand. The library parses a template into texts with group numbers between them. */
#include "vm/containers/sequence.h"
#include "vm/load/import.h"
#include "vm/regex/regex.h"
#include "vm/text/scratch.h"

typedef struct {
    Object object;
    Value pieces; /* a tuple: a text, and then any number of pairs of a group number and a text */
} Template;

BUILTIN_TYPE(template_type, "_sre.SRE_Template", .size = sizeof(Template),
             .references = REFERENCES(Template, pieces, pieces));

Value template_new(Value pieces) {
    if (!is_list(pieces) || sequence_length(pieces) % 2 == 0)
        return raise_error(&TypeError, "invalid template");
    for (ptrdiff_t i = 1; i < sequence_length(pieces); i += 2) {
        Value group = sequence_items(pieces)[i];
        if (!is_int(group))
            return raise_error(&TypeError, "an integer is required");
        if (!is_small_int(group) || small_int_value(group) < 0)
            return raise_error(&TypeError, "invalid template");
    }
    Template *template = object_new(&template_type);
    template->pieces = tuple_from_values(sequence_items(pieces), sequence_length(pieces));
    return value_of(template);
}

/* The library caches what it has parsed, so it gets an exact str or bytes. */
static Value parse_template(Pattern *pattern, Value source) {
    OWNED Value key = is_str(source)          ? str_exact(source)
                      : is_bytes_like(source) ? bytes_from_object(source)
                                              : retain(source);
    OWNED Value parse = key == RAISED ? RAISED : import_attribute("re", "_compile_template");
    OWNED Value template = parse == RAISED ? RAISED : call_value(parse, ARGUMENTS(value_of(pattern), key));
    if (template == RAISED)
        return RAISED;
    if (!is_exact(template, &template_type))
        return raise_error(&RuntimeError, "the result of compiling a replacement string is %T", template);
    const Tuple *pieces = AS(Tuple, AS(Template, template)->pieces);
    for (ptrdiff_t i = 1; i < pieces->length; i += 2)
        if ((size_t)small_int_value(pieces->items[i]) > pattern->program.group_count)
            return raise_error(&IndexError, "no such group");
    return retain(AS(Template, template)->pieces);
}

/* A result in the making. Its errors are worded as those of joining its parts. */
typedef struct {
    Buffer *bytes;
    bool is_str;
    size_t part_count;
} Output;

static ALWAYS_INLINE void put_text(Output *output, Text text) {
    buffer_append(output->bytes, text);
    output->part_count += text.length != 0;
}

static bool put_value(Output *output, Value part) {
    ByteView view;
    if (output->is_str ? !is_str(part) : !is_bytes_like(part))
        return fail_with(&TypeError, "sequence item %zu: expected %s, %T found", output->part_count,
                         output->is_str ? "str instance" : "a bytes-like object", part);
    if (!scan_view(part, &view))
        return false;
    put_text(output, view_text(view));
    return true;
}

static Value finish(const Output *output) {
    return output->is_str ? str_from_buffer(output->bytes) : bytes_from_buffer(output->bytes);
}

static bool put_pieces(Output *output, const Tuple *pieces, Value match, ByteView subject) {
    for (ptrdiff_t i = 0; i < pieces->length; i++) {
        if (i % 2)
            put_text(output, match_group_text(match, subject, small_int_value(pieces->items[i])));
        else if (!put_value(output, pieces->items[i]))
            return false;
    }
    return true;
}

Value template_expand(Pattern *pattern, Value template, Value match, Value subject) {
    OWNED Value pieces = parse_template(pattern, template);
    ByteView view;
    if (pieces == RAISED || !scan_view(subject, &view))
        return RAISED;
    if (tuple_length(pieces) == 1)
        return retain(tuple_items(pieces)[0]);
    PINNED ByteView pinned = view_pin(view);
    SCRATCH(bytes);
    Output output = {&bytes, is_str(subject), 0};
    return put_pieces(&output, AS(Tuple, pieces), match, view) ? finish(&output) : RAISED;
}

/* What replaces each match: a function, a tuple of a template's pieces, or a plain text. */
typedef enum { REPLACE_BY_CALL, REPLACE_BY_PIECES, REPLACE_BY_TEXT } Replacing;

static Replacing classify(Value replacement) {
    if (type_of(replacement)->slots.call)
        return REPLACE_BY_CALL;
    ByteView view;
    if (scan_view(replacement, &view))
        return memchr(view.bytes, '\\', view.length) ? REPLACE_BY_PIECES : REPLACE_BY_TEXT;
    error_clear();
    return REPLACE_BY_PIECES;
}

static bool put_replacement(Output *output, const Scan *scan, Replacing replacing, Value replacement) {
    if (replacing == REPLACE_BY_TEXT)
        return put_value(output, replacement);
    OWNED Value match = match_new(scan);
    if (replacing == REPLACE_BY_PIECES)
        return put_pieces(output, AS(Tuple, replacement), match, scan->view);
    OWNED Value result = call_value(replacement, ARGUMENTS(match));
    return result == NONE || (result != RAISED && put_value(output, result));
}

#define SUBSTITUTION_PARAMETERS NAMED(VALUE, "repl"), NAMED(VALUE, "string"), NAMED_OR(INDEX, "count", 0)

static Value substitute(Pattern *pattern, const Argument *args, ptrdiff_t *count) {
    Replacing replacing = classify(args[0].value);
    OWNED Value replacement =
        replacing == REPLACE_BY_PIECES ? parse_template(pattern, args[0].value) : retain(args[0].value);
    if (replacement == RAISED)
        return RAISED;
    SCOPED_SCAN(scan);
    if (!scan_open(&scan, pattern, args[1].value, 0, PTRDIFF_MAX))
        return RAISED;
    SCRATCH(bytes);
    Output output = {&bytes, is_str(scan.subject), 0};
    const char *rest = scan.view.bytes;
    for (*count = 0; !args[2].index || *count < args[2].index; ++*count, rest = scan.matcher.stop) {
        Answer matched = matcher_next(&scan.matcher, MATCH_ANYWHERE);
        if (matched == ANSWER_RAISED)
            return RAISED;
        if (!matched)
            break;
        put_text(&output, (Text){rest, scan.matcher.start - rest});
        if (!put_replacement(&output, &scan, replacing, replacement))
            return RAISED;
    }
    if (!*count)
        return scan_part(scan.subject, view_text(scan.view));
    put_text(&output, (Text){rest, scan.matcher.end - rest});
    return finish(&output);
}

METHOD(Pattern, sub, SUBSTITUTION_PARAMETERS) {
    ptrdiff_t count;
    return substitute(self, args, &count);
}

METHOD(Pattern, subn, SUBSTITUTION_PARAMETERS) {
    ptrdiff_t count = 0;
    Value result = substitute(self, args, &count);
    return TUPLE_TAKING(result, small_int(count));
}

const Member substitution_members[] = {NATIVE(Pattern, sub), NATIVE(Pattern, subn), {0}};
