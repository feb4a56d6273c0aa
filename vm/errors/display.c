/* An exception as it is shown when nothing catches it. This needs no Python library. */
#include "vm/errors/display.h"

#include "common/unicode.h"
#include "vm/containers/set.h"
#include "vm/errors/excerpt.h"
#include "vm/errors/fields.h"
#include "vm/errors/suggestion.h"
#include "vm/io/io.h"
#include "vm/load/code.h"
#include "vm/load/import.h"
#include "vm/runtime.h"

#include <stdio.h>

enum { MOST_ENTRIES = 1000, MOST_REPEATS = 3, MOST_GROUP_MEMBERS = 15, DEEPEST_GROUP = 10 };

void display_append_converted(Buffer *out, UnarySlot convert, Value value, const char *fallback) {
    OWNED Value held = retain(value);
    OWNED Value text = convert(value);
    if (text == RAISED)
        error_clear();
    buffer_append(out, text == RAISED ? text_from_string(fallback) : str_text(text));
}

void display_append_class(Buffer *out, Type *class) {
    OWNED Value module = type_module_name(class);
    if (!is_str(module) || (!str_equal(module, NAME("builtins")) && !str_equal(module, NAME("__main__"))))
        buffer_printf(out, "%s.", is_str(module) ? str_chars(module) : "<unknown>");
    OWNED Value name = type_qualname(class);
    buffer_append(out, str_text(name));
}

/* The first of the entries that are shown, which are the innermost ones. */
static Value first_shown(Value traceback) {
    Value setting = vm.sys ? dict_lookup_name(vm.sys, NAME("tracebacklimit")) : ABSENT;
    int64_t limit = MOST_ENTRIES;
    if (is_int(setting) && !int_to_int64(setting, &limit))
        limit = int_sign(setting) > 0 ? INT64_MAX : 0;
    int64_t count = 0;
    for (Value link = traceback; link; link = AS(Traceback, link)->next)
        count++;
    for (; traceback && count > limit; count--)
        traceback = AS(Traceback, traceback)->next;
    return traceback;
}

static void append_repeats(Buffer *out, size_t count) {
    if (count > MOST_REPEATS)
        buffer_printf(out, "  [Previous line repeated %zu more time%s]\n", count - MOST_REPEATS,
                      count > MOST_REPEATS + 1 ? "s" : "");
}

/* `sources` holds the text, or None, of each file that has been read. */
static void append_source(Buffer *out, const CodeObject *code, Span span, Value sources, const Style *style) {
    if (!dict_find_name(sources, code->filename)) {
        Value text = excerpt_read_source(code->filename);
        dict_store_name_taking(sources, code->filename, text ? text : NONE);
    }
    Value source = dict_lookup_name(sources, code->filename);
    if (source != NONE)
        excerpt_append(out, str_text(source), span, style);
}

void display_append_traceback(Buffer *out, Value traceback, const Style *style) {
    OWNED Value sources = dict_new();
    OWNED Value previous = retain(NAME(""));
    size_t repeats = 0;
    for (Value link = first_shown(traceback); link; link = AS(Traceback, link)->next) {
        Traceback *entry = AS(Traceback, link);
        OWNED Value code_value = attribute_get(entry->frame, NAME("f_code"));
        const CodeObject *code = AS(CodeObject, code_value);
        int32_t line = traceback_line(entry);
        OWNED Value heading = str_from_format("  File %s\"%s\"%s, line %s%S%s, in %s%s%s\n", style->place,
                                              str_chars(code->filename), style->reset, style->place,
                                              line == NO_POSITION ? NONE : small_int(line), style->reset,
                                              style->place, str_chars(code->name), style->reset);
        if (!str_equal(heading, previous)) {
            append_repeats(out, repeats);
            repeats = 0;
            replace_taking(&previous, retain(heading));
        }
        if (++repeats <= MOST_REPEATS) {
            buffer_append(out, str_text(heading));
            Span span = style->marks ? code_position(code, entry->offset) : NO_SPAN;
            span.line = span.line == NO_POSITION ? line : span.line;
            append_source(out, code, span, sources, style);
        }
    }
    append_repeats(out, repeats);
    error_clear();
}

static bool is_given(Value field) {
    return field && field != NONE;
}

/* Which characters of the error's text to mark, counting from 0. There is at least one. */
static void find_marked_range(const SyntaxErrorObject *error, int64_t line_length, int64_t *start,
                              int64_t *end) {
    int64_t length = AS(Str, error->text)->length;
    *start = small_int_value(error->offset) - 1;
    *end = is_small_int(error->end_offset) && small_int_value(error->end_offset)
               ? small_int_value(error->end_offset) - 1
               : *start;
    if ((is_given(error->line) ? error->line : NONE) != (is_given(error->end_line) ? error->end_line : NONE))
        *end = line_length;
    *start = *start >= length ? line_length : *start;
    *end = MAX(*end >= length ? line_length : *end, *start + 1);
}

