/* A trace as a table, as a YAML document, or as a JSON line for each step. */
#include "common/unicode.h"
#include "vm/observe/watch.h"
#include "vm/runtime.h"

enum {
    OFFSET_WIDTH = 6,
    OPCODE_WIDTH = 21,
    GAP = 2,
    NARROWEST = 8,
    USUAL_OPERAND_WIDTH = 16,
    USUAL_STACK_WIDTH = 28
};

static struct {
    int operand_width, stack_width;
    bool clips; /* to fit a terminal */
    Value last_code;
    int last_depth;
} table;

static size_t width_of(Text text) {
    return utf8_count(text);
}

/* What does not fit loses its start, since the top of a stack matters most, or else its end. */
static void append_cell(Buffer *out, Text text, int width, bool keeps_end) {
    bool is_clipped = table.clips && width_of(text) > (size_t)width;
    OWNED Value whole = str_from_text(text);
    size_t length = AS(Str, whole)->length, kept = is_clipped ? (size_t)width - 1 : length;
    OWNED Value shown = str_substring(whole, keeps_end ? length - kept : 0, keeps_end ? length : kept);
    buffer_append_string(out, is_clipped && keeps_end ? "…" : "");
    buffer_append(out, str_text(shown));
    buffer_append_string(out, is_clipped && !keeps_end ? "…" : "");
    buffer_append_repeated(out, ' ', GAP + (length < (size_t)width ? width - length : 0));
}

static void append_line(Buffer *out, const char *offset, const char *op, Text operand, Text before,
                        Text after) {
    buffer_printf(out, "%*s  ", OFFSET_WIDTH, offset);
    append_cell(out, text_from_string(op), OPCODE_WIDTH, false);
    append_cell(out, operand, table.operand_width, false);
    append_cell(out, before, table.stack_width, true);
    append_cell(out, after, table.stack_width, true);
    while (out->bytes[out->length - 1] == ' ')
        out->length--;
    buffer_append_byte(out, '\n');
}

static void append_stack(Buffer *out, Value texts) {
    buffer_append_byte(out, '[');
    for (ptrdiff_t i = 0; i < AS(List, texts)->length; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", str_chars(AS(List, texts)->items[i]));
    buffer_append_byte(out, ']');
}

static void add_to_table(Buffer *out, const TraceRow *row) {
    const CodeObject *code = AS(CodeObject, row->code);
    if (row->code != table.last_code || row->depth != table.last_depth) {
        const char *file = strrchr(str_chars(code->filename), '/');
        buffer_printf(out, "in %s (%s, depth %d)\n", str_chars(code->qualname),
                      file ? file + 1 : str_chars(code->filename), row->depth);
    }
    replace_taking(&table.last_code, retain(row->code));
    table.last_depth = row->depth;
    SCOPED_BUFFER(offset);
    SCOPED_BUFFER(before);
    SCOPED_BUFFER(after);
    buffer_printf(&offset, "%d", row->offset);
    append_stack(&before, row->before);
    append_stack(&after, row->after);
    append_line(out, offset.bytes, opcode_name(row->op), str_text(row->operand), buffer_text(&before),
                buffer_text(&after));
    if (row->event)
        buffer_printf(out, "%*s  %s %s\n", OFFSET_WIDTH, strcmp(row->event, "call") == 0 ? "->" : "<-",
                      row->event, str_chars(row->detail));
}

static void write_text(Writer *writer, Text key, Value text) {
    writer_key(writer, key);
    writer_text(writer, str_text(text));
}

static void write_stack(Writer *writer, Text key, Value texts) {
    writer_key(writer, key);
    writer_open_list(writer, LAYOUT_FLOW);
    for (ptrdiff_t i = 0; i < AS(List, texts)->length; i++) {
        writer_item(writer);
        writer_text(writer, str_text(AS(List, texts)->items[i]));
    }
    writer_close_list(writer);
}

static void write_keys(Writer *writer, const TraceRow *row) {
    write_text(writer, TEXT("file"), AS(CodeObject, row->code)->filename);
    write_text(writer, TEXT("function"), AS(CodeObject, row->code)->qualname);
    const struct {
        Text key;
        int32_t value;
    } numbers[] = {{TEXT("depth"), row->depth}, {TEXT("offset"), row->offset}, {TEXT("line"), row->line}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        writer_key(writer, numbers[i].key);
        if (numbers[i].value == NO_POSITION)
            writer_null(writer);
        else
            writer_integer(writer, numbers[i].value);
    }
    writer_key(writer, TEXT("op"));
    writer_word(writer, opcode_info[row->op].name);
    write_text(writer, TEXT("operand"), row->operand);
    write_stack(writer, TEXT("before"), row->before);
    write_stack(writer, TEXT("after"), row->after);
    if (row->event) {
        writer_key(writer, TEXT("event"));
        writer_word(writer, text_from_string(row->event));
        write_text(writer, TEXT("detail"), row->detail);
    }
}

void trace_view_open(Writer *writer, int width) {
    if (watch_settings.format == TRACE_YAML) {
        writer_open_document(writer);
        writer_key(writer, TEXT("steps"));
        writer_open_list(writer, LAYOUT_BLOCK);
    } else if (watch_settings.format == TRACE_TABLE) {
        int room = width - OFFSET_WIDTH - OPCODE_WIDTH - 4 * GAP;
        table.clips = width > 0;
        table.operand_width = table.clips ? MAX((int)NARROWEST, room / 4) : USUAL_OPERAND_WIDTH;
        table.stack_width =
            table.clips ? MAX((int)NARROWEST, (room - table.operand_width) / 2) : USUAL_STACK_WIDTH;
        append_line(&writer->out, "offset", "opcode", TEXT("operand"), TEXT("stack before"),
                    TEXT("stack after"));
    }
}

void trace_view_add(Writer *writer, const TraceRow *row) {
    if (watch_settings.format == TRACE_TABLE) {
        add_to_table(&writer->out, row);
    } else if (watch_settings.format == TRACE_JSON) {
        writer_open_document(writer);
        write_keys(writer, row);
        writer_close_document(writer);
    } else {
        writer_item(writer);
        writer_open_mapping(writer, LAYOUT_FLOW);
        write_keys(writer, row);
        writer_close_mapping(writer);
    }
}

void trace_view_close(Writer *writer) {
    if (watch_settings.format == TRACE_YAML) {
        writer_close_list(writer);
        writer_close_document(writer);
    }
}