static void append_syntax_text(Buffer *out, const SyntaxErrorObject *error, const Style *style) {
    Text text = str_text(error->text);
    while (text.length && text.bytes[text.length - 1] == '\n')
        text.length--;
    int64_t indentation = MIN(strspn(text.bytes, " \n\f"), text.length);
    int64_t start = -1;
    int64_t end = -1;
    if (is_small_int(error->offset))
        find_marked_range(error, utf8_count(text), &start, &end);
    size_t before = start < indentation ? text.length : utf8_offset(text, start);
    buffer_append_string(out, "    ");
    buffer_append(out, (Text){text.bytes + indentation, before - indentation});
    if (start >= indentation) {
        size_t after = utf8_offset(text, end);
        style_append(out, style, style->fault, (Text){text.bytes + before, after - before});
        buffer_append(out, (Text){text.bytes + after, text.length - after});
        buffer_append_string(out, "\n    ");
        for (const char *cursor = text.bytes + indentation; cursor < text.bytes + before;) {
            uint32_t point = utf8_decode(&cursor);
            utf8_append(out, unicode_is(point, UNICODE_SPACE) ? point : ' ');
        }
        buffer_append_string(out, style->fault);
        buffer_append_repeated(out, '^', end - start);
        buffer_append_string(out, style->reset);
    }
    buffer_append_byte(out, '\n');
}

static void append_summary(Buffer *out, Type *class, Text message, const Style *style) {
    buffer_append_string(out, style->class);
    display_append_class(out, class);
    buffer_append_string(out, style->reset);
    if (message.length) {
        buffer_append_string(out, ": ");
        style_append(out, style, style->message, message);
    }
}

static void append_syntax_error(Buffer *out, const SyntaxErrorObject *error, const Style *style) {
    if (is_given(error->line)) {
        buffer_printf(out, "  File %s\"", style->place);
        display_append_converted(out, value_str,
                                 is_given(error->filename) ? error->filename : NAME("<string>"), "?");
        buffer_printf(out, "\"%s, line %s", style->reset, style->place);
        display_append_converted(out, value_str, is_given(error->line) ? error->line : NONE, "?");
        buffer_printf(out, "%s\n", style->reset);
    }
    if (is_str(error->text))
        append_syntax_text(out, error, style);
    SCOPED_BUFFER(message);
    if (is_given(error->message))
        display_append_converted(&message, value_str, error->message, "?");
    append_summary(out, object_type_of(error),
                   message.length ? buffer_text(&message) : TEXT("<no detail available>"), style);
    if (!is_given(error->line) && is_given(error->filename)) {
        buffer_append_string(out, " (");
        display_append_converted(out, value_str, error->filename, "?");
        buffer_append_byte(out, ')');
    }
}

static void append_message(Buffer *out, Value exception, const Style *style) {
    SCOPED_BUFFER(message);
    display_append_converted(&message, value_str, exception, "<exception str() failed>");
    OWNED Value suggestion = suggestion_for_exception(exception);
    if (is_str(suggestion))
        buffer_append(&message, str_text(suggestion));
    append_summary(out, type_of(exception), buffer_text(&message), style);
}

static void append_notes(Buffer *out, Value exception) {
    OWNED Value notes = attribute_find(exception, NAME("__notes__"));
    if (notes == RAISED) {
        OWNED Value failure = error_take();
        buffer_append_string(out, "Ignored error getting __notes__: ");
        display_append_converted(out, value_repr, failure, "<exception repr() failed>");
        buffer_append_byte(out, '\n');
    } else if (has_type_flag(notes, TYPE_MATCHES_SEQUENCE)) {
        OWNED Value items = tuple_from_iterable(notes);
        error_clear();
        for (ptrdiff_t i = 0; items != RAISED && i < tuple_length(items); i++) {
            display_append_converted(out, value_str, tuple_items(items)[i], "<note str() failed>");
            buffer_append_byte(out, '\n');
        }
    } else if (is_given(notes)) {
        display_append_converted(out, value_repr, notes, "<__notes__ repr() failed>");
        buffer_append_byte(out, '\n');
    }
}

typedef struct {
    Buffer text;
    const Style *style;
    Value seen;       /* a set of the identities of the exceptions so far */
    size_t depth;     /* of groups */
    bool rule_is_due; /* the innermost group's closing rule also serves those that end with it */
} Report;

static void append_with_margin(Report *report, Text lines, char margin) {
    bool starts_line = true;
    for (size_t i = 0; i < lines.length; i++) {
        if (starts_line && report->depth)
            buffer_printf(&report->text, "%*s%c ", (int)(2 * report->depth), "", margin);
        buffer_append_byte(&report->text, lines.bytes[i]);
        starts_line = lines.bytes[i] == '\n';
    }
}

static PRINTF_LIKE(2) void report_printf(Report *report, const char *format, ...) {
    SCOPED_BUFFER(lines);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&lines, format, arguments);
    va_end(arguments);
    append_with_margin(report, buffer_text(&lines), '|');
}

static void report_own_lines(Report *report, Value exception, const char *heading, char heading_margin) {
    SCOPED_BUFFER(lines);
    OWNED Value traceback = retain(AS(ExceptionObject, exception)->traceback);
    display_append_traceback(&lines, traceback, report->style);
    if (lines.length)
        append_with_margin(report, text_from_string(heading), heading_margin);
    if (has_type(exception, &SyntaxError))
        append_syntax_error(&lines, AS(SyntaxErrorObject, exception), report->style);
    else
        append_message(&lines, exception, report->style);
    buffer_append_byte(&lines, '\n');
    append_notes(&lines, exception);
    append_with_margin(report, buffer_text(&lines), '|');
}

static void report_chain(Report *report, Value exception);

static void report_members(Report *report, const Tuple *members) {
    ptrdiff_t count = MIN(members->length, MOST_GROUP_MEMBERS + 1);
    for (ptrdiff_t i = 0; i < count; i++) {
        buffer_printf(&report->text, "%*s%s+---------------- ", (int)(2 * report->depth), "",
                      i ? "  " : "+-");
        buffer_printf(&report->text,
                      i < MOST_GROUP_MEMBERS ? "%zd ----------------\n" : "... ----------------\n", i + 1);
        report->rule_is_due = i + 1 == count;
        report->depth++;
        if (i < MOST_GROUP_MEMBERS)
            report_chain(report, members->items[i]);
        else
            report_printf(report, "and %zd more exception%s\n", members->length - i,
                          members->length - i > 1 ? "s" : "");
        if (report->rule_is_due)
            buffer_printf(&report->text, "%*s+------------------------------------\n",
                          (int)(2 * report->depth), "");
        report->rule_is_due = false;
        report->depth--;
    }
}

static void report_exception(Report *report, Value exception) {
    if (!has_type(exception, &BaseExceptionGroup)) {
        report_own_lines(report, exception, "Traceback (most recent call last):\n", '|');
    } else if (report->depth > DEEPEST_GROUP) {
        report_printf(report, "... (max_group_depth is %d)\n", DEEPEST_GROUP);
    } else {
        bool outermost = !report->depth;
        report->depth += outermost;
        report_own_lines(report, exception, "Exception Group Traceback (most recent call last):\n",
                         outermost ? '+' : '|');
        report_members(report, AS(Tuple, AS(ExceptionGroupObject, exception)->exceptions));
        report->depth -= outermost;
    }
}

static bool is_unseen(const Report *report, Value exception) {
    return exception && set_contains(report->seen, small_int(value_identity_hash(exception))) == ANSWER_NO;
}

static void report_chain(Report *report, Value exception) {
    OWNED Value chain = list_new();
    while (exception) {
        list_append(chain, exception);
        set_add(report->seen, small_int(value_identity_hash(exception)));
        const ExceptionObject *link = AS(ExceptionObject, exception);
        if (is_unseen(report, link->cause))
            exception = link->cause;
        else
            exception = !link->suppress_context && is_unseen(report, link->context) ? link->context : ABSENT;
    }
    const Value *links = AS(List, chain)->items;
    for (ptrdiff_t i = AS(List, chain)->length; i-- > 0;) {
        report_exception(report, links[i]);
        if (i && AS(ExceptionObject, links[i - 1])->cause == links[i])
            report_printf(report,
                          "\nThe above exception was the direct cause of the following exception:\n\n");
        else if (i)
            report_printf(report,
                          "\nDuring handling of the above exception, another exception occurred:\n\n");
    }
}

static Value format_in_style(Value exception, const Style *style) {
    if (!is_exception(exception))
        return exception == NONE
                   ? str_from_string("NoneType: None\n")
                   : str_from_format("TypeError: print_exception(): Exception expected for value, %T found\n",
                                     exception);
    OWNED Value seen = set_new(&set_type);
    Report report = {.style = style, .seen = seen};
    Value pending = error_take();
    report_chain(&report, exception);
    error_restore_taking(pending);
    Value text = str_from_buffer(&report.text);
    buffer_free(&report.text);
    return text;
}

void display_write(Text text) {
    Value pending = error_take();
    OWNED Value file = vm.sys ? import_attribute("sys", "stderr") : ABSENT;
    OWNED Value str = str_from_text(text);
    if (file != NONE && !(is_given(file) && file != RAISED && io_write_text(file, str)))
        fwrite(text.bytes, 1, text.length, stderr);
    else if (file != NONE)
        io_flush(file);
    error_restore_taking(pending);
}

void error_print(Value exception) {
    OWNED Value text = format_in_style(exception, style_for_standard_error());
    display_write(str_text(text));
}
